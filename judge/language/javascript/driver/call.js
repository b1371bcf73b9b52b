// Runs one case of a function or a design class: it reads the arguments, runs the solver's file,
// makes the calls that the plan describes, and replies with what they return.
"use strict";

const fs = require("fs");
const { isPromise } = require("util").types;

const { decoderFor, parseValues } = require("./decode");
const { replyValue } = require("./encode");
const { reply } = require("./failure");

/** @typedef {import("./nodes").Shape} Shape */
/** @typedef {import("./decode").Slot} Slot */
/** @typedef {import("./loader").Declarations} Declarations */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string | null} owner
 * @property {boolean} is_static
 * @property {(Slot & {position: number, is_spread: boolean})[]} parameters
 * @property {Slot} result
 */

/**
 * @typedef {object} Plan
 * @property {string} kind
 * @property {string | null} class
 * @property {number[]} sent_back
 * @property {boolean} tracks_nodes
 * @property {boolean} is_strict
 * @property {Shape[]} shapes
 * @property {Entry[]} entries
 */

const { apply, construct } = Reflect;

const { cpuUsage } = process;

const TIMES_CALLS = "JUDGE_TIME_CALLS" in process.env;
const READS_INPUT = /stdin|readFileSync|readline/;

/**
 * Returns the names at the solver's top level that a case may start from: a design class's, or one
 * for each entry.
 * @param {Plan} plan
 */
function entryNames(plan) {
    return plan.class ? [plan.class] : plan.entries.map(({ owner, name }) => owner ?? name);
}

/** @param {() => any} read reads a name that may not be declared, which gives undefined */
function attempt(read) {
    try {
        return read();
    } catch {
        return undefined;
    }
}

/**
 * @param {Declarations} declarations
 * @param {string} name
 */
function findEntry({ lookups, exports }, name) {
    const exported = Object(exports());
    return (
        attempt(() => (Object.hasOwn(exported, name) ? exported[name] : undefined)) ??
        (typeof exported === "function" && exported.name === name ? exported : undefined) ??
        attempt(lookups[`entry ${name}`]) ??
        attempt(() => (typeof exported === "function" ? exported : exported.default))
    );
}

/**
 * Ignores case and underscores if need be: the plan names a method that the source does not show as
 * the signature does, and the class may spell it in another way.
 * @param {any} instance
 * @param {string} name
 */
function findMethod(instance, name) {
    if (typeof instance[name] === "function") {
        return instance[name];
    }
    const plain = (/** @type {string} */ word) => word.replaceAll("_", "").toLowerCase();
    for (let object = instance; object; object = Object.getPrototypeOf(object)) {
        const known = Object.getOwnPropertyNames(object).find((key) => plain(key) === plain(name));
        if (known && typeof instance[known] === "function") {
            return instance[known];
        }
    }
    throw new TypeError(`the object has no method ${name}`);
}

/** @param {() => any} call a call to the solver, which is timed if judge asks for that */
function timed(call) {
    if (!TIMES_CALLS) {
        return call();
    }
    const before = cpuUsage();
    const result = call();
    const spent = cpuUsage(before);
    reply(`t${(spent.user + spent.system) * 1000}\n`);
    return result;
}

/** @param {unknown} thrown */
function replyClasses(thrown) {
    for (let base = Object(thrown); (base = Object.getPrototypeOf(base)); ) {
        reply(`\n^${base.constructor?.name}\n`);
    }
}

class Caller {
    /**
     * @param {Plan} plan
     * @param {unknown[]} values the case's input
     * @param {import("./loader").Loader} loader
     */
    constructor(plan, values, loader) {
        this.plan = plan;
        this.values = values;
        this.at = 0;
        /** The index of the entry that a function's case calls. */
        this.index =
            plan.kind === "function" && plan.entries.length > 1 ? Number(values[this.at++]) : 0;
        this.given = plan.tracks_nodes ? [null] : null;
        const findClass = (/** @type {Shape} */ shape) => loader.declarations.lookups[shape.name]();
        this.decoders = plan.entries.map(({ parameters }) =>
            parameters.map((slot) => decoderFor(slot, plan.shapes, findClass, this.given)),
        );
    }

    /** @param {number} index of one of the plan's entries */
    takeArguments(index) {
        const { parameters } = this.plan.entries[index];
        const taken = [];
        for (let i = 0; i < parameters.length; i++) {
            const value = this.decoders[index][i](this.values[this.at++]);
            const { position, is_spread: isSpread } = parameters[i];
            // A parameter that is passed over stays undefined, and so gets its default.
            for (let k = 0; k < (isSpread ? value.length : 1); k++) {
                taken[position + k] = isSpread ? value[k] : value;
            }
        }
        return taken;
    }

    /** @param {any} found the function, or the class or object that owns it */
    async callFunction(found) {
        const { entries, shapes, sent_back: sentBack } = this.plan;
        const entry = entries[this.index];
        const taken = this.takeArguments(this.index);
        let owner = entry.owner ? found : undefined;
        if (!entry.is_static && typeof owner === "function") {
            owner = construct(owner, []);
        }
        const callee = owner ? findMethod(owner, entry.name) : found;
        const result = timed(() => apply(callee, owner, taken));
        replyValue(isPromise(result) ? await result : result, entry.result, shapes, this.given);
        for (let at = 0; at < sentBack.length; at++) {
            const slot = entry.parameters[sentBack[at]];
            replyValue(taken[slot.position], slot, shapes, this.given);
        }
    }

    /** @param {any} designClass */
    async callDesign(designClass) {
        const { entries, shapes } = this.plan;
        let instance;
        for (let left = Number(this.values[this.at++]); left > 0; left--) {
            const index = Number(this.values[this.at++]);
            const entry = entries[index];
            const name = entry.name || String(this.values[this.at++]);
            const taken = this.takeArguments(index);
            if (!instance) {
                instance = timed(() => construct(designClass, taken));
                reply("=null\n");
            } else {
                const result = timed(findMethod(instance, name).bind(instance, ...taken));
                replyValue(isPromise(result) ? await result : result, entry.result, shapes);
            }
        }
    }
}

/**
 * @param {import("./loader").Loader} loader
 * @param {Plan} plan
 */
async function callSolver(loader, plan) {
    const { realm, solver } = loader;
    const caller = new Caller(plan, parseValues(fs.readFileSync(0, "utf8"), realm.parse), loader);
    const name = entryNames(plan)[caller.index];
    try {
        await loader.run(solver);
    } catch (error) {
        // Test code at the file's top level may fail because it finds no input. That is ignored if
        // the entry is defined by then.
        if (!READS_INPUT.test(solver.source) || !findEntry(loader.declarations, name)) {
            throw error;
        }
    }
    const entry = findEntry(loader.declarations, name);
    if (!entry) {
        throw new ReferenceError(`${name} is not defined once the file has run`);
    }
    try {
        await (plan.kind === "design" ? caller.callDesign(entry) : caller.callFunction(entry));
    } catch (error) {
        replyClasses(error);
        throw error;
    }
}

module.exports = { callSolver, entryNames };

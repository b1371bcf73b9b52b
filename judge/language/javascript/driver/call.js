// One case of a function or a design class.
"use strict";

const fs = require("fs");
const { isPromise } = require("util").types;

const { decode, parseValues, shapeOf } = require("./decode");
const { replyValue } = require("./encode");
const { reply } = require("./failure");

/** @typedef {import("./decode").Shape} Shape */
/** @typedef {import("./decode").Slot} Slot */
/** @typedef {import("./loader").Declarations} Declarations */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string | null} owner
 * @property {boolean} is_static
 * @property {boolean} checks_nodes
 * @property {(Slot & {position: number, is_spread: boolean})[]} parameters
 * @property {Slot} result
 */

/**
 * @typedef {object} Plan
 * @property {string} kind
 * @property {string | null} class
 * @property {number} answer_argument
 * @property {boolean} is_strict
 * @property {string[]} nodes
 * @property {Entry[]} entries
 */

/** @typedef {Entry & {shapes: Shape[], resultShape: Shape}} Callable */

const { apply, construct } = Reflect;

const { cpuUsage } = process;

const TIMES_CALLS = "JUDGE_TIME_CALLS" in process.env;
const READS_INPUT = /stdin|readFileSync|readline/;

/**
 * The name at the solver's top level that a case starts from.
 * @param {Plan} plan
 */
function entryName(plan) {
    return plan.class ?? plan.entries[0].owner ?? plan.entries[0].name;
}

/** @param {() => any} read what may not be declared, or not yet */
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
        attempt(lookups[0]) ??
        attempt(() => (typeof exported === "function" ? exported : exported.default))
    );
}

/**
 * A method that the source does not show is known only by the signature's spelling of its name.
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

/** @param {() => any} call one of the solver's, which is timed where judge asks for that */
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

/**
 * @param {unknown} value
 * @param {Callable} callable
 */
function replyResult(value, { resultShape, result, checks_nodes: checksNodes }) {
    replyValue(value, resultShape, checksNodes ? result.type : "any");
}

class Caller {
    /**
     * @param {Plan} plan
     * @param {unknown[]} values the case's input
     */
    constructor(plan, values) {
        this.plan = plan;
        this.values = values;
        this.at = 0;
        /** @type {Callable[]} */
        this.callables = plan.entries.map((entry) => ({
            ...entry,
            shapes: entry.parameters.map(shapeOf),
            resultShape: shapeOf(entry.result),
        }));
    }

    /**
     * @param {Callable} callable
     * @param {Declarations} declarations
     */
    takeArguments({ shapes, parameters }, { lookups }) {
        const nodeClass = (/** @type {string} */ name) => lookups[name === "ListNode" ? 1 : 2]();
        const taken = [];
        for (let i = 0; i < shapes.length; i++) {
            const value = decode(this.values[this.at++], shapes[i], nodeClass);
            const { position, is_spread: isSpread } = parameters[i];
            // A parameter that is passed over stays undefined, and so gets its default.
            for (let k = 0; k < (isSpread ? value.length : 1); k++) {
                taken[position + k] = isSpread ? value[k] : value;
            }
        }
        return taken;
    }

    /**
     * @param {any} entry the function, or the class or object that owns it
     * @param {Declarations} declarations
     */
    async callFunction(entry, declarations) {
        const index = this.callables.length > 1 ? Number(this.values[this.at++]) : 0;
        const callable = this.callables[index];
        const taken = this.takeArguments(callable, declarations);
        const needsInstance = callable.owner && !callable.is_static && typeof entry === "function";
        const owner = needsInstance ? construct(entry, []) : callable.owner ? entry : undefined;
        const callee = owner ? findMethod(owner, callable.name) : entry;
        const result = timed(() => apply(callee, owner, taken));
        replyResult(isPromise(result) ? await result : result, callable);
        const answer = this.plan.answer_argument;
        if (answer >= 0) {
            replyValue(taken[callable.parameters[answer].position], callable.shapes[answer]);
        }
    }

    /**
     * @param {any} entry the class
     * @param {Declarations} declarations
     */
    async callDesign(entry, declarations) {
        let instance;
        for (let left = Number(this.values[this.at++]); left > 0; left--) {
            const index = Number(this.values[this.at++]);
            const callable = this.callables[index];
            const name = callable.name || String(this.values[this.at++]);
            const taken = this.takeArguments(callable, declarations);
            if (!instance) {
                instance = timed(() => construct(entry, taken));
                replyValue(null, { base: "void", depth: 0 });
            } else {
                const method = findMethod(instance, name);
                const result = timed(method.bind(instance, ...taken));
                replyResult(isPromise(result) ? await result : result, callable);
            }
        }
    }
}

/**
 * @param {import("./realm").Realm} realm
 * @param {import("./loader").Loader} loader
 * @param {import("./units").Unit} solver
 * @param {Plan} plan
 */
async function callSolver(realm, loader, solver, plan) {
    const caller = new Caller(plan, parseValues(fs.readFileSync(0, "utf8"), realm.parse));
    const name = entryName(plan);
    try {
        await loader.run(solver);
    } catch (error) {
        // A leftover script that reads input finds none. Its failure is set aside with it.
        if (!READS_INPUT.test(solver.source) || !findEntry(loader.declarations, name)) {
            throw error;
        }
    }
    const entry = findEntry(loader.declarations, name);
    if (!entry) {
        throw new ReferenceError(`${name} is not defined once the file has run`);
    }
    await (plan.kind === "design"
        ? caller.callDesign(entry, loader.declarations)
        : caller.callFunction(entry, loader.declarations));
}

module.exports = { callSolver, entryName };

// Writes a solver's answer as JSON. JSON.stringify will not do: it loses NaN, BigInts and Sets, and
// obeys any `toJSON` that the solver has defined.
"use strict";

const { isBoxedPrimitive, isMap, isPromise, isSet } = require("util").types;

const { NotJson, reply } = require("./failure");
const { describeNodes } = require("./nodes");

/** @typedef {import("./nodes").Shape} Shape */
/** @typedef {import("./nodes").Given} Given */

const { isArray } = Array;
const { stringify } = JSON;
const { isInteger, isSafeInteger } = Number;
const { getPrototypeOf, keys } = Object;

const REFUSES_SETS = "JUDGE_REFUSE_SETS" in process.env;

/** A large answer is sent in parts, so that its text does not count against the memory limit. */
const PART_SIZE = 1 << 16;

/** From here on, a Number is written with an exponent, and so does not pass for exact. */
const EXPONENT_FROM = 1e21;

/** @param {number} number */
function numberText(number) {
    const isRounded = isInteger(number) && !isSafeInteger(number);
    const hasExponent = number >= EXPONENT_FROM || number <= -EXPONENT_FROM;
    return `${isRounded && !hasExponent ? BigInt(number) : number}`;
}

/** A table's integers are written here, because a string for each costs time and memory. */
const digits = Buffer.allocUnsafe(PART_SIZE + ",-2147483648".length);
const [COMMA, MINUS, ZERO] = Buffer.from(",-0");

/**
 * Writes a 32-bit integer to `digits`, and returns where it ends.
 * @param {number} integer
 * @param {number} start
 */
function writeInteger(integer, start) {
    digits[start] = MINUS;
    const first = integer < 0 ? start + 1 : start;
    let end = first + 1;
    let rest = integer < 0 ? -integer : integer;
    for (let power = 10; power <= rest; power *= 10) {
        end++;
    }
    for (let at = end - 1; at >= first; at--, rest = (rest / 10) | 0) {
        digits[at] = ZERO + (rest % 10);
    }
    return end;
}

/** @param {object} object */
function isPlain(object) {
    const prototype = getPrototypeOf(object);
    return prototype === null || getPrototypeOf(prototype) === null;
}

/** @param {any} iterable */
function itemsOf(iterable) {
    if (REFUSES_SETS && (isSet(iterable) || typeof iterable.next === "function")) {
        const kind = isSet(iterable) ? "a set" : "a generator or an iterator";
        throw new NotJson(`the answer has ${kind} where an array is wanted`);
    }
    return [...iterable];
}

class Encoder {
    /**
     * @param {import("./decode").Slot} slot
     * @param {Shape[]} shapes
     * @param {Given} given
     */
    constructor(slot, shapes, given) {
        this.given = given;
        this.slot = slot;
        this.shapes = shapes;
        this.text = "=";
        /** The containers that are being written. */
        this.open = new Set();
    }

    /** @param {string} text */
    add(text) {
        this.text += text;
        if (this.text.length > PART_SIZE) {
            reply(this.text);
            this.text = "";
        }
    }

    /**
     * @param {string} name
     * @param {"name" | "class"} key
     */
    shapeNamed(name, key = "name") {
        for (let i = 0; i < this.shapes.length; i++) {
            if (this.shapes[i][key] === name) {
                return this.shapes[i];
            }
        }
        return undefined;
    }

    /**
     * @param {any} value
     * @param {string} base the type that is wanted, `depth` arrays down
     * @param {number} depth
     */
    addValue(value, base, depth) {
        if (value === null || value === undefined) {
            this.add(depth === 0 && this.shapeNamed(base) ? "[]" : "null");
        } else if (typeof value === "number") {
            this.add(numberText(value));
        } else if (typeof value === "string") {
            this.add(stringify(value));
        } else if (typeof value === "boolean" || typeof value === "bigint") {
            this.add(`${value}`);
        } else if (typeof value !== "object" || isPromise(value)) {
            throw new NotJson(`a ${isPromise(value) ? "promise" : typeof value} is no JSON value`);
        } else if (this.open.has(value)) {
            throw new NotJson("the answer has a cycle: it holds itself");
        } else {
            this.open.add(value);
            this.addObject(value, base, depth);
            this.open.delete(value);
        }
    }

    /**
     * Once they are JSON, arrays and nodes cannot be told apart, so they are checked here.
     * @param {any} object
     * @param {Shape | undefined} own the shape that its class is named for
     * @param {Shape | undefined} wanted
     */
    checkNodes(object, own, wanted) {
        const isItems = wanted && !("val" in object) && Symbol.iterator in object;
        if (own ? own !== wanted : isItems) {
            const kind = own ? `a ${own.name}` : "an array";
            const { type } = this.slot;
            throw new NotJson(`it returned ${kind}, but the signature's result is ${type}`);
        }
    }

    /**
     * Where no type says that an object is a node, its class must: `{val, next}` is just an object.
     * @param {any} object
     * @param {string} base
     * @param {number} depth
     */
    addObject(object, base, depth) {
        const wanted = depth === 0 ? this.shapeNamed(base) : undefined;
        const className = isArray(object) ? "" : getPrototypeOf(object)?.constructor?.name;
        const own = this.shapeNamed(className === "_Node" ? "Node" : className, "class");
        if (this.slot.checks_nodes && base !== "any") {
            this.checkNodes(object, own, wanted);
        }
        const shape = wanted ?? own;
        if (isArray(object)) {
            this.addItems(object, base, depth - 1);
        } else if (shape?.is_nested && "isInteger" in object) {
            this.addValue(object.isInteger() ? object.getInteger() : object.getList(), "any", 0);
        } else if (shape && "val" in object) {
            this.addNodes(object, shape);
        } else if (isBoxedPrimitive(object)) {
            this.addValue(object.valueOf(), base, depth);
        } else if (isMap(object)) {
            this.addMembers(Object.fromEntries(object));
        } else if (typeof object[Symbol.iterator] === "function" && !isPlain(object)) {
            this.addItems(itemsOf(object), base, depth - 1);
        } else {
            this.addMembers(object);
        }
    }

    /**
     * @param {object} root
     * @param {Shape} shape
     */
    addNodes(root, shape) {
        let size = 0;
        const flush = () => {
            this.add(digits.toString("latin1", 0, size));
            size = 0;
        };
        this.add(`["\\u0000${shape.name}"`);
        const addItem = (/** @type {unknown} */ item) => {
            digits[size++] = COMMA;
            if (typeof item === "number" && item === (item | 0)) {
                size = writeInteger(item, size);
            } else {
                flush();
                this.addValue(item, "any", 0);
            }
            if (size > PART_SIZE) {
                flush();
            }
        };
        describeNodes(root, shape, addItem, this.given);
        flush();
        this.add("]");
    }

    /**
     * @param {unknown[]} items
     * @param {string} base
     * @param {number} depth
     */
    addItems(items, base, depth) {
        this.add("[");
        for (let i = 0; i < items.length; i++) {
            this.add(i > 0 ? "," : "");
            this.addValue(items[i], base, depth);
        }
        this.add("]");
    }

    /** @param {Record<string, unknown>} object */
    addMembers(object) {
        const names = keys(object);
        this.add("{");
        for (let i = 0; i < names.length; i++) {
            this.add(`${i > 0 ? "," : ""}${stringify(names[i])}:`);
            this.addValue(object[names[i]], "any", 0);
        }
        this.add("}");
    }
}

/**
 * Sends one `=` line.
 * @param {unknown} value
 * @param {import("./decode").Slot} slot
 * @param {Shape[]} shapes
 * @param {Given} given
 */
function replyValue(value, slot, shapes, given = null) {
    const encoder = new Encoder(slot, shapes, given);
    encoder.addValue(slot.base === "void" ? null : value, slot.base, slot.depth);
    reply(encoder.text + "\n");
}

module.exports = { replyValue };

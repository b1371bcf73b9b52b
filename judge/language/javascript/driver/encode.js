// A solver's answer as JSON. JSON.stringify will not do: it loses NaN, BigInts and Sets, and obeys
// any `toJSON` that the solver has defined.
"use strict";

const { isBoxedPrimitive, isMap, isPromise, isSet } = require("util").types;

const { NotJson, reply } = require("./failure");
const { flattenList, flattenTree } = require("./nodes");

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
    /** @param {string} wanted the signature's type, or "any" where nodes may stand for arrays */
    constructor(wanted) {
        this.wanted = wanted;
        this.checksNodes = !wanted.startsWith("any");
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
     * @param {any} value
     * @param {string} base the type that is wanted, `depth` arrays down
     * @param {number} depth
     */
    addValue(value, base, depth) {
        const isNode = depth === 0 && (base === "ListNode" || base === "TreeNode");
        if (value === null || value === undefined) {
            this.add(isNode ? "[]" : "null");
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
            if (this.checksNodes && base !== "any") {
                this.checkNodes(value, isNode ? base : "");
            }
            this.open.add(value);
            this.addObject(value, isNode ? base : nodeTypeOf(value), base, depth);
            this.open.delete(value);
        }
    }

    /**
     * Once they are JSON, arrays, lists and trees cannot be told apart.
     * @param {any} object
     * @param {string} wantedNode "ListNode", "TreeNode" or ""
     */
    checkNodes(object, wantedNode) {
        const node = nodeTypeOf(object);
        const isItems = wantedNode && !("val" in object) && Symbol.iterator in object;
        if (node ? node !== wantedNode : isItems) {
            const kind = node ? `a ${node}` : "an array";
            throw new NotJson(`it returned ${kind}, but the signature's result is ${this.wanted}`);
        }
    }

    /**
     * @param {any} object
     * @param {string} nodeType "ListNode", "TreeNode" or ""
     * @param {string} base
     * @param {number} depth
     */
    addObject(object, nodeType, base, depth) {
        if (isArray(object)) {
            this.addItems(object, base, depth - 1);
        } else if (nodeType && "val" in object) {
            this.addItems((nodeType === "ListNode" ? flattenList : flattenTree)(object), "any", 0);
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
 * Where no type says that a value is a node, its class must: `{val, next}` is just an object.
 * @param {object} object
 */
function nodeTypeOf(object) {
    const name = isArray(object) ? "" : getPrototypeOf(object)?.constructor?.name;
    return name === "ListNode" || name === "TreeNode" ? name : "";
}

/**
 * Sends one `=` line.
 * @param {unknown} value
 * @param {import("./decode").Shape} shape
 * @param {string} wanted
 */
function replyValue(value, { base, depth }, wanted = "any") {
    const encoder = new Encoder(wanted);
    encoder.addValue(base === "void" ? null : value, base, depth);
    reply(encoder.text + "\n");
}

module.exports = { replyValue };

// A case's input, into values of the solver's realm and types.
"use strict";

const { buildList, buildTree } = require("./nodes");

/**
 * A parameter or a result in the plan.
 * @typedef {{type: string, declared: string, spelling: string}} Slot
 */

/** @typedef {{base: string, depth: number}} Shape */
/** @typedef {(name: string) => import("./nodes").NodeClass} NodeClassFinder */

const { isArray } = Array;
const { isInteger, isSafeInteger } = Number;

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_INTEGER = /^-?\d{16,}$/;

/**
 * JSON.parse would round an integer that a Number cannot hold. Each becomes a string that starts
 * with a mark which the text does not have, and then a BigInt.
 * @param {string} text
 * @param {typeof JSON.parse} parse
 */
function parseExactly(text, parse) {
    const mark = `integer ${Math.random()} `;
    const marked = text.replace(STRING_OR_NUMBER, (token) =>
        LONG_INTEGER.test(token) && !isSafeInteger(Number(token)) ? `"${mark}${token}"` : token,
    );
    return parse(marked, (_, value) =>
        typeof value === "string" && value.startsWith(mark)
            ? BigInt(value.slice(mark.length))
            : value,
    );
}

/**
 * @param {string} lines one value a line
 * @param {typeof JSON.parse} parse
 * @returns {any[]}
 */
function parseValues(lines, parse) {
    const text = `[${lines.trimEnd().replaceAll("\n", ",")}]`;
    return /[[,:-]\d{16}/.test(text) ? parseExactly(text, parse) : parse(text);
}

/** @param {string} type */
function shapeOfType(type) {
    const [base, ...brackets] = type.split("[");
    return { base, depth: brackets.length };
}

/**
 * What the solver declared decides, and else the signature.
 * @param {Slot} slot
 * @returns {Shape}
 */
function shapeOf(slot) {
    const declared = shapeOfType(slot.declared);
    const sent = shapeOfType(slot.type);
    if (sent.base === "void") {
        return sent;
    }
    const shape = declared.base === "any" && declared.depth <= sent.depth ? sent : declared;
    const isBigInt = /\bbigint\b/i.test(slot.spelling) && !/\bnumber\b/.test(slot.spelling);
    return isBigInt ? { base: "bigint", depth: shape.depth } : shape;
}

/**
 * Arrays are converted in place, so they stay the realm's own.
 * @param {any} value
 * @param {string} base
 * @param {number} depth
 * @param {NodeClassFinder} nodeClass
 * @returns {any}
 */
function convert(value, base, depth, nodeClass) {
    if (!isArray(value)) {
        return base === "bigint" && isInteger(value) ? BigInt(value) : value;
    }
    if (depth === 0 && base !== "bigint") {
        return (base === "ListNode" ? buildList : buildTree)(value, nodeClass(base));
    }
    for (let i = 0; i < value.length; i++) {
        value[i] = convert(value[i], base, depth - 1, nodeClass);
    }
    return value;
}

/**
 * @param {any} value
 * @param {Shape} shape
 * @param {NodeClassFinder} nodeClass
 */
function decode(value, { base, depth }, nodeClass) {
    const isConverted = base === "ListNode" || base === "TreeNode" || base === "bigint";
    return isConverted ? convert(value, base, depth, nodeClass) : value;
}

module.exports = { decode, parseValues, shapeOf };

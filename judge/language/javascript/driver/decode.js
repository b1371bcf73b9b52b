// Parses a case's input into values of the solver's realm, and converts them to the solver's types.
"use strict";

const { buildNested, buildNodes } = require("./nodes");

/**
 * A parameter or a result, as the plan describes it.
 * @typedef {object} Slot
 * @property {string} type the signature's
 * @property {string} base the type that the solver wants, under `depth` levels of arrays
 * @property {number} depth
 * @property {string} spelling the solver's own annotation
 * @property {boolean} checks_nodes
 */

/** @typedef {import("./nodes").Shape} Shape */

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

/**
 * Calls `convert` on each value that lies under `depth` levels of arrays, or under fewer if it is no
 * array. The arrays are changed in place, so that they stay the realm's own.
 * @param {any} value
 * @param {number} depth
 * @param {(item: any) => unknown} convert
 */
function convertItems(value, depth, convert) {
    if (depth === 0 || !isArray(value)) {
        return convert(value);
    }
    for (let i = 0; i < value.length; i++) {
        value[i] = convertItems(value[i], depth - 1, convert);
    }
    return value;
}

/**
 * Returns a function that converts an argument to the type that the solver wants.
 * @param {Slot} slot
 * @param {Shape[]} shapes
 * @param {(shape: Shape) => import("./nodes").NodeClass} findClass
 * @param {import("./nodes").Given} given
 * @returns {(value: any) => any}
 */
function decoderFor({ base, depth, spelling }, shapes, findClass, given) {
    if (/\bbigint\b/i.test(spelling) && !/\bnumber\b/.test(spelling)) {
        return (value) => convertItems(value, Infinity, (x) => (isInteger(x) ? BigInt(x) : x));
    }
    const shape = shapes.find(({ name }) => name === base);
    if (!shape) {
        return (value) => value;
    }
    if (shape.is_nested) {
        return (value) => convertItems(value, depth, (item) => buildNested(item, findClass(shape)));
    }
    const build = (/** @type {any} */ item) =>
        isArray(item) ? buildNodes(item, shape, findClass(shape), given) : item;
    return (value) => convertItems(value, depth, build);
}

module.exports = { decoderFor, parseValues };

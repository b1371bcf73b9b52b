// Linked nodes, to and from the tables in which they travel. docs/drivers.md describes a table. The
// plan lists the shapes, so nothing here knows of any one of them.
//
// A solver in a process of its own shares its built-ins with this code, and may have changed their
// methods, so the code uses few of them.
"use strict";

const { NotJson } = require("./failure");

/**
 * @typedef {object} Shape
 * @property {string} name
 * @property {string} class
 * @property {string} noun
 * @property {string[]} links
 * @property {boolean} has_link_list
 * @property {boolean} is_nested
 * @property {boolean} is_supplied
 */

/** @typedef {new (value?: unknown) => any} NodeClass */

/**
 * The nodes that a call was given, by their numbers, or null if the plan does not track them. The
 * item at index 0 is null.
 * @typedef {any[] | null} Given
 */

const { isArray } = Array;

const NESTED_INTEGER = `(class NestedInteger {
    #integer;
    #list = [];
    constructor(value = null) { this.#integer = value; }
    isInteger() { return this.#integer !== null; }
    getInteger() { return this.#integer; }
    setInteger(value) { this.#integer = value; this.#list = []; }
    add(elem) { this.#integer = null; this.#list.push(elem); }
    getList() { return this.#list; }
})`;

/**
 * Returns the source of the class that the sites supply, as an expression.
 * @param {Shape} shape
 */
function classSource(shape) {
    if (shape.is_nested) {
        return NESTED_INTEGER;
    }
    const empty = shape.has_link_list ? "[]" : "null";
    const parameters = shape.links.map((link) => `, ${link} = ${empty}`).join("");
    const assignments = shape.links.map((link) => `this.${link} = ${link};`).join(" ");
    return `(function ${shape.class}(val = 0${parameters}) { this.val = val; ${assignments} })`;
}

/**
 * @param {any} value an integer, or an array of such values
 * @param {NodeClass} NestedInteger
 */
function buildNested(value, NestedInteger) {
    if (!isArray(value)) {
        return new NestedInteger(value);
    }
    const nested = new NestedInteger();
    for (let i = 0; i < value.length; i++) {
        nested.add(buildNested(value[i], NestedInteger));
    }
    return nested;
}

/**
 * Makes the table's nodes, and returns the root.
 * @param {any[]} table
 * @param {Shape} shape
 * @param {NodeClass} Node
 * @param {Given} given
 */
function buildNodes(table, { name, links, has_link_list: hasLinkList }, Node, given) {
    if (table[0] !== `\0${name}`) {
        throw new TypeError(`the values of an argument do not form a ${name}`);
    }
    const stride = links.length + 1;
    const nodes = given ?? new Array(1 + (table.length - 2) / stride);
    const first = given ? given.length : 1;
    nodes[0] = null;
    for (let number = first, at = 2; at < table.length; number++, at += stride) {
        nodes[number] = new Node(table[at]);
    }
    let newest = first - 1;
    const root = nodes[table[1] > 0 ? ++newest : 0 - table[1]];
    for (let number = first, at = 2; at < table.length; number++) {
        const node = nodes[number];
        node.val = table[at++];
        if (hasLinkList) {
            // The array is changed in place, so that it stays the realm's own.
            const list = table[at++];
            for (let i = 0; i < list.length; i++) {
                list[i] = nodes[list[i] > 0 ? ++newest : 0 - list[i]];
            }
            node[links[0]] = list;
            continue;
        }
        for (let i = 0; i < links.length; i++, at++) {
            node[links[i]] = nodes[table[at] > 0 ? ++newest : 0 - table[at]];
        }
    }
    return root;
}

/**
 * @param {any} node
 * @param {string} noun
 */
function valueOf(node, noun) {
    if (typeof node !== "object" || !("val" in node)) {
        throw new NotJson(`the ${noun} links to a value of type ${typeof node}, not to a node`);
    }
    return node.val;
}

/**
 * Nodes with one link can meet again only in a cycle, so they need no Set. A cycle comes back to
 * the marked node, which moves on whenever the count doubles (Brent's method).
 * @type {typeof describeNodes}
 */
function describeChain(root, { noun, links }, add) {
    let node = root;
    let marked = null;
    let markedNumber = 0;
    for (let number = 1; node !== null && node !== marked; number++) {
        add(1);
        add(valueOf(node, noun));
        if (number >= 2 * markedNumber) {
            marked = node;
            markedNumber = number;
        }
        node = node[links[0]] ?? null;
    }
    add(node === null ? 0 : -markedNumber);
}

/** @type {typeof describeNodes} */
function describeGraph(root, { noun, links }, add) {
    const met = new Set([root]);
    // A Set is smaller and quicker than a Map, so numbers are given only if a node is met again.
    const numbers = new Map();
    const unnumbered = met.values();
    add(1);
    // This also reaches the nodes that are added while it runs.
    met.forEach((node) => {
        add(valueOf(node, noun));
        for (let i = 0; i < links.length; i++) {
            const target = node[links[i]] ?? null;
            const count = met.size;
            if (target === null) {
                add(0);
            } else if (met.add(target).size > count) {
                add(1);
            } else {
                while (numbers.size < count) {
                    numbers.set(unnumbered.next().value, numbers.size + 1);
                }
                add(-numbers.get(target));
            }
        }
    });
}

/**
 * This serves any shape, but needs more time and memory than the two above.
 * @type {typeof describeNodes}
 */
function describeFully(root, { noun, links, has_link_list: hasLinkList }, add, given) {
    const origins = new Map(given?.map((node, number) => [node, number]));
    const numbers = new Map();
    const linkTo = (/** @type {any} */ target) => {
        if (target === null || target === undefined) {
            return 0;
        }
        if (numbers.has(target)) {
            return -numbers.get(target);
        }
        numbers.set(target, numbers.size + 1);
        return 1;
    };
    add(linkTo(root));
    numbers.forEach((_, node) => {
        if (given) {
            add(origins.get(node) ?? 0);
        }
        add(valueOf(node, noun));
        for (let i = 0; i < links.length; i++) {
            const target = node[links[i]];
            if (hasLinkList && !isArray(target ?? [])) {
                throw new NotJson(`a node's ${links[i]} must be an array`);
            }
            add(hasLinkList ? Array.from(target ?? [], linkTo) : linkTo(target));
        }
    });
}

/**
 * Gives `add` each item, after the tag, of the table of all the nodes that `root` leads to.
 * @param {any} root
 * @param {Shape} shape
 * @param {(item: unknown) => void} add
 * @param {Given} given
 * @returns {void}
 */
function describeNodes(root, shape, add, given) {
    const isChain = shape.links.length === 1 && shape.class === shape.name;
    const describePlain = isChain ? describeChain : describeGraph;
    (given || shape.has_link_list ? describeFully : describePlain)(root, shape, add, given);
}

module.exports = { buildNested, buildNodes, classSource, describeNodes };

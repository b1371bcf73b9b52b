// Linked nodes, to and from the tables in which they travel. docs/drivers.md describes a table. The
// plan lists the shapes, so nothing here knows of any one of them.
//
// A solver in a process of its own shares its built-ins with this code, and may have changed their
// methods, so the code uses few of them.
"use strict";

const { NotJson } = require("./failure");

/** @typedef {{name: string, noun: string, links: string[], is_supplied: boolean}} Shape */
/** @typedef {new (value: unknown) => any} NodeClass */

/**
 * Returns the source of the class that the sites supply, as an expression.
 * @param {Shape} shape
 */
function classSource({ name, links }) {
    const parameters = links.map((link) => `, ${link} = null`).join("");
    const assignments = links.map((link) => `this.${link} = ${link};`).join(" ");
    return `(function ${name}(val = 0${parameters}) { this.val = val; ${assignments} })`;
}

/**
 * Makes the table's nodes, and returns the root.
 * @param {any[]} table
 * @param {Shape} shape
 * @param {NodeClass} Node
 */
function buildNodes(table, { name, links }, Node) {
    if (table[0] !== `\0${name}`) {
        throw new TypeError(`the values of an argument do not form a ${name}`);
    }
    const stride = links.length + 1;
    const nodes = new Array(1 + (table.length - 2) / stride);
    nodes[0] = null;
    for (let number = 1, at = 2; at < table.length; number++, at += stride) {
        nodes[number] = new Node(table[at]);
    }
    let newest = 0;
    const root = nodes[table[1] > 0 ? ++newest : 0 - table[1]];
    for (let number = 1, at = 2; at < table.length; number++) {
        const node = nodes[number];
        node.val = table[at++];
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
 * Gives `add` each item, after the tag, of the table of all the nodes that `root` leads to.
 * @param {any} root
 * @param {Shape} shape
 * @param {(item: unknown) => void} add
 * @returns {void}
 */
function describeNodes(root, shape, add) {
    (shape.links.length === 1 ? describeChain : describeGraph)(root, shape, add);
}

module.exports = { buildNodes, classSource, describeNodes };

// Lists and trees, to and from their arrays. Nothing here recurses. In its own process a solver
// shares its built-ins with this code, and may have changed their methods, so it uses few of them.
"use strict";

const { NotJson } = require("./failure");

/** @typedef {new (value: unknown) => any} NodeClass */

/** Its text is run in each realm, so it must use nothing else of this file. */
function nodeClasses() {
    /**
     * @constructor
     * @param {unknown} val
     * @param {unknown} next
     */
    function ListNode(val = 0, next = null) {
        this.val = val;
        this.next = next;
    }

    /**
     * @constructor
     * @param {unknown} val
     * @param {unknown} left
     * @param {unknown} right
     */
    function TreeNode(val = 0, left = null, right = null) {
        this.val = val;
        this.left = left;
        this.right = right;
    }

    return { ListNode, TreeNode };
}

/**
 * @param {unknown[]} values
 * @param {NodeClass} Node
 */
function buildList(values, Node) {
    let head = null;
    for (let i = values.length - 1; i >= 0; i--) {
        const node = new Node(values[i]);
        node.val = values[i];
        node.next = head;
        head = node;
    }
    return head;
}

/**
 * @param {unknown[]} values
 * @param {NodeClass} Node
 */
function buildTree(values, Node) {
    const nodes = [];
    for (let i = 0; i < values.length; i++) {
        nodes[i] = values[i] === null ? null : new Node(values[i]);
    }
    for (let i = 0, child = 1; i < nodes.length; i++) {
        if (nodes[i]) {
            nodes[i].val = values[i];
            nodes[i].left = nodes[child++] ?? null;
            nodes[i].right = nodes[child++] ?? null;
        }
    }
    return nodes[0] ?? null;
}

/**
 * @param {any} node
 * @param {string} shape
 */
function checkNode(node, shape) {
    if (typeof node !== "object" || !("val" in node)) {
        throw new NotJson(`the ${shape} links to a value of type ${typeof node}, not to a node`);
    }
}

/**
 * A cycle comes back to the marked node, which moves on whenever the length doubles.
 * @param {any} head
 */
function flattenList(head) {
    const values = [];
    let marked = null;
    for (let node = head ?? null; node !== null; node = node.next ?? null) {
        if (node === marked) {
            throw new NotJson("the list has a cycle");
        }
        checkNode(node, "list");
        values[values.length] = node.val;
        if ((values.length & (values.length - 1)) === 0) {
            marked = node;
        }
    }
    return values;
}

/**
 * Subtrees may be shared: only a node below itself is a cycle.
 * @param {any} root
 */
function checkTree(root) {
    const isFinished = new Map();
    const pending = [{ node: root, isLeaving: false }];
    for (let size = 1; size > 0; ) {
        const { node, isLeaving } = pending[--size];
        if (isLeaving) {
            isFinished.set(node, true);
        } else if (isFinished.get(node) === false) {
            throw new NotJson("the tree has a cycle");
        } else if (node !== null && !isFinished.has(node)) {
            checkNode(node, "tree");
            isFinished.set(node, false);
            pending[size++] = { node, isLeaving: true };
            pending[size++] = { node: node.left ?? null, isLeaving: false };
            pending[size++] = { node: node.right ?? null, isLeaving: false };
        }
    }
}

/** @param {any} root */
function flattenTree(root) {
    const nodes = [root ?? null];
    checkTree(nodes[0]);
    const values = [];
    let size = 0;
    for (let i = 0; i < nodes.length; i++) {
        values[i] = nodes[i] && nodes[i].val;
        if (nodes[i]) {
            size = i + 1;
            nodes[nodes.length] = nodes[i].left ?? null;
            nodes[nodes.length] = nodes[i].right ?? null;
        }
    }
    values.length = size;
    return values;
}

module.exports = { buildList, buildTree, flattenList, flattenTree, nodeClasses };

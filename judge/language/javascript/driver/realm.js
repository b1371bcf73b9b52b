// A realm is a set of globals and built-ins for one case: the host's own, or a new context. Both
// get the names that a pasted solver expects, which its own declarations hide.
"use strict";

const vm = require("vm");

const { giveUp } = require("./failure");
const { Loader, resolve } = require("./loader");
const { classSource } = require("./nodes");
const { unitAt } = require("./units");

/** @typedef {import("./call").Plan} Plan */

/**
 * @typedef {object} Realm
 * @property {any} global
 * @property {vm.Context | undefined} context
 * @property {boolean} isShared
 * @property {(name: string) => any} requireBuiltIn gives one of Node's own modules
 * @property {typeof JSON.parse} parse the realm's own, whatever the solver does to `JSON`
 * @property {(script: vm.Script) => any} evaluate
 * @property {(load: () => void) => void} withoutGuards lets a library look for Node's globals, and
 *     find none
 */

/** The names that each of the @datastructures-js packages supplies. */
const STRUCTURES = {
    "binary-search-tree": ["AvlTree", "AvlTreeNode", "BinarySearchTree", "BinarySearchTreeNode"],
    deque: ["Deque"],
    graph: ["DirectedGraph", "Graph"],
    heap: ["Heap", "MaxHeap", "MinHeap"],
    "linked-list": ["DoublyLinkedList", "DoublyLinkedListNode", "LinkedList", "LinkedListNode"],
    "priority-queue": ["MaxPriorityQueue", "MinPriorityQueue", "PriorityQueue"],
    queue: ["Queue"],
    set: ["EnhancedSet"],
    stack: ["Stack"],
    trie: ["Trie", "TrieNode"],
};

const LIBRARY_OF = new Map([["_", "lodash"]]);
for (const [library, names] of Object.entries(STRUCTURES)) {
    names.forEach((name) => LIBRARY_OF.set(name, `@datastructures-js/${library}`));
}

/** @type {Loader} */
let running;
/** @type {object | null} */
let inherited = null;
let isGuarded = true;
const guard = { get: () => (isGuarded ? giveUp() : undefined), set: giveUp };

/**
 * Defines a global that is made when it is first read, unless it has been assigned by then.
 * @param {object} holder the global object, or its prototype
 * @param {string} name
 * @param {() => unknown} make
 */
function defineLazily(holder, name, make) {
    const set = (/** @type {unknown} */ value) => {
        const settled = { value, writable: true, configurable: true };
        Object.defineProperty(running.realm.global, name, settled);
        return value;
    };
    Object.defineProperty(holder, name, { get: () => set(make()), set, configurable: true });
}

/**
 * @param {object} holder
 * @param {Plan} plan
 */
function defineSiteNames(holder, plan) {
    for (const shape of plan.shapes.filter(({ is_supplied: isSupplied }) => isSupplied)) {
        const script = new vm.Script(classSource(shape));
        defineLazily(holder, shape.class, () => running.realm.evaluate(script));
        if (shape.class === "Node") {
            defineLazily(holder, "_Node", () => running.realm.global.Node);
        }
    }
    for (const [name, library] of plan.is_strict ? [] : LIBRARY_OF) {
        defineLazily(holder, name, () => {
            const exports = running.require(library, __filename);
            return name === "_" ? exports : exports[name];
        });
    }
}

/**
 * Every context's global object has this one prototype, since defining some 80 names anew would
 * take a tenth of a case's time. What Node adds to the language would outlive the case, so touching
 * any of it gives the case up. So does what a global object would inherit from `Object`.
 * @param {object} global a new context's
 * @param {Plan} plan
 */
function makeInherited(global, plan) {
    const holder = Object.create(null);
    const nodeNames = Object.getOwnPropertyNames(globalThis).filter((name) => !(name in global));
    for (const name of [...nodeNames, ...Object.getOwnPropertyNames(Object.prototype)]) {
        Object.defineProperty(holder, name, guard);
    }
    defineSiteNames(holder, plan);
    return Object.freeze(holder);
}

/**
 * @param {Plan} plan
 * @returns {Realm}
 */
function hostRealm(plan) {
    defineSiteNames(globalThis, plan);
    return {
        global: globalThis,
        context: undefined,
        isShared: false,
        requireBuiltIn: require,
        parse: JSON.parse,
        evaluate: (script) => script.runInThisContext({ displayErrors: false }),
        withoutGuards: (load) => load(),
    };
}

/** @param {() => void} load */
function withoutGuards(load) {
    const wasGuarded = isGuarded;
    isGuarded = false;
    try {
        load();
    } finally {
        isGuarded = wasGuarded;
    }
}

/**
 * @param {Plan} plan
 * @param {import("./program").ProgramCase} [program]
 * @returns {Realm}
 */
function newRealm(plan, program) {
    /** @type {any} */
    const global = vm.createContext(vm.constants.DONT_CONTEXTIFY);
    global.global = global;
    inherited ??= makeInherited(global, plan);
    Object.setPrototypeOf(global, inherited);
    if (program) {
        defineLazily(global, "console", () => program.require("console"));
        defineLazily(global, "process", () => program.require("process"));
    } else {
        defineLazily(global, "console", () => new console.Console(process.stdout, process.stderr));
    }
    return {
        global,
        context: global,
        isShared: true,
        requireBuiltIn: (name) => (program ? program.require(name) : giveUp()),
        parse: global.JSON.parse,
        evaluate: (script) => script.runInContext(global, { displayErrors: false }),
        withoutGuards,
    };
}

/**
 * Returns a loader for the realm, and makes that the one in which the supplied names are created
 * when they are first read.
 * @param {Realm} realm
 * @param {import("./units").Unit} solver
 * @param {Plan} plan
 */
function enterRealm(realm, solver, plan) {
    running = new Loader(realm, solver, plan.is_strict);
    return running;
}

/**
 * Compiles lodash ahead of time if the solver uses it, so that no case is charged the 10 ms.
 * @param {string} source
 */
function prepareLibraries(source) {
    if (/\b_[.(]|lodash/.test(source)) {
        try {
            unitAt(resolve("lodash", __filename), true);
        } catch {
            // The solver is told what to install if it does use it.
        }
    }
}

module.exports = { enterRealm, hostRealm, newRealm, prepareLibraries };

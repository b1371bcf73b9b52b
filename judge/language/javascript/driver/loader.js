// Implements `require` and `import` for one realm. A solver's own modules and the helper libraries
// run inside the realm, so each case gets new copies. Only Node's own modules come from outside.
"use strict";

const fs = require("fs");
const { builtinModules, createRequire } = require("module");
const { dirname } = require("path");
const vm = require("vm");

const { MissingLibrary, giveUp } = require("./failure");
const { GLUE, compileModule, dynamicImport, unitAt } = require("./units");

/** @typedef {import("./realm").Realm} Realm */
/** @typedef {import("./units").Unit} Unit */

/**
 * What a solver's file has declared so far, even if its top level threw.
 * @typedef {object} Declarations
 * @property {Record<string, () => any>} lookups as in Unit
 * @property {() => any} exports
 */

const HELPER_LIBRARY = /^(lodash|datastructures-js|@datastructures-js\/[\w-]+)(?=\/|$)/;

const QUEUES = "@datastructures-js/priority-queue";
const QUEUE_WITH_OPTIONS = /PriorityQueue(<[^()]{0,200}>)?\(\s*\{\s*(priority|compare)\b/;
const QUEUE_WITH_CALLBACK = /PriorityQueue(<[^()]{0,200}>)?\(\s*[\w(]/;
const QUEUE_ENTRY = /\.element\b|[{,]\s*element\s*([:,][^{}()]{0,200})?\}\s*=/;

/** @type {Map<string, string>} */
const resolved = new Map();

/** @param {string} name */
function isBuiltIn(name) {
    return name.startsWith("node:") || builtinModules.includes(name);
}

/**
 * Whether the file is an installed library's. The problem's own libraries lie in the build cache,
 * as the solver does, and are loaded as its own files are.
 * @param {string} path
 */
function isLibrary(path) {
    const builds = dirname(dirname(dirname(process.argv[1])));
    return !path.startsWith(builds + "/");
}

/**
 * @param {string} name
 * @param {string} from
 */
function resolve(name, from) {
    const key = `${from}\0${name}`;
    try {
        const path = resolved.get(key) ?? createRequire(from).resolve(name.replace(/\.ts$/, ".js"));
        resolved.set(key, path);
        return path;
    } catch {
        const library = HELPER_LIBRARY.exec(name);
        if (library?.[0] === name) {
            throw new MissingLibrary(name);
        }
        throw Object.assign(new Error(`Cannot find module '${name}'`), {
            code: "MODULE_NOT_FOUND",
        });
    }
}

/**
 * LeetCode long had version 5 of the queues, which takes options where 6 takes a callback, and
 * gives `{element, priority}` where 6 gives the element. This detects a solver written for 5.
 * @param {string} source
 */
function usesOldQueues(source) {
    return (
        source.includes("PriorityQueue") &&
        !QUEUE_WITH_CALLBACK.test(source) &&
        (QUEUE_WITH_OPTIONS.test(source) || QUEUE_ENTRY.test(source))
    );
}

class Loader {
    /**
     * @param {Realm} realm
     * @param {Unit} solver
     * @param {boolean} isStrict nothing is supplied that plain Node lacks
     */
    constructor(realm, solver, isStrict) {
        this.isStrict = isStrict;
        this.realm = realm;
        this.solver = solver;
        /** @type {Map<string, any>} CommonJS `module` objects, by path */
        this.scripts = new Map();
        /** @type {Map<string, vm.Module>} */
        this.modules = new Map();
        /** @type {any} `require.main`, which is set only for a program */
        this.main = undefined;
        /** @type {Declarations} */
        this.declarations = { lookups: {}, exports: () => undefined };
        dynamicImport.load = (name, from) => this.importDynamically(name, from);
    }

    /**
     * Returns the arguments of a CommonJS wrapper.
     * @param {string} path
     */
    scopeOf(path) {
        const module = this.realm.parse('{"exports": {}}');
        this.scripts.set(path, module);
        const require = (/** @type {string} */ name) => this.require(name, path);
        Object.defineProperty(require, "main", { get: () => this.main });
        require.resolve = (/** @type {string} */ name) => resolve(name, path);
        return {
            exports: module.exports,
            require,
            module,
            __filename: path,
            __dirname: dirname(path),
        };
    }

    /**
     * In a shared process, a module that is not found gives the case up, because the error would
     * belong to the host's realm.
     * @param {string} name
     * @param {string} from
     */
    locate(name, from) {
        if (isBuiltIn(name)) {
            return name;
        }
        try {
            const isOld = name === QUEUES && usesOldQueues(this.solver.source);
            return resolve(isOld ? `${QUEUES}-5` : name, from);
        } catch (error) {
            if (this.realm.isShared) {
                giveUp();
            }
            throw error;
        }
    }

    /**
     * @param {string} name
     * @param {string} from
     * @returns {any}
     */
    require(name, from) {
        const path = this.locate(name, from);
        if (isBuiltIn(path)) {
            return this.realm.requireBuiltIn(path);
        }
        if (this.scripts.has(path)) {
            return this.scripts.get(path).exports;
        }
        const scope = this.scopeOf(path);
        if (path.endsWith(".json")) {
            scope.module.exports = this.realm.parse(fs.readFileSync(path, "utf8"));
        } else if (isLibrary(path)) {
            this.realm.withoutGuards(() => this.runScript(unitAt(path, true), scope));
        } else {
            this.runScript(unitAt(path, false), scope);
        }
        return scope.module.exports;
    }

    /**
     * @param {Unit} unit
     * @param {ReturnType<Loader["scopeOf"]>} scope
     */
    runScript(unit, scope) {
        if (!unit.script) {
            throw new Error(`${unit.path} is an ES module: use import, not require`);
        }
        const declare = (/** @type {Declarations["lookups"]} */ lookups) => {
            this.declarations = { lookups, exports: () => scope.module.exports };
        };
        const { exports, require, module, __filename, __dirname } = scope;
        const wrapper = this.realm.evaluate(unit.script);
        const body = wrapper(exports, require, module, __filename, __dirname, declare);
        Reflect.apply(body, exports, []);
    }

    /**
     * @param {string} name
     * @param {string} from
     */
    moduleOf(name, from) {
        const path = this.locate(name, from);
        let module = this.modules.get(path);
        if (!module) {
            const isCode = !isBuiltIn(path) && !path.endsWith(".json");
            const unit = isCode ? unitAt(path, isLibrary(path)) : null;
            module =
                unit && !unit.script
                    ? compileModule(unit, this.realm.context)
                    : this.moduleAround(this.require(name, from));
            this.modules.set(path, module);
        }
        return module;
    }

    /** @param {any} exports a CommonJS module's */
    moduleAround(exports) {
        const names = Object.keys(Object(exports)).filter((name) => name !== "default");
        /** @type {vm.SyntheticModule} */
        const module = new vm.SyntheticModule(
            ["default", ...names],
            () => {
                module.setExport("default", exports);
                names.forEach((name) => module.setExport(name, exports[name]));
            },
            { context: this.realm.context },
        );
        return module;
    }

    /** @param {vm.Module} module */
    link(module) {
        return module.link((name, from) => this.moduleOf(name, from.identifier));
    }

    /**
     * @param {string} name
     * @param {string} from
     */
    async importDynamically(name, from) {
        const module = this.moduleOf(name, from);
        if (module.status === "unlinked") {
            await this.link(module);
        }
        await module.evaluate();
        return module;
    }

    /**
     * Solvers mix `import` with `require`, as TypeScript lets them, so `scope` is made global.
     * @param {Unit} unit
     * @param {object} scope
     */
    async runModule(unit, scope) {
        const isTypeScript = () => fs.existsSync(unit.path + ".map");
        if (!this.isStrict || isTypeScript()) {
            Object.assign(this.realm.global, scope);
        }
        const module = compileModule(unit, this.realm.context);
        await this.link(module);
        /** @type {any} */
        const namespace = module.namespace;
        this.declarations = { lookups: namespace[GLUE]?.() ?? {}, exports: () => namespace };
        await module.evaluate();
    }

    /**
     * Runs the top level of a file whose function is then called.
     * @param {Unit} unit
     * @param {ReturnType<Loader["scopeOf"]>} scope
     * @returns {Promise<void> | void}
     */
    run(unit, scope = this.scopeOf(unit.path)) {
        return unit.script ? this.runScript(unit, scope) : this.runModule(unit, scope);
    }

    /** @param {Unit} unit */
    runProgram(unit) {
        const scope = this.scopeOf(unit.path);
        this.main = Object.assign(scope.module, { id: ".", filename: unit.path, parent: null });
        return this.run(unit, scope);
    }
}

module.exports = { Loader, resolve };

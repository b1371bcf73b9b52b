// A unit is one file, compiled once and run in any number of realms. As in Node, a file is
// CommonJS unless only an ES module can have its syntax.
"use strict";

const fs = require("fs");
const vm = require("vm");

/**
 * @typedef {object} Unit
 * @property {string} path
 * @property {string} source
 * @property {string} lookups the source of an object of functions. They give the entry, and the
 *     class of each shape, as the file's top level sees them.
 * @property {vm.Script | null} script for CommonJS: its value is the file's wrapper function
 */

const GLUE = "judge_glue";
const MODULE_SYNTAX = /import statement|'export'|import\.meta|await|reserved word/;

/** @type {Map<string, Unit>} */
const units = new Map();

/**
 * How `import()` is answered. The loader of the case that is running sets it.
 * @type {{load: (name: string, from: string) => any}}
 */
const dynamicImport = { load: () => undefined };

/** @param {string} source */
function compiles(source) {
    try {
        vm.compileFunction(source);
        return true;
    } catch {
        return false;
    }
}

/**
 * The source has a scope of its own, so it may declare `module` or `require`. The glue comes before
 * it, so that it runs even if the source throws.
 * @param {string} path
 * @param {string} source
 * @param {string} lookups
 */
function compileScript(path, source, lookups) {
    const isStrict = lookups && source.includes("use strict") && !compiles(source + "\n;with(0);");
    const glue = lookups && `${isStrict ? '"use strict";' : ""}${GLUE}(${lookups});`;
    const parameters = `exports, require, module, __filename, __dirname, ${GLUE}`;
    const code = `(function (${parameters}) { return (function () {${glue}\n${source}\n}); })`;
    return new vm.Script(code, {
        filename: path,
        lineOffset: -1,
        importModuleDynamically: (name) => dynamicImport.load(name, path),
    });
}

/**
 * An ES module belongs to one realm, so it is compiled for each.
 * @param {Unit} unit
 * @param {vm.Context} [context]
 */
function compileModule(unit, context) {
    const glue = unit.lookups && `\n;export function ${GLUE}() { return ${unit.lookups}; }`;
    return new vm.SourceTextModule(unit.source + glue, {
        identifier: unit.path,
        context,
        importModuleDynamically: (name) => dynamicImport.load(name, unit.path),
        initializeImportMeta(meta) {
            meta.url = require("url").pathToFileURL(unit.path).href;
        },
    });
}

/**
 * Throws a module's syntax error. Node adds the line to it only as it passes out of a script, so the
 * module is compiled from within one.
 * @param {Unit} unit
 */
function checkModule(unit) {
    const check = () => compileModule({ ...unit, lookups: "" });
    Object.defineProperty(globalThis, GLUE, { value: check, configurable: true });
    try {
        vm.runInThisContext(`${GLUE}()`);
    } finally {
        Reflect.deleteProperty(globalThis, GLUE);
    }
}

/**
 * Throws the file's syntax error.
 * @param {string} path
 * @param {string} lookups
 * @param {boolean} isTrusted a library, whose syntax need not be checked on its own
 * @returns {Unit}
 */
function compile(path, lookups, isTrusted) {
    const source = fs.readFileSync(path, "utf8").replace(/^#!/, "//");
    const unit = { path, source, lookups, script: null };
    try {
        if (!isTrusted) {
            // In a wrapper, a stray brace would be blamed on the wrapper's line.
            vm.compileFunction(source, [], { filename: path });
        }
    } catch (error) {
        if (!MODULE_SYNTAX.test(String(error)) && !/\bawait\b/.test(source)) {
            throw error;
        }
        checkModule(unit);
        return unit;
    }
    return { ...unit, script: compileScript(path, source, lookups) };
}

/**
 * @param {string} path
 * @param {string[]} entries the names to look up in it
 * @param {import("./nodes").Shape[]} shapes
 */
function compileSolver(path, entries, shapes) {
    const isName = (/** @type {string} */ name) =>
        /^[\w$\x80-\uffff]+$/.test(name) && compiles(`() => ${name}`);
    // The sites have spelled one class in two ways.
    const spelled = (/** @type {string} */ name) =>
        name === "Node" && /\b_Node\b/.test(fs.readFileSync(path, "utf8")) ? "_Node" : name;
    const lookups = [
        ...[...new Set(entries)].filter(isName).map((name) => `"entry ${name}": () => ${name}`),
        ...shapes.map((shape) => `${shape.name}: () => ${spelled(shape.class)}`),
    ];
    return compile(path, entries.length ? `{${lookups.join(", ")}}` : "", false);
}

/**
 * @param {string} path
 * @param {boolean} isLibrary
 */
function unitAt(path, isLibrary) {
    const unit = units.get(path) ?? compile(path, "", isLibrary);
    units.set(path, unit);
    return unit;
}

module.exports = { GLUE, compileModule, compileSolver, dynamicImport, unitAt };

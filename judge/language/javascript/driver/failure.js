// Writes to the reply, and describes a failure by the places in the user's own files.
"use strict";

const { existsSync, readFileSync, writeSync } = require("fs");
const { dirname } = require("path");
const { inspect, types } = require("util");

/** @typedef {{path: string, line: number, column: number}} Place */

const REPLY = 3;
const MOST_FRAMES = 8;
const LONGEST_SUMMARY = 1000;
const LONGEST_LINE = 120;

const FRAME = /^\s+at (?:async )?(?:(.+?) \()?(\/.*):(\d+):(\d+)\)?$/;

/** The answer cannot be sent, for the reason given. */
class NotJson extends Error {}

/** The helper library that the message names is not installed. */
class MissingLibrary extends Error {}

/**
 * Ends the process at once, without the solver's `exit` handlers.
 * @type {(code: number) => never}
 */
const exit = Reflect.get(process, "reallyExit").bind(process);

/** @param {string} text */
function reply(text) {
    writeSync(REPLY, text);
}

/**
 * Ends a shared process, so that the case is run again in one of its own. No `catch` can stop it.
 * @returns {never}
 */
function giveUp() {
    reply("\n!it needs a process of its own");
    return exit(1);
}

/**
 * @param {string} text
 * @param {number} longest
 */
function shorten(text, longest) {
    return text.length <= longest ? text : text.slice(0, longest) + "…";
}

/**
 * Maps a place in code that was compiled from TypeScript back to the TypeScript file.
 * @param {Place} place
 * @returns {Place}
 */
function original(place) {
    if (!existsSync(place.path + ".map")) {
        return place;
    }
    const { SourceMap } = require("module");
    const map = new SourceMap(JSON.parse(readFileSync(place.path + ".map", "utf8")));
    /** @type {{originalLine?: number, originalColumn?: number}} */
    const entry = map.findEntry(place.line - 1, place.column - 1);
    return {
        path: place.path.replace(/\.js$/, ".ts"),
        line: (entry.originalLine ?? 0) + 1,
        column: (entry.originalColumn ?? 0) + 1,
    };
}

/** @param {Place} place */
function sourceLine({ path, line }) {
    const text = existsSync(path) ? readFileSync(path, "utf8") : "";
    return text.split(/\r\n?|\n/)[line - 1] ?? "";
}

/**
 * Node starts the error's stack with "FILE:LINE", that line, and carets under the fault.
 * @param {any} error
 * @param {string} solverPath
 */
function describeSyntaxError(error, solverPath) {
    const [where, , carets = ""] = String(error.stack).split("\n", 3);
    const found = /^(\/.*):(\d+)$/.exec(where);
    if (!found) {
        return `${original({ path: solverPath, line: 1, column: 1 }).path}: ${error}`;
    }
    const column = Math.max(carets.indexOf("^"), 0) + 1;
    const place = original({ path: found[1], line: Number(found[2]), column });
    const text = `${place.path}:${place.line}:${place.column}: ${error}`;
    const line = sourceLine(place).replaceAll("\t", " ");
    if (!line.trim()) {
        return text;
    }
    const skipped = line.length > LONGEST_LINE ? Math.max(place.column - LONGEST_LINE / 2, 0) : 0;
    const shown = shorten(line.slice(skipped), LONGEST_LINE);
    const caret = "^".padStart(place.column - skipped);
    return `${text}\n${String(place.line).padStart(5)} | ${shown}\n      | ${caret}`;
}

/**
 * Returns a line for each frame that is in the user's files, innermost first.
 * @param {string} stack
 * @param {string} folder
 */
function ownFrames(stack, folder) {
    const frames = new Set();
    for (const text of new Set(stack.split("\n"))) {
        const [, name = "", path, line, column] = FRAME.exec(shorten(text, 5000)) ?? [];
        if (path?.startsWith(folder + "/") && Number(line) > 0) {
            const place = original({ path, line: Number(line), column: Number(column) });
            const where = name && !name.includes("<anonymous>") ? ` in ${name}` : "";
            const code = shorten(sourceLine(place).trim(), LONGEST_LINE);
            frames.add(`  at ${place.path}:${place.line}${where}: ${code}`);
        }
    }
    return [...frames].slice(0, MOST_FRAMES);
}

/**
 * @param {unknown} error
 * @param {string} solverPath
 */
function describe(error, solverPath) {
    if (error instanceof NotJson || error instanceof MissingLibrary) {
        return (error instanceof NotJson ? "?" : "J") + error.message;
    }
    if (!types.isNativeError(error)) {
        return `!it threw ${shorten(inspect(error, { breakLength: Infinity }), LONGEST_SUMMARY)}`;
    }
    if (error.name === "RangeError" && /allocation failed/.test(error.message)) {
        return "M";
    }
    const folder = dirname(solverPath);
    if (error.name === "SyntaxError" && String(error.stack).startsWith(folder)) {
        return "!" + describeSyntaxError(error, solverPath);
    }
    const summary = shorten(String(error).replaceAll("\n", " "), LONGEST_SUMMARY);
    return ["!" + summary, ...ownFrames(String(error.stack), folder)].join("\n");
}

/**
 * Replies with the failure, and exits.
 * @param {unknown} error
 * @param {string} solverPath
 * @returns {never}
 */
function fail(error, solverPath) {
    try {
        reply("\n" + describe(error, solverPath));
    } catch {
        reply("\n!it threw a value that cannot be shown");
    }
    return exit(1);
}

module.exports = { MissingLibrary, NotJson, describeSyntaxError, exit, fail, giveUp, reply };

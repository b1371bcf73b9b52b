// Gives one case of a program in a shared process what it needs to read, write and exit. Each case
// gets streams of its own on the real descriptors. Reaching for any other part of Node gives it up.
"use strict";

const fs = require("fs");
const readline = require("readline");
const { Writable } = require("stream");

const { giveUp } = require("./failure");

const STANDARD_INPUT = [0, "/dev/stdin"];
const OUTPUTS = [1, 2];

/** @param {object} module */
function refusing(module) {
    return Object.fromEntries(Object.keys(module).map((name) => [name, giveUp]));
}

const REFUSING_FS = refusing(fs);
const REFUSING_READLINE = refusing(readline);
const REFUSING_PROCESS = Object.create(null);
for (const name in process) {
    Object.defineProperty(REFUSING_PROCESS, name, { get: giveUp, set: giveUp });
}
Object.freeze(REFUSING_PROCESS);

/**
 * @template T
 * @param {() => T} make
 * @returns {() => T}
 */
function once(make) {
    /** @type {T | undefined} */
    let made;
    return () => (made ??= make());
}

function ignore() {}

class ProgramCase {
    constructor() {
        this.hasExited = false;
        this.stdin = once(() => fs.createReadStream("", { fd: 0, autoClose: false }));
        this.stdout = once(() => this.outputTo(1));
        this.stderr = once(() => this.outputTo(2));
        /** @type {Record<string, () => any>} */
        this.modules = {
            console: once(() => new console.Console(this.stdout(), this.stderr())),
            fs: once(() => this.makeFs()),
            process: once(() => this.makeProcess()),
            readline: once(() => ({
                ...REFUSING_READLINE,
                createInterface: readline.createInterface,
            })),
        };
    }

    /** @param {number} fd */
    outputTo(fd) {
        const stream = new Writable({
            write: (chunk, _, done) => {
                if (!this.hasExited) {
                    fs.writeSync(fd, chunk);
                }
                done();
            },
        });
        return Object.assign(stream, { fd });
    }

    /**
     * The process must live on, so this throws instead. Whatever the program still does is unheard.
     * @param {unknown} code
     */
    exit(code) {
        if (code !== undefined && code !== 0) {
            giveUp();
        }
        if (!this.hasExited) {
            process.on("uncaughtException", ignore);
        }
        this.hasExited = true;
        throw new Error("the program has exited");
    }

    makeFs() {
        return {
            ...REFUSING_FS,
            readFileSync: (/** @type {any} */ file, /** @type {any} */ options) =>
                STANDARD_INPUT.includes(file) ? fs.readFileSync(file, options) : giveUp(),
            writeSync: (/** @type {any[]} */ ...given) =>
                OUTPUTS.includes(given[0]) && !this.hasExited
                    ? Reflect.apply(fs.writeSync, fs, given)
                    : giveUp(),
        };
    }

    makeProcess() {
        return Object.create(REFUSING_PROCESS, {
            stdin: { get: this.stdin, set: giveUp, enumerable: true },
            stdout: { get: this.stdout, set: giveUp, enumerable: true },
            stderr: { get: this.stderr, set: giveUp, enumerable: true },
            platform: { value: process.platform, enumerable: true },
            exit: { value: this.exit.bind(this), writable: true, enumerable: true },
        });
    }

    /** @param {string} name one of Node's own modules */
    require(name) {
        const plain = name.replace(/^node:/, "");
        return Object.hasOwn(this.modules, plain) ? this.modules[plain]() : giveUp();
    }

    /**
     * Returns when the program has nothing left to do, which is when its own process would end.
     * @param {() => Promise<void> | void} start
     */
    async run(start) {
        setImmediate(start);
        await new Promise((resume) => process.once("beforeExit", () => setImmediate(resume)));
        process.off("uncaughtException", ignore);
    }
}

module.exports = { ProgramCase };

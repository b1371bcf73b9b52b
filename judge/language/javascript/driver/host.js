// The Node host: it compiles a solver once, then runs one case in its own realm, or case after case
// in new ones.
//
// usage: host.js once|shared SOLVER PLAN
"use strict";

const fs = require("fs");
const vm = require("vm");

const { callSolver, entryNames } = require("./call");
const { describeSyntaxError, exit, fail, reply } = require("./failure");
const { enterRealm, hostRealm, newRealm, prepareLibraries } = require("./realm");
const { compileSolver } = require("./units");

/** @typedef {import("./call").Plan} Plan */
/** @typedef {import("./units").Unit} Unit */

const LAUNCHER = 4;

// V8 would let spent contexts pile up to 100 MB and more, which counts against a case's limit.
const CASES_BETWEEN_COLLECTIONS = 32;

/**
 * Reports to the launcher, and waits for the next case. Exits if there is none.
 * @param {string} report
 */
function awaitCase(report) {
    fs.writeSync(LAUNCHER, report);
    if (fs.readSync(LAUNCHER, Buffer.alloc(1)) === 0) {
        exit(0);
    }
}

/**
 * Returns the function that collects garbage. Getting it takes some milliseconds, so it is put off.
 * @returns {() => void}
 */
function findCollector() {
    const v8 = require("v8");
    v8.setFlagsFromString("--expose-gc");
    const collect = vm.runInNewContext("gc");
    v8.setFlagsFromString("--no-expose-gc");
    return collect;
}

/**
 * @param {Unit} solver
 * @param {Plan} plan
 */
async function runSharedCase(solver, plan) {
    if (plan.kind === "program") {
        const program = new (require("./program").ProgramCase)();
        const loader = enterRealm(newRealm(plan, program), solver, plan);
        await program.run(() => loader.runProgram(solver));
        return;
    }
    await callSolver(enterRealm(newRealm(plan), solver, plan), plan);
    // What the solver left queued must not run in the next case.
    await new Promise(setImmediate);
}

/**
 * @param {Unit} solver
 * @param {Plan} plan
 */
async function serveShared(solver, plan) {
    if (plan.kind === "program") {
        // Loading it is part of the start-up, which is not charged.
        require("./program");
    }
    let collect;
    for (let count = 0; ; count++) {
        awaitCase(count === 0 ? "ready\n" : "done\n");
        await runSharedCase(solver, plan);
        if ((count + 1) % CASES_BETWEEN_COLLECTIONS === 0) {
            collect ??= findCollector();
            collect();
        }
    }
}

/**
 * @param {Unit} solver
 * @param {Plan} plan
 */
async function serveFunction(solver, plan) {
    awaitCase("ready\n");
    process.once("beforeExit", () => reply("\n!its promise was never settled"));
    await callSolver(enterRealm(hostRealm(plan), solver, plan), plan);
    exit(0);
}

/**
 * @param {Unit} solver
 * @param {Plan} plan
 */
async function serveProgram(solver, plan) {
    const loader = enterRealm(hostRealm(plan), solver, plan);
    awaitCase("ready\n");
    await loader.runProgram(solver);
}

function main() {
    const [mode, solverPath, planPath] = process.argv.splice(2, 3);
    process.argv[1] = solverPath;
    /** @type {Plan} */
    const plan = JSON.parse(fs.readFileSync(planPath, "utf8"));
    const isCalled = plan.kind === "function" || plan.kind === "design";
    let solver;
    try {
        solver = compileSolver(solverPath, isCalled ? entryNames(plan) : [], plan.shapes);
    } catch (error) {
        reply("#" + describeSyntaxError(error, solverPath));
        return exit(1);
    }
    if (plan.kind === "check") {
        awaitCase("ready\n");
        return exit(0);
    }
    prepareLibraries(solver.source);

    process.on("uncaughtExceptionMonitor", (error) => {
        if (process.listenerCount("uncaughtException") === 0) {
            fail(error, solverPath);
        }
    });
    const serveOnce = isCalled ? serveFunction : serveProgram;
    (mode === "shared" ? serveShared : serveOnce)(solver, plan).catch((error) => {
        process.nextTick(() => {
            throw error;
        });
    });
}

main();

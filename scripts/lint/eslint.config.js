"use strict";

const { configs } = require("@eslint/js");
const globals = require("globals");

const SUPPLIED = [
    "_",
    "Deque",
    "ListNode",
    "MaxPriorityQueue",
    "MinPriorityQueue",
    "PriorityQueue",
    "Queue",
    "TreeNode",
];

module.exports = [
    configs.recommended,
    {
        languageOptions: { sourceType: "commonjs", globals: globals.node },
        rules: { curly: "error", eqeqeq: "error", "prefer-const": "error" },
    },
    {
        files: ["judge/report/html/page/**"],
        languageOptions: { sourceType: "script", globals: globals.browser },
    },
    {
        // Nothing in a solver calls its entry, and it uses what the sites supply undeclared.
        files: ["problems/**"],
        languageOptions: {
            sourceType: "script",
            globals: Object.fromEntries(SUPPLIED.map((name) => [name, "readonly"])),
        },
        rules: {
            "no-redeclare": ["error", { builtinGlobals: false }],
            "no-unused-vars": ["error", { vars: "local" }],
        },
    },
];

/* A language's compiler or interpreter.
 *
 * A ToolSpec says how to find the program and how to ask it about itself. The engine runs that
 * probe once, outside the sandbox, and caches its output, from which tool_examine makes a Tool. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

/* An array of strings that ends with NULL, for a field of a ToolSpec or a Language. */
#define ARRAY_OF(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    TOOLS_PER_LANGUAGE = 3
};

/* One program, as it is installed on this machine. */
typedef struct Tool {
    const struct ToolSpec *spec;
    const char *path;    /* the real program, and not a version manager's shim */
    const char *version; /* for people: "gcc 12.2.0" */
    Strings folders;     /* what it must be able to read, besides the system's own folders */
    Strings libraries;   /* the folders in which it looks for installed libraries */
    Strings facts;       /* lines of the form "NAME VALUE": see tool_fact */
} Tool;

/* Only `commands` is required. */
typedef struct ToolSpec {
    const char *variable;        /* the environment variable that chooses the program: "CC" */
    const char *const *commands; /* without it, the first of these that is on PATH */
    const char *title;           /* its name in messages: "Node.js" */
    const char *oldest;          /* the oldest version that will do: "3.8" */
    const char *remedy;          /* how to get it: "install it with: apt install gcc" */
    const char *upgrade;         /* in place of the remedy, for one that is there but will not do */

    const char *const *readable; /* more paths that it needs, where no probe can name them */

    /* What its version managers read, between spaces: "$VARIABLE", "~/file", or a file in the
     * working folder or above it. When one of them changes, the probe is run again. */
    const char *version_selectors;

    /* The arguments that make it print a bare version number. It may instead print these facts,
     * one to a line, and any others for its language's own use. A probe needs a `title`.
     *
     *   version NUMBER
     *   program PATH      the real program
     *   library FOLDER    its standard library
     *   site FOLDER       a folder for installed packages; there may be several */
    const char *const *probe;
    const char *const *second_probe; /* for another run, whose output follows the first's */

    /* In place of tool_read_facts, for a probe whose output has another form. */
    bool (*examine)(Arena *arena, Text output, Tool *tool, Error *error);
} ToolSpec;

/* Fills in a tool that has only its `spec` and the `path` that was run. `output` is the probe's
 * standard output and error together. Fails if the program is too old or not what was asked for. */
bool tool_examine(Arena *arena, Text output, Tool *tool, Error *error);

/* This is tool_examine for output in the form that ToolSpec.probe describes. */
bool tool_read_facts(Arena *arena, Text output, Tool *tool, Error *error);

/* Returns the rest of the last line of a probe's output that starts with `label`, or NULL. */
const char *probe_line(Arena *arena, Text output, const char *label);

/* Fails if the version is below the spec's `oldest`. */
bool tool_check_version(const Tool *tool, const char *version, Error *error);

/* These return the first value of the fact, or NULL, and all its values. */
const char *tool_fact(const Tool *tool, const char *name);
Strings tool_facts(Arena *arena, const Tool *tool, const char *name);

/* Returns the folder above the `bin` that really holds `program`. Where that would expose a home
 * folder, or the program is in no `bin`, it returns the program alone. */
const char *tool_prefix(Arena *arena, const char *program);

/* Returns whether the first dotted number in `version` is at least that in `oldest`, by its first
 * two parts. */
bool version_at_least(const char *version, const char *oldest);

/* Returns the path of `name` in the first of the folders that has it, or NULL. */
const char *folders_find(Arena *arena, Strings folders, const char *name);

/* Returns where the set-up script may have put `name`, such as "node_modules/lodash": below
 * $JUDGE_DATA if that is set, else below ~/.local/share/judge or /usr/local/share/judge. NULL if it
 * is not there.
 */
const char *data_find(Arena *arena, const char *name);

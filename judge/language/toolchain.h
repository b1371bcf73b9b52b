/* A language's compiler or interpreter, as it is found on this machine. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

enum {
    TOOLS_PER_LANGUAGE = 2
};

/* One program, found and examined. */
typedef struct Tool {
    const char *path;    /* the real program, past any shim */
    const char *version; /* for people: "gcc 12.2.0" */
    Strings folders;     /* what it reads beyond the system's own folders: its prefix */
    Strings libraries;   /* the folders in which it finds installed libraries */
    Strings features;    /* what the language wants to remember of it */
} Tool;

/* How to find one program. The engine looks for it, runs it once with the `probe` arguments,
 * outside the sandbox, and caches what `examine` makes of the output. */
typedef struct ToolSpec {
    const char *variable;        /* the environment variable that chooses it: "CC" */
    const char *const *commands; /* else the first of these on PATH; ends with NULL */
    const char *const *probe;    /* ends with NULL */
    const char *remedy;          /* how to get it: "install it with: apt install gcc" */
    const char *upgrade;         /* the remedy for one that is there but will not do; optional */

    /* For a program that cannot tell all in one run: the arguments of a second, whose output is
     * added to the first's. Optional. */
    const char *const *second_probe;

    /* `output` is standard output and error together. `tool->path` starts as the program that was
     * run. It fails, saying why, if the program is too old or not what was asked for. */
    bool (*examine)(Arena *arena, Text output, Tool *tool, Error *error);
} ToolSpec;

/* The folder above the `bin` that really holds `program`, to add to a tool's folders. Where that
 * would open a home folder, or the program is in no `bin`, it is the program alone. */
const char *tool_prefix(Arena *arena, const char *program);

/* For a probe that prints one fact a line, as "NAME VALUE": keep its lines as the tool's features,
 * and then look up the first value of a name, NULL with none, or all its values. */
Strings probe_lines(Arena *arena, Text output);
const char *tool_fact(const Tool *tool, const char *name);
Strings tool_facts(Arena *arena, const Tool *tool, const char *name);

/* Whether the first dotted number in `version` is at least major.minor. */
bool version_at_least(const char *version, int major, int minor);

/* Where the set-up script may have put `name`, such as "node_modules/lodash": below
 * $JUDGE_DATA if that is set, else below ~/.local/share/judge or /usr/local/share/judge. NULL if it
 * is not there. */
const char *data_find(Arena *arena, const char *name);

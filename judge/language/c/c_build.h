/* How C and C++ solvers are built and started.
 *
 * The driver's runtime is compiled once, into the prebuilt folder. A solver is then one compiler
 * command: its own text, with a prelude of supplied names before it and the glue after it,
 * linked with that runtime. A supplied name can clash with the solver's own, so there are
 * several attempts, each of which supplies less. */
#pragma once

#include "language/language.h"

#define PRELUDE_NAME "judge_prelude.h"

/* c_compiler.c finds gcc or clang. The tool's fact `dialect` is the flag for the standard that
 * solvers are compiled to. */
extern const ToolSpec c_compiler;
extern const ToolSpec cpp_compiler;

bool compiler_is_clang(const Tool *compiler);

/* How much of what the sites supply a build gets. They are tried in this order. */
typedef enum Supply {
    SUPPLY_ALL,
    SUPPLY_YIELDING, /* all, but for the names that the solver defines itself */
    SUPPLY_NOTHING,
} Supply;

/* Returns the first Supply to try for the job. */
Supply c_first_supply(const Job *job);

/* One way to build a solver. */
typedef struct CBuildAttempt {
    Argv options;     /* for the compiler, before the source */
    Argv objects;     /* to link beside the runtime's */
    Buffer prelude;   /* unused for a program */
    Buffer glue;      /* likewise; it is compiled after the source, even by PLAN_CHECK */
    NamedFiles files; /* more to lay beside the solver */
} CBuildAttempt;

CBuildAttempt attempt_start(Arena *arena, const Job *job);
void attempt_add_recipes(Arena *arena, const Job *job, const CBuildAttempt *attempt,
                         Recipes *recipes);

/* Makes an attempt for a warning check, which must use no precompiled header. */
typedef CBuildAttempt CheckMaker(Arena *arena, const Job *job, const Outline *whole, Supply supply);

Recipes c_warning_checks(Arena *arena, const Job *job, CheckMaker *make_check);

/* Returns the part of the prebuilt recipe that both languages need. */
Recipe prebuilt_start(Arena *arena, const Job *job);

/* Adds a step that compiles the embedded file "language/PATH" as `language`, into its stem and
 * ".o". */
void prebuilt_add_object(Arena *arena, Recipe *prebuilt, const Job *job, const char *language,
                         const char *path);

/* Adds a step that compiles `header`, with the solver's flags, into `output`. */
void prebuilt_add_precompiled(Arena *arena, Recipe *prebuilt, const Job *job, const char *header,
                              const char *output);

/* A solver gets the class of each shape that it names and does not define. */
bool prelude_supplies(const Job *job, const Outline *whole, const Shape *shape);
void prelude_add_nodes(Buffer *prelude, const Job *job, const Outline *whole);

/* The fields that are the same in both rows. */
#define C_FAMILY_FIELDS                                                                            \
    .line_comment = "//", .run = ARRAY_OF("{program}"), .is_static = true,                         \
    .node_features = NODES_ALL, .out_of_memory = c_out_of_memory,                                  \
    .undefined_name = c_undefined_name, .linking = LINK_ONE_MAIN, .includes_text = true,           \
    .import_paths = c_import_paths, .extend_launch = c_extend_launch,                              \
    .library_import_paths = c_library_import_paths, .shown_flags = c_shown_flags,                  \
    .tidy_diagnostics = c_tidy_diagnostics, .oversized_globals_mb = c_oversized_globals_mb,        \
    .explain_crash = c_explain_crash, .explain_leak = c_explain_leak,                              \
    .missing_import = c_missing_import, .explain_missing_library = c_explain_missing_library

extern const char *const c_out_of_memory[];
extern const char *const c_undefined_name[];

Strings c_import_paths(Arena *arena, const char *import);
Strings c_library_import_paths(Arena *arena, const Library *library, const char *import);
void c_extend_launch(Argv *command, Launch *launch);
Strings c_shown_flags(Arena *arena, const Job *job);

/* What C and C++ have in common in being built and started.
 *
 * The kit holds the runtime's objects and headers. A solver is one compiler command: its own text,
 * with a prelude of supplied names before it and the glue after it, linked with the runtime. */
#pragma once

#include "language/language.h"

#define PRELUDE_NAME "judge_prelude.h"

/* How much of what the sites supply a build gets. They are tried in this order. */
typedef enum Supply {
    SUPPLY_ALL,
    SUPPLY_YIELDING, /* all, but for the names that the solver defines itself */
    SUPPLY_NOTHING,
} Supply;

/* The first to try. Each later one is tried in turn. */
Supply c_first_supply(const Job *job);

/* One way to build a solver. */
typedef struct Attempt {
    const char *staged_name;
    Strings options;  /* for the compiler, before the source */
    Strings objects;  /* in the kit, to link beside the runtime's */
    Buffer prelude;   /* unused for a program */
    Buffer glue;      /* likewise; it is compiled after the source, even by PLAN_CHECK */
    NamedFiles files; /* more to lay beside the solver */
} Attempt;

Attempt attempt_start(Arena *arena, const char *staged_name);
void attempt_add_recipes(Arena *arena, const Job *job, const Attempt *attempt, Recipes *recipes);

/* Adds a warning check, which is tried if those before it fail for more than a warning. */
void attempt_add_check(Arena *arena, const Job *job, const Attempt *attempt, Recipes *checks);

/* The kit that both languages need. More may be added to it. */
Recipe kit_start(Arena *arena, const Job *job);

/* Adds a file of the drivers to the kit, compiled as `language` into its stem and ".o". */
void kit_add_object(Arena *arena, Recipe *kit, const Job *job, const char *language,
                    const char *path);

/* Adds a step that compiles `header`, with the solver's flags, into `output`. */
void kit_precompile(Arena *arena, Recipe *kit, const Job *job, const char *header,
                    const char *output);

/* The outline of the solver, with what its local headers define and import added. */
Outline c_whole_outline(Arena *arena, const Source *source, OutlineReader *read_outline);

bool c_uses_supplied_nodes(const Outline *whole);

/* Adds ListNode and TreeNode, if the solver uses them and has not its own. */
void prelude_add_nodes(Buffer *prelude, const Job *job, const Outline *whole);

/* The fields that are the same in both rows. */
#define C_FAMILY_FIELDS                                                                            \
    .line_comment = "//", .run = ARRAY_OF("{program}"), .is_static = true,                         \
    .out_of_memory = c_out_of_memory, .undefined_name = c_undefined_name,                          \
    .linking = LINK_ONE_MAIN, .includes_text = true, .local_candidates = c_import_paths,           \
    .extend_launch = c_extend_launch, .shown_flags = c_shown_flags,                                \
    .tidy_diagnostics = c_tidy_diagnostics, .oversized_globals_mb = c_oversized_globals_mb,        \
    .explain_crash = c_explain_crash, .missing_import = c_missing_import,                          \
    .explain_missing_library = c_explain_missing_library

extern const char *const c_out_of_memory[];
extern const char *const c_undefined_name[];

Strings c_import_paths(Arena *arena, const char *import);
void c_extend_launch(Arena *arena, const Job *job, Launch *launch);
Strings c_shown_flags(Arena *arena, const Job *job);

/* A language says how to build and start a solver. It only fills in records: the engine finds the
 * tools, runs the steps in a sandbox and caches what they make. docs/drivers.md has the protocol
 * that the started solver speaks. */
#pragma once

#include "language/plan.h"
#include "language/starter.h"
#include "language/toolchain.h"
#include "process/run_mode.h"

/* Generated code lives in files whose names start so, and its errors are not shown as the user's.
 */
#define GLUE_NAME "judge_glue"

typedef struct NamedFile {
    const char *name; /* relative; may have folders */
    Text content;
} NamedFile;

typedef LIST_OF(NamedFile) NamedFiles;

/* NULL if there is none of that name. */
const NamedFile *named_file(const NamedFiles *files, const char *name);

enum {
    LOCAL_FILE_LIMIT = 500
};

/* A solver's file as UTF-8, and the local headers and modules that it uses, directly or not. */
typedef struct Source {
    Text text;
    Outline outline;
    NamedFiles locals; /* named relative to the solver's folder */
    Strings words;     /* the identifiers of the solver and its locals together */
    Strings imports;   /* likewise */

    Strings units;         /* the locals that are compiled apart and linked with it */
    size_t given_units;    /* the first so many are the problem's, whose `main` comes first */
    const char *main_name; /* the unit whose `main` counts; NULL for the solver's own */
    bool is_driver;        /* `text` is the problem's main file, and the solver is a local */
} Source;

/* How sources that no file imports become a part of a program. */
typedef enum Linking {
    LINK_NOTHING,
    LINK_ONE_MAIN, /* together they have one `main` */
    LINK_CLASSES,  /* each may have its own */
} Linking;

/* How far a solver is held to what its author's own machine has. Zeroed, it gets all that the
 * practice sites supply. */
typedef struct Strictness {
    bool is_on;         /* nothing is imported for it, but the nodes below */
    bool has_list_node; /* the calls need ListNode */
    bool has_tree_node;
    bool refuses_sets; /* a set or a generator is no array */
} Strictness;

/* A JE for a library that is not installed starts with these words. */
#define LACKS_LIBRARY "the solver uses "

/* All that a language is told about one solver. */
typedef struct Job {
    const Tool *tools;     /* one per ToolSpec */
    const char *file_name; /* the user's; no recipe may depend on it */
    const Source *source;
    const Plan *plan;
    Strings flags; /* the problem's `compile` flags for this language */
    Strictness strict;
    bool debug;
    bool is_tool; /* it is a checker or another of the problem's own programs */
    bool fresh;   /* each case must have a process of its own, started for it */
    int memory_limit_mb;
    const char *kit;   /* the folder that the kit's recipe made; NULL while it is being asked for */
    const char *built; /* the folder that the solver's recipe made; likewise */
} Job;

typedef struct Step {
    Strings command;         /* an argv, whose first word is an absolute path */
    const char *output_file; /* if set, standard output is kept under this name for later steps */
} Step;

/* A step may list in this file the outside files that it read, as a makefile's rules or one to a
 * line. The build is made again when one of them changes. */
#define RECIPE_INPUTS_FILE "judge_inputs.d"

/* The files are laid in an empty folder, and the steps run there in turn. The outputs, files or
 * folders, are kept; with no steps, all the files are. The whole recipe and the tools' identity are
 * the cache key, so whatever can change the outputs must be in it. Steps can read the tools'
 * folders, the kit and `readable`. */
typedef struct Recipe {
    NamedFiles files;
    LIST_OF(Step) steps;
    Strings environment; /* NAME=value; "$PWD" in a value stands for the folder */
    Strings readable;
    Strings outputs;

    /* Optional: it is tried only if this holds of what the recipe before it printed. */
    bool (*mends)(Text output);
} Recipe;

typedef LIST_OF(Recipe) Recipes;

/* The process can read `built`, the kit and `readable`, and nothing else unless `needs_tools`.
 * A program's own arguments, such as a checker's, are added to the end of the command. */
typedef struct Launch {
    RunMode mode;
    Strings command;
    Strings environment;
    Strings terse_environment; /* optional: another, with which a crash is told sooner, in less */
    Strings readable;
    bool needs_tools; /* the system's libraries and the tools' folders; a static binary does not */
} Launch;

typedef struct Language {
    const char *name;
    const char *const *extensions; /* with the dot; ends with NULL */
    const char *staged_name; /* the solver's file in a build; messages get the user's path for it */
    const char *self_test;   /* an embedded solver for `f(x: int) -> int` that returns x + 1 */
    const Starter *starter;
    const ToolSpec *tools[TOOLS_PER_LANGUAGE];
    OutlineReader *read_outline;
    bool is_dynamic;                  /* a class may have methods that its outline does not show */
    const char *const *out_of_memory; /* what a crash for lack of memory prints; ends with NULL */
    const char *memory_hint;          /* for any MLE, where calls do not show as stack; optional */

    /* What it says of a name or a module that no file defines; ends with NULL. With it, any other
     * error in a support file can be told from the solver's. Optional. */
    const char *const *undefined_name;

    /* What to tell a strict solver whose build fails on such a name. Optional. */
    const char *import_advice;

    /* A line that imports the file `name`, where importing runs it. Optional. */
    const char *(*import_line)(Arena *arena, const char *name);

    /* The files that an import may mean, likeliest first, relative to the folder of the file that
     * has it. */
    Strings (*local_candidates)(Arena *arena, const char *import);
    bool nests_modules; /* those of a.x may also be in the folder a/ */

    Linking linking;
    bool includes_text; /* an import pastes the file in, and each unit compiles on its own */

    /* Whether the toolchain has what an import names. Optional, where local imports look apart. */
    bool (*is_library)(const Tool *tools, const char *import);

    /* Optional; by default a function reads as declared, with or without its optional parameters.
     * `class_name` is set for a design class's constructor and methods. Likeliest first. */
    Readings (*readings)(Arena *arena, const Function *function, const char *class_name);

    /* Optional; by default a class's members are the functions that it owns. `method` is NULL for
     * the constructor. */
    bool (*is_member)(const Function *function, const char *class_name, const char *method);

    /* What many solvers share: the driver, built once. A failure here is never the solver's. */
    Recipe (*kit)(Arena *arena, const Job *job);

    /* Recipes to try in turn. If none builds, the first one's errors are shown. It fails only for
     * the machine's faults, such as a helper library that is not installed. */
    bool (*recipes)(Arena *arena, const Job *job, Recipes *recipes, Error *error);

    /* Where the problem's flags make warnings errors: recipes that compile a solver which has built
     * with those flags alone, and keep nothing. Each but the first has `mends`. Optional. */
    Recipes (*warning_checks)(Arena *arena, const Job *job);

    Launch (*launch)(Arena *arena, const Job *job);

    /* The flags, for the results. Optional. */
    const char *(*describe_flags)(Arena *arena, const Job *job);

    /* A failed step's output, without what is not the user's concern. Optional. */
    Text (*tidy_diagnostics)(Arena *arena, Text output);

    /* If a failed step's output, or an uncaught exception's, shows the lack of a library which the
     * sites supply, a sentence that says so, with the remedy; else NULL. That is not the solver's
     * fault. Optional. */
    const char *(*explain_missing_library)(Arena *arena, const Job *job, Text output);

    /* What an import names, if a failure's message says that it was not found; else empty.
     * Optional. */
    Text (*missing_import)(Arena *arena, const Source *source, Text failure);

    /* If a failed step's output shows that the global arrays are too large to build, a size in MB
     * that they exceed; else 0. Optional. */
    int (*oversized_globals_mb)(const Source *source, Text output);

    /* What a crashed process's standard error says of the cause, in the form of a driver's failure:
     * a summary line, then the user's own frames. NULL if it says nothing. `log` may be cut down to
     * what the solver itself printed. Optional. */
    const char *(*explain_crash)(Arena *arena, Text *log);

    /* What `judge doctor` should add about these tools: a missing helper library, a slow path. A
     * driver's word that a library is missing counts only if a line starts "NAME is missing".
     * Optional. */
    Strings (*advice)(Arena *arena, const Tool *tools);
} Language;

/* Ends with NULL. */
extern const Language *const languages[];

/* NULL if there is none. Letter case does not matter. */
const Language *language_named(Text name);
const Language *language_of_file(const char *path);

Strings language_names(Arena *arena);

/* Whether a solver that lacks the type of that name gets it: ListNode, TreeNode or Solution. */
bool job_supplies_type(const Job *job, const char *name);

/* A failed step's output as the user is shown it. */
Text language_tidy(Arena *arena, const Language *language, Text output);

/* With its required parameters, then with each optional one added. */
Readings readings_as_declared(Arena *arena, const Function *function);

/* A relative name that no tool takes for a flag or a file of flags. */
const char *file_as_argument(Arena *arena, const char *name);

/* Adds the solver under `staged_name`, and its local files. */
void recipe_add_source(Arena *arena, Recipe *recipe, const Source *source, const char *staged_name);

/* These add "language/PATH" under its last name. */
void recipe_add_driver(Arena *arena, Recipe *recipe, const char *path);
void recipe_add_driver_in(Arena *arena, Recipe *recipe, const char *folder, const char *path);

void recipe_add_file(Arena *arena, Recipe *recipe, const char *name, Text content);
void recipe_add_step(Arena *arena, Recipe *recipe, Strings command);

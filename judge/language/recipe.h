/* The records that pass between the engine and a language.
 *
 * The engine describes one solver in a Job. The language answers with Recipes, which say how to
 * build it, and a Launch, which says how to start it. A language never runs anything itself: the
 * engine follows a recipe in a sandbox and caches what it makes. */
#pragma once

#include "language/library.h"
#include "language/plan.h"
#include "language/toolchain.h"
#include "process/run_mode.h"

/* Generated files' names start with this, so that their errors are not shown as the user's. */
#define GLUE_NAME "judge_glue"

/* The executable that a build makes. */
#define PROGRAM_NAME "judge_program"

#define PLAN_FILE_NAME GLUE_NAME "_plan.json"

/* The build of a PLAN_TESTS lists the tests in this file. */
#define TEST_LIST_FILE "judge_tests.json"

/* A step may list the outside files that it read in this file, as a makefile's rules or one to a
 * line. The build is made again when one of them changes. */
#define RECIPE_INPUTS_FILE "judge_inputs.d"

enum {
    LOCAL_FILE_LIMIT = 500
};

/* A solver's file as UTF-8, with its locals: the headers and modules beside it that it imports,
 * directly or not. */
typedef struct Source {
    Text text;
    Outline outline;
    NamedFiles locals; /* named relative to the solver's folder */
    Strings words;     /* the identifiers of the solver and its locals together */
    Strings imports;   /* the imports of the solver and its locals together */

    /* The files that it imports from the libraries. Their words and imports are in those above. */
    NamedFiles library_files;

    Strings units;         /* the locals that are compiled apart and linked with it */
    size_t given_units;    /* how many of the first units are the problem's support files */
    const char *main_name; /* the unit whose `main` counts; NULL for the solver's own */
    bool is_support_main;  /* `text` is the problem's main file, and the solver is a local */
} Source;

/* What a strict solver is denied. When this is zeroed, the solver gets all the imports and types
 * that the practice sites supply. */
typedef struct Strictness {
    bool is_on;          /* nothing is imported for it, but the nodes below */
    unsigned shape_bits; /* a bit for each row of `shape_table` that the calls need */
    bool refuses_sets;   /* a set or a generator is no array */
} Strictness;

/* All that a language is told about one solver. */
typedef struct Job {
    const struct Language *language;
    const Tool *tools;     /* one for each of the language's ToolSpecs */
    const char *file_name; /* the user's name for the file; no recipe may depend on it */
    const Source *source;
    const Plan *plan;
    Strings flags;       /* the problem's `compile` flags for this language */
    Libraries libraries; /* its builds and its runs may read them */
    Strictness strict;
    bool debug;
    bool reports_leaks;  /* only with `debug` */
    bool is_tool;        /* it is a checker or another of the problem's own programs */
    bool fresh;          /* each case must have a process of its own, started for it */
    bool shares;         /* the launch is to run case after case in one process, if it can */
    bool is_one_of_many; /* there are enough solvers or cases to repay a sandbox that is kept */
    int memory_limit_mb;
    const char *prebuilt; /* the folder that the language's shared recipe made; NULL until then */
    const char *built;    /* the folder that the solver's recipe made; NULL until then */
} Job;

/* Whether the solver may name the shape's class: it is a common shape, the one that `Node` means
 * here, or NestedInteger in a problem that has it. */
bool job_has_shape(const Job *job, const Shape *shape);

/* Whether a solver that lacks the type of that name gets it: a shape's node, or Solution. */
bool job_supplies_type(const Job *job, const char *name);

typedef struct RecipeStep {
    Strings command;         /* an argv, whose first word is an absolute path */
    const char *output_file; /* if set, standard output is saved under this name for later steps */

    /* If this is set, the command is a shared host, which stays warm for other solvers' builds. It
     * gets this as its input, and gives a reply only if the step fails. */
    Text request;
} RecipeStep;

/* The files are written into an empty folder, and the steps run there in turn. Steps can also read
 * the tools' folders, the job's prebuilt folder and libraries, and `readable`.
 *
 * The whole recipe and the tools' identity are the cache key, so whatever can change the outputs
 * must be in the recipe. */
typedef struct Recipe {
    NamedFiles files;
    LIST_OF(RecipeStep) steps;
    Strings environment; /* NAME=value; "$PWD" in a value stands for the folder */
    Strings readable;

    /* The files and folders to keep. "." keeps everything, and so does a recipe with no steps. */
    Strings outputs;

    /* If set, the recipe is tried only when this accepts what the recipe before it printed. */
    bool (*applies_after)(Text output);
} Recipe;

typedef LIST_OF(Recipe) Recipes;

void recipe_add_file(Arena *arena, Recipe *recipe, const char *name, Text content);
void recipe_add_step(Arena *arena, Recipe *recipe, Strings command);

/* Adds the solver's text with `ending` after it under the row's `staged_name`, and its locals under
 * their own names. */
void recipe_add_source(Arena *arena, Recipe *recipe, const Job *job, const char *ending);

/* Adds the embedded file "language/PATH" under its last name. */
void recipe_add_driver(Arena *arena, Recipe *recipe, const char *path);

/* Adds each embedded file that lies directly in "language/FOLDER" and ends in `extension`, below
 * `destination`. Returns the names that the files have in the recipe. */
Strings recipe_add_driver_folder(Arena *arena, Recipe *recipe, const char *folder,
                                 const char *extension, const char *destination);

/* Adds the plan under PLAN_FILE_NAME, for a driver that finds its entry at run time. */
void recipe_add_plan(Arena *arena, Recipe *recipe, const Job *job);

/* Returns a relative name in a form that no tool takes for a flag or for a file of flags. */
const char *file_as_argument(Arena *arena, const char *name);

/* How to start a built solver. The process can read the job's folders and `readable`. A
 * program's own arguments, such as a checker's, are added to the end of the command. */
typedef struct Launch {
    RunMode mode;
    Strings command;
    Strings environment;
    Strings terse_environment; /* if set, one that reports a crash sooner, in less detail */
    Strings readable;
    bool needs_tools; /* it can also read the system's libraries and the tools' folders */

    /* If there are `copied_files`, the host runs in a sandbox that is kept for other solvers, and
     * cannot read the build. It finds a copy of those files in its working directory. */
    Strings copied_files;
    Strings child_arguments; /* for a forked child, as the command is the same for all solvers */
} Launch;

/* Whether this machine's architecture has snapshots: see snapshot/driver/snapshot.h. */
#ifdef __x86_64__
#define HAS_SNAPSHOTS true
#else
#define HAS_SNAPSHOTS false
#endif

/* A language is one row of data, a Language, in a folder of its own. ruby/ruby.c is the smallest.
 *
 * The row's first part says how to build and run a program, and is all that a language needs.
 * The second part is optional: with a declaration reader and a driver, judge can also call a
 * solver's functions. docs/drivers.md has the protocol that a driver speaks.
 *
 * Any field may be left out, unless its comment says that it is required. Code outside language/
 * names no language, and goes through the functions at the end of this file where there is one,
 * since they supply the defaults. Lists of single words are one string, with spaces between. */
#pragma once

#include "language/argv.h"

/* The message of a JE for a library that is not installed starts with these words. */
#define LACKS_LIBRARY "the solver uses "

#define SETTINGS_FILE_NAME GLUE_NAME "_settings.json"

/* How source files that nothing imports become a part of a program. */
typedef enum Linking {
    LINK_NOTHING,  /* they do not */
    LINK_ONE_MAIN, /* they are linked, and together have one `main` */
    LINK_CLASSES,  /* they are compiled together, and each may have its own `main` */
} Linking;

/* What a driver can do beyond plain lists and trees. docs/drivers.md describes each. */
typedef enum NodeFeature {
    NODES_SITE_CLASS = 1 << 0, /* the shapes whose class is `Node` */
    NODES_LINK_LISTS = 1 << 1,
    NODES_NESTED = 1 << 2,
    NODES_TRACKED = 1 << 3, /* for every shape but ListNode */
    NODES_TRACKED_LISTS = 1 << 4,
    NODES_ROUND_TRIP = 1 << 5,
    NODES_ALL = (1 << 6) - 1,
} NodeFeature;

typedef struct Language {
    /* ---- Programs ---- */

    const char *name;              /* required */
    const char *const *extensions; /* required; with the dot, and the usual one first */
    const char *line_comment;
    const ToolSpec *tools[TOOLS_PER_LANGUAGE];
    const char *definition; /* the JSON of a row that judge.json added; NULL if it is built in */

    /* Required: the name of the solver's file in a build. Messages show the user's path for it. */
    const char *staged_name;

    /* `build` runs once, in a folder that holds the solver's files, and a failure is CE. All that
     * it leaves there is kept. `run` starts each case. argv.h lists the placeholders. */
    const char *const *build;
    const char *build_settings; /* the text of SETTINGS_FILE_NAME, for `build` to read */
    const char *const *run;
    const char *const *environment;       /* for `run`: NAME=value, with placeholders */
    const char *const *debug_environment; /* added under --debug */
    bool is_static;                       /* the program reads no library and no tool's file */

    /* The source that `judge doctor` runs. It is a program that reads an integer and prints the
     * next one or, where functions can be called, a function `f` that returns it. */
    const char *self_test;

    /* Where there is no `read_outline`, these two are all that is read from a source. */
    const char *import_keyword; /* a string after it names a local file, less its extension */
    const char *input_words;    /* a source that has none of them does not read its input */

    /* What a failure prints. */
    const char *exception_pattern;     /* a glob for the line that reports an uncaught exception */
    const char *const *out_of_memory;  /* any of these phrases makes a crash MLE */
    const char *const *undefined_name; /* phrases for a name or a module that no file defines */
    const char *missing_import_label;  /* the name of an import that was not found follows it */
    const char *memory_hint;           /* added to an MLE whose cause cannot be measured */
    const char *import_advice;         /* added when a strict solver has an `undefined_name` */

    /* What others call the language. */
    const char *const *header_extensions; /* files that may be imported, but are never solvers */
    const char *kattis_names;             /* where they differ from `name` */
    const char *alias_extensions;         /* in this letter case; an import renames such files */

    /* ---- Functions ---- */

    OutlineReader *read_outline;
    bool reports_exceptions; /* its driver names the classes of what a call throws */
    bool runs_tests;         /* its driver serves PLAN_MODULE and PLAN_TESTS */
    bool is_dynamic;         /* types are optional, and a class may have methods that do not show */
    unsigned node_features;  /* NodeFeature flags */
    bool has_one_number_type; /* a declared number may be an integer or a real */

    /* Phrases that show starter code in a statement to be in this language. Code that has those of
     * several languages is taken for the one with the lowest rank. */
    const char *const *code_marks;
    int code_mark_rank;

    /* Returns the signatures that a function may have, likeliest first. By default they are
     * readings_as_declared. `class_name` is set for a design class's constructor and methods. */
    Readings (*readings)(Arena *arena, const Function *function, const char *class_name);

    /* Returns whether the function is that method of a design class, or with NULL its constructor.
     * By default a class's members are the functions that it owns. */
    bool (*is_member)(const Function *function, const char *class_name, const char *method);

    /* Returns the recipe for what many solvers share, such as the compiled driver. Its failure is
     * never the solver's fault. */
    Recipe (*prebuilt)(Arena *arena, const Job *job);

    /* ---- Code, for what the data above cannot say ---- */

    Linking linking;
    bool includes_text; /* an import pastes the file in, and each unit compiles on its own */
    bool nests_modules; /* the imports of a.x may also be in the folder a/ */

    /* For language_import_paths. By default an import is a path that may lack its extension. */
    Strings (*import_paths)(Arena *arena, const char *import);

    /* Returns the files of a library that an import may mean, where `import_paths` does not. */
    Strings (*library_import_paths)(Arena *arena, const Library *library, const char *import);

    /* Set it if the build has no search path for sources. The library files that a solver imports
     * then become its locals, below this folder. */
    const char *staged_library_folder;

    /* Returns whether an import names an installed library, where a local file's would look the
     * same. */
    bool (*is_library)(const Tool *tools, const char *import);

    /* Returns a line that imports the file `name`, in a language where importing a file runs it. */
    const char *(*import_line)(Arena *arena, const char *name);

    /* In place of `build`: recipes to try in turn. If none builds, the first one's errors are
     * shown. It fails only for the machine's faults, such as a library that is not installed. */
    bool (*recipes)(Arena *arena, const Job *job, Recipes *recipes, Error *error);

    /* Where the problem's flags make warnings errors: recipes that compile an already built solver
     * with those flags alone, and keep nothing. Each but the first has `applies_after`. */
    Recipes (*warning_checks)(Arena *arena, const Job *job);

    /* Adds to the recipe that was made from `build`. */
    void (*extend_recipe)(Arena *arena, const Job *job, Recipe *recipe);

    /* Adds to the command that was made from `run`, and to the rest of the launch. */
    void (*extend_launch)(Argv *command, Launch *launch);

    /* Returns the flags that can change a verdict, for the results. */
    Strings (*shown_flags)(Arena *arena, const Job *job);

    /* Returns a failed build's output, without the lines that are not the user's concern. */
    Text (*tidy_diagnostics)(Arena *arena, Text output);

    /* If a failed build's output shows that the global arrays are too large to build, a size in MB
     * that they exceed; else 0. */
    int (*oversized_globals_mb)(const Source *source, Text output);

    /* In place of `exception_pattern` and `missing_import_label`: see the functions below. */
    const char *(*explain_crash)(Arena *arena, Text *log);
    Text (*missing_import)(Arena *arena, const Source *source, Text failure);

    /* Set it if a build can report leaks. Returns a summary line and the user's frames for the
     * first leak in a report that the solver's own code caused, or NULL. */
    const char *(*explain_leak)(Arena *arena, Text report);

    /* If a failed build's output or an uncaught exception shows the lack of a library that the
     * practice sites supply, a sentence with the remedy; else NULL. A solver can print such words
     * itself, so this checks where it can that the library is really not installed. */
    const char *(*explain_missing_library)(Arena *arena, const Job *job, Text output);

    /* Returns lines for `judge doctor` about these tools, such as a missing helper library. A
     * driver's report that a library is missing is believed only if a line starts "NAME is
     * missing". */
    Strings (*advice)(Arena *arena, const Tool *tools);
} Language;

enum {
    MOST_ADDED_LANGUAGES = 64
};

typedef LIST_OF(const Language *) LanguageRows;

/* All the languages, in the order in which they are shown. The array ends with NULL. */
extern const Language *const *const languages;

/* Puts a suite's rows after the built-in ones, in place of any earlier suite's. No other thread may
 * be running, and no build environment open. */
void languages_set_added(const LanguageRows *added);

/* Whether the file has one of the language's extensions. */
bool language_has_file(const Language *language, const char *path);

/* These return NULL if there is no such language. Letter case matters only in an alias. */
const Language *language_named(Text name);
const Language *language_of_file(const char *path);
const Language *language_of_header(const char *path);
const Language *language_of_alias(const char *path);

/* Returns the language that a piece of starter code is in, by the rows' `code_marks`, or
 * NULL. */
const Language *language_of_snippet(Text code);

/* Returns the language of a starter when nothing suggests another. */
const Language *language_default(void);

Strings language_names(Arena *arena);

/* Returns false for a language that runs programs only. */
bool language_calls_functions(const Language *language);

/* Returns a noun phrase for what the signatures need and the language's driver lacks, or NULL. */
const char *language_lacks_nodes(Arena *arena, const Language *language,
                                 const Signatures *signatures);

/* Returns what the source declares. If the language runs programs only, it is always a program. */
Outline language_outline(Arena *arena, const Language *language, Text text);

/* Returns the solver's outline, with the words, imports, classes and defined names of its locals
 * and library files added. It has no other fields. */
Outline job_whole_outline(Arena *arena, const Job *job);

/* Returns the files that an import may mean, likeliest first, relative to the file that has it. */
Strings language_import_paths(Arena *arena, const Language *language, const char *import);

/* Returns the files below `folder` that the import `a.b` may mean: `a` with each of the endings,
 * and then `a/b` likewise. */
Strings dotted_import_paths(Arena *arena, const char *folder, const char *import,
                            const char *const *endings);

/* Adds the ways to build the solver: those of the row's `recipes`, or else the one that `build`
 * describes, which has the solver's files and, for a driver, the plan. */
bool language_recipes(Arena *arena, const Job *job, Recipes *recipes, Error *error);

/* Returns how to start the solver, once it is built. */
Launch language_launch(Arena *arena, const Job *job);

/* Returns a failed build's output as the user is shown it. */
Text language_tidy(Arena *arena, const Language *language, Text output);

/* Returns what a failed process's standard error says of the cause: a summary line, then the user's
 * own frames. Returns NULL if it reports no crash. Otherwise `log` is cut down to what the solver
 * itself printed. */
const char *language_explain_crash(Arena *arena, const Language *language, Text *log);

/* Returns the name of the import that a failure's message says was not found; empty if there is
 * none. The machine of the solver's author may have it: conio.h, a package, a file that was not
 * handed in. */
Text language_missing_import(Arena *arena, const Job *job, Text failure);

/* Returns the function with its required parameters, then with each optional one added. */
Readings readings_as_declared(Arena *arena, const Function *function);

/* Returns the message for a library that is not installed, for `explain_missing_library`. */
const char *library_describe_lack(Arena *arena, Text name, const char *remedy, ...) PRINTF_LIKE(3);

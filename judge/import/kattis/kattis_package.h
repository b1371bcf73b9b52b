/* A Kattis problem package on its way into a draft: what the kattis_*.c files share.
 *
 * Paths are relative to the package. Links are followed only while they stay inside it. */
#pragma once

#include "import/draft/draft.h"
#include "import/kattis/yaml_tree.h"
#include "language/language.h"

typedef struct PackageCase {
    const char *name; /* in judge */
    bool is_sample;
    bool is_hidden;
    bool is_group_hidden;
    const char *shown_input; /* what solvers see in place of its .in, or NULL */
    const char *shown_expected;
    Strings flags; /* for the output validator */
} PackageCase;

typedef struct Package {
    Arena *arena;
    const char *name; /* as typed */
    const char *root; /* a real path */
    const Yaml *metadata;
    bool is_legacy;
    Strings kinds;   /* the words of "type" and "validation": "scoring", "interactive", "custom" */
    Strings used;    /* the names at its top that were carried over, or said not to be */
    Strings ignored; /* the paths that were passed over for their names, perhaps repeated */
    LIST_OF(PackageCase) cases;
    bool has_input_flags; /* some case gives the input validators arguments or files */
    Draft draft;
    Error *error;
} Package;

/* The real path, or NULL if there is no such file or folder. One that leads out gets a note. */
const char *package_find(Package *package, const char *path);

/* The first of the folders that exists, which is then used. `names` ends with NULL. */
const char *package_use_folder(Package *package, const char *const *names);

/* The paths of what is in a folder, in natural order, less those that Kattis ignores. */
Strings package_list(Package *package, const char *folder);

bool package_has_file(Package *package, const char *path);
bool package_has_folder(Package *package, const char *path);

/* Puts each constant's value where its name stands between `open` and `close`. */
Text package_fill(const Package *package, Text text, const char *open, const char *close);

/* A sample or a source that cannot be decoded keeps its bytes. The second refuses any other such
 * file, and fills in the package's {{constants}}. */
bool package_read_as_is(Package *package, const char *path, Text *text);
bool package_read(Package *package, const char *path, Text *text);

/* `yaml` is NULL where there is no such file. */
bool package_read_yaml(Package *package, const char *path, const Yaml **yaml);

/* Whether it is "scoring", "interactive" or another of its `kinds`. */
bool package_is(const Package *package, const char *kind);

/* How messages name a file. */
const char *package_shown(const Package *package, const char *path);

/* The language that Kattis has this code for, or NULL. */
const Language *kattis_language(const char *code);

/* Says which of the paths listed so far were ignored, and why. NULL if none was. */
const char *package_ignored(Package *package);

/* Reads a member that must be a number above 0. `amount` stays as it is if there is none. */
bool package_read_amount(Package *package, const Yaml *map, const char *key, double *amount);

/* Notes the keys of a map that are not among the words of `known`. `place` is where it is. */
void package_note_other_keys(Package *package, const Yaml *map, const char *known,
                             const char *place);

/* The output validator's flags for the first secret case. The package has cases. */
const Strings *package_usual_flags(const Package *package);
bool same_flags(const Strings *a, const Strings *b);

/* The steps of an import, in order. */
bool kattis_add_statement(Package *package);
bool kattis_add_cases(Package *package);
bool kattis_add_comparison(Package *package);
void kattis_add_overrides(Package *package);
bool kattis_add_programs(Package *package);

/* Adds the program at `path`, a file or a folder, under tools/, as the value of `key`. Where judge
 * cannot build it, `obstacle` says why; else that is NULL. */
bool kattis_add_tool(Package *package, const char *path, const char *key, const char **obstacle);

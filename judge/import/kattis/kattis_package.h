/* The state of one Kattis import, and access to the package's files.
 *
 * A package is a folder with problem.yaml, a statement, test data in data/, validators and
 * submissions. It may be in the "legacy" format or in a later one (2023-07, 2025-09). kattis.c
 * reads the metadata and the statement, and then calls the steps that are declared at the end of
 * this file. Each step adds to the package's draft, and notes whatever judge cannot carry over.
 *
 * The first fault is kept as the package's `failure`, and ends the import once its step is over.
 * Until then the step goes on with harmless values, and finds every folder empty.
 *
 * Paths here are relative to the package. A link is followed only if it stays inside the
 * package. */
#pragma once

#include "import/draft/draft.h"
#include "import/kattis/yaml_tree.h"
#include "language/language.h"

typedef struct PackageCase {
    const char *name; /* the name that judge gives it */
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
    Strings used;    /* the top-level names that some step has dealt with */
    Strings ignored; /* paths whose names the format does not allow; may repeat */
    LIST_OF(PackageCase) cases;
    bool has_input_flags; /* some case gives the input validators arguments or files */
    Draft *draft;
    Error failure;       /* has no cause until there is a fault */
    Error later_failure; /* is never shown */
} Package;

/* A folder of test data or a single case, with the settings from its own YAML file. It inherits any
 * other setting from its parent. */
typedef struct DataNode {
    const struct DataNode *parent;
    const char *path;     /* of a case, without the extension */
    const Yaml *settings; /* NULL if it has no file of its own */
} DataNode;

/* A folder of test data that becomes one of the problem's "groups". */
typedef struct DataGroup {
    const char *name; /* the name of the group, and of its folder of cases */
    const DataNode *node;
    bool is_sample;
    size_t case_count;
} DataGroup;

typedef LIST_OF(DataGroup *) DataGroups;

/* Returns the nearest setting named `key` or `other_key`, which may be NULL. */
const Yaml *data_setting(const DataNode *node, const char *key, const char *other_key);

/* Whether the node is data/secret itself. */
bool data_is_secret_root(const DataNode *node);

/* Whether solvers are shown this case, or the cases of this folder. */
bool data_has_full_feedback(const DataNode *node, bool is_sample);

/* Returns the Error to pass to a function that may fail. */
Error *package_error(Package *package);

/* Records a fault, in the file at `path` unless that is NULL. */
void package_fail(Package *package, const char *path, const char *format, ...) PRINTF_LIKE(3);

/* Returns the real path, or NULL if there is no such file or folder. A link that leads out of the
 * package counts as absent, and gets a note. */
const char *package_find(Package *package, const char *path);
bool package_has_folder(Package *package, const char *path);

/* Works like package_find, but returns NULL unless it is a plain file. */
const char *package_file(Package *package, const char *path);

/* Returns the first of two top-level folders that exists, or NULL, and adds it to `used`.
 * `other_name` may be NULL. */
const char *package_use_folder(Package *package, const char *name, const char *other_name);

/* Returns the paths in a folder in natural order, without the names that the format ignores.
 * `folder` may be NULL. */
Strings package_list(Package *package, const char *folder);

/* Returns a sentence that lists the paths ignored so far, or NULL if there are none. */
const char *package_ignored(Package *package);

/* Whether `kind`, such as "scoring" or "interactive", is among the package's `kinds`. */
bool package_is(const Package *package, const char *kind);

/* Replaces each name of a constant from problem.yaml, between `open` and `close`, by its value. */
Text package_fill(const Package *package, Text text, const char *open, const char *close);

/* Reads a file, and fills in its {{constants}}. Only a source file may be undecodable. For a file
 * that is missing or unreadable, the second function returns a text with no `data`, and records no
 * fault. */
Text package_read(Package *package, const char *path);
Text package_read_optional(Package *package, const char *path);

/* Returns NULL if there is no such file. */
const Yaml *package_read_yaml(Package *package, const char *path);

/* Reads a member that must be a number above 0. Returns `otherwise` if it is absent. */
double package_amount(Package *package, const Yaml *map, const char *key, double otherwise);

/* Notes the keys of a map that are not in `known`, a list of words between spaces. `place` names
 * the map in the note. */
void package_note_other_keys(Package *package, const Yaml *map, const char *known,
                             const char *place);

/* Returns the output validator's flags for the first secret case, which become the problem's own.
 * The package must have cases. */
const Strings *package_usual_flags(const Package *package);
bool package_flags_equal(const Strings *a, const Strings *b);

/* Returns the number that is written, or `otherwise` if `written` is NULL or no number. */
double kattis_number(const char *written, double otherwise);

/* Returns the language that Kattis has this code for, or NULL. */
const Language *kattis_language(const char *code);

/* The steps of an import, in order. kattis_add_cases calls kattis_add_groups. */
void kattis_add_cases(Package *package);
void kattis_add_groups(Package *package, const DataGroups *groups);
void kattis_add_programs(Package *package);
void kattis_add_overrides(Package *package);

/* A package's groups of test data, and what each is worth. */
#pragma once

#include "import/kattis/kattis_package.h"

/* A folder of test data, with its testdata.yaml or test_group.yaml; or a case, with its own. */
typedef struct DataScope {
    const struct DataScope *parent;
    const char *path;
    const Yaml *settings; /* NULL with none */
} DataScope;

/* The nearest setting, under either of its names. */
const Yaml *scope_setting(const DataScope *scope, const char *key, const char *other_key);

/* Whether it is data/secret itself. */
bool is_secret_folder(const DataScope *scope);

typedef struct DataGroup {
    const char *name; /* in judge, which is its folder of cases */
    const DataScope *scope;
    bool is_sample;
    size_t case_count;
} DataGroup;

typedef LIST_OF(DataGroup *) DataGroups;

/* Whether solvers are shown the cases of this group, or this case. */
bool has_full_feedback(const DataScope *scope, bool is_sample);

/* Adds the case to the package's `cases`. The scope is the case's own. */
bool kattis_describe_case(Package *package, const DataGroup *group, const DataScope *scope,
                          const char *name);

/* Sets "groups", from those that have cases. */
bool kattis_add_groups(Package *package, const DataGroups *groups);

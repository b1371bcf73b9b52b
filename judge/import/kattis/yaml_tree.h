/* Reads a small YAML file into a tree, with LibYAML. Every scalar stays text, and anchors and `<<`
 * merges are resolved. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

typedef struct Yaml {
    const char *scalar; /* NULL for a list or a map */
    bool is_map;
    bool is_null;                       /* nothing, ~ or null, without quotes */
    LIST_OF(const struct Yaml *) items; /* in a map, each key and then its value */
} Yaml;

/* Reads a file that holds one map. `root` is NULL if the file is empty. `name` is how errors name
 * the file. */
bool yaml_read(Arena *arena, const char *name, Text text, const Yaml **root, Error *error);

/* Returns a member, or NULL if it is absent or null. Here and below, a node may be NULL. */
const Yaml *yaml_member(const Yaml *map, const char *key);

/* These return NULL unless the node, or the member, is a scalar. */
const char *yaml_scalar(const Yaml *node);
const char *yaml_string(const Yaml *map, const char *key);

/* Returns a list's scalars, or the words of a scalar. */
Strings yaml_words(Arena *arena, const Yaml *node);

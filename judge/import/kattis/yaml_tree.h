/* A small YAML file as a tree. Every scalar stays text. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

typedef struct Yaml {
    const char *scalar; /* NULL for a list or a map */
    bool is_map;
    bool is_null;                       /* nothing, ~ or null, without quotes */
    LIST_OF(const struct Yaml *) items; /* in a map, each key and then its value */
} Yaml;

/* The file must hold a map, or nothing. `name` is how errors name it. */
bool yaml_read(Arena *arena, const char *name, Text text, const Yaml **root, Error *error);

/* The rest take NULL for a node that is absent. A key whose value is null is absent. */
const Yaml *yaml_member(const Yaml *map, const char *key);

/* NULL unless the member is a scalar. */
const char *yaml_string(const Yaml *map, const char *key);

/* A list's scalars, or a scalar's words. */
Strings yaml_words(Arena *arena, const Yaml *node);

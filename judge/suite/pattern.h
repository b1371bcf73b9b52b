/* The path patterns of judge.json. Within one name, `*`, `?` and `[a-z]` work as in a shell and
 * `{id}` stands for a problem's id; `**` stands for any number of folders. Paths are relative to
 * the suite. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

typedef struct PathPattern {
    Strings parts; /* one per name in the path */
} PathPattern;

typedef LIST_OF(PathPattern) PathPatterns;

typedef enum PatternUse {
    PATTERN_SOLVERS, /* must have an {id} */
    PATTERN_EXCLUDE, /* takes in all below a folder; with no slash, matches at any depth */
} PatternUse;

/* The error has a cause and no place. */
bool pattern_parse(Arena *arena, const char *written, PatternUse use, PathPattern *pattern,
                   Error *error);

/* With a NULL `id`, {id} matches any text. */
bool pattern_matches(const PathPattern *pattern, const char *id, const char *path);

/* Returns every id for which the pattern matches the path, in no particular order. */
Strings pattern_ids(Arena *arena, const PathPattern *pattern, const char *path);

/* Adds the paths below `root` that match, without listing folders that cannot hold one. `id` may be
 * NULL. A path whose last names have no wildcard is added whether or not it exists. Hidden folders
 * are skipped unless the pattern names them, and `**` follows no links. */
void pattern_add_paths(Arena *arena, const PathPattern *pattern, const char *id, const char *root,
                       Strings *paths);

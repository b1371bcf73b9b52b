/* Paths as strings. Only path_real and the functions below it look at the disk. */
#pragma once

#include "base/text.h"

/* An absolute `name` stands alone, and a `folder` of "." or "" adds nothing. */
char *path_join(Arena *arena, const char *folder, const char *name);

/* "a/b.c" has the folder "a", the name "b.c", the stem "b" and the extension ".c". The folder of
 * a bare name is ".", and a missing extension is "". */
char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
char *path_stem(Arena *arena, const char *path);
const char *path_extension(const char *path);

/* The rest of `path` below `folder`: "" if they are the same, NULL if it lies elsewhere. */
const char *path_below(const char *folder, const char *path);

/* Without ".", doubled or final slashes, and "name/..". What is left of nothing is ".". */
char *path_normal(Arena *arena, const char *path);

/* Absolute, with links followed. NULL if it does not exist. */
char *path_real(Arena *arena, const char *path);

/* The same for a path that need not exist: where it would be, below the nearest folder that does.
 */
char *path_resolve(Arena *arena, const char *path);

/* Whether both exist, and come to one real path. */
bool path_is_same(const char *a, const char *b);

bool path_exists(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
bool path_is_link(const char *path);

/* Whether surely nothing has this name. A broken link is not absent, and neither is a path that may
 * not be looked at, so that reading it can say what is wrong. */
bool path_is_absent(const char *path);

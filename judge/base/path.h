/* Takes file paths apart and puts them together. The functions up to path_normal work on the
 * strings alone, and those from path_real on look at the disk. */
#pragma once

#include "base/text.h"

/* Returns "folder/name". If `name` is absolute, or `folder` is "." or "", it returns just
 * `name`. */
char *path_join(Arena *arena, const char *folder, const char *name);

/* "a/b.c" has the folder "a", the name "b.c", the stem "b" and the extension ".c". The folder of
 * a bare name is ".", and a missing extension is "". */
char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
char *path_stem(Arena *arena, const char *path);
const char *path_extension(const char *path);

/* Returns the rest of `path` below `folder`. That is "" if they are the same, and NULL if the
 * path lies elsewhere. */
const char *path_below(const char *folder, const char *path);

/* Removes ".", "name/..", and doubled or final slashes. If nothing is left, it returns ".". */
char *path_normal(Arena *arena, const char *path);

/* Puts $HOME in place of a first step that is "~". */
const char *path_expand_home(Arena *arena, const char *path);

/* Returns the absolute path with all links followed, or NULL if the path does not exist. */
char *path_real(Arena *arena, const char *path);

/* Works like path_real for a path that need not exist. It resolves the nearest folder that does
 * exist, and appends the rest. */
char *path_resolve(Arena *arena, const char *path);

/* Whether both paths exist and have the same real path. */
bool path_is_same(const char *a, const char *b);

/* These follow links, except for path_is_link. */
bool path_exists(const char *path);
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
bool path_is_link(const char *path);

/* Whether it is certain that nothing has this name. A broken link is not absent, and neither is
 * a path that the user may not look at, so that an attempt to read it can say what is wrong. */
bool path_is_absent(const char *path);

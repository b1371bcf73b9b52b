/* Lists, measures, empties and copies whole folder trees. A folder is given by its descriptor,
 * and links are never followed, so a tree that a solver made cannot lead anywhere else. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct FolderTreeSize {
    int64_t bytes;
    int64_t entries;
    uint64_t stamp; /* changes when any file is written to */
} FolderTreeSize;

/* Opens a folder, but not a link to one. On failure it returns -1, with errno set. */
int folder_tree_open(int parent, const char *name);

/* Calls `visit` for each name in the folder. Returns false as soon as `visit` does, or if the
 * folder cannot be listed. */
bool folder_tree_visit(int folder, bool (*visit)(int folder, const char *name, void *context),
                       void *context);

bool folder_tree_is_empty(int folder);

/* Adds what the tree holds to `size`. Returns false if a part of it is too deep or cannot be
 * opened. */
bool folder_tree_measure(int folder, FolderTreeSize *size);

/* Removes all that is in the folder, however deep, and whatever its permissions. Nothing else may
 * be changing it. */
bool folder_tree_clear(int folder);

/* Copies a file or a tree, and makes the copy readable and runnable by all. On failure it
 * returns false with errno set, and leaves what it has copied. */
bool folder_tree_copy(int from_folder, int to_folder, const char *name);

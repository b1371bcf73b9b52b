/* Whole folder trees, by descriptor. Links are never followed, so a tree that a solver made cannot
 * lead anywhere else. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct TreeSize {
    int64_t bytes;
    int64_t entries;
    uint64_t stamp; /* changes when any file is written to */
} TreeSize;

/* Opens a folder that is no link. Negative, with errno, on failure. */
int tree_open(int parent, const char *name);

/* Calls `visit` for each name in the folder until it returns false. False if it did, or if the
 * folder cannot be listed. */
bool tree_visit(int folder, bool (*visit)(int folder, const char *name, void *context),
                void *context);

bool tree_is_empty(int folder);

/* Adds the tree to `size`. False if a part of it is too deep or closed to be measured. */
bool tree_measure(int folder, TreeSize *size);

/* Removes all that is in the folder, however deep, and whatever its permissions. Nothing else may
 * be changing it. */
bool tree_clear(int folder);

/* Copies a file or a tree, readable and runnable by all. False, with errno, on failure. */
bool tree_copy(int from_folder, int to_folder, const char *name);

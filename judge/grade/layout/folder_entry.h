/* Uploads, grouped by the first step of their paths. */
#pragma once

#include "grade/layout/uploads.h"

/* A file, or a folder with all that is below it. */
typedef struct Item {
    const char *name;
    bool is_folder;
    Uploads uploads; /* a part of the list that the items were made from */
} Item;

typedef LIST_OF(Item) Items;

/* Sorts the uploads in place. */
Items items_of(Arena *arena, Uploads uploads);
Items items_below(Arena *arena, const Item *folder);

/* One folder that holds the items. */
Items items_in_folder(Arena *arena, const Items *items, const char *name);

/* The name without an archive's or a file's ending. */
const char *item_stem(Arena *arena, const Item *item);

/* What the stem leaves of the name: ".py", ".tar.gz", or "". */
const char *item_ending(const Item *item);

/* Whether it is hidden, a tool's folder, or the start of a path that leads out of an archive. */
bool item_is_no_ones(const Item *item);

/* Whether it is a folder, or an archive that may be opened. */
bool item_is_bundle(const Item *item);

/* Whether there is a source or an archive in it. */
bool item_holds_work(const Item *item);

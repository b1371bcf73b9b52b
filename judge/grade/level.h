/* One level of the pile, and whether its items are students or a folder around them. */
#pragma once

#include "grade/owners.h"

/* A file, or a folder with all that is below it. */
typedef struct Item {
    const char *name;
    bool is_folder;
    Uploads uploads; /* a part of the list that the level was made from */
} Item;

typedef LIST_OF(Item) Items;

/* The name without an archive's or a file's ending. */
const char *item_stem(Arena *arena, const Item *item);

/* Whether it is hidden, or the start of a path that leads out of an archive. */
bool item_is_no_ones(const Item *item);

/* Whether a teacher or a tool would use this name, and so it is unlikely to be a student's. */
bool name_is_impersonal(const char *stem);

/* Goes down through wrapping folders and archives, and gives the items that are students' or
 * no one's. */
bool level_of_students(Census *census, Uploads uploads, Items *items);

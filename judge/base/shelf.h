/* Keeps texts that must be read as spans, but may be too long or too many to hold in memory.
 *
 * A shelf's first LONG_TEXT_BYTES are ordinary memory. The rest go into a file with no name, which
 * is mapped; a thread keeps handing the pages that were read back to the system, so only those in
 * use are resident. Where no such file can be had, or it cannot grow, memory is used after all.
 *
 * Start one with `Shelf shelf = {.arena = arena}`. Its texts last as long as the arena. */
#pragma once

#include "base/content.h"

typedef struct Shelf {
    Arena *arena;
    size_t held_size; /* of its texts in memory */
    struct ShelfFile *file;

    /* The text that is being added. */
    Buffer intake;
    Drain drain;
    Buffer held;
    size_t filed_size;
} Shelf;

/* Where to add the next text's bytes. The shelf must stay in its place until they are taken. */
Buffer *shelf_intake(Shelf *shelf);

/* What was added, followed by a NUL. Its bytes may be changed in place. */
Text shelf_take(Shelf *shelf);

/* The same in one step. */
Text shelf_copy(Shelf *shelf, Text text);

/* The content on a shelf of its own. It fails as content_add does, with what could be read. */
bool content_shelve(Arena *arena, Content content, Text *text);

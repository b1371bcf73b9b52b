/* A solver's text as the results keep it. Pure. */
#pragma once

#include "base/text.h"

/* For all the files of one run together. */
enum {
    SHOWN_SOURCE_BYTES = 64 * 1024
};

/* Printable lines that end in a plain newline, from at most `*room` bytes of the source. It takes
 * those off `room`. A last line "…" marks a cut. */
char *source_show(Arena *arena, Text source, size_t *room);

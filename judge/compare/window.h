/* Inside this folder: the part of a long answer that is near the place being compared. */
#pragma once

#include "base/content.h"

enum {
    /* What is kept on either side of the place: more than a report shows. */
    CONTEXT_BYTES = 4096
};

typedef struct Window {
    Buffer bytes;
    size_t at;       /* the place, in `bytes` */
    FilePart unread; /* what follows them, for an answer in a file */
    bool has_failed; /* to read, so what follows is unknown */
} Window;

/* From the place on. */
Text window_rest(const Window *window);

/* Moves the place to the start of `rest`. */
void window_move(Window *window, Text rest);

/* Drops what lies far behind the place. */
void window_slide(Window *window);

/* Slides, and reads until `size` bytes follow the place, or all that there are. */
void window_fill(Window *window, size_t size);

/* Rust and Go report a panic in the same way: a message, then two lines for each frame. These
 * functions turn such a report into the summary and the frames of the solver's own files. */
#pragma once

#include "base/text.h"

typedef struct PanicFrame {
    Text function;
    Text place; /* file:line, and perhaps :column */
} PanicFrame;

typedef LIST_OF(PanicFrame) PanicFrames;

/* Returns the solver's own frames. A frame is a line from which `name_of` takes the function,
 * followed by a line that has `mark` and then the place. */
PanicFrames panic_frames(Arena *arena, Text trace, const char *mark, Text (*name_of)(Text),
                         const char *staged_name);

/* Returns whether a place is in one of the solver's files, and not in a library or the glue. */
bool panic_place_is_own(Text place);

/* Returns `kind` and the message on one line, and then the first few frames. */
const char *panic_describe(Arena *arena, const char *kind, Text message, const PanicFrames *frames);

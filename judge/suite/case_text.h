/* The bytes of a NAME.in or NAME.ans file. Unless they are verbatim, they become UTF-8 with no byte
 * order mark and LF line ends. */
#pragma once

#include "base/content.h"
#include "base/error.h"

/* A NUL follows the text. */
bool case_text_read(Arena *arena, const char *path, bool is_verbatim, Text *text, Error *error);

/* The same bytes, left in the file. False where it is better read whole: it is short, cannot be
 * read, or needs more than its CRs and its mark dropped. It borrows the path. */
bool case_text_leave(const char *path, bool is_verbatim, Content *content);

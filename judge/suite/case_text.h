/* The bytes of a NAME.in or NAME.ans file. Unless they are verbatim, they lose a byte order mark,
 * become UTF-8 if that mark was UTF-16's, and get LF line ends. No named encoding applies. */
#pragma once

#include "base/content.h"
#include "base/error.h"

/* A NUL follows the text. */
bool case_text_read(Arena *arena, const char *path, bool is_verbatim, Text *text, Error *error);

/* The same bytes, left in the file. False where it is better read whole: it is short, cannot be
 * read, or needs more than its CRs and its mark dropped. It borrows the path. */
bool case_text_leave(const char *path, bool is_verbatim, Content *content);

/* The bytes of a NAME.in or NAME.ans file. Unless they are verbatim, they lose a byte order mark,
 * become UTF-8 if that mark was UTF-16's, and get LF line ends. No named encoding applies. */
#pragma once

#include "base/error.h"

/* A NUL follows the text. */
bool case_text_read(Arena *arena, const char *path, bool is_verbatim, Text *text, Error *error);

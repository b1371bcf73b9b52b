/* Text from programs that do not write UTF-8. */
#pragma once

#include "base/text.h"

/* The text itself if it is valid UTF-8, and else converted from `charset`, a name that iconv knows.
 * A byte that cannot be converted becomes U+FFFD. */
Text charset_to_utf8(Arena *arena, Text text, const char *charset);

/* Undoes what a web page and the clipboard do to text. */
#pragma once

#include "base/buffer.h"
#include "base/string_list.h"

/* Leaves alone what stands between straight double quotes, which is data. */
Text paste_decode_entities(Arena *arena, Text line);

/* Whether the text writes a power in any way, and so has had none flattened. */
bool paste_has_exponents(Text text);

/* Puts back the `^` of 109 + 7, 231 - 1 and 10-5, and where the line is a bound, of any 105.
 * `guesses` gets "105 as 10^5" once for each. */
Text paste_raise_exponents(Arena *arena, Text line, bool is_bound, Strings *guesses);

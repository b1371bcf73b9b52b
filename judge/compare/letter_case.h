/* Letter case, the same in every locale: Latin, Greek, Cyrillic and Armenian letters that have a
 * lower case of one character. */
#pragma once

#include <stdint.h>

#include "base/text.h"

/* Takes one character off `text`, which is not empty, and gives it in lower case. A byte that is
 * not UTF-8 gives its own value, negated. */
int32_t take_folded(Text *text);

/* Sets one key in a problem.json that a user wrote. All the rest of its text, with its comments and
 * its layout, stays byte for byte. */
#pragma once

#include "suite/suite.h"

/* Sets `text` to the problem's file with the key set to the string `value`, and writes nothing. The
 * file must load, and need not exist. It fails if the key has a value already. */
bool settings_with_key(Arena *arena, const Suite *suite, const char *id, const char *key,
                       const char *value, Text *text, Error *error);

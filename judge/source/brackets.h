/* Gives each opening bracket its group. Groups always nest, even where the brackets do not. */
#pragma once

#include "source/token.h"

/* Strings and preprocessor lines have their groups already, and no bracket matches across their
 * edges. With no `angle_breakers`, `<` and `>` are not brackets. */
void brackets_match(Token *tokens, size_t count, const char *angle_breakers);

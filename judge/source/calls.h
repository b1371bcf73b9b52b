/* Which functions other functions use. With no types to go by, a name is judged by the tokens
 * around it: a function can only be called or passed on, so any other use shows a variable. */
#pragma once

#include "source/reader.h"

/* Sets `is_called` in the reader's definitions. */
void calls_trace(Reader *reader);

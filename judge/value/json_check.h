/* Checks that a text is JSON, so that json.h may take it apart. A user's file may bend the
 * grammar, and its errors say how to mend it. A solver's answer is held to the grammar. */
#pragma once

#include "base/document.h"

/* Checks a file as people write it: one value or several in a row, with comments and trailing
 * commas. Those are overwritten with spaces, so that places in the document stay true. `values`
 * gets the top-level values; an empty file has none. */
bool json_check_document(Arena *arena, Document *document, Texts *values, Error *error);

/* Checks one value that a solver gave. Besides strict JSON it accepts NaN, Infinity, -Infinity
 * and strings that are not valid UTF-8. A NUL must follow the text. `value` gets the text
 * without the white space around it. The error has a cause and no place. */
bool json_check_answer(Text text, Text *value, Error *error);

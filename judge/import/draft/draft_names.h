/* Makes problem ids and file names. A title or a name from a source never becomes a path as it is:
 * only its letters, digits and a few harmless marks are kept. */
#pragma once

#include "import/draft/draft.h"

/* Returns `chosen`, the value of --id, or if that is NULL an id made from the draft's name, or else
 * from the path `source`. The draft's `part` is appended to either. */
const char *draft_id(const Draft *draft, const char *source, const char *chosen);

/* Checks that an id which the user typed can name a problem. */
bool draft_check_id(const char *id, Error *error);

/* Returns `name` with each unsafe character replaced by `_`. The result has no slash, and is not a
 * name that the suite ignores. */
const char *safe_file_name(Arena *arena, const char *name);

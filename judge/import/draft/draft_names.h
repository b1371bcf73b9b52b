/* Ids and file names. What comes from outside is only ever the material for one. */
#pragma once

#include "import/draft/draft.h"

/* From the draft's name, else from the source's. `chosen` is what --id gives, or NULL. */
const char *draft_id(Arena *arena, const Draft *draft, const char *source, const char *chosen);

/* Whether an id that the user typed can name a problem. */
bool id_check(const char *id, Error *error);

/* One name that the suite does not ignore, and as like `name` as is safe. */
const char *safe_file_name(Arena *arena, const char *name);

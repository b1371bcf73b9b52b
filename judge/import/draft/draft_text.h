/* A draft's JSON files, laid out for a person to edit. */
#pragma once

#include "import/draft/draft.h"

/* problem.json: a key to a line, and an item to a line in an array that is long. */
Text draft_settings_text(Arena *arena, const Draft *draft);

/* testcases/ID.json: a case to a line. */
Text draft_cases_text(Arena *arena, const Draft *draft);

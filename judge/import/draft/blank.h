/* A problem with nothing in it yet, for `judge new`. */
#pragma once

#include "import/draft/draft.h"
#include "suite/problem.h"

/* The problem's signature, and one made-up case that shows the form of the real ones. No starter
 * passes that case, unless the problem has no answer to give. */
Draft draft_blank(Arena *arena, const Problem *problem);

/* Gives the verdict on an answer by comparing it with the expected one, for a problem that has no
 * checker. compare/ finds the difference, and this file decides what it proves.
 *
 * A difference is UNSURE, and not WA, in two cases: only the order differs and the problem does not
 * say whether order counts, or the problem has several right answers and its signature does not
 * rule this one out. */
#pragma once

#include "engine/run/answer.h"

Finding comparison_judge(Arena *arena, const BoundCase *bound, const CaseAnswers *answers);

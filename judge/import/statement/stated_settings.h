/* What a statement's sentences say of how to judge: answers, tolerance, letter case and limits. */
#pragma once

#include "import/statement/signature_inference.h"

/* Sets the draft's keys, and notes what is a guess. */
void remarks_apply(const Study *study);

/* What a statement's sentences say of how to judge: order, tolerance and limits; and what they show
 * that judge cannot do without help. */
#pragma once

#include "import/signature_guess.h"

/* Sets the draft's keys, and notes where a checker may be needed. */
void remarks_apply(const Study *study);

/* NULL, or a sentence that names a shape of problem which is not supported. */
const char *unsupported_shape(const Study *study);

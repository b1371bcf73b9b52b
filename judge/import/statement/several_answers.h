/* Whether a statement's examples show the only right answers, and in the only right order. */
#pragma once

#include "import/statement/signature_inference.h"

/* Sets "order" and "several_answers". `sentences` are those of the whole statement. */
void answers_apply(const Study *study, const Strings *sentences);

/* Sets "several_answers", and notes the sentence that shows it. */
void answers_mark_several(const Study *study, const char *sentence);

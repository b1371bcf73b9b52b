/* Holds the reference solver's answers to the cases that have none. The first worker to need an
 * answer runs the reference for it, and that answer then serves every solver. */
#pragma once

#include "engine/run/trial.h"

typedef struct ReferenceAnswers ReferenceAnswers;

/* `failure` says why the reference cannot be used, or is NULL. */
ReferenceAnswers *reference_answers_make(Arena *arena, const Problem *problem, const char *failure);
void reference_answers_release(ReferenceAnswers *answers);

/* Gives a started trial its expected answer, if its case is one of the problem's own and has none.
 * `answers` is NULL if no case needs that. If the reference fails, this sets the finding to JE and
 * returns false. */
bool reference_answers_fill(Arena *arena, ReferenceAnswers *answers, Runner *reference,
                            Trial *trial);

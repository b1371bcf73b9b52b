/* The reference solver's answers to the cases that have none. Each is asked for once, by the first
 * worker to need it, and serves every solver. */
#pragma once

#include "engine/run/trial.h"

typedef struct ReferenceAnswers ReferenceAnswers;

/* `failure` says why the reference cannot be used, or is NULL. */
ReferenceAnswers *reference_answers_make(Arena *arena, const Problem *problem, Solver *reference,
                                         const char *failure);
void reference_answers_release(ReferenceAnswers *oracle);

/* Gives the trial's question its answer, if it is one of the problem's cases and has none. Where
 * the reference fails, it sets the finding to JE and returns false. */
bool reference_answers_fill(Arena *arena, Runners *stand, Trial *trial);

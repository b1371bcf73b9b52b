/* A statement's constraints, as problem.json keeps them. */
#pragma once

#include "import/statement/signature_inference.h"

/* In pasted text that has lost its exponents, puts them back into the lines, and notes it. */
void exponents_restore(Study *study);

/* The lines without their bullets, and with Korean bounds as comparisons. */
Strings constraint_lines(const Study *study);

/* Makes `long` the guessed ints that the lines allow to pass 32 bits. */
void constraints_widen_types(Study *study);

/* Sets the draft's key. A line that contradicts the others or an example is left out, with a note,
 * so that the problem loads and passes its check. */
void constraints_settle(Study *study);

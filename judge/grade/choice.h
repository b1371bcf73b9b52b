/* Which of a student's files is their solver for a problem. Names decide first. Between files whose
 * names fit equally, what they declare does. */
#pragma once

#include "grade/parts.h"

typedef struct Choice {
    Parts parts;        /* none if it is missing; else the main file comes first */
    bool is_guess;      /* its name did not say that it is for this problem */
    const Piece *unfit; /* where it is missing, a file that was meant and cannot be read */
} Choice;

/* Marks the pieces that it uses, and says of their rivals why they are not. */
Choice choice_make(Work *work, const Assignment *assignment);

/* The results.json that a Gradescope autograder leaves. A student reads it, so it is drawn from
 * their view (results/student_view.h), and it is valid whatever went wrong. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

/* The results of several students give a file that shows none of them, and says why. */
void gradescope_write(Buffer *buffer, const Results *results);

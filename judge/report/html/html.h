/* Results as pages for a browser. Each is one file that needs nothing else:
 * docs/reference/reports.md. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

/* The page of `judge run`; or for a class the teacher's, or the student's whose view this is. */
void html_write(Buffer *buffer, const Results *results);

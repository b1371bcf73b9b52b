/* GitHub's Markdown, for a job summary. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

/* The most that is ever added. A step's summary may have 1 MiB, with the step's own words. */
enum {
    MARKDOWN_LIMIT = 1000 * 1000
};

void markdown_write(Buffer *buffer, const Results *results);

/* One line of a file of samples: a JSON object with "task_id", and "completion" or "solution". */
#pragma once

#include "base/buffer.h"

typedef struct SampleLine {
    size_t number;
    Text object;         /* empty if the line is no JSON object */
    const char *task_id; /* a number is given as its digits */
    Text code;           /* without any Markdown fence */
    bool follows_prompt;
    const char *fault; /* why it is no sample, or NULL */
} SampleLine;

SampleLine sample_line_read(Arena *arena, size_t number, Text text);

/* Adds the line with "passed", which is JSON, and "result" in place of any that it had. */
void sample_line_write(Buffer *buffer, const SampleLine *line, const char *passed,
                       const char *result);

#include "results/review.h"

#include <string.h>

#include "base/terminal.h"

void run_mark_for_review(Arena *arena, Run *run, const char *reason) {
    SCOPED_ARENA(scratch);
    const char *first_line = text_copy(&scratch, text_until(text_of(reason), "\n"));
    const char *line = printable_line(&scratch, first_line);
    if (!run->review) {
        run->review = string_copy(arena, line);
    } else if (!strstr(run->review, line)) {
        run->review = string_printf(arena, "%s; %s", run->review, line);
    }
}

#include "report/terminal/samples_text.h"

#include "results/pass_at_k.h"

void samples_text_write(TextReport report, Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    TaskTally all = {0};
    FOR_EACH(task, &results->tasks) {
        all.passed += task->passed;
        all.failed += task->failed;
        all.undecided += task->undecided;
        if (report.verbosity == VERBOSITY_VERBOSE) {
            buffer_printf(buffer, "%s  %zu/%zu\n", printable_line(&scratch, task->problem),
                          task->passed, task->passed + task->failed);
        }
    }
    FOR_EACH(note, &results->notes) {
        buffer_printf(buffer, "%s\n", printable_line(&scratch, *note));
    }
    PassAtKs figures = pass_at_k_of(&scratch, results);
    FOR_EACH(figure, &figures) {
        buffer_printf(buffer, "pass@%-4zu %.4f\n", figure->k, figure->chance);
    }
    if (results->shard) {
        buffer_printf(buffer, "shard %s: ", results->shard);
    }
    buffer_printf(buffer, "%s for %s: %zu passed, %zu failed",
                  counted_noun(&scratch, all.passed + all.failed + all.undecided, "sample"),
                  counted_noun(&scratch, results->tasks.count, "task"), all.passed, all.failed);
    text_report_add_count(&report, buffer, STYLE_NOTICE, all.undecided,
                          "undecided and left out of pass@k");
    buffer_add_char(buffer, '\n');
}

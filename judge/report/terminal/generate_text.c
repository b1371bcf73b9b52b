#include "report/terminal/generate_text.h"

#include <inttypes.h>

enum {
    INDENT = 2
};

static void add_doubts(const TextReport *report, Buffer *buffer, const GenerateResults *results) {
    SCOPED_ARENA(scratch);
    terminal_add(&report->terminal, buffer, STYLE_NOTICE, "UNSURE");
    buffer_printf(buffer, "  %s  no case was written, as one might be wrong\n",
                  printable_line(&scratch, results->problem));
    FOR_EACH(doubt, &results->doubts) {
        buffer_add_repeated(buffer, ' ', INDENT);
        terminal_add_prose(&report->terminal, buffer, text_of(*doubt), INDENT);
    }
}

static void add_survivors(const TextReport *report, Buffer *buffer,
                          const GenerateResults *results) {
    SCOPED_ARENA(scratch);
    buffer_printf(buffer, "%zu of %s of the reference rejected\n", results->killed,
                  counted_noun(&scratch, results->mutants, "mutant"));
    if (results->survivors.count) {
        terminal_add_prose(
            &report->terminal, buffer,
            text_of(
                "These pass every case. Each is either still right, or needs a case of your own:"),
            0);
    }
    FOR_EACH(survivor, &results->survivors) {
        buffer_printf(buffer, "  %s:%zu  %s\n", printable_line(&scratch, results->reference),
                      survivor->line, survivor->change);
    }
}

void generate_text_add(const TextReport *report, Buffer *buffer, const GenerateResults *results,
                       double elapsed_s) {
    SCOPED_ARENA(scratch);
    if (results->doubts.count) {
        add_doubts(report, buffer, results);
        return;
    }
    if (!results->file) {
        buffer_add_string(buffer, "interrupted, and no case was written\n");
        return;
    }
    terminal_add(&report->terminal, buffer, STYLE_GOOD, "wrote");
    buffer_printf(buffer, " %s to %s in %.1f s (seed %" PRIu64 ")\n",
                  counted_noun(&scratch, results->names.count, "case"),
                  printable_line(&scratch, results->file), elapsed_s, results->seed);
    for (size_t i = 0; report->verbosity == VERBOSITY_VERBOSE && i < results->names.count; i++) {
        buffer_printf(buffer, "  %s\n", printable_line(&scratch, results->names.items[i]));
    }
    add_survivors(report, buffer, results);
}

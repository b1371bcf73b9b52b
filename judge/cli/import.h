/* What the parts of `judge import` share. */
#pragma once

#include "cli/commands.h"
#include "import/draft/draft_save.h"
#include "import/importer.h"

typedef struct Importing {
    Arena *arena;
    Console *console;
    const Options *options;
    Suite suite;
    Strings claimed_ids; /* by this command, whether saved or not */
    Strings saved_ids;
    const char *unsolved_id; /* the first that was saved without a solver, or NULL */
    size_t present_count;    /* of problems that an earlier import had saved */
    size_t failure_count;
    int archive_depth;
    ExitCode code;
} Importing;

/* Reads one source, saves its problems, and prints what was made or what went wrong. */
void import_offer(Importing *importing, Offer offer);

void import_fail(Importing *importing, const Error *error, ExitCode code);

/* Each note after the label, wrapped. `judge new` prints its own so too. */
void import_add_notes(const Terminal *terminal, Buffer *text, const char *label,
                      const Strings *notes);

/* Prints the count of what was saved, and the command to type next. */
void import_print_ending(const Importing *importing);

ExitCode import_listen(Importing *importing);

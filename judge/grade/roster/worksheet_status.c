/* col_status in Moodle's mod/assign/gradingtable.php joins a status's parts with " - ", as in
 * "Submitted for grading - 2 days 3 hours late - Graded". It allows for extensions itself. */
#include "grade/roster/worksheet_status.h"

#include "base/terminal.h"
#include "grade/layout/name_keys.h"
#include "results/results.h"

#define SUBMITTED "Submitted for grading*"
#define DRAFT "Draft (not submitted)*"
#define REOPENED "Reopened*"

static const char *status_of(const Roster *roster, const RosterRow *row) {
    return csv_cell(row->source, csv_column(&roster->table.header, "Status"));
}

bool worksheet_status_is_unreadable(const Roster *roster) {
    const char *known = SUBMITTED "|" DRAFT "|" REOPENED "|No submission*";
    return roster->format.kind == ROSTER_MOODLE_WORKSHEET &&
           !LIST_ANY(row, &roster->rows, name_fits(status_of(roster, row), known));
}

/* The time of a reopened attempt is when it was reopened, and not when the work came. */
static bool says_late(const char *status) {
    return name_fits(status, SUBMITTED "|" DRAFT) && name_fits(status, "* - * late|* - * late - *");
}

void worksheet_status_apply(Arena *arena, const Roster *roster, Results *results) {
    if (roster->format.kind != ROSTER_MOODLE_WORKSHEET) {
        return;
    }
    SCOPED_ARENA(scratch);
    Strings with_solvers =
        STRINGS_FROM(&scratch, run, &results->runs, run->solver ? run->student : NULL);
    strings_sort(&with_solvers);
    FOR_EACH(run, &results->runs) {
        const RosterRow *row = roster_find(roster, run->student);
        const char *status = row ? status_of(roster, row) : "";
        if (run->solver) {
            run->is_late |= says_late(status);
        } else if (!run->review && name_fits(status, SUBMITTED "|" REOPENED) &&
                   !strings_search(&with_solvers, run->student)) {
            const char *reason = string_printf(
                &scratch, "the worksheet says \"%s\", but no work was found in the download",
                status);
            run_mark_for_review(arena, run, printable_line(&scratch, reason));
        }
    }
}

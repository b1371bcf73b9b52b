/* Applies --adjust and --late to a class's results. They act on finished results, so the saved
 * outcomes hold only what was judged, and every grade applies them afresh.
 *
 * A set score is final. Otherwise the late penalty comes first, then the rows in their order, and
 * the outcome is held between 0 and the maximum. */
#pragma once

#include "base/document.h"
#include "results/results.h"

typedef struct Adjustments {
    const char *path; /* NULL without --adjust */
    Document document;
    LIST_OF(struct AdjustRow) rows;
    bool has_late_flag;
    bool is_lateness_unreadable; /* from the roster, which is Moodle's worksheet */
    double late_percent;
} Adjustments;

/* Takes the values of the two flags, either of which may be NULL. The file is a table with the
 * columns student, problem, score and perhaps comment. What a spreadsheet may have garbled in it is
 * an error, wherever that can be seen. */
bool adjustments_read(Arena *arena, const char *path, const char *late, Adjustments *adjustments,
                      Error *error);

/* Spells each row's student and problem as the lists do. It fails for a name that they lack, and
 * for rows that contradict each other. */
bool adjustments_resolve(Adjustments *adjustments, const Strings *students, const Strings *problems,
                         Error *error);

/* Fails where a row that was +1 or -20% in the earlier results has become 1 or -0.2, as it does
 * when a spreadsheet opens the file and saves it. */
bool adjustments_check_signs(const Adjustments *adjustments, const Results *earlier, Error *error);

/* Rows for runs that the results lack, as in a shard, are passed over. It fails for a score that is
 * set above the maximum. Rows that may not do what the teacher meant get a warning. */
bool adjustments_apply(Arena *arena, const Adjustments *adjustments, Results *results,
                       Strings *warnings, Error *error);

/* Words the facts that several reports state, so that all of them say the same. Each function
 * depends only on what the results file keeps, so a report drawn from that file equals the one that
 * was written at the time. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

#define INTERRUPTED_NOTICE "interrupted, so the results are not complete"
#define SEVERAL_STUDENTS_NOTICE                                                                    \
    "this report is for one student, but the results are of several; choose one with "             \
    "`judge report --student NAME`"

/* Returns a solver's printable path without its problem's folder, or "" if `solver` is NULL. */
const char *solver_label(Arena *arena, const char *problem, const char *solver);

/* Returns "word-chain / a.py", or in a class "student-01 / word-chain", as one printable line. */
char *run_label(Arena *arena, const Run *run);

/* Returns "7/10", "7/10 (provisional)", "7/10 (judged 4)" or "ungraded". */
const char *run_score_text(Arena *arena, const Run *run);

/* Returns the run's message, or NULL if that only says that the submission is missing. */
const char *run_remark(const Run *run);

/* Returns the line of a message that says most, which is a compiler's first error or else the first
 * line. It is printable, and cut if it is long. NULL gives "". */
char *message_headline(Arena *arena, const char *message);

/* Returns the verdict with that headline: "wrong answer: expected 2, got 1". */
char *verdict_line(Arena *arena, Verdict verdict, const char *message);

/* Returns what the teacher did to a run, as in `7/10 (judged 0/10, set to 7), "Good try"`, or NULL
 * if they did nothing. */
const char *adjustment_line(Arena *arena, const Run *run);

/* The lists that follow a class's grades. A line about a run starts with "student, problem: ", and
 * one about a student's file with "student: ". */
typedef struct ClassNotes {
    Strings files;       /* files that were not used, ending with those that belong to no student */
    Strings minor_files; /* the minor notes, which `files` leaves out */
    Strings adjustments;
    Strings reviews;
    Strings ungraded;
} ClassNotes;

ClassNotes class_notes_of(Arena *arena, const Results *results);

/* Returns the first `limit` lines. If there are more, a last line says "and 3 more" and then
 * `advice`. */
Strings lines_abridge(Arena *arena, Strings lines, size_t limit, const char *advice);

/* Returns a time such as "12.345", with no unit. */
char *milliseconds_text(Arena *arena, double ms);

/* Returns about three digits, in a unit that suits: "12 µs", "3.4 ms", "2.1 s", "5 h". */
const char *duration_words(Arena *arena, double milliseconds);

/* Adds " (2)", " (3)" and so on to each name that repeats an earlier one. The array's items have
 * `size` bytes each, and are names or structs whose first member is a name. */
void names_make_unique(Arena *arena, void *items, size_t count, size_t size);

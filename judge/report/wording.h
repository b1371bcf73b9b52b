/* The words and figures that the reports share. Each depends only on what the results file keeps,
 * so a report drawn from that file is the one that was written at the time. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

#define INTERRUPTED_NOTICE "interrupted, so the results are not complete"
#define SEVERAL_STUDENTS_NOTICE                                                                    \
    "this report is for one student, but the results are of several; choose one with "             \
    "`judge report --student NAME`"

/* How a solver is shown beside its problem: without the problem's own folder, and printable.
 * One that is missing is "". */
const char *solver_label(Arena *arena, const char *problem, const char *solver);

/* "word-chain / a.py", or in a class "student-01 / word-chain", as one printable line. */
char *run_label(Arena *arena, const Run *run);

/* "7/10", "7/10 (provisional)", "7/10 (judged 4)", or "ungraded". */
const char *run_score_text(Arena *arena, const Run *run);

/* Its message, unless that only says that it is missing; or NULL. */
const char *run_remark(const Run *run);

/* Whether it never got to its cases, so that its own verdict and message say all. */
bool run_has_no_outcome(const Run *run);

/* The case that gave the run its verdict, or NULL. */
const CaseResult *run_first_failure(const Run *run);

/* "wrong answer: expected 2, got 1", as one printable line. `message` may be NULL, or have many. */
char *verdict_line(Arena *arena, Verdict verdict, const char *message);

/* The line of a message that says most: a compiler's first error, else the first line. */
char *message_headline(Arena *arena, const char *message);

/* What the terminal shows of a failed case, as plain lines with no margin. */
char *failure_text(Arena *arena, const Run *run, const CaseResult *result);

/* "student-01, word-chain: REASON" for each run that is marked for review. */
Strings review_lines(Arena *arena, const Results *results);

/* What the teacher did to a run, in one line: `7/10 (judged 0/10, set to 7), "Good try"`. NULL if
 * they did nothing. */
const char *adjustment_line(Arena *arena, const Run *run);

/* "student-01, word-chain: " and that line, for each run that has one. */
Strings adjustment_lines(Arena *arena, const Results *results);

/* "student-01: notes.txt was not used: …", then the notes on files that are no student's. */
Strings file_notes(Arena *arena, const Results *results);

/* The notes that file_notes leaves out, because they cannot change a grade. */
Strings minor_file_notes(Arena *arena, const Results *results);

/* These round as the results file does. */
long long whole_microseconds(double ms);
double saved_ms(double ms);

/* "12.345". */
char *milliseconds_text(Arena *arena, double ms);

/* With about three digits, in a unit that suits: "12 µs", "3.4 ms", "2.1 s", "5 h". */
const char *duration_words(Arena *arena, double milliseconds);

/* Adds " (2)", " (3)" … to each name that an earlier one has too. */
void names_make_unique(Arena *arena, Strings *names);

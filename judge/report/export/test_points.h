/* Recasts results as CI tools know them: suites of tests that pass, fail or are skipped. Each run
 * is a suite, and each case a test, which TAP calls a *test point*. */
#pragma once

#include "results/results.h"

/* A point is one of these:
 * - a case. If a whole run is UNSURE, each of its cases is;
 * - a run that reached no case, which is named "(build)" or "(submission)";
 * - an error, with the verdict JE: "load ID" for a problem, or "finish" for an interrupt. */
typedef struct TestPoint {
    const char *name; /* one printable line, unique in its suite; first, for names_make_unique */
    Verdict verdict;
    const char *message;      /* may be NULL, or have many lines */
    const CaseResult *result; /* NULL unless it is a case */
    const Run *run;           /* NULL if it is an error */
} TestPoint;

typedef struct TestSuite {
    const char *name; /* one printable line, unique; first, for names_make_unique */
    const Run *run;   /* NULL for the suite of errors */
    LIST_OF(TestPoint) points;
} TestSuite;

typedef LIST_OF(TestSuite) TestSuites;

/* Returns a suite for the errors if there are any, and then one for each run. They point into the
 * results. */
TestSuites test_suites_of(Arena *arena, const Results *results);

/* Whether CI tools are to count it as skipped: it is SK or UNSURE. */
bool test_point_is_skipped(const TestPoint *point);

/* Returns the verdict's code, or "error" for an error. */
const char *test_point_code(const TestPoint *point);

/* These say why it did not pass, in one printable line and in full. */
const char *test_point_reason(Arena *arena, const TestPoint *point);
const char *test_point_detail(Arena *arena, const TestPoint *point);

/* The results as CI tools know them: suites of tests that pass, fail or are skipped. */
#pragma once

#include "results/results.h"

/* A case; or a run that reached no case; or, with the verdict JE, an error. */
typedef struct TestPoint {
    const char *name; /* one printable line, unique in its suite */
    Verdict verdict;
    const char *message;      /* may be NULL, or have many lines */
    const CaseResult *result; /* NULL unless it is a case */
} TestPoint;

typedef struct TestSuite {
    const char *name; /* one printable line, unique */
    const Run *run;   /* NULL for the suite of errors */
    LIST_OF(TestPoint) points;
} TestSuite;

typedef LIST_OF(TestSuite) TestSuites;

/* The errors come first, then a suite for each run. They borrow the results. */
TestSuites test_suites_of(Arena *arena, const Results *results);

/* Whether CI tools are to count it as skipped: it is SK or UNSURE. */
bool test_point_is_skipped(const TestPoint *point);

/* "WA", or "error" in the suite of errors. */
const char *test_point_code(const TestSuite *suite, const TestPoint *point);

/* Why it did not pass: in one printable line, and in as many as are known. */
const char *test_point_reason(Arena *arena, const TestSuite *suite, const TestPoint *point);
const char *test_point_detail(Arena *arena, const TestSuite *suite, const TestPoint *point);

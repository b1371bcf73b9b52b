/* The results of `judge stress`, and their JSON form. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "results/results.h"
#include "value/json_record.h"

typedef struct Counterexample {
    CaseResult result; /* its texts are cut to size, to be shown like any failure */

    const char *case_file; /* set if it is one of the problem's stored cases */

    /* These are not cut. Each is checked JSON, or a program's bytes. */
    bool is_text;
    Text input;
    Text named_input; /* the same, with the arguments by name where they have names */
    bool has_expected;
    Text expected;

    size_t found_bytes; /* the size of the input before shrinking */
    bool is_smallest;   /* shrinking ran out of steps, and not out of budget */
} Counterexample;

/* The stress test of one solver. */
typedef struct StressRun {
    const char *problem;
    const char *solver;
    const char *other; /* the solver that it was compared with, or NULL */
    const char *entry;
    bool checks_answers; /* if false, only crashes and exceeded limits could be found */

    /* This is AC, the counterexample's verdict, CE or JE with a message, UNSURE with doubts, or SK
     * after an interrupt. */
    Verdict verdict;
    const char *message;
    const Counterexample *counterexample; /* or NULL */
    const Counterexample *suspect;        /* a failure that the doubts may excuse, or NULL */
    Strings doubts;                       /* printable sentences, each with its remedy */

    /* The solver differs from one that is not the reference, so either may be wrong. */
    bool is_disagreement;

    size_t tried;      /* inputs that the solver ran on, up to the first that it failed */
    size_t uncompared; /* those of them that the other solver gave no answer to */
    size_t fixed;      /* those on which the tiebreaker agreed with the solver and not the other */
    size_t largest_size;
    const char *quantity; /* what a size is: `nums.length`; NULL if nothing can vary */
    Strings warnings;     /* printable sentences on what was left out, and why */
    const char *saved;    /* the file that holds the counterexample, after --save */
    bool was_saved_before;
} StressRun;

typedef struct StressResults {
    uint64_t seed;
    Strings notes; /* reasons why the inputs may not be legal */
    LIST_OF(StressRun) runs;
    const char *error; /* why nothing could be tried, or NULL */
    bool was_interrupted;
} StressResults;

/* Returns the run's counterexample, or else its suspect, or else NULL. */
const Counterexample *stress_run_finding(const StressRun *run);

/* Whether an earlier run found the disagreement of this one, from the other side. */
bool stress_results_repeat(const StressResults *results, const StressRun *run);

void stress_results_write_json(Buffer *buffer, const StressResults *results);

/* Adds the text as JSON that a file of cases may hold: a program's bytes as a string, or a value as
 * it is. False, with nothing added, where that cannot be done, as for NaN or invalid UTF-8. */
bool json_add_case_value(Buffer *buffer, Text value, bool is_text);

/* Adds it to a record in that way, or else as a printable string. */
void record_add_case_value(cJSON *record, const char *key, Text value, bool is_text);

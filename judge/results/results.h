/* The records that judging produces. Results holds a Run for each solver on each problem, and a Run
 * holds a CaseResult for each case. Every report is drawn from these records alone.
 *
 * Their strings are printable: valid UTF-8 that cannot control a terminal. The exceptions are the
 * names of problems, solvers, cases and groups, which are as their files spell them. A string that
 * does not apply is NULL. */
#pragma once

#include "base/string_list.h"

typedef enum Verdict {
    VERDICT_SK,
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_CE,
    VERDICT_JE,
    /* judge has no grounds for a verdict. The message gives the reason and the remedy. */
    VERDICT_UNSURE,
} Verdict;

enum {
    VERDICT_COUNT = VERDICT_UNSURE + 1
};

/* These return "WA" and "wrong answer". */
const char *verdict_code(Verdict verdict);
const char *verdict_words(Verdict verdict);

/* JSON spells UNSURE as SK, usually beside "unsure": true. These return the verdict that JSON has,
 * and its code. */
Verdict verdict_as_saved(Verdict verdict);
const char *verdict_json_code(Verdict verdict);

/* Whether it is none of AC, SK and UNSURE. */
bool verdict_is_failure(Verdict verdict);

/* Whether it is a failure other than JE, and so is the solver's own fault. */
bool verdict_blames_solver(Verdict verdict);

/* Whether it is a failure or UNSURE. A case with such a verdict has a Failure to show. */
bool verdict_is_failure_or_unsure(Verdict verdict);

/* Whether it is TLE, MLE or OLE. */
bool verdict_is_limit(Verdict verdict);

enum {
    SHOWN_TEXT_LIMIT = 2000,        /* the most bytes that a Failure keeps of each text */
    SHOWN_SOURCE_BYTES = 64 * 1024, /* the most that a Run keeps of all its sources together */
};

/* An answer, cut down to the part around its first difference. "…" marks each cut. */
typedef struct Excerpt {
    const char *text;
    size_t focus; /* the byte in `text` where it first differs; 0 if it has no such place */
} Excerpt;

typedef struct ShownArgument {
    const char *name;
    const char *text;
} ShownArgument;

/* The evidence for a case that failed or is UNSURE. */
typedef struct Failure {
    const char *place; /* where the case is written: "testcases/p.json:14" */
    bool is_text;      /* the input and the answers are lines of text, not JSON */
    const char *input;
    LIST_OF(ShownArgument) arguments; /* the input again, by parameter */
    Excerpt expected;
    Excerpt actual;
    const char *detail; /* lines to show as they are: a trace, two trees drawn, a transcript */
    const char *log;    /* what the solver printed */
    const char *hint;   /* advice for the solver's author */
    const char *teacher_hint; /* advice on a setting or a flag, for the problem's owner */
} Failure;

typedef struct CaseResult {
    const char *name;
    const char *id;
    const char *group;
    const char *message;    /* one line: why it failed or was skipped, or a checker's remark */
    const Failure *failure; /* NULL for AC and SK */
    const char *printed;    /* the log of an AC, if it was asked for; no student sees it */
    /* Lines that a checker or an interactor wrote for the judges. No student may see them. */
    const char *teacher_note;
    /* If the solver's parameters cannot hold the case, these are the types that would, as in
     * "total(long[], int)". They quote no value, so a student may see them for a hidden case. */
    const char *needed_types;
    Verdict verdict;
    bool is_hidden;
    bool is_shared; /* it ran in a process shared by several cases, and `memory_kb` is that one's */
    double credit;  /* 1 for AC, else 0 or a checker's partial score */
    bool has_points; /* without them, its weight in its group is 1 */
    double points;
    double cpu_ms;
    double wall_ms;
    long memory_kb;
} CaseResult;

/* Rounds a time to the microsecond, as the results file does. Reports show this value, so that one
 * drawn from the file equals the one that was written at the time. */
double saved_ms(double ms);

typedef struct GroupScore {
    const char *name;
    double score; /* rounded by score_round */
    double max_score;
    const char *blocked_by; /* the required group whose failure cost it points that it had earned */
} GroupScore;

/* A further file of a solver that is split over several. */
typedef struct ShownSource {
    const char *name;
    const char *text;
} ShownSource;

/* Returns at most `*room` bytes of a source as printable lines, and takes them off `room`. A last
 * line "…" marks a cut. */
char *source_as_shown(Arena *arena, Text source, size_t *room);

/* What a teacher changed about a grade, with --adjust or --late. The run's own score is the
 * adjusted one, so that no report can leave an adjustment out. The judged score is kept here. */
typedef struct Adjustment {
    double judged_score;
    double late_percent; /* the percentage that was taken off, or 0 */
    bool sets_score;
    Strings changes;     /* in the order that they were applied: "+1", "-20%" */
    bool is_limited;     /* the changes would have led below 0 or above the maximum */
    const char *comment; /* for the student; it may have several lines */

    bool is_reviewed; /* the teacher's file has a row for the run, so its score is final */
    const char *settled_review; /* why the run had been marked for review */
} Adjustment;

/* The outcome of one solver on one problem. */
typedef struct Run {
    const char *student; /* set only by `judge grade` */
    const char *problem;
    const char *title;  /* the problem's title */
    const char *solver; /* NULL for a submission that is missing */
    const char *language;
    const char *toolchain;  /* the compiler's version and flags */
    const char *entry;      /* how it was called: "function isWinner (line 3)", "program" */
    const char *message;    /* why it was not built or not run; may have many lines */
    const char *review;     /* one line on why a teacher must review the score */
    bool is_own_solver;     /* the suite lists it for this problem, so its path alone reruns it */
    bool is_message_hidden; /* a hidden case caused the message, which may quote that case */
    int position;           /* in a shard of `run`, its place among all the runs, from 1 */
    Verdict verdict;
    double score; /* after any adjustment */
    double max_score;
    const Adjustment *adjustment; /* or NULL */
    bool is_late;                 /* the course site marked the work as late */
    bool has_points;              /* its problem sets `points` or `groups` */
    int time_limit_ms;
    int memory_limit_mb;
    const char *source; /* the solver's text from source_as_shown, if a report is to show it */
    LIST_OF(ShownSource) other_sources;
    LIST_OF(GroupScore) groups; /* empty unless the problem has `groups` */
    LIST_OF(CaseResult) cases;
} Run;

/* Returns its source, followed by its other sources. */
const char *run_whole_source(Arena *arena, const Run *run);

typedef struct LineRange {
    int first;
    int last;
} LineRange;

typedef LIST_OF(LineRange) LineRanges;

/* Two students whose work on a problem is alike. The lines are those of run_whole_source. */
typedef struct SimilarPair {
    const char *problem;
    Strings students; /* two */
    double share;
    LineRanges first_lines;
    LineRanges second_lines;
} SimilarPair;

typedef LIST_OF(SimilarPair) SimilarPairs;

/* A starter or a support file, which is no sign of copying. */
typedef struct GivenCode {
    const char *problem;
    const char *name;
    const char *text;
} GivenCode;

/* Counts the samples for one task. */
typedef struct TaskTally {
    const char *problem;
    size_t passed;
    size_t failed;
    size_t undecided;
} TaskTally;

typedef struct Student {
    const char *name;
    Strings details;     /* their cell in each of the roster's other columns */
    Strings notes;       /* each file of theirs that was not used, ambiguous or refused, and why */
    Strings minor_notes; /* those of `notes` that need no action, as on a README */
    const char *feedback_name; /* the name of their page in feedback.zip, or NULL */
} Student;

/* Returns the student's notes without the minor ones. */
Strings student_major_notes(Arena *arena, const Student *student);

/* Says why a problem could not be loaded, or why there was nothing to run. */
typedef struct LoadError {
    const char *problem; /* NULL if no single problem is at fault */
    const char *message; /* "file:line:column: error: cause", then perhaps an excerpt */
} LoadError;

typedef struct Results {
    Strings containment; /* the layers that were on for every solver */
    LIST_OF(LoadError) errors;
    LIST_OF(Run) runs;
    const char *shard;             /* "K/N" */
    const char *shard_digest;      /* identifies the whole work, so all of its shards agree on it */
    const struct Changes *changes; /* since a baseline (baseline.h), or NULL */
    bool was_interrupted;

    /* A batch of samples has these in place of runs, and `notes` on its lines. */
    bool is_of_samples;
    LIST_OF(TaskTally) tasks;

    /* The rest is set only for a class. */
    SimilarPairs similar; /* the closest first */
    LIST_OF(GivenCode) given_code;
    LIST_OF(Student) students; /* in the order of the runs */
    Strings roster_columns;    /* the names of each student's details */
    Strings layouts;           /* for each batch of submissions, the layouts that read it */
    Strings notes;             /* about files that belong to no student */
    const char *graded_at;     /* "2026-10-01T09:00:00Z" */
    const char *adjust_file;   /* --adjust as it was typed, if that file has any row */
    double late_percent;       /* --late */
    bool is_students_view;     /* student_view made these results */
} Results;

/* Sums up a run's cases. */
typedef struct Tally {
    size_t counts[VERDICT_COUNT];
    size_t judged; /* all but the SK cases */
    double max_cpu_ms;
    long max_memory_kb;
    bool has_shared; /* some of those figures are a shared process's */
} Tally;

Tally run_tally(const Run *run);

/* Returns the first case that has this verdict, or NULL. */
const CaseResult *run_find_case(const Run *run, Verdict verdict);

/* Whether none of its cases was judged, so that its own verdict and message say everything. */
bool run_has_no_outcome(const Run *run);

/* Whether the run or any of its cases is UNSURE. Another case may have failed all the same. */
bool run_is_unsure(const Run *run);

/* Returns the message of the first UNSURE case, or else of an UNSURE run, or else NULL. */
const char *run_doubt(const Run *run);

/* Sets a run's verdict from its cases, unless that is already CE, JE or UNSURE. The verdict is that
 * of the first failure. With no failure it is UNSURE if a case is, SK if a case was not run, and
 * otherwise AC. The run is also scored as if its problem had no groups and were worth `max_score`,
 * or 100 if that is 0; score_run scores any other scheme. */
void run_conclude(Run *run);

/* Makes the score provisional, by adding the first line of `reason` to the run's review unless it
 * is there already. The next grade judges a marked run again. */
void run_mark_for_review(Arena *arena, Run *run, const char *reason);

typedef enum ExitCode {
    EXIT_ALL_WELL,
    EXIT_SOLVER_FAILED,
    EXIT_BAD_INPUT,   /* bad usage, a file that does not load, or nothing to run */
    EXIT_JUDGE_FAULT, /* a JE, or output that could not be written */
    EXIT_UNSURE,      /* nothing failed, and something could not be decided */
} ExitCode;

ExitCode verdict_exit_code(Verdict verdict);

/* Returns the higher code, except that 1, 2 and 3 outrank EXIT_UNSURE. */
ExitCode exit_code_worse(ExitCode a, ExitCode b);

/* Returns the worst code that applies. Against a baseline, only a new failure counts as a solver's
 * failure. */
ExitCode results_exit_code(const Results *results);

/* What judging produces. Every report is drawn from these records alone.
 *
 * Their strings are valid UTF-8 that cannot steer a terminal, apart from the names of problems,
 * solvers, cases and groups, which are as their files spell them. A field that does not apply is
 * NULL. */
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
    /* judge has no grounds for a verdict. The message gives the reason and the remedy. In JSON it
     * is written as "SK" with "unsure": true. */
    VERDICT_UNSURE,
} Verdict;

enum {
    VERDICT_COUNT = VERDICT_UNSURE + 1
};

/* "WA", and "wrong answer". */
const char *verdict_code(Verdict verdict);
const char *verdict_words(Verdict verdict);

/* The code as JSON has it, where UNSURE is "SK". */
const char *verdict_json_code(Verdict verdict);

/* Whether it is none of AC, SK and UNSURE. */
bool verdict_is_failure(Verdict verdict);

/* Whether a case with it is explained with its input and answers: a failure, or UNSURE. */
bool verdict_is_explained(Verdict verdict);

/* Whether it is TLE, MLE or OLE. */
bool verdict_is_limit(Verdict verdict);

/* The most bytes that a failure keeps of each of its texts. "…" marks where one was cut. */
enum {
    SHOWN_TEXT_LIMIT = 2000
};

/* A value, cut around the place that matters. */
typedef struct Excerpt {
    const char *text;
    size_t focus; /* the byte in `text` where it first differs; 0 if it has no such place */
} Excerpt;

typedef struct ShownArgument {
    const char *name;
    const char *text;
} ShownArgument;

/* What a failed case adds. */
typedef struct Failure {
    const char *place; /* of the case: "testcases/p.json:14" */
    bool is_text;      /* the input and the answers are lines of text, not JSON */
    const char *input;
    LIST_OF(ShownArgument) arguments; /* the input again, by parameter */
    Excerpt expected;
    Excerpt actual;
    const char *detail; /* lines to show as they are: a trace, two trees drawn, a transcript */
    const char *log;    /* what the solver printed */
    const char *hint;   /* for the solver's author */
    /* Advice about a setting or a flag, which only the problem's owner can use. */
    const char *teacher_hint;
} Failure;

typedef struct CaseResult {
    const char *name;
    const char *id;
    const char *group;
    const char *message;    /* one line: why it failed or was skipped, or a checker's remark */
    const Failure *failure; /* unless AC or SK */
    /* Lines that a checker or an interactor wrote for the judges. No student may see them. */
    const char *teacher_note;
    /* "total(long[], int)", where the solver's parameters cannot hold the case. It has no value. */
    const char *needed_types;
    Verdict verdict;
    bool is_hidden;
    bool is_shared; /* it ran in a shared process, whose memory this is */
    double credit;  /* 1 for AC, else 0 or a checker's partial score */
    double cpu_ms;
    double wall_ms;
    long memory_kb;
} CaseResult;

typedef struct GroupScore {
    const char *name;
    double score;
    double max_score;
    const char *blocked_by; /* the required group whose failure cost it points that it had earned */
} GroupScore;

/* A file of a solver that is split over several. */
typedef struct ShownSource {
    const char *name;
    const char *text;
} ShownSource;

/* One solver on one problem. */
typedef struct Run {
    const char *student; /* whose it is, under `grade` */
    const char *problem;
    const char *title;  /* the problem's */
    const char *solver; /* NULL for a submission that is missing */
    const char *language;
    const char *toolchain;  /* version and flags */
    const char *entry;      /* how it was called: "function isWinner (line 3)", "program" */
    const char *message;    /* why it was not built or not run; may have many lines */
    const char *review;     /* under `grade`, why the score is provisional; one line */
    bool is_own_solver;     /* the suite lists it for this problem, so its path alone reruns it */
    bool is_message_hidden; /* a hidden case brought it about, so it may quote that case */
    int position;           /* in a shard of `run`, its place among all the runs, from 1 */
    Verdict verdict;
    double score; /* after any adjustment */
    double max_score;
    const struct Adjustment *adjustment; /* the teacher's (adjustment.h), or NULL */
    bool is_late;                        /* the course site marked the work so */
    bool has_points;                     /* its problem sets `points` or `groups` */
    int time_limit_ms;
    int memory_limit_mb;
    const char *source; /* the solver's text, cut to size, where a report is to show it */
    LIST_OF(ShownSource) other_sources;
    LIST_OF(GroupScore) groups; /* none unless the problem has `groups` */
    LIST_OF(CaseResult) cases;
} Run;

typedef struct Student {
    const char *name;
    Strings details;     /* their cell in each of the roster's other columns */
    Strings notes;       /* each file of theirs that was not used, ambiguous or refused, and why */
    Strings minor_notes; /* those of `notes` that cannot change a grade, as on a README */
    const char *feedback_name; /* of their page in feedback.zip; NULL if it has none */
} Student;

/* The student's notes without the minor ones. */
Strings student_major_notes(Arena *arena, const Student *student);

/* A problem that could not be loaded, or why there was nothing to run. */
typedef struct LoadError {
    const char *problem; /* NULL where no one problem is at fault */
    const char *message; /* "file:line:column: error: cause", then perhaps an excerpt */
} LoadError;

typedef struct Results {
    Strings containment; /* the layers that were on for every solver */
    LIST_OF(LoadError) errors;
    LIST_OF(Run) runs;
    const char *shard;         /* "K/N" */
    const char *shard_digest;  /* of the whole work, so all of its shards have the same */
    LIST_OF(Student) students; /* under `grade`, in the order of the runs */
    Strings roster_columns;    /* the names of each student's details */
    Strings layouts;           /* for each batch of submissions, the layouts that read it */
    Strings notes;             /* about files that are no student's */
    const char *graded_at;     /* under `grade`: "2026-10-01T09:00:00Z" */
    const char *adjust_file;   /* --adjust as it was typed, if that file has any row */
    double late_percent;       /* --late */
    bool was_interrupted;
    bool is_students_view;         /* as student_view.h makes it */
    const struct Changes *changes; /* since a baseline (baseline.h), or NULL */
} Results;

/* A run's cases, summed up. */
typedef struct Tally {
    size_t counts[VERDICT_COUNT];
    size_t judged; /* all but the SK cases */
    double max_cpu_ms;
    long max_memory_kb;
} Tally;

Tally run_tally(const Run *run);

/* Whether the run or any of its cases is UNSURE. Another case may have failed all the same. */
bool run_is_unsure(const Run *run);

/* The message of the run or the first case that is UNSURE; NULL if there is none. */
const char *run_doubt(const Run *run);

/* Sets a run's verdict from its cases, unless that is already CE, JE or UNSURE. A run is AC only
 * if every case is. Without a failure it is UNSURE if a case is, and SK if it was cut short. It
 * also gets the score of a problem without groups, worth `max_score` or else 100; score.h gives any
 * other. */
void run_conclude(Run *run);

typedef enum ExitCode {
    EXIT_ALL_WELL,
    EXIT_SOLVER_FAILED,
    EXIT_BAD_INPUT,   /* bad usage, a file that does not load, or nothing to run */
    EXIT_JUDGE_FAULT, /* a JE, or output that could not be written */
    EXIT_UNSURE,      /* nothing failed, and something could not be decided */
} ExitCode;

/* The higher code, except that 1, 2 and 3 outrank EXIT_UNSURE. */
ExitCode exit_code_worse(ExitCode a, ExitCode b);

/* The worst that applies. With `changes`, only a new failure is a solver's failure. */
ExitCode results_exit_code(const Results *results);

/* A problem as it is judged: its settings and its cases, loaded and checked. suite.h loads one.
 *
 * A case is of one of two kinds. A function's case has JSON arguments and a JSON answer, and a text
 * case has a program's standard input and output. Loading keeps only where each case's data is, as
 * spans of a JSON file or as the paths of NAME.in and NAME.ans, and case_read gets the data when
 * the case runs. */
#pragma once

#include "base/document.h"
#include "compare/compare.h"
#include "inputs/constraints.h"
#include "language/language.h"
#include "suite/scheme.h"

/* A case's "argv", "files", "expected_files" and "exit_code". */
typedef struct CaseSetup {
    Strings argv;
    NamedFiles files; /* sorted; each name is relative, and stays inside the working directory */
    NamedFiles expected_files; /* likewise */
    int exit_code;
} CaseSetup;

/* One entry of "case_overrides". */
typedef struct CaseOverride {
    const char *name;
    const Document *document;
    Text key; /* these two are spans of the document */
    Text json;
    const char *shown_input; /* what a failure shows in place of the real input, or NULL */
    const char *shown_expected;
    Strings checker_arguments;
    bool sets_checker_arguments;
    bool sets_hidden;
    bool is_hidden;
    bool is_used;
} CaseOverride;

typedef LIST_OF(CaseOverride) CaseOverrides;

/* How to make a large input again, so that a case file need not hold it. */
typedef struct InputRecipe {
    const char *kind; /* see largest_kind_name, or GENERATOR_KIND */
    uint64_t seed;
    size_t size;
    const char *digest; /* of the input that it gave */
    const char *rules;  /* the digest of the constraints that it was made by */
} InputRecipe;

#define GENERATOR_KIND "generator"

typedef struct Case {
    const char *name;
    const char *group; /* NULL with none */
    bool is_hidden;
    /* It lies in a hidden folder and has no "hidden" key. Its group may still show it. */
    bool is_hidden_by_folder;
    bool is_text;      /* a program's standard input and output */
    bool has_expected; /* false only where a checker, an interactor or the reference decides */
    bool has_reference_answer; /* its answer came from the reference, and is not part of its id */
    bool takes_any_answer;     /* it tests the limits, an exception or files, and no answer */
    bool is_test; /* it is one of the problem's Python tests, and its input is that test's name */
    bool has_points;   /* it states its `points` */
    bool has_no_input; /* it has only "argv" or "files"; `input` then marks its place */
    bool is_generated; /* it lies in the folder that `judge generate` writes */
    bool is_verbatim;  /* its files are read byte for byte, since "whitespace" is "exact" */

    double points;  /* its weight in its group; see case_weight */
    Strings raises; /* it must throw one of these classes, or a subclass */

    /* A case from a JSON file has spans of that document. They are JSON even for a text case,
     * whose input is a string and whose answer is a string or a number. */
    const Document *document;
    size_t line;
    Text input;
    Text expected;
    Text also_accepted; /* an array of further right answers for a function; empty with none */

    /* A case from NAME.in has only paths, and is read when it runs. A generated case has neither a
     * document nor paths, and has its data in `input` and `expected`. */
    const char *input_path;
    const char *answer_path;

    /* The engine makes this case's input when it loads the problem. Until then `input` only marks
     * its place. From then on it has its data as a generated case does. */
    const InputRecipe *recipe;

    const CaseSetup *setup;       /* NULL with none */
    const CaseOverride *override; /* NULL with none */
    const char *file;             /* how messages name the file that it is in */
} Case;

typedef LIST_OF(Case) Cases;

/* A case's input and answer in memory: checked JSON, or for a text case the bytes themselves. */
typedef struct CaseData {
    Text input;
    Text expected;
} CaseData;

/* Gets the case's data. Unless the case is verbatim, its files lose a byte order mark, become UTF-8
 * if that mark was UTF-16's, and get LF line ends. A named encoding does not apply to them. */
bool case_read(Arena *arena, const Case *test, CaseData *data, Error *error);

double case_weight(const Case *test);

/* Whether it asks for nothing but that the solver ends well within the limits. */
bool case_tests_only_limits(const Case *test);

/* Whether the glob of --case chooses the case. NULL chooses all, and a case's exact name always
 * chooses it. */
bool case_matches(const Case *test, const char *glob);

/* Returns 16 hexadecimal digits that depend on the input, the answer and the setup, but not on the
 * case's name, its file or the white space in JSON. */
const char *case_id(Arena *arena, const Case *test, const CaseData *data);

/* Sets an error at the case's input, or at its file for NAME.in, and returns false. */
bool case_fail(const Case *test, Error *error, const char *format, ...) PRINTF_LIKE(3);

typedef enum Mode {
    MODE_GUESS,
    MODE_FUNCTION,
    MODE_PROGRAM,
} Mode;

typedef enum Protocol {
    PROTOCOL_UNSET, /* a checker function, or else testlib */
    PROTOCOL_TESTLIB,
    PROTOCOL_KATTIS,
} Protocol;

/* The key "answer". If there is a signature, `argument` is one of its parameters. */
typedef struct AnswerRule {
    const char *argument; /* NULL where the key is not set */
    bool is_prefix;       /* "nums[:return]" */
} AnswerRule;

/* One item of the key "libraries". */
typedef struct LibraryKey {
    const char *name; /* to show: relative to the suite, or absolute */
    const char *path; /* real; a folder or a jar */
    const Document *document;
    Text span; /* its JSON string in the document, for error_at */
} LibraryKey;

typedef LIST_OF(LibraryKey) LibraryKeys;

/* A source file to build and run: a solver, or one of a problem's tools. */
typedef struct SourceFile {
    const char *path; /* to open */
    const char *name; /* to show: relative to the suite, or as typed */
    const Language *language;
    bool is_guest;       /* a solver that is tried on a problem which is not its own */
    const char *student; /* whose submission it is, or NULL; one with no path is missing */

    /* Set it for a submission whose folder holds nothing else. Every other source of its language
     * there is then a part of it, and is compiled and linked with it. Without it, only what the
     * file includes or imports is used. A file that `support` also gives is the teacher's. */
    bool owns_folder;

    /* If it has data, this is built in place of what the file holds. */
    Text text;

    /* For a solver from an earlier commit, the libraries that it had then; else NULL. */
    const LibraryKeys *library_keys;
} SourceFile;

typedef LIST_OF(SourceFile) SourceFiles;

typedef struct CompileFlags {
    const Language *language;
    Strings flags;
} CompileFlags;

typedef struct SupportFile {
    const char *name; /* what solvers call it, as if it lay beside them */
    const char *path;
} SupportFile;

typedef LIST_OF(SupportFile) SupportFiles;

/* One line of "constraints" or of a format, not yet parsed. */
typedef struct WrittenLine {
    const char *text;
    const Document *document;
    Text span; /* its JSON string in the document, for error_at */
} WrittenLine;

typedef LIST_OF(WrittenLine) WrittenLines;

/* The settings that the command line replaces. A zero field keeps the problem's own. */
typedef struct Overrides {
    int time_limit_ms;
    int memory_limit_mb;
    const char *signature;
    Mode mode;
    bool makes_cases;     /* the command generates cases, so the problem may have none */
    bool skips_generated; /* the cases that `judge generate` wrote are not loaded */
    bool needs_no_cases;  /* it may have none even if nothing describes its inputs */
} Overrides;

/* The most that a problem may allow one case. */
enum {
    LARGEST_TIME_LIMIT_MS = 3600000,
    LARGEST_MEMORY_LIMIT_MB = 65536,
    LARGEST_OUTPUT_LIMIT_MB = 1024,
};

/* The key "strict". */
typedef enum StrictKey {
    STRICT_UNSET,
    STRICT_OFF,
    STRICT_ON,
} StrictKey;

typedef struct Problem {
    const char *id;
    const char *settings_id; /* the suite's problem whose problem.json applies, or NULL */
    const char *title;       /* NULL with none */
    const char *file;        /* the stem of the file that students hand in, or NULL */
    const char *task_id;     /* by which samples name it, or NULL for its id */
    const char *prompt;      /* the code that a sample's "completion" follows, or NULL */
    Signatures signatures;   /* empty if each solver declares its own */
    bool is_design;          /* the signature is an array */
    AnswerRule answer;
    Comparison comparison;
    bool has_several_answers; /* without a checker, any other answer is UNSURE */
    const char *unsupported;  /* the kind of problem that judge cannot judge, or NULL */
    int time_limit_ms;
    int memory_limit_mb;
    int output_limit_mb;
    Mode mode;
    StrictKey strict;
    LIST_OF(CompileFlags) compile;
    Strings languages; /* the names of those allowed; none for all */
    Strings forbidden_names;
    bool forbids_leaks;
    SupportFiles support;
    SupportFiles starters;
    SupportFiles tests; /* files for pytest or unittest, whose tests are the cases */
    SupportFiles hidden_tests;
    LibraryKeys library_keys;
    Libraries libraries; /* the engine fills these in, once it has checked and copied them */
    SourceFile checker;  /* with a NULL path where there is none */
    SourceFile interactor;
    Protocol protocol;
    Strings checker_arguments;  /* after the protocol's own; an interactor gets them too */
    int checker_time_limit_ms;  /* an interactor's too; 0 where it follows the solvers' limit */
    bool first_failure_decides; /* between a solver and the interactor */
    SourceFile reference;
    SourceFile generator;
    SourceFile validator;
    WrittenLines constraints;
    WrittenLines input_format;
    WrittenLines case_format;
    Scheme scheme;
    CaseOverrides case_overrides; /* sorted by name */
    bool has_lexicographic_cases;
    Overrides own; /* its mode and limits before the command line replaced them */

    /* There is at least one case, unless the command generates them or the engine has yet to list
     * the tests, and all are of one kind. If
     * there is a signature, every input fits it, and so does every answer that is not null or left
     * to a checker. */
    Cases cases;
} Problem;

/* Returns the problem's "compile" flags for the language. */
Strings problem_flags(const Problem *problem, const Language *language);

/* Whether its `languages` key lets a solver be in the language. */
bool problem_allows(const Problem *problem, const Language *language);

bool problem_has_tests(const Problem *problem);

/* Returns its support files and all its tests. */
SupportFiles problem_judging_files(Arena *arena, const Problem *problem);

/* Returns the name by which its tests import the solver. */
const char *problem_module(Arena *arena, const Problem *problem);

/* Puts the cases into their groups, and gives them their overrides. problem_load does this, unless
 * the cases are tests. `has_own_cases` is false under --cases. */
bool problem_settle_cases(Problem *problem, bool has_own_cases, Error *error);

/* Whether a checker or an interactor decides what is right. */
bool problem_has_judging_tool(const Problem *problem);

/* Whether a case may leave its answer out, because such a tool decides or the reference gives
 * it. */
bool problem_needs_no_answers(const Problem *problem);

/* Whether its inputs are a program's text, and not JSON. */
bool problem_is_text(const Problem *problem);

/* Returns the command that starts such a tool for the problem, in backquotes. */
const char *problem_tool_command(Arena *arena, const Problem *problem, const char *tool);

/* Parses the problem's constraints against its format or, if it has none, against `signatures`. An
 * error points at the line that is to blame. */
const Constraints *problem_parse_constraints(Arena *arena, const Problem *problem,
                                             const Signatures *signatures, bool is_design,
                                             Error *error);

/* Returns "file:line" for the constraint with this text, or NULL. */
const char *problem_constraint_place(Arena *arena, const Problem *problem, const char *text);

/* Returns a generated case, which borrows the texts: checked JSON, or a program's bytes. `expected`
 * is NULL if there is no answer. It gets the arguments and files of the first case that must exit
 * with 0. */
Case case_make(const Problem *problem, Text input, const Text *expected);

/* A problem that is not on disk yet. Importers fill drafts, and draft_save.h writes them. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"
#include "value/signature.h"

/* A key of problem.json. */
typedef struct DraftSetting {
    const char *key;
    Text json;
} DraftSetting;

typedef struct DraftCase {
    const char *name; /* optional, as is the group */
    const char *group;
    bool is_hidden;
    Text input;    /* JSON; a string for a text case */
    Text expected; /* JSON; empty where the case has no answer */
    Text more;     /* further members, each after a comma: `, "argv": ["-n"]` */
} DraftCase;

/* A file to write as it is. Saving refuses a path that would leave its folder. */
typedef struct DraftFile {
    const char *path;
    Text content;
    const char *copy_of; /* a file that has the content, or NULL */
} DraftFile;

typedef LIST_OF(DraftFile) DraftFiles;

/* A time limit is the slowest solver's time, multiplied, and rounded up to a number of steps. */
typedef struct TimeRule {
    double multiplier;
    double step_ms;
    Strings solvers; /* the files to time, among the draft's */
} TimeRule;

typedef struct Draft {
    const char *name; /* a title or a file's stem, from which the id is made */
    const char *part; /* tells apart the problems of one source, and ends the id; optional */
    Text statement;   /* Markdown */
    LIST_OF(DraftSetting) settings;
    LIST_OF(DraftCase) cases;
    DraftFiles files;      /* below problems/ID/ */
    DraftFiles case_files; /* below testcases/ID/ */
    Strings notes;         /* what was guessed, and what could not be carried over */
    TimeRule time_rule;    /* zeroed unless saving is to measure the time limit */
} Draft;

typedef LIST_OF(Draft) Drafts;

/* Things that were left out, by their reasons. */
typedef struct Omission {
    const char *reason;
    Strings things;
} Omission;

typedef LIST_OF(Omission) Omissions;

/* Each sets a key, in place of an earlier value. */
void draft_set_json(Arena *arena, Draft *draft, const char *key, Text json);
void draft_set_string(Arena *arena, Draft *draft, const char *key, Text string);
void draft_set_strings(Arena *arena, Draft *draft, const char *key, const Strings *strings);

/* An array for a design class, else a string. With no signatures, nothing is set. */
void draft_set_signatures(Arena *arena, Draft *draft, const Signatures *signatures, bool is_design);

void draft_note(Arena *arena, Draft *draft, const char *format, ...) PRINTF_LIKE(3);

/* One note that lists what was left out, and why; none for an empty list. */
void draft_note_left_out(Arena *arena, Draft *draft, const Strings *things, const char *reason);

/* Notes the keys of a JSON object that are not among the words of `known`. */
void draft_note_other_keys(Arena *arena, Draft *draft, Text object, const char *known);

/* What was left out for several reasons: a note for each. */
void omissions_add(Arena *arena, Omissions *omissions, const char *thing, const char *reason);
void draft_note_omissions(Arena *arena, Draft *draft, const Omissions *omissions);

/* Rounded up to a whole number. More than `largest` becomes that, with a note. */
void draft_set_limit(Arena *arena, Draft *draft, const char *key, double amount, int largest);

bool draft_has_file(const DraftFiles *files, const char *path);

/* These add a file under its path or, if that is taken, "NAME-2.EXT". They return which. */
const char *draft_add_file(Arena *arena, DraftFiles *files, DraftFile file);
const char *draft_add_copy(Arena *arena, DraftFiles *files, const char *path, const char *original);

/* Copies a text case's files to NAME.in and NAME.ans. `answer` may be NULL. */
void draft_add_case_files(Arena *arena, Draft *draft, const char *name, const char *input,
                          const char *answer);

/* Makes one of import/tools/ the checker. */
void draft_add_checker(Arena *arena, Draft *draft, const char *name);

Text json_of_strings(Arena *arena, const Strings *strings);
Strings signatures_format(Arena *arena, const Signatures *signatures);

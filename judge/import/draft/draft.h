/* A draft is a problem in memory, before it is written to a suite. An importer fills one with the
 * keys of problem.json, the cases, any other files, and notes for the user; draft_save.h writes it.
 *
 * Start one with `Draft draft = {.arena = arena}`. It borrows the strings that it is given, so they
 * must last as long as that arena. */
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
    Text input;    /* JSON; a string for a text case */
    Text expected; /* JSON; empty where the case has no answer */
    Text more;     /* further members, each after a comma: `, "argv": ["-n"]` */
} DraftCase;

/* A file of the problem. Saving refuses a path that would leave its folder. */
typedef struct DraftFile {
    const char *path;
    Text content;
    const char *copy_of; /* if set, the content is read from this file */
} DraftFile;

typedef LIST_OF(DraftFile) DraftFiles;

/* How to find a time limit that the source does not state: take the slowest solver's time, multiply
 * it, and round it up to a multiple of `step_ms`. */
typedef struct TimeLimitRule {
    double multiplier;
    double step_ms;
    Strings solvers; /* the files to time, among the draft's */
} TimeLimitRule;

typedef struct Draft {
    Arena *arena;
    const char *name; /* a title or a file's stem, from which the id is made */
    const char *part; /* optional; ends the id, where one source has several problems */
    Text statement;   /* Markdown */
    LIST_OF(DraftSetting) settings;
    LIST_OF(DraftCase) cases;
    DraftFiles files;        /* below problems/ID/ */
    DraftFiles case_files;   /* below testcases/ID/ */
    Strings notes;           /* what was guessed, and what could not be carried over */
    TimeLimitRule time_rule; /* zeroed unless saving is to measure the time limit */
} Draft;

typedef LIST_OF(Draft) Drafts;

/* Each of these sets a key of problem.json, and replaces its earlier value. */
void draft_set_json(Draft *draft, const char *key, const char *json);
void draft_set_string(Draft *draft, const char *key, const char *string);
void draft_set_strings(Draft *draft, const char *key, const Strings *strings);

/* Sets "signature" to an array for a design class, and to a string for a function. Does nothing if
 * there are no signatures. */
void draft_set_signatures(Draft *draft, const Signatures *signatures, bool is_design);

/* Sets a limit, rounded up to a whole number. An amount over `largest` is cut, with a note. */
void draft_set_limit(Draft *draft, const char *key, double amount, int largest);

/* Adds a note for the user, unless the draft already has the same one. */
void draft_note(Draft *draft, const char *format, ...) PRINTF_LIKE(2);

/* Adds the note `remark: "QUOTE"`, with the quote shortened by note_excerpt. */
void draft_note_quoting(Draft *draft, const char *remark, const char *quote);

/* Adds the note "left out, as REASON: THINGS", unless the list is empty. */
void draft_note_left_out(Draft *draft, const Strings *things, const char *reason);

/* Notes the keys of a JSON object that are not in `known`, a list of words between spaces. */
void draft_note_other_keys(Draft *draft, Text object, const char *known);

/* Something that was not imported, and why. */
typedef struct LeftOutItem {
    const char *name;
    const char *reason;
} LeftOutItem;

typedef LIST_OF(LeftOutItem) LeftOutItems;

/* Adds one "left out" note for each distinct reason. */
void draft_note_left_out_items(Draft *draft, const LeftOutItems *items);

/* Returns the text's first line, cut to a length that suits a note. */
const char *note_excerpt(Arena *arena, Text text);

bool draft_has_file(const Draft *draft, const char *path);

/* These add a file below problems/ID/, and return its path there. If the path is taken, the file
 * becomes NAME-2.EXT. */
const char *draft_add_file(Draft *draft, DraftFile file);
const char *draft_add_copy(Draft *draft, const char *path, const char *original);

/* Copies a text case's files to NAME.in and NAME.ans. `answer` may be NULL. */
void draft_add_case_files(Draft *draft, const char *name, const char *input, const char *answer);

/* Copies one of the programs in import/tools/ into the problem, and makes it the checker. */
void draft_add_checker(Draft *draft, const char *name);

const char *json_of_string(Arena *arena, const char *string);
const char *json_of_strings(Arena *arena, const Strings *strings);
Strings signatures_format(Arena *arena, const Signatures *signatures);

/* Whether problem.json can hold the signature. Some names cannot stand in one. */
bool signature_is_writable(Arena *arena, const Signature *signature);

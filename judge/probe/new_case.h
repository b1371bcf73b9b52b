/* Keeps an input as a new case of a problem, in a file of its own under testcases/ID/. No file is
 * ever replaced. */
#pragma once

#include "probe/input_source.h"

typedef struct NewCase {
    const char *origin; /* starts the name of its file: "stress" */
    const char *remark; /* follows that name, as the case's own; or NULL */
    bool is_text;
    Text input;
    bool has_expected;
    Text expected;
} NewCase;

typedef enum SaveOutcome {
    CASE_SAVED,
    CASE_PRESENT,   /* its file is there already, unchanged */
    CASE_REFUSED,   /* JSON cannot hold it, or the problem would no longer load */
    CASE_UNWRITTEN, /* writing to the disk failed */
} SaveOutcome;

/* Adds those members to a case's object. A case in no group would stop a problem that has groups
 * from loading, so it joins the last one. */
void new_case_add_group_and_setup(Buffer *json, const Problem *problem);

/* An answer of the wrong type would stop the whole problem from loading. */
bool new_case_would_load(Arena *arena, const Problem *problem, const NewCase *made, Error *error);

/* Returns the stored case that has the same input, or NULL. */
const Case *case_with_input(const InputSource *source, Text input);

/* For the first two outcomes, `file` gets the case's file, relative to the suite. For the others
 * the error is set, and after CASE_REFUSED its cause is a clause. */
SaveOutcome new_case_save(Arena *arena, const Suite *suite, const InputSource *source,
                          const NewCase *made, const char **file, Error *error);

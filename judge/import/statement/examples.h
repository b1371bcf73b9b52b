/* What the stages of a statement's import do with the examples that have been read. */
#pragma once

#include "import/statement/statement.h"

enum {
    MOST_EXAMPLES = 200
};

/* Whether the statement has examples, and they are of this kind. */
bool examples_are(const Statement *statement, ExampleKind kind);

/* Returns the example's input as a case has it: arguments by name, a class's calls, or a program's
 * text. */
Text example_input(const Statement *statement, const StatementExample *example);

/* Returns the argument at `index`, or the expected answer for the index after the last argument. */
Text *example_value(StatementExample *example, size_t index);

/* Puts the arguments in the order of `names`, if those are exactly its arguments' names. */
void example_arrange(Arena *arena, StatementExample *example, const Strings *names);

/* Notes that an example was left out, and returns false. `why` completes "as ...", and `text`,
 * which may be empty, is quoted after it. */
bool example_leave_out(Draft *draft, const StatementExample *example, const char *why, Text text);

/* Notes the characters, if there are any, that were dropped from an example or replaced in it. */
void example_note_changed(Draft *draft, size_t number, const Strings *characters);

/* Makes mixed runs of spaces plain, and notes the invisible characters that remain, since a verdict
 * may depend on one. */
void example_check_characters(Draft *draft, StatementExample *example);

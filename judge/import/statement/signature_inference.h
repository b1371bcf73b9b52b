/* The signature that a statement's examples and words suggest. Where a guess could be wrong, it
 * takes the type that every language's solver can serve. */
#pragma once

#include "import/statement/examples.h"
#include "value/signature.h"

/* What is known of a statement so far. */
typedef struct Study {
    Arena *arena;
    Draft *draft;
    Sections sections;
    Strings sentences; /* of the description */
    Strings constraints;
    Examples examples;
    Signatures signatures;
    const Signature *declared; /* the function as a solver or starter code has it, or NULL */
} Study;

/* Notes a remark, with the start of the sentence that led to it. */
void study_note(const Study *study, const char *remark, const char *sentence);

/* From the values that the examples give; for a parameter, from its name too. */
Type type_guess(const Texts *values);
Type parameter_guess(const Study *study, const char *name, const Texts *values);

/* The examples' values for one argument, and their answers. */
Texts study_arguments(const Study *study, size_t index);
Texts study_answers(const Study *study);

/* Leaves out the examples that do not have the first one's arguments. */
void function_signature_guess(Study *study);

/* The case's input: arguments by name, a class's calls, or a program's text. */
Text study_input(const Study *study, const Example *example);

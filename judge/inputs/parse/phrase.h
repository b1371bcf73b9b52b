/* Constraints that are written in words are understood by tables, which pair each phrase with the
 * function that adds its rules. To understand a new wording, add a row. A row's pattern is one for
 * parser_accept, and may also contain:
 *
 *     $E  a formula                    $S  subjects
 *     $R  a range, as two formulas     $M  methods
 *     $Q  how many, as two formulas    $N  any one noun
 *
 * The lexer has reworded the line, so a pattern says "is" for "are" and "will be", "no" for "does
 * not", and "unique" for "distinct". */
#pragma once

#include "inputs/parse/line_parser.h"

/* What the placeholders of a pattern matched, and the subject whose rules are being added. */
typedef struct PhraseMatch {
    const Formula *formulas[2];
    size_t formula_count;
    Subjects subjects;
    uint64_t methods;
    int option;

    const Subject *subject;
    InputField *field; /* the field that it names; NULL if it is arithmetic, a length or computed */
    InputField *sequence; /* the same, but NULL for a scalar too */
} PhraseMatch;

typedef struct Phrase {
    const char *pattern; /* NULL ends a table */
    /* Adds the rules for one subject. It may parse on from the end of the pattern. */
    bool (*add_rules)(LineParser *parser, const PhraseMatch *match);
    int option;
} Phrase;

typedef struct PhraseTables {
    const Phrase *predicates; /* what can be said about a subject */
    const Phrase *sentences;  /* those that do not start with their subject */
} PhraseTables;

/* The first row that matches and adds its rules is used, and the tables are tried in this order. */
extern const PhraseTables graph_phrases;
extern const PhraseTables call_phrases;
extern const PhraseTables structure_phrases;
extern const PhraseTables value_phrases;
extern const PhraseTables remark_phrases;

/* phrases_graphs.c: parses "the graph", and gives the array that spells it. */
bool parse_graph_subject(LineParser *parser, Subjects *subjects);

static inline bool formula_is_whole_number(const Formula *formula) {
    return formula->kind == FORMULA_NUMBER && formula->number == (Number)(int64_t)formula->number;
}

/* Returns the subject's field if it is of the kind. A sentence with no subject is about the one
 * parameter of that kind. */
static inline InputField *match_subject_of_kind(LineParser *parser, const PhraseMatch *match,
                                                FieldKind kind) {
    const InputFields *variables = &parser->constraints->variables;
    if (match->subject && match->sequence && match->sequence->is_subscripted &&
        kind == FIELD_INTEGER) {
        return field_leaf(match->sequence)->kind == kind ? field_leaf(match->sequence) : NULL;
    }
    if (match->subject) {
        return match->field && match->field->kind == kind ? match->field : NULL;
    }
    InputField **found = LIST_FIND(each, variables, (*each)->kind == kind);
    return LIST_COUNT(each, variables, (*each)->kind == kind) == 1 ? *found : NULL;
}

/* Adds the rules that the formula lies between the match's two, either of which may be NULL. */
static inline bool match_add_bounds(LineParser *parser, const PhraseMatch *match,
                                    const Formula *bounded) {
    const Formula *low = match->formulas[0];
    const Formula *high = match->formulas[1];
    return bounded && (!low || parser_add_comparison(parser, low, RELATION_AT_MOST, bounded)) &&
           (!high || parser_add_comparison(parser, bounded, RELATION_AT_MOST, high));
}

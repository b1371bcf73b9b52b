/* A backtracking recursive-descent parser that turns the tokens of a line into rules. Each part of
 * the grammar has its own file, which mostly calls files below it in this list:
 *
 *     parse_lines.c        line       = clause, { "," | "and" | ";" | ".", clause }
 *     parse_clauses.c      clause     = ( comparison | sentence ), [ "for", conditions ]
 *     parse_sentences.c    sentence   = subjects, predicate, { "and", predicate } | fixed form
 *     phrases_*.c          the tables of predicates and fixed forms: see phrase.h
 *     parse_nouns.c        subjects   = "s and t", "the values of nums", "the pairs (u, v)"
 *                          value list = "0 or 1", "lowercase letters and digits"
 *     parse_comparisons.c  comparison = terms, { "<" | "<=" | "==" ..., terms }
 *     general_rules.c      what a comparison means if it has conditions or computed indexes
 *     parse_quantities.c   term       = "the number of nodes", "the depth of the tree" | formula
 *     parse_terms.c        formula    = "grid[i].length", "2 * 10^4"
 *     line_parser.c        the cursor, the defined names and the rules so far
 *
 * A parse_ function that fails may leave the cursor anywhere and may have added rules, so its
 * caller backtracks. An accept function that fails changes nothing. */
#pragma once

#include "inputs/model/rule.h"
#include "inputs/parse/line_lexer.h"

/* A name that a line defines: the n of `n == nums.length`, the u of `edges[i] = [u, v]`. */
typedef struct DefinedName {
    Text name;
    const Formula *formula;
} DefinedName;

typedef struct LexedLine {
    const char *text;
    LineTokens tokens;
    bool is_parsed;
} LexedLine;

typedef LIST_OF(LexedLine) LexedLines;

typedef struct LineParser {
    Arena *arena;
    Constraints *constraints; /* gets the rules, and new fields for the columns that lines name */
    LIST_OF(DefinedName) definitions;
    const LexedLine *line;
    size_t at;  /* the cursor: the index of the next token */
    size_t end; /* the index at which the current clause ends */

    /* Which array is the graph depends on all the lines that name columns and bound them. So lines
     * about a graph are read only after no other line can be. */
    bool reads_graphs;

    /* While the body of "... for 0 < i < n" is parsed, these are its conditions. The letters are
     * those of "for i < j" or "for i != j", in that order, or else 0. */
    Conditions conditions;
    char pair_letters[2];
    Relation pair_relation;
} LineParser;

typedef struct ParserCheckpoint {
    size_t at;
    size_t rules;
    size_t definitions;
} ParserCheckpoint;

/* Backtracking restores the cursor, and drops the rules and names added since the checkpoint. */
ParserCheckpoint parser_checkpoint(const LineParser *parser);
void parser_backtrack(LineParser *parser, ParserCheckpoint checkpoint);

/* The token `ahead` tokens after the cursor. Past the end of the clause, it is LINE_END. */
const LineToken *parser_peek(const LineParser *parser, size_t ahead);
bool parser_at_end(const LineParser *parser);

/* Consumes the tokens that match a pattern such as "is? sorted in|by order". Spaces separate the
 * tokens, `|` separates alternatives, and a final `?` makes a token optional. A word also matches
 * with a plural "s". parser_accept_word takes one token of such a pattern. */
bool parser_accept(LineParser *parser, const char *pattern);
bool parser_accept_word(LineParser *parser, Text choices);

/* Consumes "," or "and" or both. */
bool parser_accept_separator(LineParser *parser);

/* Consumes the bracket that matches `opener`. */
bool parser_accept_closer(LineParser *parser, const LineToken *opener);

/* Finds a parameter or a defined name, or returns NULL. */
const Formula *parser_look_up(const LineParser *parser, Text name);
void parser_define(LineParser *parser, Text name, const Formula *formula);

/* Adds a rule, after filling in its `line`, its `variables` and, if it has none, its `fields`.
 * Returns false if no single call has all the parameters that it mentions. */
bool parser_add_rule(LineParser *parser, Rule rule);

/* Adds the rule twice: as it is stated, and then with the cautious reading of its kind. */
bool parser_add_both_readings(LineParser *parser, Rule rule);

/* The constant length that some line gives to every such row, or 0 if none does. */
size_t parser_row_width(const LineParser *parser, const InputField *row);

/* parse_lines.c */

/* Adds a method with a variable for each parameter. Fails past the limits on those. */
bool constraints_add_method(Arena *arena, Constraints *constraints, const Signature *signature,
                            Error *error);

/* Parses a line that judge has written itself. Its rules are shown as coming from `shown_as`. */
bool parser_add_own_line(LineParser *parser, const char *line, const char *shown_as);

/* Parses the user's lines, and derives the rest. Returns NULL on a contradiction. */
const Constraints *parser_finish(LineParser *parser, const Strings *lines, Error *error);

/* column_guess.c */

/* Returns the rows whose columns it named. */
InputFields parser_guess_columns(LineParser *parser, const LexedLines *lines);

/* If a line went on to use the guessed columns, tells the user and fixes the width of the row. */
void parser_confirm_guess(LineParser *parser, InputField *row);

/* parse_clauses.c */

/* Parses exactly the tokens from `start` up to `end`, or changes nothing. */
bool parser_accept_clause(LineParser *parser, size_t start, size_t end);

/* parse_terms.c */

/* These two return NULL on failure. An undefined name gives a FORMULA_NAME. */
const Formula *parse_formula(LineParser *parser);
const Formula *parse_reference(LineParser *parser);

/* Turns a reference to a sequence into one to its length. Returns NULL for anything else. */
const Formula *parser_length_of(LineParser *parser, const Formula *sequence);

/* Returns the sum of a sequence's items, or of an item over its positions, or NULL. */
const Formula *parser_sum_of(LineParser *parser, const Formula *summed);

/* Whether a reference is one whose field says all: it has no offset and no computed index. */
bool reference_is_plain(const Formula *reference);

/* parse_quantities.c */

/* Parses a quantity in words, such as "the depth of the tree". Returns NULL, and takes nothing, if
 * there is none. */
const Formula *parser_accept_quantity(LineParser *parser);

/* Returns an aggregate over the innermost items of a sequence, or NULL if it has many positions. */
const Formula *parser_aggregate(LineParser *parser, FormulaKind kind, InputField *sequence,
                                Ranges set);

/* Appends a formula. For "Node.val" or "the number of nodes", appends one for each tree or list. */
bool parse_term(LineParser *parser, Formulas *terms);

/* Parses "the tree", "each list" or a name such as `root`, and appends the sequences meant. */
bool parse_node_sequences(LineParser *parser, Formulas *sequences);

/* Appends the parameters, or their innermost sequences, whose kind is from `first` to `last`.
 * Returns false if there is none. */
bool parser_all_sequences(LineParser *parser, Formulas *sequences, FieldKind first, FieldKind last);

/* Consumes "in the range [1, n]", "between 1 and n" or "from 1 to n". */
bool parser_accept_range(LineParser *parser, const Formula **low, const Formula **high);

/* Turns a reference to a sequence into one to its column `step`, or to WILDCARD. */
bool parser_step_into(LineParser *parser, Formula *reference, int step);

/* general_rules.c */

/* Adds a RULE_GENERAL with the parser's conditions. Its sides may still have names. */
bool parser_add_general(LineParser *parser, const Formula *left, Relation relation,
                        const Formula *right);

/* Replaces a name by its meaning, or returns NULL. In a program, `NM` is a product, and a bare `a`
 * stands for `a_i`. */
const Formula *parser_resolve_leaf(LineParser *parser, const Formula *leaf);

bool formula_is_character(const Formula *formula);

/* parse_comparisons.c */

bool parse_comparison(LineParser *parser);

/* Parses comparisons to the end of the clause, and adds no rules. */
bool parse_conditions(LineParser *parser, Conditions *conditions);

/* Adds the rules that one comparison stands for. Returns false if no rule can express it. */
bool parser_add_comparison(LineParser *parser, const Formula *left, Relation relation,
                           const Formula *right);

/* Adds the rule that a sequence has exactly this length. */
bool parser_add_length(LineParser *parser, InputField *sequence, Number length);

/* If an equation has one undefined name, and otherwise only lengths, defines that name. */
bool parser_define_by_equation(LineParser *parser, const Formula *left, const Formula *right);

/* parse_nouns.c */

/* What a sentence is about. */
typedef struct Subject {
    const Formula *formula;
    const InputField *whole; /* the X of "the values of X"; `formula` is then those values */
    InputFields tuple;       /* the fields of "the pairs (u, v)"; `formula` is then the first */
} Subject;

typedef LIST_OF(Subject) Subjects;

bool parse_subjects(LineParser *parser, Subjects *subjects);

/* Parses a list of the values that a field may take, and adds the rules. With `is_alphabet` ("s
 * consists of...") they are the values of its innermost items. */
bool parse_value_list(LineParser *parser, InputField *field, bool is_alphabet);

/* Parses such a list for a scalar field, and only returns its values. */
bool parse_value_set(LineParser *parser, const InputField *field, Ranges *set);

/* parse_sentences.c */

bool parse_sentence(LineParser *parser);

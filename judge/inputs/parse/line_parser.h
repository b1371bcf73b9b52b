/* Turns lines into rules. A line is one or more clauses, and a clause is a chain of comparisons
 * (read_comparison.c) or a sentence from a table of patterns (phrases.c). Both are built of
 * terms (read_term.c); a sentence also of subjects (read_subject.c) and sets (read_set.c). What
 * they say of two formulas becomes a rule in relate.c.
 *
 * A line counts only if it is read to its end. Otherwise all that it added is taken back.
 *
 * A read_ function that fails may leave the cursor anywhere; a take_ function leaves it alone. */
#pragma once

#include "inputs/model/rule.h"
#include "inputs/parse/line_lexer.h"

/* A name that a line gives a meaning: `n == nums.length`, `edges[i] = [u, v]`. */
typedef struct Definition {
    Text name;
    const Formula *formula;
} Definition;

typedef struct Line {
    const char *text;
    Lexemes lexemes;
    bool is_read;
} Line;

typedef LIST_OF(Line) Lines;

typedef struct Reading {
    Arena *arena;
    Constraints *constraints;
    LIST_OF(Definition) definitions;
    const Line *line;
    size_t at;
    size_t end; /* of the clause */
} Reading;

/* What had been learned at some point, for going back to it when an attempt fails. */
typedef struct Checkpoint {
    size_t rules;
    size_t definitions;
} Checkpoint;

Checkpoint take_checkpoint(const Reading *reading);
void forget_since(Reading *reading, Checkpoint checkpoint);

/* Adds the rules of the lines to `constraints`, and the lines that it cannot read to `unread`. */
void read_lines(Arena *arena, Constraints *constraints, const Strings *texts);

/* The lexeme so far ahead of the cursor. */
const Lexeme *peek_lexeme(const Reading *reading, size_t ahead);
bool at_clause_end(const Reading *reading);
bool take_sign(Reading *reading, const char *sign);

/* Takes words by a pattern such as "is? sorted in|by order": `|` parts alternatives, `?` makes one
 * optional, and any word may have an "s" added. */
bool take_words(Reading *reading, const char *pattern);
bool take_word(Reading *reading, Text choices);

/* Takes "," or "and" or both. */
bool take_separator(Reading *reading);

/* Takes the bracket that matches `opener`. */
bool take_closer(Reading *reading, const Lexeme *opener);

/* A parameter or a defined name; NULL for any other. */
const Formula *look_up_name(const Reading *reading, Text name);
void define_name(Reading *reading, Text name, const Formula *formula);

/* All of what is at the slot: a sequence itself, or a value. */
const Formula *formula_of_slot(Arena *arena, Slot *slot);

/* Fills in the line, and `slots` and `variables` where they follow from `slot`. False if no one
 * call has all that the rule mentions. */
bool add_rule(Reading *reading, Rule rule);

/* Makes a reference to a sequence one to its item: a column, or EVERY. False if it has none. */
bool step_into(Reading *reading, Formula *reference, int step);

/* NULL on failure. A word with no meaning gives a FORMULA_NAME. */
const Formula *read_formula(Reading *reading);
const Formula *read_reference(Reading *reading);
/* Adds a formula, or one for each tree or list that "Node.val" or "number of nodes" speaks of. */
bool read_term(Reading *reading, Formulas *terms);
/* "tree", "each list", "root": adds them as sequences. */
bool read_node_holders(Reading *reading, Formulas *holders);
/* Adds every tree and list. False if there is none. */
bool find_node_holders(Reading *reading, Formulas *holders);

/* "in the range [1, n]", "between 1 and n", "from 1 to n". */
bool take_range(Reading *reading, const Formula **low, const Formula **high);

bool read_comparison(Reading *reading);

/* How many of a formula's parts stand for many places, and how many are names with no meaning. */
size_t count_repeated(Reading *reading, const Formula *formula);
size_t count_unknown(Reading *reading, const Formula *formula);

bool add_comparison(Reading *reading, const Formula *left, Relation relation, const Formula *right);
/* Takes an equation with one unknown name, and otherwise only lengths, as that name's meaning. */
bool define_by_equation(Reading *reading, const Formula *left, const Formula *right);

typedef struct Subject {
    const Formula *formula;
    const Slot *whole; /* for "the values of X", X; the formula is then those values */
    Slots tuple;       /* for "the pairs (u, v)"; the formula is then the first */
} Subject;

typedef LIST_OF(Subject) Subjects;

bool read_subjects(Reading *reading, Subjects *subjects);
bool read_sentence(Reading *reading);

/* Reads the values that a slot may take, and adds the rules. With `is_alphabet` they are those of
 * the innermost items ("consists of"), else of the slot itself ("is"). */
bool read_set(Reading *reading, Slot *slot, bool is_alphabet);

/* Not 0 if a line gives every such row one constant length. */
size_t stated_width(const Constraints *constraints, const Slot *row);

/* Where no line says what `u_i` and `v_i` are, takes them as the columns of an array of rows, in
 * the order that they are first named. Returns those rows, for bound_guessed_rows once the lines
 * are read again. */
Slots guess_columns(Reading *reading, const Lines *lines);
void bound_guessed_rows(Reading *reading, const Slots *rows);

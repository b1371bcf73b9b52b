/* Imports a problem's statement, which may be pasted text, HTML or Markdown.
 *
 * One Statement record passes through the stages below, in order, and each stage fills in more of
 * it or of its draft. The examples become the cases. The signature is guessed from their values,
 * and is corrected by any code that declares it. The sentences say how answers are to be judged.
 *
 * Much of this is guesswork, so two rules hold throughout. A guess that could change a verdict gets
 * a note in the draft. And where a wrong guess could fail a right solver, the problem is set up to
 * give UNSURE instead. */
#pragma once

#include "base/document.h"
#include "import/draft/draft.h"
#include "import/statement/statement_lines.h"
#include "language/language.h"

typedef enum ExampleKind {
    EXAMPLE_CALL,   /* a function's arguments and result */
    EXAMPLE_DESIGN, /* two arguments: the calls' names, and their arguments */
    EXAMPLE_TEXT,   /* one argument: standard input */
} ExampleKind;

/* All its values are checked JSON. */
typedef struct StatementExample {
    size_t number; /* from 1, counting those that were left out */
    Strings names; /* of the arguments; empty if they are not named */
    Texts arguments;
    Text expected;
    StatementLines explanation;
    const char *prefix_of; /* the argument whose first elements are the answer, or NULL */
    bool has_bits;         /* a number was written in binary */
    bool
        has_prose_answer; /* it read "no cycle" or the like, and `expected` is its number or null */
} StatementExample;

typedef LIST_OF(StatementExample) StatementExamples;

typedef struct Statement {
    Arena *arena;
    Draft *draft;

    StatementLines lines; /* of the whole page; the parts below share them */
    bool is_plain;        /* it is pasted text, and not HTML or Markdown */

    const char *title;               /* NULL if it has none */
    StatementLines body;             /* the whole statement below its title */
    StatementLines description;      /* the body up to its first example */
    StatementLines constraint_lines; /* a part of the body */
    StatementLines footer;           /* the rest of the page, where starter code may be */

    StatementExamples examples;
    ExampleKind kind;
    bool has_example_table;

    Strings sentences;   /* of the description */
    Strings constraints; /* `constraint_lines`, as problem.json would have them */

    Signatures signatures;     /* empty for a program */
    const Signature *declared; /* the function as a solver or starter code has it, or NULL */
} Statement;

/* statement_text.c: sets `lines` and `is_plain`. */
bool statement_read_lines(Statement *statement, const Document *document, Error *error);

/* sections.c: sets the title and the parts. The second function returns them as statement.md, in
 * which pasted text gets its headings, lists and code back. */
void statement_find_sections(Statement *statement);
Text statement_as_markdown(const Statement *statement);

/* labelled_examples.c and table_examples.c: each reads one form of examples. The first returns
 * false if the statement has no "Input" label. An example that cannot be read with certainty is
 * left out, with a note. */
bool statement_read_labelled_examples(Statement *statement, const StatementLines *lines);
void statement_read_table_examples(Statement *statement, const StatementLines *lines);

/* explanations.c: the first sets `prefix_of`, if every explanation shows the items that its output
 * only counts. The second returns the further answers that an explanation calls right. */
void statement_read_stated_prefixes(Statement *statement);
Texts example_other_answers(const Statement *statement, const StatementExample *example);

/* statement_constraints.c: restores the exponents that a paste has flattened, and sets
 * `constraints`. */
void statement_read_constraints(Statement *statement);

/* The function, or the class's members, that some code declares for the examples. */
typedef struct StarterCode {
    const Language *language;
    Entries entries;          /* empty if no code fits the examples */
    const char *solver_fault; /* why the user's solver does not fit, or NULL */
} StarterCode;

/* starter_code.c: looks in the file `solver`, which may be NULL, and then in the page's code. The
 * code must fit `signatures`, or the examples alone if that list is empty. */
StarterCode statement_find_starter_code(const Statement *statement, const char *solver,
                                        Signatures signatures);

/* node_shapes.c: the first returns the shape that solvers call `Node`, if the parameter has one,
 * and otherwise NULL. The second tells whether its arrays are of NestedInteger. The third rewrites
 * examples that show only an iterator's items as the calls of a design class. */
const Shape *statement_shape_of(const Statement *statement, const char *name, const Texts *values);
bool statement_has_nested_integers(const Statement *statement, const char *name);
void statement_list_iterator_calls(Statement *statement);

/* node_roles.c: gives roles to a function's signature, and leaves out the examples that do not suit
 * them. */
void statement_assign_roles(Statement *statement);

/* node_roles.c: reads an output about nodes that is no value, such as "no cycle" or [1,#,2,#]. */
bool example_read_node_answer(Arena *arena, StatementExample *example, Text output);

/* node_roles.c: the evidence that unsupported_kinds.c shares. The first returns the sentence that
 * calls a parameter a node, where it has no role and the examples write it as a number, or NULL. */
const char *statement_calls_a_node(const Statement *statement, size_t index);
bool statement_returns_its_input(const Statement *statement);
#define ARRAY_OF_NODES "\\bgiven all the nodes of .* as an array"
#define NARY_WORDS "\\bn-?ary\\b|\\bn ?叉树|\\bany number of children\\b"
#define CYCLE_WORDS "\\b(cycle|loop)s?\\b|\\btail\\b.*\\b(points|connects|links) (back )?to\\b|环"
#define DEEP_COPY                                                                                  \
    "\\bdeep[ -](copy|clone)|\\breturn (a|the) (copy|clone)\\b|^(copy|clone) (an?|the) |深拷贝"

/* signature_inference.c: sets `signatures` and `declared`, and leaves out the examples that do not
 * fit them. */
void statement_infer_signatures(Statement *statement, const char *solver);

/* statement_constraints.c: changes a function's int parameter to long if the constraints let it
 * pass 32 bits. */
void statement_widen_integers(Statement *statement);

/* several_answers.c: sets the keys "order" and "several_answers", from the sentences of the whole
 * statement, and returns whether there are several. The second function sets "several_answers", and
 * quotes the sentence in a note. */
bool statement_set_answer_keys(const Statement *statement, const Strings *sentences);
void statement_allow_several_answers(const Statement *statement, const char *sentence);

/* stated_settings.c: sets the keys for tolerance, limits, letter case and white space. */
void statement_set_stated_keys(const Statement *statement, const Strings *sentences);

/* input_keys.c: sets the key "constraints", and a program's format. A line that contradicts the
 * others or an example is left out with a note, so that the problem loads and passes `judge check`.
 */
void statement_set_input_keys(const Statement *statement);

/* unsupported_kinds.c: if judge cannot run this kind of problem, returns its name, such as "a SQL
 * problem", and sets `evidence` to the words that show it. Otherwise returns NULL. */
const char *statement_unsupported_kind(const Statement *statement, const char **evidence);

/* examples.c has the rest, which several stages use. */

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

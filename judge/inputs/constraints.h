/* A problem's constraints are lines such as `1 <= nums.length <= 10^4` or "nums is sorted". They
 * are parsed once into rules, and the same rules validate, generate and shrink inputs. Everything
 * in this folder is pure and seeded. Each room uses only rooms above it in this list:
 *
 *     model/     fields (`nums[i]`), their values, rules about them, and range propagation
 *     property/  promises about a whole value, such as "is a tree": how to test and to keep each
 *     parse/     lines -> tokens -> rules -> the legal range of each field
 *     validate/  input -> the first rule that it breaks; the bounds that cases reach
 *     generate/  seed -> a legal input, made afresh or from a known one
 *     shrink/    input -> smaller legal inputs
 *
 * Other folders pass inputs as checked JSON, in any form that a case may use, or as a program's
 * text, and only model/input.c reads or writes that. A Constraints never changes after parsing, so
 * threads may share it. */
#pragma once

#include "base/string_list.h"
#include "value/signature.h"

typedef struct Constraints Constraints;

/* Parses `lines` against `signatures`, which holds one function, or a design class's constructor
 * and methods. The signatures and the lines' strings must outlive the result. A line that is not
 * understood is not an error: see constraints_gaps. If lines contradict each other, returns NULL
 * with an error that quotes them and has no place. */
const Constraints *constraints_parse(Arena *arena, const Signatures *signatures, bool is_design,
                                     const Strings *lines, Error *error);

/* How a program's input is laid out: the keys "input_format" and "case_format". */
typedef struct InputLayout {
    Strings lines;
    Strings test_lines;
    Texts samples; /* some inputs, which show whether a value is an integer, a real or text */
} InputLayout;

/* For a message that asks for a layout. */
#define INPUT_FORMAT_EXAMPLE                                                                       \
    "\"input_format\": [\"N\", \"a_1 ... a_N\"], \"constraints\": [\"1 <= N <= 100\", \"0 <= a_i " \
    "<= 10^9\"]"

/* Like constraints_parse, for a program. The error may also quote a line of the layout. */
const Constraints *constraints_parse_layout(Arena *arena, const InputLayout *written,
                                            const Strings *lines, Error *error);

/* Whether a line of a layout stands for one of several tests, as `case_1` does. */
bool layout_line_is_test(const char *line);

/* With this line, a problem's author declares that every input that obeys the others is legal. */
#define NO_OTHER_CONSTRAINTS "There are no other constraints"

/* The ways in which the parsed constraints may differ from what the problem's author meant. */
typedef struct ConstraintGaps {
    Strings unread;    /* lines that were not understood in full, and are ignored */
    Strings defaulted; /* parameters that no line bounds, which are generated with small defaults */
    Strings guesses;   /* a sentence for each array whose columns had to be guessed */
    bool is_complete;  /* one of the lines is NO_OTHER_CONSTRAINTS */
} ConstraintGaps;

const ConstraintGaps *constraints_gaps(const Constraints *constraints);

/* Whatever the constraints allow, a generated argument has at most about this many values. */
enum {
    LARGEST_GENERATED_TOTAL = 1000000
};

/* The *size* of an input is the length of its longest argument (in items, characters or nodes), or
 * the number of calls after a design class's constructor. If no argument has a length that can
 * vary, it is the magnitude of the largest integer argument. */
typedef struct SizeRange {
    size_t smallest;
    size_t largest;
    bool is_capped;  /* larger inputs are legal, but exceed LARGEST_GENERATED_TOTAL */
    bool is_default; /* no line bounds the size: stress stays small, and timing goes to `largest` */
    bool is_number;  /* the size is an integer argument, not a length */
    const char *quantity; /* what the size measures: `nums.length`, `n`; NULL if nothing can vary */
} SizeRange;

/* The sizes at which inputs can be generated. */
SizeRange constraints_sizes(const Constraints *constraints);

/* Returns 0 for an input that does not fit the signature. */
size_t input_size(const Constraints *constraints, Text input);

/* Whether the lines give the parameter, or its items, a bound that does not fit in 32 bits. */
bool constraints_need_long(const Constraints *constraints, const char *parameter);

/* Why an input is not legal. `place` and `line` are NULL if it does not fit the signature. */
typedef struct Violation {
    const char *place;   /* `player1[0]`, `nums.length` */
    const char *line;    /* the line that it breaks, as written */
    const char *message; /* `player1[0] is 11, which breaks "0 <= player1[i] <= 10"` */
    Text span;           /* the part of the input to point at */
} Violation;

/* Whether the input fits the signature and obeys every line that was understood. */
bool constraints_check(Arena *arena, const Constraints *constraints, Text input,
                       Violation *violation);

/* A line such as "the answer fits in 32 bits" makes an input legal only if its right answer does.
 * These say whether there is such a line, and whether an answer obeys them all. */
bool constraints_bound_answer(const Constraints *constraints);
bool constraints_allow_answer(const Constraints *constraints, Text answer);

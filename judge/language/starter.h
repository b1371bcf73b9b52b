/* The file that `judge new` gives a solver to start from. A language describes its own in a table
 * of templates, in which `$word` is a blank to fill. */
#pragma once

#include "base/string_list.h"
#include "value/signature.h"

typedef enum NameRole {
    NAME_FUNCTION,
    NAME_CLASS,
    NAME_METHOD,
    NAME_PARAMETER,
} NameRole;

/* One function, constructor or method, as it is being written. */
typedef struct Stub {
    Arena *arena;
    const struct Starter *starter;
    Signature signature;     /* with the language's own names */
    NameRole role;           /* NAME_CLASS for a constructor */
    const char *class_name;  /* NULL for a function */
    const Parameter *answer; /* the parameter that is changed in place, or NULL */
    Strings *taken;          /* the names that its parameters have so far */
} Stub;

/* How a type is spelled, and what a body returns until it is written. */
typedef struct TypeSpelling {
    const char *name; /* NULL where the language has no such type */
    const char *zero;
} TypeSpelling;

/* A line that a strict solver needs at its top if it has one of the words. */
typedef struct Prerequisite {
    const char *words; /* between spaces */
    const char *line;
} Prerequisite;

typedef struct Starter {
    TypeSpelling types[TYPE_UNSUPPORTED]; /* the name of TYPE_NODE is a template for shape_fill */
    TypeSpelling array;                   /* the name has $item, and the zero may have $type */
    int deepest_result; /* the most levels of arrays that can be returned; 0 for any number */

    const char *reserved;         /* the words that cannot be names, between spaces */
    const char *reserved_methods; /* optional: in their place, for methods */
    const char *(*spell)(Arena *arena, const char *name, NameRole role); /* optional */

    const char *parameter;          /* $name, $type */
    const char *in_place_parameter; /* optional: in its place, where that holds the answer */
    const char *receiver;           /* optional: a method's first parameter */
    bool is_receiver_in_all;        /* functions and constructors have it too */
    const char *result;             /* $type; this becomes a stub's $result */
    const char *no_result;
    const char *statement;    /* $zero; the body of a stub with a result */
    const char *no_statement; /* optional: that of one without */
    const char *comment;      /* what starts a line comment */

    /* Optional: a stub's parameters and body, where the templates above are not enough. */
    void (*add_parameters)(const Stub *stub, Strings *parameters);
    void (*add_statements)(const Stub *stub, Strings *lines);
    /* Optional: the lines of a stub's $notes. */
    void (*add_notes)(const Stub *stub, Strings *lines);

    /* The definition of a node, as a template for shape_fill. A solver that needs it is shown it in
     * a comment. */
    const char *node;
    const char *node_imports;    /* optional */
    const struct Starter *boxed; /* optional: has the type and the definition for a boxed shape */

    Prerequisite prerequisites[3];

    /* These have $name, $class, $prefix (the class, starting in lower case), $parameters, $result,
     * $notes and $body. A blank that fills several lines repeats what is before it on each. */
    const char *function;
    const char *constructor; /* it opens the class */
    const char *method;
    const char *class_end;
    const char *destructor; /* optional: left out if the class has its own method "free" */
    const char *program;    /* only $body */
} Starter;

/* Why the language cannot declare the signatures, as a clause; NULL if it can. */
const char *starter_obstacle(Arena *arena, const Starter *starter, const Signatures *signatures,
                             bool is_design);

/* `answer` names the parameter that holds the answer; with NULL, the signature decides. */
Text starter_function(Arena *arena, const Starter *starter, const Signature *signature,
                      const char *answer);
Text starter_class(Arena *arena, const Starter *starter, const Signatures *signatures);

/* The function or class with the imports that a practice site would supply to its `words`. */
Text starter_with_prerequisites(Arena *arena, const Starter *starter, Text declaration,
                                const Strings *words);

/* A program whose body is a comment of these lines. */
Text starter_program(Arena *arena, const Starter *starter, const Strings *advice);

/* For the languages' own hooks. */
const char *stub_type(const Stub *stub, Type type);
/* The name, changed if it is reserved or another parameter has it. */
const char *stub_claim(const Stub *stub, const char *name);
/* A `spell` that starts each method with a capital. */
const char *starter_capitalize(Arena *arena, const char *name, NameRole role);

/* An outline lists what a source file declares. It is read from the file's tokens, without
 * compiling it. Reading never fails: a file with a syntax error gives whatever can be made out,
 * and its compiler later says what is wrong. */
#pragma once

#include "base/string_list.h"
#include "source/tokenizer.h"
#include "value/type.h"

typedef enum Passing {
    PASS_BY_POSITION,
    PASS_BY_KEYWORD,
    PASS_THE_REST, /* it is variadic */
} Passing;

/* How a language passes optional and variadic arguments. */
typedef enum Convention {
    CALLS_PLAIN,         /* only the last arguments can be left out */
    CALLS_WITH_KEYWORDS, /* Python */
    CALLS_WITH_GAPS,     /* JavaScript, where `undefined` stands for the default */
    CALLS_GATHER_REST,   /* Java and Go, where a variadic parameter is passed as one array */
} Convention;

/* What a function's body does with a parameter. */
typedef enum ParameterUse {
    USE_AS_FUNCTION = 1,
    USE_AS_NODE = 2,        /* of a list or a binary tree */
    USE_AS_OTHER_CLASS = 4, /* one that a site supplies, such as a graph's node */
} ParameterUse;

/* A parameter or a result. */
typedef struct Declared {
    const char *name;     /* "" for a result, or where the source gives none */
    const char *spelling; /* the type as written, without the name and default; "" if undeclared */
    Text documented;      /* the type that a comment gives it: see type_hints.h */
    Type type;            /* TYPE_ANY where undeclared, or where an alias cannot be followed */
    Type site_type;       /* set where it names a class of the sites: see site_classes.h */
    bool is_optional;     /* it has a default, or takes any number of arguments */
    bool is_guessed;      /* its type comes from its name or its use: see type_hints.h */
    Passing passing;
    size_t position; /* among the function's parameters */
    unsigned uses;   /* ParameterUse flags; only in languages that need no declared types */
} Declared;

typedef LIST_OF(Declared) DeclaredList;

/* A function or method that can be called from outside: nested functions and lambdas are not. */
typedef struct Function {
    const char *name;        /* a constructor has its class's name, except in Rust and Go */
    const char *owner;       /* its class, impl or receiver; NULL for a free function */
    const char *declaration; /* its head as written, on one line, for messages */
    size_t line;
    DeclaredList parameters; /* without self, this or the receiver */
    Declared result;
    bool is_public;
    bool is_static; /* a method that needs no object */
    bool is_constructor;
    bool has_type_parameters; /* `template <…>` before it, or `<…>` or `[…]` after its name */
    bool is_called; /* another function uses it; itself, `main` and top-level code do not count */
    bool is_test;   /* it is named as a test and calls others; its calls do not count */
    bool returns_nothing; /* it is void, or has no types and no `return` with a value */
    bool is_overloaded;
    bool takes_any_keyword; /* Python's `**options` */
    bool uses_random;       /* it names a source of random numbers */
    Convention convention;

    /* These are set only in a copy that stands for one way to call the function: see
     * engine/plan/call_forms.h. */
    const struct Function *declared_as;
    const Declared *gathered; /* the arguments from its position on are passed as one array */
} Function;

typedef LIST_OF(Function) Functions;

/* A declared type that admits null, and is not a node, is TYPE_ANY. */
typedef struct Outline {
    Syntax syntax;            /* that it was read by, for whoever needs its tokens */
    Functions functions;      /* in source order; never `main` */
    Functions variables;      /* variables that may hold a function, as in `f = cache(g)` */
    bool is_program;          /* it has a `main`, or top-level code that reads input or prints */
    bool reads_input;         /* it names standard input, or a function that reads it */
    bool uses_random;         /* it names a source of random numbers */
    bool follows_other_links; /* it reads a member such as `.neighbors` that it never sets */
    const Shape *node_shape;  /* what `Node` means, once that is settled; else NULL */
    const char *main_class;   /* Java: the class whose `main` it is */
    Strings main_classes;     /* Java: all that have one */
    const char *package;      /* Java and Go: from the `package` line; NULL with none */
    size_t package_end;    /* the offset at which that name ends, in Java after its `;`; else 0 */
    Strings classes;       /* the types it defines at the top level: classes, structs, aliases */
    Strings defined;       /* every name it defines or imports at the top level, macros too */
    Strings words;         /* every distinct identifier outside comments and strings */
    Strings unbound_calls; /* the words that it only ever calls, and never defines */
    Strings imports;       /* as written: `<vector>`, `util.h`, `os.path`, `./util`, `math/rand` */
} Outline;

/* A language that can call functions has one of these. The text is UTF-8. */
typedef Outline OutlineReader(Arena *arena, Text text);

/* Returns the outline of a program in a language that has no reader. It has `words`, `imports` and
 * `reads_input`, and no functions. The last three arguments are as in a Language, and may be NULL.
 */
Outline outline_of_program(Arena *arena, Text text, const char *line_comment,
                           const char *import_keyword, const char *input_words);

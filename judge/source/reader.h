/* What the languages' readers share. A file goes one way: the tokenizer makes tokens, the
 * language's `read` walks them and reports what they declare, and then the types are mapped, the
 * calls are traced and the outline is filled in. So a reader only says where things are. */
#pragma once

#include "source/names.h"
#include "source/outline.h"
#include "source/tokenizer.h"

/* Bounds that only a hostile file meets, and that keep the stack small and the time linear. */
enum {
    NESTING_LIMIT = 32,
    NAMESAKE_LIMIT = 64,
};

typedef struct WrittenParameter {
    const Token *name; /* NULL if it has none */
    WrittenType type;
    bool is_optional;
    bool takes_the_rest; /* of the arguments */
    bool is_keyword_only;
} WrittenParameter;

/* A function as a reader finds it. */
typedef struct Definition {
    Name *name;
    Name *owner;
    const Token *name_token;
    const Token *receiver; /* where the source chooses its own name for `this` */
    Span head;
    Span extent; /* the head, the body, and whatever else in it may use other functions */
    LIST_OF(WrittenParameter) parameters;
    WrittenType result;
    bool is_private;
    bool is_static;
    bool is_constructor;
    bool takes_any_keyword;
    bool is_main;
    bool is_hidden;   /* no entry, though it may use others: an operator, a macro, a prototype */
    bool is_replaced; /* hidden by a later definition of its name */
    bool is_called;
    bool is_test;
    const Name *served;          /* a replaced function that called it */
    struct Definition *namesake; /* the function of the same name before it */
    size_t required;             /* how many parameters are not optional; set while tracing */
} Definition;

/* Visits the functions of one name, latest first. */
#define FOR_EACH_NAMESAKE(item, first)                                                             \
    for (Definition *item = (first), *item##_end = namesakes_end(item); item != item##_end;        \
         item = item->namesake)

Definition *namesakes_end(Definition *first);

typedef enum TypeRole {
    ROLE_PLAIN,
    ROLE_QUALIFIER, /* says nothing of the value: const */
    ROLE_SEQUENCE,  /* an array of its first argument */
    ROLE_TUPLE,     /* an array of its arguments */
    ROLE_WRAPPER,   /* its first argument */
    ROLE_OPTIONAL,  /* its first argument, or null */
    ROLE_UNION,     /* one of its arguments */
} TypeRole;

typedef struct TypeWords {
    const char *words; /* choices */
    TypeRole role;
    Type type; /* for ROLE_PLAIN */
} TypeWords;

typedef enum SquareBrackets {
    SQUARE_AFTER_ITEM,     /* int[]; with nothing before them, a tuple or a slice */
    SQUARE_BEFORE_ITEM,    /* []int */
    SQUARE_HOLD_ARGUMENTS, /* list[int] */
} SquareBrackets;

typedef struct Reader Reader;

typedef struct Dialect {
    Syntax syntax;
    void (*read)(Reader *reader, Span file);

    const TypeWords *types; /* the last has no words */
    SquareBrackets square_brackets;
    bool pointers_are_arrays;
    bool char_pointers_are_strings;
    bool strings_hold_types;
    TypeBase unwritten_result;

    const char *accessors;    /* choices: what stands between an object and its member */
    const char *self_words;   /* choices */
    const char *declarers;    /* choices: they declare the next name. NULL where a type does */
    bool has_overloads;       /* and methods are called by their bare names */
    bool sees_outer_methods;  /* a bare name may be a method of another class */
    bool variables_are_apart; /* a variable never hides a function, nor holds one by its name */
    bool fields_are_apart;    /* `a.b` with no call is never a method */
    bool last_definition_wins;
    Convention convention;

    const char *input_words;      /* choices: the words of a file that reads its input */
    const char *input_and_output; /* choices: the words that make top-level code a program */
    const char *settings;         /* choices: library calls that do not */
} Dialect;

struct Reader {
    Text text;
    Arena *arena;   /* for the outline */
    Arena *scratch; /* for the rest */
    const Dialect *dialect;
    Names names;
    LIST_OF(Definition *) definitions;
    LIST_OF(Span) code; /* the top-level statements that run something */
    Outline outline;
    int depth;
    bool has_unseen_names; /* it takes in names that it does not list, as from a local header */
};

Outline read_outline(Arena *arena, const Dialect *dialect, Text text);

Name *reader_name(Reader *reader, const Token *token);

/* Whether one more level may be read. If so, reader_leave must follow. */
bool reader_enter(Reader *reader);
void reader_leave(Reader *reader);

/* The reader fills in the rest. A free function's name is also defined. */
Definition *reader_add_function(Reader *reader, Name *owner, const Token *name, Span extent);
Definition *reader_add_named(Reader *reader, Name *owner, Name *name, const Token *at, Span extent);
void reader_add_parameter(Reader *reader, Definition *function, WrittenParameter parameter);

/* Lists a variable if its value may be a function: another name, or what a call returns. */
void reader_add_variable(Reader *reader, Name *owner, const Token *name, Span value);

/* These take NULL, or a token that is not a word, and then do nothing. */
void reader_define(Reader *reader, const Token *name);
void reader_define_imported(Reader *reader, const Token *name);
/* With an empty `type`, it is a type of which no more is known. */
void reader_add_alias(Reader *reader, const Token *name, WrittenType type, bool is_top_level);
Name *reader_add_class(Reader *reader, const Token *name, bool is_top_level);

/* Takes a bracketed list of type parameters off, if `opener` starts one. */
void reader_take_generics(Reader *reader, Span *rest, const char *opener);

/* It borrows the text until the outline is made. */
void reader_add_import(Reader *reader, Text import);
void reader_add_code(Reader *reader, Span statement);

/* This is what the languages' declaration readers share. A language describes itself in a
 * Dialect. The tokenizer makes tokens, and the dialect's `read` walks them and reports the
 * declarations with the reader_* functions. The shared passes at the end of this file then work
 * out the types and the calls, and fill in the Outline. */
#pragma once

#include "source/outline.h"
#include "source/tokenizer.h"

/* These bounds keep the stack small and the time linear. Only a hostile file reaches them. */
enum {
    NESTING_LIMIT = 32,
    NAMESAKE_LIMIT = 64,
};

/* A type as the source writes it. In C, the declared name stands in the middle of its type, as
 * in `int grid[][3]`. */
typedef struct WrittenType {
    Span tokens;
    const Token *omitted; /* that name, or NULL */
} WrittenType;

typedef enum Meaning {
    MEANING_UNKNOWN,
    MEANING_OPAQUE, /* it may be a type that cannot be seen: an import, or a generic's `T` */
    MEANING_CLASS,
    MEANING_ALIAS,
    MEANING_ALIAS_BEING_FOLLOWED,
    MEANING_ALIAS_FOLLOWED,
} Meaning;

/* What has been learned about one distinct word of a file. */
typedef struct Name {
    Text text;
    struct Name *children[4]; /* in the reader's hash trie */
    const char *string;       /* the outline's copy, once it needs one */
    unsigned lists;           /* a bit for each of the outline's lists that has it */
    Meaning meaning;
    WrittenType alias;
    Type followed;                 /* the type that the alias stands for, once it is known */
    const Token *class_token;      /* where its latest class is defined */
    struct Definition *definition; /* the latest function of this name */
    struct Definition *local_to;   /* the latest function found to have a variable of this name */
    bool is_imported;
    bool is_open_namespace; /* `using namespace` names it */
    bool is_used_outside;   /* a function that is not its own method names it */
    bool is_reached;        /* top-level code names it, directly or through calls */
    bool is_ever_called;
    bool is_bound;     /* it is defined somewhere, or used other than in a call */
    bool is_variable;  /* it is assigned to somewhere, or is a parameter */
    bool is_own_field; /* as in `self.name = …` or `{name: …}` */
} Name;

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
    bool infers_result; /* if its type is not written, the compiler works it out */
    bool is_private;
    bool is_static;
    bool is_constructor;
    bool takes_any_keyword;
    bool is_main;
    bool is_hidden;   /* it is left out of the outline: an operator, a macro, a prototype */
    bool is_replaced; /* hidden by a later definition of its name */
    bool is_called;
    bool is_test;
    const Name *replaced_caller; /* a replaced function that called it */
    struct Definition *next;     /* in the order in which they were found */
    struct Definition *namesake; /* the function of the same name before it */
    size_t required;             /* how many parameters are not optional; set while tracing */
} Definition;

#define FOR_EACH_DEFINITION(item, reader)                                                          \
    for (Definition *item = (reader)->first; item; item = item->next)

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

/* A row of a dialect's table of the words that types are written with. */
typedef struct TypeWords {
    const char *words; /* choices */
    Type type;         /* for ROLE_PLAIN */
    TypeRole role;
} TypeWords;

typedef enum SquareBrackets {
    SQUARE_AFTER_ITEM,     /* int[]; with nothing before them, a tuple or a slice */
    SQUARE_BEFORE_ITEM,    /* []int */
    SQUARE_HOLD_ARGUMENTS, /* list[int] */
} SquareBrackets;

typedef struct Reader Reader;

/* All that the shared code needs to know of a language whose declarations are read. */
typedef struct Dialect {
    Syntax syntax;
    void (*read)(Reader *reader, Span file);

    const TypeWords *types; /* the last has no words */
    SquareBrackets square_brackets;
    bool pointers_are_arrays;
    bool char_pointers_are_strings;
    bool strings_hold_types;
    bool marks_nullable_types; /* with a `?` after them */
    TypeBase unwritten_result;

    const char *accessors;    /* choices: what stands between an object and its member */
    const char *self_words;   /* choices */
    const char *declarers;    /* choices: they declare the next name. NULL where a type does */
    bool has_overloads;       /* it also means that methods are called by their bare names */
    bool sees_outer_methods;  /* a bare name may be a method of another class */
    bool variables_are_apart; /* a variable never hides a function, nor holds one by its name */
    bool fields_are_apart;    /* `a.b` with no call is never a method */
    bool last_definition_wins;
    Convention convention;

    const char *input_words;      /* choices: the words of a file that reads its input */
    const char *input_and_output; /* choices: the words that make top-level code a program */
    const char *settings;         /* choices: library calls that do not make it one */
} Dialect;

/* The state of reading one file. */
struct Reader {
    Text text;
    Arena *arena;   /* for the outline */
    Arena *scratch; /* for the rest */
    const Dialect *dialect;
    Name *names; /* the root of a hash trie */
    Definition *first;
    Definition *last;
    LIST_OF(Span) code; /* the top-level statements that run something */
    Outline outline;
    int depth;
    bool has_unseen_names; /* it takes in names that it does not list, as from a local header */
};

Outline read_outline(Arena *arena, const Dialect *dialect, Text text);

/* These return the one record of a text, or of a token's. It borrows the text, and never moves. */
Name *reader_intern(Reader *reader, Text text);
Name *reader_name(Reader *reader, const Token *token);

/* Returns whether one more level of nesting may be read. If so, reader_leave must follow. */
bool reader_enter(Reader *reader);
void reader_leave(Reader *reader);

/* These add a function, whose other fields the caller then fills in. reader_add_function also
 * defines the name of a free function. */
Definition *reader_add_function(Reader *reader, Name *owner, const Token *name, Span extent);
Definition *reader_add_named(Reader *reader, Name *owner, Name *name, const Token *at, Span extent);
void reader_add_parameter(Reader *reader, Definition *function, WrittenParameter parameter);

/* Lists a variable if its value may be a function: another name, or what a call returns. */
void reader_add_variable(Reader *reader, Name *owner, const Token *name, Span value);

/* The next four do nothing if `name` is NULL or is not a word. */
void reader_define(Reader *reader, const Token *name);
void reader_define_imported(Reader *reader, const Token *name);
/* `type` may contain `name`, as in a typedef. If it is empty, nothing more is known of the type. */
void reader_add_alias(Reader *reader, const Token *name, Span type, bool is_top_level);
Name *reader_add_class(Reader *reader, const Token *name, bool is_top_level);

/* Takes a bracketed list of type parameters off, if `opener` starts one. */
void reader_take_generics(Reader *reader, Span *rest, const char *opener);

/* The reader borrows the text until the outline is made. */
void reader_add_import(Reader *reader, Text import);
void reader_add_code(Reader *reader, Span statement);

/* Returns the name in a declaration of C, C++ or Java that has no initializer, or NULL. `has_type`
 * is false for a declarator that follows a comma, as `*b` does in `int a, *b`. */
const Token *declarator_name(Span declaration, bool has_type);

/* Adds a parameter of such a language. `parameter` includes its default, if it has one. */
void declarator_add_parameter(Reader *reader, Definition *function, Span parameter);

/* The passes that follow a language's `read`, each in the file that its name starts with. */

/* Returns the Type that is written. It follows the file's aliases. */
Type written_type_map(Reader *reader, WrittenType written);

/* Sets `is_called` and `is_test` in the reader's definitions. */
void calls_trace(Reader *reader);

/* Sets the outline's `reads_input`, `uses_random`, `follows_other_links` and `unbound_calls`. */
void usage_read_file(Reader *reader, Span file);

/* Returns the ParameterUse flags of one of the function's parameters. */
unsigned usage_of_parameter(const Definition *function, const Token *name);

/* Returns whether the code names a source of random numbers. */
bool usage_has_random(Span code);

/* Returns whether the file's top-level code makes it a program. Code that only prepares for a
 * function, by filling a table or raising the recursion limit, does not. The outline must have its
 * functions already. */
bool usage_makes_a_program(Reader *reader);

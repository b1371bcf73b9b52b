/* One record for each distinct name in a file, holding what has been learned about it. */
#pragma once

#include "source/token.h"
#include "value/type.h"

/* A type as the source writes it. In C, what it declares stands in the middle: `int grid[][3]`. */
typedef struct WrittenType {
    Span tokens;
    const Token *omitted; /* that name, or NULL */
} WrittenType;

typedef enum Meaning {
    MEANING_UNKNOWN,
    MEANING_OPAQUE, /* perhaps a type, but which is not to be seen: an import, a generic's `T` */
    MEANING_CLASS,
    MEANING_ALIAS,
    MEANING_ALIAS_BEING_FOLLOWED,
    MEANING_ALIAS_FOLLOWED,
} Meaning;

typedef struct Name {
    Text text;
    const char *string; /* the outline's copy, once it needs one */
    unsigned lists;     /* a bit for each of the outline's lists that has it */
    Meaning meaning;
    WrittenType alias;
    Type followed;                 /* what the alias came to */
    const Token *class_token;      /* where its latest class is defined */
    struct Definition *definition; /* the latest function of this name */
    struct Definition *local_to;   /* the latest function found to have a variable of this name */
    bool is_imported;
    bool is_open_namespace; /* `using namespace` names it */
    bool is_used_outside;   /* by a function that it does not own */
    bool is_reached;        /* from top-level code */
    bool is_ever_called;
    bool is_bound;     /* it is defined somewhere, or used other than in a call */
    bool is_variable;  /* it is assigned to somewhere, or is a parameter */
    bool is_own_field; /* as in `self.name = …` or `{name: …}` */
} Name;

/* A hash table. Start one with `Names names = {.arena = arena}`. */
typedef struct Names {
    Arena *arena;
    Name **slots;
    size_t capacity;
    size_t count;
} Names;

/* The record, made on first use. It borrows the text, and never moves. */
Name *names_get(Names *names, Text text);

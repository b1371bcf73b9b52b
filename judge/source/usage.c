/* Finds what a file's code does with its names: whether it reads input, which functions it
 * expects from elsewhere, how each function treats its parameters, and whether its top-level
 * code makes it a program. Comments and strings never count. */
#include "source/reader.h"

/* The members that only the sites' other classes have: graph, N-ary and random-pointer nodes,
 * nested lists and iterators. */
#define OTHER_LINKS "neighbors children child random subordinates"
#define OTHER_METHODS "hasNext getList getInteger dimensions"

/* These are sources of random numbers. The second kind are ordinary words too, and count only as
 * calls. */
#define RANDOM_NAMES                                                                               \
    "rand random Random randint randrange getrandbits secrets urandom randomInt rand_r "           \
    "drand48 lrand48 mt19937 mt19937_64 random_device default_random_engine random_shuffle "       \
    "ThreadLocalRandom SecureRandom RandomState"
#define RANDOM_CALLS "choice choices shuffle sample uniform"

enum {
    EXAMINED_PARAMETERS = 16 /* keeps the work linear */
};

static bool is_call(const Token *word) {
    return token_in(word + 1, "(");
}

static bool is_member(const Token *word) {
    return token_in(word - 1, ". ?. ->");
}

/* Rust and Go write `if f(x) {`, so there only a keyword shows a definition. */
static bool is_definition(const Dialect *dialect, const Token *word) {
    bool has_keyword =
        dialect->declarers && !text_is_one_of(text_of("function"), dialect->declarers);
    return token_in(word - 1, "def function fn fun func class define") ||
           (!has_keyword && token_in(token_after(word + 1), "{ throws const"));
}

static void note_word(Reader *reader, const Token *word) {
    Name *name = reader_name(reader, word);
    bool is_prototype = !reader->dialect->declarers && token_in(word - 1, "bool int boolean");
    if (!is_call(word) || is_definition(reader->dialect, word)) {
        name->is_bound = true;
    } else if (!is_prototype) {
        name->is_ever_called = true;
    }
    name->is_variable |= !is_member(word) && token_in(word + 1, "= := ++ += --");
    name->is_own_field |= is_member(word) ? token_in(word + 1, "=")
                                          : token_in(word + 1, ":") && token_in(word - 1, "{ ,");
}

/* `read`, `open` and `input` are common names for variables too. */
static bool reads_input(Reader *reader, const Token *word) {
    return token_in(word, reader->dialect->input_words) &&
           (is_call(word) || is_member(word) || token_in(word + 1, ". >> >") ||
            !reader_name(reader, word)->is_variable);
}

static bool follows_other_link(Reader *reader, const Token *word) {
    return is_member(word) && !is_call(word) && token_in(word, OTHER_LINKS) &&
           !token_in(word - 2, "np numpy util Math") && !reader_name(reader, word)->is_own_field;
}

void usage_read_file(Reader *reader, Span file) {
    Outline *outline = &reader->outline;
    FOR_EACH_DEFINITION(function, reader) {
        FOR_EACH(parameter, &function->parameters) {
            if (parameter->name) {
                reader_name(reader, parameter->name)->is_variable = true;
            }
        }
    }
    FOR_EACH_WORD(word, file) {
        note_word(reader, word);
    }
    FOR_EACH_WORD(word, file) {
        outline->reads_input = outline->reads_input || reads_input(reader, word);
        outline->follows_other_links |= follows_other_link(reader, word);
    }
    bool has_random_word = false;
    FOR_EACH(word, &outline->words) {
        has_random_word =
            has_random_word || text_is_one_of(text_of(*word), RANDOM_NAMES " " RANDOM_CALLS);
        const Name *name = reader_intern(reader, text_of(*word));
        if (name->is_ever_called && !name->is_bound && !name->definition) {
            LIST_PUSH(reader->arena, &outline->unbound_calls, *word);
        }
    }
    outline->uses_random = has_random_word && usage_has_random(file);
}

static bool is_first_parameter(const Definition *function, const Token *token) {
    const Token *first = function->parameters.items[0].name;
    return first && text_equal(token->text, first->text) && !is_member(token);
}

/* Returns whether the word is compared with the first parameter, as in `root == p`, `p is root`
 * and `root in (p, q)`. */
static bool is_compared_with_first(const Definition *function, const Token *word) {
    static const char equals[] = "== === is";
    return (token_in(word - 1, equals) && is_first_parameter(function, word - 2)) ||
           (token_in(word + 1, equals) && is_first_parameter(function, word + 2) &&
            !token_in(word + 3, ". ?. [")) ||
           (token_in(word - 2, "in") && is_first_parameter(function, word - 3));
}

static unsigned use_at(const Definition *function, const Token *word) {
    const Token *member = is_member(word + 2) ? word + 2 : word;
    if (is_call(word) || (member != word && token_in(member, "call apply"))) {
        return USE_AS_FUNCTION;
    }
    if (member == word) {
        return is_compared_with_first(function, word) ? USE_AS_NODE : 0;
    }
    if (token_in(member, is_call(member) ? OTHER_METHODS : OTHER_LINKS)) {
        return USE_AS_OTHER_CLASS;
    }
    return !is_call(member) && token_in(member, "val left right next") ? USE_AS_NODE : 0;
}

unsigned usage_of_parameter(const Definition *function, const Token *name) {
    if (!name || function->parameters.count > EXAMINED_PARAMETERS) {
        return 0;
    }
    unsigned uses = 0;
    bool is_rebound = false;
    Span after = {name + 1, function->extent.end};
    FOR_EACH_WORD(token, after) {
        if (text_equal(token->text, name->text) && !is_member(token)) {
            uses |= use_at(function, token);
            is_rebound |= token_in(token - 1, "for let const var") ||
                          (token >= function->head.end && token_in(token + 1, "="));
        }
    }
    /* A parameter that holds a number may later be assigned a node. */
    return is_rebound ? uses & ~(unsigned)USE_AS_NODE : uses;
}

bool usage_has_random(Span code) {
    FOR_EACH_NESTED(token, code) {
        bool is_library_call = is_call(token) && token_in(token, RANDOM_CALLS) &&
                               !token_in(token - 2, "self this") && !token_in(token - 1, "def") &&
                               !token_in(token_after(token + 1), "{");
        if (is_library_call || token_in(token, RANDOM_NAMES)) {
            return true;
        }
    }
    return false;
}

/* A statement that only calls into another module is there for an effect that cannot be seen. */
static bool runs_a_module(Reader *reader, Span statement) {
    const Token *first = span_first(statement);
    return first->kind == TOKEN_WORD && reader_name(reader, first)->is_imported &&
           !span_find(statement, "=") && !span_mentions(statement, reader->dialect->settings);
}

/* Returns whether the code, or a function that it leads to, reads input or prints. */
static bool reaches_input_or_output(Reader *reader, Span start) {
    LIST_OF(Span) pending = {0};
    LIST_PUSH(reader->scratch, &pending, start);
    for (size_t i = 0; i < pending.count; i++) {
        Span code = pending.items[i];
        FOR_EACH_WORD(word, code) {
            if (token_in(word, reader->dialect->input_and_output)) {
                return true;
            }
            Name *name = reader_name(reader, word);
            FOR_EACH_NAMESAKE(function, name->is_reached ? NULL : name->definition) {
                LIST_PUSH(reader->scratch, &pending,
                          function->is_replaced ? (Span){0} : function->extent);
            }
            name->is_reached = true;
        }
    }
    return false;
}

bool usage_makes_a_program(Reader *reader) {
    /* Without a call nothing happens yet, as in `input = sys.stdin.readline`. */
    return LIST_ANY(statement, &reader->code,
                    span_mentions(*statement, "(") &&
                        (!reader->outline.functions.count || runs_a_module(reader, *statement) ||
                         reaches_input_or_output(reader, *statement)));
}

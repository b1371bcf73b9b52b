#include "source/mutants.h"

#include <inttypes.h>
#include <string.h>

#include "base/unicode.h"
#include "value/number.h"

enum {
    SHOWN_STATEMENT_BYTES = 40
};

/* Each operator or word, and what it may become. */
typedef struct Change {
    const char *original;
    const char *replacements; /* with spaces between them */
} Change;

static const Change changes[] = {
    {"<", "<= >"},
    {"<=", "<"},
    {">", ">= <"},
    {">=", ">"},
    {"==", "!="},
    {"!=", "=="},
    {"===", "!=="},
    {"!==", "==="},
    {"+", "-"},
    {"-", "+"},
    {"*", "+"},
    {"/", "*"},
    {"//", "*"},
    {"%", "*"},
    {"+=", "-= ="},
    {"-=", "+="},
    {"*=", "+="},
    {"%=", "="},
    {"++", "--"},
    {"--", "++"},
    {"<<", ">>"},
    {">>", "<<"},
    {"&", "|"},
    {"|", "&"},
    {"^", "|"},
    {"^=", "|="},
    {"|=", "&="},
    {"&&", "||"},
    {"||", "&&"},
    {"and", "or"},
    {"or", "and"},
    {"min", "max"},
    {"max", "min"},
    {"Min", "Max"},
    {"Max", "Min"},
    {"minOf", "maxOf"},
    {"maxOf", "minOf"},
    {"any", "all"},
    {"all", "any"},
    {"true", "false"},
    {"false", "true"},
    {"True", "False"},
    {"False", "True"},
    {"break", "continue"},
    {"continue", "break"},
    {"while", "if"},
    {"sorted", "list"},
};

typedef struct MutantFinder {
    Arena *arena;
    const Syntax *syntax;
    Span file;
    Mutants mutants;
} MutantFinder;

static void add_change(MutantFinder *finder, const Token *token, Text original,
                       const char *replacement) {
    LIST_PUSH(finder->arena, &finder->mutants,
              {original, replacement, token->line,
               string_printf(finder->arena, "%.*s to %s", TEXT_FORMAT(original), replacement)});
}

static bool is_operator(const Token *token) {
    return token->kind == TOKEN_SYMBOL && !token->is_closed && !token->closes_group &&
           strchr("+-*/%<>=!&|^", token->text.data[0]);
}

static bool touches_next(const Token *token) {
    return text_end(token->text) == token[1].text.data;
}

/* The tokenizer splits most operators into single characters. A sign after one is not a part of it.
 */
static const Token *end_of_operator(const Token *token) {
    while (touches_next(token) && is_operator(token + 1) &&
           (!token_in(token + 1, "- + ! * &") || text_equal(token->text, token[1].text))) {
        token++;
    }
    return token;
}

static void change_constant(MutantFinder *finder, const Token *token) {
    int64_t value;
    if (number_is_decimal(token->text) && number_is_written_as_integer(token->text) &&
        number_to_integer(token->text, &value) && value < INT64_MAX) {
        add_change(finder, token, token->text, string_printf(finder->arena, "%" PRId64, value + 1));
        add_change(finder, token, token->text,
                   string_printf(finder->arena, value ? "%" PRId64 : "(%" PRId64 ")", value - 1));
    }
}

/* Returns the last token that it has dealt with. */
static const Token *change_token(MutantFinder *finder, const Token *token) {
    const Token *last = is_operator(token) ? end_of_operator(token) : token;
    Text original = text_between(token->text.data, text_end(last->text));
    /* A `*` or a `&` with a space on one side only is part of a type, or takes an address. */
    bool is_lopsided =
        text_is_one_of(original, "* &") && touches_next(token - 1) != touches_next(last);
    const Change *row = ROW_FIND(each, changes, text_is(original, each->original));
    Text rest = text_of(row && !is_lopsided && token->kind != TOKEN_STRING && !token->is_closed &&
                                !token->closes_group
                            ? row->replacements
                            : "");
    for (Text replacement; text_split(&rest, ' ', &replacement);) {
        add_change(finder, token, original, text_copy(finder->arena, replacement));
    }
    if (token->kind == TOKEN_NUMBER) {
        change_constant(finder, token);
    } else if (token_in(token, "not") || (text_is(original, "!") && token[-1].kind != TOKEN_WORD)) {
        LIST_PUSH(finder->arena, &finder->mutants,
                  {original, "", token->line,
                   string_printf(finder->arena, "without %.*s", TEXT_FORMAT(original))});
    }
    return last;
}

static bool is_named_before(const MutantFinder *finder, const Token *name) {
    FOR_EACH_WORD(word, ((Span){finder->file.start, name})) {
        if (text_equal(word->text, name->text)) {
            return true;
        }
    }
    return false;
}

/* Leaves out a line that is one whole statement, if it changes something that exists already. */
static void drop_statement(MutantFinder *finder, const Token *first) {
    const Token *end = first;
    while (end < finder->file.end && end->line == first->line && !end->closes_group) {
        end = token_after(end);
    }
    bool is_jump = token_in(first, "break continue");
    bool is_whole = end > first && end[-1].line == first->line &&
                    (end == finder->file.end || end->starts_line) &&
                    !token_in(end - 1, ": , { }") && !token_in(first - 1, ", ( [");
    if (!is_whole || first->kind != TOKEN_WORD ||
        token_in(first, "return import from if for while print") ||
        (!is_jump && (first[1].kind != TOKEN_SYMBOL || !is_named_before(finder, first)))) {
        return;
    }
    Arena *arena = finder->arena;
    Text statement = text_between(first->text.data, text_end(end[-1].text));
    const char *empty = finder->syntax->empty_statement;
    LIST_PUSH(arena, &finder->mutants,
              {statement, empty ? empty : (token_in(end - 1, ";") ? ";" : ""), first->line,
               string_printf(arena, "without %.*s%s",
                             TEXT_FORMAT(utf8_head(statement, SHOWN_STATEMENT_BYTES)),
                             statement.size > SHOWN_STATEMENT_BYTES ? "..." : "")});
}

Mutants mutants_of(Arena *arena, const Syntax *syntax, Text source) {
    SCOPED_ARENA(scratch);
    MutantFinder finder = {arena, syntax, .file = tokenize(&scratch, syntax, source)};
    FOR_EACH_NESTED(token, finder.file) {
        if (token->kind == TOKEN_DIRECTIVE) {
            token += token->inside;
            continue;
        }
        if (token->starts_line) {
            drop_statement(&finder, token);
        }
        token = change_token(&finder, token);
    }
    return finder.mutants;
}

Text mutant_apply(Arena *arena, const Mutant *mutant, Text source) {
    Buffer changed = {.arena = arena};
    buffer_add(&changed, text_between(source.data, mutant->original.data));
    buffer_add_string(&changed, mutant->replacement);
    buffer_add(&changed, text_from(source, text_end(mutant->original)));
    return (Text){buffer_string(&changed), changed.size};
}

/* Reads the answers that stand in an example's explanation, and not in its output: the items that
 * an in-place function must leave in an argument, and further answers that are right too.
 *
 * A value that is wrongly taken for an answer would pass a wrong solver. So a sentence must call it
 * right, and must quote nothing else. */
#include <string.h>

#include "import/statement/loose_value.h"
#include "import/statement/statement.h"
#include "import/text_search.h"
#include "value/json.h"

#define RIGHT "(accepted|acceptable|correct|valid|right)"
#define IS_RIGHT_TOO                                                                               \
    "\\balso (be |are )?(an? )?(considered )?(accepted|acceptable|correct)\\b|"                    \
    "\\b(also|are|all|both) (an? )?" RIGHT " (answer|output|solution|permutation)s?\\b|"           \
    "\\b(another|other) (correct \\w+|(" RIGHT                                                     \
    "|possible) (answer|output|solution)s?) (is|are)\\b"
#define IS_QUALIFIED                                                                               \
    "\\b(not|never|no|neither|nor|if|unless|only|except|for|when|of|from|by|after|in|with)\\b|n't"

/* Returns the sentence's arrays and strings, if they stand in one list: "[1], [2] and [3]". */
static Texts listed_values(Arena *arena, const char *sentence) {
    Texts values = {0};
    const char *end = NULL;
    for (const char *at = strpbrk(sentence, "[\""); at; at = strpbrk(end, "[\"")) {
        Text rest = text_of(at);
        Text value;
        bool is_listed =
            end ? regex_matches(text_copy(arena, text_between(end, at)), "^ *,? *((and|or) +)?$")
                : at == sentence || !is_word_character(at[-1]);
        if (!is_listed || !loose_value_take(arena, &rest, (LooseOptions){0}, &value)) {
            return (Texts){0};
        }
        LIST_PUSH(arena, &values, value);
        end = rest.data;
    }
    return values;
}

Texts example_other_answers(const Statement *statement, const StatementExample *example) {
    Arena *arena = statement->arena;
    Texts others = {0};
    if (statement->kind != EXAMPLE_CALL || example->prefix_of) {
        return others;
    }
    Type type = statement->signatures.items[0].result;
    Strings sentences = lines_sentences(arena, &example->explanation);
    FOR_EACH(sentence, &sentences) {
        /* In `"ab" is also correct, but "b" is not`, only the first half counts. */
        const char *claim = text_copy(arena, text_until(text_of(*sentence), ", but "));
        if (!regex_matches(claim, IS_RIGHT_TOO) || regex_matches(claim, IS_QUALIFIED)) {
            continue;
        }
        Texts values = listed_values(arena, claim);
        FOR_EACH(value, &values) {
            if (type_suits_all(type, &values) && !text_equal(*value, example->expected) &&
                json_kind(*value) == json_kind(example->expected)) {
                LIST_PUSH(arena, &others, *value);
            }
        }
    }
    return others;
}

/* Finds "the first 2 items of nums should be [1,2]", where the example's output is 2. */
static bool read_stated_prefix(Arena *arena, StatementExample *example) {
    RegexMatch match;
    if (!sentences_capture(lines_sentences(arena, &example->explanation),
                           "\\bfirst ([0-9]+ )?\\w+ of (\\w+) (should|must) be:? (\\[.*)",
                           &match)) {
        return false;
    }
    const char *name = text_copy(arena, match.groups[2]);
    Text items;
    if (!strings_contain(&example->names, name) ||
        !loose_value_take(arena, &match.groups[4], (LooseOptions){0}, &items) ||
        !text_is(example->expected, string_printf(arena, "%zu", json_count(items)))) {
        return false;
    }
    example->prefix_of = name;
    example->expected = items;
    return true;
}

void statement_read_stated_prefixes(Statement *statement) {
    StatementExamples read = {0};
    LIST_ADD_ALL(statement->arena, &read, &statement->examples);
    if (examples_are(statement, EXAMPLE_CALL) &&
        LIST_ALL(example, &read, read_stated_prefix(statement->arena, example))) {
        statement->examples = read;
    }
}

/* "Input: nums = [1,2], k = 3" and "Output: 2"; and a class's calls, as two arrays. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "import/statement/characters.h"
#include "import/statement/examples.h"
#include "import/statement/loose_value.h"
#include "import/statement/paste.h"
#include "import/statement/statement_lines.h"
#include "import/statement/text_search.h"
#include "value/arguments.h"
#include "value/json.h"

enum {
    MOST_ARGUMENTS = 64,
    WORD_BITS = 32,
};

static Text skip_any(Text rest, const char *characters) {
    while (rest.size && strchr(characters, rest.data[0])) {
        rest = text_skip(rest, 1);
    }
    return rest;
}

/* Takes `nums =`, `nums[] =` or `nums:`. NULL if something else is next. */
static const char *take_name(Arena *arena, Text *rest) {
    Text name = {rest->data, 0};
    while (name.size < rest->size &&
           (isalnum((unsigned char)name.data[name.size]) || name.data[name.size] == '_')) {
        name.size++;
    }
    Text after = skip_any(text_skip(*rest, name.size), " []`");
    if (name.size == 0 || is_digit(name.data[0]) || after.size == 0 ||
        !strchr("=:", after.data[0])) {
        return NULL;
    }
    *rest = text_skip(after, 1);
    return text_copy(arena, name);
}

/* Older statements write an unsigned number as its 32 bits, with nothing to mark them as such. */
static bool take_value(Arena *arena, Text *rest, Example *example, Text *value) {
    Text word = text_leading_word(skip_any(*rest, " \t\n`"));
    if (word.size != WORD_BITS || skip_any(word, "01").size) {
        return loose_value_take(arena, rest, (Looseness){0}, value);
    }
    *value = text_of(string_printf(arena, "%lu", strtoul(text_copy(arena, word), NULL, 2)));
    *rest = skip_any(text_between(text_end(word), text_end(*rest)), "`");
    example->has_bits = true;
    return true;
}

static bool read_arguments(Arena *arena, Text rest, Example *example) {
    const char *separators = " \t\n,;`";
    for (rest = skip_any(rest, separators); rest.size && !text_is(text_trim(rest), ".");
         rest = skip_any(rest, separators)) {
        const char *name = take_name(arena, &rest);
        Text value;
        if (example->arguments.count == MOST_ARGUMENTS ||
            (name && strings_contain(&example->names, name)) ||
            !take_value(arena, &rest, example, &value)) {
            return false;
        }
        if (name) {
            LIST_PUSH(arena, &example->names, name);
        }
        LIST_PUSH(arena, &example->arguments, value);
        /* Values without names need more than a space between them: "1 2 3" is a program's. */
        Text next = skip_any(rest, " ");
        if (!name && next.size && is_digit(next.data[0])) {
            return false;
        }
    }
    return example->arguments.count &&
           (example->names.count == 0 || example->names.count == example->arguments.count);
}

static bool is_design(Arena *arena, const Example *example) {
    if (example->arguments.count != 2 || json_kind(example->arguments.items[0]) != JSON_ARRAY) {
        return false;
    }
    Text names = example->arguments.items[0];
    Text calls = text_of(string_printf(arena, "[%.*s,%.*s]", TEXT_FORMAT(names),
                                       TEXT_FORMAT(example->arguments.items[1])));
    return example->names.count == 0 && input_is_calls(calls) &&
           isupper((unsigned char)names.data[2]);
}

static Text text_of_part(Arena *arena, const Lines *part) {
    Text decoded = paste_decode_entities(arena, lines_join(arena, part));
    return characters_straighten(arena, characters_tidy(arena, decoded));
}

/* Arguments that cannot be read, such as a function, are still no program's input. */
static bool starts_like_arguments(Arena *arena, Text input) {
    Text rest = input;
    return text_starts_with(input, "[\"") || (take_name(arena, &rest) && rest.data[-1] == '=');
}

bool example_has_values(Arena *arena, const ExamplePair *pair) {
    Example example = {0};
    Text input = text_of_part(arena, &pair->input);
    if (!read_arguments(arena, input, &example)) {
        return !pair->is_sample && starts_like_arguments(arena, input);
    }
    JsonKind kind = json_kind(example.arguments.items[0]);
    if (pair->is_sample) {
        return pair->is_inline && example.names.count;
    }
    return example.names.count || pair->is_inline || kind == JSON_ARRAY || kind == JSON_STRING;
}

/* `2, nums = [1,2,_]`: the function returns how many elements count. */
static bool take_prefix(Arena *arena, Text *rest, Example *example) {
    Text after = skip_any(*rest, " ,");
    const char *name = take_name(arena, &after);
    Text items;
    if (!name || !strings_contain(&example->names, name) ||
        !loose_value_take(arena, &after, (Looseness){.takes_blanks = true}, &items) ||
        json_kind(items) != JSON_ARRAY ||
        !text_is(example->expected, string_printf(arena, "%zu", json_count(items)))) {
        return false;
    }
    example->prefix_of = name;
    example->expected = items;
    *rest = after;
    return true;
}

/* A remark may follow an answer, but not more of it. */
static bool ends_the_answer(Text rest) {
    Text line = text_trim(skip_any(text_until(rest, "\n"), " .;"));
    bool is_remark = text_starts_with(line, "//") || label_of(line).kind == LABEL_EXPLANATION ||
                     (text_starts_with(line, "(") && !text_starts_with(line, "(or"));
    Text next = text_until(text_past(rest, "\n"), "\n");
    SCOPED_ARENA(scratch);
    Text value;
    bool goes_on =
        loose_value_take(&scratch, &next, (Looseness){0}, &value) && text_trim(next).size == 0;
    return (line.size == 0 || is_remark) && !goes_on;
}

static bool read_answer(Arena *arena, Text rest, Example *example) {
    if (!take_value(arena, &rest, example, &example->expected)) {
        return false;
    }
    take_prefix(arena, &rest, example);
    return ends_the_answer(rest);
}

static bool writes_arrays_in_braces(Arena *arena, const ExamplePairs *pairs) {
    FOR_EACH(pair, pairs) {
        Strings lines = wording_lines(arena, &pair->input);
        Strings more = wording_lines(arena, &pair->output);
        strings_add_all(arena, &lines, &more);
        if (wording_has(&lines, "(^|= *)\\{ *(\\{|(-?[0-9.]+|\"[^\"]*\") *[,}])")) {
            return true;
        }
    }
    return false;
}

static void read_empty_braces_as_arrays(Example *example) {
    FOR_EACH(argument, &example->arguments) {
        *argument = text_is(*argument, "{}") ? text_of("[]") : *argument;
    }
    example->expected = text_is(example->expected, "{}") ? text_of("[]") : example->expected;
}

Examples examples_of_values(Arena *arena, const ExamplePairs *pairs, Draft *draft) {
    Examples examples = {0};
    bool has_braced_arrays = writes_arrays_in_braces(arena, pairs);
    FOR_EACH(pair, pairs) {
        Example example = {.number = pair - pairs->items + 1};
        Text input = text_of_part(arena, &pair->input);
        Text output = text_of_part(arena, &pair->output);
        if (!read_arguments(arena, input, &example)) {
            example_refuse(arena, draft, example.number, "its input is not a list of values",
                           input);
        } else if (output.size == 0) {
            example_refuse(arena, draft, example.number, "it has no output", output);
        } else if (!read_answer(arena, output, &example)) {
            example_refuse(arena, draft, example.number, "its answer is not one value", output);
        } else {
            if (examples.count == 0 && is_design(arena, &example)) {
                examples.kind = EXAMPLE_DESIGN;
            }
            if (has_braced_arrays) {
                read_empty_braces_as_arrays(&example);
            }
            if (example.has_bits) {
                draft_note(arena, draft,
                           "guessed that %d digits of 0 and 1 are an unsigned number in binary",
                           WORD_BITS);
            }
            LIST_PUSH(arena, &examples, example);
        }
    }
    return examples;
}

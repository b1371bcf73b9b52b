/* "Sample Input" and "Sample Output": what a program reads and prints. */
#include "import/examples.h"
#include "value/json.h"

/* Marked-up text has the data as code, if it has any code there. */
static bool take_code(Lines *part) {
    size_t start = 0;
    while (start < part->count && part->items[start].kind != LINE_CODE) {
        start++;
    }
    size_t end = start + 1;
    while (end < part->count && part->items[end].kind == LINE_CODE &&
           !part->items[end].opens_block) {
        end++;
    }
    if (start < part->count) {
        *part = lines_trim(lines_between(part, start, end));
        return true;
    }
    return false;
}

static size_t count_words(const Line *line) {
    size_t count = 0;
    Text rest = line->text;
    for (Text word; text_split(&rest, ' ', &word);) {
        count += word.size && is_word_character(word.data[0]) && !is_digit(word.data[0]);
    }
    return count;
}

static bool is_sentence(const Line *line) {
    Text text = text_trim(line->text);
    size_t words = count_words(line);
    bool is_stopped =
        text_ends_with(text, ".") || text_ends_with(text, ":") || text_ends_with(text, "。");
    return words >= 5 || (words >= 2 && is_stopped);
}

static bool starts_alike(const Line *a, const Line *b) {
    return text_equal(text_head(a->text, 2), text_head(b->text, 2));
}

/* Nothing marks where a pasted output ends and its explanation, or the site's footer, starts. */
static size_t output_length(const Lines *output) {
    const Line *first = output->items;
    for (size_t i = 1; i < output->count; i++) {
        const Line *line = &output->items[i];
        bool is_apart = line_is_blank(line - 1) && count_words(line) > 0;
        if (!starts_alike(first, line) &&
            (is_apart || (is_sentence(line) && !is_sentence(first)))) {
            return i;
        }
    }
    return output->count;
}

static Lines pasted_output(Arena *arena, Lines output, size_t number, Draft *draft) {
    size_t length = output_length(&output);
    if (length < output.count) {
        draft_note(arena, draft, "guessed that the output of example %zu ends before \"%.*s\"",
                   number, TEXT_FORMAT(example_excerpt(arena, output.items[length].text)));
    }
    return lines_trim(lines_between(&output, 0, length));
}

static Text as_json(Arena *arena, const Lines *lines) {
    Buffer json = {.arena = arena};
    json_add_string(&json, lines_join(arena, lines));
    return text_of(buffer_string(&json));
}

/* HackerRank sets a column of remarks beside some inputs. */
static bool is_annotated(const Lines *input) {
    return input->count && text_starts_with(text_trim(input->items[0].text), "STDIN");
}

/* A page in two languages has each sample twice. */
static bool is_repeated(const Examples *examples, const Example *example) {
    FOR_EACH(earlier, examples) {
        if (text_equal(earlier->arguments.items[0], example->arguments.items[0]) &&
            text_equal(earlier->expected, example->expected)) {
            return true;
        }
    }
    return false;
}

Examples examples_of_text(Arena *arena, const ExamplePairs *pairs, Draft *draft) {
    Examples examples = {.kind = EXAMPLE_TEXT};
    FOR_EACH(pair, pairs) {
        Example example = {.number = pair - pairs->items + 1};
        Lines input = pair->input;
        Lines output = pair->output;
        take_code(&input);
        if (!take_code(&output)) {
            output = pasted_output(arena, output, example.number, draft);
        }
        if (output.count == 0) {
            example_refuse(arena, draft, example.number,
                           "it has no output that can be told from its input", text_of(""));
        } else if (is_annotated(&input)) {
            example_refuse(arena, draft, example.number, "its input is mixed with remarks",
                           input.items[0].text);
        } else {
            LIST_PUSH(arena, &example.arguments, as_json(arena, &input));
            example.expected = as_json(arena, &output);
            if (!is_repeated(&examples, &example)) {
                LIST_PUSH(arena, &examples, example);
            }
        }
    }
    return examples;
}

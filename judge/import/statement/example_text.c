/* "Sample Input" and "Sample Output": what a program reads and prints. */
#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "import/statement/characters.h"
#include "import/statement/examples.h"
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
        *part = lines_between(part, start, end);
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

/* Not the dot of a grid. */
static bool is_stopped(Text text) {
    bool has_stop = text.size > 1 && strchr(".:!", text_end(text)[-1]);
    return (has_stop && !strchr(" .", text_end(text)[-2])) || text_ends_with(text, "。");
}

/* A paste also breaks a sentence before each formula, and leaves a space there. */
static bool is_prose(const Line *line) {
    Text text = text_trim(line->text);
    size_t words = count_words(line);
    bool is_phrase = text_find(text, " ") || text_find(text, "=");
    bool is_broken = words && text_ends_with(line->text, " ") && text.size > 1 &&
                     islower((unsigned char)text.data[1]);
    bool is_foreign = utf8_length(text) < text.size;
    return words >= 5 || (is_phrase && is_stopped(text)) || is_broken || is_foreign;
}

static bool starts_alike(const Line *a, const Line *b) {
    return text_equal(text_head(a->text, 2), text_head(b->text, 2));
}

/* Nothing marks where a pasted output ends and its explanation, or the site's footer, starts. */
static size_t output_length(const Lines *output, size_t fewest_words) {
    const Line *first = output->items;
    for (size_t i = 1; i < output->count; i++) {
        const Line *line = &output->items[i];
        bool is_apart = line_is_blank(line - 1) && count_words(line) >= fewest_words;
        if (!starts_alike(first, line) && (is_apart || (is_prose(line) && !is_prose(first)))) {
            return i;
        }
    }
    return output->count;
}

/* Either choice is noted wherever a line could be prose. */
static Lines pasted_output(Arena *arena, const ExamplePair *pair, size_t number, Draft *draft) {
    const Lines *output = &pair->output;
    size_t fewest_words = pair->is_open ? 1 : 2;
    size_t length = output_length(output, fewest_words);
    const Line *last = length ? &output->items[length - 1] : NULL;
    if (length < output->count) {
        draft_note(arena, draft, "guessed that the output of example %zu ends before \"%s\"",
                   number, example_excerpt(arena, output->items[length].text).data);
    } else if (last &&
               (is_prose(last) || count_words(last) >= count_words(output->items) + fewest_words)) {
        draft_note(arena, draft, "guessed that \"%s\" is output in example %zu, and no remark",
                   example_excerpt(arena, last->text).data, number);
    }
    return lines_trim(lines_between(output, 0, length));
}

static Text as_json(Arena *arena, const Lines *lines, Strings *changed) {
    Buffer sample = {.arena = arena};
    FOR_EACH(line, lines) {
        Text text = line->verbatim;
        /* Outside code, a space that ends a line of HTML is not shown. */
        bool has_layout = text_ends_with(text, " ") && !text_ends_with(line->text, " ");
        buffer_add(&sample, text_head(text, text.size - has_layout));
        buffer_add_char(&sample, '\n');
    }
    Buffer json = {.arena = arena};
    json_add_string(&json, characters_of_sample(arena, buffer_text(&sample), changed));
    return text_of(buffer_string(&json));
}

/* A paste shows an empty output as a blank line, before the explanation or the next sample. */
static bool is_left_empty(const ExamplePair *pair) {
    return pair->has_blank_output &&
           (pair->output.count ? is_prose(pair->output.items) : !pair->is_open);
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

static bool read_pair(Arena *arena, const ExamplePair *pair, Example *example, Draft *draft) {
    Lines input = pair->input;
    Lines output = pair->output;
    take_code(&input);
    bool is_pasted = !take_code(&output);
    if (is_pasted && is_left_empty(pair)) {
        draft_note(arena, draft, "guessed that the output of example %zu is empty",
                   example->number);
        output = (Lines){0};
    } else if (is_pasted) {
        output = pasted_output(arena, pair, example->number, draft);
    }
    if (output.count == 0 && !is_left_empty(pair)) {
        const char *why = pair->is_split ? "the paste ran its two columns together: put a line "
                                           "with only a tab between them, or save the page as HTML"
                                         : "it has no output";
        example_refuse(arena, draft, example->number, why, text_of(""));
        return false;
    }
    if (is_annotated(&input)) {
        example_refuse(arena, draft, example->number, "its input is mixed with remarks",
                       input.items[0].text);
        return false;
    }
    if (pair->is_split && output.count) {
        draft_note(arena, draft, "guessed that the output of example %zu starts at \"%s\"",
                   example->number, example_excerpt(arena, output.items[0].text).data);
    }
    Strings changed = {0};
    LIST_PUSH(arena, &example->arguments, as_json(arena, &input, &changed));
    example->expected = as_json(arena, &output, &changed);
    example_note_changed(arena, draft, example->number, &changed);
    return true;
}

Examples examples_of_text(Arena *arena, const ExamplePairs *pairs, Draft *draft) {
    Examples examples = {.kind = EXAMPLE_TEXT};
    FOR_EACH(pair, pairs) {
        Example example = {.number = pair - pairs->items + 1};
        if (read_pair(arena, pair, &example, draft) && !is_repeated(&examples, &example)) {
            LIST_PUSH(arena, &examples, example);
        }
    }
    return examples;
}

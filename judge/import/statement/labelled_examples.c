/* Reads the examples that stand under "Input" and "Output" labels.
 *
 * The lines are first cut into pairs of an input and an output. All the pairs of a statement are
 * then read in one of two ways: as values, like "nums = [1,2], k = 3", for a function or a design
 * class; or as the text that a program reads and prints. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "import/statement/characters.h"
#include "import/statement/loose_value.h"
#include "import/statement/statement.h"
#include "import/statement/statement_html.h"
#include "import/text_search.h"
#include "value/arguments.h"
#include "value/json.h"

enum {
    MOST_ARGUMENTS = 64,
    WORD_BITS = 32,
};

/* The lines under an "Input" label, and those under the "Output" label after it. */
typedef struct ExamplePair {
    StatementLines input; /* includes what follows the label on the label's own line */
    StatementLines output;
    StatementLines explanation; /* from the line below the output's label */
    bool is_sample;             /* the label is "Sample Input" or the like */
    bool is_inline;             /* the input starts on its label's line */
    bool is_open;               /* no label follows the output, so a site's footer may */
    bool is_split;              /* the two were side by side, and the split is a guess */
    bool has_blank_output;      /* more blank lines follow the output's label than the input's */
} ExamplePair;

typedef LIST_OF(ExamplePair) ExamplePairs;

/* Returns the index of the label that ends the part. Inside a block of code, text that looks like a
 * label is data, unless the part's own label is in code too. */
static size_t end_of_part(const StatementLines *lines, size_t label) {
    bool is_in_code = lines->items[label].kind == LINE_CODE;
    return LINES_NEXT(line, lines, label + 1,
                      (is_in_code || line->kind != LINE_CODE) &&
                          label_of_line(line).kind != LABEL_NONE);
}

/* Returns what follows the label on its line. Some pages have "Output: Output: 4". */
static StatementLine after_label(StatementLine line) {
    Label label = label_of(line.text);
    Label again = label_of(label.rest);
    line.text = again.kind == label.kind ? again.rest : label.rest;
    Text past_colon = text_trim(text_past(line.verbatim, ":"));
    line.verbatim = past_colon.size && again.kind != label.kind ? past_colon : line.text;
    return line;
}

/* Returns the lines that a label heads. `gap` gets the number of blank lines before them. */
static StatementLines part_after(Arena *arena, const StatementLines *lines, size_t label,
                                 size_t *gap) {
    StatementLines part = {0};
    StatementLine first = after_label(lines->items[label]);
    if (first.text.size) {
        LIST_PUSH(arena, &part, first);
    }
    StatementLines rest = lines_between(lines, label + 1, end_of_part(lines, label));
    FOR_EACH(line, &rest) {
        if (!line_is_copy_button(line)) {
            LIST_PUSH(arena, &part, *line);
        }
    }
    bool heads_code = first.kind != LINE_CODE && part.count && part.items[0].kind == LINE_CODE;
    *gap = LINES_NEXT(line, &part, 0, !line_is_blank(line));
    return heads_code ? part : lines_trim(part);
}

/* Guesses where the second of two pasted columns starts, if there are exactly two lines or two
 * paragraphs. Otherwise it returns the count of lines. */
static size_t likely_column(const StatementLines *both) {
    size_t gap_count = 0;
    size_t second = both->count == 2 ? 1 : both->count;
    for (size_t i = 1; i < both->count; i++) {
        if (line_is_blank(&both->items[i - 1]) && !line_is_blank(&both->items[i])) {
            gap_count++;
            second = i;
        }
    }
    return gap_count <= 1 ? second : both->count;
}

/* Splits a pair whose two labels stand side by side. A tab or a new block of code shows where the
 * second column starts. Columns that were pasted from a PDF share each line, and cannot be split.
 */
static void split_columns(const StatementLine *heading, ExamplePair *pair) {
    StatementLines both = lines_trim(lines_between(&pair->input, 1, pair->input.count));
    size_t second = LINES_NEXT(
        line, &both, 1, line->kind == LINE_CODE ? line->opens_block : text_is(line->text, "\t"));
    pair->is_split = second == both.count;
    if (pair->is_split && heading->kind == LINE_ROW) {
        second = likely_column(&both);
    }
    pair->input = lines_trim(lines_between(&both, 0, second));
    pair->output = lines_trim(lines_between(&both, second, both.count));
    pair->is_inline = false;
}

/* Splits "Input: n = 1 Output: 2", which is all on one line. */
static void split_line(Arena *arena, ExamplePair *pair) {
    StatementLine *last = &pair->input.items[pair->input.count - 1];
    const char *label = text_find(last->text, "Output:");
    if (label) {
        StatementLine output = *last;
        output.text = text_between(label + strlen("Output:"), text_end(last->text));
        last->text = text_between(last->text.data, label);
        output.verbatim = text_past(last->verbatim, "Output:");
        last->verbatim = text_until(last->verbatim, "Output:");
        LIST_PUSH(arena, &pair->output, output);
    }
}

static bool continues_example(const StatementLine *line) {
    LabelKind kind = label_of_line(line).kind;
    return kind == LABEL_NONE || kind == LABEL_EXPLANATION || kind == LABEL_NOTE;
}

static ExamplePair pair_at(Arena *arena, const StatementLines *lines, size_t at) {
    Label label = label_of_line(&lines->items[at]);
    size_t input_gap;
    size_t output_gap;
    ExamplePair pair = {.input = part_after(arena, lines, at, &input_gap),
                        .is_sample = label.kind == LABEL_SAMPLE_INPUT,
                        .is_inline = label.rest.size > 0};
    size_t next = end_of_part(lines, at);
    LabelKind kind = next < lines->count ? label_of_line(&lines->items[next]).kind : LABEL_NONE;
    if (label_of(label.rest).kind == LABEL_SAMPLE_OUTPUT) {
        split_columns(&lines->items[at], &pair);
    } else if (label_is_output(kind)) {
        pair.output = part_after(arena, lines, next, &output_gap);
        pair.explanation = lines_between(
            lines, next + 1, LINES_NEXT(line, lines, next + 1, !continues_example(line)));
        pair.has_blank_output = output_gap > input_gap;
        pair.is_open = end_of_part(lines, next) == lines->count;
    } else if (pair.input.count) {
        split_line(arena, &pair);
    }
    return pair;
}

/* Older statements tell some examples in prose. Headings are counted once each, since a repeated
 * one heads an explanation. */
static void note_prose_examples(Draft *draft, const StatementLines *lines, size_t pair_count) {
    Strings names = {0};
    FOR_EACH(line, lines) {
        Label label = label_of_line(line);
        if (label.kind == LABEL_EXAMPLE && is_digit(text_end(label.name)[-1]) &&
            names.count < MOST_EXAMPLES) {
            strings_add_once(draft->arena, &names, text_copy(draft->arena, label.name));
        }
    }
    if (names.count > pair_count) {
        draft_note(draft, "left out %zu of the %zu examples, as they have no \"Input\" line",
                   names.count - pair_count, names.count);
    }
}

static ExamplePairs find_pairs(Draft *draft, const StatementLines *lines) {
    ExamplePairs pairs = {0};
    for (size_t i = label_next(lines, 0); i < lines->count; i = label_next(lines, i + 1)) {
        if (!label_is_input(label_of_line(&lines->items[i]).kind)) {
            continue;
        }
        if (pairs.count == MOST_EXAMPLES) {
            draft_note(draft, "only the first %d examples were read", MOST_EXAMPLES);
            break;
        }
        LIST_PUSH(draft->arena, &pairs, pair_at(draft->arena, lines, i));
    }
    return pairs;
}

/* The functions from here on read the pairs as the values of a function or a design class. */

/* Takes `nums =`, `nums[] =` or `nums:`, and returns the name. Returns NULL if something else comes
 * next. */
static const char *take_name(Arena *arena, Text *rest) {
    Text name = text_leading_identifier(*rest);
    Text after = text_skip_leading(text_skip(*rest, name.size), " []`");
    if (name.size == 0 || !text_starts_with_any(after, "=|:")) {
        return NULL;
    }
    *rest = text_skip(after, 1);
    return text_copy(arena, name);
}

/* Older statements write an unsigned number as its 32 bits, with nothing to mark them as such. */
static bool take_value(Arena *arena, Text *rest, StatementExample *example, Text *value) {
    Text word = text_leading_word(text_skip_leading(*rest, " \t\n`"));
    if (word.size != WORD_BITS || text_skip_leading(word, "01").size) {
        return loose_value_take(arena, rest, (LooseOptions){0}, value);
    }
    *value = text_of(string_printf(arena, "%lu", strtoul(text_copy(arena, word), NULL, 2)));
    *rest = text_skip_leading(text_between(text_end(word), text_end(*rest)), "`");
    example->has_bits = true;
    return true;
}

static bool read_arguments(Arena *arena, Text rest, StatementExample *example) {
    const char *separators = " \t\n,;`";
    for (rest = text_skip_leading(rest, separators); rest.size && !text_is(text_trim(rest), ".");
         rest = text_skip_leading(rest, separators)) {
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
        /* Unnamed numbers with only a space between them, as in "1 2 3", are a program's input. */
        Text next = text_skip_leading(rest, " ");
        if (!name && next.size && is_digit(next.data[0])) {
            return false;
        }
    }
    return example->arguments.count &&
           (example->names.count == 0 || example->names.count == example->arguments.count);
}

/* Whether the input is a list of calls that starts with a class's capitalised name, and their
 * arguments. */
static bool is_design(Arena *arena, const StatementExample *example) {
    if (example->arguments.count != 2 || json_kind(example->arguments.items[0]) != JSON_ARRAY) {
        return false;
    }
    Text names = example->arguments.items[0];
    Text calls = text_of(string_printf(arena, "[%.*s,%.*s]", TEXT_FORMAT(names),
                                       TEXT_FORMAT(example->arguments.items[1])));
    return example->names.count == 0 && input_is_calls(calls) &&
           isupper((unsigned char)names.data[2]);
}

static Text text_of_part(Arena *arena, const StatementLines *part) {
    Text decoded = html_decode_entities(arena, lines_join(arena, part));
    return characters_plain_punctuation(arena, characters_plain_spaces(arena, decoded));
}

/* Whether the input is a function's arguments or a class's calls, and not a program's text. */
static bool pair_has_values(Arena *arena, const ExamplePair *pair) {
    StatementExample example = {0};
    Text input = text_of_part(arena, &pair->input);
    if (!read_arguments(arena, input, &example)) {
        /* It may still look like arguments, as `fn = (x) => x` does. */
        return !pair->is_sample && (text_starts_with(input, "[\"") ||
                                    (take_name(arena, &input) && input.data[-1] == '='));
    }
    JsonKind kind = json_kind(example.arguments.items[0]);
    if (pair->is_sample) {
        return pair->is_inline && example.names.count;
    }
    return example.names.count || pair->is_inline || kind == JSON_ARRAY || kind == JSON_STRING;
}

/* Reads the rest of `2, nums = [1,2,_]`, where the function returns how many elements count, and
 * returns what follows it. If something else comes next, it returns `rest`. */
static Text after_prefix(Arena *arena, Text rest, StatementExample *example) {
    Text after = text_skip_leading(rest, " ,");
    const char *name = take_name(arena, &after);
    Text items;
    if (!name || !strings_contain(&example->names, name) ||
        !loose_value_take(arena, &after, (LooseOptions){.takes_blanks = true}, &items) ||
        json_kind(items) != JSON_ARRAY ||
        !text_is(example->expected, string_printf(arena, "%zu", json_count(items)))) {
        return rest;
    }
    example->prefix_of = name;
    example->expected = items;
    return after;
}

/* Whether only a remark follows the answer, and no further value. */
static bool ends_the_answer(Text rest) {
    Text line = text_trim(text_skip_leading(text_until(rest, "\n"), " .;"));
    bool is_remark = text_starts_with(line, "//") || label_of(line).kind == LABEL_EXPLANATION ||
                     (text_starts_with(line, "(") && !text_starts_with(line, "(or"));
    Text next = text_until(text_past(rest, "\n"), "\n");
    SCOPED_ARENA(scratch);
    Text value;
    bool goes_on = loose_value_read(&scratch, next, (LooseOptions){0}, &value);
    return (line.size == 0 || is_remark) && !goes_on;
}

/* Whether the lines have an array such as {1, 2}. Then {} is an empty array, and not an object. */
static bool has_braced_array(Arena *arena, const StatementLines *part) {
    Strings lines = lines_strings(arena, part);
    return sentences_have(&lines, "(^|= *)\\{ *(\\{|(-?[0-9.]+|\"[^\"]*\") *[,}])");
}

/* Returns false, with a note, if the pair cannot be read. */
static bool read_values(Draft *draft, const ExamplePair *pair, StatementExample *example) {
    Arena *arena = draft->arena;
    Text input = text_of_part(arena, &pair->input);
    Text output = text_of_part(arena, &pair->output);
    if (!read_arguments(arena, input, example)) {
        return example_leave_out(draft, example, "its input is not a list of values", input);
    }
    if (output.size == 0) {
        return example_leave_out(draft, example, "it has no output", output);
    }
    Text rest = output;
    bool has_value = take_value(arena, &rest, example, &example->expected);
    if ((!has_value || !ends_the_answer(after_prefix(arena, rest, example))) &&
        !example_read_node_answer(arena, example, output)) {
        return example_leave_out(draft, example, "its answer is not one value", output);
    }
    if (example->has_bits) {
        draft_note(draft, "guessed that %d digits of 0 and 1 are an unsigned number in binary",
                   WORD_BITS);
    }
    return true;
}

static void read_pairs_as_values(Statement *statement, const ExamplePairs *pairs) {
    bool has_braced_arrays = LIST_ANY(pair, pairs,
                                      has_braced_array(statement->arena, &pair->input) ||
                                          has_braced_array(statement->arena, &pair->output));
    FOR_EACH(pair, pairs) {
        StatementExample example = {.number = pair - pairs->items + 1,
                                    .explanation = pair->explanation};
        if (!read_values(statement->draft, pair, &example)) {
            continue;
        }
        if (statement->examples.count == 0 && is_design(statement->arena, &example)) {
            statement->kind = EXAMPLE_DESIGN;
        }
        for (size_t i = 0; has_braced_arrays && i <= example.arguments.count; i++) {
            Text *value = example_value(&example, i);
            *value = text_is(*value, "{}") ? text_of("[]") : *value;
        }
        LIST_PUSH(statement->arena, &statement->examples, example);
    }
}

/* The functions from here on read the pairs as a program's text. */

/* If the part has a block of code, narrows it to the first one and returns true. */
static bool narrow_to_code(StatementLines *part) {
    size_t start = LINES_NEXT(line, part, 0, line->kind == LINE_CODE);
    size_t end = LINES_NEXT(line, part, start + 1, line->kind != LINE_CODE || line->opens_block);
    *part = start < end ? lines_between(part, start, end) : *part;
    return start < end;
}

static size_t count_words(const StatementLine *line) {
    size_t count = 0;
    Text rest = line->text;
    for (Text word; text_split(&rest, ' ', &word);) {
        count += word.size && is_word_character(word.data[0]) && !is_digit(word.data[0]);
    }
    return count;
}

/* A final dot that follows a dot or a space belongs to a grid. */
static bool ends_like_sentence(Text text) {
    bool has_stop = text.size > 1 && strchr(".:!", text_end(text)[-1]);
    return (has_stop && !strchr(" .", text_end(text)[-2])) || text_ends_with(text, "。");
}

/* A paste may also break a sentence before each formula, which leaves a space at the line's end. */
static bool is_prose(const StatementLine *line) {
    Text text = text_trim(line->text);
    size_t words = count_words(line);
    bool is_phrase = text_contains_any(text, " |=");
    bool is_broken = words && text_ends_with(line->text, " ") && text.size > 1 &&
                     islower((unsigned char)text.data[1]);
    bool is_foreign = utf8_length(text) < text.size;
    return words >= 5 || (is_phrase && ends_like_sentence(text)) || is_broken || is_foreign;
}

/* Guesses where a pasted output ends and its explanation, or the site's footer, starts. */
static size_t output_length(const StatementLines *output, size_t fewest_words) {
    const StatementLine *first = output->items;
    for (size_t i = 1; i < output->count; i++) {
        const StatementLine *line = &output->items[i];
        bool is_apart = line_is_blank(line - 1) && count_words(line) >= fewest_words;
        bool starts_alike = text_equal(text_head(first->text, 2), text_head(line->text, 2));
        if (!starts_alike && (is_apart || (is_prose(line) && !is_prose(first)))) {
            return i;
        }
    }
    return output->count;
}

/* Returns the lines of the output. Wherever a line could be either output or prose, the choice gets
 * a note. */
static StatementLines pasted_output(Draft *draft, const ExamplePair *pair, size_t number) {
    const StatementLines *output = &pair->output;
    size_t fewest_words = pair->is_open ? 1 : 2;
    size_t length = output_length(output, fewest_words);
    const StatementLine *last = length ? &output->items[length - 1] : NULL;
    if (length < output->count) {
        draft_note(draft, "guessed that the output of example %zu ends before \"%s\"", number,
                   note_excerpt(draft->arena, output->items[length].text));
    } else if (last &&
               (is_prose(last) || count_words(last) >= count_words(output->items) + fewest_words)) {
        draft_note(draft,
                   "guessed that \"%s\" is part of the output of example %zu, and not a remark",
                   note_excerpt(draft->arena, last->text), number);
    }
    return lines_trim(lines_between(output, 0, length));
}

static Text as_json(Arena *arena, const StatementLines *lines, Strings *changed) {
    Buffer sample = {.arena = arena};
    FOR_EACH(line, lines) {
        Text text = line->verbatim;
        /* Outside code, a space that ends a line of HTML is not shown. */
        bool has_layout = text_ends_with(text, " ") && !text_ends_with(line->text, " ");
        buffer_add(&sample, text_head(text, text.size - has_layout));
        buffer_add_char(&sample, '\n');
    }
    Buffer json = {.arena = arena};
    json_add_string(&json, characters_plain_sample(arena, buffer_text(&sample), changed));
    return text_of(buffer_string(&json));
}

/* Whether the output is meant to be empty. A paste shows that as an extra blank line, before the
 * explanation or the next sample. */
static bool is_left_empty(const ExamplePair *pair) {
    return pair->has_blank_output &&
           (pair->output.count ? is_prose(pair->output.items) : !pair->is_open);
}

static bool read_text(Draft *draft, const ExamplePair *pair, StatementExample *example) {
    Arena *arena = draft->arena;
    StatementLines input = pair->input;
    StatementLines output = pair->output;
    narrow_to_code(&input);
    bool is_pasted = !narrow_to_code(&output);
    if (is_pasted && is_left_empty(pair)) {
        draft_note(draft, "guessed that the output of example %zu is empty", example->number);
        output = (StatementLines){0};
    } else if (is_pasted) {
        output = pasted_output(draft, pair, example->number);
    }
    if (output.count == 0 && !is_left_empty(pair)) {
        const char *why = pair->is_split ? "the paste ran its two columns together: put a line "
                                           "with only a tab between them, or save the page as HTML"
                                         : "it has no output";
        return example_leave_out(draft, example, why, text_of(""));
    }
    /* HackerRank sets a column of remarks beside some inputs. */
    if (input.count && text_starts_with(text_trim(input.items[0].text), "STDIN")) {
        return example_leave_out(draft, example, "its input is mixed with remarks",
                                 input.items[0].text);
    }
    if (pair->is_split && output.count) {
        draft_note(draft, "guessed that the output of example %zu starts at \"%s\"",
                   example->number, note_excerpt(draft->arena, output.items[0].text));
    }
    Strings changed = {0};
    LIST_PUSH(arena, &example->arguments, as_json(arena, &input, &changed));
    example->expected = as_json(arena, &output, &changed);
    example_note_changed(draft, example->number, &changed);
    return true;
}

static void read_pairs_as_text(Statement *statement, const ExamplePairs *pairs) {
    statement->kind = EXAMPLE_TEXT;
    FOR_EACH(pair, pairs) {
        StatementExample example = {.number = pair - pairs->items + 1};
        /* A page in two languages has each sample twice. */
        if (read_text(statement->draft, pair, &example) &&
            !LIST_ANY(
                earlier, &statement->examples,
                text_equal(example_input(statement, earlier), example_input(statement, &example)) &&
                    text_equal(earlier->expected, example.expected))) {
            LIST_PUSH(statement->arena, &statement->examples, example);
        }
    }
}

bool statement_read_labelled_examples(Statement *statement, const StatementLines *lines) {
    ExamplePairs pairs = find_pairs(statement->draft, lines);
    /* If some pairs are labelled as samples, the other "Input" labels head descriptions. */
    if (LIST_ANY(pair, &pairs, pair->is_sample)) {
        LIST_KEEP(pair, &pairs, pair->is_sample);
    }
    if (pairs.count == 0) {
        return false;
    }
    note_prose_examples(statement->draft, lines, pairs.count);
    const ExamplePair *first = pairs.items;
    bool is_headed = statement->description.count < statement->body.count;
    /* Only a program's description has a section on the format of the input. */
    bool is_program = is_headed && LIST_ANY(line, &statement->description,
                                            label_of_line(line).kind == LABEL_FORMAT ||
                                                label_of_line(line).kind == LABEL_INPUT);
    bool are_values =
        (first->is_inline && !first->is_sample && !is_program) ||
        LIST_ANY(pair, &pairs,
                 (pair->is_inline || !is_program) && pair_has_values(statement->arena, pair));
    /* With no heading above them, "Input" and "Output" head descriptions, unless code follows. */
    bool are_data = is_headed || (first->input.count && first->input.items[0].kind == LINE_CODE);
    if (are_values) {
        read_pairs_as_values(statement, &pairs);
    } else if (are_data) {
        read_pairs_as_text(statement, &pairs);
    }
    return true;
}

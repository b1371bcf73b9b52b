#include "import/statement/examples.h"

#include <string.h>

#include "base/unicode.h"
#include "import/statement/characters.h"
#include "import/statement/statement_lines.h"

enum {
    SHOWN_BYTES = 80
};

Text example_excerpt(Arena *arena, Text text) {
    Text line = text_until(text_trim(text), "\n");
    Text shown = utf8_head(line, SHOWN_BYTES);
    const char *mark = shown.size < line.size ? "…" : "";
    return text_of(string_printf(arena, "%.*s%s", TEXT_FORMAT(shown), mark));
}

void example_refuse(Arena *arena, Draft *draft, size_t number, const char *why, Text text) {
    Text shown = example_excerpt(arena, text);
    draft_note(arena, draft, "example %zu was left out, as %s%s%s", number, why,
               shown.size ? ": " : "", shown.data);
}

void example_note_changed(Arena *arena, Draft *draft, size_t number, const Strings *characters) {
    if (characters->count) {
        draft_note(arena, draft, "took %s in example %zu for the page's layout, and made it plain",
                   strings_join(arena, characters, ", "), number);
    }
}

/* Only a label of another example ends code, since data may look like any of the others. */
static size_t end_of_part(const Lines *lines, size_t label) {
    size_t end = label_next(lines, label + 1);
    while (end < lines->count && lines->items[end].kind == LINE_CODE &&
           lines->items[label].kind != LINE_CODE) {
        end = label_next(lines, end + 1);
    }
    return end;
}

/* What follows the label on its line. Pages sometimes have "Output: Output: 4". */
static Line after_label(Line line) {
    Label label = label_of(line.text);
    Label again = label_of(label.rest);
    line.text = again.kind == label.kind ? again.rest : label.rest;
    Text past_colon = text_trim(text_past(line.verbatim, ":"));
    line.verbatim = past_colon.size && again.kind != label.kind ? past_colon : line.text;
    return line;
}

/* `gap` gets the number of blank lines that stood before the part. */
static Lines part_after(Arena *arena, const Lines *lines, size_t label, size_t *gap) {
    Lines part = {0};
    Line first = after_label(lines->items[label]);
    if (first.text.size) {
        LIST_PUSH(arena, &part, first);
    }
    Lines rest = lines_between(lines, label + 1, end_of_part(lines, label));
    FOR_EACH(line, &rest) {
        if (!is_copy_button(line)) {
            LIST_PUSH(arena, &part, *line);
        }
    }
    bool heads_code = first.kind != LINE_CODE && part.count && part.items[0].kind == LINE_CODE;
    for (*gap = 0; *gap < part.count && line_is_blank(&part.items[*gap]);) {
        ++*gap;
    }
    return heads_code ? part : lines_trim(part);
}

/* Where the second of two columns starts, if a tab or another piece of code shows it; else 0. */
static size_t marked_column(const Lines *both) {
    for (size_t i = 1; i < both->count; i++) {
        const Line *line = &both->items[i];
        if (line->kind == LINE_CODE ? line->opens_block : text_is(line->text, "\t")) {
            return i;
        }
    }
    return 0;
}

/* The same where there are just two lines, or just two paragraphs. */
static size_t likely_column(const Lines *both) {
    size_t gap_count = 0;
    size_t second = both->count == 2 ? 1 : 0;
    for (size_t i = 1; i < both->count; i++) {
        if (line_is_blank(&both->items[i - 1]) && !line_is_blank(&both->items[i])) {
            gap_count++;
            second = i;
        }
    }
    return gap_count <= 1 ? second : 0;
}

/* Two labels head two columns. A PDF's have no tab between them, and share each line. */
static void split_columns(const Line *heading, ExamplePair *pair) {
    Lines both = lines_trim(lines_between(&pair->input, 1, pair->input.count));
    size_t second = marked_column(&both);
    pair->is_split = second == 0;
    second = second == 0 && heading->kind == LINE_ROW ? likely_column(&both) : second;
    pair->input = second ? lines_trim(lines_between(&both, 0, second)) : both;
    pair->output = lines_trim(lines_between(&both, second ? second : both.count, both.count));
    pair->is_inline = false;
}

/* "Input: n = 1 Output: 2" on one line. */
static void split_line(Arena *arena, ExamplePair *pair) {
    Line *last = &pair->input.items[pair->input.count - 1];
    const char *label = text_find(last->text, "Output:");
    if (label) {
        Line output = *last;
        output.text = text_between(label + strlen("Output:"), text_end(last->text));
        last->text = text_between(last->text.data, label);
        output.verbatim = text_past(last->verbatim, "Output:");
        last->verbatim = text_until(last->verbatim, "Output:");
        LIST_PUSH(arena, &pair->output, output);
    }
}

static ExamplePair pair_at(Arena *arena, const Lines *lines, size_t at) {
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
    } else if (kind == LABEL_OUTPUT || kind == LABEL_SAMPLE_OUTPUT) {
        pair.output = part_after(arena, lines, next, &output_gap);
        pair.has_blank_output = output_gap > input_gap;
        pair.is_open = end_of_part(lines, next) == lines->count;
    } else if (pair.input.count) {
        split_line(arena, &pair);
    }
    return pair;
}

/* Older statements tell some in prose. A name that comes again only heads an explanation. */
static void note_prose_examples(Arena *arena, const Lines *lines, size_t pair_count, Draft *draft) {
    Strings names = {0};
    FOR_EACH(line, lines) {
        Label label = label_of_line(line);
        if (label.kind == LABEL_EXAMPLE && is_digit(text_end(label.name)[-1]) &&
            names.count < MOST_EXAMPLES) {
            strings_add_once(arena, &names, text_copy(arena, label.name));
        }
    }
    if (names.count > pair_count) {
        draft_note(arena, draft, "left out %zu of the %zu examples, for want of an \"Input\" line",
                   names.count - pair_count, names.count);
    }
}

static ExamplePairs find_pairs(Arena *arena, const Lines *lines, Draft *draft) {
    ExamplePairs pairs = {0};
    for (size_t i = label_next(lines, 0); i < lines->count; i = label_next(lines, i + 1)) {
        LabelKind kind = label_of_line(&lines->items[i]).kind;
        if (kind != LABEL_INPUT && kind != LABEL_SAMPLE_INPUT) {
            continue;
        }
        if (pairs.count == MOST_EXAMPLES) {
            draft_note(arena, draft, "only the first %d examples were read", MOST_EXAMPLES);
            break;
        }
        LIST_PUSH(arena, &pairs, pair_at(arena, lines, i));
    }
    return pairs;
}

static bool describes_streams(const Lines *description) {
    FOR_EACH(line, description) {
        LabelKind kind = label_of_line(line).kind;
        if (kind == LABEL_FORMAT || kind == LABEL_INPUT) {
            return true;
        }
    }
    return false;
}

/* Where some are labelled as samples, the other "Input" labels head descriptions. */
static ExamplePairs only_samples(Arena *arena, const ExamplePairs *pairs) {
    ExamplePairs samples = {0};
    FOR_EACH(pair, pairs) {
        if (pair->is_sample) {
            LIST_PUSH(arena, &samples, *pair);
        }
    }
    return samples.count ? samples : *pairs;
}

static Examples read_any_form(Arena *arena, const Sections *sections, Draft *draft) {
    const Lines *body = &sections->body;
    bool is_headed = sections->description.count < body->count;
    Lines lines = lines_between(body, is_headed ? sections->description.count : 0, body->count);
    ExamplePairs pairs = find_pairs(arena, &lines, draft);
    pairs = only_samples(arena, &pairs);
    if (pairs.count == 0) {
        return examples_of_table(arena, &lines, draft);
    }
    note_prose_examples(arena, &lines, pairs.count, draft);
    bool is_program = is_headed && describes_streams(&sections->description);
    FOR_EACH(pair, &pairs) {
        if ((pair->is_inline || !is_program) && example_has_values(arena, pair)) {
            return examples_of_values(arena, &pairs, draft);
        }
    }
    if (pairs.items[0].is_inline && !pairs.items[0].is_sample && !is_program) {
        return examples_of_values(arena, &pairs, draft);
    }
    /* With no heading over them, "Input" and "Output" are descriptions, unless they head code. */
    const Lines *first = &pairs.items[0].input;
    bool is_data = is_headed || (first->count && first->items[0].kind == LINE_CODE);
    return is_data ? examples_of_text(arena, &pairs, draft) : (Examples){0};
}

static void mend_runs_of_spaces(Arena *arena, Example *example, Draft *draft) {
    Strings changed = {0};
    FOR_EACH(argument, &example->arguments) {
        *argument = characters_mend_runs(arena, *argument, &changed);
    }
    example->expected = characters_mend_runs(arena, example->expected, &changed);
    example_note_changed(arena, draft, example->number, &changed);
}

/* A verdict may turn on such a character, so the user has to know of it. */
static void note_unseen(Arena *arena, const Example *example, Draft *draft) {
    Strings names = {0};
    FOR_EACH(argument, &example->arguments) {
        characters_list_unseen(arena, *argument, &names);
    }
    characters_list_unseen(arena, example->expected, &names);
    if (names.count) {
        draft_note(arena, draft,
                   "example %zu has characters that are hard to see, and they were kept: %s",
                   example->number, strings_join(arena, &names, ", "));
    }
}

Examples examples_read(Arena *arena, const Sections *sections, Draft *draft) {
    Examples examples = read_any_form(arena, sections, draft);
    FOR_EACH(example, &examples) {
        mend_runs_of_spaces(arena, example, draft);
        note_unseen(arena, example, draft);
    }
    return examples;
}

void example_arrange(Arena *arena, Example *example, const Strings *names) {
    Texts arranged = {0};
    FOR_EACH(name, names) {
        for (size_t i = 0; i < example->names.count; i++) {
            if (strcmp(example->names.items[i], *name) == 0) {
                LIST_PUSH(arena, &arranged, example->arguments.items[i]);
            }
        }
    }
    if (arranged.count == example->arguments.count) {
        example->arguments = arranged;
        example->names = *names;
    }
}

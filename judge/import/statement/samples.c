#include "import/statement/samples.h"

#include <ctype.h>

#include "import/statement/statement_lines.h"

/* The label that answers the one at `input`, or the count if another input comes first. */
static size_t find_output(const Lines *lines, size_t input) {
    LabelKind own = label_of_line(&lines->items[input]).kind;
    LabelKind wanted = own == LABEL_INPUT ? LABEL_OUTPUT : LABEL_SAMPLE_OUTPUT;
    for (size_t i = label_next(lines, input + 1); i < lines->count; i = label_next(lines, i + 1)) {
        LabelKind kind = label_of_line(&lines->items[i]).kind;
        if (kind == wanted || kind == own) {
            return kind == wanted ? i : lines->count;
        }
    }
    return lines->count;
}

/* Programs also print "Accepted" and "note". */
static bool ends_output(const Line *line) {
    Label label = label_of_line(line);
    if (label.kind == LABEL_NONE || label.kind == LABEL_INPUT || label.kind == LABEL_SAMPLE_INPUT) {
        return label.kind != LABEL_NONE || line_is_blank(line);
    }
    unsigned char first = (unsigned char)label.name.data[0];
    return label.kind == LABEL_AFTERWORD ? !isalpha(first) : !islower(first);
}

static void mark_output(const Lines *lines, size_t at) {
    while (at < lines->count &&
           (line_is_blank(&lines->items[at]) || is_copy_button(&lines->items[at]))) {
        at++;
    }
    for (; at < lines->count && !ends_output(&lines->items[at]); at++) {
        lines->items[at].is_data = true;
    }
}

void samples_mark(const Lines *lines) {
    bool is_among_examples = false;
    for (size_t i = label_next(lines, 0); i < lines->count; i = label_next(lines, i + 1)) {
        Label label = label_of_line(&lines->items[i]);
        is_among_examples |= label.kind == LABEL_EXAMPLE;
        bool is_input =
            label.kind == LABEL_SAMPLE_INPUT || (label.kind == LABEL_INPUT && is_among_examples);
        size_t output = is_input && label.rest.size == 0 ? find_output(lines, i) : lines->count;
        if (output == lines->count) {
            continue;
        }
        while (++i < output) {
            lines->items[i].is_data = true;
        }
        if (label_of_line(&lines->items[output]).rest.size == 0) {
            mark_output(lines, output + 1);
        }
    }
}

#include "import/sections.h"

#include <string.h>

#include "base/unicode.h"
#include "import/labels.h"
#include "import/page_markdown.h"
#include "import/wording.h"

enum {
    LONGEST_TITLE = 100, /* in characters */
    MOST_MENU_LINES = 200,
    SHORTEST_SENTENCE = 40,
};

static const char *const code_starts[] = {
    "class Solution", "public class Solution",
    "impl Solution",  "def solution(",
    "function ",      "func ",
    "#include",       "var ",
};

bool starts_solver_code(Text line) {
    for (size_t i = 0; i < COUNT_OF(code_starts); i++) {
        if (text_starts_with(line, code_starts[i])) {
            return true;
        }
    }
    return line.size && is_word_character(line.data[0]) && text_find(line, "(") &&
           text_ends_with(text_trim(line), " {");
}

static LabelKind kind_at(const Lines *lines, size_t index) {
    return label_of(lines->items[index].text).kind;
}

static bool is_sentence(const Line *line) {
    Text text = text_trim(line->text);
    return line->kind != LINE_HEADING && text.size >= SHORTEST_SENTENCE &&
           (utf8_length(text) > LONGEST_TITLE || text_ends_with(text, ".") ||
            text_ends_with(text, ":"));
}

static size_t first_example(const Lines *lines) {
    for (size_t i = 0; i < lines->count; i++) {
        Label label = label_of(lines->items[i].text);
        if (label.kind == LABEL_EXAMPLE || label.kind == LABEL_SAMPLE_INPUT ||
            (label.kind == LABEL_INPUT && label.rest.size)) {
            return i;
        }
    }
    return lines->count;
}

#define TITLE_NUMBER "^([0-9]+\\.|[A-Z][0-9]?\\.|[A-Z][0-9]? -|\\[[^]]*\\]) +"

/* A numbered line is surely the title, and a first-level heading is likely to be. */
static int title_rank(Arena *arena, const Line *line) {
    Text text = text_trim(line->text);
    if (text.size == 0 || utf8_length(text) > LONGEST_TITLE || is_site_chrome(text) ||
        label_of(text).kind != LABEL_NONE || text_ends_with(text, ".") ||
        text_ends_with(text, ":") || (line->kind != LINE_PROSE && line->kind != LINE_HEADING)) {
        return 0;
    }
    if (wording_matches(text_copy(arena, text), TITLE_NUMBER, NULL)) {
        return 4;
    }
    return line->kind == LINE_HEADING ? 2 + (line->level == 1) : 1;
}

static const char *bare_title(Arena *arena, Text line) {
    Text title = text_of(text_copy(arena, text_trim(line)));
    Match match;
    if (wording_matches(title.data, TITLE_NUMBER, &match)) {
        title = text_skip(title, match.groups[0].size);
    }
    if (wording_matches(title.data,
                        " +[-|] +([0-9]+|leetcode|practice.*|problem|kattis.*|hackerrank)$| *🔒$",
                        &match)) {
        title = text_between(title.data, match.groups[0].data);
    }
    return text_copy(arena, title);
}

/* Returns the index of the line after the title. */
static size_t take_title(Arena *arena, const Lines *lines, Sections *sections) {
    size_t limit = first_example(lines);
    size_t after = 0;
    int best = 0;
    for (size_t i = 0; i < limit && i < MOST_MENU_LINES && !is_sentence(&lines->items[i]); i++) {
        int rank = title_rank(arena, &lines->items[i]);
        if (rank > best && (rank > 1 || sections->is_plain)) {
            best = rank;
            after = i + 1;
            sections->title = bare_title(arena, lines->items[i].text);
        }
    }
    return after;
}

static size_t skip_chrome(Arena *arena, const Lines *lines, size_t start, const char *title) {
    for (; start < lines->count; start++) {
        const Line *line = &lines->items[start];
        bool is_title = title && start < MOST_MENU_LINES && title_rank(arena, line) &&
                        strcmp(bare_title(arena, line->text), title) == 0;
        bool is_empty = line_is_blank(line) && line->markdown.size == 0;
        if (!is_empty && !is_title && !is_site_chrome(line->text)) {
            break;
        }
    }
    return start;
}

static bool has_comparison(Text line) {
    return text_find(line, "<") || text_find(line, "≤") || text_find(line, "==");
}

/* In pasted text, a list ends at a blank line, unless a bound comes next. */
static Lines list_after(const Lines *lines, size_t label, bool is_plain) {
    Lines list = lines_trim(lines_between(lines, label + 1, label_next(lines, label + 1)));
    for (size_t i = 1; i < list.count; i++) {
        const Line *line = &list.items[i];
        bool is_apart = is_plain ? line_is_blank(line - 1) && !line_is_blank(line)
                                 : line->opens_block && line->kind != list.items[0].kind;
        if (line->kind == LINE_HEADING || starts_solver_code(line->text) ||
            (is_apart && !(is_plain && has_comparison(line->text)))) {
            return lines_trim(lines_between(&list, 0, i));
        }
    }
    return list;
}

/* Older statements list them under "Note". */
static Lines find_constraints(const Lines *body, bool is_plain) {
    Lines noted = {0};
    for (size_t i = label_next(body, 0); i < body->count; i = label_next(body, i + 1)) {
        Label label = label_of(body->items[i].text);
        bool may_head_them = label.kind == LABEL_CONSTRAINTS || label.kind == LABEL_NOTE;
        Lines list = may_head_them ? list_after(body, i, is_plain) : (Lines){0};
        if (label.kind == LABEL_CONSTRAINTS) {
            return label.rest.size ? lines_between(body, i, i + 1) : list;
        }
        FOR_EACH(line, &list) {
            noted = label.rest.size == 0 && has_comparison(line->text) ? list : noted;
        }
    }
    return noted;
}

static size_t find_end(const Lines *lines, bool is_plain) {
    size_t end = first_example(lines);
    while (end < lines->count && kind_at(lines, end) != LABEL_AFTERWORD &&
           !(is_plain && starts_solver_code(lines->items[end].text))) {
        end++;
    }
    /* "Accepted" may be a sample's answer. */
    Lines before = lines_trim(lines_between(lines, 0, end));
    LabelKind last = before.count ? kind_at(&before, before.count - 1) : LABEL_NONE;
    bool is_data = end < lines->count && (last == LABEL_SAMPLE_OUTPUT || last == LABEL_OUTPUT) &&
                   label_of(before.items[before.count - 1].text).rest.size == 0;
    return is_data ? lines->count : end;
}

Sections sections_find(Arena *arena, const Page *page) {
    Sections sections = {.is_plain = page->is_plain};
    size_t start = take_title(arena, &page->lines, &sections);
    start = skip_chrome(arena, &page->lines, start, sections.title);
    Lines rest = lines_between(&page->lines, start, page->lines.count);
    size_t end = find_end(&rest, page->is_plain);
    sections.body = lines_between(&rest, 0, end);
    sections.afterword = lines_between(&rest, end, rest.count);
    sections.description = lines_between(&rest, 0, first_example(&sections.body));
    sections.constraints = find_constraints(&sections.body, page->is_plain);
    return sections;
}

static bool is_among(const Line *line, const Lines *lines) {
    return lines->count && line >= lines->items && line < lines->items + lines->count;
}

static Line as_heading(Arena *arena, Label label, int level) {
    const char *words = string_printf(arena, "%.*s%s%.*s", TEXT_FORMAT(label.name),
                                      label.rest.size ? ": " : "", TEXT_FORMAT(label.rest));
    return (Line){text_of(words), markdown_escape(arena, text_of(words)), LINE_HEADING, level,
                  .opens_block = true};
}

/* `section` is the kind of the last label, this line's included. */
static Line restyled(Arena *arena, const Sections *sections, const Line *line, LabelKind section) {
    Label label = label_of(line->text);
    bool is_example = !is_among(line, &sections->description);
    bool is_data = section == LABEL_SAMPLE_INPUT || section == LABEL_SAMPLE_OUTPUT;
    bool is_pair = is_example && (section == LABEL_INPUT || section == LABEL_OUTPUT);
    bool heads = label.kind != LABEL_NONE && !is_pair && label.kind != LABEL_EXPLANATION &&
                 (label.rest.size == 0 || label.kind == LABEL_EXAMPLE);
    Line styled = *line;
    if (heads && line->kind != LINE_CODE) {
        return as_heading(arena, label, 2);
    }
    if (line->kind == LINE_HEADING) {
        styled.level = line->level < 2 ? 2 : line->level;
    } else if (sections->is_plain && is_among(line, &sections->constraints)) {
        styled = (Line){line->text, line->markdown, LINE_ITEM, .level = 1};
        styled.markdown = text_skip(line->markdown, text_starts_with(line->markdown, "- ") ? 2 : 0);
    } else if (sections->is_plain && (is_data || is_pair)) {
        styled = (Line){line->text, .kind = LINE_CODE};
    } else if (is_pair && line->kind == LINE_PROSE && label.kind != LABEL_NONE) {
        styled.opens_block = true;
    }
    return styled;
}

Text sections_markdown(Arena *arena, const Sections *sections) {
    Lines styled = {0};
    if (sections->title) {
        LIST_PUSH(arena, &styled, as_heading(arena, (Label){.name = text_of(sections->title)}, 1));
    }
    LabelKind section = LABEL_NONE;
    FOR_EACH(line, &sections->body) {
        LabelKind kind = label_of(line->text).kind;
        section = kind == LABEL_NONE ? section : kind;
        Line next = restyled(arena, sections, line, section);
        next.text = line_is_blank(&next) && next.kind != LINE_CODE ? next.markdown : next.text;
        bool is_dropped = next.kind != LINE_CODE && line_is_blank(&next);
        if (!is_dropped && !text_is(text_trim(line->text), "Copy")) {
            LIST_PUSH(arena, &styled, next);
        }
    }
    Buffer markdown = {.arena = arena};
    markdown_add_lines(&markdown, &styled);
    return text_of(buffer_string(&markdown));
}

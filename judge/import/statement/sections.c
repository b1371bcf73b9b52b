#include "import/statement/sections.h"

#include <string.h>

#include "base/unicode.h"
#include "import/statement/statement_lines.h"
#include "import/statement/text_search.h"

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

static bool has_full_stop(Text text) {
    return text_ends_with(text, ".") || text_ends_with(text, "。");
}

static bool is_sentence(const Line *line) {
    Text text = text_trim(line->text);
    return line->kind != LINE_HEADING && text.size >= SHORTEST_SENTENCE &&
           (utf8_length(text) > LONGEST_TITLE || has_full_stop(text) || text_ends_with(text, ":"));
}

static size_t first_example(const Lines *lines) {
    for (size_t i = 0; i < lines->count; i++) {
        Label label = label_of_line(&lines->items[i]);
        if (label.kind == LABEL_EXAMPLE || label.kind == LABEL_SAMPLE_INPUT ||
            (label.kind == LABEL_INPUT && label.rest.size)) {
            return i;
        }
    }
    return lines->count;
}

#define TITLE_NUMBER "^([0-9]+\\.|[A-Z][0-9]?\\.|[A-Z][0-9]? -|\\[[^]]*\\]) +"

/* What sites put right below it. */
#define BELOW_TITLE "^(문제 설명$|시간 제한|time limit)"

/* A numbered line is surely the title, and a first-level heading is likely to be. */
static int title_rank(Arena *arena, const Line *line) {
    Text text = text_trim(line->text);
    if (text.size == 0 || utf8_length(text) > LONGEST_TITLE || is_site_chrome(text) ||
        label_of(text).kind != LABEL_NONE || has_full_stop(text) || text_ends_with(text, "{") ||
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
    if (wording_matches(
            title.data,
            " +[-|] +([0-9]+|leetcode|practice.*|problem|kattis.*|hackerrank)$| *🔒$| +/$|"
            "( *(성공|실패|다국어|스페셜 저지|서브태스크))+$",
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
    bool follows_words = false;
    for (size_t i = 0; i < limit && i < MOST_MENU_LINES && !is_sentence(&lines->items[i]); i++) {
        const Line *line = &lines->items[i];
        LabelKind kind = label_of_line(line).kind;
        if (kind == LABEL_CONSTRAINTS || kind == LABEL_FORMAT || kind == LABEL_INPUT) {
            break;
        }
        int rank = title_rank(arena, line);
        if (rank == 1 && i + 1 < limit &&
            wording_matches(text_copy(arena, text_trim(line[1].text)), BELOW_TITLE, NULL)) {
            rank = 3;
        }
        follows_words |= has_full_stop(text_trim(line->text));
        if (rank > best && (rank > 1 || (sections->is_plain && !follows_words))) {
            best = rank;
            after = i + 1;
            sections->title = bare_title(arena, line->text);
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
        Label label = label_of_line(&body->items[i]);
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

static bool starts_afterword(const Line *line, bool is_plain) {
    return line->kind != LINE_CODE && !line->is_data &&
           (label_of_line(line).kind == LABEL_AFTERWORD ||
            (is_plain && starts_solver_code(line->text)));
}

static size_t find_end(const Lines *lines, bool is_plain) {
    size_t end = first_example(lines);
    while (end < lines->count && !starts_afterword(&lines->items[end], is_plain)) {
        end++;
    }
    return end;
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

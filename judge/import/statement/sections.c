/* Finds the statement among a page's lines, and cuts it into parts. A page that was saved or pasted
 * whole has the site's menus above the title, and starter code or a discussion below the statement.
 * The same parts give statement.md. */
#include <string.h>

#include "base/unicode.h"
#include "import/statement/statement.h"
#include "import/statement/statement_lines.h"
#include "import/statement/statement_markdown.h"
#include "import/text_search.h"

enum {
    LONGEST_TITLE = 100, /* in characters */
    LONGEST_BADGE_LINE = 60,
    MOST_MENU_LINES = 200,
    SHORTEST_SENTENCE = 40,
};

static const char *const site_buttons =
    "copy|copy to clipboard|copied!|복사|easy|medium|hard|solved|attempted|topics|companies|hint|"
    "premium|premium lock icon|problem list|description|editorial|solutions|submissions|submit|run|"
    "add to list|share|register|sign in|中文文档|코딩테스트 연습";

/* Whether the line is one of a site's buttons or badges, or ends with its badge of difficulty. */
static bool is_site_button(Text line) {
    line = text_trim(line);
    return text_equals_any(line, site_buttons) ||
           (line.size < LONGEST_BADGE_LINE &&
            (text_ends_with(line, " Easy") || text_ends_with(line, " Medium") ||
             text_ends_with(line, " Hard")));
}

static bool has_comparison(Text line) {
    return text_contains_any(line, "<|≤|==");
}

static bool has_full_stop(Text text) {
    return text_ends_with(text, ".") || text_ends_with(text, "。");
}

static bool is_sentence(const StatementLine *line) {
    Text text = text_trim(line->text);
    return line->kind != LINE_HEADING && text.size >= SHORTEST_SENTENCE &&
           (utf8_length(text) > LONGEST_TITLE || has_full_stop(text) || text_ends_with(text, ":"));
}

static bool starts_example(Label label) {
    return label.kind == LABEL_EXAMPLE || label.kind == LABEL_SAMPLE_INPUT ||
           (label.kind == LABEL_INPUT && label.rest.size);
}

static size_t first_example(const StatementLines *lines) {
    return LINES_NEXT(line, lines, 0, starts_example(label_of_line(line)));
}

#define TITLE_NUMBER "^([0-9]+\\.|[A-Z][0-9]?\\.|[A-Z][0-9]? -|\\[[^]]*\\]) +"

/* The lines that sites put directly below a title. */
#define BELOW_TITLE "^(문제 설명$|시간 제한|time limit)"

/* How likely a line is to be the title, in rising order. */
typedef enum TitleRank {
    TITLE_IMPOSSIBLE,
    TITLE_SHORT_LINE,
    TITLE_LOWER_HEADING,
    TITLE_LIKELY,
    TITLE_NUMBERED,
} TitleRank;

static TitleRank title_rank(Arena *arena, const StatementLine *line) {
    Text text = text_trim(line->text);
    if (text.size == 0 || utf8_length(text) > LONGEST_TITLE || is_site_button(text) ||
        label_of(text).kind != LABEL_NONE || has_full_stop(text) || text_ends_with(text, "{") ||
        text_ends_with(text, ":") || (line->kind != LINE_PROSE && line->kind != LINE_HEADING)) {
        return TITLE_IMPOSSIBLE;
    }
    if (regex_matches(text_copy(arena, text), TITLE_NUMBER)) {
        return TITLE_NUMBERED;
    }
    if (line->kind != LINE_HEADING) {
        return TITLE_SHORT_LINE;
    }
    return line->level == 1 ? TITLE_LIKELY : TITLE_LOWER_HEADING;
}

/* Returns the title without its number, and without the site's name or badges after it. */
static const char *bare_title(Arena *arena, Text line) {
    Text title = text_of(text_copy(arena, text_trim(line)));
    RegexMatch match;
    if (regex_capture(title.data, TITLE_NUMBER, &match)) {
        title = text_skip(title, match.groups[0].size);
    }
    if (regex_capture(title.data,
                      " +[-|] +([0-9]+|leetcode|practice.*|problem|kattis.*|hackerrank)$| *🔒$| +/$|"
                      "( *(성공|실패|다국어|스페셜 저지|서브태스크))+$",
                      &match)) {
        title = text_between(title.data, match.groups[0].data);
    }
    return text_copy(arena, title);
}

/* Sets the title to the best candidate above the first sentence, and returns the index of the line
 * after it. A merely short line counts only in pasted text. */
static size_t take_title(Statement *statement) {
    Arena *arena = statement->arena;
    const StatementLines *lines = &statement->lines;
    size_t limit = first_example(lines);
    size_t after = 0;
    TitleRank best = TITLE_IMPOSSIBLE;
    bool follows_sentence = false;
    for (size_t i = 0; i < limit && i < MOST_MENU_LINES && !is_sentence(&lines->items[i]); i++) {
        const StatementLine *line = &lines->items[i];
        LabelKind kind = label_of_line(line).kind;
        if (kind == LABEL_CONSTRAINTS || kind == LABEL_FORMAT || kind == LABEL_INPUT) {
            break;
        }
        TitleRank rank = title_rank(arena, line);
        if (rank == TITLE_SHORT_LINE && i + 1 < limit &&
            regex_matches(text_copy(arena, text_trim(line[1].text)), BELOW_TITLE)) {
            rank = TITLE_LIKELY;
        }
        follows_sentence |= has_full_stop(text_trim(line->text));
        if (rank > best &&
            (rank > TITLE_SHORT_LINE || (statement->is_plain && !follows_sentence))) {
            best = rank;
            after = i + 1;
            statement->title = bare_title(arena, line->text);
        }
    }
    return after;
}

static size_t skip_site_buttons(Arena *arena, const StatementLines *lines, size_t start,
                                const char *title) {
    for (; start < lines->count; start++) {
        const StatementLine *line = &lines->items[start];
        bool is_title = title && start < MOST_MENU_LINES && title_rank(arena, line) &&
                        strcmp(bare_title(arena, line->text), title) == 0;
        bool is_empty = line_is_blank(line) && line->markdown.size == 0;
        if (!is_empty && !is_title && !is_site_button(line->text)) {
            break;
        }
    }
    return start;
}

/* Returns the list below a label. In pasted text it ends at a blank line, unless a bound follows
 * that. */
static StatementLines list_after(const StatementLines *lines, size_t label, bool is_plain) {
    StatementLines list = lines_trim(lines_between(lines, label + 1, label_next(lines, label + 1)));
    for (size_t i = 1; i < list.count; i++) {
        const StatementLine *line = &list.items[i];
        bool is_apart = is_plain ? line_is_blank(line - 1) && !line_is_blank(line)
                                 : line->opens_block && line->kind != list.items[0].kind;
        if (line->kind == LINE_HEADING || line_starts_code(line) ||
            (is_apart && !(is_plain && has_comparison(line->text)))) {
            return lines_trim(lines_between(&list, 0, i));
        }
    }
    return list;
}

/* Older statements list their constraints under "Note". */
static StatementLines find_constraints(const StatementLines *body, bool is_plain) {
    StatementLines noted = {0};
    for (size_t i = label_next(body, 0); i < body->count; i = label_next(body, i + 1)) {
        Label label = label_of_line(&body->items[i]);
        bool may_head_them = label.kind == LABEL_CONSTRAINTS || label.kind == LABEL_NOTE;
        StatementLines list = may_head_them ? list_after(body, i, is_plain) : (StatementLines){0};
        if (label.kind == LABEL_CONSTRAINTS) {
            return label.rest.size ? lines_between(body, i, i + 1) : list;
        }
        if (label.rest.size == 0 && LIST_ANY(line, &list, has_comparison(line->text))) {
            noted = list;
        }
    }
    return noted;
}

static bool starts_footer(const StatementLine *line, bool is_plain) {
    return line->kind != LINE_CODE && !line->is_data &&
           (label_of_line(line).kind == LABEL_FOOTER || (is_plain && line_starts_code(line)));
}

void statement_find_sections(Statement *statement) {
    const StatementLines *lines = &statement->lines;
    size_t start = take_title(statement);
    start = skip_site_buttons(statement->arena, lines, start, statement->title);
    StatementLines rest = lines_between(lines, start, lines->count);
    size_t example = first_example(&rest);
    size_t end = LINES_NEXT(line, &rest, example, starts_footer(line, statement->is_plain));
    statement->body = lines_between(&rest, 0, end);
    statement->footer = lines_between(&rest, end, rest.count);
    statement->description = lines_between(&rest, 0, first_example(&statement->body));
    statement->constraint_lines = find_constraints(&statement->body, statement->is_plain);
}

static bool is_among(const StatementLine *line, const StatementLines *lines) {
    return lines->count && line >= lines->items && line < lines->items + lines->count;
}

static StatementLine as_heading(Arena *arena, Label label, int level) {
    const char *words = string_printf(arena, "%.*s%s%.*s", TEXT_FORMAT(label.name),
                                      label.rest.size ? ": " : "", TEXT_FORMAT(label.rest));
    return (StatementLine){text_of(words), markdown_escape(arena, text_of(words)), LINE_HEADING,
                           level, .opens_block = true};
}

/* Returns the line as statement.md shows it. `section` is the kind of the latest label, which may
 * be on this line. */
static StatementLine restyled(const Statement *statement, const StatementLine *line,
                              LabelKind section) {
    Label label = label_of_line(line);
    bool is_example = !is_among(line, &statement->description);
    bool is_data = section == LABEL_SAMPLE_INPUT || section == LABEL_SAMPLE_OUTPUT;
    bool is_pair = is_example && (section == LABEL_INPUT || section == LABEL_OUTPUT);
    bool heads = label.kind != LABEL_NONE && !is_pair && label.kind != LABEL_EXPLANATION &&
                 (label.rest.size == 0 || label.kind == LABEL_EXAMPLE);
    StatementLine styled = *line;
    if (heads && line->kind != LINE_CODE) {
        return as_heading(statement->arena, label, 2);
    }
    if (line->kind == LINE_HEADING) {
        styled.level = line->level < 2 ? 2 : line->level;
    } else if (statement->is_plain && is_among(line, &statement->constraint_lines)) {
        styled = (StatementLine){line->text, line->markdown, LINE_ITEM, .level = 1};
        styled.markdown = text_skip(line->markdown, text_starts_with(line->markdown, "- ") ? 2 : 0);
    } else if (statement->is_plain && (is_data || is_pair)) {
        styled = (StatementLine){line->is_data ? line->verbatim : line->text, .kind = LINE_CODE};
    } else if (is_pair && line->kind == LINE_PROSE && label.kind != LABEL_NONE) {
        styled.opens_block = true;
    }
    return styled;
}

Text statement_as_markdown(const Statement *statement) {
    Arena *arena = statement->arena;
    StatementLines styled = {0};
    if (statement->title) {
        LIST_PUSH(arena, &styled, as_heading(arena, (Label){.name = text_of(statement->title)}, 1));
    }
    LabelKind section = LABEL_NONE;
    FOR_EACH(line, &statement->body) {
        LabelKind kind = label_of_line(line).kind;
        section = kind == LABEL_NONE ? section : kind;
        StatementLine next = restyled(statement, line, section);
        next.text = line_is_blank(&next) && next.kind != LINE_CODE ? next.markdown : next.text;
        bool is_dropped = next.kind != LINE_CODE && line_is_blank(&next);
        if (!is_dropped && !line_is_copy_button(line)) {
            LIST_PUSH(arena, &styled, next);
        }
    }
    return markdown_of_lines(arena, &styled);
}

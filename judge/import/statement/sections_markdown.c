/* statement.md, from a statement's sections. */
#include "import/statement/sections.h"
#include "import/statement/statement_lines.h"
#include "import/statement/statement_markdown.h"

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
    Label label = label_of_line(line);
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
        styled = (Line){line->is_data ? line->verbatim : line->text, .kind = LINE_CODE};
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
        LabelKind kind = label_of_line(line).kind;
        section = kind == LABEL_NONE ? section : kind;
        Line next = restyled(arena, sections, line, section);
        next.text = line_is_blank(&next) && next.kind != LINE_CODE ? next.markdown : next.text;
        bool is_dropped = next.kind != LINE_CODE && line_is_blank(&next);
        if (!is_dropped && !is_copy_button(line)) {
            LIST_PUSH(arena, &styled, next);
        }
    }
    Buffer markdown = {.arena = arena};
    markdown_add_lines(&markdown, &styled);
    return text_of(buffer_string(&markdown));
}

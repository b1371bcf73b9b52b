#include "report/html/html_source.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"

enum {
    LINES_IN_VIEW = 25,
    CONTEXT_LINES = 2,
    MOST_EXCERPTS = 3,
};

/* What comes between a file's name and a line's number, in compilers' messages and in traces. */
static const char *const separators[] = {":", "\", line "};

/* The run's own message, or else all that is said of its first crash. */
static const char *complaint_of(Arena *arena, const Run *run) {
    FOR_EACH(result, &run->cases) {
        const Failure *failure = result->failure;
        if (result->verdict == VERDICT_RE && failure) {
            return string_printf(arena, "%.*s\n%.*s\n%.*s", TEXT_FORMAT(text_of(result->message)),
                                 TEXT_FORMAT(text_of(failure->detail)),
                                 TEXT_FORMAT(text_of(failure->log)));
        }
    }
    return run->message ? run->message : "";
}

/* 0 if `after`, which follows a file's name, gives none. */
static size_t line_named(const char *after) {
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        size_t size = strlen(separators[i]);
        if (strncmp(after, separators[i], size) == 0 && is_digit(after[size])) {
            return strtoul(after + size, NULL, 10);
        }
    }
    return 0;
}

/* By line number, from 1. No text has more lines than bytes. */
static const bool *blamed_lines(Arena *arena, const char *complaint, const char *file,
                                Text source) {
    bool *is_blamed = arena_alloc(arena, source.size + 1);
    size_t size = strlen(file);
    for (const char *at = complaint; size && (at = strstr(at, file)); at += size) {
        size_t line = line_named(at + size);
        if (line <= source.size && (at == complaint || !is_word_character(at[-1]))) {
            is_blamed[line] = true;
        }
    }
    return is_blamed;
}

static void add_line(const Page *page, Text line, bool is_blamed) {
    const char *element = is_blamed ? "mark" : "span";
    html_add(page, "<%s>%.*s\n</%s>", element, TEXT_FORMAT(line), element);
}

static void add_file(const Page *page, const char *name, Text source, const char *complaint) {
    const bool *is_blamed = blamed_lines(page->arena, complaint, path_name(name), source);
    html_add(page, "<h3>%s</h3><pre class=\"source\">", name);
    size_t number = 0;
    for (Text line; text_split(&source, '\n', &line);) {
        add_line(page, line, is_blamed[++number]);
    }
    html_add(page, "</pre>\n");
}

void html_add_sources(const Page *page, const Run *run, const char *name) {
    const char *complaint = complaint_of(page->arena, run);
    html_add(page, "<div class=\"sources\">");
    add_file(page, name, text_of(run->source), complaint);
    FOR_EACH(other, &run->other_sources) {
        add_file(page, other->name, text_of(other->text), complaint);
    }
    html_add(page, "</div>\n");
}

/* How far the search for marked lines has come, through a run's files in order. */
typedef struct FarMarks {
    const char *complaint;
    size_t lines_above;
    size_t excerpts;
} FarMarks;

static void add_excerpts(const Page *page, const char *name, Text source, FarMarks *marks) {
    const bool *is_blamed = blamed_lines(page->arena, marks->complaint, path_name(name), source);
    Texts lines = {0};
    for (Text line; text_split(&source, '\n', &line);) {
        LIST_PUSH(page->arena, &lines, line);
    }
    for (size_t number = 1; number <= lines.count && marks->excerpts < MOST_EXCERPTS; number++) {
        if (!is_blamed[number] || marks->lines_above + number <= LINES_IN_VIEW) {
            continue;
        }
        size_t first = number > CONTEXT_LINES ? number - CONTEXT_LINES : 1;
        size_t last = MIN(number + CONTEXT_LINES, lines.count);
        html_add(page,
                 "<h3>%s, line %zu</h3><pre class=\"source excerpt\" "
                 "style=\"counter-reset:line %zu\">",
                 name, number, first - 1);
        for (size_t shown = first; shown <= last; shown++) {
            add_line(page, lines.items[shown - 1], is_blamed[shown]);
        }
        html_add(page, "</pre>\n");
        marks->excerpts++;
        number = last;
    }
    marks->lines_above += lines.count;
}

void html_add_far_marks(const Page *page, const Run *run, const char *name) {
    FarMarks marks = {.complaint = complaint_of(page->arena, run)};
    if (*marks.complaint == '\0') {
        return;
    }
    add_excerpts(page, name, text_of(run->source), &marks);
    FOR_EACH(other, &run->other_sources) {
        add_excerpts(page, other->name, text_of(other->text), &marks);
    }
}

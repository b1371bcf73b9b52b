#include "base/document.h"

#include <string.h>

#include "base/file.h"
#include "base/unicode.h"

enum {
    EXCERPT_BYTES_BEFORE = 60,
    EXCERPT_BYTES_AFTER = 60,
    SNIFFED_BYTES = 4,
};

typedef enum Encoding {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
} Encoding;

/* Without a mark, UTF-16 shows in the zero half of its first two characters. */
static Encoding detect_encoding(Text bytes) {
    const char *b = bytes.data;
    bool can_sniff = bytes.size >= SNIFFED_BYTES && bytes.size % 2 == 0;
    if (text_starts_with(bytes, "\xff\xfe") || (can_sniff && b[0] && !b[1] && b[2] && !b[3])) {
        return ENCODING_UTF16_LITTLE;
    }
    if (text_starts_with(bytes, "\xfe\xff") || (can_sniff && !b[0] && b[1] && !b[2] && b[3])) {
        return ENCODING_UTF16_BIG;
    }
    return ENCODING_UTF8;
}

static uint32_t unit_at(Text bytes, size_t at, Encoding encoding) {
    if (at + 2 > bytes.size) {
        return 0;
    }
    uint32_t first = (unsigned char)bytes.data[at];
    uint32_t second = (unsigned char)bytes.data[at + 1];
    return encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static Text convert_utf16(Shelf *shelf, Text bytes, Encoding encoding) {
    Buffer *converted = shelf_intake(shelf);
    for (size_t at = 0; at + 2 <= bytes.size; at += 2) {
        uint32_t unit = unit_at(bytes, at, encoding);
        uint32_t next = unit_at(bytes, at + 2, encoding);
        if (is_high_surrogate(unit) && is_low_surrogate(next)) {
            unit = join_surrogates(unit, next);
            at += 2;
        }
        utf8_add(converted, unit);
    }
    return shelf_take(shelf);
}

static Document decode(Shelf *shelf, const char *name, Text bytes) {
    static const char mark[] = "\xef\xbb\xbf";
    Encoding encoding = detect_encoding(bytes);
    Text text = encoding == ENCODING_UTF8 ? bytes : convert_utf16(shelf, bytes, encoding);
    while (text_starts_with(text, mark)) {
        text = text_skip(text, strlen(mark));
    }
    return (Document){.name = name, .text = text};
}

bool document_shelve(Shelf *shelf, const char *path, const char *name, Document *document,
                     Error *error) {
    bool is_read = file_add(shelf_intake(shelf), path, error);
    Text bytes = shelf_take(shelf);
    if (!is_read) {
        error->place = string_copy(error->arena, name);
        return false;
    }
    *document = decode(shelf, name, bytes);
    return true;
}

bool document_read(Arena *arena, const char *path, const char *name, Document *document,
                   Error *error) {
    return document_shelve(&(Shelf){.arena = arena}, path, name, document, error);
}

Document document_of(Arena *arena, const char *name, Text bytes) {
    Shelf shelf = {.arena = arena};
    return decode(&shelf, name, shelf_copy(&shelf, bytes));
}

size_t document_line(const Document *document, const char *at) {
    size_t line = 1;
    for (const char *c = document->text.data; c < at; c++) {
        line += *c == '\n';
    }
    return line;
}

/* Tabs become spaces, so that the caret lines up. Returns the columns added. */
static size_t add_excerpt_part(Buffer *excerpt, Text part) {
    size_t start = excerpt->size;
    buffer_add_printable(excerpt, part);
    for (size_t i = start; i < excerpt->size; i++) {
        if (excerpt->data[i] == '\t') {
            excerpt->data[i] = ' ';
        }
    }
    return utf8_width(text_skip(buffer_text(excerpt), start));
}

static const char *make_excerpt(Arena *arena, size_t line, Text before, Text after, size_t marked) {
    Text shown_before = utf8_tail(before, EXCERPT_BYTES_BEFORE);
    Text shown_after = utf8_head(after, EXCERPT_BYTES_AFTER);
    Buffer excerpt = {.arena = arena};
    buffer_printf(&excerpt, "%5zu ", line);
    size_t gutter = excerpt.size;
    size_t indent =
        add_excerpt_part(&excerpt, text_of(shown_before.size < before.size ? "| …" : "| "));
    indent += add_excerpt_part(&excerpt, shown_before);
    size_t carets = add_excerpt_part(&excerpt, text_head(shown_after, marked));
    add_excerpt_part(&excerpt, text_skip(shown_after, marked));
    buffer_add_string(&excerpt, shown_after.size < after.size ? "…\n" : "\n");
    buffer_printf(&excerpt, "%*s%-*s", (int)gutter, "", (int)indent, "|");
    buffer_add_repeated(&excerpt, '^', carets ? carets : 1);
    return buffer_string(&excerpt);
}

bool error_at(Error *error, const Document *document, Text span, const char *format, ...) {
    Buffer cause = {.arena = error->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);

    const char *start = span.data;
    while (start > document->text.data && start[-1] != '\n') {
        start--;
    }
    Text before = text_between(start, span.data);
    Text after = {span.data, strcspn(span.data, "\r\n")};
    size_t line = document_line(document, span.data);
    size_t column = utf8_length(before) + 1;
    error->cause = buffer_string(&cause);
    error->place = string_printf(error->arena, "%s:%zu:%zu", document->name, line, column);
    error->excerpt = make_excerpt(error->arena, line, before, after, span.size);
    return false;
}

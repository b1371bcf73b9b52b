#include "base/document.h"

#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/unicode.h"

enum {
    EXCERPT_BYTES_BEFORE = 60,
    EXCERPT_BYTES_AFTER = 60,
};

static Text copy_of(Arena *arena, Text text) {
    return (Text){text_copy(arena, text), text.size};
}

static bool read_bytes(Arena *arena, const char *path, const char *name, Text *bytes,
                       Error *error) {
    if (file_read(arena, path, bytes, error)) {
        return true;
    }
    error->place = string_copy(error->arena, name);
    return false;
}

static bool decode(Arena *arena, const char *name, Text bytes, Document *document, Error *error) {
    DecodedText decoded = encoding_decode(arena, bytes, encoding_named());
    *document = (Document){.name = name, .text = decoded.text};
    return decoded.is_whole ||
           error_at(error, document, (Text){text_end(decoded.text), 1}, "this text %s",
                    encoding_explain(error->arena, decoded.encoding));
}

bool document_read(Arena *arena, const char *path, const char *name, Document *document,
                   Error *error) {
    Text bytes;
    return read_bytes(arena, path, name, &bytes, error) &&
           decode(arena, name, bytes, document, error);
}

bool document_decode(Arena *arena, const char *name, Text bytes, Document *document, Error *error) {
    return decode(arena, name, copy_of(arena, bytes), document, error);
}

Document document_of(Arena *arena, const char *name, Text text) {
    Text copy = copy_of(arena, text);
    return (Document){.name = name, .text = encoding_skip_utf8_mark(copy)};
}

/* Whether a comment on one of the first two lines names an encoding other than UTF-8, as Python's
 * `# coding: cp949` does. Python would misread such a file once it was converted. */
static bool declares_its_encoding(Text source) {
    Text line;
    for (int i = 0; i < 2 && text_split(&source, '\n', &line); i++) {
        Text rest = text_past(line, "coding");
        if (text_starts_with(text_trim(line), "#") &&
            (text_starts_with(rest, ":") || text_starts_with(rest, "="))) {
            return !text_is_any_case(text_head(text_trim(text_skip(rest, 1)), 3), "utf");
        }
    }
    return false;
}

static Text decode_source(Arena *arena, Text bytes) {
    const char *other = declares_its_encoding(bytes) ? NULL : encoding_named();
    DecodedText decoded = encoding_decode(arena, bytes, other);
    return decoded.is_whole ? decoded.text : encoding_skip_utf8_mark(bytes);
}

bool document_read_source(Arena *arena, const char *path, const char *name, Document *document,
                          Error *error) {
    Text bytes;
    if (!read_bytes(arena, path, name, &bytes, error)) {
        return false;
    }
    *document = (Document){.name = name, .text = decode_source(arena, bytes)};
    return true;
}

Text document_decode_source(Arena *arena, Text bytes) {
    return decode_source(arena, copy_of(arena, bytes));
}

bool source_is_undecoded(Text source) {
    return utf8_text_size(source) < source.size && !declares_its_encoding(source);
}

size_t document_line(const Document *document, const char *at) {
    size_t line = 1;
    for (const char *c = document->text.data; c < at; c++) {
        line += *c == '\n';
    }
    return line;
}

/* Adds printable text with its tabs turned into spaces, so that the caret lines up. Returns the
 * number of columns added. */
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

/* Shows a line with carets under the first `marked` bytes of `after`. */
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
    va_list arguments;
    va_start(arguments, format);
    error->cause = string_vprintf(error->arena, format, arguments);
    va_end(arguments);

    const char *start = span.data;
    while (start > document->text.data && start[-1] != '\n') {
        start--;
    }
    Text before = text_between(start, span.data);
    Text after = {span.data, strcspn(span.data, "\r\n")};
    size_t line = document_line(document, span.data);
    size_t column = utf8_length(before) + 1;
    error->place = string_printf(error->arena, "%s:%zu:%zu", document->name, line, column);
    error->excerpt = make_excerpt(error->arena, line, before, after, span.size);
    return false;
}

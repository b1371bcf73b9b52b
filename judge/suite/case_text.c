#include "suite/case_text.h"

#include <string.h>

#include "base/encoding.h"
#include "base/file.h"

static bool holds(Text text, char c) {
    return memchr(text.data, c, text.size) != NULL;
}

/* CRs before an LF are dropped, in place, and any other becomes `lone_return`. */
static Text without_returns(Text text, char lone_return) {
    char *bytes = (char *)text.data;
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = bytes[i];
        while (c == '\n' && size && bytes[size - 1] == '\r') {
            size--;
        }
        bytes[size++] = (char)(c == '\r' ? lone_return : c);
    }
    return (Text){bytes, size};
}

/* A lone CR is a line end only in a file that has no LF at all. */
static Text with_plain_line_ends(Text text) {
    if (!holds(text, '\r') || holds(text, '\0')) {
        return text;
    }
    text = without_returns(text, holds(text, '\n') ? '\r' : '\n');
    ((char *)text.data)[text.size] = '\0';
    return text;
}

/* Only a byte order mark shows that the bytes are text. Any others may be a program's data. */
static Text without_mark(Arena *arena, Text bytes) {
    if (!has_utf16_mark(bytes)) {
        return without_byte_order_mark(bytes);
    }
    Decoded decoded = encoding_decode(arena, bytes, NULL);
    return decoded.is_whole ? decoded.text : bytes;
}

bool case_text_read(Arena *arena, const char *path, bool is_verbatim, Text *text, Error *error) {
    bool is_read = file_read(arena, path, text, error);
    if (is_read && !is_verbatim) {
        *text = with_plain_line_ends(without_mark(arena, *text));
    }
    return is_read;
}

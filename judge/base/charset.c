#include "base/charset.h"

#include <iconv.h>
#include <stdint.h>

#include "base/unicode.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    LONGEST_CHARACTER = 4,
};

/* Converts the start of `rest`, up to the first byte that has no character. */
static void add_converted(Buffer *buffer, iconv_t converter, Text *rest) {
    size_t room = rest->size * LONGEST_CHARACTER;
    char *to = buffer_reserve(buffer, room);
    char *from = (char *)rest->data;
    iconv(converter, &from, &rest->size, &to, &room);
    rest->data = from;
    buffer->size = (size_t)(to - buffer->data);
}

Text charset_to_utf8(Arena *arena, Text text, const char *charset) {
    if (utf8_is_valid(text)) {
        return text;
    }
    iconv_t converter = iconv_open("UTF-8", charset);
    bool can_convert = (intptr_t)converter != -1;
    Buffer buffer = {.arena = arena};
    while (text.size) {
        if (can_convert) {
            add_converted(&buffer, converter, &text);
        }
        if (text.size) {
            unsigned char byte = (unsigned char)text.data[0];
            utf8_add(&buffer, byte < 0x80 ? byte : REPLACEMENT_CHARACTER);
            text = text_skip(text, 1);
        }
    }
    if (can_convert) {
        iconv_close(converter);
    }
    return (Text){buffer_string(&buffer), buffer.size};
}

#include "base/unicode.h"

#include <string.h>
#include <utf8proc.h>

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

int32_t utf8_take(Text *text) {
    int32_t character = (unsigned char)text->data[0];
    utf8proc_ssize_t size = 1;
    if (character >= 0x80) {
        size = utf8proc_iterate((const utf8proc_uint8_t *)text->data, (utf8proc_ssize_t)text->size,
                                &character);
    }
    if (size < 1) {
        character = INVALID_CHARACTER;
        size = 1;
    }
    text->data += size;
    text->size -= (size_t)size;
    return character;
}

void utf8_add(Buffer *buffer, uint32_t code_point) {
    utf8proc_uint8_t bytes[4];
    utf8proc_ssize_t size = utf8proc_encode_char((utf8proc_int32_t)code_point, bytes);
    buffer_add(buffer, (Text){(const char *)bytes, (size_t)size});
}

Text utf8_head(Text text, size_t size) {
    for (int i = 0; i < 3 && size > 0 && size < text.size && is_continuation(text.data[size]);
         i++) {
        size--;
    }
    return text_head(text, size);
}

Text utf8_tail(Text text, size_t size) {
    if (size >= text.size) {
        return text;
    }
    Text tail = text_skip(text, text.size - size);
    for (int i = 0; i < 3 && tail.size && is_continuation(tail.data[0]); i++) {
        tail = text_skip(tail, 1);
    }
    return tail;
}

bool utf8_is_valid(Text text) {
    while (text.size) {
        if (utf8_take(&text) == INVALID_CHARACTER) {
            return false;
        }
    }
    return true;
}

/* Whether each of the eight bytes is from 1 to 127. Taking 1 from a NUL sets its top bit. */
static bool are_eight_ascii_bytes(const char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return ((word | (word - 0x0101010101010101)) & 0x8080808080808080) == 0;
}

size_t utf8_text_size(Text text) {
    for (Text rest = text; rest.size;) {
        const char *at = rest.data;
        if (rest.size >= sizeof(uint64_t) && are_eight_ascii_bytes(at)) {
            rest = (Text){at + sizeof(uint64_t), rest.size - sizeof(uint64_t)};
        } else if (utf8_take(&rest) <= 0) {
            return (size_t)(at - text.data);
        }
    }
    return text.size;
}

size_t utf8_length(Text text) {
    size_t length = 0;
    for (; text.size; length++) {
        utf8_take(&text);
    }
    return length;
}

size_t utf8_width(Text text) {
    size_t width = 0;
    while (text.size) {
        int32_t character = utf8_take(&text);
        width += character < 0x80 ? 1 : (size_t)utf8proc_charwidth(character);
    }
    return width;
}

bool is_high_surrogate(uint32_t unit) {
    return unit >= 0xd800 && unit <= 0xdbff;
}

bool is_low_surrogate(uint32_t unit) {
    return unit >= 0xdc00 && unit <= 0xdfff;
}

uint32_t join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

/* Whether a character beyond ASCII is a control, breaks or reorders a line without being seen, or
 * is a byte order mark or one of the two noncharacters that look like a damaged one. */
static bool is_unprintable(int32_t character) {
    return (character >= 0x80 && character <= 0x9f) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xfeff ||
           character == 0xfffe || character == 0xffff;
}

static size_t plain_ascii_size(Text text) {
    size_t size = 0;
    while (size < text.size && text.data[size] >= ' ' && text.data[size] <= '~') {
        size++;
    }
    return size;
}

void buffer_add_printable(Buffer *buffer, Text text) {
    while (text.size) {
        size_t plain = plain_ascii_size(text);
        if (plain) {
            buffer_add(buffer, text_head(text, plain));
            text = text_skip(text, plain);
            continue;
        }
        const char *start = text.data;
        int32_t character = utf8_take(&text);
        if (character == '\r') {
            buffer_add_string(buffer, "\\r");
        } else if ((character < ' ' && character != '\n' && character != '\t') ||
                   character == 0x7f) {
            buffer_printf(buffer, "\\x%02x", (unsigned char)*start);
        } else if (is_unprintable(character)) {
            buffer_printf(buffer, "\\u%04x", (unsigned)character);
        } else {
            buffer_add(buffer, text_between(start, text.data));
        }
    }
}

char *text_printable(Arena *arena, Text text) {
    Buffer printable = {.arena = arena};
    buffer_add_printable(&printable, text);
    return buffer_string(&printable);
}

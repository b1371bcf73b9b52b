#include "base/unicode.h"

typedef struct Range {
    int32_t first;
    int32_t last;
} Range;

static const Range zero_width[] = {
    {0x300, 0x36f},
    {0x1160, 0x11ff},
    {0x200b, 0x200f},
    {0xfe00, 0xfe0f},
};
static const Range double_width[] = {
    {0x1100, 0x115f}, {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},   {0xf900, 0xfaff},   {0xfe30, 0xfe6f},
    {0xff00, 0xff60}, {0xffe0, 0xffe6}, {0x1f300, 0x1faff}, {0x20000, 0x3fffd},
};
/* C1 controls, what reorders or breaks a line unseen, and the byte order mark with its kin. */
static const Range unprintable[] = {
    {0x80, 0x9f}, {0x2028, 0x202e}, {0x2066, 0x2069}, {0xfeff, 0xfeff}, {0xfffe, 0xffff},
};

static bool is_within(int32_t character, const Range *ranges, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (character >= ranges[i].first && character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static size_t sequence_size(unsigned char lead) {
    if (lead < 0xc2 || lead > 0xf4) {
        return 0;
    }
    return 2U + (lead >= 0xe0) + (lead >= 0xf0);
}

static int32_t decode_sequence(Text text, size_t size) {
    static const int32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (size == 0 || size > text.size) {
        return INVALID_CHARACTER;
    }
    int32_t character = (unsigned char)text.data[0] & (0x7f >> size);
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(text.data[i])) {
            return INVALID_CHARACTER;
        }
        character = character << 6 | (text.data[i] & 0x3f);
    }
    bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
    bool is_valid = character >= least[size] && character <= 0x10ffff && !is_surrogate;
    return is_valid ? character : INVALID_CHARACTER;
}

int32_t utf8_take(Text *text) {
    unsigned char lead = (unsigned char)text->data[0];
    size_t size = lead < 0x80 ? 1 : sequence_size(lead);
    int32_t character = lead < 0x80 ? lead : decode_sequence(*text, size);
    size = character == INVALID_CHARACTER ? 1 : size;
    text->data += size;
    text->size -= size;
    return character;
}

void utf8_add(Buffer *buffer, uint32_t code_point) {
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_add_char(buffer, (char)(leads[following] | code_point >> 6 * following));
    for (int i = following - 1; i >= 0; i--) {
        buffer_add_char(buffer, (char)(0x80 | (code_point >> 6 * i & 0x3f)));
    }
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
        width += !is_within(character, zero_width, COUNT_OF(zero_width));
        width += is_within(character, double_width, COUNT_OF(double_width));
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
        } else if (is_within(character, unprintable, COUNT_OF(unprintable))) {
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

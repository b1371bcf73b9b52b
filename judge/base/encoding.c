#include "base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"

#define UTF8_MARK "\xef\xbb\xbf"

enum {
    NAME_BYTES = 64,
    CONVERTED_PIECE_BYTES = 16 << 10,
};

static char named_by[ENCODING_ORIGIN_COUNT][NAME_BYTES];

/* Returns NULL if iconv does not know the encoding. iconv's strict Shift JIS turns every
 * backslash into a yen sign, which would change the escapes in JSON and in source code, so the
 * Windows form (CP932) is used for it. */
static iconv_t open_converter(const char *encoding) {
    static const char *const shift_jis[] = {"shift_jis", "shift-jis", "sjis"};
    if (ROW_FIND(name, shift_jis, text_is_any_case(text_of(encoding), *name))) {
        encoding = "CP932";
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    return (intptr_t)converter == -1 ? NULL : converter;
}

bool encoding_check(const char *name, Error *error) {
    /* After a slash come iconv's options, which drop or replace characters. */
    bool is_name = strlen(name) < NAME_BYTES && !strchr(name, '/');
    iconv_t converter = is_name ? open_converter(name) : NULL;
    if (!converter) {
        return error_set(error,
                         "unknown encoding \"%s\": `iconv --list` shows the names, such as cp1252, "
                         "cp949, cp932 and gb18030",
                         text_printable(error->arena, text_of(name)));
    }
    iconv_close(converter);
    return true;
}

void encoding_set(EncodingOrigin origin, const char *name) {
    (void)snprintf(named_by[origin], NAME_BYTES, "%s", name ? name : "");
}

const char *encoding_named(void) {
    for (size_t origin = 0; origin < ENCODING_ORIGIN_COUNT; origin++) {
        if (named_by[origin][0]) {
            return named_by[origin];
        }
    }
    return NULL;
}

Text encoding_skip_utf8_mark(Text text) {
    while (text_starts_with(text, UTF8_MARK)) {
        text = text_skip(text, strlen(UTF8_MARK));
    }
    return text;
}

bool encoding_has_utf16_mark(Text bytes) {
    static const Text utf32_mark = {"\xff\xfe\0\0", 4};
    return (text_starts_with(bytes, "\xff\xfe") || text_starts_with(bytes, "\xfe\xff")) &&
           !text_equal(text_head(bytes, utf32_mark.size), utf32_mark);
}

/* Adds the converted text up to the first invalid byte. Returns false if there is such a byte. */
static bool add_converted(Buffer *buffer, Text bytes, const char *encoding) {
    iconv_t converter = open_converter(encoding);
    if (!converter) {
        return false;
    }
    char piece[CONVERTED_PIECE_BYTES];
    char *from = (char *)bytes.data;
    for (bool has_more = true; has_more;) {
        char *to = piece;
        size_t room = sizeof piece;
        /* The last call has no input. It gets the letter that some encodings hold back in case an
         * accent follows. */
        bool is_last = bytes.size == 0;
        size_t status = iconv(converter, is_last ? NULL : &from, &bytes.size, &to, &room);
        has_more = !is_last && (status != (size_t)-1 || errno == E2BIG);
        buffer_add(buffer, text_between(piece, to));
    }
    iconv_close(converter);
    return bytes.size == 0;
}

static DecodedText read_as_utf8(Text bytes) {
    Text text = encoding_skip_utf8_mark(bytes);
    Text unpadded = text;
    while (unpadded.size && text_end(unpadded)[-1] == '\0') {
        unpadded.size--;
    }
    size_t size = utf8_text_size(unpadded);
    bool is_whole = size == unpadded.size;
    return (DecodedText){is_whole, is_whole ? text : text_head(text, size), "UTF-8"};
}

static DecodedText convert(Arena *arena, Text bytes, const char *encoding) {
    Buffer utf8 = {.arena = arena};
    bool is_converted = add_converted(&utf8, bytes, encoding);
    DecodedText decoded = read_as_utf8((Text){buffer_string(&utf8), utf8.size});
    return (DecodedText){is_converted && decoded.is_whole, decoded.text, encoding};
}

DecodedText encoding_decode(Arena *arena, Text bytes, const char *other) {
    if (encoding_has_utf16_mark(bytes)) {
        return convert(arena, bytes, "UTF-16");
    }
    DecodedText decoded = read_as_utf8(bytes);
    if (decoded.is_whole || !other || text_starts_with(bytes, UTF8_MARK)) {
        return decoded;
    }
    return convert(arena, bytes, other);
}

const char *encoding_decode_name(Arena *arena, const char *name) {
    DecodedText decoded = encoding_decode(arena, text_of(name), encoding_named());
    return decoded.is_whole ? text_copy(arena, decoded.text) : NULL;
}

bool encoding_refuse_name(Error *error, const char *place, const char *name) {
    const char *named = encoding_named();
    return error_in_file(error, place,
                         "the name %s in it is not %s: name its encoding with --encoding (such as "
                         "cp437, cp949 or gb18030)",
                         text_printable(error->arena, text_of(name)), named ? named : "UTF-8");
}

const char *encoding_explain(Arena *arena, const char *encoding) {
    return string_printf(arena,
                         "is not %s: name the encoding that it was saved in with --encoding (such "
                         "as cp1252, cp949 or utf-16le), or save it as UTF-8",
                         encoding ? encoding : "UTF-8");
}

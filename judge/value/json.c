#include "value/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

enum {
    DESCRIBED_BYTES = 40,
    UNICODE_ESCAPE_SIZE = 6,
};

static const char escape_letters[] = "\"\\bfnrt";
static const char escaped_characters[] = "\"\\\b\f\n\r\t";

JsonKind json_kind(Text value) {
    switch (value.data[0]) {
    case 'n':
        return JSON_NULL;
    case 't':
    case 'f':
        return JSON_BOOL;
    case '"':
        return JSON_STRING;
    case '[':
        return JSON_ARRAY;
    case '{':
        return JSON_OBJECT;
    default:
        return JSON_NUMBER;
    }
}

static bool is_blank(char c) {
    return (unsigned char)c <= ' ';
}

static bool is_separator(char c) {
    return is_blank(c) || c == ',' || c == ':';
}

static bool opens(char c) {
    return c == '[' || c == '{';
}

static bool closes(char c) {
    return c == ']' || c == '}';
}

static const char *skip_string(const char *at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

static const char *skip_token(const char *at, const char *end) {
    if (*at == '"') {
        return skip_string(at);
    }
    if (opens(*at) || closes(*at)) {
        return at + 1;
    }
    while (at < end && !is_separator(*at) && !closes(*at)) {
        at++;
    }
    return at;
}

Text json_take_token(Text *rest) {
    const char *end = text_end(*rest);
    const char *start = rest->data;
    while (start < end && is_separator(*start)) {
        start++;
    }
    const char *after = start < end ? skip_token(start, end) : end;
    *rest = (Text){after, (size_t)(end - after)};
    return (Text){start, (size_t)(after - start)};
}

static const char *skip_container(const char *at) {
    int depth = 0;
    do {
        at += strcspn(at, "[]{}\"");
        depth += opens(*at) - closes(*at);
        at = *at == '"' ? skip_string(at) : at + 1;
    } while (depth > 0);
    return at;
}

bool json_take_value(Text *rest, Text *value) {
    *value = json_take_token(rest);
    if (value->size == 0 || closes(value->data[0])) {
        return false;
    }
    if (opens(value->data[0])) {
        *value = text_between(value->data, skip_container(value->data));
        *rest = text_between(text_end(*value), text_end(*rest));
    }
    return true;
}

Text json_inside(Text container) {
    return (Text){container.data + 1, container.size - 2};
}

bool json_take_member(Text *rest, Text *key, Text *value) {
    return json_take_value(rest, key) && json_take_value(rest, value);
}

size_t json_count(Text container) {
    Text rest = json_inside(container);
    size_t count = 0;
    for (Text value; json_take_value(&rest, &value);) {
        count++;
    }
    return json_kind(container) == JSON_OBJECT ? count / 2 : count;
}

Texts json_items(Arena *arena, Text container) {
    bool has_keys = json_kind(container) == JSON_OBJECT;
    Texts items = {0};
    Text rest = json_inside(container);
    Text key;
    Text item;
    while (has_keys ? json_take_member(&rest, &key, &item) : json_take_value(&rest, &item)) {
        LIST_PUSH(arena, &items, item);
    }
    return items;
}

Text json_array_of(Arena *arena, const Texts *values) {
    Buffer array = {.arena = arena};
    buffer_add_char(&array, '[');
    FOR_EACH(value, values) {
        buffer_add_string(&array, value == values->items ? "" : ",");
        buffer_add(&array, *value);
    }
    buffer_add_char(&array, ']');
    return (Text){buffer_string(&array), array.size};
}

static uint32_t escaped_unit(const char *escape) {
    char digits[] = {escape[2], escape[3], escape[4], escape[5], '\0'};
    return (uint32_t)strtoul(digits, NULL, 16);
}

/* Reads what the escape at `at` stands for, and returns what follows it. */
static const char *read_escape(const char *at, uint32_t *character) {
    if (at[1] != 'u') {
        const char *letter = strchr(escape_letters, at[1]);
        *character = (unsigned char)(letter ? escaped_characters[letter - escape_letters] : at[1]);
        return at + 2;
    }
    *character = escaped_unit(at);
    at += UNICODE_ESCAPE_SIZE;
    if (is_high_surrogate(*character) && at[0] == '\\' && at[1] == 'u' &&
        is_low_surrogate(escaped_unit(at))) {
        *character = join_surrogates(*character, escaped_unit(at));
        at += UNICODE_ESCAPE_SIZE;
    }
    return at;
}

static const char *add_escaped(Buffer *buffer, const char *at) {
    uint32_t character = 0;
    at = read_escape(at, &character);
    utf8_add(buffer, character);
    return at;
}

int32_t json_take_character(Text *rest) {
    unsigned char first = (unsigned char)rest->data[0];
    if (first != '\\') {
        int32_t character = utf8_take(rest);
        return character == INVALID_CHARACTER ? -first : character;
    }
    uint32_t character = 0;
    *rest = text_between(read_escape(rest->data, &character), text_end(*rest));
    return (int32_t)character;
}

Text json_decode_string(Arena *arena, Text string) {
    Buffer decoded = {.arena = arena};
    buffer_reserve(&decoded, string.size);
    const char *end = text_end(string) - 1;
    for (const char *at = string.data + 1; at < end;) {
        const char *escape = memchr(at, '\\', (size_t)(end - at));
        buffer_add(&decoded, text_between(at, escape ? escape : end));
        at = escape ? add_escaped(&decoded, escape) : end;
    }
    return (Text){buffer_string(&decoded), decoded.size};
}

void json_add_string(Buffer *buffer, Text characters) {
    buffer_add_char(buffer, '"');
    for (size_t i = 0; i < characters.size; i++) {
        char c = characters.data[i];
        const char *escaped = c ? strchr(escaped_characters, c) : NULL;
        if (escaped) {
            buffer_add_char(buffer, '\\');
            buffer_add_char(buffer, escape_letters[escaped - escaped_characters]);
        } else if ((unsigned char)c < ' ') {
            buffer_printf(buffer, "\\u%04x", (unsigned)c);
        } else {
            buffer_add_char(buffer, c);
        }
    }
    buffer_add_char(buffer, '"');
}

/* Most large values have no white space at all, and memchr shows that fastest. */
static bool has_white_space(Text value) {
    for (const char *space = " \n\r\t\v\f"; value.size && *space; space++) {
        if (memchr(value.data, *space, value.size)) {
            return true;
        }
    }
    return false;
}

void json_add_compact(Buffer *buffer, Text value) {
    if (!has_white_space(value)) {
        buffer_add(buffer, value);
        return;
    }
    char *to = buffer_reserve(buffer, value.size);
    for (const char *at = value.data, *end = text_end(value); at < end;) {
        if (*at == '"') {
            const char *after = skip_string(at);
            to = mempcpy(to, at, (size_t)(after - at));
            at = after;
        } else {
            *to = *at;
            to += !is_blank(*at++);
        }
    }
    buffer->size = (size_t)(to - buffer->data);
}

Text json_compact(Arena *arena, Text value) {
    if (!has_white_space(value)) {
        return value;
    }
    Buffer compact = {.arena = arena};
    json_add_compact(&compact, value);
    return (Text){buffer_string(&compact), compact.size};
}

char *json_describe(Arena *arena, Text value) {
    static const char *const introductions[] = {
        [JSON_NULL] = "",
        [JSON_BOOL] = "the boolean ",
        [JSON_NUMBER] = "the number ",
        [JSON_STRING] = "the string ",
        [JSON_ARRAY] = "an array",
        [JSON_OBJECT] = "an object",
    };
    Buffer description = {.arena = arena};
    buffer_add_string(&description, introductions[json_kind(value)]);
    if (!opens(value.data[0])) {
        buffer_add_printable(&description, utf8_head(value, DESCRIBED_BYTES));
        buffer_add_string(&description, value.size > DESCRIBED_BYTES ? "…" : "");
    }
    return buffer_string(&description);
}

Text json_member(Text object, const char *key) {
    SCOPED_ARENA(scratch);
    Text rest = text_starts_with(object, "{") ? json_inside(object) : text_of("");
    for (Text name, value; json_take_member(&rest, &name, &value);) {
        if (text_is(json_decode_string(&scratch, name), key)) {
            return value;
        }
    }
    return text_of("");
}

const char *json_member_string(Arena *arena, Text object, const char *key) {
    Text value = json_member(object, key);
    return text_starts_with(value, "\"") ? json_decode_string(arena, value).data : NULL;
}

void json_add_strings(Buffer *buffer, const Strings *strings) {
    buffer_add_char(buffer, '[');
    FOR_EACH(string, strings) {
        buffer_add_string(buffer, string == strings->items ? "" : ", ");
        json_add_string(buffer, text_of(*string));
    }
    buffer_add_char(buffer, ']');
}

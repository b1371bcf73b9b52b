#include "import/statement/loose_value.h"

#include <string.h>

#include "import/text_search.h"
#include "value/json.h"
#include "value/json_check.h"
#include "value/number.h"

enum {
    DEEPEST_VALUE = 100
};

typedef struct LooseReader {
    Text rest;
    LooseOptions options;
    Buffer json;
    bool has_braced_array;
} LooseReader;

static const char *const constants[][2] = {
    {"true", "true"}, {"false", "false"}, {"null", "null"}, {"none", "null"}, {"nil", "null"},
};

static bool read_value(LooseReader *reader, int depth);

static char peek(const LooseReader *reader) {
    return reader->rest.size ? reader->rest.data[0] : '\0';
}

static void advance(LooseReader *reader, size_t size) {
    reader->rest = text_skip(reader->rest, size);
}

static void skip_blanks(LooseReader *reader) {
    while (is_space(peek(reader)) || peek(reader) == '`' || text_starts_with(reader->rest, "//")) {
        reader->rest =
            peek(reader) == '/' ? text_past(reader->rest, "\n") : text_skip(reader->rest, 1);
    }
}

static bool take(LooseReader *reader, char c) {
    skip_blanks(reader);
    bool is_next = peek(reader) == c;
    advance(reader, is_next);
    return is_next;
}

/* A backslash that starts no JSON escape stands for itself. */
static bool read_string(LooseReader *reader) {
    char quote = peek(reader);
    buffer_add_char(&reader->json, '"');
    for (advance(reader, 1); peek(reader) != quote; advance(reader, 1)) {
        char c = peek(reader);
        char next = reader->rest.size > 1 ? reader->rest.data[1] : '\n';
        if (c == '\0' || c == '\n') {
            return false;
        }
        if (c == '\\' && (next == quote || strchr("\"\\/bfnrtu", next))) {
            buffer_printf(&reader->json, "%s%c", next == '\'' ? "" : "\\", next);
            advance(reader, 1);
        } else if (c == '\\' || c == '"' || c == '\t') {
            buffer_printf(&reader->json, "\\%c", c == '\t' ? 't' : c);
        } else if ((unsigned char)c < ' ') {
            buffer_printf(&reader->json, "\\u%04x", c);
        } else {
            buffer_add_char(&reader->json, c);
        }
    }
    advance(reader, 1);
    buffer_add_char(&reader->json, '"');
    return true;
}

static bool read_word(LooseReader *reader) {
    Text word = {reader->rest.data, 0};
    while (word.size < reader->rest.size &&
           (is_word_character(word.data[word.size]) || strchr("+-.", word.data[word.size]))) {
        word.size++;
    }
    word.size -= text_ends_with(word, ".");
    advance(reader, word.size);
    FOR_EACH_ROW(constant, constants) {
        if (text_is_any_case(word, (*constant)[0])) {
            buffer_add_string(&reader->json, (*constant)[1]);
            return true;
        }
    }
    if (word.size && number_is_decimal(word)) {
        Text digits = text_skip_leading(word, "+-");
        buffer_printf(&reader->json, "%s%s%.*s", word.data[0] == '-' ? "-" : "",
                      digits.data[0] == '.' ? "0" : "", TEXT_FORMAT(digits));
        return true;
    }
    json_add_string(&reader->json, word);
    return reader->options.takes_words && word.size && !is_digit(word.data[0]) &&
           is_word_character(word.data[0]);
}

/* Braces hold an object if an item has a key, and otherwise an array, as in C. Empty braces are an
 * object, unless such an array came before them. */
static bool read_items(LooseReader *reader, char close, int depth) {
    Buffer *json = &reader->json;
    size_t start = json->size;
    bool is_object = false;
    buffer_add_char(json, '[');
    advance(reader, 1);
    while (!take(reader, close)) {
        if (!(reader->options.takes_blanks && take(reader, '_'))) {
            buffer_add_string(json, json->size > start + 1 ? "," : "");
            if (!read_value(reader, depth + 1)) {
                return false;
            }
        }
        if (close == '}' && take(reader, ':')) {
            is_object = true;
            buffer_add_char(json, ':');
            if (!read_value(reader, depth + 1)) {
                return false;
            }
        }
        reader->has_braced_array |= close == '}' && !is_object;
        if (!take(reader, ',') && peek(reader) != close) {
            return false;
        }
    }
    is_object |= close == '}' && json->size == start + 1 && !reader->has_braced_array;
    json->data[start] = is_object ? '{' : '[';
    buffer_add_char(json, is_object ? '}' : ']');
    return true;
}

static Text take_integer(Text *rest) {
    size_t sign_size = text_starts_with(*rest, "-");
    Text integer = text_head(
        *rest, sign_size + text_leading(text_skip(*rest, sign_size), DECIMAL_DIGITS).size);
    *rest = text_skip(*rest, integer.size);
    return integer;
}

static bool take_arrow(Text *rest) {
    Text after = text_skip(*rest, text_starts_with(*rest, " "));
    if (!text_starts_with(after, "->")) {
        return false;
    }
    *rest = text_skip(after, strlen(text_starts_with(after, "-> ") ? "-> " : "->"));
    return true;
}

/* Older statements draw a list as 1->2->NULL. */
static bool read_chain(LooseReader *reader) {
    buffer_add_char(&reader->json, '[');
    buffer_add(&reader->json, take_integer(&reader->rest));
    while (take_arrow(&reader->rest)) {
        if (text_is_any_case(text_head(reader->rest, strlen("null")), "null")) {
            advance(reader, strlen("null"));
            break;
        }
        buffer_add_char(&reader->json, ',');
        buffer_add(&reader->json, take_integer(&reader->rest));
    }
    buffer_add_char(&reader->json, ']');
    return reader->json.data[reader->json.size - 2] != ',';
}

static bool read_value(LooseReader *reader, int depth) {
    static const char brackets[] = "[](){}";
    skip_blanks(reader);
    char c = peek(reader);
    if (c == '[' || c == '(' || c == '{') {
        return depth < DEEPEST_VALUE && read_items(reader, strchr(brackets, c)[1], depth);
    }
    if (reader->options.takes_marks && take(reader, '#')) {
        buffer_add_string(&reader->json, "\"#\"");
        return true;
    }
    Text ahead = reader->rest;
    if (take_integer(&ahead).size && take_arrow(&ahead)) {
        return read_chain(reader);
    }
    return c == '"' || c == '\'' ? read_string(reader) : read_word(reader);
}

bool loose_value_take(Arena *arena, Text *rest, LooseOptions options, Text *json) {
    LooseReader reader = {*rest, options, .json = {.arena = arena}};
    Error ignored = {.arena = arena};
    if (!read_value(&reader, 0) ||
        !json_check_answer(text_of(buffer_string(&reader.json)), json, &ignored)) {
        return false;
    }
    *rest = text_skip(reader.rest, peek(&reader) == '`');
    return true;
}

bool loose_value_read(Arena *arena, Text text, LooseOptions options, Text *json) {
    return loose_value_take(arena, &text, options, json) && text_trim(text).size == 0;
}

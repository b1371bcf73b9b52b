#include "import/statement/paste.h"

#include <ctype.h>
#include <string.h>

#include "import/statement/statement_markdown.h"

enum {
    LONGEST_ENTITY = 34,
};

/* The powers of two that bounds use. Others, such as 210 or 250, are likelier to be numbers. */
#define POWERS_OF_TWO "215 216 230 231 232 253 263 264"

/* md4c knows every entity of HTML, and spells only these four as entities again. */
static Text decode_entity(Arena *arena, Text entity) {
    static const char *const kept[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}};
    Text inside = text_skip(markdown_render(arena, entity, false), strlen("<p>"));
    inside = text_head(inside, inside.size - strlen("</p>\n"));
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        if (text_is(inside, kept[i][0])) {
            return text_of(kept[i][1]);
        }
    }
    return inside.size > 1 && inside.data[0] == '&' ? entity : inside;
}

static bool take_entity(Arena *arena, Text *rest, Text *characters) {
    if (!text_starts_with(*rest, "&")) {
        return false;
    }
    size_t size = text_starts_with(*rest, "&#") ? 2 : 1;
    while (size < rest->size && size < LONGEST_ENTITY && isalnum((unsigned char)rest->data[size])) {
        size++;
    }
    if (size < 3 || !text_starts_with(text_skip(*rest, size), ";")) {
        return false;
    }
    *characters = decode_entity(arena, text_head(*rest, size + 1));
    *rest = text_skip(*rest, size + 1);
    return true;
}

/* Moves a string in straight quotes, or as much of it as the line has, to the buffer. */
static bool pass_quoted(Text *rest, Buffer *buffer) {
    if (!text_starts_with(*rest, "\"")) {
        return false;
    }
    size_t size = 1;
    while (size < rest->size && rest->data[size] != '"' && rest->data[size] != '\n') {
        size += rest->data[size] == '\\' ? 2 : 1;
    }
    buffer_add(buffer, text_head(*rest, size + 1));
    *rest = text_skip(*rest, size + 1);
    return true;
}

Text paste_decode_entities(Arena *arena, Text line) {
    if (!text_find(line, "&")) {
        return line;
    }
    Buffer decoded = {.arena = arena};
    while (line.size) {
        Text characters;
        if (take_entity(arena, &line, &characters)) {
            buffer_add(&decoded, characters);
        } else if (!pass_quoted(&line, &decoded)) {
            buffer_add_char(&decoded, line.data[0]);
            line = text_skip(line, 1);
        }
    }
    return text_of(buffer_string(&decoded));
}

bool paste_has_exponents(Text text) {
    static const char *const powers[] = {"10^", "2^", "10 ^", "10**", "10²", "10³", "10\xE2\x81"};
    for (size_t i = 0; i < COUNT_OF(powers); i++) {
        if (text_find(text, powers[i])) {
            return true;
        }
    }
    return false;
}

static bool is_power_of_ten(Text number) {
    const char *digits = number.data;
    return text_starts_with(number, "10") &&
           (number.size == 3 ? digits[2] >= '2'
                             : number.size == 4 && digits[2] == '1' && digits[3] <= '8');
}

static bool is_followed_by(Text after, char sign, char digit) {
    after = text_trim(text_head(after, strlen(" + 70")));
    Text term = text_trim(text_skip(after, 1));
    return after.size && after.data[0] == sign && term.size && term.data[0] == digit &&
           (term.size == 1 || !is_digit(term.data[1]));
}

/* How many of the digits are the base; 0 if they are a plain number. */
static size_t base_size(Text number, Text after, bool is_bound, bool is_about_error) {
    bool goes_on = after.size > 1 && strchr(".,", after.data[0]) && is_digit(after.data[1]);
    if (goes_on) {
        return 0;
    }
    if (is_power_of_ten(number) && (is_bound || is_followed_by(after, '+', '7'))) {
        return 2;
    }
    if (text_is_one_of(number, POWERS_OF_TWO) && (is_bound || is_followed_by(after, '-', '1'))) {
        return 1;
    }
    bool is_small = after.size > 1 && after.data[0] == '-' && is_digit(after.data[1]);
    return is_about_error && is_small && text_is(number, "10") ? 2 : 0;
}

/* A name, or a number with its fraction or its groups of thousands. */
static Text take_word(Text *rest) {
    size_t size = 0;
    while (size < rest->size && (isalnum((unsigned char)rest->data[size]) ||
                                 (size && size + 1 < rest->size && strchr(".,", rest->data[size]) &&
                                  is_digit(rest->data[size + 1])))) {
        size++;
    }
    Text word = text_head(*rest, size ? size : 1);
    *rest = text_skip(*rest, word.size);
    return word;
}

Text paste_raise_exponents(Arena *arena, Text line, bool is_bound, Strings *guesses) {
    bool is_about_error =
        text_find(line, "within") || text_find(line, "error") || text_find(line, "differ");
    Buffer raised = {.arena = arena};
    while (line.size) {
        if (pass_quoted(&line, &raised)) {
            continue;
        }
        Text word = take_word(&line);
        bool is_number = is_digit(text_end(word)[-1]);
        size_t base = is_number ? base_size(word, line, is_bound, is_about_error) : 0;
        if (base == 0) {
            buffer_add(&raised, word);
            continue;
        }
        if (base == word.size) {
            line = text_skip(line, 1);
            word = text_between(word.data, text_end(take_word(&line)));
        }
        const char *power = string_printf(arena, "%.*s^%.*s", TEXT_FORMAT(text_head(word, base)),
                                          TEXT_FORMAT(text_skip(word, base)));
        buffer_add_string(&raised, power);
        strings_add_once(arena, guesses,
                         string_printf(arena, "%.*s as %s", TEXT_FORMAT(word), power));
    }
    return text_of(buffer_string(&raised));
}

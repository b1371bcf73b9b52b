#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"

Text text_of(const char *string) {
    return string ? (Text){string, strlen(string)} : (Text){"", 0};
}

Text text_between(const char *start, const char *end) {
    return (Text){start, (size_t)(end - start)};
}

const char *text_end(Text text) {
    return text.size ? text.data + text.size : text.data;
}

Text text_head(Text text, size_t size) {
    return (Text){text.data, size < text.size ? size : text.size};
}

Text text_skip(Text text, size_t size) {
    return text_between(text_end(text_head(text, size)), text_end(text));
}

Text text_from(Text text, const char *start) {
    return text_between(start, text_end(text));
}

Text text_trim(Text text) {
    while (text.size && is_space(text.data[0])) {
        text = text_skip(text, 1);
    }
    while (text.size && is_space(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

bool text_equal(Text a, Text b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

bool text_is_any_case(Text text, const char *string) {
    if (text.size != strlen(string)) {
        return false;
    }
    return text.size == 0 || strncasecmp(text.data, string, text.size) == 0;
}

/* This runs many times for each token of a source file. */
bool text_is_one_of(Text text, const char *words) {
    if (!words || !text.size) {
        return false;
    }
    for (const char *word = words; *word;) {
        const char *end = word;
        while (*end && *end != ' ') {
            end++;
        }
        if (*word == text.data[0] && text_equal(text, text_between(word, end))) {
            return true;
        }
        word = *end ? end + 1 : end;
    }
    return false;
}

bool text_starts_with(Text text, const char *prefix) {
    return text_is(text_head(text, strlen(prefix)), prefix);
}

bool text_ends_with(Text text, const char *suffix) {
    size_t size = strlen(suffix);
    return size <= text.size && text_is(text_skip(text, text.size - size), suffix);
}

const char *text_find(Text text, const char *needle) {
    return text.size ? memmem(text.data, text.size, needle, strlen(needle)) : NULL;
}

const char *text_find_last(Text text, const char *needle) {
    const char *last = NULL;
    for (const char *found; (found = text_find(text, needle)); text = text_from(text, found + 1)) {
        last = found;
    }
    return last;
}

bool text_has_any(Text text, const char *const *phrases) {
    while (phrases && *phrases && !text_find(text, *phrases)) {
        phrases++;
    }
    return phrases && *phrases;
}

Text text_until(Text text, const char *mark) {
    const char *found = text_find(text, mark);
    return found ? text_between(text.data, found) : text;
}

Text text_past(Text text, const char *mark) {
    return text_skip(text, text_until(text, mark).size + strlen(mark));
}

Text text_inside(Text text, const char *opener, const char *closer) {
    return text_until(text_past(text, opener), closer);
}

Text text_leading_word(Text text) {
    size_t size = 0;
    while (size < text.size && is_word_character(text.data[size])) {
        size++;
    }
    return text_head(text, size);
}

bool text_split(Text *rest, char separator, Text *piece) {
    if (rest->size == 0) {
        return false;
    }
    const char *found = memchr(rest->data, separator, rest->size);
    *piece = found ? text_between(rest->data, found) : *rest;
    *rest = text_skip(*rest, piece->size + 1);
    return true;
}

char *text_copy(Arena *arena, Text text) {
    char *copy = arena_resize(arena, NULL, text.size + 1);
    if (text.size) {
        memcpy(copy, text.data, text.size);
    }
    copy[text.size] = '\0';
    return copy;
}

char *string_copy(Arena *arena, const char *string) {
    return string ? text_copy(arena, text_of(string)) : NULL;
}

char *text_replace(Arena *arena, Text text, const char *old, const char *replacement) {
    Buffer result = {.arena = arena};
    for (const char *found = text_find(text, old); found; found = text_find(text, old)) {
        buffer_add(&result, text_between(text.data, found));
        buffer_add_string(&result, replacement);
        text = text_between(found + strlen(old), text_end(text));
    }
    buffer_add(&result, text);
    return buffer_string(&result);
}

Text text_insert(Arena *arena, Text text, size_t offset, const char *addition) {
    Buffer result = {.arena = arena};
    buffer_add(&result, text_head(text, offset));
    buffer_add_string(&result, addition);
    buffer_add(&result, text_skip(text, offset));
    return buffer_text(&result);
}

bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

#include "inputs/parse/subscripts.h"

#include <ctype.h>
#include <string.h>

#include "inputs/parse/plain_math.h"

static size_t span_of(Text text, int (*is_wanted)(int)) {
    size_t size = 0;
    while (size < text.size && is_wanted((unsigned char)text.data[size])) {
        size++;
    }
    return size;
}

Texts take_subscripts(Arena *arena, Text *rest, bool are_packed) {
    Text inside = take_braced(rest);
    if (!inside.data) {
        size_t digits = span_of(*rest, isdigit);
        bool is_pair = are_packed && span_of(*rest, isalnum) == 2;
        inside = text_head(*rest, is_pair ? 2 : (digits ? digits : span_of(*rest, isalpha) > 0));
        *rest = text_skip(*rest, inside.size);
    }
    Texts subscripts = {0};
    if (are_packed && inside.size == 2 && span_of(inside, isalnum) == 2) {
        LIST_PUSH(arena, &subscripts, text_head(inside, 1));
        inside = text_skip(inside, 1);
    }
    const char *start = inside.data;
    int depth = 0;
    for (const char *at = start; inside.size && at <= text_end(inside); at++) {
        if (at == text_end(inside) || (*at == ',' && depth == 0)) {
            LIST_PUSH(arena, &subscripts, text_trim(text_between(start, at)));
            start = at + 1;
        } else {
            depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        }
    }
    return subscripts;
}

/* Finds the array or string that the text starts with, if a subscript follows. A paste may have
 * dropped the `_` of `a_i`. */
static const InputField *find_subscripted(const Constraints *constraints, Text text) {
    FOR_EACH(variable, &constraints->variables) {
        Text after = text_skip(text, strlen((*variable)->name));
        if ((*variable)->each && text_starts_with(text, (*variable)->name) &&
            (text_starts_with(after, "_") || text_is_one_of(text_leading_word(after), "i j ij"))) {
            return *variable;
        }
    }
    return NULL;
}

static void add_indexed(Buffer *line, const Constraints *constraints, Text rest) {
    while (rest.size) {
        const InputField *array = find_subscripted(constraints, rest);
        size_t size = array ? strlen(array->name) : span_of(rest, isalpha);
        buffer_add(line, text_head(rest, size ? size : 1));
        rest = text_skip(rest, size ? size : 1);
        if (!array) {
            continue;
        }
        rest = text_skip(rest, text_starts_with(rest, "_"));
        Texts subscripts = take_subscripts(line->arena, &rest, array->each->each != NULL);
        FOR_EACH(subscript, &subscripts) {
            buffer_add_char(line, '[');
            add_indexed(line, constraints, *subscript);
            buffer_add_char(line, ']');
        }
    }
}

/* Takes a number, or a name with one index, off the end of the text. */
static Text take_last_term(Text *text) {
    *text = text_trim(*text);
    const char *end = text_end(*text);
    const char *start = text_ends_with(*text, "]") ? text_find_last(*text, "[") : end;
    while (start && start > text->data && isalnum((unsigned char)start[-1])) {
        start--;
    }
    start = start ? start : end;
    *text = text_trim(text_between(text->data, start));
    return text_between(start, end);
}

/* Rewrites the first ellipsis and the terms around it. Returns NULL if it cannot. */
static const char *without_ellipsis(Arena *arena, const char *line) {
    static const char *const signs[] = {",", "<=", ">=", "<", ">"};
    Text before = text_trim(text_until(text_of(line), "..."));
    Text after = text_trim(text_past(text_of(line), "..."));
    const char *const *sign =
        ROW_FIND(each, signs, text_ends_with(before, *each) && text_starts_with(after, *each));
    if (!sign) {
        return NULL;
    }
    after = text_trim(text_skip(after, strlen(*sign)));
    Text name = text_leading_word(after);
    bool is_array = text_starts_with(text_skip(after, name.size), "[");
    Text first = {0};
    for (Text rest = before; text_ends_with(rest, *sign);) {
        rest.size -= strlen(*sign);
        Text term = take_last_term(&rest);
        if (!term.size ||
            (is_array ? !text_equal(text_until(term, "["), name) : !is_digit(*term.data))) {
            break;
        }
        first = term;
    }
    if (!first.size || (!is_array && **sign != ',')) {
        return NULL;
    }
    Buffer result = {.arena = arena};
    buffer_add(&result, text_between(line, first.data));
    if (!is_array) {
        buffer_printf(&result, " from %.*s to ", TEXT_FORMAT(first));
    } else if (**sign == ',') {
        buffer_printf(&result, "%.*s[i]", TEXT_FORMAT(name));
    } else {
        buffer_printf(&result, "%.*s[i] %s %.*s[i + 1]", TEXT_FORMAT(name), *sign,
                      TEXT_FORMAT(name));
    }
    buffer_add(&result, is_array ? text_past(after, "]") : after);
    return buffer_string(&result);
}

const char *subscripts_as_indexes(Arena *arena, const Constraints *constraints, const char *line) {
    Buffer indexed = {.arena = arena};
    add_indexed(&indexed, constraints, text_of(line));
    line = buffer_string(&indexed);
    for (const char *shorter; (shorter = without_ellipsis(arena, line));) {
        line = shorter;
    }
    return line;
}

#include "report/markup.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

static const char *const entities[] = {
    ['"'] = "&quot;", ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;", ['>'] = "&gt;",
};

static const char *entity_of(char c) {
    return (unsigned char)c < COUNT_OF(entities) ? entities[(unsigned char)c] : NULL;
}

/* Returns the size of the leading run of characters that need no escaping. */
static size_t plain_prefix(Text text) {
    size_t size = 0;
    for (; size < text.size; size++) {
        char c = text.data[size];
        if (!((c >= ' ' && c <= '~') || c == '\n') || entity_of(c)) {
            break;
        }
    }
    return size;
}

static void add_escaped(Buffer *buffer, Text text) {
    while (text.size) {
        const char *start = text.data;
        size_t plain = plain_prefix(text);
        if (plain) {
            buffer_add(buffer, text_head(text, plain));
            text = text_skip(text, plain);
            continue;
        }
        utf8_take(&text);
        if (entity_of(*start)) {
            buffer_add_string(buffer, entity_of(*start));
        } else {
            buffer_add_printable(buffer, text_between(start, text.data));
        }
    }
}

/* Returns how long the conversion is. */
static size_t add_conversion(Buffer *buffer, Text conversion, va_list *arguments) {
    if (text_starts_with(conversion, "%s")) {
        add_escaped(buffer, text_of(va_arg(*arguments, const char *)));
        return strlen("%s");
    }
    if (text_starts_with(conversion, "%.*s")) {
        int size = va_arg(*arguments, int);
        add_escaped(buffer, (Text){va_arg(*arguments, const char *), (size_t)size});
        return strlen("%.*s");
    }
    if (text_starts_with(conversion, "%zu")) {
        buffer_printf(buffer, "%zu", va_arg(*arguments, size_t));
        return strlen("%zu");
    }
    if (!text_starts_with(conversion, "%%")) {
        abort();
    }
    buffer_add_char(buffer, '%');
    return strlen("%%");
}

void markup_add_list(Buffer *buffer, const char *markup, va_list *arguments) {
    Text rest = text_of(markup);
    while (rest.size) {
        size_t size = strcspn(rest.data, "%");
        if (size) {
            buffer_add(buffer, text_head(rest, size));
        } else {
            size = add_conversion(buffer, rest, arguments);
        }
        rest = text_skip(rest, size);
    }
}

void markup_add(Buffer *buffer, const char *markup, ...) {
    va_list arguments;
    va_start(arguments, markup);
    markup_add_list(buffer, markup, &arguments);
    va_end(arguments);
}

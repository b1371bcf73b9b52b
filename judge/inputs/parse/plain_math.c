#include "inputs/parse/plain_math.h"

#include <ctype.h>

#include "base/buffer.h"

static const Respelling symbols[] = {
    {"\u2264|\u2a7d|\u2266", "<="},
    {"\u2265|\u2a7e|\u2267", ">="},
    {"\u2260", "!="},
    {"\u00d7|\u00b7|\u22c5", "*"},
    {"\u2208", " is in "},
    {"\u2026|\u22ef|\u22ee|\ufe19|\u22f1", "..."},
    {"\u2212|\u2013", "-"},  /* minus sign, en dash */
    {"\u2018|\u2019", "'"},  /* curly single quotes */
    {"\u201c|\u201d", "\""}, /* curly double quotes */
    {"\u1d62", "_i"},        /* subscript i */
    {"\u2c7c", "_j"},        /* subscript j */
    {"\u00a0|\u2009|\u202f|\u3000|\\,|\\;|\\ |\\:", " "},
    {"\u200b|\u200c|\u200d|\ufeff|\\!", ""}, /* zero-width characters */
    {"\\{", "{"},
    {"\\}", "}"},
    {"\\_", "_"},
};

/* Here the alternatives are whole words, and spaces are between them. */
static const Respelling commands[] = {
    {"le leq leqq leqslant", "<="},
    {"ge geq geqq geqslant", ">="},
    {"lt", "<"},
    {"gt", ">"},
    {"ne neq", "!="},
    {"times cdot", "*"},
    {"in", " is in "},
    {"dots ldots cdots vdots ddots dotsc", "..."},
    {"lbrace", "{"},
    {"rbrace", "}"},
    {"vert lvert rvert", "|"},
    {"lfloor", "floor("},
    {"rfloor", ")"},
    {"min", "min"},
    {"max", "max"},
    {"bmod", "%"},
    {"quad qquad", " "},
    {"left right displaystyle rm", ""},
};

static const Respelling superscripts[] = {
    {"⁰", "0"}, {"¹", "1"}, {"²", "2"}, {"³", "3"}, {"⁴", "4"},
    {"⁵", "5"}, {"⁶", "6"}, {"⁷", "7"}, {"⁸", "8"}, {"⁹", "9"},
};

static const Respelling subscripts[] = {
    {"₀", "0"}, {"₁", "1"}, {"₂", "2"}, {"₃", "3"}, {"₄", "4"}, {"₅", "5"},
    {"₆", "6"}, {"₇", "7"}, {"₈", "8"}, {"₉", "9"}, {"ₙ", "n"},
};

const char *take_respelled(Text *rest, const Respelling *table, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Text alternatives = text_of(table[i].written);
        for (Text written; text_split(&alternatives, '|', &written);) {
            if (text_equal(text_head(*rest, written.size), written)) {
                *rest = text_skip(*rest, written.size);
                return table[i].meant;
            }
        }
    }
    return NULL;
}

Text take_braced(Text *rest) {
    size_t depth = 0;
    for (size_t i = 0; i < rest->size && (i || rest->data[0] == '{'); i++) {
        depth += (size_t)((rest->data[i] == '{') - (rest->data[i] == '}'));
        if (depth == 0) {
            Text inside = text_between(rest->data + 1, rest->data + i);
            *rest = text_skip(*rest, i + 1);
            return inside;
        }
    }
    return (Text){0};
}

static void add_plain(Buffer *plain, Text rest);

/* A sum is taken to run over all the items, whatever stands below and above its sign. */
static void skip_limits(Text *rest) {
    for (Text after = text_trim(*rest);
         text_starts_with(after, "_") || text_starts_with(after, "^"); after = text_trim(*rest)) {
        *rest = text_trim(text_skip(after, 1));
        if (!take_braced(rest).data) {
            *rest = text_skip(*rest, 1);
        }
    }
}

/* Returns false, and takes nothing, unless `rest` starts with a TeX command that is known. */
static bool add_command(Buffer *plain, Text *rest) {
    size_t size = 1;
    while (size < rest->size && isalpha((unsigned char)rest->data[size])) {
        size++;
    }
    Text name = text_between(rest->data + 1, rest->data + size);
    Text after = text_skip(*rest, size);
    const Respelling *known = ROW_FIND(row, commands, text_is_one_of(name, row->written));
    if (rest->data[0] != '\\' || name.size == 0) {
        return false;
    }
    if (known) {
        buffer_add_string(plain, known->meant);
    } else if (text_is_one_of(name, "mathrm mathit mathtt text textrm texttt operatorname")) {
        add_plain(plain, take_braced(&after));
    } else if (text_is(name, "sum")) {
        buffer_add_string(plain, "sum of ");
        skip_limits(&after);
    } else if (text_is_one_of(name, "frac dfrac")) {
        buffer_add_string(plain, "({");
        add_plain(plain, take_braced(&after));
        buffer_add_string(plain, "}/{");
        add_plain(plain, take_braced(&after));
        buffer_add_string(plain, "})");
    } else if (!text_is(name, "hspace") || !take_braced(&after).data) {
        return false;
    }
    *rest = after;
    return true;
}

/* Adds a run of raised or lowered digits after its mark. */
static bool add_small_digits(Buffer *plain, Text *rest, const Respelling *table, size_t count,
                             const char *mark) {
    size_t start = plain->size;
    for (const char *digit; (digit = take_respelled(rest, table, count));) {
        buffer_printf(plain, "%s%s", plain->size == start ? mark : "", digit);
    }
    return plain->size > start;
}

static void add_plain(Buffer *plain, Text rest) {
    while (rest.size) {
        const char *meant = take_respelled(&rest, symbols, COUNT_OF(symbols));
        if (meant) {
            buffer_add_string(plain, meant);
        } else if (!add_command(plain, &rest) &&
                   !add_small_digits(plain, &rest, superscripts, COUNT_OF(superscripts), "^") &&
                   !add_small_digits(plain, &rest, subscripts, COUNT_OF(subscripts), "_")) {
            buffer_add_char(plain, rest.data[0]);
            rest = text_skip(rest, 1);
        }
    }
}

const char *plain_math(Arena *arena, const char *line) {
    Buffer plain = {.arena = arena};
    /* TeX writes 100,000 as 100\,000 or 100{,}000. */
    line = text_replace(arena, text_of(text_replace(arena, text_of(line), "{,}", ",")), "\\,000",
                        ",000");
    add_plain(&plain, text_of(line));
    return text_replace(arena, buffer_text(&plain), " _ ", "_");
}

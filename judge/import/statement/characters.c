#include "import/statement/characters.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"

enum {
    NO_BREAK_SPACE = 0xA0,
    NON_JOINER = 0x200C,
    JOINER = 0x200D,
    MINUS_SIGN = 0x2212,
    REPLACEMENT_CHARACTER = 0xFFFD,
    LAST_ASCII = 0x7F,
};

typedef struct CharacterRange {
    int32_t first;
    int32_t last;
    char replacement; /* 0 drops the character */
} CharacterRange;

static const CharacterRange invisibles[] = {
    {0x00, 0x08, 0},       {0x0B, 0x1F, 0},       {0x7F, 0x9F, 0},       {0xA0, 0xA0, ' '},
    {0xAD, 0xAD, 0},       {0x2000, 0x200A, ' '}, {0x200B, 0x200F, 0},   {0x2028, 0x2029, ' '},
    {0x202A, 0x202E, 0},   {0x202F, 0x202F, ' '}, {0x205F, 0x205F, ' '}, {0x2060, 0x2069, 0},
    {0x3000, 0x3000, ' '}, {0xFEFF, 0xFEFF, 0},
};

static const CharacterRange typography[] = {
    {0x2010, 0x2013, '-'}, {0x2018, 0x2019, '\''}, {0x201C, 0x201E, '"'},
    {0x2212, 0x2212, '-'}, {0xFF0C, 0xFF0C, ','},
};

static int32_t as_displayed(int32_t c) {
    const CharacterRange *range = ROW_FIND(row, invisibles, c >= row->first && c <= row->last);
    return range ? range->replacement : c;
}

static int32_t as_ascii_mark(int32_t c) {
    const CharacterRange *range = ROW_FIND(row, typography, c >= row->first && c <= row->last);
    return range ? range->replacement : c;
}

static bool is_letter(int32_t c) {
    return c <= LAST_ASCII ? isalpha(c) : as_displayed(c) == c && as_ascii_mark(c) == c;
}

/* A curly quote does not close a string that a straight quote opened. */
static bool closes(int32_t quote, int32_t c) {
    return quote <= LAST_ASCII ? c == quote : as_ascii_mark(c) == as_ascii_mark(quote);
}

bool quote_scanner_step(QuoteScanner *scanner, int32_t c) {
    QuoteScanner was = *scanner;
    *scanner = (QuoteScanner){
        .follows_letter = is_letter(c),
        .follows_word = is_letter(c) || (c <= LAST_ASCII && (isdigit(c) || c == ')' || c == ']'))};
    if (was.quote && c != '\n' && (was.is_escaped || !closes(was.quote, c))) {
        scanner->quote = was.quote;
        scanner->is_escaped = c == '\\' && !was.is_escaped;
        return true;
    }
    /* After a word, a single quote is an apostrophe. */
    if (!was.quote &&
        (as_ascii_mark(c) == '"' || (as_ascii_mark(c) == '\'' && !was.follows_word))) {
        scanner->quote = c;
    }
    return false;
}

int32_t quote_scanner_read(QuoteScanner *scanner, int32_t c) {
    bool is_spelling = (c == JOINER || c == NON_JOINER) && scanner->follows_letter;
    return quote_scanner_step(scanner, c) || is_spelling ? c : as_displayed(c);
}

static bool is_printable_ascii(Text text) {
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < ' ' || text.data[i] > '~') {
            return false;
        }
    }
    return true;
}

Text characters_plain_spaces(Arena *arena, Text text) {
    if (is_printable_ascii(text)) {
        return text;
    }
    Buffer plain = {.arena = arena};
    QuoteScanner scanner = {0};
    while (text.size) {
        int32_t c = quote_scanner_read(&scanner, utf8_take(&text));
        if (c) {
            utf8_add(&plain, c);
        }
    }
    return text_of(buffer_string(&plain));
}

Text characters_plain_punctuation(Arena *arena, Text text) {
    Buffer plain = {.arena = arena};
    QuoteScanner scanner = {0};
    while (text.size) {
        int32_t c = utf8_take(&text);
        Text rest = text;
        bool is_in_word =
            c != MINUS_SIGN && (as_ascii_mark(c) == '-' || as_ascii_mark(c) == '\'') &&
            scanner.follows_letter && !scanner.quote && rest.size && is_letter(utf8_take(&rest));
        utf8_add(&plain, quote_scanner_step(&scanner, c) || is_in_word ? c : as_ascii_mark(c));
    }
    return text_of(buffer_string(&plain));
}

static void add_name(Arena *arena, Strings *names, int32_t c) {
    strings_add_once(arena, names, string_printf(arena, "U+%04X", (unsigned)c));
}

static bool is_of_numbers(Text line) {
    bool has_digit = false;
    while (line.size) {
        int32_t c = as_ascii_mark(as_displayed(utf8_take(&line)));
        if (c > LAST_ASCII || (c && !strchr("0123456789+-. \t", c))) {
            return false;
        }
        has_digit |= is_digit((char)c);
    }
    return has_digit;
}

Text characters_plain_sample(Arena *arena, Text sample, Strings *changed) {
    Buffer data = {.arena = arena};
    Text without_spaces = text_of(text_replace(arena, sample, "\u00A0", ""));
    bool is_ascii = utf8_length(without_spaces) == without_spaces.size;
    for (Text line; text_split(&sample, '\n', &line);) {
        bool is_numbers = is_of_numbers(line);
        while (line.size) {
            int32_t c = utf8_take(&line);
            int32_t plain = is_numbers || (is_ascii && c == NO_BREAK_SPACE)
                                ? as_ascii_mark(as_displayed(c))
                                : c;
            if (plain != c) {
                add_name(arena, changed, c);
            }
            if (plain) {
                utf8_add(&data, plain);
            }
        }
        buffer_add_char(&data, '\n');
    }
    return text_of(buffer_string(&data));
}

Text characters_plain_space_runs(Arena *arena, Text text, Strings *changed) {
    Buffer plain = {.arena = arena};
    while (text.size) {
        size_t length = 0;
        Text rest = text;
        for (; text_starts_with(rest, " ") || text_starts_with(rest, "\u00A0"); length++) {
            utf8_take(&rest);
        }
        Text run = text_head(text, length ? text.size - rest.size : 1);
        if (run.size > length && text_find(run, " ")) {
            add_name(arena, changed, NO_BREAK_SPACE);
            buffer_add_repeated(&plain, ' ', length);
        } else {
            buffer_add(&plain, run);
        }
        text = text_skip(text, run.size);
    }
    return text_of(buffer_string(&plain));
}

void characters_list_invisible(Arena *arena, Text text, Strings *names) {
    while (text.size) {
        int32_t c = utf8_take(&text);
        if (as_displayed(c) != c || c == REPLACEMENT_CHARACTER) {
            add_name(arena, names, c);
        }
    }
}

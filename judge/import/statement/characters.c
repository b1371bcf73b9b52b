#include "import/statement/characters.h"

#include <ctype.h>
#include <stdio.h>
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

typedef struct Substitute {
    int32_t first;
    int32_t last;
    char by; /* 0 for nothing */
} Substitute;

static const Substitute unseen[] = {
    {0x00, 0x08, 0},       {0x0B, 0x1F, 0},       {0x7F, 0x9F, 0},       {0xA0, 0xA0, ' '},
    {0xAD, 0xAD, 0},       {0x2000, 0x200A, ' '}, {0x200B, 0x200F, 0},   {0x2028, 0x2029, ' '},
    {0x202A, 0x202E, 0},   {0x202F, 0x202F, ' '}, {0x205F, 0x205F, ' '}, {0x2060, 0x2069, 0},
    {0x3000, 0x3000, ' '}, {0xFEFF, 0xFEFF, 0},
};

static const Substitute typography[] = {
    {0x2010, 0x2013, '-'}, {0x2018, 0x2019, '\''}, {0x201C, 0x201E, '"'},
    {0x2212, 0x2212, '-'}, {0xFF0C, 0xFF0C, ','},
};

static int32_t substituted(int32_t c, const Substitute *table, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (c >= table[i].first && c <= table[i].last) {
            return table[i].by;
        }
    }
    return c;
}

static int32_t seen(int32_t c) {
    return substituted(c, unseen, COUNT_OF(unseen));
}

static int32_t straight(int32_t c) {
    return substituted(c, typography, COUNT_OF(typography));
}

static bool is_letter(int32_t c) {
    return c <= LAST_ASCII ? isalpha(c) : seen(c) == c && straight(c) == c;
}

/* A curly quote is data in a string that a straight one opened. */
static bool closes(int32_t quote, int32_t c) {
    return quote <= LAST_ASCII ? c == quote : straight(c) == straight(quote);
}

bool scanner_step(Scanner *scanner, int32_t c) {
    Scanner was = *scanner;
    *scanner = (Scanner){.follows_letter = is_letter(c),
                         .follows_word = is_letter(c) ||
                                         (c <= LAST_ASCII && (isdigit(c) || c == ')' || c == ']'))};
    if (was.quote && c != '\n' && (was.is_escaped || !closes(was.quote, c))) {
        scanner->quote = was.quote;
        scanner->is_escaped = c == '\\' && !was.is_escaped;
        return true;
    }
    /* After a word, a single quote is an apostrophe. */
    if (!was.quote && (straight(c) == '"' || (straight(c) == '\'' && !was.follows_word))) {
        scanner->quote = c;
    }
    return false;
}

int32_t scanner_read(Scanner *scanner, int32_t c) {
    bool is_spelling = (c == JOINER || c == NON_JOINER) && scanner->follows_letter;
    return scanner_step(scanner, c) || is_spelling ? c : seen(c);
}

Text characters_unify(Arena *arena, Text text) {
    Buffer unified = {.arena = arena};
    while (text.size) {
        int32_t c = utf8_take(&text);
        if (c == '\r') {
            buffer_add_string(&unified, text_starts_with(text, "\n") ? "" : "\n");
        } else {
            utf8_add(&unified, c == INVALID_CHARACTER || c == 0 ? REPLACEMENT_CHARACTER : c);
        }
    }
    return text_of(buffer_string(&unified));
}

static int32_t take(Text *text) {
    int32_t c = utf8_take(text);
    return c == INVALID_CHARACTER ? REPLACEMENT_CHARACTER : c;
}

static bool is_printable_ascii(Text text) {
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < ' ' || text.data[i] > '~') {
            return false;
        }
    }
    return true;
}

Text characters_tidy(Arena *arena, Text text) {
    if (is_printable_ascii(text)) {
        return text;
    }
    Buffer tidy = {.arena = arena};
    Scanner scanner = {0};
    while (text.size) {
        int32_t c = scanner_read(&scanner, take(&text));
        if (c) {
            utf8_add(&tidy, c);
        }
    }
    return text_of(buffer_string(&tidy));
}

Text characters_straighten(Arena *arena, Text text) {
    Buffer plain = {.arena = arena};
    Scanner scanner = {0};
    while (text.size) {
        int32_t c = take(&text);
        Text rest = text;
        bool is_in_word = c != MINUS_SIGN && (straight(c) == '-' || straight(c) == '\'') &&
                          scanner.follows_letter && !scanner.quote && rest.size &&
                          is_letter(take(&rest));
        utf8_add(&plain, scanner_step(&scanner, c) || is_in_word ? c : straight(c));
    }
    return text_of(buffer_string(&plain));
}

static void add_name(Arena *arena, Strings *names, int32_t c) {
    char name[sizeof "U+00000000"];
    snprintf(name, sizeof name, "U+%04X", (unsigned)c);
    if (!strings_contain(names, name)) {
        LIST_PUSH(arena, names, string_copy(arena, name));
    }
}

static bool is_of_numbers(Text line) {
    bool has_digit = false;
    while (line.size) {
        int32_t c = straight(seen(take(&line)));
        if (c > LAST_ASCII || (c && !strchr("0123456789+-. \t", c))) {
            return false;
        }
        has_digit |= is_digit((char)c);
    }
    return has_digit;
}

static bool is_ascii_but_for_spaces(Text text) {
    while (text.size) {
        int32_t c = take(&text);
        if (c > LAST_ASCII && c != NO_BREAK_SPACE) {
            return false;
        }
    }
    return true;
}

Text characters_of_sample(Arena *arena, Text sample, Strings *changed) {
    Buffer data = {.arena = arena};
    bool is_ascii = is_ascii_but_for_spaces(sample);
    for (Text line; text_split(&sample, '\n', &line);) {
        bool is_numbers = is_of_numbers(line);
        while (line.size) {
            int32_t c = take(&line);
            int32_t plain = is_numbers || (is_ascii && c == NO_BREAK_SPACE) ? straight(seen(c)) : c;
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

Text characters_mend_runs(Arena *arena, Text text, Strings *changed) {
    Buffer mended = {.arena = arena};
    while (text.size) {
        size_t length = 0;
        Text run = text;
        for (Text rest = text; rest.size; length++, text = rest) {
            int32_t c = take(&rest);
            if (c != ' ' && c != NO_BREAK_SPACE) {
                break;
            }
        }
        run = text_between(run.data, text.data);
        if (run.size > length && text_find(run, " ")) {
            add_name(arena, changed, NO_BREAK_SPACE);
            buffer_add_repeated(&mended, ' ', length);
        } else if (length) {
            buffer_add(&mended, run);
        } else {
            utf8_add(&mended, take(&text));
        }
    }
    return text_of(buffer_string(&mended));
}

void characters_list_unseen(Arena *arena, Text text, Strings *names) {
    while (text.size) {
        int32_t c = take(&text);
        if (seen(c) != c || c == REPLACEMENT_CHARACTER) {
            add_name(arena, names, c);
        }
    }
}

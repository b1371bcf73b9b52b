/* Lists of values: "0 or 1", "'L', 'R' or '.'", "lowercase English letters, digits and spaces". */
#include <math.h>
#include <string.h>

#include "base/unicode.h"
#include "inputs/parse/line_parser.h"

typedef struct CharacterClass {
    const char *pattern;
    const char *ranges; /* the first and last character of each; "" if it only announces some */
} CharacterClass;

/* A class that is followed at once by characters, as in "digits '0' and '1'", means just those. */
static const CharacterClass classes[] = {
    {"lowercase|lower and|or? uppercase letter|character", "azAZ"},
    {"uppercase|upper and|or? lowercase letter|character", "azAZ"},
    {"letter ( lowercase and|or uppercase )", "azAZ"},
    {"letter ( uppercase and|or lowercase )", "azAZ"},
    {"lowercase letter|character", "az"},
    {"uppercase|capital letter|character", "AZ"},
    {"letter", "azAZ"},
    {"alphanumeric character", "azAZ09"},
    {"digit", "09"},
    {"space character?", "  "},
    {"printable ascii? character", " ~"},
    {"symbol", "!/:@[`{~"},
    {"parentheses", "()"},
    {"round bracket", "()"},
    {"square bracket", "[[]]"},
    {"curly bracket", "{{}}"},
    {"following? character|operator|bracket|dash|dashes|dot|period|slash|comma|plus|minus|hash",
     ""},
    {"exclamation|question mark", ""},
    {"integer|number|value", ""},
};

typedef struct Members {
    Reading *reading;
    const Slot *slot; /* whose values they are */
    bool are_characters;
    Ranges set;
    LIST_OF(Datum) words; /* all that was quoted */
    bool has_long_word;
    bool has_unquoted; /* a class or a range */
} Members;

static bool add_range(Members *members, const Formula *low, const Formula *high) {
    Range range = {0};
    const Formula *ends[] = {low, high};
    for (size_t i = 0; i < 2; i++) {
        if (!ends[i] || ends[i]->kind != FORMULA_NUMBER) {
            return false;
        }
        /* Statements are loose about whether the digit 1 has quotes. */
        Number value = ends[i]->number - (ends[i]->is_character ? '0' : 0);
        bool is_digit_value = value >= 0 && value <= 9;
        if (value != floorl(value) ||
            (ends[i]->is_character != members->are_characters && !is_digit_value)) {
            return false;
        }
        *(i ? &range.high : &range.low) = value + (members->are_characters ? '0' : 0);
    }
    LIST_PUSH(members->reading->arena, &members->set, range);
    members->has_unquoted |= low != high || !low->is_character;
    return !range_is_empty(range);
}

static const Formula *read_single(Members *members) {
    Reading *reading = members->reading;
    const Lexeme *next = peek_lexeme(reading, 0);
    bool starts_range = next->kind == LEXEME_NUMBER && text_is(peek_lexeme(reading, 1)->text, "-");
    if (!(members->are_characters || starts_range) || next->kind == LEXEME_END) {
        return read_formula(reading);
    }
    /* No arithmetic here: `0-9` is a range. */
    size_t end = reading->end;
    reading->end = reading->at + 1;
    const Formula *single = read_formula(reading);
    reading->end = end;
    return single;
}

/* Several characters in one pair of quotes: a word, or each of them. */
static bool read_long_quote(Members *members, bool is_announced) {
    Reading *reading = members->reading;
    const Lexeme *quote = peek_lexeme(reading, 0);
    Datum word = datum_string(reading->arena, quote->text);
    reading->at++;
    if (members->slot->kind == SLOT_STRING) {
        LIST_PUSH(reading->arena, &members->words, word);
        members->has_long_word = true;
        return true;
    }
    FOR_EACH(character, &word) {
        LIST_PUSH(reading->arena, &members->set, (Range){character->number, character->number});
    }
    return members->are_characters && !strchr(text_copy(reading->arena, quote->text), '\\') &&
           (is_announced || !quote->is_double_quoted);
}

static bool read_literal(Members *members, bool is_announced) {
    Reading *reading = members->reading;
    const Lexeme *next = peek_lexeme(reading, 0);
    const Formula *low;
    const Formula *high;
    if (take_range(reading, &low, &high)) {
        return add_range(members, low, high);
    }
    if (next->kind == LEXEME_QUOTE && utf8_length(next->text) > 1) {
        return read_long_quote(members, is_announced);
    }
    if (next->kind == LEXEME_QUOTE) {
        LIST_PUSH(reading->arena, &members->words, datum_string(reading->arena, next->text));
    }
    low = read_single(members);
    high = take_words(reading, "-|to|through") ? read_single(members) : low;
    take_words(reading, "character|letter|digit");
    return add_range(members, low, high);
}

static bool take_or(Reading *reading) {
    return take_words(reading, ",? and|or ,?") || take_sign(reading, ",");
}

static bool read_literals(Members *members, bool is_announced) {
    Reading *reading = members->reading;
    if (!take_words(reading, "from|in? set? (|[|{")) {
        return read_literal(members, is_announced);
    }
    const Lexeme *opener = &reading->line->lexemes.items[reading->at - 1];
    do {
        if (!read_literal(members, is_announced)) {
            return false;
        }
    } while (take_or(reading));
    return take_closer(reading, opener);
}

static bool take_literals(Members *members, bool is_announced) {
    Members before = *members;
    size_t start = members->reading->at;
    if (read_literals(members, is_announced)) {
        return true;
    }
    members->set.count = before.set.count;
    members->words.count = before.words.count;
    members->has_long_word = before.has_long_word;
    members->has_unquoted = before.has_unquoted;
    members->reading->at = start;
    return false;
}

static bool take_member(Members *members) {
    Reading *reading = members->reading;
    take_words(reading, "a");
    take_words(reading, "one of");
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (!take_words(reading, classes[i].pattern)) {
            continue;
        }
        take_sign(reading, ":");
        if (take_literals(members, true)) {
            return true;
        }
        for (const char *ends = classes[i].ranges; *ends; ends += 2) {
            LIST_PUSH(reading->arena, &members->set, (Range){ends[0], ends[1]});
        }
        members->has_unquoted = true;
        return members->are_characters && *classes[i].ranges;
    }
    return take_literals(members, false);
}

static bool read_members(Members *members) {
    Reading *reading = members->reading;
    if (!take_member(members)) {
        return false;
    }
    for (size_t end = reading->at; take_or(reading); end = reading->at) {
        size_t count = members->set.count;
        if (!take_member(members)) {
            members->set.count = count;
            reading->at = end;
            break;
        }
    }
    return true;
}

static bool add_member_rule(Members *members, Slot *slot) {
    set_normalize(&members->set);
    return add_rule(members->reading,
                    (Rule){.kind = RULE_MEMBER, .slot = slot, .set = members->set});
}

/* A string that "is" one of some words, or one character of a set. */
static bool add_string_rules(Members *members, Slot *slot) {
    Reading *reading = members->reading;
    if (!members->has_long_word) {
        return add_member_rule(members, slot->each) &&
               add_comparison(reading, formula_quantity(reading->arena, slot), RELATION_EQUAL,
                              formula_number(reading->arena, 1));
    }
    Datum words = {.items = members->words.items};
    datum_truncate(&words, members->words.count);
    members->set = (Ranges){0};
    FOR_EACH(word, &words) {
        LIST_PUSH(reading->arena, &members->set, (Range){word->number, word->number});
    }
    return !members->has_unquoted &&
           add_rule(reading, (Rule){.kind = RULE_WORD, .slot = slot, .words = words}) &&
           add_member_rule(members, slot);
}

bool read_set(Reading *reading, Slot *slot, bool is_alphabet) {
    if (is_alphabet && !slot->each && !slot->parent) {
        return false;
    }
    slot = is_alphabet ? slot_leaf(slot) : slot;
    Members members = {.reading = reading, .slot = slot};
    members.are_characters = slot->kind == SLOT_CHAR || slot->kind == SLOT_STRING;
    if (!(members.are_characters || slot->kind == SLOT_INTEGER) || !read_members(&members)) {
        return false;
    }
    return slot->kind == SLOT_STRING ? add_string_rules(&members, slot)
                                     : add_member_rule(&members, slot);
}

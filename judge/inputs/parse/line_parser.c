#include "inputs/parse/line_parser.h"

#include <string.h>

#include "base/unicode.h"

/* Reading and narrowing take more than linear time. Statements stay far below these limits, and
 * what lies past them is reported as not understood. */
enum {
    LONGEST_LINE = 600,
    MOST_LINES = 100,
    MOST_PASSES = 8,
    MOST_CLAUSES_TRIED = 20,
    MOST_RULES = 600,
};

Checkpoint take_checkpoint(const Reading *reading) {
    return (Checkpoint){reading->constraints->rules.count, reading->definitions.count};
}

void forget_since(Reading *reading, Checkpoint checkpoint) {
    reading->constraints->rules.count = checkpoint.rules;
    reading->definitions.count = checkpoint.definitions;
}

const Lexeme *peek_lexeme(const Reading *reading, size_t ahead) {
    static const Lexeme end = {.kind = LEXEME_END, .word = ""};
    size_t at = reading->at + ahead;
    return at < reading->end ? &reading->line->lexemes.items[at] : &end;
}

bool at_clause_end(const Reading *reading) {
    return reading->at >= reading->end;
}

bool take_sign(Reading *reading, const char *sign) {
    bool is_next = strcmp(peek_lexeme(reading, 0)->word, sign) == 0;
    reading->at += is_next;
    return is_next;
}

bool take_word(Reading *reading, Text choices) {
    bool is_optional = text_ends_with(choices, "?");
    choices.size -= is_optional;
    Text word = text_of(peek_lexeme(reading, 0)->word);
    Text singular = text_head(word, word.size - (word.size > 3 && text_ends_with(word, "s")));
    for (Text choice; text_split(&choices, '|', &choice);) {
        if (text_equal(word, choice) || text_equal(singular, choice)) {
            reading->at++;
            return true;
        }
    }
    return is_optional;
}

bool take_words(Reading *reading, const char *pattern) {
    size_t start = reading->at;
    Text rest = text_of(pattern);
    for (Text choices; text_split(&rest, ' ', &choices);) {
        if (!take_word(reading, choices)) {
            reading->at = start;
            return false;
        }
    }
    return true;
}

bool take_separator(Reading *reading) {
    return take_words(reading, ",? and") || take_sign(reading, ",");
}

bool take_closer(Reading *reading, const Lexeme *opener) {
    char bracket = opener->word[0];
    return take_sign(reading, bracket == '(' ? ")" : bracket == '[' ? "]" : "}");
}

const Formula *formula_of_slot(Arena *arena, Slot *slot) {
    FormulaKind kind = slot->each ? FORMULA_SEQUENCE : FORMULA_QUANTITY;
    return formula_new(arena, (Formula){.kind = kind, .slot = slot});
}

/* Two methods may give one name to different types; then it names neither. */
static const Formula *find_parameter(const Reading *reading, Text name, bool is_exact) {
    Slot *found = NULL;
    FOR_EACH(variable, &reading->constraints->variables) {
        Text own = text_of((*variable)->name);
        if (is_exact ? text_equal(own, name) : names_match(own, name)) {
            if (found) {
                return NULL;
            }
            found = *variable;
        }
    }
    return found && found->kind != SLOT_ANY ? formula_of_slot(reading->arena, found) : NULL;
}

static const Formula *find_definition(const Reading *reading, Text name, bool is_exact) {
    FOR_EACH(known, &reading->definitions) {
        if (is_exact ? text_equal(known->name, name) : names_match(known->name, name)) {
            return known->formula;
        }
    }
    return NULL;
}

const Formula *look_up_name(const Reading *reading, Text name) {
    const Formula *found = find_parameter(reading, name, true);
    found = found ? found : find_definition(reading, name, true);
    /* `u_i` is `ui`, and a statement's `k` is its solver's `K`. */
    found = found ? found : find_definition(reading, name, false);
    return found ? found : find_parameter(reading, name, false);
}

void define_name(Reading *reading, Text name, const Formula *formula) {
    LIST_PUSH(reading->arena, &reading->definitions, (Definition){name, formula});
}

bool add_rule(Reading *reading, Rule rule) {
    Constraints *constraints = reading->constraints;
    if (rule.slot && !rule.slots.count) {
        LIST_PUSH(reading->arena, &rule.slots, rule.slot);
    }
    bool is_readable = constraints->rules.count < MOST_RULES;
    FOR_EACH(slot, &rule.slots) {
        rule.variables |= variable_bit(*slot);
        is_readable &= (*slot)->kind != SLOT_ANY;
    }
    bool has_call = rule.kind == RULE_CALLS;
    FOR_EACH(method, &constraints->methods) {
        has_call |= rule_bears_on(constraints, &rule, method);
    }
    if (!has_call || !is_readable) {
        return false;
    }
    rule.line = reading->line->text;
    LIST_PUSH(reading->arena, &constraints->rules, rule);
    return true;
}

static bool read_clause(Reading *reading, size_t start, size_t end) {
    bool (*const readers[])(Reading *) = {read_comparison, read_sentence};
    Checkpoint checkpoint = take_checkpoint(reading);
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        reading->at = start;
        reading->end = end;
        if (readers[i](reading) && at_clause_end(reading)) {
            return true;
        }
        forget_since(reading, checkpoint);
    }
    return false;
}

/* How many lexemes part two clauses at `at`; 0 if none do. */
static size_t break_length(Reading *reading, size_t at) {
    reading->at = at;
    reading->end = reading->line->lexemes.count;
    if (!take_separator(reading)) {
        take_words(reading, ";|.");
    }
    return reading->at - at;
}

/* Reads the longest clause at `start`, and gives where the next starts; 0 on failure. */
static size_t read_longest_clause(Reading *reading, size_t start, size_t *tried) {
    size_t count = reading->line->lexemes.count;
    for (size_t end = count; end > start && *tried < MOST_CLAUSES_TRIED; end--) {
        size_t gap = break_length(reading, end);
        if (end < count && !gap) {
            continue;
        }
        ++*tried;
        if (read_clause(reading, start, end)) {
            return end + gap;
        }
    }
    return 0;
}

static bool read_line(Reading *reading, const Line *line) {
    Checkpoint checkpoint = take_checkpoint(reading);
    reading->line = line;
    size_t at = 0;
    size_t tried = 0;
    do {
        at = read_longest_clause(reading, at, &tried);
    } while (at && at < line->lexemes.count);
    if (!at) {
        forget_since(reading, checkpoint);
        return false;
    }
    return true;
}

/* A line may use a name that a later one defines. */
static void read_while_names_appear(Reading *reading, Lines *lines) {
    size_t known;
    size_t passes = 0;
    do {
        known = reading->definitions.count;
        FOR_EACH(line, lines) {
            line->is_read = line->is_read || read_line(reading, line);
        }
    } while (reading->definitions.count > known && ++passes < MOST_PASSES);
}

void read_lines(Arena *arena, Constraints *constraints, const Strings *texts) {
    Lines lines = {0};
    FOR_EACH(text, texts) {
        Text words = text_trim(text_of(*text));
        bool is_closing = text_is_any_case(words, NO_OTHER_CONSTRAINTS) ||
                          text_is_any_case(words, NO_OTHER_CONSTRAINTS ".");
        constraints->is_complete |= is_closing;
        Line line = {.text = *text, .is_read = words.size == 0 || is_closing};
        if (lines.count < MOST_LINES && strlen(*text) <= LONGEST_LINE &&
            utf8_is_valid(text_of(*text))) {
            line.lexemes = lexemes_of(arena, *text);
        }
        LIST_PUSH(arena, &lines, line);
    }
    Reading reading = {.arena = arena, .constraints = constraints};
    read_while_names_appear(&reading, &lines);
    Slots rows = guess_columns(&reading, &lines);
    if (rows.count) {
        read_while_names_appear(&reading, &lines);
        bound_guessed_rows(&reading, &rows);
    }
    FOR_EACH(line, &lines) {
        if (!line->is_read) {
            LIST_PUSH(arena, &constraints->unread, line->text);
        }
    }
}

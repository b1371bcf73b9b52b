/* What a sentence is about: "s and t", "all the integers of nums", "the pairs (u, v)". */
#include "inputs/parse/line_parser.h"

typedef enum Part {
    PART_VALUE,   /* a number or a string, however deep */
    PART_ELEMENT, /* the same, but a row of a fixed width is one */
    PART_STRING,
    PART_CHARACTER,
    PART_ROW,
} Part;

static const struct {
    const char *pattern;
    Part part;
} nouns[] = {
    {"integer|number", PART_VALUE},
    {"value|element|entry|entries", PART_ELEMENT},
    {"string|word", PART_STRING},
    {"character|letter", PART_CHARACTER},
    {"pair|point|row|array|tuple|interval|edge", PART_ROW},
};

/* NULL if the sequence has no such parts. */
static Slot *find_part(Slot *sequence, Part part) {
    Slot *leaf = slot_leaf(sequence);
    Slot *string = leaf->parent->kind == SLOT_STRING && leaf->parent != sequence ? leaf->parent : 0;
    switch (part) {
    case PART_VALUE:
        return string ? string : leaf;
    case PART_STRING:
        return string;
    case PART_CHARACTER:
        return leaf->kind == SLOT_CHAR ? leaf : NULL;
    default:
        return sequence->each->each ? sequence->each : NULL;
    }
}

/* Whether it is an array of rows such as [x, y], as against a grid or rows of varying lengths. */
static bool holds_tuples(const Constraints *constraints, const Slot *sequence) {
    if (sequence->type.depth != 2 || sequence->columns.count) {
        return false;
    }
    FOR_EACH(rule, &constraints->rules) {
        if (rule->slot == sequence->each || rule->slot == sequence->each->each) {
            return stated_width(constraints, sequence->each) > 0;
        }
    }
    return true;
}

static bool add_parts(Reading *reading, Subjects *subjects, Slot *sequence, Part part) {
    if (part == PART_ELEMENT) {
        part = holds_tuples(reading->constraints, sequence) ? PART_ROW : PART_VALUE;
    }
    Slot *slot = sequence->each ? find_part(sequence, part) : NULL;
    if (slot) {
        Subject subject = {.formula = formula_of_slot(reading->arena, slot), .whole = sequence};
        LIST_PUSH(reading->arena, subjects, subject);
    }
    return slot != NULL;
}

static bool take_sequences(Reading *reading, Formulas *sequences) {
    size_t start = reading->at;
    take_words(reading, "array|string|matrix");
    const Formula *named = read_reference(reading);
    if (!named || named->kind != FORMULA_SEQUENCE) {
        reading->at = start;
        named = read_reference(reading);
    }
    if (named && named->kind == FORMULA_SEQUENCE && !named->offset) {
        take_words(reading, "array");
        LIST_PUSH(reading->arena, sequences, named);
        return true;
    }
    reading->at = start;
    if (read_node_holders(reading, sequences)) {
        return true;
    }
    reading->at = start;
    return false;
}

static bool read_parts(Reading *reading, Subjects *subjects, Part part) {
    Formulas sequences = {0};
    size_t end = reading->at;
    while (take_sequences(reading, &sequences)) {
        end = reading->at;
        if (!take_separator(reading)) {
            break;
        }
    }
    reading->at = end;
    FOR_EACH(sequence, &sequences) {
        if (!add_parts(reading, subjects, (*sequence)->slot, part)) {
            return false;
        }
    }
    return sequences.count > 0;
}

static bool read_tuple(Reading *reading, Subjects *subjects) {
    Subject subject = {0};
    do {
        const Formula *member = read_reference(reading);
        subject.formula = subject.formula ? subject.formula : member;
        if (!member || !member->slot || member->offset || !member->slot->parent ||
            member->slot->parent != subject.formula->slot->parent ||
            member->slot == member->slot->parent->each) {
            return false;
        }
        LIST_PUSH(reading->arena, &subject.tuple, member->slot);
    } while (take_sign(reading, ","));
    LIST_PUSH(reading->arena, subjects, subject);
    return take_words(reading, ")|]");
}

static bool add_all_strings(Reading *reading, Subjects *subjects) {
    size_t before = subjects->count;
    FOR_EACH(variable, &reading->constraints->variables) {
        Slot *string = slot_leaf(*variable)->parent;
        if (string && string->kind == SLOT_STRING) {
            Subject subject = {.formula = formula_of_slot(reading->arena, string)};
            LIST_PUSH(reading->arena, subjects, subject);
        }
    }
    return subjects->count > before;
}

static bool is_name_ahead(const Reading *reading, size_t ahead) {
    const Lexeme *lexeme = peek_lexeme(reading, ahead);
    return lexeme->kind == LEXEME_WORD &&
           (look_up_name(reading, lexeme->text) || text_is(text_of(lexeme->word), "node"));
}

/* Takes the "values" of "the values x_i". */
static void take_apposition(Reading *reading) {
    if (is_name_ahead(reading, 1)) {
        take_words(reading, "value|pair|string|array|integer|point");
    }
}

static bool add_terms(Reading *reading, Subjects *subjects, const Formulas *terms) {
    FOR_EACH(term, terms) {
        if ((*term)->offset) {
            return false;
        }
        LIST_PUSH(reading->arena, subjects, (Subject){.formula = *term});
    }
    return terms->count > 0;
}

static bool read_plain_subject(Reading *reading, Subjects *subjects) {
    size_t start = reading->at;
    if (!is_name_ahead(reading, 0) && take_words(reading, "input? string") &&
        !is_name_ahead(reading, 0)) {
        return add_all_strings(reading, subjects);
    }
    reading->at = start;
    take_apposition(reading);
    Formulas terms = {0};
    /* What each node has, the tree has. */
    if (text_is(text_of(peek_lexeme(reading, 1)->word), "have") && take_words(reading, "node")) {
        find_node_holders(reading, &terms);
        return add_terms(reading, subjects, &terms);
    }
    bool is_holder = !is_name_ahead(reading, 0) && take_words(reading, "tree|list");
    reading->at -= is_holder;
    bool is_read = is_holder ? read_node_holders(reading, &terms) : read_term(reading, &terms);
    return is_read && add_terms(reading, subjects, &terms);
}

static bool read_subject(Reading *reading, Subjects *subjects) {
    take_words(reading, "each? of?");
    size_t start = reading->at;
    size_t count = subjects->count;
    for (size_t i = 0; i < COUNT_OF(nouns); i++) {
        if (take_words(reading, nouns[i].pattern) && take_words(reading, "of|in") &&
            read_parts(reading, subjects, nouns[i].part)) {
            return true;
        }
        reading->at = start;
        subjects->count = count;
    }
    if (take_words(reading, "pair|tuple|point|edge? (|[")) {
        return read_tuple(reading, subjects);
    }
    return read_plain_subject(reading, subjects);
}

bool read_subjects(Reading *reading, Subjects *subjects) {
    do {
        if (!read_subject(reading, subjects)) {
            return false;
        }
    } while (take_separator(reading));
    return true;
}

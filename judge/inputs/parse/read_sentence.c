/* Matches a clause against the tables of phrases. */
#include "inputs/parse/phrases.h"

static uint64_t take_method(Reading *reading) {
    const Signatures *signatures = reading->constraints->signatures;
    for (size_t i = 1; i < signatures->count; i++) {
        if (names_match(peek_lexeme(reading, 0)->text, text_of(signatures->items[i].name))) {
            reading->at++;
            return (uint64_t)1 << i;
        }
    }
    return 0;
}

static bool read_methods(Match *match) {
    take_words(match->reading, "function|method");
    do {
        uint64_t method = take_method(match->reading);
        if (!method) {
            return false;
        }
        match->methods |= method;
    } while (take_separator(match->reading));
    return true;
}

static bool match_part(Match *match, Text part) {
    const Formula **formula = &match->formulas[match->formula_count];
    if (text_is(part, "$E")) {
        match->formula_count++;
        *formula = read_formula(match->reading);
        return *formula != NULL;
    }
    if (text_is(part, "$R")) {
        match->formula_count += 2;
        return take_range(match->reading, formula, formula + 1);
    }
    if (text_is(part, "$S")) {
        return read_subjects(match->reading, &match->subjects);
    }
    return text_is(part, "$M") ? read_methods(match) : take_word(match->reading, part);
}

static bool read_phrase(Reading *reading, const Phrase *phrase, Subjects subjects) {
    Match match = {.reading = reading, .subjects = subjects, .option = phrase->option};
    Text rest = text_of(phrase->pattern);
    for (Text part; text_split(&rest, ' ', &part);) {
        if (!match_part(&match, part)) {
            return false;
        }
    }
    if (!match.subjects.count) {
        return phrase->meaning(&match, NULL);
    }
    size_t end = reading->at;
    FOR_EACH(subject, &match.subjects) {
        reading->at = end;
        if ((subject->tuple.count && phrase->meaning != tuple_meaning) ||
            !phrase->meaning(&match, subject)) {
            return false;
        }
    }
    return true;
}

/* Takes the first phrase that ends the clause, or that "and" or "sorted" follows. */
static bool take_phrase(Reading *reading, const Phrases *phrases, Subjects subjects) {
    size_t start = reading->at;
    Checkpoint checkpoint = take_checkpoint(reading);
    FOR_EACH(phrase, phrases) {
        if (read_phrase(reading, phrase, subjects) &&
            (at_clause_end(reading) || text_is(peek_lexeme(reading, 0)->text, "sorted") ||
             (take_words(reading, ",? and") && !at_clause_end(reading)))) {
            return true;
        }
        reading->at = start;
        forget_since(reading, checkpoint);
    }
    return false;
}

bool read_sentence(Reading *reading) {
    Subjects subjects = {0};
    if (take_phrase(reading, &sentences, subjects)) {
        return true;
    }
    if (!read_subjects(reading, &subjects)) {
        return false;
    }
    do {
        if (!take_phrase(reading, &predicates, subjects)) {
            return false;
        }
    } while (!at_clause_end(reading));
    return true;
}

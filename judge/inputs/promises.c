#include "inputs/promises.h"

#include <ctype.h>

#include "base/buffer.h"
#include "inputs/rule.h"

/* Each list of phrases has "|" between them. These make a promise wherever they stand. */
static const char assurances[] =
    "guaranteed|guarantee|guarantees|assume|assumed|assuming|promised|generated such|generated so|"
    "generated in|always exists|always exist|is always|are always|always be|"
    "will never|will not be|will be valid|exactly one solution|exactly one answer";
static const char *const korean_assurances[] = {"보장", "가정", "항상", "주어지지 않", "경우만"};

/* What follows one of these in a sentence is about the answer. */
static const char requests[] = "return|find|determine|check|compute|count|print|output|convert";

static bool has_rule(const Constraints *constraints, RuleKind kind) {
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == kind) {
            return true;
        }
    }
    return false;
}

static bool has_order(const Constraints *constraints) {
    return has_rule(constraints, RULE_ORDER);
}

static bool has_no_repeats(const Constraints *constraints) {
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == RULE_DISTINCT || rule_forbids_repeats(rule)) {
            return true;
        }
    }
    return false;
}

static bool has_tree_type(const Constraints *constraints) {
    FOR_EACH(slot, &constraints->slots) {
        if ((*slot)->kind == SLOT_TREE) {
            return true;
        }
    }
    return false;
}

/* These make a promise where a sentence describes the input, unless the constraints keep it. */
static const struct {
    const char *phrases;
    bool (*is_kept)(const Constraints *); /* NULL where no constraint can say it */
} properties[] = {
    {"sorted|ascending|descending|non decreasing|non increasing|binary search tree|bst", has_order},
    {"distinct|unique|permutation|no duplicates|without duplicates|binary search tree|bst",
     has_no_repeats},
    {"tree|trees|forest", has_tree_type},
    {"valid|connected|acyclic|dag|rotated|non overlapping|disjoint|complete binary|perfect binary|"
     "full binary|exactly one|exactly once|exactly two|except for|except "
     "one|traversal|expression|originally",
     NULL},
};

/* The words in lower case, each between single spaces, so that a phrase is found by a search. */
static Text words_of(Arena *arena, Text text) {
    Buffer words = {.arena = arena};
    buffer_add_char(&words, ' ');
    for (size_t i = 0; i < text.size; i++) {
        if (is_word_character(text.data[i]) && text.data[i] != '_') {
            buffer_add_char(&words, (char)tolower((unsigned char)text.data[i]));
        } else if (!text_ends_with(buffer_text(&words), " ")) {
            buffer_add_char(&words, ' ');
        }
    }
    buffer_add_string(&words, text_ends_with(buffer_text(&words), " ") ? "" : " ");
    return buffer_text(&words);
}

/* Where the earliest of the phrases starts, or NULL. */
static const char *find_phrase(Text words, const char *phrases) {
    SCOPED_ARENA(scratch);
    const char *earliest = NULL;
    Text rest = text_of(phrases);
    for (Text phrase; text_split(&rest, '|', &phrase);) {
        const char *at = text_find(words, string_printf(&scratch, " %.*s ", TEXT_FORMAT(phrase)));
        earliest = at && (!earliest || at < earliest) ? at : earliest;
    }
    return earliest;
}

static bool describes_input(const Constraints *constraints, Text sentence, Text words) {
    SCOPED_ARENA(scratch);
    FOR_EACH(variable, &constraints->variables) {
        if (text_find(sentence, string_printf(&scratch, "`%s`", (*variable)->name))) {
            return true;
        }
    }
    return find_phrase(words, "given|there is|there are|you have") != NULL;
}

static bool makes_promise(const Constraints *constraints, Text sentence) {
    SCOPED_ARENA(scratch);
    Text words = words_of(&scratch, sentence);
    bool is_promise = find_phrase(words, assurances) != NULL;
    for (size_t i = 0; i < COUNT_OF(korean_assurances); i++) {
        is_promise |= text_find(sentence, korean_assurances[i]) != NULL;
    }
    const char *request = find_phrase(words, requests);
    Text premise = request ? text_between(words.data, request + 1) : words;
    if (is_promise || !describes_input(constraints, sentence, premise)) {
        return is_promise;
    }
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        is_promise |= find_phrase(premise, properties[i].phrases) &&
                      !(properties[i].is_kept && properties[i].is_kept(constraints));
    }
    return is_promise;
}

static bool take_sentence(Text *rest, Text *sentence) {
    *sentence = text_until(*rest, ". ");
    *rest = text_past(*rest, ". ");
    return sentence->size || rest->size;
}

static bool is_among_lines(Text sentence, const Strings *lines) {
    SCOPED_ARENA(scratch);
    const char *words = text_copy(&scratch, words_of(&scratch, sentence));
    FOR_EACH(line, lines) {
        if (text_find(words_of(&scratch, text_of(*line)), words)) {
            return true;
        }
    }
    return false;
}

/* Paragraphs and list items, each as one line, without the headings and the examples. */
static Texts paragraphs_of(Arena *arena, Text statement) {
    Texts paragraphs = {0};
    bool is_in_example = false;
    bool continues = false;
    for (Text line; text_split(&statement, '\n', &line);) {
        line = text_trim(line);
        bool is_heading = text_starts_with(line, "#");
        bool is_item = text_starts_with(line, "- ") || text_starts_with(line, "* ");
        if (is_heading) {
            is_in_example = find_phrase(words_of(arena, line), "example|examples|sample") != NULL;
        }
        bool is_prose = line.size && !is_heading && !is_in_example;
        if (is_prose && continues && !is_item) {
            Text *last = &paragraphs.items[paragraphs.count - 1];
            *last = text_between(last->data, text_end(line));
        } else if (is_prose) {
            LIST_PUSH(arena, &paragraphs, is_item ? text_skip(line, 2) : line);
        }
        continues = is_prose;
    }
    FOR_EACH(paragraph, &paragraphs) {
        *paragraph = text_of(text_replace(arena, *paragraph, "\n", " "));
    }
    return paragraphs;
}

Strings promises_in_prose(Arena *arena, const Constraints *constraints, const Strings *lines,
                          Text statement) {
    SCOPED_ARENA(scratch);
    Strings promises = {0};
    Texts paragraphs = paragraphs_of(&scratch, statement);
    FOR_EACH(paragraph, &paragraphs) {
        for (Text sentence; take_sentence(paragraph, &sentence);) {
            if (!text_ends_with(sentence, "?") && makes_promise(constraints, sentence) &&
                !is_among_lines(sentence, lines)) {
                strings_add_once(arena, &promises, text_replace(arena, sentence, "**", ""));
            }
        }
    }
    return promises;
}

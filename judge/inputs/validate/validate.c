/* The one check that cases, generated inputs and shrunk inputs all go through. It looks at the
 * values themselves, and trusts none of the ranges that were worked out for making them. */
#include <math.h>
#include <stdlib.h>

#include "inputs/model/input.h"

typedef struct Checker {
    const Rule *rule;
    const Scope *scope;
    Breach *breach;
} Checker;

/* One place of a rule's slot, with the values there that must differ from every other place's. */
typedef struct Entry {
    Datum key;
    size_t group;   /* places are compared within a group */
    size_t ordinal; /* in the walk */
} Entry;

typedef LIST_OF(Entry) Entries;

static bool is_word(const Datum *words, const Datum *string) {
    for (size_t i = 0; i < words->count; i++) {
        if (datum_compare(&words->items[i], string) == 0) {
            return true;
        }
    }
    return false;
}

static bool follows_in_order(const Checker *checker, const Walk *walk) {
    const Rule *rule = checker->rule;
    Position *earlier = &checker->breach->earlier;
    *earlier = walk->position;
    if (earlier->at[slot_last_every(rule->slot)]-- == 0) {
        return true;
    }
    const Datum *previous = datum_find(checker->scope, rule->slot, earlier);
    if (!previous) {
        return true;
    }
    int order = datum_compare(previous, walk->datum);
    return relation_holds(rule->relation, rule->is_descending ? -order : order);
}

static bool holds_at(const Checker *checker, const Walk *walk) {
    const Rule *rule = checker->rule;
    int last = rule->slot->depth - 1;
    switch (rule->kind) {
    case RULE_COMPARE:
        return rule_holds_at(rule, checker->scope, &walk->position);
    case RULE_MEMBER:
        return set_has(&rule->set, walk->datum->number);
    case RULE_WORD:
        return is_word(&rule->words, walk->datum);
    case RULE_MULTIPLE:
        return fmodl(walk->datum->number - rule->remainder, rule->modulus) == 0;
    case RULE_ORDER:
        return follows_in_order(checker, walk);
    default:
        return spelling_allows(rule, walk->trail[last], walk->position.at[last],
                               walk->datum->number);
    }
}

static bool holds_everywhere(const Checker *checker) {
    if (!checker->rule->slot) {
        return rule_holds_at(checker->rule, checker->scope, &checker->breach->position);
    }
    for (Walk walk = walk_start(checker->scope, checker->rule->slot); walk_next(&walk);) {
        if (!holds_at(checker, &walk)) {
            checker->breach->position = walk.position;
            return false;
        }
    }
    return true;
}

static int compare_keys(const void *a, const void *b) {
    const Entry *left = a;
    const Entry *right = b;
    if (left->group != right->group) {
        return left->group < right->group ? -1 : 1;
    }
    return datum_compare(&left->key, &right->key);
}

static int compare_entries(const void *a, const void *b) {
    size_t left = ((const Entry *)a)->ordinal;
    size_t right = ((const Entry *)b)->ordinal;
    int order = compare_keys(a, b);
    return order ? order : (left > right) - (left < right);
}

static Entries sorted_entries(Arena *arena, const Checker *checker, const Slot *slot) {
    const Rule *rule = checker->rule;
    Entries entries = {0};
    const Datum *holder = NULL;
    size_t group = 0;
    for (Walk walk = walk_start(checker->scope, slot); walk_next(&walk);) {
        group += holder && holder != walk.trail[rule->within];
        holder = walk.trail[rule->within];
        Datum key = rule->kind == RULE_DISTINCT
                        ? distinct_key(arena, rule, checker->scope, &walk.position)
                        : *walk.datum;
        LIST_PUSH(arena, &entries, (Entry){key, group, entries.count});
    }
    if (entries.count) {
        qsort(entries.items, entries.count, sizeof(Entry), compare_entries);
    }
    return entries;
}

static Position position_of(const Checker *checker, size_t ordinal) {
    Walk walk = walk_start(checker->scope, checker->rule->slot);
    for (size_t i = 0; i <= ordinal; i++) {
        walk_next(&walk);
    }
    return walk.position;
}

static bool is_distinct(const Checker *checker) {
    SCOPED_ARENA(scratch);
    Entries entries = sorted_entries(&scratch, checker, checker->rule->slot);
    const Entry *repeat = NULL;
    for (size_t i = 1; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        if (compare_keys(entry - 1, entry) == 0 && (!repeat || entry->ordinal < repeat->ordinal)) {
            repeat = entry;
        }
    }
    if (repeat) {
        checker->breach->position = position_of(checker, repeat->ordinal);
        checker->breach->earlier = position_of(checker, repeat[-1].ordinal);
    }
    return !repeat;
}

static bool is_among(const Checker *checker) {
    SCOPED_ARENA(scratch);
    Entries pool = sorted_entries(&scratch, checker, checker->rule->slots.items[1]);
    for (Walk walk = walk_start(checker->scope, checker->rule->slot); walk_next(&walk);) {
        Entry wanted = {.key = *walk.datum};
        if (!pool.count || !bsearch(&wanted, pool.items, pool.count, sizeof wanted, compare_keys)) {
            checker->breach->position = walk.position;
            return false;
        }
    }
    return true;
}

static bool rule_is_kept(const Checker *checker) {
    switch (checker->rule->kind) {
    case RULE_DISTINCT:
        return is_distinct(checker);
    case RULE_AMONG:
        return is_among(checker);
    default:
        return holds_everywhere(checker);
    }
}

static bool has_few_enough_calls(const Rule *rule, const Datum *input, Breach *breach) {
    size_t count = 0;
    for (size_t call = 1; call < input->count; call++) {
        count += rule->methods >> input->items[call].rank & 1;
        if (count > rule->most_calls) {
            *breach = (Breach){.rule = rule, .call = call};
            return false;
        }
    }
    return true;
}

bool input_is_legal(const Constraints *constraints, const Datum *input, Breach *breach) {
    Scope scope;
    *breach = (Breach){0};
    for (; breach->call < input->count; breach->call++) {
        scope_enter(&scope, constraints, input, breach->call);
        FOR_EACH(rule, &call_method(constraints, &input->items[breach->call])->rules) {
            breach->rule = *rule;
            if ((*rule)->force == FORCE_STATED &&
                !rule_is_kept(&(Checker){*rule, &scope, breach})) {
                return false;
            }
        }
    }
    FOR_EACH(rule, &constraints->rules) {
        if (rule->kind == RULE_CALLS && !has_few_enough_calls(rule, input, breach)) {
            return false;
        }
    }
    return true;
}

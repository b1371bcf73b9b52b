#include "inputs/validate/history.h"

#include <math.h>

typedef struct ItemCount {
    uint64_t hash; /* 0 marks an empty bucket */
    size_t count;
} ItemCount;

CallHistory history_start(Arena *arena, const Constraints *constraints, const Rule *rule,
                          const InputValue *input) {
    CallHistory history = {arena, constraints, .rule = rule};
    if (rule->adders || rule->removers) {
        history.capacity = 2 * (size_t)input->count;
        history.counts = arena_alloc(arena, history.capacity * sizeof *history.counts);
        const InputValue *initial = LIST_FIND(argument, &input->items[0], argument->count > 0);
        history.total = initial ? initial->number : 0;
    }
    return history;
}

static size_t *count_of(CallHistory *history, const InputValue *item) {
    uint64_t hash = value_hash(0, item) | 1;
    size_t at = (hash >> 1) % history->capacity;
    while (history->counts[at].hash && history->counts[at].hash != hash) {
        at = (at + 1) % history->capacity;
    }
    history->counts[at].hash = hash;
    return &history->counts[at].count;
}

static bool admits_item_call(CallHistory *history, const InputValue *call, bool is_checked) {
    const Rule *rule = history->rule;
    size_t *copies = call->count ? count_of(history, &call->items[0]) : NULL;
    bool is_there = rule->history == HISTORY_PRESENT ? copies && *copies : history->total > 0;
    if (is_checked && !is_there) {
        return false;
    }
    if (rule->adders >> call->rank & 1 && copies) {
        history->total++;
        ++*copies;
    } else if (rule->removers >> call->rank & 1 && copies) {
        size_t taken = rule->strength == STRENGTH_CAUTIOUS ? *copies : *copies > 0;
        history->total -= (Number)taken;
        *copies -= taken;
    } else if (rule->removers >> call->rank & 1) {
        history->total = fmaxl(0, history->total - 1);
    }
    return true;
}

bool history_admits(CallHistory *history, const InputValue *call, const CallScope *scope) {
    const Rule *rule = history->rule;
    bool is_checked = rule->methods >> call->rank & 1;
    if (history->counts) {
        return admits_item_call(history, call, is_checked);
    }
    if (rule->history == HISTORY_SUM) {
        Number total = history->total + formula_value(rule->left, scope, &(Position){0});
        history->total = total > rule->right->number ? history->total : total;
        return total <= rule->right->number;
    }
    const InputValue *value = scope->arguments[rule->field->variable];
    if (!is_checked || !value) {
        return true;
    }
    if (rule->history == HISTORY_UNIQUE) {
        return hash_set_add(history->arena, &history->seen, value_hash(0, value));
    }
    bool is_in_order =
        !history->last || relation_holds(rule->relation, value_compare(history->last, value));
    history->last = is_in_order ? value : history->last;
    return is_in_order;
}

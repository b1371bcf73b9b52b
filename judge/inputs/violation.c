/* Checks a case's input, and puts a breach into words. */
#include "base/unicode.h"
#include "inputs/model/input.h"
#include "value/json.h"

enum {
    SHOWN_BYTES = 40
};

typedef struct Describer {
    Arena *arena;
    const Constraints *constraints;
    const Call *call;
    Scope scope;
} Describer;

/* The position as the JSON has it: a tree is written in level order. */
static Position written_position(const Describer *describer, const Slot *slot, Position position) {
    if (slot->parent && slot->parent->kind == SLOT_TREE) {
        position.at[slot->depth - 1] = datum_find(&describer->scope, slot, &position)->rank;
    }
    return position;
}

static Text json_item(Text array, size_t index) {
    Text rest = json_inside(array);
    Text item = array;
    for (size_t i = 0; i <= index; i++) {
        json_take_value(&rest, &item);
    }
    return item;
}

/* Empty for a parameter that the call does not have itself. */
static Text find_span(const Describer *describer, const Slot *slot, const Position *position) {
    const Method *method = &describer->constraints->methods.items[describer->call->method];
    Text span = {0};
    for (size_t i = 0; i < method->parameters.count; i++) {
        if (method->parameters.items[i]->variable == slot->variable) {
            span = describer->call->arguments.items[i];
        }
    }
    for (int level = 0; span.size && level < slot->depth && json_kind(span) == JSON_ARRAY;
         level++) {
        int step = slot->path[level];
        span = json_item(span, step == EVERY ? position->at[level] : (size_t)step);
    }
    return span;
}

static bool is_about_quantities(const Rule *rule) {
    return rule->kind == RULE_MEMBER || rule->kind == RULE_MULTIPLE ||
           (rule->kind == RULE_COMPARE && rule->left->kind != FORMULA_SEQUENCE);
}

static const char *name_place(const Describer *describer, const Rule *rule, const Slot *slot,
                              Position position) {
    Position written = written_position(describer, slot, position);
    return is_about_quantities(rule) ? slot_quantity_name(describer->arena, slot, &written)
                                     : slot_name(describer->arena, slot, &written);
}

/* Adds `nums[2] is 7`. */
static void add_fact(Buffer *facts, const Describer *describer, const Rule *rule, const Slot *slot,
                     Position position) {
    const Datum *datum = datum_find(&describer->scope, slot, &position);
    if (!datum) {
        return;
    }
    Buffer value = {.arena = describer->arena};
    if (is_about_quantities(rule)) {
        buffer_add_string(&value, quantity_format(describer->arena, slot, datum->number));
    } else {
        datum_write(&value, slot, datum);
    }
    buffer_printf(facts, "%s%s is ", facts->size ? " and " : "",
                  name_place(describer, rule, slot, position));
    buffer_add_printable(facts, utf8_head(buffer_text(&value), SHOWN_BYTES));
    buffer_add_string(facts, value.size > SHOWN_BYTES ? "..." : "");
}

static void describe_sums(Buffer *facts, const Describer *describer, const Breach *breach,
                          Violation *violation) {
    Formulas leaves = {0};
    formula_leaves(describer->arena, breach->rule->left, &leaves);
    formula_leaves(describer->arena, breach->rule->right, &leaves);
    FOR_EACH(leaf, &leaves) {
        if ((*leaf)->kind != FORMULA_SUM) {
            continue;
        }
        const char *name = string_printf(describer->arena, "the sum of %s",
                                         slot_quantity_name(describer->arena, (*leaf)->slot, NULL));
        buffer_printf(facts, "%s%s is %.19Lg", facts->size ? " and " : "", name,
                      formula_value(*leaf, &describer->scope, &breach->position));
        if (!violation->place) {
            const Slot *whole = describer->constraints->variables.items[(*leaf)->slot->variable];
            violation->place = name;
            violation->span = find_span(describer, whole, &breach->position);
        }
    }
}

/* A repeated tuple is shown as its whole row. */
static const Slot *blamed_slot(const Describer *describer, const Rule *rule) {
    if (rule->kind == RULE_DISTINCT && rule->slots.count > 1) {
        return rule->slot->parent;
    }
    const Method *method = &describer->constraints->methods.items[describer->call->method];
    const Slot *blamed = rule->slot;
    FOR_EACH(slot, &rule->slots) {
        blamed = method->variables & variable_bit(blamed) ? blamed : *slot;
    }
    return blamed;
}

static const char *describe(const Describer *describer, const Breach *breach,
                            Violation *violation) {
    const Rule *rule = breach->rule;
    const Slot *slot = blamed_slot(describer, rule);
    Buffer facts = {.arena = describer->arena};
    if (slot) {
        Position written = written_position(describer, slot, breach->position);
        violation->place = name_place(describer, rule, slot, breach->position);
        violation->span = find_span(describer, slot, &written);
        add_fact(&facts, describer, rule, slot, breach->position);
    }
    if (slot && (rule->kind == RULE_DISTINCT || rule->kind == RULE_ORDER)) {
        add_fact(&facts, describer, rule, slot, breach->earlier);
    } else if (rule->kind == RULE_COMPARE) {
        FOR_EACH(other, &rule->slots) {
            if (*other != slot) {
                add_fact(&facts, describer, rule, *other, breach->position);
            }
        }
        describe_sums(&facts, describer, breach, violation);
    }
    return buffer_string(&facts);
}

bool constraints_check(Arena *arena, const Constraints *constraints, Text input,
                       Violation *violation) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = arena};
    Datum datum;
    Calls calls;
    Breach breach;
    *violation = (Violation){.span = input};
    if (!input_read_noting(&scratch, constraints, input, &datum, &calls, &violation->span,
                           &error)) {
        violation->message = error.cause;
        return false;
    }
    if (input_is_legal(constraints, &datum, &breach)) {
        return true;
    }
    Describer describer = {arena, constraints, &calls.items[breach.call], {{0}}};
    const char *call = string_printf(arena, "call %zu (%s)", breach.call + 1,
                                     constraints->signatures->items[describer.call->method].name);
    const char *facts;
    if (breach.rule->kind == RULE_CALLS) {
        violation->place = call;
        violation->span = json_item(json_item(input, 0), breach.call);
        facts = string_printf(arena, "%s is one too many", call);
    } else {
        scope_enter(&describer.scope, constraints, &datum, breach.call);
        facts = describe(&describer, &breach, violation);
        facts = constraints->is_design ? string_printf(arena, "in %s, %s", call, facts) : facts;
    }
    violation->span = violation->span.size ? violation->span : input;
    violation->line = breach.rule->line;
    violation->message = string_printf(arena, "%s, which breaks \"%s\"", facts, violation->line);
    return false;
}

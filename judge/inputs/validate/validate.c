/* The first half of this file finds the rule that an input breaks. The second half, which
 * implements constraints_check, describes that to the user in terms of the JSON that they wrote. */
#include "inputs/validate/validate.h"

#include <math.h>
#include <stdlib.h>

#include "base/unicode.h"
#include "value/json.h"

/* One position of a rule's field, with the value or tuple that is found there. */
typedef struct KeyedPosition {
    InputValue key;
    size_t group;   /* keys are compared only within a group */
    size_t ordinal; /* the index of the position in the walk */
} KeyedPosition;

typedef LIST_OF(KeyedPosition) KeyedPositions;

static int compare_keys(const void *a, const void *b) {
    const KeyedPosition *left = a;
    const KeyedPosition *right = b;
    if (left->group != right->group) {
        return left->group < right->group ? -1 : 1;
    }
    return value_compare(&left->key, &right->key);
}

static int compare_entries(const void *a, const void *b) {
    size_t left = ((const KeyedPosition *)a)->ordinal;
    size_t right = ((const KeyedPosition *)b)->ordinal;
    int order = compare_keys(a, b);
    return order ? order : (left > right) - (left < right);
}

static KeyedPositions sorted_entries(Arena *arena, const BrokenRule *check,
                                     const InputField *field) {
    const Rule *rule = check->rule;
    KeyedPositions entries = {0};
    const InputValue *holder = NULL;
    size_t group = 0;
    for (FieldWalk walk = field_walk_start(&check->scope, field); field_walk_next(&walk);) {
        group += holder && holder != walk.trail[rule->group_depth];
        holder = walk.trail[rule->group_depth];
        InputValue key = rule->kind == RULE_DISTINCT
                             ? rule_distinct_key(arena, rule, &check->scope, &walk.position)
                             : *walk.value;
        LIST_PUSH(arena, &entries, (KeyedPosition){key, group, entries.count});
    }
    LIST_SORT(&entries, compare_entries);
    return entries;
}

static Position position_of(const BrokenRule *check, size_t ordinal) {
    FieldWalk walk = field_walk_start(&check->scope, check->rule->field);
    for (size_t i = 0; i <= ordinal; i++) {
        field_walk_next(&walk);
    }
    return walk.position;
}

/* Reports the earliest position that repeats another. */
static bool is_distinct(BrokenRule *check) {
    SCOPED_ARENA(scratch);
    KeyedPositions entries = sorted_entries(&scratch, check, check->rule->field);
    const KeyedPosition *repeat = NULL;
    for (size_t i = 1; i < entries.count; i++) {
        const KeyedPosition *entry = &entries.items[i];
        if (compare_keys(entry - 1, entry) == 0 && (!repeat || entry->ordinal < repeat->ordinal)) {
            repeat = entry;
        }
    }
    if (repeat) {
        check->position = position_of(check, repeat->ordinal);
        check->earlier = position_of(check, repeat[-1].ordinal);
    }
    return !repeat;
}

static bool follows_in_order(BrokenRule *check, const FieldWalk *walk) {
    const Rule *rule = check->rule;
    check->earlier = walk->position;
    bool is_first = check->earlier.at[field_last_wildcard(rule->field)]-- == 0;
    const InputValue *previous =
        is_first ? NULL : value_find(&check->scope, rule->field, &check->earlier);
    int sign = rule->is_descending ? -1 : 1;
    return !previous || relation_holds(rule->relation, sign * value_compare(previous, walk->value));
}

/* For a RULE_IN_ARRAY, `pool` has the array's values, sorted. */
static bool holds_at(BrokenRule *check, const FieldWalk *walk, const KeyedPositions *pool) {
    const Rule *rule = check->rule;
    int last = rule->field->depth - 1;
    switch (rule->kind) {
    case RULE_COMPARE:
        return rule_holds_at(rule, &check->scope, &walk->position);
    case RULE_IN_SET:
        return ranges_contain(&rule->set, walk->value->number);
    case RULE_IN_WORDS:
        return LIST_ANY(word, &rule->words, value_compare(word, walk->value) == 0);
    case RULE_MULTIPLE:
        return fmodl(walk->value->number - rule->remainder, rule->modulus) == 0;
    case RULE_IN_ARRAY:
        return pool->count && bsearch(&(KeyedPosition){.key = *walk->value}, pool->items,
                                      pool->count, sizeof *pool->items, compare_keys);
    case RULE_ORDER:
        return follows_in_order(check, walk);
    default:
        return rule_format_allows(rule, walk->trail[last], walk->position.at[last],
                                  walk->value->number);
    }
}

/* Checks `check->rule` in `check->scope`, and fills in the positions if it is broken. */
static bool rule_is_kept(BrokenRule *check) {
    const Rule *rule = check->rule;
    if (rule->kind == RULE_DISTINCT) {
        return is_distinct(check);
    }
    if (!rule->field) {
        return rule_holds_at(rule, &check->scope, &check->position);
    }
    SCOPED_ARENA(scratch);
    KeyedPositions pool = {0};
    if (rule->kind == RULE_IN_ARRAY) {
        pool = sorted_entries(&scratch, check, rule->fields.items[1]);
    }
    for (FieldWalk walk = field_walk_start(&check->scope, rule->field); field_walk_next(&walk);) {
        if (!holds_at(check, &walk, &pool)) {
            check->position = walk.position;
            return false;
        }
    }
    return true;
}

static bool has_few_enough_calls(const Rule *rule, const InputValue *input, BrokenRule *broken) {
    size_t count = 0;
    for (size_t call = 1; call < input->count; call++) {
        count += rule->methods >> input->items[call].rank & 1;
        if (count > rule->most_calls) {
            *broken = (BrokenRule){.rule = rule, .call = call};
            return false;
        }
    }
    return true;
}

bool input_is_legal(const Constraints *constraints, const InputValue *input, BrokenRule *broken) {
    *broken = (BrokenRule){0};
    for (; broken->call < input->count; broken->call++) {
        scope_enter(&broken->scope, constraints, input, broken->call);
        FOR_EACH(rule, &call_method(constraints, &input->items[broken->call])->rules) {
            broken->rule = *rule;
            if ((*rule)->strength == STRENGTH_STATED && !rule_is_kept(broken)) {
                return false;
            }
        }
    }
    return LIST_ALL(rule, &constraints->rules,
                    rule->kind != RULE_CALLS || has_few_enough_calls(rule, input, broken));
}

enum {
    SHOWN_BYTES = 40
};

typedef struct ViolationWriter {
    Arena *arena;
    const Constraints *constraints;
    BrokenRule broken;
    const Call *call;
    const Method *method; /* of that call */
    Violation *violation;
    Strings facts; /* clauses such as `nums[2] is 7` */
} ViolationWriter;

/* Converts a position to the one in the JSON, which has a tree's nodes in level order. */
static Position written_position(const ViolationWriter *writer, const InputField *field,
                                 Position position) {
    if (field->parent && field->parent->kind == FIELD_TREE) {
        position.at[field->depth - 1] = value_find(&writer->broken.scope, field, &position)->rank;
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

/* The JSON text of a value. It is empty for a constructor's parameter during a later call. */
static Text find_span(const ViolationWriter *writer, const InputField *field,
                      const Position *position) {
    const Method *method = writer->method;
    Text span = {0};
    for (size_t i = 0; i < method->parameters.count; i++) {
        if (method->parameters.items[i]->variable == field->variable) {
            span = writer->call->arguments.items[i];
        }
    }
    for (int level = 0; span.size && level < field->depth && json_kind(span) == JSON_ARRAY;
         level++) {
        int step = field->path[level];
        span = json_item(span, step == WILDCARD ? position->at[level] : (size_t)step);
    }
    return span;
}

/* Adds the field's value at the position to the facts, if it has one. Returns the place's name. */
static const char *add_fact(ViolationWriter *writer, const InputField *field, Position position) {
    Arena *arena = writer->arena;
    const Rule *rule = writer->broken.rule;
    bool is_quantity = rule->kind == RULE_IN_SET || rule->kind == RULE_MULTIPLE ||
                       (rule->kind == RULE_COMPARE && rule->left->kind != FORMULA_SEQUENCE);
    const InputValue *value = value_find(&writer->broken.scope, field, &position);
    Position written = value ? written_position(writer, field, position) : position;
    const char *name = is_quantity ? field_quantity_name(arena, field, &written)
                                   : field_name(arena, field, &written);
    if (!value) {
        return name;
    }
    Buffer text = {.arena = arena};
    if (is_quantity) {
        buffer_add_string(&text, field_format_quantity(arena, field, value->number));
    } else {
        value_write(&text, field, value);
    }
    strings_printf(arena, &writer->facts, "%s is %s%s", name,
                   text_printable(arena, utf8_head(buffer_text(&text), SHOWN_BYTES)),
                   text.size > SHOWN_BYTES ? "..." : "");
    return name;
}

static void add_sums(ViolationWriter *writer) {
    Arena *arena = writer->arena;
    const BrokenRule *broken = &writer->broken;
    Formulas sums = formula_leaves(arena, broken->rule->left, broken->rule->right);
    LIST_KEEP(leaf, &sums, (*leaf)->kind == FORMULA_SUM);
    FOR_EACH(sum, &sums) {
        const InputField *field = (*sum)->field;
        const char *name =
            string_printf(arena, "the sum of %s", field_quantity_name(arena, field, NULL));
        strings_printf(arena, &writer->facts, "%s is %.19Lg", name,
                       formula_value(*sum, &broken->scope, &broken->position));
        if (!writer->violation->place) {
            const InputField *whole = writer->constraints->variables.items[field->variable];
            writer->violation->place = name;
            writer->violation->span = find_span(writer, whole, &broken->position);
        }
    }
}

/* The field to point at: the whole row for a repeated tuple, and otherwise preferably a parameter
 * of the failing call rather than of the constructor. */
static const InputField *blamed_field(const ViolationWriter *writer, const Rule *rule) {
    if (rule->kind == RULE_DISTINCT && rule->fields.count > 1) {
        return rule->field->parent;
    }
    const InputField *blamed = rule->field;
    FOR_EACH(field, &rule->fields) {
        blamed = writer->method->variables & field_variable_bit(blamed) ? blamed : *field;
    }
    return blamed;
}

static const char *describe(ViolationWriter *writer) {
    const BrokenRule *broken = &writer->broken;
    const Rule *rule = broken->rule;
    const InputField *field = blamed_field(writer, rule);
    if (field) {
        Position written = written_position(writer, field, broken->position);
        writer->violation->place = add_fact(writer, field, broken->position);
        writer->violation->span = find_span(writer, field, &written);
    }
    if (field && (rule->kind == RULE_DISTINCT || rule->kind == RULE_ORDER)) {
        add_fact(writer, field, broken->earlier);
    } else if (rule->kind == RULE_COMPARE) {
        FOR_EACH(other, &rule->fields) {
            if (*other != field) {
                add_fact(writer, *other, broken->position);
            }
        }
        add_sums(writer);
    }
    return strings_join(writer->arena, &writer->facts, " and ");
}

bool constraints_check(Arena *arena, const Constraints *constraints, Text input,
                       Violation *violation) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = arena};
    InputValue value;
    InputSpans spans = {.fault = input};
    if (!input_read_with_spans(&scratch, constraints, input, &value, &spans, &error)) {
        *violation = (Violation){.message = error.cause, .span = spans.fault};
        return false;
    }
    *violation = (Violation){.span = input};
    ViolationWriter writer = {.arena = arena, .constraints = constraints, .violation = violation};
    if (input_is_legal(constraints, &value, &writer.broken)) {
        return true;
    }
    size_t index = writer.broken.call;
    writer.call = &spans.calls.items[index];
    writer.method = call_method(constraints, &value.items[index]);
    const char *call =
        string_printf(arena, "call %zu (%s)", index + 1, writer.method->signature->name);
    const char *facts;
    if (writer.broken.rule->kind == RULE_CALLS) {
        violation->place = call;
        violation->span = json_item(json_item(input, 0), index);
        facts = string_printf(arena, "%s is one too many", call);
    } else {
        facts = describe(&writer);
        facts = constraints->is_design ? string_printf(arena, "in %s, %s", call, facts) : facts;
    }
    violation->span = violation->span.size ? violation->span : input;
    violation->line = writer.broken.rule->line;
    violation->message = string_printf(arena, "%s, which breaks \"%s\"", facts, violation->line);
    return false;
}

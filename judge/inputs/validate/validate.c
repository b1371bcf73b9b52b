/* The first half of this file finds the rule that an input breaks. The second half, which
 * implements constraints_check, describes that to the user in terms of the JSON that they wrote. */
#include "inputs/validate/validate.h"

#include <math.h>
#include <stdlib.h>

#include "base/unicode.h"
#include "value/json.h"

typedef struct RuleCheck {
    const Rule *rule;
    const CallScope *scope;
    BrokenRule *broken;
} RuleCheck;

/* One position of a rule's field, with the value or tuple that is found there. */
typedef struct KeyedPosition {
    InputValue key;
    size_t group;   /* keys are compared only within a group */
    size_t ordinal; /* the index of the position in the walk */
} KeyedPosition;

typedef LIST_OF(KeyedPosition) KeyedPositions;

static bool follows_in_order(const RuleCheck *check, const FieldWalk *walk) {
    const Rule *rule = check->rule;
    Position *earlier = &check->broken->earlier;
    *earlier = walk->position;
    if (earlier->at[field_last_wildcard(rule->field)]-- == 0) {
        return true;
    }
    const InputValue *previous = value_find(check->scope, rule->field, earlier);
    if (!previous) {
        return true;
    }
    int order = value_compare(previous, walk->value);
    return relation_holds(rule->relation, rule->is_descending ? -order : order);
}

static bool holds_at(const RuleCheck *check, const FieldWalk *walk) {
    const Rule *rule = check->rule;
    int last = rule->field->depth - 1;
    switch (rule->kind) {
    case RULE_COMPARE:
        return rule_holds_at(rule, check->scope, &walk->position);
    case RULE_IN_SET:
        return ranges_contain(&rule->set, walk->value->number);
    case RULE_IN_WORDS:
        return LIST_ANY(word, &rule->words, value_compare(word, walk->value) == 0);
    case RULE_MULTIPLE:
        return fmodl(walk->value->number - rule->remainder, rule->modulus) == 0;
    case RULE_ORDER:
        return follows_in_order(check, walk);
    default:
        return rule_format_allows(rule, walk->trail[last], walk->position.at[last],
                                  walk->value->number);
    }
}

static bool holds_everywhere(const RuleCheck *check) {
    if (!check->rule->field) {
        return rule_holds_at(check->rule, check->scope, &check->broken->position);
    }
    for (FieldWalk walk = field_walk_start(check->scope, check->rule->field);
         field_walk_next(&walk);) {
        if (!holds_at(check, &walk)) {
            check->broken->position = walk.position;
            return false;
        }
    }
    return true;
}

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

static KeyedPositions sorted_entries(Arena *arena, const RuleCheck *check,
                                     const InputField *field) {
    const Rule *rule = check->rule;
    KeyedPositions entries = {0};
    const InputValue *holder = NULL;
    size_t group = 0;
    for (FieldWalk walk = field_walk_start(check->scope, field); field_walk_next(&walk);) {
        group += holder && holder != walk.trail[rule->group_depth];
        holder = walk.trail[rule->group_depth];
        InputValue key = rule->kind == RULE_DISTINCT
                             ? rule_distinct_key(arena, rule, check->scope, &walk.position)
                             : *walk.value;
        LIST_PUSH(arena, &entries, (KeyedPosition){key, group, entries.count});
    }
    LIST_SORT(&entries, compare_entries);
    return entries;
}

static Position position_of(const RuleCheck *check, size_t ordinal) {
    FieldWalk walk = field_walk_start(check->scope, check->rule->field);
    for (size_t i = 0; i <= ordinal; i++) {
        field_walk_next(&walk);
    }
    return walk.position;
}

/* Reports the earliest position that repeats another. */
static bool is_distinct(const RuleCheck *check) {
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
        check->broken->position = position_of(check, repeat->ordinal);
        check->broken->earlier = position_of(check, repeat[-1].ordinal);
    }
    return !repeat;
}

static bool is_among(const RuleCheck *check) {
    SCOPED_ARENA(scratch);
    KeyedPositions pool = sorted_entries(&scratch, check, check->rule->fields.items[1]);
    for (FieldWalk walk = field_walk_start(check->scope, check->rule->field);
         field_walk_next(&walk);) {
        KeyedPosition wanted = {.key = *walk.value};
        if (!pool.count || !bsearch(&wanted, pool.items, pool.count, sizeof wanted, compare_keys)) {
            check->broken->position = walk.position;
            return false;
        }
    }
    return true;
}

static bool rule_is_kept(const RuleCheck *check) {
    switch (check->rule->kind) {
    case RULE_DISTINCT:
        return is_distinct(check);
    case RULE_IN_ARRAY:
        return is_among(check);
    default:
        return holds_everywhere(check);
    }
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
    CallScope scope;
    *broken = (BrokenRule){0};
    for (; broken->call < input->count; broken->call++) {
        scope_enter(&scope, constraints, input, broken->call);
        FOR_EACH(rule, &call_method(constraints, &input->items[broken->call])->rules) {
            broken->rule = *rule;
            if ((*rule)->strength == STRENGTH_STATED &&
                !rule_is_kept(&(RuleCheck){*rule, &scope, broken})) {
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
    const Call *call;
    const Method *method; /* of that call */
    CallScope scope;
} ViolationWriter;

/* Converts a position to the one in the JSON, which has a tree's nodes in level order. */
static Position written_position(const ViolationWriter *writer, const InputField *field,
                                 Position position) {
    if (field->parent && field->parent->kind == FIELD_TREE) {
        position.at[field->depth - 1] = value_find(&writer->scope, field, &position)->rank;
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

static bool is_about_quantities(const Rule *rule) {
    return rule->kind == RULE_IN_SET || rule->kind == RULE_MULTIPLE ||
           (rule->kind == RULE_COMPARE && rule->left->kind != FORMULA_SEQUENCE);
}

static const char *name_position(const ViolationWriter *writer, const Rule *rule,
                                 const InputField *field, Position position) {
    Position written = written_position(writer, field, position);
    return is_about_quantities(rule) ? field_quantity_name(writer->arena, field, &written)
                                     : field_name(writer->arena, field, &written);
}

/* Appends a clause such as `nums[2] is 7`. */
static void add_fact(Buffer *facts, const ViolationWriter *writer, const Rule *rule,
                     const InputField *field, Position position) {
    const InputValue *value = value_find(&writer->scope, field, &position);
    if (!value) {
        return;
    }
    Buffer text = {.arena = writer->arena};
    if (is_about_quantities(rule)) {
        buffer_add_string(&text, field_format_quantity(writer->arena, field, value->number));
    } else {
        value_write(&text, field, value);
    }
    buffer_printf(facts, "%s%s is ", facts->size ? " and " : "",
                  name_position(writer, rule, field, position));
    buffer_add_printable(facts, utf8_head(buffer_text(&text), SHOWN_BYTES));
    buffer_add_string(facts, text.size > SHOWN_BYTES ? "..." : "");
}

static void describe_sums(Buffer *facts, const ViolationWriter *writer, const BrokenRule *broken,
                          Violation *violation) {
    Formulas leaves = formula_leaves(writer->arena, broken->rule->left, broken->rule->right);
    FOR_EACH(leaf, &leaves) {
        if ((*leaf)->kind != FORMULA_SUM) {
            continue;
        }
        const char *name = string_printf(writer->arena, "the sum of %s",
                                         field_quantity_name(writer->arena, (*leaf)->field, NULL));
        buffer_printf(facts, "%s%s is %.19Lg", facts->size ? " and " : "", name,
                      formula_value(*leaf, &writer->scope, &broken->position));
        if (!violation->place) {
            const InputField *whole =
                writer->constraints->variables.items[(*leaf)->field->variable];
            violation->place = name;
            violation->span = find_span(writer, whole, &broken->position);
        }
    }
}

/* The field to point at: the whole row for a repeated tuple, and otherwise preferably a parameter
 * of the failing call rather than of the constructor. */
static const InputField *blamed_field(const ViolationWriter *writer, const Rule *rule) {
    if (rule->kind == RULE_DISTINCT && rule->fields.count > 1) {
        return rule->field->parent;
    }
    const Method *method = writer->method;
    const InputField *blamed = rule->field;
    FOR_EACH(field, &rule->fields) {
        blamed = method->variables & field_variable_bit(blamed) ? blamed : *field;
    }
    return blamed;
}

static const char *describe(const ViolationWriter *writer, const BrokenRule *broken,
                            Violation *violation) {
    const Rule *rule = broken->rule;
    const InputField *field = blamed_field(writer, rule);
    Buffer facts = {.arena = writer->arena};
    if (field) {
        Position written = written_position(writer, field, broken->position);
        violation->place = name_position(writer, rule, field, broken->position);
        violation->span = find_span(writer, field, &written);
        add_fact(&facts, writer, rule, field, broken->position);
    }
    if (field && (rule->kind == RULE_DISTINCT || rule->kind == RULE_ORDER)) {
        add_fact(&facts, writer, rule, field, broken->earlier);
    } else if (rule->kind == RULE_COMPARE) {
        FOR_EACH(other, &rule->fields) {
            if (*other != field) {
                add_fact(&facts, writer, rule, *other, broken->position);
            }
        }
        describe_sums(&facts, writer, broken, violation);
    }
    return buffer_string(&facts);
}

bool constraints_check(Arena *arena, const Constraints *constraints, Text input,
                       Violation *violation) {
    SCOPED_ARENA(scratch);
    Error error = {.arena = arena};
    InputValue value;
    Calls calls;
    BrokenRule broken;
    *violation = (Violation){.span = input};
    if (!input_read_with_spans(&scratch, constraints, input, &value, &calls, &violation->span,
                               &error)) {
        violation->message = error.cause;
        return false;
    }
    if (input_is_legal(constraints, &value, &broken)) {
        return true;
    }
    const Method *method = call_method(constraints, &value.items[broken.call]);
    ViolationWriter writer = {arena, constraints, &calls.items[broken.call], method, {{0}}};
    const char *call =
        string_printf(arena, "call %zu (%s)", broken.call + 1, method->signature->name);
    const char *facts;
    if (broken.rule->kind == RULE_CALLS) {
        violation->place = call;
        violation->span = json_item(json_item(input, 0), broken.call);
        facts = string_printf(arena, "%s is one too many", call);
    } else {
        scope_enter(&writer.scope, constraints, &value, broken.call);
        facts = describe(&writer, &broken, violation);
        facts = constraints->is_design ? string_printf(arena, "in %s, %s", call, facts) : facts;
    }
    violation->span = violation->span.size ? violation->span : input;
    violation->line = broken.rule->line;
    violation->message = string_printf(arena, "%s, which breaks \"%s\"", facts, violation->line);
    return false;
}

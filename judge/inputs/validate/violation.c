/* Implements constraints_check, which describes a broken rule to the user in terms of the JSON or
 * the text that they wrote. */
#include "base/unicode.h"
#include "inputs/validate/validate.h"
#include "value/json.h"

enum {
    SHOWN_BYTES = 40
};

typedef struct ViolationWriter {
    Arena *arena;
    const Constraints *constraints;
    BrokenRule broken;
    const Call *call;     /* NULL for a program */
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
    for (size_t i = 0; writer->call && i < method->parameters.count; i++) {
        if (method->parameters.items[i]->variable == field->variable) {
            span = writer->call->arguments.items[i];
        }
    }
    int depth = field->depth - (field->parent && field->parent->kind == FIELD_LINKED);
    for (int level = 0; span.size && level < depth && json_kind(span) == JSON_ARRAY; level++) {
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
                       rule->kind == RULE_GENERAL ||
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

static void add_aggregates(ViolationWriter *writer) {
    static const char *const phrases[] = {
        [FORMULA_SUM] = "the sum of",
        [FORMULA_COUNT] = "the count of such",
        [FORMULA_DIFFERENT] = "the number of different",
        [FORMULA_LARGEST] = "the largest",
        [FORMULA_WORDS] = "the number of words in",
        [FORMULA_DEPTH] = "the depth of",
    };
    Arena *arena = writer->arena;
    const BrokenRule *broken = &writer->broken;
    Formulas sums = formula_leaves(arena, broken->rule->left, broken->rule->right);
    LIST_KEEP(leaf, &sums, formula_is_aggregate(*leaf));
    FOR_EACH(sum, &sums) {
        const InputField *field = (*sum)->field;
        const char *name =
            string_printf(arena, "%s %s", phrases[(*sum)->kind],
                          (*sum)->kind == FORMULA_SUM ? field_quantity_name(arena, field, NULL)
                                                      : field_name(arena, field, NULL));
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
    if (rule->kind == RULE_DISTINCT && rule->fields.count > 1 && !rule->spans_columns) {
        return rule->field->parent;
    }
    const InputField *blamed = rule->field;
    FOR_EACH(field, &rule->fields) {
        blamed = writer->method->variables & field_variable_bit(blamed) ? blamed : *field;
    }
    return blamed;
}

static void add_general_facts(ViolationWriter *writer) {
    const BrokenRule *broken = &writer->broken;
    Formulas leaves = formula_leaves(writer->arena, broken->rule->left, broken->rule->right);
    FOR_EACH(leaf, &leaves) {
        Position found;
        if (((*leaf)->kind == FORMULA_QUANTITY || (*leaf)->kind == FORMULA_ELEMENT) &&
            formula_find(*leaf, &broken->scope, &broken->position, &found)) {
            const char *name = add_fact(writer, (*leaf)->field, found);
            if (!writer->violation->place) {
                writer->violation->place = name;
                writer->violation->span = find_span(writer, (*leaf)->field, &found);
            }
        }
    }
}

static void add_facts(ViolationWriter *writer) {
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
    }
    if (rule->kind == RULE_COMPARE || rule->spans_columns) {
        FOR_EACH(other, &rule->fields) {
            if (*other != field) {
                add_fact(writer, *other, broken->position);
            }
        }
        add_aggregates(writer);
    }
}

/* Returns what is wrong, as a clause. */
static const char *describe(ViolationWriter *writer, Text input) {
    Arena *arena = writer->arena;
    const Rule *rule = writer->broken.rule;
    size_t index = writer->broken.call;
    bool is_design = writer->constraints->is_design;
    const char *call = is_design ? string_printf(arena, "call %zu (%s)", index + 1,
                                                 writer->method->signature->name)
                                 : string_printf(arena, "test %zu", index);
    if (rule->kind == RULE_CALLS || rule->kind == RULE_HISTORY) {
        writer->violation->place = call;
        writer->violation->span = is_design ? json_item(json_item(input, 0), index) : input;
        bool is_excess = rule->kind == RULE_CALLS || rule->history == HISTORY_SUM;
        return string_printf(arena, "%s %s", call,
                             is_excess ? "is one too many" : "cannot follow the calls before it");
    }
    if (rule->kind == RULE_GENERAL) {
        add_general_facts(writer);
    } else {
        add_facts(writer);
    }
    const char *facts = strings_join(arena, &writer->facts, " and ");
    return is_design || index ? string_printf(arena, "in %s, %s", call, facts) : facts;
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
    if (input_is_legal(constraints, &value, STRENGTH_STATED, &writer.broken)) {
        return true;
    }
    size_t index = writer.broken.call;
    writer.call = spans.calls.count ? &spans.calls.items[index] : NULL;
    writer.method = call_method(constraints, &value.items[index]);
    const char *facts = describe(&writer, input);
    violation->span = violation->span.size ? violation->span : input;
    violation->line = writer.broken.rule->line;
    violation->message = string_printf(arena, "%s, which breaks \"%s\"", facts, violation->line);
    return false;
}

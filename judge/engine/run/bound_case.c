#include "engine/run/bound_case.h"

#include "base/unicode.h"
#include "engine/plan/call_forms.h"
#include "value/json.h"
#include "value/node_table.h"

enum {
    SHOWN_CALL_BYTES = 60
};

/* Binds to the first of the plan's entries that can take the input. If none can, the error comes
 * from one that has the right number of parameters, since that is the most telling. */
static bool bind_to_entry(Arena *arena, BoundCase *bound, Text *fault, Error *error) {
    const Entries *entries = &bound->plan->entries;
    Text input = bound->data.input;
    FOR_EACH(entry, entries) {
        if (entries->count == 1 || entry_takes(entry, input)) {
            bound->entry = entry;
            break;
        }
        if (entry->signature.parameters.count == input_arguments(arena, input).count) {
            bound->entry = entry;
        }
    }
    bound->signature = &bound->entry->signature;
    return entry_bind(arena, bound->entry, input, &bound->arguments, fault, error);
}

static bool bind_values(Arena *arena, BoundCase *bound, Text *fault, Error *error) {
    const Problem *problem = bound->problem;
    const Plan *plan = bound->plan;
    Text input = bound->data.input;
    if (plan->kind == PLAN_DESIGN) {
        FOR_EACH(entry, &plan->entries) {
            LIST_PUSH(arena, &bound->methods, entry->signature);
        }
    } else if (problem->is_design) {
        bound->methods = problem->signatures;
    } else if (plan->kind == PLAN_FUNCTION) {
        bound->entry = plan->entries.items;
        if (problem->signatures.count == 0) {
            return bind_to_entry(arena, bound, fault, error);
        }
        bound->signature = &problem->signatures.items[0];
    } else if (problem->signatures.count) {
        bound->signature = &problem->signatures.items[0];
    }
    if (bound->signature) {
        return arguments_bind(arena, bound->signature, false, input, &bound->arguments, fault,
                              error) &&
               (!plan->tracks_nodes || given_nodes_make(arena, bound->signature, &bound->arguments,
                                                        &bound->given, fault, error));
    }
    bound->arguments = input_arguments(arena, input);
    if (bound->methods.count == 0 ||
        call_script_read(arena, &bound->methods, input, &bound->script, fault, error)) {
        return true;
    }
    /* If the call at fault is to a method that the plan leaves out, the plan has the reason. */
    const MissingMethod *missing = LIST_FIND(
        each, &plan->missing_methods,
        json_kind(*fault) == JSON_STRING && text_is(json_decode_string(arena, *fault), each->name));
    return missing && error_set(error, "%s", missing->reason);
}

bool bound_case_make(Arena *arena, const Problem *problem, const Plan *plan, const Case *test,
                     CaseData data, BoundCase *bound, Error *error) {
    *bound = (BoundCase){.problem = problem, .plan = plan, .test = test, .data = data};
    Text fault = data.input;
    if (test->is_text || bind_values(arena, bound, &fault, error)) {
        return true;
    }
    bound->signature = NULL;
    bound->script = (CallScript){0};
    bound->arguments = input_arguments(arena, data.input);
    return test->document ? error_at(error, test->document, fault, "%s", error->cause)
                          : error_in_file(error, test->file, "%s", error->cause);
}

static void add_argument(Buffer *input, const BoundCase *bound, const Entry *entry, size_t index,
                         Text argument) {
    Type type = entry->signature.parameters.items[index].type;
    /* A solver's own floating type may be given a large integer, which must not be rounded. */
    if (bound->problem->signatures.count == 0 && type.base == TYPE_DOUBLE) {
        type.base = TYPE_ANY;
    }
    /* Only a dynamic language gets nodes for an open type. In any other, that type may be an Object
     * or an alias from another file, and only the driver finds out what it holds. */
    const Parameters *declared = &entry->reading.signature.parameters;
    bool is_open = index < declared->count && declared->items[index].type.base == TYPE_ANY;
    Type passed = plan_argument_type(entry, index);
    if (index < bound->given.passed.count && bound->given.passed.items[index].size) {
        buffer_add(input, bound->given.passed.items[index]);
        return;
    }
    if (!type_has_tables(passed) || (is_open && !bound->is_dynamic)) {
        type_add_normalized(input, type, argument);
        return;
    }
    SCOPED_ARENA(scratch);
    Buffer json = {.arena = &scratch};
    type_add_normalized(&json, type, argument);
    node_table_encode(input, passed, text_of(buffer_string(&json)));
}

static void add_arguments(Buffer *input, const BoundCase *bound, const Entry *entry,
                          const Texts *arguments) {
    const Declared *gathered = entry->function ? entry->function->gathered : NULL;
    size_t single_count = gathered ? gathered->position : arguments->count;
    for (size_t i = 0; i < single_count && i < arguments->count; i++) {
        add_argument(input, bound, entry, i, arguments->items[i]);
        buffer_add_char(input, '\n');
    }
    if (!gathered) {
        return;
    }
    buffer_add_char(input, '[');
    for (size_t i = single_count; i < arguments->count; i++) {
        buffer_add_string(input, i > single_count ? "," : "");
        add_argument(input, bound, entry, i, arguments->items[i]);
    }
    buffer_add_string(input, "]\n");
}

static size_t length_of(Text value) {
    return value.size && json_kind(value) == JSON_ARRAY ? json_count(value) : 0;
}

/* The driver needs this to read an array that is returned without its length. It is all that the
 * solver's process is ever told of the expected answer. */
static void add_answer_size(Buffer *input, const Entry *entry, Text expected) {
    if (entry->reading.signature.result.depth < 2) {
        buffer_printf(input, "%zu\n", length_of(expected));
        return;
    }
    buffer_add_char(input, '[');
    Text rest = length_of(expected) ? json_inside(expected) : text_of("");
    const char *separator = "";
    for (Text row; json_take_value(&rest, &row); separator = ",") {
        buffer_printf(input, "%s%zu", separator, length_of(row));
    }
    buffer_add_string(input, "]\n");
}

static void add_function_input(Buffer *input, const BoundCase *bound) {
    const Entry *entry = bound->entry;
    const Entries *entries = &bound->plan->entries;
    if (entries->count > 1) {
        buffer_printf(input, "%td\n", entry - entries->items);
    }
    if (entry->reading.needs_answer_size) {
        add_answer_size(input, entry, bound->data.expected);
    }
    if (!signature_has_roles(bound->signature)) {
        add_arguments(input, bound, entry, &bound->arguments);
        return;
    }
    SCOPED_ARENA(scratch);
    Texts passed = {0};
    for (size_t i = 0; i < bound->arguments.count; i++) {
        if (role_is_passed(bound->signature->parameters.items[i].role)) {
            LIST_PUSH(&scratch, &passed, bound->arguments.items[i]);
        }
    }
    add_arguments(input, bound, entry, &passed);
}

Text bound_case_inverse_input(Arena *arena, const BoundCase *bound, Text encoded) {
    const Entry *inverse = &bound->plan->entries.items[1];
    Buffer input = {.arena = arena};
    buffer_add_string(&input, "1\n");
    if (inverse->reading.needs_answer_size) {
        add_answer_size(&input, inverse, bound->data.expected);
    }
    add_arguments(&input, bound, inverse, &(Texts){&encoded, 1});
    return buffer_text(&input);
}

static void add_design_input(Buffer *input, const BoundCase *bound) {
    CallScript rest = bound->script;
    buffer_printf(input, "%zu\n", rest.methods.count);
    SCOPED_ARENA(scratch);
    for (Call call; call_script_take(&scratch, &bound->methods, &rest, &call);) {
        const Entry *entry = &bound->plan->entries.items[call.method];
        buffer_printf(input, "%zu\n", call.method);
        if (entry->is_named_by_call) {
            json_add_string(input, text_of(entry->signature.name));
            buffer_add_char(input, '\n');
        }
        add_arguments(input, bound, entry, &call.arguments);
        arena_release(&scratch);
    }
}

Text bound_case_program_input(Arena *arena, const BoundCase *bound) {
    if (bound->test->is_text) {
        return bound->data.input;
    }
    Buffer input = {.arena = arena};
    buffer_reserve(&input, bound->data.input.size);
    FOR_EACH(argument, &bound->arguments) {
        json_add_compact(&input, *argument);
        buffer_add_char(&input, '\n');
    }
    return buffer_text(&input);
}

Text bound_case_input(Arena *arena, const BoundCase *bound) {
    if (!plan_has_calls(bound->plan)) {
        return bound_case_program_input(arena, bound);
    }
    Buffer input = {.arena = arena};
    buffer_reserve(&input, bound->data.input.size);
    (bound->plan->kind == PLAN_DESIGN ? add_design_input : add_function_input)(&input, bound);
    return buffer_text(&input);
}

size_t bound_case_answer_count(const BoundCase *bound) {
    if (bound->plan->kind == PLAN_FUNCTION) {
        return 1 + bound->plan->sent_back.count;
    }
    return bound->plan->kind == PLAN_DESIGN ? bound->script.methods.count : 0;
}

Type bound_case_call_result(const BoundCase *bound, size_t index) {
    return bound->methods.items[bound->script.methods.items[index]].result;
}

const char *bound_case_describe_call(Arena *arena, const BoundCase *bound, size_t index) {
    CallScript rest = bound->script;
    Call call = {0};
    for (size_t i = 0; i <= index; i++) {
        SCOPED_ARENA(scratch);
        call_script_take(i == index ? arena : &scratch, &bound->methods, &rest, &call);
    }
    Buffer arguments = {.arena = arena};
    FOR_EACH(argument, &call.arguments) {
        buffer_add_string(&arguments, arguments.size ? ", " : "");
        json_add_compact(&arguments, *argument);
    }
    Text shown = utf8_head(buffer_text(&arguments), SHOWN_CALL_BYTES);
    const char *description = string_printf(
        arena, "call %zu, %s(%.*s%s)", index + 1, bound->methods.items[call.method].name,
        TEXT_FORMAT(shown), shown.size < arguments.size ? "…" : "");
    return text_printable(arena, text_of(description));
}

#include "engine/run/bound_case.h"

#include "engine/plan/call_forms.h"
#include "value/json.h"

/* Takes the first of the plan's entries that can take the input. Where none can, the error is that
 * of one with the right number of parameters, if there is one. */
static bool bind_to_entry(Arena *arena, Question *question, Text *fault, Error *error) {
    const Entries *entries = &question->plan->entries;
    Text input = question->data.input;
    FOR_EACH(entry, entries) {
        if (entries->count == 1 || entry_takes(entry, input)) {
            question->entry = entry;
            break;
        }
        if (entry->signature.parameters.count == input_arguments(arena, input).count) {
            question->entry = entry;
        }
    }
    question->signature = &question->entry->signature;
    return entry_bind(arena, question->entry, input, &question->arguments, fault, error);
}

/* Where the call at fault is to a method that the plan leaves out, the error says why. */
static bool explain_missing_method(Arena *arena, const Plan *plan, Text fault, Error *error) {
    FOR_EACH(missing, &plan->missing_methods) {
        if (json_kind(fault) == JSON_STRING &&
            text_is(json_decode_string(arena, fault), missing->name)) {
            return error_set(error, "%s", missing->reason);
        }
    }
    return false;
}

static bool bind_values(Arena *arena, const Problem *problem, const Plan *plan, Question *question,
                        Text *fault, Error *error) {
    Text input = question->data.input;
    if (plan->kind == PLAN_DESIGN) {
        FOR_EACH(entry, &plan->entries) {
            LIST_PUSH(arena, &question->methods, entry->signature);
        }
    } else if (problem->is_design) {
        question->methods = problem->signatures;
    } else if (plan->kind == PLAN_FUNCTION) {
        question->entry = plan->entries.items;
        question->signature = &question->entry->signature;
        if (problem->signatures.count == 0) {
            return bind_to_entry(arena, question, fault, error);
        }
    } else if (problem->signatures.count) {
        question->signature = &problem->signatures.items[0];
    }
    if (question->signature) {
        return arguments_bind(arena, question->signature, false, input, &question->arguments, fault,
                              error);
    }
    question->arguments = input_arguments(arena, input);
    return question->methods.count == 0 ||
           script_read(arena, &question->methods, input, &question->script, fault, error) ||
           explain_missing_method(arena, plan, *fault, error);
}

bool bound_case_make(Arena *arena, const Problem *problem, const Plan *plan, const Case *test,
                     CaseData data, Question *question, Error *error) {
    *question = (Question){.problem = problem, .plan = plan, .test = test, .data = data};
    Text fault = data.input;
    if (test->is_text || bind_values(arena, problem, plan, question, &fault, error)) {
        return true;
    }
    return test->document ? error_at(error, test->document, fault, "%s", error->cause)
                          : error_in_file(error, test->file, "%s", error->cause);
}

static void add_argument(Buffer *input, const Problem *problem, Type type, Text argument) {
    /* A solver's own `number` may be sent an integer that a point would round. */
    if (problem->signatures.count == 0 && type.base == TYPE_DOUBLE) {
        type.base = TYPE_ANY;
    }
    type_add_normalized(input, type, argument);
}

static void add_arguments(Buffer *input, const Problem *problem, const Entry *entry,
                          const Texts *arguments) {
    const Parameter *parameters = entry->signature.parameters.items;
    const Declared *gathered = entry->function ? entry->function->gathered : NULL;
    size_t single_count = gathered ? gathered->position : arguments->count;
    for (size_t i = 0; i < single_count; i++) {
        add_argument(input, problem, parameters[i].type, arguments->items[i]);
        buffer_add_char(input, '\n');
    }
    if (!gathered) {
        return;
    }
    buffer_add_char(input, '[');
    for (size_t i = single_count; i < arguments->count; i++) {
        buffer_add_string(input, i > single_count ? "," : "");
        add_argument(input, problem, parameters[i].type, arguments->items[i]);
    }
    buffer_add_string(input, "]\n");
}

static size_t length_of(Text value) {
    return value.size && json_kind(value) == JSON_ARRAY ? json_count(value) : 0;
}

/* All that a solver is ever told of the expected answer. */
static void add_answer_size(Buffer *input, const Entry *entry, Text expected) {
    Type result = entry->reading.signature.result;
    if (result.depth < 2) {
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

static void add_program_input(Buffer *input, const Question *question) {
    FOR_EACH(argument, &question->arguments) {
        json_add_compact(input, *argument);
        buffer_add_char(input, '\n');
    }
}

static void add_function_input(Buffer *input, const Question *question) {
    const Entry *entry = question->entry;
    const Entries *entries = &question->plan->entries;
    if (entries->count > 1) {
        buffer_printf(input, "%td\n", entry - entries->items);
    }
    if (entry->reading.needs_answer_size) {
        add_answer_size(input, entry, question->data.expected);
    }
    add_arguments(input, question->problem, entry, &question->arguments);
}

static void add_design_input(Buffer *input, const Question *question) {
    Script rest = question->script;
    buffer_printf(input, "%zu\n", rest.methods.count);
    SCOPED_ARENA(scratch);
    for (Call call; script_take(&scratch, &question->methods, &rest, &call);) {
        const Entry *entry = &question->plan->entries.items[call.method];
        buffer_printf(input, "%zu\n", call.method);
        if (entry->is_named_by_call) {
            json_add_string(input, text_of(entry->signature.name));
            buffer_add_char(input, '\n');
        }
        add_arguments(input, question->problem, entry, &call.arguments);
        arena_release(&scratch);
    }
}

static Text encode(Arena *arena, const Question *question,
                   void (*add_input)(Buffer *, const Question *)) {
    Buffer input = {.arena = arena};
    buffer_reserve(&input, question->data.input.size);
    add_input(&input, question);
    return buffer_text(&input);
}

Text bound_case_program_input(Arena *arena, const Question *question) {
    return question->test->is_text ? question->data.input
                                   : encode(arena, question, add_program_input);
}

Text bound_case_input(Arena *arena, const Question *question) {
    switch (question->plan->kind) {
    case PLAN_FUNCTION:
        return encode(arena, question, add_function_input);
    case PLAN_DESIGN:
        return encode(arena, question, add_design_input);
    default:
        return bound_case_program_input(arena, question);
    }
}

void bound_case_add_json(Buffer *json, const Question *question) {
    if (question->test->is_text) {
        json_add_string(json, question->data.input);
        return;
    }
    buffer_add_char(json, '[');
    FOR_EACH(argument, &question->arguments) {
        buffer_add_string(json, argument == question->arguments.items ? "" : ",");
        json_add_compact(json, *argument);
    }
    buffer_add_char(json, ']');
}

size_t bound_case_answer_count(const Plan *plan, const Question *question) {
    switch (plan->kind) {
    case PLAN_FUNCTION:
        return plan->answer_argument == NO_ARGUMENT ? 1 : 2;
    case PLAN_DESIGN:
        return question->script.methods.count;
    default:
        return 0;
    }
}

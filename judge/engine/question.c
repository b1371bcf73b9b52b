#include "engine/question.h"

#include "value/json.h"

/* With no signature to go by: an array's items, an object's values, or the value itself. */
static Texts unnamed_arguments(Arena *arena, Text input) {
    if (json_kind(input) == JSON_ARRAY || json_kind(input) == JSON_OBJECT) {
        return json_items(arena, input);
    }
    Texts arguments = {0};
    LIST_PUSH(arena, &arguments, input);
    return arguments;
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
        question->signature = &plan->entries.items[0].signature;
    } else if (problem->signatures.count) {
        question->signature = &problem->signatures.items[0];
    }
    if (question->signature) {
        bool is_lenient = problem->signatures.count == 0;
        return arguments_bind(arena, question->signature, is_lenient, input, &question->arguments,
                              fault, error);
    }
    question->arguments = unnamed_arguments(arena, input);
    return question->methods.count == 0 ||
           script_read(arena, &question->methods, input, &question->script, fault, error);
}

bool question_bind(Arena *arena, const Problem *problem, const Plan *plan, const Case *test,
                   CaseData data, Question *question, Error *error) {
    *question = (Question){.problem = problem, .plan = plan, .test = test, .data = data};
    Text fault = data.input;
    if (test->is_text || bind_values(arena, problem, plan, question, &fault, error)) {
        return true;
    }
    return test->document ? error_at(error, test->document, fault, "%s", error->cause)
                          : error_in_file(error, test->file, "%s", error->cause);
}

static void add_arguments(Buffer *input, const Problem *problem, const Signature *signature,
                          const Texts *arguments) {
    for (size_t i = 0; i < arguments->count; i++) {
        Type type = signature->parameters.items[i].type;
        /* A solver's own `number` may be sent an integer that a point would round. */
        if (problem->signatures.count == 0 && type.base == TYPE_DOUBLE) {
            type.base = TYPE_ANY;
        }
        type_add_normalized(input, type, arguments->items[i]);
        buffer_add_char(input, '\n');
    }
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

static bool add_program_input(Buffer *input, const Content *content) {
    const Question *question = content->subject;
    FOR_EACH(argument, &question->arguments) {
        json_add_compact(input, *argument);
        buffer_add_char(input, '\n');
    }
    return true;
}

static bool add_function_input(Buffer *input, const Content *content) {
    const Question *question = content->subject;
    const Entry *entry = &question->plan->entries.items[0];
    add_arguments(input, question->problem, question->signature, &question->arguments);
    if (entry->reading.needs_answer_size) {
        add_answer_size(input, entry, question->data.expected);
    }
    return true;
}

static bool add_design_input(Buffer *input, const Content *content) {
    const Question *question = content->subject;
    Script rest = question->script;
    buffer_printf(input, "%zu\n", rest.methods.count);
    SCOPED_ARENA(scratch);
    for (Call call; script_take(&scratch, &question->methods, &rest, &call);) {
        buffer_printf(input, "%zu\n", call.method);
        add_arguments(input, question->problem, &question->methods.items[call.method],
                      &call.arguments);
        arena_release(&scratch);
    }
    return true;
}

Content question_program_input(const Question *question) {
    return question->test->is_text ? case_input(&question->data)
                                   : (Content){.add = add_program_input, .subject = question};
}

Content question_input(const Question *question) {
    switch (question->plan->kind) {
    case PLAN_FUNCTION:
        return (Content){.add = add_function_input, .subject = question};
    case PLAN_DESIGN:
        return (Content){.add = add_design_input, .subject = question};
    default:
        return question_program_input(question);
    }
}

void question_add_json(Buffer *json, const Question *question) {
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

size_t question_answer_count(const Plan *plan, const Question *question) {
    switch (plan->kind) {
    case PLAN_FUNCTION:
        return plan->answer_argument == NO_ARGUMENT ? 1 : 2;
    case PLAN_DESIGN:
        return question->script.methods.count;
    default:
        return 0;
    }
}

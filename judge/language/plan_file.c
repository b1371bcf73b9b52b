#include "language/plan_file.h"

#include "value/json_record.h"

static const char *const kind_names[] = {
    [PLAN_CHECK] = "check",
    [PLAN_PROGRAM] = "program",
    [PLAN_FUNCTION] = "function",
    [PLAN_DESIGN] = "design",
};

static cJSON *describe_slot(Arena *arena, const char *name, Type type, Type declared,
                            const Declared *written) {
    cJSON *slot = cJSON_CreateObject();
    record_add_string(slot, "name", name ? name : "");
    record_add_string(slot, "type", type_name(arena, type));
    record_add_string(slot, "declared", type_name(arena, declared));
    record_add_string(slot, "spelling", written ? written->spelling : "");
    return slot;
}

static cJSON *describe_entry(Arena *arena, const Entry *entry) {
    const Function *function = entry->function;
    const Signature *wanted = &entry->signature;
    const Signature *own = &entry->reading.signature;
    cJSON *object = cJSON_CreateObject();
    record_add_string(object, "name", function ? function->name : wanted->name);
    record_add_string(object, "owner", function ? function->owner : NULL);
    cJSON_AddBoolToObject(object, "is_static", function && function->is_static);

    cJSON *parameters = cJSON_AddArrayToObject(object, "parameters");
    for (size_t i = 0; i < wanted->parameters.count; i++) {
        const Parameter *parameter = &wanted->parameters.items[i];
        Type declared = i < own->parameters.count ? own->parameters.items[i].type : (Type){0};
        const Declared *written =
            function && i < function->parameters.count ? &function->parameters.items[i] : NULL;
        cJSON_AddItemToArray(
            parameters, describe_slot(arena, parameter->name, parameter->type, declared, written));
    }
    cJSON_AddItemToObject(
        object, "result",
        describe_slot(arena, "", wanted->result, own->result, function ? &function->result : NULL));
    return object;
}

void recipe_add_plan(Arena *arena, Recipe *recipe, const Plan *plan) {
    cJSON *object = cJSON_CreateObject();
    record_add_string(object, "kind", kind_names[plan->kind]);
    record_add_string(object, "class", plan->class_name);
    cJSON_AddNumberToObject(object, "answer_argument", plan->answer_argument);
    cJSON *entries = cJSON_AddArrayToObject(object, "entries");
    FOR_EACH(entry, &plan->entries) {
        cJSON_AddItemToArray(entries, describe_entry(arena, entry));
    }

    Buffer json = {.arena = arena};
    record_print(&json, object);
    recipe_add_file(arena, recipe, PLAN_FILE_NAME, buffer_text(&json));
}

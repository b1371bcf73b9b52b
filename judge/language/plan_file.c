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

static cJSON *describe_parameter(Arena *arena, const Entry *entry, size_t index) {
    const Parameter *wanted = &entry->signature.parameters.items[index];
    const Parameters *own = &entry->reading.signature.parameters;
    const Function *function = entry->function;
    const Declared *written =
        function && index < function->parameters.count ? &function->parameters.items[index] : NULL;
    Type declared = index < own->count ? own->items[index].type : (Type){0};
    cJSON *slot = describe_slot(arena, wanted->name, wanted->type, declared, written);
    bool is_form = written && function->declared_as;
    cJSON_AddNumberToObject(slot, "position", (int)(is_form ? written->position : index));
    cJSON_AddBoolToObject(slot, "is_spread", is_form && written->passing == PASS_THE_REST);
    record_add_string(slot, "keyword",
                      is_form && written->passing == PASS_BY_KEYWORD ? written->name : NULL);
    return slot;
}

static cJSON *describe_parameters(Arena *arena, const Entry *entry) {
    const Declared *gathered = entry->function ? entry->function->gathered : NULL;
    size_t count = gathered ? gathered->position : entry->signature.parameters.count;
    cJSON *parameters = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(parameters, describe_parameter(arena, entry, i));
    }
    if (gathered) {
        cJSON_AddItemToArray(parameters, describe_slot(arena, gathered->name, gathered->type,
                                                       gathered->type, gathered));
    }
    return parameters;
}

static cJSON *describe_entry(Arena *arena, const Entry *entry) {
    const Function *function = entry->function;
    const Signature *wanted = &entry->signature;
    const Signature *own = &entry->reading.signature;
    cJSON *object = cJSON_CreateObject();
    const char *name = function ? function->name : wanted->name;
    record_add_string(object, "name", entry->is_named_by_call ? "" : name);
    cJSON_AddBoolToObject(object, "checks_nodes", entry->checks_nodes);
    record_add_string(object, "owner", function ? function->owner : NULL);
    cJSON_AddBoolToObject(object, "is_static", function && function->is_static);
    cJSON_AddItemToObject(object, "parameters", describe_parameters(arena, entry));
    cJSON_AddItemToObject(
        object, "result",
        describe_slot(arena, "", wanted->result, own->result, function ? &function->result : NULL));
    return object;
}

static cJSON *describe_nodes(const Job *job) {
    static const char *const names[] = {"ListNode", "TreeNode"};
    cJSON *nodes = cJSON_CreateArray();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (job_supplies_type(job, names[i])) {
            cJSON_AddItemToArray(nodes, cJSON_CreateString(names[i]));
        }
    }
    return nodes;
}

void recipe_add_plan(Arena *arena, Recipe *recipe, const Job *job) {
    const Plan *plan = job->plan;
    cJSON *object = cJSON_CreateObject();
    record_add_string(object, "kind", kind_names[plan->kind]);
    record_add_string(object, "class", plan->class_name);
    cJSON_AddNumberToObject(object, "answer_argument", plan->answer_argument);
    cJSON_AddBoolToObject(object, "is_strict", job->strict.is_on);
    cJSON_AddItemToObject(object, "nodes", describe_nodes(job));
    cJSON *entries = cJSON_AddArrayToObject(object, "entries");
    FOR_EACH(entry, &plan->entries) {
        cJSON_AddItemToArray(entries, describe_entry(arena, entry));
    }

    Buffer json = {.arena = arena};
    record_print(&json, object);
    recipe_add_file(arena, recipe, PLAN_FILE_NAME, buffer_text(&json));
}

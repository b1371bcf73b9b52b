/* Writes a plan as JSON, for a driver that needs no glue. docs/drivers.md describes the fields. */
#include "language/language.h"
#include "value/json_record.h"

static const char *const kind_names[] = {
    [PLAN_CHECK] = "check",   [PLAN_PROGRAM] = "program", [PLAN_FUNCTION] = "function",
    [PLAN_DESIGN] = "design", [PLAN_MODULE] = "module",   [PLAN_TESTS] = "tests",
};

static cJSON *describe_slot(Arena *arena, const char *name, Type sent, Type passed,
                            const Declared *written, bool checks_nodes) {
    cJSON *slot = cJSON_CreateObject();
    record_add_string(slot, "name", name ? name : "");
    record_add_string(slot, "type", type_name(arena, sent));
    record_add_string(slot, "base", type_name(arena, (Type){passed.base, 0, passed.shape}));
    cJSON_AddNumberToObject(slot, "depth", passed.depth);
    record_add_string(slot, "spelling", written ? written->spelling : "");
    cJSON_AddBoolToObject(slot, "checks_nodes", checks_nodes && sent.base != TYPE_ANY);
    return slot;
}

static cJSON *describe_parameter(Arena *arena, const Entry *entry, size_t index) {
    const Parameter *wanted = &entry->signature.parameters.items[index];
    const Function *function = entry->function;
    const Declared *written =
        function && index < function->parameters.count ? &function->parameters.items[index] : NULL;
    cJSON *slot = describe_slot(arena, wanted->name, wanted->type, plan_argument_type(entry, index),
                                written, false);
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
                                                       gathered->type, gathered, false));
    }
    return parameters;
}

static cJSON *describe_entry(Arena *arena, const Entry *entry) {
    const Function *function = entry->function;
    const Signature *wanted = &entry->signature;
    Type result = plan_passed_type(entry->reading.signature.result, wanted->result);
    cJSON *object = cJSON_CreateObject();
    const char *name = function ? function->name : wanted->name;
    record_add_string(object, "name", entry->is_named_by_call ? "" : name);
    record_add_string(object, "owner", function ? function->owner : NULL);
    cJSON_AddBoolToObject(object, "is_static", function && function->is_static);
    cJSON_AddItemToObject(object, "parameters", describe_parameters(arena, entry));
    cJSON_AddItemToObject(object, "result",
                          describe_slot(arena, "", wanted->result, result,
                                        function ? &function->result : NULL, entry->checks_nodes));
    return object;
}

/* A driver takes the first shape that fits a class, so the last row comes first. */
static cJSON *describe_shapes(const Job *job) {
    cJSON *shapes = cJSON_CreateArray();
    FOR_ALL_SHAPES(shape) {
        if (!job_has_shape(job, shape) ||
            !(shape_is_common(shape) || job->language->node_features)) {
            continue;
        }
        cJSON *object = cJSON_CreateObject();
        record_add_string(object, "name", shape->name);
        record_add_string(object, "class", shape->class_name);
        record_add_string(object, "noun", shape->noun);
        cJSON_AddItemToObject(
            object, "links",
            cJSON_CreateStringArray((const char **)shape->links, (int)shape->link_count));
        cJSON_AddBoolToObject(object, "has_link_list", shape->has_link_list);
        cJSON_AddBoolToObject(object, "is_nested", shape->is_nested);
        cJSON_AddBoolToObject(object, "is_supplied", job_supplies_type(job, shape->class_name));
        cJSON_InsertItemInArray(shapes, 0, object);
    }
    return shapes;
}

void recipe_add_plan(Arena *arena, Recipe *recipe, const Job *job) {
    const Plan *plan = job->plan;
    cJSON *object = cJSON_CreateObject();
    record_add_string(object, "kind", kind_names[plan->kind]);
    record_add_string(object, "class", plan->class_name);
    record_add_string(object, "module", plan->module_name);
    cJSON *sent_back = cJSON_AddArrayToObject(object, "sent_back");
    FOR_EACH(index, &plan->sent_back) {
        cJSON_AddItemToArray(sent_back, cJSON_CreateNumber(*index));
    }
    cJSON_AddBoolToObject(object, "tracks_nodes", plan->tracks_nodes);
    cJSON_AddBoolToObject(object, "is_strict", job->strict.is_on);
    cJSON_AddItemToObject(object, "shapes", describe_shapes(job));
    cJSON *entries = cJSON_AddArrayToObject(object, "entries");
    FOR_EACH(entry, &plan->entries) {
        cJSON_AddItemToArray(entries, describe_entry(arena, entry));
    }

    Buffer json = {.arena = arena};
    record_print(&json, object);
    recipe_add_file(arena, recipe, PLAN_FILE_NAME, buffer_text(&json));
}

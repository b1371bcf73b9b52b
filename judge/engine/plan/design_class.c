/* Plans a design class: finds its constructor and each method that the problem calls. */
#include <string.h>

#include "engine/plan/planner.h"
#include "value/arguments.h"
#include "value/json.h"

enum {
    SAMPLED_CALLS = 16
};

/* A constructor or method that the problem needs. */
typedef struct Member {
    const char *name;
    Requirement demand;
    uint64_t counts; /* a bit for each number of arguments that it is called with */
} Member;

typedef LIST_OF(Member) Members;

static bool is_member(const Planner *planner, const Function *function, const char *class_name,
                      const char *method) {
    if (planner->language->is_member) {
        return planner->language->is_member(function, class_name, method);
    }
    if (!function->owner || !names_match(text_of(function->owner), text_of(class_name))) {
        return false;
    }
    return method
               ? !function->is_constructor && names_match(text_of(function->name), text_of(method))
               : function->is_constructor;
}

/* As the source spells it, or NULL if the solver has no such class. */
static const char *find_class(const Planner *planner, const char *name) {
    const char *found = NULL;
    FOR_EACH(function, &planner->outline->functions) {
        if (is_member(planner, function, name, NULL)) {
            found = function->owner ? function->owner : name;
        }
    }
    FOR_EACH(class_name, &planner->outline->classes) {
        if (strcmp(*class_name, name) == 0) {
            return name;
        }
        found = !found && names_match(text_of(*class_name), text_of(name)) ? *class_name : found;
    }
    return found;
}

static void note_call(const Planner *planner, Members *members, const char *name, bool is_first,
                      Text arguments) {
    size_t index = is_first ? 0 : 1;
    while (!is_first && index < members->count && strcmp(members->items[index].name, name) != 0) {
        index++;
    }
    if (index >= members->count) {
        LIST_PUSH(planner->arena, members,
                  (Member){.name = text_copy(planner->arena, text_of(name))});
    }
    Texts *inputs = &members->items[index].demand.inputs;
    uint64_t count = UINT64_C(1) << json_count(arguments) % 64;
    if (inputs->count < SAMPLED_CALLS || !(members->items[index].counts & count)) {
        members->items[index].counts |= count;
        LIST_PUSH(planner->arena, inputs, arguments);
    }
}

static void note_calls(const Planner *planner, Members *members, Text input) {
    SCOPED_ARENA(scratch);
    Texts halves = json_items(&scratch, input);
    Text names = json_inside(halves.items[0]);
    Text lists = json_inside(halves.items[1]);
    bool is_first = true;
    for (Text name, list; json_take_value(&names, &name) && json_take_value(&lists, &list);) {
        Text arguments = text_is(list, "[null]") ? text_of("[]") : list;
        note_call(planner, members, json_decode_string(&scratch, name).data, is_first, arguments);
        arena_release(&scratch);
        is_first = false;
    }
}

static Members needed_members(const Planner *planner) {
    const Problem *problem = planner->problem;
    Members members = {0};
    FOR_EACH(signature, &problem->signatures) {
        LIST_PUSH(planner->arena, &members,
                  (Member){signature->name, .demand.signature = signature});
    }
    FOR_EACH(test, &problem->cases) {
        if (!problem->is_design && input_is_calls(test->input)) {
            note_calls(planner, &members, test->input);
        }
    }
    return members;
}

static const char *needed_class(const Planner *planner) {
    const Problem *problem = planner->problem;
    if (problem->is_design) {
        return problem->signatures.items[0].name;
    }
    Text names = json_inside(json_items(planner->arena, problem->cases.items[0].input).items[0]);
    return json_decode_string(planner->arena, json_take_token(&names)).data;
}

bool design_is_implied(const Planner *planner) {
    const Problem *problem = planner->problem;
    return problem->signatures.count == 0 && input_is_calls(problem->cases.items[0].input) &&
           find_class(planner, needed_class(planner));
}

/* For a member that the source does not show. */
static Signature unwritten_signature(Arena *arena, const Member *member) {
    if (member->demand.signature) {
        return *member->demand.signature;
    }
    Signature signature = {.name = member->name};
    size_t count = json_count(member->demand.inputs.items[0]);
    while (signature.parameters.count < count) {
        const char *name = string_printf(arena, "argument%zu", signature.parameters.count + 1);
        LIST_PUSH(arena, &signature.parameters, (Parameter){name, {TYPE_ANY, 0}});
    }
    return signature;
}

static Fit find_member(const Planner *planner, const Member *member, const char *method,
                       Entries *candidates, Entry *best) {
    Fit best_fit = FIT_NONE;
    FOR_EACH(function, &planner->outline->functions) {
        if (!is_member(planner, function, planner->plan->class_name, method)) {
            continue;
        }
        Entry entry;
        Fit fit = function_fit(planner->arena, function, &member->demand, &entry);
        LIST_PUSH(planner->arena, candidates, entry);
        if (fit > best_fit) {
            best_fit = fit;
            *best = entry;
        }
    }
    return best_fit;
}

/* With no signature, only the cases ask for a method, and they may be hidden. So its lack fails the
 * cases that call it, and is not an error of the whole file, which a student would read. */
static void omit_method(const Planner *planner, const Member *member, const Entries *candidates) {
    Arena *arena = planner->arena;
    const char *reason = string_printf(arena, "it has no method %s", member->name);
    if (candidates->count) {
        const Function *function = candidates->items[0].function;
        const char *why = fit_explain(arena, candidates->items, &member->demand);
        reason = string_printf(arena, "%s (line %zu) does not fit: %s", function->declaration,
                               function->line, why ? why : "judge cannot pass one of its types");
    }
    LIST_PUSH(arena, &planner->plan->missing_methods, (MissingMethod){member->name, reason});
}

static bool plan_member(const Planner *planner, const Member *member, bool is_constructor) {
    Arena *arena = planner->arena;
    Entries candidates = {0};
    Entry entry = {.signature = unwritten_signature(arena, member)};
    entry.checks_nodes = type_has_nodes(entry.signature.result);
    bool can_be_implicit =
        planner->language->is_dynamic || (is_constructor && entry.signature.parameters.count == 0);
    Fit fit =
        find_member(planner, member, is_constructor ? NULL : member->name, &candidates, &entry);
    if (fit == FIT_NONE && (candidates.count || !can_be_implicit)) {
        if (!is_constructor && !member->demand.signature) {
            omit_method(planner, member, &candidates);
            return true;
        }
        const char *what =
            is_constructor ? "constructor" : string_printf(arena, "method %s", member->name);
        const char *headline = string_printf(arena, "%s has no %s%s", planner->plan->class_name,
                                             what, candidates.count ? " that fits" : "");
        return plan_fail_misfit(planner, headline, &member->demand, &candidates);
    }
    /* The cases call it by the problem's name, whatever the language makes of that. */
    entry.signature.name = member->name;
    entry.is_named_by_call = !entry.function && !is_constructor && !member->demand.signature;
    if (is_constructor) {
        entry.signature.result = (Type){TYPE_VOID, 0};
    }
    LIST_PUSH(arena, &planner->plan->entries, entry);
    return true;
}

bool design_choose(const Planner *planner) {
    Plan *plan = planner->plan;
    const char *name = needed_class(planner);
    plan->class_name = find_class(planner, name);
    if (!plan->class_name) {
        bool is_program = planner->outline->is_program && planner->problem->mode != MODE_FUNCTION;
        return is_program ||
               error_set(planner->error,
                         "the problem calls a class %s, which the file does not have", name);
    }
    plan->kind = PLAN_DESIGN;
    Members members = needed_members(planner);
    Members planned = {0};
    FOR_EACH(member, &members) {
        bool is_constructor = member == members.items;
        member->demand.language = planner->language;
        member->demand.class_name = plan->class_name;
        member->demand.needs_result = !is_constructor;
        if (!plan_member(planner, member, is_constructor)) {
            return false;
        }
        if (planned.count < plan->entries.count) {
            LIST_PUSH(planner->arena, &planned, *member);
        }
    }
    for (size_t i = 0; i < planned.count; i++) {
        plan_add_forms(planner, i, &planned.items[i].demand);
    }
    return true;
}

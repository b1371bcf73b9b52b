#include "engine/plan/design_class.h"

#include <string.h>

#include "value/arguments.h"
#include "value/json.h"

enum {
    SAMPLED_CALLS = 16
};

/* A constructor or a method that the problem calls. */
typedef struct NeededMember {
    const char *name;
    Requirement needs;
    uint64_t counts; /* a bit for each number of arguments that it is called with */
} NeededMember;

typedef LIST_OF(NeededMember) NeededMembers;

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

/* Returns the class's name as the source spells it, or NULL if the solver has no such class. */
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

/* Keeps a sample of each member's calls, with at least one for each number of arguments. The first
 * call of a case is the constructor's. */
static void note_call(const Planner *planner, NeededMembers *members, const char *name,
                      bool is_first, Text arguments) {
    size_t index = is_first ? 0 : 1;
    while (!is_first && index < members->count && strcmp(members->items[index].name, name) != 0) {
        index++;
    }
    if (index >= members->count) {
        LIST_PUSH(planner->arena, members,
                  (NeededMember){.name = string_copy(planner->arena, name)});
    }
    Texts *inputs = &members->items[index].needs.inputs;
    uint64_t count = UINT64_C(1) << json_count(arguments) % 64;
    if (inputs->count < SAMPLED_CALLS || !(members->items[index].counts & count)) {
        members->items[index].counts |= count;
        LIST_PUSH(planner->arena, inputs, arguments);
    }
}

static void note_calls(const Planner *planner, NeededMembers *members, Text input) {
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

static NeededMembers needed_members(const Planner *planner) {
    const Problem *problem = planner->problem;
    NeededMembers members = {0};
    FOR_EACH(signature, &problem->signatures) {
        LIST_PUSH(planner->arena, &members,
                  (NeededMember){signature->name, .needs.signature = signature});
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

bool design_class_is_wanted(const Planner *planner) {
    const Problem *problem = planner->problem;
    return problem->is_design ||
           (problem->signatures.count == 0 && input_is_calls(problem->cases.items[0].input) &&
            find_class(planner, needed_class(planner)));
}

/* Makes a signature for a member that the source does not show, such as an inherited one. */
static Signature unwritten_signature(Arena *arena, const NeededMember *member) {
    if (member->needs.signature) {
        return *member->needs.signature;
    }
    Signature signature = {.name = member->name};
    size_t count = json_count(member->needs.inputs.items[0]);
    while (signature.parameters.count < count) {
        const char *name = string_printf(arena, "argument%zu", signature.parameters.count + 1);
        LIST_PUSH(arena, &signature.parameters, (Parameter){name, .type.base = TYPE_ANY});
    }
    return signature;
}

static FitLevel find_member(const Planner *planner, const NeededMember *member, const char *method,
                            Entries *candidates, Entry *best) {
    FitLevel best_fit = FIT_NONE;
    FOR_EACH(function, &planner->outline->functions) {
        if (!is_member(planner, function, planner->plan.class_name, method)) {
            continue;
        }
        Entry entry;
        FitLevel fit = fit_function(planner->arena, function, &member->needs, &entry);
        LIST_PUSH(planner->arena, candidates, entry);
        if (fit > best_fit) {
            best_fit = fit;
            *best = entry;
        }
    }
    return best_fit;
}

/* With no signature, only the cases name a method, and they may be hidden. So a missing method
 * fails just the cases that call it. A message about the whole file would give its name away. */
static void omit_method(Planner *planner, const NeededMember *member, const Entries *candidates) {
    Arena *arena = planner->arena;
    const char *reason = string_printf(arena, "it has no method %s", member->name);
    if (candidates->count) {
        const Function *function = candidates->items[0].function;
        const char *why = fit_explain(arena, candidates->items, &member->needs);
        reason = string_printf(arena, "%s (line %zu) does not fit: %s", function->declaration,
                               function->line, why ? why : "judge cannot pass one of its types");
    }
    LIST_PUSH(arena, &planner->plan.missing_methods, (MissingMethod){member->name, reason});
}

static bool plan_member(Planner *planner, const NeededMember *member, bool is_constructor) {
    Arena *arena = planner->arena;
    Entries candidates = {0};
    Entry entry = {.signature = unwritten_signature(arena, member)};
    entry.checks_nodes = type_has_nodes(entry.signature.result);
    bool can_be_implicit =
        planner->language->is_dynamic || (is_constructor && entry.signature.parameters.count == 0);
    FitLevel fit =
        find_member(planner, member, is_constructor ? NULL : member->name, &candidates, &entry);
    if (fit == FIT_NONE && (candidates.count || !can_be_implicit)) {
        if (!is_constructor && !member->needs.signature) {
            omit_method(planner, member, &candidates);
            return true;
        }
        const char *what =
            is_constructor ? "constructor" : string_printf(arena, "method %s", member->name);
        const char *headline = string_printf(arena, "%s has no %s%s", planner->plan.class_name,
                                             what, candidates.count ? " that fits" : "");
        planner->failure = fit_failure(arena, headline, &member->needs, &candidates);
        return false;
    }
    /* The cases use the problem's name for it, however the language spells that. */
    entry.signature.name = member->name;
    entry.is_named_by_call = !entry.function && !is_constructor && !member->needs.signature;
    if (is_constructor) {
        entry.signature.result = (Type){.base = TYPE_VOID};
    }
    LIST_PUSH(arena, &planner->plan.entries, entry);
    return true;
}

void design_class_plan(Planner *planner) {
    Plan *plan = &planner->plan;
    const char *name = needed_class(planner);
    plan->class_name = find_class(planner, name);
    if (!plan->class_name) {
        if (!planner->outline->is_program || planner->problem->mode == MODE_FUNCTION) {
            planner->failure.message = string_printf(
                planner->arena, "the problem calls a class %s, which the file does not have", name);
        }
        return;
    }
    plan->kind = PLAN_DESIGN;
    NeededMembers members = needed_members(planner);
    FOR_EACH(member, &members) {
        bool is_constructor = member == members.items;
        member->needs.language = planner->language;
        member->needs.class_name = plan->class_name;
        member->needs.needs_result = !is_constructor;
        if (!plan_member(planner, member, is_constructor)) {
            return;
        }
    }
    /* The members that are left then match the entries one for one. */
    LIST_KEEP(member, &members,
              !LIST_ANY(missing, &plan->missing_methods, missing->name == member->name));
    for (size_t i = 0; i < members.count; i++) {
        fit_add_forms(planner->arena, planner->outline, &members.items[i].needs, plan, i);
    }
}

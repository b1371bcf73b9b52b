/* Generates the glue for a C++ function or design class. The templates of judge_driver.hpp do the
 * decoding. For a method `total` of `Solution` the glue comes to:
 *
 *     decltype(judge_driver::argument<0>(&Solution::total)) judge_0("nums");
 *     judge_driver::answer((judge_self->total(judge_0.pass()), judge_driver::Nothing()));
 */
#include "language/c/c_glue.h"

static const char *entry_name(const Entry *entry) {
    return entry->function ? entry->function->name : entry->signature.name;
}

/* Whether the parameters' types can be deduced from a pointer to the method. That works even if the
 * class has private names for them. It fails where the name may mean several functions, as that of
 * any free function may, and then the types are spelled as in the source. */
static bool can_deduce(const Function *function) {
    return !function || (function->owner && !function->is_constructor && !function->is_overloaded);
}

/* Adds the statements that read the arguments, and returns the list that passes them. */
static const char *read_arguments(Buffer *glue, const Job *job, const Entry *entry,
                                  const char *owner) {
    Buffer passed = {.arena = glue->arena};
    const Function *function = entry->function;
    for (size_t i = 0; i < entry->signature.parameters.count; i++) {
        if (can_deduce(function)) {
            buffer_printf(glue, "decltype(judge_driver::argument<%zu>(&%s::%s))", i, owner,
                          entry_name(entry));
        } else {
            buffer_printf(glue, "judge_driver::Argument<%s>",
                          function->parameters.items[i].spelling);
        }
        const char *name = function ? function->parameters.items[i].name : "";
        buffer_printf(glue, " judge_%zu(\"%s\");\n", i,
                      *name ? name : entry->signature.parameters.items[i].name);
        bool is_kept = LIST_ANY(index, &job->plan->sent_back, *index == (int)i);
        buffer_printf(&passed, "%sjudge_%zu.%s", i ? ", " : "", i, is_kept ? "keep()" : "pass()");
    }
    return buffer_string(&passed);
}

/* Returns what comes before the function's name in a call. */
static const char *scope_of(Arena *arena, const Entry *entry, const char *owner) {
    if (!owner) {
        return "";
    }
    bool is_static = entry->function && entry->function->is_static;
    return is_static ? string_printf(arena, "%s::", owner) : "judge_self->";
}

static void add_call(Buffer *glue, const Job *job, const Entry *entry, const char *owner) {
    const char *arguments = read_arguments(glue, job, entry, owner);
    const char *scope = scope_of(glue->arena, entry, owner);
    buffer_add_string(glue, "judge_start_call();\n");
    /* The parentheses keep away a macro of that name, and the library's own functions. */
    const char *call =
        string_printf(glue->arena, "(%s%s)(%s)", scope, entry_name(entry), arguments);
    if (entry->signature.result.base == TYPE_VOID) {
        buffer_printf(glue, "(void)%s;\njudge_write_no_answer();\n", call);
    } else {
        buffer_printf(glue, "judge_driver::answer((%s, judge_driver::Nothing()));\n", call);
    }
}

static void add_entry(Buffer *glue, const Job *job, const Entry *entry) {
    const char *owner = entry->function->owner;
    if (owner && !entry->function->is_static) {
        buffer_printf(glue, "auto *judge_self = new %s();\n", owner);
    }
    if (entry->reading.detail) {
        c_add_function_call(glue, job->plan, entry, scope_of(glue->arena, entry, owner));
        return;
    }
    add_call(glue, job, entry, owner);
    FOR_EACH(index, &job->plan->sent_back) {
        buffer_printf(glue, "judge_driver::answer(judge_%d.keep());\n", *index);
    }
}

static void add_methods(Buffer *glue, const Job *job) {
    const Plan *plan = job->plan;
    buffer_add_string(glue, "while (--judge_calls) switch (judge_read_index()) {\n");
    FOR_EACH(entry, &plan->entries) {
        if (!plan_constructs(plan, entry)) {
            buffer_printf(glue, "case %td: {\n", entry - plan->entries.items);
            add_call(glue, job, entry, plan->class_name);
            buffer_add_string(glue, "break;\n}\n");
        }
    }
    buffer_add_string(glue, "}\n");
}

/* The constructor's arguments last to the end, as an object may keep a reference to them. */
static void add_object(Buffer *glue, const Job *job, const Entry *constructor) {
    const char *owner = job->plan->class_name;
    const char *arguments =
        constructor->function ? read_arguments(glue, job, constructor, owner) : "";
    buffer_printf(glue, "judge_start_call();\nauto *judge_self = new %s(%s);\n", owner, arguments);
    buffer_add_string(glue, "judge_write_no_answer();\n");
    add_methods(glue, job);
    buffer_add_string(glue, job->reports_leaks ? "delete judge_self;\n" : "");
}

/* The input starts with the index of the constructor, or of the way to call the function. */
static void add_calls(Buffer *glue, const Job *job) {
    const Plan *plan = job->plan;
    bool is_design = plan->kind == PLAN_DESIGN;
    buffer_add_string(glue, is_design ? "JudgeSize judge_calls = judge_read_index();\n" : "");
    buffer_printf(glue, "switch (%s) {\n",
                  is_design || plan->entries.count > 1 ? "judge_read_index()" : "0");
    FOR_EACH(entry, &plan->entries) {
        if (!is_design || plan_constructs(plan, entry)) {
            buffer_printf(glue, "case %td: {\n", entry - plan->entries.items);
            (is_design ? add_object : add_entry)(glue, job, entry);
            buffer_add_string(glue, "break;\n}\n");
        }
    }
    buffer_add_string(glue, "}\n");
}

void cpp_add_glue(Buffer *glue, const Job *job) {
    buffer_add_string(glue, "#undef answer\n#undef argument\n#undef pass\n#undef keep\n"
                            "extern \"C\" void judge_call() {\n");
    buffer_add_string(glue, job->plan->tracks_nodes ? "judge_track_nodes();\n" : "");
    add_calls(glue, job);
    buffer_add_string(glue, "}\n");
}

#include "language/go/go_glue.h"

#include <string.h>

#include "base/path.h"
#include "language/byte_readings.h"
#include "language/shape_template.h"

/* A stack stops at 512 MB unless it is told otherwise, and needs this much to grow further. */
enum {
    LARGE_MEMORY_MB = 1024
};

static size_t count_lines(Text text) {
    size_t count = 0;
    for (Text line; text_split(&text, '\n', &line);) {
        count++;
    }
    return count ? count : 1;
}

/* Each added import is used once at the end, because Go refuses an unused one, and the word that
 * suggested it may be only a local variable. A line directive before that keeps the error of a file
 * that ends too early on the file's own last line. */
Text go_as_main(Arena *arena, Text text, const Outline *outline, const GoPackages *imports) {
    Buffer out = {.arena = arena};
    buffer_add_string(&out, GO_FIRST_LINE);
    if (outline->package) {
        buffer_add(&out, text_head(text, outline->package_end - strlen(outline->package)));
    }
    buffer_add_string(&out, outline->package ? "main" : "package main");
    FOR_EACH(import, imports) {
        buffer_printf(&out, "; import \"%s\"", import->path);
    }
    buffer_add_string(&out, outline->package ? "" : "; /*line :1:1*/");
    buffer_add(&out, text_skip(text, outline->package_end));
    if (imports->count) {
        buffer_printf(&out, "\n/*line :%zu:1*/", count_lines(text));
    }
    FOR_EACH(import, imports) {
        buffer_printf(&out, "var _ = %s.%s; ", path_name(import->path), import->use);
    }
    return buffer_text(&out);
}

static const char *codes_of(const Entry *entry, int argument) {
    return sends_characters(entry, argument) ? "judge_driver.Characters" : "judge_driver.Numbers";
}

/* Declares judge_object_OWNER, which `Constructor()` makes if the type has that. */
static void add_object(Buffer *glue, const Outline *outline, const char *owner) {
    const Function *constructor = LIST_FIND(each, &outline->functions,
                                            each->is_constructor && each->parameters.count == 0 &&
                                                strcmp(each->owner, owner) == 0);
    if (constructor) {
        buffer_printf(glue, "judge_object_%s := %s()\n", owner, constructor->name);
    } else {
        buffer_printf(glue, "var judge_object_%s %s\n", owner, owner);
    }
}

/* Entries that have the same owner share its object, so that it is made only once. */
static void add_function(Buffer *glue, const Job *job) {
    const Plan *plan = job->plan;
    Buffer methods = {.arena = glue->arena};
    Strings owners = {0};
    FOR_EACH(entry, &plan->entries) {
        const char *owner = entry->function->owner;
        if (owner && !strings_contain(&owners, owner)) {
            STRINGS_ADD(glue->arena, &owners, owner);
            add_object(glue, &job->source->outline, owner);
        }
        buffer_printf(&methods, "judge_driver.Method{Function: %s%s, Result: %s},\n",
                      owner ? string_printf(glue->arena, "judge_object_%s.", owner) : "",
                      entry->function->name, codes_of(entry, NO_ARGUMENT));
    }
    buffer_add_string(glue, "judge_driver.Function([]judge_driver.SentBack{");
    FOR_EACH(index, &plan->sent_back) {
        buffer_printf(glue, "{Index: %d, Codes: %s},", *index,
                      codes_of(plan->entries.items, *index));
    }
    buffer_printf(glue, "},\n%s)\n", buffer_string(&methods));
}

static void add_shapes(Buffer *glue, const Job *job) {
    const char *linked = "judge_driver.AddShape(judge_driver.Shape{Name: \"$shape\", "
                         "Class: \"$node\", Links: []string{$(\"$Link\", $)$[\"$Link\"$]}"
                         "$[, HasLinkList: true$]})\n";
    FOR_ALL_SHAPES(shape) {
        if (shape->is_nested ? plan_has_shape(job->plan, shape) : job_has_shape(job, shape)) {
            const char *template = shape->is_nested ? "judge_driver.AddNested[$node]()\n" : linked;
            buffer_add_string(glue, shape_fill(glue->arena, template, shape));
        }
    }
    buffer_add_string(glue, job->plan->tracks_nodes ? "judge_driver.TrackNodes()\n" : "");
}

static void add_design(Buffer *glue, const Plan *plan) {
    const Function *constructor = plan->entries.items[0].function;
    if (constructor) {
        buffer_printf(glue, "judge_driver.Design(%s,\n", constructor->name);
    } else {
        buffer_printf(glue, "judge_driver.Design(func() (_ %s) { return },\n", plan->class_name);
    }
    for (size_t i = 1; i < plan->entries.count; i++) {
        const Entry *method = &plan->entries.items[i];
        if (plan_constructs(plan, method)) {
            buffer_add_string(glue, "judge_driver.Method{},\n");
            continue;
        }
        const char *name = method->function ? method->function->name : method->signature.name;
        buffer_printf(glue, "judge_driver.Method{Function: (*%s).%s, Result: %s},\n",
                      plan->class_name, name, codes_of(method, NO_ARGUMENT));
    }
    buffer_add_string(glue, ")\n");
}

Text go_glue(Arena *arena, const Job *job) {
    const Plan *plan = job->plan;
    bool uses_driver = plan_has_calls(plan);
    bool lifts_stack_limit = job->memory_limit_mb > LARGE_MEMORY_MB;
    Buffer glue = {.arena = arena};
    buffer_printf(&glue, "package main\n%s%sfunc init() {\n%s",
                  uses_driver ? "import judge_driver \"" GO_DRIVER_PACKAGE "\"\n" : "",
                  lifts_stack_limit ? "import judge_debug \"runtime/debug\"\n" : "",
                  lifts_stack_limit ? "judge_debug.SetMaxStack(1<<31 - 1)\n" : "");
    if (uses_driver) {
        add_shapes(&glue, job);
    }
    if (plan->kind == PLAN_FUNCTION) {
        add_function(&glue, job);
    } else if (plan->kind == PLAN_DESIGN) {
        add_design(&glue, plan);
    }
    buffer_add_string(&glue, "}\n");
    if (uses_driver && !job->source->outline.is_program) {
        buffer_add_string(&glue, "func main() {}\n");
    }
    return buffer_text(&glue);
}

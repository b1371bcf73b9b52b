/* Generates the glue for a Rust function or design class. The glue reads each argument without
 * naming its type, so rustc infers that from the call, and the driver's traits do the decoding:
 *
 *     let judge_0 = judge_input.read();
 *     let judge_result = Solution::r#total(judge_0);
 *     judge_driver::reply(&judge_result, judge_driver::Bytes::Numbers);
 */
#include "language/rust/rust_glue.h"

#include <string.h>

#include "language/byte_readings.h"
#include "language/rust/rust_outline.h"
#include "language/shape_template.h"

static bool has_new(const Outline *outline, const char *owner, size_t parameter_count) {
    const Function *found =
        LIST_FIND(each, &outline->functions,
                  each->owner && strcmp(each->owner, owner) == 0 && strcmp(each->name, "new") == 0);
    return found && found->parameters.count == parameter_count;
}

/* A node of the solver's own may have more fields, which only its `new` can fill. */
static void add_node(Buffer *glue, const Job *job, const Shape *shape) {
    bool is_made_by_new = has_new(&job->source->outline, shape->name, 1);
    FOR_EACH(local, &job->source->locals) {
        Outline outline = rust_read_outline(glue->arena, local->content);
        is_made_by_new |= has_new(&outline, shape->name, 1);
    }
    const char *leaf =
        is_made_by_new ? "$node::new(judge_val)" : "$node { val: judge_val$(, $link: None$) }";
    buffer_printf(glue, "judge_driver::node!(%s, |judge_val| %s);\n",
                  shape_fill(glue->arena, "$node, [$($link,$)]", shape),
                  shape_fill(glue->arena, leaf, shape));
}

/* Returns an expression that makes an object of the type with no arguments. */
static const char *plain_object(Arena *arena, const Outline *outline, const char *type) {
    if (has_new(outline, type, 0)) {
        return string_printf(arena, "%s::new()", type);
    }
    bool has_default =
        strings_contain(&outline->words, "Default") && strings_contain(&outline->classes, type);
    return string_printf(arena, has_default ? "%s::default()" : "%s {}", type);
}

static void add_arguments(Buffer *glue, const Entry *entry) {
    for (size_t i = 0; i < entry->reading.signature.parameters.count; i++) {
        buffer_printf(glue, "let judge_%zu = judge_input.read();\n", i);
    }
    buffer_add_string(glue, "judge_driver::start_call();\n");
}

/* The call names the owner, as method syntax could find a trait's method of the same name. */
static const char *call_of(Arena *arena, const Entry *entry, const char *object) {
    const Function *function = entry->function;
    Strings arguments = {0};
    if (function->owner && !function->is_static && !function->is_constructor) {
        STRINGS_ADD(arena, &arguments, object);
    }
    for (size_t i = 0; i < entry->reading.signature.parameters.count; i++) {
        STRINGS_ADD(arena, &arguments, string_printf(arena, "judge_%zu", i));
    }
    return string_printf(arena, "%s::r#%s(%s)", function->owner ? function->owner : "crate",
                         function->name, strings_join(arena, &arguments, ", "));
}

static const char *bytes_of(const Entry *entry, int argument) {
    return sends_characters(entry, argument) ? "judge_driver::Bytes::Characters"
                                             : "judge_driver::Bytes::Numbers";
}

static void add_call(Buffer *glue, const Entry *entry, const char *object) {
    buffer_printf(glue, "let judge_result = %s;\n", call_of(glue->arena, entry, object));
    buffer_printf(glue, "judge_driver::reply(&judge_result, %s);\n", bytes_of(entry, NO_ARGUMENT));
}

static void add_function(Buffer *glue, const Job *job, const Entry *entry) {
    const Function *function = entry->function;
    add_arguments(glue, entry);
    FOR_EACH(index, &job->plan->sent_back) {
        buffer_printf(glue, "let judge_watched_%d = judge_driver::Decode::watch(&judge_%d);\n",
                      *index, *index);
    }
    if (function->owner && !function->is_static) {
        buffer_printf(glue, "let mut judge_object = %s;\n",
                      plain_object(glue->arena, &job->source->outline, function->owner));
    }
    add_call(glue, entry, "&mut judge_object");
    FOR_EACH(index, &job->plan->sent_back) {
        buffer_printf(glue, "judge_driver::reply_watched(judge_watched_%d.as_deref(), %s);\n",
                      *index, bytes_of(entry, *index));
    }
    buffer_add_string(glue, "judge_driver::finish()\n");
}

/* If there are several entries, the input starts with the index of one. */
static void add_functions(Buffer *glue, const Job *job) {
    const Entries *entries = &job->plan->entries;
    buffer_add_string(glue, job->plan->tracks_nodes ? "judge_driver::track_nodes();\n" : "");
    if (entries->count > 1) {
        buffer_add_string(glue, "let judge_index = judge_input.read::<usize>();\n");
    }
    for (size_t i = 1; i < entries->count; i++) {
        buffer_printf(glue, "if judge_index == %zu {\n", i);
        add_function(glue, job, &entries->items[i]);
        buffer_add_string(glue, "}\n");
    }
    add_function(glue, job, entries->items);
}

static void add_constructor(Buffer *glue, const Job *job, const Entry *entry) {
    Arena *arena = glue->arena;
    const char *object = entry->function
                             ? call_of(arena, entry, NULL)
                             : plain_object(arena, &job->source->outline, job->plan->class_name);
    buffer_printf(glue, "judge_object = Some(%s);\n", object);
    buffer_add_string(glue, "judge_driver::reply(&(), judge_driver::Bytes::Numbers);\n");
}

static void add_design(Buffer *glue, const Job *job) {
    buffer_add_string(glue, "let mut judge_object = None;\n"
                            "for _ in 0..judge_input.read::<usize>() {\n"
                            "match judge_input.read::<usize>() {\n");
    FOR_EACH(entry, &job->plan->entries) {
        size_t index = (size_t)(entry - job->plan->entries.items);
        buffer_printf(glue, "%zu => {\n", index);
        add_arguments(glue, entry);
        if (index == 0) {
            add_constructor(glue, job, entry);
        } else if (entry->function) {
            add_call(glue, entry, "judge_object.as_mut().unwrap()");
        }
        buffer_add_string(glue, "}\n");
    }
    buffer_add_string(glue, "_ => {}\n}\n}\njudge_driver::finish()\n");
}

static void add_server(Buffer *glue, const Job *job) {
    FOR_ALL_SHAPES(shape) {
        if (!plan_has_shape(job->plan, shape) ||
            !strings_contain(&job->source->words, shape->class_name)) {
            continue;
        }
        if (shape->is_nested) {
            buffer_printf(glue, "judge_driver::nested!(%s);\n", shape->class_name);
        } else {
            add_node(glue, job, shape);
        }
    }
    buffer_add_string(glue, "judge_driver::start!(judge_serve);\n"
                            "#[allow(unused)]\n"
                            "fn judge_serve(judge_input: &mut judge_driver::Reader) {\n");
    if (job->plan->kind == PLAN_DESIGN) {
        add_design(glue, job);
    } else {
        add_functions(glue, job);
    }
    buffer_add_string(glue, "}\n");
}

const char *rust_supplied_node(Arena *arena, const Shape *shape) {
    const char *pointer = shape->is_boxed ? "Box<$node>" : "std::rc::Rc<std::cell::RefCell<$node>>";
    Text code = text_of(shape_supplied_class(arena, "rust/driver", "rs", shape));
    code = text_of(text_replace(arena, code, "$clone ", shape->is_boxed ? "Clone, " : ""));
    return text_replace(arena, code, "$pointer", shape_fill(arena, pointer, shape));
}

Text rust_glue(Arena *arena, const Job *job) {
    Buffer glue = {.arena = arena};
    buffer_add_string(&glue, "#[allow(unused)]\nmod " RUST_SUPPLIED ";\n"
                             "#[allow(unused)]\nuse " RUST_SUPPLIED "::*;\n");
    if (!job->source->outline.is_program) {
        buffer_add_string(&glue, "fn main() {}\n");
    }
    if (job->plan->kind != PLAN_CHECK) {
        add_server(&glue, job);
    }
    return buffer_text(&glue);
}

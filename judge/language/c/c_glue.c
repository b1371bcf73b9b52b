/* Generates the glue for a C function or design class. The glue declares a variable and a
 * JudgeType for each argument, has the driver fill it, and makes the call. For
 * `int total(int* nums, int numsSize)` the glue comes to:
 *
 *     JudgeType judge_type_0 = {{JUDGE_NUMBER(int)}, 1, 0, 0, sizeof(JudgeLength)};
 *     void *judge_0;
 *     JudgeSizes judge_sizes_0 = judge_read_argument("nums", &judge_type_0, &judge_0);
 *     ...
 *     int judge_answer = (total)(judge_0, judge_sizes_0.count);
 *     judge_write_answer(&judge_type_answer, &judge_answer, judge_sizes_answer);
 */
#include "language/c/c_glue.h"

#include <string.h>

#include "language/c/c_build.h"
#include "language/c/c_readings.h"
#include "language/shape_template.h"

/* One call to a function of the solver, as its glue is being written. */
typedef struct GlueCall {
    Buffer *glue;
    const Entry *entry;
    const char *scope; /* what comes before its name in C++ */
    const Function *function;
    const DeclaredList *parameters;
    const CUse *uses;
} GlueCall;

#define QUALIFIERS "const volatile register static extern inline __inline __inline__"

static bool is_pointer(const Declared *declared) {
    return declared->type.depth > 0 || type_has_nodes(declared->type);
}

static int count_levels(const char *spelling) {
    int levels = 0;
    for (; *spelling; spelling++) {
        levels += *spelling == '*' || *spelling == '[';
        spelling += *spelling == '[' ? strcspn(spelling, "]") - 1 : 0;
    }
    return levels;
}

/* Returns the type that is left when all pointers are taken off, even those that an alias hides. */
static const char *item_type(Arena *arena, const Declared *declared) {
    Text rest = {declared->spelling, strcspn(declared->spelling, "*[(")};
    Strings words = {0};
    for (Text word; text_split(&rest, ' ', &word);) {
        if (word.size > 0 && !text_is_one_of(word, QUALIFIERS)) {
            LIST_PUSH(arena, &words, text_copy(arena, word));
        }
    }
    Buffer type = {.arena = arena};
    int hidden =
        declared->type.depth + type_has_nodes(declared->type) - count_levels(declared->spelling);
    for (int i = 0; i < hidden; i++) {
        buffer_add_string(&type, "JUDGE_ITEM(");
    }
    buffer_add_string(&type, words.count ? strings_join(arena, &words, " ") : "int");
    buffer_add_repeated(&type, ')', hidden > 0 ? (size_t)hidden : 0);
    return buffer_string(&type);
}

/* Returns the 3 of `int a[][3]` or `int (*a)[3]`, or 0 if the rows are pointers. Where the width is
 * another parameter, the length of the first row is used. */
static const char *row_width(const GlueCall *call, const Declared *declared) {
    const char *last = strrchr(declared->spelling, '[');
    if (!last || strpbrk(declared->spelling, "[(") == last || declared->type.depth != 2) {
        return "0";
    }
    Text width = text_trim((Text){last + 1, strcspn(last + 1, "]")});
    if (LIST_ANY(parameter, call->parameters, text_is(width, parameter->name))) {
        return "JUDGE_FIRST_ROW";
    }
    return text_copy(call->glue->arena, width);
}

/* Returns the parameter that has the role for that argument, or NULL. */
static const Declared *find_use(const GlueCall *call, CRole role, size_t argument) {
    for (size_t i = 0; i < call->parameters->count; i++) {
        if (call->uses[i].role == role && call->uses[i].argument == argument) {
            return &call->parameters->items[i];
        }
    }
    return NULL;
}

static const char *describe_item(Arena *arena, TypeBase base, const char *item) {
    switch (base) {
    case TYPE_STRING:
        return "JUDGE_STRING, sizeof(void *)";
    case TYPE_NODE:
        return "JUDGE_NODE, sizeof(void *)";
    case TYPE_CHAR:
        return "JUDGE_CHAR, 1";
    case TYPE_BOOL:
        return string_printf(arena, "JUDGE_BOOL, sizeof(%s)", item);
    default:
        return string_printf(arena, "JUDGE_NUMBER(%s)", item);
    }
}

/* Declares judge_node_SUFFIX, the layout of the struct that the solver spells as `node`. */
static void declare_layout(Buffer *glue, const char *suffix, const char *node, const Shape *shape) {
    const char *linked =
        "JudgeSize judge_links_$suffix[] = "
        "{$(__builtin_offsetof($type, $link), $)$[__builtin_offsetof($type, $link)$]};\n"
        "JudgeNode judge_node_$suffix = "
        "JUDGE_LAYOUT($type, \"$shape\", \"$node\", judge_links_$suffix, 0);\n"
        "$[judge_node_$suffix.list_length_size = sizeof((($type *)0)->num$Link);\n"
        "judge_node_$suffix.list_length_offset = __builtin_offsetof($type, num$Link);\n$]";
    const char *nested =
        "JudgeNode judge_node_$suffix = "
        "{.read_nested = judge_read_nested, .write_nested = judge_write_nested};\n";
    Arena *arena = glue->arena;
    Text code = text_of(shape_fill(arena, shape->is_nested ? nested : linked, shape));
    code = text_of(text_replace(arena, code, "$suffix", suffix));
    buffer_add_string(glue, text_replace(arena, code, "$type", node));
}

/* Declares judge_type_SUFFIX, and starts the declaration of judge_SUFFIX, which holds the value. */
static void declare(const GlueCall *call, const char *suffix, const Declared *declared, Type type,
                    const Declared *row_sizes) {
    Arena *arena = call->glue->arena;
    const char *item = item_type(arena, declared);
    const char *variable_type = is_pointer(declared) ? "void *" : item;
    const char *node = "0";
    if (type_has_nodes(type)) {
        node = string_printf(arena, "&judge_node_%s", suffix);
        declare_layout(call->glue, suffix, item, type.shape);
    }
    buffer_printf(call->glue, "JudgeType judge_type_%s = {{%s}, %d, %s, %s, sizeof(%s)};\n", suffix,
                  describe_item(arena, type.base, item), type.depth, node,
                  row_width(call, declared),
                  row_sizes ? item_type(arena, row_sizes) : "JudgeLength");
    buffer_printf(call->glue, "%s judge_%s", variable_type, suffix);
}

static void read_arguments(const GlueCall *call) {
    const Parameters *arguments = &call->entry->reading.signature.parameters;
    for (size_t at = 0; at < call->parameters->count; at++) {
        if (call->uses[at].role != ROLE_VALUE) {
            continue;
        }
        size_t i = call->uses[at].argument;
        const char *suffix = string_printf(call->glue->arena, "%zu", i);
        declare(call, suffix, &call->parameters->items[at], arguments->items[i].type,
                find_use(call, ROLE_ROW_SIZES, i));
        buffer_printf(call->glue,
                      ";\nJudgeSizes judge_sizes_%zu = "
                      "judge_read_argument(\"%s\", &judge_type_%zu, (void *)&judge_%zu);\n",
                      i, arguments->items[i].name, i, i);
    }
}

/* Returns the call as an expression. The function's name is in parentheses, so that a macro of the
 * same name is not expanded. */
static const char *call_expression(const GlueCall *call) {
    static const struct {
        const char *before_index;
        const char *after_index; /* NULL where it belongs to no argument */
    } passed[] = {
        [ROLE_VALUE] = {"judge_", ""},
        [ROLE_COUNT] = {"judge_sizes_", ".count"},
        [ROLE_ROW_SIZES] = {"judge_sizes_", ".row_sizes"},
        [ROLE_COLUMNS] = {"judge_sizes_", ".columns"},
        [ROLE_ANSWER_COUNT] = {"&judge_count", NULL},
        [ROLE_ANSWER_ROW_SIZES] = {"&judge_row_sizes", NULL},
        [ROLE_SELF] = {"judge_self", NULL},
    };
    Buffer text = {.arena = call->glue->arena};
    buffer_printf(&text, "(%s%s)(", call->scope, call->function->name);
    for (size_t i = 0; i < call->parameters->count; i++) {
        CUse use = call->uses[i];
        buffer_printf(&text, "%s%s(%s", i ? ", " : "",
                      is_pointer(&call->parameters->items[i]) ? "JUDGE_POINTER" : "",
                      passed[use.role].before_index);
        if (passed[use.role].after_index) {
            buffer_printf(&text, "%zu%s", use.argument, passed[use.role].after_index);
        }
        buffer_add_char(&text, ')');
    }
    buffer_add_char(&text, ')');
    return buffer_string(&text);
}

static void declare_outputs(const GlueCall *call) {
    Arena *arena = call->glue->arena;
    const Declared *count = find_use(call, ROLE_ANSWER_COUNT, 0);
    const Declared *row_sizes = find_use(call, ROLE_ANSWER_ROW_SIZES, 0);
    buffer_printf(call->glue, "%s judge_count = 0;\n%s *judge_row_sizes = 0;\n",
                  count ? item_type(arena, count) : "JudgeLength",
                  row_sizes ? item_type(arena, row_sizes) : "JudgeLength");
}

static void call_and_answer(const GlueCall *call) {
    const Reading *reading = &call->entry->reading;
    Type type = reading->signature.result;
    if (type.base == TYPE_VOID || call->entry->signature.result.base == TYPE_VOID) {
        buffer_printf(call->glue, "%s;\njudge_write_no_answer();\n", call_expression(call));
        return;
    }
    const Declared *result = &call->function->result;
    declare(call, "answer", result, type, find_use(call, ROLE_ANSWER_ROW_SIZES, 0));
    buffer_printf(call->glue, " = (__typeof__(judge_answer))%s;\n", call_expression(call));
    buffer_printf(call->glue, "JudgeSizes judge_sizes_answer = %s;\n",
                  reading->needs_answer_size ? "judge_sizes_expected"
                                             : "{(JudgeCount)judge_count, -1, judge_row_sizes}");
    buffer_add_string(
        call->glue, "judge_write_answer(&judge_type_answer, &judge_answer, judge_sizes_answer);\n");
    if (reading->needs_answer_size) {
        buffer_add_string(
            call->glue, "judge_check_answer(judge_answer, judge_sizes_answer, judge_item_size);\n");
    }
}

/* Prepares for an answer that has no length of its own. This comes before the arguments are
 * allocated, because the solver may return one of them. */
static void read_answer_sizes(const GlueCall *call) {
    Type type = call->entry->reading.signature.result;
    bool holds_pointers = type.base == TYPE_STRING || type_has_nodes(type);
    buffer_printf(call->glue,
                  "JudgeSizes judge_sizes_expected = judge_read_answer_sizes();\n"
                  "JudgeSize judge_item_size = sizeof(%s);\n"
                  "judge_watch_answer(judge_sizes_expected, judge_item_size);\n",
                  holds_pointers ? "void *"
                                 : item_type(call->glue->arena, &call->function->result));
}

/* Adds the statements that read the entry's arguments and start the clock. */
static GlueCall begin_call(Buffer *glue, const Entry *entry, const char *scope) {
    const CPrototype *prototype = entry->reading.detail;
    const Function *function = prototype->function;
    GlueCall call = {glue, entry, scope, function, &function->parameters, prototype->uses};
    buffer_add_string(glue, "#undef count\n#undef columns\n#undef row_sizes\n");
    if (entry->reading.needs_answer_size) {
        read_answer_sizes(&call);
    }
    read_arguments(&call);
    declare_outputs(&call);
    buffer_add_string(glue, "judge_start_call();\n");
    return call;
}

void c_add_function_call(Buffer *glue, const Plan *plan, const Entry *entry, const char *scope) {
    /* The first function of a round trip may return NULL, which the second then gets. */
    buffer_add_string(glue, plan->is_round_trip ? "judge_accept_null_strings();\n" : "");
    GlueCall call = begin_call(glue, entry, scope);
    call_and_answer(&call);
    FOR_EACH(index, &plan->sent_back) {
        buffer_printf(glue, "judge_write_answer(&judge_type_%d, &judge_%d, judge_sizes_%d);\n",
                      *index, *index, *index);
    }
}

/* The sites call the class's Free function last, so a fault in it counts here too. */
static void add_release(Buffer *glue, const Job *job) {
    const char *class_name = job->plan->class_name;
    bool is_called = LIST_ANY(entry, &job->plan->entries,
                              entry->function && c_is_member(entry->function, class_name, "free"));
    const Function *release =
        LIST_FIND(each, &job->source->outline.functions,
                  each->parameters.count == 1 && c_is_member(each, class_name, "free"));
    if (release && !is_called) {
        buffer_printf(glue, "(%s)(judge_self);\n", release->name);
    }
}

static void add_design(Buffer *glue, const Job *job) {
    const Entries *entries = &job->plan->entries;
    /* The search for leaks keeps all that the glue's frame has pointed to, so this is not in it. */
    buffer_add_string(glue, job->reports_leaks ? "static " : "");
    buffer_add_string(glue, "void *judge_self = 0;\n"
                            "JudgeSize judge_calls = judge_read_index();\n"
                            "while (judge_calls--) switch (judge_read_index()) {\n");
    for (size_t i = 0; i < entries->count; i++) {
        if (!entries->items[i].function) {
            buffer_printf(glue, "#error \"%s has no Create function\"\n", job->plan->class_name);
            continue;
        }
        buffer_printf(glue, "case %zu: {\n", i);
        GlueCall call = begin_call(glue, &entries->items[i], "");
        if (i == 0) {
            buffer_printf(glue, "judge_self = %s;\njudge_write_no_answer();\n",
                          call_expression(&call));
        } else {
            call_and_answer(&call);
        }
        buffer_add_string(glue, "break;\n}\n");
    }
    buffer_add_string(glue, "}\n");
    add_release(glue, job);
    buffer_add_string(glue, "judge_self = 0;\n");
}

/* If there are several entries, the input starts with the index of one. */
static void add_functions(Buffer *glue, const Plan *plan) {
    buffer_add_string(glue, plan->tracks_nodes ? "judge_track_nodes();\n" : "");
    buffer_printf(glue, "switch (%s) {\n", plan->entries.count > 1 ? "judge_read_index()" : "0");
    FOR_EACH(entry, &plan->entries) {
        buffer_printf(glue, "case %td: {\n", entry - plan->entries.items);
        c_add_function_call(glue, plan, entry, "");
        buffer_add_string(glue, "break;\n}\n");
    }
    buffer_add_string(glue, "}\n");
}

void c_add_glue(Buffer *glue, const Job *job) {
    const Shape *nested = &shape_table[SHAPE_NESTED];
    if (plan_has_shape(job->plan, nested)) {
        const char *template = shape_template_named(glue->arena, "c/driver/nested_glue.h.tmpl");
        buffer_add_string(glue, shape_fill(glue->arena, template, nested));
    }
    /* This spares the compiler a second copy of the solver, inlined here. A function that is itself
     * declared `inline` may have no other copy. */
    if (job->plan->kind == PLAN_FUNCTION && !text_find(job->source->text, "inline") &&
        job->source->locals.count == 0 && !compiler_is_clang(job->tools)) {
        buffer_add_string(glue, "__attribute__((__optimize__(\"O0\")))\n");
    }
    buffer_add_string(glue, "void judge_call(void) {\n");
    if (job->plan->kind == PLAN_DESIGN) {
        add_design(glue, job);
    } else {
        add_functions(glue, job->plan);
    }
    buffer_add_string(glue, "}\n");
}

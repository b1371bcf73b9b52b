/* C++. A function is given all of the standard library and `using namespace std`, from a
 * precompiled header. c/c_build.h has the rest of the build, which C shares. */
#include "base/embedded.h"
#include "language/c/c_build.h"
#include "language/c/c_glue.h"
#include "language/c/c_messages.h"
#include "language/c/c_outline.h"
#include "language/c/c_readings.h"
#include "language/shape_template.h"

#define ALL_HEADERS "bits/stdc++.h"
#define PRECOMPILED "precompiled/" ALL_HEADERS ".gch"

static bool includes_all_headers(const Job *job) {
    return strings_contain(&job->source->imports, "<" ALL_HEADERS ">") ||
           strings_contain(&job->source->imports, ALL_HEADERS);
}

static Recipe prebuilt_recipe(Arena *arena, const Job *job) {
    Recipe prebuilt = prebuilt_start(arena, job);
    if (job->plan->kind == PLAN_PROGRAM && !includes_all_headers(job)) {
        return prebuilt;
    }
    recipe_add_driver(arena, &prebuilt, "cpp/driver/judge_driver.hpp");
    STRINGS_ADD(arena, &prebuilt.outputs, "judge_driver.hpp");
    prebuilt_add_object(arena, &prebuilt, job, "c++", "cpp/driver/exceptions.cpp");
    prebuilt_add_object(arena, &prebuilt, job, "c++", "cpp/driver/streams.cpp");
    prebuilt_add_object(arena, &prebuilt, job, "c", "cpp/driver/no_streams.c");
    /* gcc takes the precompiled header if it is valid. Otherwise it takes the plain one beside it,
     * which includes the library's own. */
    recipe_add_file(arena, &prebuilt, "precompiled/" ALL_HEADERS,
                    embedded_text("language/cpp/driver/pass_on.hpp"));
    prebuilt_add_precompiled(arena, &prebuilt, job, ALL_HEADERS, PRECOMPILED);
    STRINGS_ADD(arena, &prebuilt.outputs, "precompiled");
    return prebuilt;
}

/* clang can only be told to start with the header, so a program must start with it itself. */
static void use_precompiled_header(const Job *job, Argv *options) {
    bool is_program = job->plan->kind == PLAN_PROGRAM;
    if (!compiler_is_clang(job->tools)) {
        argv_add(options, "-isystem {prebuilt}/precompiled");
        argv_add_if(options, !is_program, "-include " ALL_HEADERS);
    } else if (!is_program ||
               text_starts_with(text_trim(job->source->text), "#include <" ALL_HEADERS ">")) {
        argv_add(options, "-include-pch {prebuilt}/" PRECOMPILED);
    }
}

static void add_glue(const Job *job, CBuildAttempt *attempt) {
    const char *streams = "cin cout cerr clog wcin wcout wcerr wclog";
    bool has_streams = LIST_ANY(word, &job->source->words, text_is_one_of(text_of(*word), streams));
    cpp_add_glue(&attempt->glue, job);
    buffer_add_string(&attempt->prelude, "#include <judge_driver.hpp>\n");
    argv_add(&attempt->objects, "{prebuilt}/exceptions.o");
    argv_add(&attempt->objects, has_streams ? "{prebuilt}/streams.o" : "{prebuilt}/no_streams.o");
    argv_add_if(&attempt->options, !has_streams,
                "-Wl,--wrap=_ZNSt8ios_base4InitC1Ev,--wrap=_ZNSt8ios_base4InitD1Ev");
}

/* A supplied ListNode also has the links of the `Node` of a circular list, which ranks higher. */
#define KEEP_OWN_LAYOUT                                                                            \
    "namespace judge_driver {\n"                                                                   \
    "inline JudgeNode layout(const $node *node, LastShape) { return layout(node, Rank<$row>()); "  \
    "}\n"                                                                                          \
    "}\n"

static void add_layouts(Buffer *prelude, const Job *job, const Outline *whole) {
    Arena *arena = prelude->arena;
    const char *layout = shape_template_named(arena, "cpp/driver/layout.hpp.tmpl");
    FOR_ALL_SHAPES(shape) {
        if (shape->is_nested || !job_has_shape(job, shape)) {
            continue;
        }
        buffer_add_string(prelude, shape_fill(arena, layout, shape));
        if (job->source->outline.node_shape && prelude_supplies(job, whole, shape)) {
            buffer_add_string(prelude, shape_fill(arena, KEEP_OWN_LAYOUT, shape));
        }
    }
}

/* `header` is the line that brings in the standard library, or "" where a flag does. */
static CBuildAttempt make_attempt(Arena *arena, const Job *job, const Outline *whole, Supply supply,
                                  const char *header) {
    CBuildAttempt attempt = attempt_start(arena, job);
    buffer_add_string(&attempt.prelude, "#pragma GCC system_header\n");
    prelude_add_nodes(&attempt.prelude, job, whole);
    if (plan_has_calls(job->plan)) {
        add_glue(job, &attempt);
        add_layouts(&attempt.prelude, job, whole);
    }
    if (supply != SUPPLY_NOTHING) {
        buffer_printf(&attempt.prelude, "%s#include <cassert>\nusing namespace std;\n", header);
    }
    if (supply == SUPPLY_YIELDING) {
        /* In a namespace, the solver's names hide all others. */
        buffer_add_string(&attempt.prelude, "namespace judge_own {\n");
        buffer_add_string(&attempt.glue, "}\n");
    }
    return attempt;
}

static bool solver_recipes(Arena *arena, const Job *job, Recipes *recipes, Error *error) {
    (void)error;
    Outline whole = job_whole_outline(arena, job);
    bool has_own_names = whole.defined.count > strings_contain(&whole.defined, "Solution");
    Supply first = c_first_supply(job);
    for (Supply supply = first; supply <= SUPPLY_NOTHING; supply++) {
        if (supply == SUPPLY_YIELDING && !has_own_names) {
            continue;
        }
        CBuildAttempt attempt = make_attempt(arena, job, &whole, supply, "");
        /* A last attempt after others has nothing of judge's, so not this header either. */
        if (supply != SUPPLY_NOTHING || (supply == first && includes_all_headers(job))) {
            use_precompiled_header(job, &attempt.options);
        }
        attempt_add_recipes(arena, job, &attempt, recipes);
    }
    return true;
}

static CBuildAttempt make_check(Arena *arena, const Job *job, const Outline *whole, Supply supply) {
    return make_attempt(arena, job, whole, supply, "#include <" ALL_HEADERS ">\n");
}

static Recipes warning_checks(Arena *arena, const Job *job) {
    return c_warning_checks(arena, job, make_check);
}

const Language language_cpp = {
    .name = "cpp",
    .reports_exceptions = true,
    .extensions = ARRAY_OF(".cpp", ".cc", ".cxx", ".c++"),
    .tools = {&cpp_compiler},
    .staged_name = "judge_solver.cpp",
    .self_test =
        "struct Solution {\n"
        "    int f(int x) { vector<int> v{x, 1}; return accumulate(v.begin(), v.end(), 0); }\n"
        "};\n",
    .import_advice =
        "a name from the library needs its #include, and std:: or `using namespace std;`",
    .header_extensions =
        ARRAY_OF(".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tpp"),
    .kattis_names = "cppgmp",
    .alias_extensions = ".C .c++",
    .read_outline = cpp_read_outline,
    .code_marks = ARRAY_OF("public:", "vector<", "using namespace"),
    .code_mark_rank = 4,
    .readings = cpp_readings,
    .prebuilt = prebuilt_recipe,
    .recipes = solver_recipes,
    .warning_checks = warning_checks,
    C_FAMILY_FIELDS,
};

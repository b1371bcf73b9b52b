#include "base/embedded.h"
#include "base/path.h"
#include "language/c/c_build.h"
#include "language/c/c_compiler.h"
#include "language/c/c_glue.h"
#include "language/c/c_messages.h"
#include "language/c/c_outline.h"
#include "language/c/c_readings.h"

#define STAGED_NAME "judge_solver.cpp"
#define EVERYTHING "bits/stdc++.h"
#define PRECOMPILED "precompiled/" EVERYTHING ".gch"

static bool includes_everything(const Job *job) {
    return strings_contain(&job->source->imports, "<" EVERYTHING ">") ||
           strings_contain(&job->source->imports, EVERYTHING);
}

/* gcc takes the precompiled header where it is valid, and else the one beside it, which passes the
 * search on to the library's. */
static void add_precompiled_header(Arena *arena, Recipe *kit, const Job *job) {
    recipe_add_file(arena, kit, "precompiled/" EVERYTHING,
                    embedded_text("language/cpp/driver/pass_on.hpp"));
    kit_precompile(arena, kit, job, EVERYTHING, PRECOMPILED);
    STRINGS_ADD(arena, &kit->outputs, "precompiled");
}

static Recipe cpp_kit(Arena *arena, const Job *job) {
    Recipe kit = kit_start(arena, job);
    if (job->plan->kind == PLAN_PROGRAM && !includes_everything(job)) {
        return kit;
    }
    recipe_add_driver(arena, &kit, "cpp/driver/judge_driver.hpp");
    STRINGS_ADD(arena, &kit.outputs, "judge_driver.hpp");
    kit_add_object(arena, &kit, job, "c++", "cpp/driver/exceptions.cpp");
    kit_add_object(arena, &kit, job, "c++", "cpp/driver/streams.cpp");
    kit_add_object(arena, &kit, job, "c", "cpp/driver/no_streams.c");
    add_precompiled_header(arena, &kit, job);
    return kit;
}

/* clang can only be told to start with the header, so a program must start with it itself. */
static void use_precompiled_header(Arena *arena, const Job *job, Attempt *attempt) {
    bool is_program = job->plan->kind == PLAN_PROGRAM;
    if (!compiler_is_clang(job->tools)) {
        STRINGS_ADD(arena, &attempt->options, "-isystem",
                    path_join(arena, job->kit, "precompiled"));
        if (!is_program) {
            STRINGS_ADD(arena, &attempt->options, "-include", EVERYTHING);
        }
    } else if (!is_program ||
               text_starts_with(text_trim(job->source->text), "#include <" EVERYTHING ">")) {
        STRINGS_ADD(arena, &attempt->options, "-include-pch",
                    path_join(arena, job->kit, PRECOMPILED));
    }
}

static bool names_a_stream(const Source *source) {
    static const char *const streams[] = {"cin",  "cout",  "cerr",  "clog",
                                          "wcin", "wcout", "wcerr", "wclog"};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        if (strings_contain(&source->words, streams[i])) {
            return true;
        }
    }
    return false;
}

static void add_glue(Arena *arena, const Job *job, Attempt *attempt) {
    cpp_add_glue(&attempt->glue, job);
    buffer_add_string(&attempt->prelude, "#include <judge_driver.hpp>\n");
    STRINGS_ADD(arena, &attempt->objects, "exceptions.o");
    if (names_a_stream(job->source)) {
        STRINGS_ADD(arena, &attempt->objects, "streams.o");
    } else {
        STRINGS_ADD(arena, &attempt->objects, "no_streams.o");
        STRINGS_ADD(arena, &attempt->options,
                    "-Wl,--wrap=_ZNSt8ios_base4InitC1Ev,--wrap=_ZNSt8ios_base4InitD1Ev");
    }
}

static void add_function_recipes(Arena *arena, const Job *job, const Outline *whole, Supply supply,
                                 Recipes *recipes) {
    Attempt attempt = attempt_start(arena, STAGED_NAME);
    buffer_add_string(&attempt.prelude, "#pragma GCC system_header\n");
    if (job->plan->kind != PLAN_CHECK) {
        add_glue(arena, job, &attempt);
    }
    prelude_add_nodes(&attempt.prelude, job, whole);
    if (supply != SUPPLY_NOTHING) {
        use_precompiled_header(arena, job, &attempt);
        buffer_add_string(&attempt.prelude, "#include <cassert>\nusing namespace std;\n");
    } else if (job->strict.is_on && includes_everything(job)) {
        use_precompiled_header(arena, job, &attempt);
    }
    if (supply == SUPPLY_YIELDING) {
        /* In a namespace, the solver's names hide all others. */
        buffer_add_string(&attempt.prelude, "namespace judge_own {\n");
        buffer_add_string(&attempt.glue, "}\n");
    }
    attempt_add_recipes(arena, job, &attempt, recipes);
}

static bool cpp_recipes(Arena *arena, const Job *job, Recipes *recipes, Error *error) {
    (void)error;
    if (job->plan->kind == PLAN_PROGRAM) {
        Attempt attempt = attempt_start(arena, STAGED_NAME);
        if (includes_everything(job)) {
            use_precompiled_header(arena, job, &attempt);
        }
        attempt_add_recipes(arena, job, &attempt, recipes);
        return true;
    }
    Outline whole = c_whole_outline(arena, job->source, outline_cpp);
    bool has_own_names = whole.defined.count > strings_contain(&whole.defined, "Solution");
    if (!job->strict.is_on) {
        add_function_recipes(arena, job, &whole, SUPPLY_ALL, recipes);
    }
    if (!job->strict.is_on && has_own_names) {
        add_function_recipes(arena, job, &whole, SUPPLY_YIELDING, recipes);
    }
    add_function_recipes(arena, job, &whole, SUPPLY_NOTHING, recipes);
    return true;
}

static void add_supplied_check(Arena *arena, const Job *job, const Outline *whole, Supply supply,
                               Recipes *checks) {
    Attempt attempt = attempt_start(arena, STAGED_NAME);
    STRINGS_ADD(arena, &attempt.options, tool_fact(job->tools, "dialect"));
    buffer_add_string(&attempt.prelude, "#pragma GCC system_header\n");
    if (plan_has_calls(job->plan)) {
        add_glue(arena, job, &attempt);
    }
    prelude_add_nodes(&attempt.prelude, job, whole);
    if (supply != SUPPLY_NOTHING) {
        buffer_add_string(&attempt.prelude, "#include <" EVERYTHING ">\n#include <cassert>\n"
                                            "using namespace std;\n");
    }
    if (supply == SUPPLY_YIELDING) {
        buffer_add_string(&attempt.prelude, "namespace judge_own {\n");
        buffer_add_string(&attempt.glue, "}\n");
    }
    attempt_add_check(arena, job, &attempt, checks);
}

/* The file is checked as it is written, unless it does not compile without what is supplied, or in
 * the compiler's default dialect. */
static Recipes cpp_warning_checks(Arena *arena, const Job *job) {
    Recipes checks = {0};
    if (!compiler_warnings_are_errors(job)) {
        return checks;
    }
    Outline whole = c_whole_outline(arena, job->source, outline_cpp);
    if (job->plan->kind == PLAN_PROGRAM || !c_uses_supplied_nodes(&whole)) {
        Attempt as_written = attempt_start(arena, STAGED_NAME);
        attempt_add_check(arena, job, &as_written, &checks);
    }
    for (Supply supply = c_first_supply(job); supply <= SUPPLY_NOTHING; supply++) {
        add_supplied_check(arena, job, &whole, supply, &checks);
    }
    return checks;
}

extern const Starter starter_cpp;

const Language language_cpp = {
    .name = "cpp",
    .extensions = ARRAY_OF(".cpp", ".cc", ".cxx", ".c++"),
    .tools = {&cpp_compiler},
    .staged_name = STAGED_NAME,
    .self_test =
        "struct Solution {\n"
        "    int f(int x) { vector<int> v{x, 1}; return accumulate(v.begin(), v.end(), 0); }\n"
        "};\n",
    .starter = &starter_cpp,
    .import_advice =
        "a name from the library needs its #include, and std:: or `using namespace std;`",
    .header_extensions =
        ARRAY_OF(".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tpp"),
    .kattis_names = "cppgmp",
    .kattis_extensions = ".C .c++",
    .read_outline = outline_cpp,
    .code_marks = ARRAY_OF("public:", "vector<", "using namespace"),
    .code_mark_rank = 4,
    .readings = cpp_readings,
    .kit = cpp_kit,
    .recipes = cpp_recipes,
    .warning_checks = cpp_warning_checks,
    C_FAMILY_FIELDS,
};

/* A row with nothing but extensions and command lines, as a suite could give one. */
#include "language/language.h"
#include "language/starter.h"
#include "support/unit.h"

static const ToolSpec compiler = {.commands = ARRAY_OF("fpc")};

static const Language pascal = {
    .name = "pascal",
    .extensions = ARRAY_OF(".pas"),
    .tools = {&compiler},
    .staged_name = "judge_solver.pas",
    .build = ARRAY_OF("{tool}", "{flags}", "{sources}", "-o{program}"),
    .run = ARRAY_OF("{program}", "{source}", "{unknown}"),
    .environment = ARRAY_OF("HEAP={memory_bytes}"),
};

static Job job_of(void) {
    static Tool tools[TOOLS_PER_LANGUAGE] = {{.spec = &compiler, .path = "/opt/fpc"}};
    static NamedFile locals[] = {{.name = "-unit.pas"}, {.name = "table.inc"}};
    static const char *flags[] = {"-O2", "{tool}"};
    static Source source = {.locals = {locals, COUNT_OF(locals)}};
    return (Job){.language = &pascal,
                 .tools = tools,
                 .source = &source,
                 .flags = {flags, COUNT_OF(flags)},
                 .memory_limit_mb = 4096,
                 .built = "/built"};
}

START_TEST(the_build_is_one_step_that_keeps_everything) {
    Job job = job_of();
    Recipes recipes = {0};
    ck_assert(language_recipes(arena, &job, &recipes, &(Error){.arena = arena}));
    ck_assert_uint_eq(recipes.count, 1);
    const Recipe *recipe = recipes.items;
    ck_assert_uint_eq(recipe->files.count, 3);
    ck_assert_uint_eq(recipe->steps.count, 1);
    ck_assert_str_eq(strings_join(arena, &recipe->steps.items[0].command, " "),
                     "/opt/fpc -O2 {tool} ./judge_solver.pas ./-unit.pas -ojudge_program");
    ck_assert_str_eq(strings_join(arena, &recipe->outputs, " "), ".");
}

START_TEST(the_launch_starts_what_was_built) {
    Job job = job_of();
    Launch launch = language_launch(arena, &job);
    ck_assert_str_eq(strings_join(arena, &launch.command, " "),
                     "/built/judge_program /built/judge_solver.pas {unknown}");
    ck_assert_str_eq(strings_join(arena, &launch.environment, " "), "HEAP=4294967296");
    ck_assert(launch.mode == RUN_EXEC && launch.needs_tools);
}

START_TEST(a_placeholder_is_filled_once_and_its_value_is_not_split) {
    Job job = job_of();
    job.prebuilt = "/my {tool} cache";
    Argv argv = argv_start(arena, &job, "{prebuilt}/a.o {x}{tool}:{source} {tool {flags}");
    argv_add_if(&argv, false, "-g");
    argv_add_if(&argv, true, "-s -w");
    argv_printf(&argv, "%s", "{tool} x");
    ck_assert_str_eq(strings_join(arena, &argv.words, "|"),
                     "/my {tool} cache/a.o|{x}/opt/fpc:judge_solver.pas|{tool|-O2|{tool}|-s|-w|"
                     "{tool} x");
}

START_TEST(what_the_row_leaves_out_has_a_default) {
    Outline outline = language_outline(arena, &pascal, text_of("begin readln(x) end."));
    ck_assert(outline.is_program && !outline.functions.count && !outline.imports.count);
    Text log = text_of("Runtime error 200\n");
    ck_assert_ptr_null(language_explain_crash(arena, &pascal, &log));
    Job job = job_of();
    ck_assert_uint_eq(language_missing_import(arena, &job, log).size, 0);
    ck_assert_str_eq(starter_obstacle(arena, &pascal, &(Signatures){0}, false),
                     "runs programs only");
    const char *advice = "This cannot be made a comment.";
    ASSERT_TEXT(starter_program(arena, &pascal, &(Strings){&advice, 1}), "\n");
}

static const struct {
    const char *output;
    const char *result; /* the version, or the error */
} probes[] = {
    {"3.2.2\n", "Free Pascal 3.2.2"},
    {"a warning\nversion 3.10\n", "Free Pascal 3.10"},
    {"3.1.9\n", "/opt/fpc is Free Pascal 3.1.9, and 3.2 or later is needed"},
    {"usage: fpc\n", "/opt/fpc does not behave like Free Pascal"},
};

START_TEST(a_probe_gives_the_version) {
    ToolSpec spec = {.title = "Free Pascal", .oldest = "3.2", .probe = ARRAY_OF("-iV")};
    Tool tool = {.spec = &spec, .path = "/opt/fpc"};
    Error error = {.arena = arena};
    bool works = tool_examine(arena, text_of(probes[_i].output), &tool, &error);
    ck_assert_str_eq(works ? tool.version : error.cause, probes[_i].result);
}

START_TEST(a_tool_needs_no_probe) {
    Tool tool = {.spec = &compiler, .path = "/opt/fpc"};
    ck_assert(tool_examine(arena, text_of(""), &tool, &(Error){.arena = arena}));
    ck_assert_str_eq(tool.version, "fpc");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_build_is_one_step_that_keeps_everything);
    tcase_add_test(tests, the_launch_starts_what_was_built);
    tcase_add_test(tests, a_placeholder_is_filled_once_and_its_value_is_not_split);
    tcase_add_test(tests, what_the_row_leaves_out_has_a_default);
    ADD_TABLE_TEST(tests, a_probe_gives_the_version, probes);
    tcase_add_test(tests, a_tool_needs_no_probe);
}

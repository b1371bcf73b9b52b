#include "cli/options.h"
#include "cli/rerun.h"
#include "report/format.h"
#include "support/unit.h"

static bool parse(const char *line, Options *options, Error *error) {
    Strings arguments = {0};
    Text rest = text_of(line);
    while (rest.size) {
        bool is_quoted = text_starts_with(rest, "'");
        Text word = {0};
        rest = text_skip(rest, is_quoted);
        text_split(&rest, is_quoted ? '\'' : ' ', &word);
        rest = text_trim(rest);
        LIST_PUSH(arena, &arguments, text_copy(arena, word));
    }
    return options_parse(arena, &arguments, options, error);
}

static Options parsed(const char *line) {
    Options options;
    Error error = {.arena = arena};
    ck_assert_msg(parse(line, &options, &error), "%s: %s", line, error.cause);
    return options;
}

static const char *const spellings[] = {
    "judge run p -j 4 -v --mode program",      "judge -j4 --mode=PROGRAM run -v p",
    "judge run -vj4 --mode program -- p",      "judge --jobs=4 --verbose --mode program run p",
    "judge run p -j 1 -j=4 -v --mode program",
};

START_TEST(flags_have_several_spellings) {
    Options options = parsed(spellings[_i]);
    ck_assert_str_eq(options.command->name, "run");
    ck_assert_str_eq(strings_join(arena, &options.words, " "), "p");
    ck_assert_int_eq(options.workers, 4);
    ck_assert_str_eq(options.mode, "program");
    ck_assert(options.verbose);
}
END_TEST

START_TEST(values_and_words_may_look_like_flags) {
    Options options = parsed("judge run --case -1 --report a.json --report=b=.json -- -v --");
    ck_assert_str_eq(options.case_glob, "-1");
    ck_assert_str_eq(strings_join(arena, &options.reports, " "), "a.json b=.json");
    ck_assert_str_eq(strings_join(arena, &options.words, " "), "-v --");
}
END_TEST

static const char *const refusals[][2] = {
    {"judge rnu", "did you mean \"run\"?"},
    {"judge a.py", "judge run a.py"},
    {"judge frobnicate", "the commands are run, "},
    {"judge --format csv list", "`judge list` has no --format csv; it must be one of: text, json"},
    {"judge run --failfast", "did you mean --fail-fast?"},
    {"judge run -debug", "did you mean --debug?"},
    {"judge run --lang c", "did you mean --language?"},
    {"judge run -x", "unknown flag -x"},
    {"judge run --case", "--case needs a value"},
    {"judge run --case=", "--case needs a value"},
    {"judge run --case a --case b", "only once"},
    {"judge run --debug=yes", "takes no value"},
    {"judge run -j 0", "from 1 to 1024"},
    {"judge run -j -2", "from 1 to 1024"},
    {"judge run --time-limit 2s", "not \"2s\""},
    {"judge run --memory-limit 99999999999999999999", "whole number"},
    {"judge run --format pdf", "one of: text, json"},
    {"judge run -v -q", "contradict"},
    {"judge --debug list", "--debug does not apply to `judge list`"},
    {"judge run --out grades", "--out does not apply to `judge run`"},
    {"judge grade class --student s", "--student does not apply to `judge grade`"},
};

START_TEST(bad_usage_is_refused_with_the_reason) {
    Options options;
    Error error = {.arena = arena};
    ck_assert(!parse(refusals[_i][0], &options, &error));
    ASSERT_CONTAINS(error.cause, refusals[_i][1]);
}
END_TEST

START_TEST(every_example_parses_as_its_command) {
    for (const Command *command = commands; command->name; command++) {
        ck_assert_ptr_nonnull(command->examples->line);
        for (const Example *example = command->examples; example->line; example++) {
            ck_assert_ptr_eq(parsed(example->line).command, command);
        }
    }
}
END_TEST

static const struct {
    const char *typed;
    const char *solver;
    bool is_own_solver;
    const char *rerun;
} reruns[] = {
    {"judge run -j2 -v --case x* --report r.json", "a.c", true, "judge run a.c --case 'x 1'"},
    {"build/judge run p a.c -C s --debug --time-limit=5", "a.c", false,
     "build/judge -C s run p a.c --debug --time-limit 5 --case 'x 1'"},
    {"judge run a.c --cases p.json", "a.c", false, "judge run a.c --cases p.json --case 'x 1'"},
    {"judge run p --cases t", "a.c", true, "judge run p a.c --cases t --case 'x 1'"},
    {"judge run p -- -a.c", "-a.c", false, "judge run --case 'x 1' -- p -a.c"},
};

START_TEST(a_rerun_keeps_what_decides_the_verdict) {
    Options options = parsed(reruns[_i].typed);
    Run run = {.problem = "p", .solver = reruns[_i].solver};
    run.is_own_solver = reruns[_i].is_own_solver;
    Target target = {.id = "p", .cases_path = options.cases_path};
    target.settings_id = strings_contain(&options.words, "p") ? "p" : NULL;
    LIST_PUSH(arena, &target.solvers, (SourceFile){.path = run.solver, .name = run.solver});
    const char *command = rerun_command(arena, &options, &(Targets){&target, 1}, &run, "x 1");
    ck_assert_str_eq(command, reruns[_i].rerun);
}
END_TEST

START_TEST(the_help_of_report_names_every_extension) {
    const char *help = flag_help(arena, flag_named(text_of("--report"), NULL));
    Strings names = format_names(arena);
    FOR_EACH(name, &names) {
        const char *extension = format_named(*name)->extension;
        if (extension) {
            ASSERT_CONTAINS(help, extension);
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_help_of_report_names_every_extension);
    ADD_TABLE_TEST(tests, flags_have_several_spellings, spellings);
    tcase_add_test(tests, values_and_words_may_look_like_flags);
    ADD_TABLE_TEST(tests, bad_usage_is_refused_with_the_reason, refusals);
    tcase_add_test(tests, every_example_parses_as_its_command);
    ADD_TABLE_TEST(tests, a_rerun_keeps_what_decides_the_verdict, reruns);
}

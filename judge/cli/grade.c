/* `judge grade`: shows how far the grading is, then writes the reports and prints the table. */
#include <math.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/unicode.h"
#include "cli/class_files.h"
#include "cli/flag_values.h"
#include "cli/report_inputs.h"
#include "grade/earlier_grade.h"
#include "grade/grading.h"
#include "grade/roster/site_files.h"
#include "grade/roster/worksheet_status.h"
#include "grade/slurm/slurm.h"
#include "process/interrupt.h"
#include "report/format.h"
#include "report/html/html_student.h"
#include "report/terminal/class_text.h"
#include "suite/layout.h"

enum {
    /* An estimate from fewer submissions, or less time, would only jump about. */
    ESTIMATE_RUNS = 2,
    ESTIMATE_US = 1000 * 1000,
};

typedef struct Marking {
    Arena *arena;
    Console *console;
    const Options *options;
    const Format *format;
    Suite suite;
    Shard shard;
    Grading grading;
    int64_t start_us;

    /* The pace is taken from here on: what was reused before says nothing of it. */
    int64_t paced_from_us;
    size_t paced_from_run;
} Marking;

static const char *duration_text(Arena *arena, int64_t microseconds) {
    long seconds = lround(ceil((double)microseconds / 1e6));
    return seconds < 100 ? string_printf(arena, "%ld s", seconds)
                         : string_printf(arena, "%ld min", (seconds + 30) / 60);
}

static void add_estimate(Marking *marking, const Progress *progress, Buffer *line) {
    int64_t now_us = clock_now_us();
    if (progress->cases_done == 0 || !marking->paced_from_us) {
        marking->paced_from_us = now_us;
        marking->paced_from_run = progress->runs_done;
    }
    int64_t spent_us = now_us - marking->paced_from_us;
    int64_t done = (int64_t)(progress->runs_done - marking->paced_from_run);
    int64_t left = (int64_t)(progress->runs_total - progress->runs_done);
    if (done >= ESTIMATE_RUNS && spent_us >= ESTIMATE_US) {
        buffer_printf(line, ", about %s left", duration_text(line->arena, spent_us / done * left));
    }
}

static void on_progress(void *context, const Progress *progress) {
    SCOPED_ARENA(scratch);
    Marking *marking = context;
    Buffer line = {.arena = &scratch};
    buffer_printf(&line, "%s  %zu/%zu submissions",
                  duration_text(&scratch, clock_now_us() - marking->start_us), progress->runs_done,
                  progress->runs_total);
    if (marking->grading.is_rerunning) {
        buffer_add_string(&line, " near the time limit run again, alone");
    } else {
        add_estimate(marking, progress, &line);
    }
    if (progress->solver) {
        buffer_printf(&line, "  %s", printable_line(&scratch, progress->solver));
    }
    console_show_progress(marking->console, buffer_string(&line));
}

static void on_error(void *context, const LoadError *error) {
    const Marking *marking = context;
    console_print_description(marking->console, error->message);
}

static void on_warning(void *context, const char *message) {
    const Marking *marking = context;
    if (!marking->grading.is_rerunning) {
        console_print_warning(marking->console, message);
    }
}

static bool select_problems(Marking *marking, Error *error) {
    const Strings *words = &marking->options->words;
    Selection selection = {.words = {words->items + 1, words->count - 1}};
    Targets *targets = &marking->grading.targets;
    if (!suite_find(marking->arena, &marking->suite, error)) {
        return false;
    }
    if (!marking->suite.root) {
        return error_set(error, "there is no suite here to grade against: run this in the folder "
                                "that has problems/ and testcases/, or name it with -C DIR");
    }
    FOR_EACH(word, &selection.words) {
        if (!layout_has_problem(marking->suite.root, *word) && path_exists(*word)) {
            return error_set(error,
                             "%s is not a problem: `judge grade` takes one folder or archive of "
                             "submissions, and then only problems' ids",
                             *word);
        }
    }
    return suite_select(marking->arena, &marking->suite, &selection, targets, error) &&
           (targets->count || error_set(error, "the suite has no problems to grade"));
}

static bool check_usage(Marking *marking, Error *error) {
    const Options *options = marking->options;
    if (options->words.count == 0 || !options->out || !options->out[0]) {
        return error_set(error, "name the submissions and a folder for the grades, as in "
                                "`judge grade submissions.zip --out grades`");
    }
    if (options->column && !options->roster) {
        return error_set(error, "--column names a column of the roster, so it needs --roster");
    }
    if (options->slurm_shards && options->shard) {
        return error_set(error, "--slurm makes its own shards, so it does not go with --shard");
    }
    Strings *batches = &marking->grading.batches;
    LIST_PUSH(marking->arena, batches, options->words.items[0]);
    strings_add_all(marking->arena, batches, &options->added);
    FOR_EACH(batch, batches) {
        if (!path_exists(*batch)) {
            return error_from_errno(error, "cannot read the submissions at %s", *batch);
        }
    }
    if (!shard_parse(options->shard, &marking->shard, error) || !select_problems(marking, error)) {
        return false;
    }
    FOR_EACH(batch, batches) {
        if (!output_dir_check_place(options->out, marking->suite.root, *batch, error) ||
            !output_dir_check_input(options->out, *batch, "a batch of submissions", error)) {
            return false;
        }
    }
    return output_dir_check_input(options->out, options->roster, "the roster", error) &&
           output_dir_check_input(options->out, options->adjust, "the --adjust file", error) &&
           adjustments_read(marking->arena, options->adjust, options->late,
                            &marking->grading.adjustments, error);
}

static void on_slurm_progress(void *context, const char *line) {
    const Marking *marking = context;
    console_show_progress(marking->console, line);
}

static Strings arguments_for_nodes(Arena *arena, const Options *options) {
    Strings arguments = {0};
    STRINGS_ADD(arena, &arguments, "grade", "--out", options->out);
    if (options->roster) {
        STRINGS_ADD(arena, &arguments, "--roster", options->roster);
    }
    if (options->adjust) {
        /* A task applies none of it, but must keep the file from the solvers. */
        STRINGS_ADD(arena, &arguments, "--adjust", options->adjust);
    }
    FOR_EACH(layout, &options->layouts) {
        STRINGS_ADD(arena, &arguments, "--layout", *layout);
    }
    FOR_EACH(batch, &options->added) {
        STRINGS_ADD(arena, &arguments, "--add", *batch);
    }
    strings_add_all(arena, &arguments, &options->kept);
    STRINGS_ADD(arena, &arguments, "--");
    strings_add_all(arena, &arguments, &options->words);
    return arguments;
}

/* The submissions are read here first, so that a fault in them does not wait in the queue. */
static bool grade_on_cluster(Marking *marking, Results *results, Error *error) {
    const Options *options = marking->options;
    size_t students = 0;
    if (!grading_count_students(&marking->grading, &students, error)) {
        return false;
    }
    SlurmJob order = {
        .output_dir = marking->grading.output_dir,
        .shards = students < (size_t)options->slurm_shards ? (int)students : options->slurm_shards,
        .cpus = options->workers,
        .arguments = arguments_for_nodes(marking->arena, options),
        .context = marking,
        .on_progress = on_slurm_progress,
        .on_warning = on_warning,
    };
    if (!slurm_grade(marking->arena, &order, results, &marking->grading.code, error)) {
        return false;
    }
    FOR_EACH(load_error, &results->errors) {
        on_error(marking, load_error);
    }
    return true;
}

static bool grade_class(Marking *marking, const OutputDir *output_dir, Results *results,
                        Error *error) {
    const Options *options = marking->options;
    Grading *grading = &marking->grading;
    grading->arena = marking->arena;
    grading->suite = &marking->suite;
    grading->layouts = options->layouts;
    grading->roster = options->roster;
    grading->column = options->column;
    grading->shard = options->shard ? &marking->shard : NULL;
    grading->output_dir = output_dir;
    grading->options = engine_options(options);
    grading->observer = (Observer){marking, NULL, on_error, on_warning, on_progress};
    FOR_EACH(report, &options->reports) {
        STRINGS_ADD(marking->arena, &grading->options.secrets, path_real(marking->arena, *report));
    }
    return options->slurm_shards ? grade_on_cluster(marking, results, error)
                                 : grading_run(grading, results, error);
}

static void add_layouts(const Marking *marking, const Results *results, Buffer *text) {
    const Strings *batches = &marking->grading.batches;
    for (size_t i = 0; i < batches->count && i < results->layouts.count; i++) {
        buffer_printf(text, "layout of %s: %s\n", printable_line(text->arena, batches->items[i]),
                      results->layouts.items[i]);
    }
}

static void add_ending(const Marking *marking, const Results *results, Buffer *text) {
    add_layouts(marking, results, text);
    size_t cases = standing_of_runs(results).case_count;
    buffer_printf(text, "%s in %.2f s", counted_noun(text->arena, cases, "case"),
                  clock_seconds_since(marking->start_us));
    if (marking->grading.cases_reused) {
        buffer_printf(text, ", %zu of them reused from an earlier grade",
                      marking->grading.cases_reused);
    }
    const char *out = printable_line(text->arena, path_normal(text->arena, marking->options->out));
    buffer_printf(text, "\n\n  %s/" OUTPUT_GRADES "    the grades\n", out);
    buffer_printf(text, "  %s/" OUTPUT_INDEX "    your overview, with the hidden cases\n", out);
    buffer_printf(text, "  %s/" HTML_STUDENTS_FOLDER "/     a page to hand to each student\n", out);
    buffer_printf(text, "  %s/" OUTPUT_RESULTS "  all of it, for `judge report`\n", out);
}

static void print_results(const Marking *marking, const Results *results, bool is_published) {
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    if (marking->format->write) {
        marking->format->write(&text, results);
    } else if (is_published) {
        class_text_write(&text, results, &marking->console->out, verbosity_of(marking->options));
        add_ending(marking, results, &text);
    }
    console_print(marking->console, buffer_text(&text));
}

/* A program that reads standard output gets results that say what went wrong. */
static ExitCode give_up(const Marking *marking, const Error *error, ExitCode code) {
    Arena *arena = marking->arena;
    Results results = {0};
    LoadError entry = {NULL, text_printable(arena, text_of(error_describe(arena, error)))};
    LIST_PUSH(arena, &results.errors, entry);
    console_print_error(marking->console, error);
    print_results(marking, &results, false);
    return code;
}

/* One that lies in the output folder spares what a teacher has there, as the others do. */
static bool write_report(Publication *publication, const char *path, const Results *results,
                         Error *error) {
    SCOPED_ARENA(scratch);
    const char *name = output_dir_name_of(&scratch, publication->output_dir, path);
    if (!name) {
        return report_write(path, results, error);
    }
    return publish_file(publication, (OutputFile){name, report_text(&scratch, path, results)},
                        error);
}

static ExitCode publish(const Marking *marking, const OutputDir *output_dir,
                        const Results *results) {
    Error error = {.arena = marking->arena};
    ExitCode code = grading_exit_code(results);
    Publication publication = {
        .arena = marking->arena,
        .output_dir = output_dir,
        .keeps_grades = marking->grading.leaves_work_out,
    };
    LIST_PUSH(marking->arena, &publication.extra, earlier_grade_record(&marking->grading));
    const char *remarks = site_files_add(&publication, &marking->grading.class_roster, results);
    bool is_published = publish_reports(&publication, results, &error);
    if (!is_published) {
        error.cause = string_printf(
            marking->arena, "%s; the work is saved, so the same command will run nothing again",
            error.cause);
        console_print_error(marking->console, &error);
        code = EXIT_JUDGE_FAULT;
    }
    print_results(marking, results, is_published);
    if (is_published) {
        print_site_remarks(marking->console, marking->format, remarks);
    }
    FOR_EACH(path, &marking->options->reports) {
        if (!write_report(&publication, *path, results, &error)) {
            console_print_error(marking->console, &error);
            code = EXIT_JUDGE_FAULT;
        }
    }
    if (publication.kept.count) {
        console_print_warning(marking->console, publication_kept_text(&publication));
    }
    return code;
}

/* The output folder may lie among the submissions, and reports may go there. */
static bool spares_batch(Arena *arena, const Options *options, const char *batch, Error *error) {
    Strings submissions = {&batch, 1};
    const char *out = path_resolve(arena, options->out);
    bool is_out_inside = path_below(path_resolve(arena, submissions.items[0]), out);
    FOR_EACH(report, &options->reports) {
        bool is_exempt = is_out_inside && path_below(out, path_resolve(arena, *report));
        if (!is_exempt && !report_spares(*report, &submissions, error)) {
            return false;
        }
    }
    return true;
}

static bool spares_submissions(const Marking *marking, Error *error) {
    FOR_EACH(batch, &marking->grading.batches) {
        if (!spares_batch(marking->arena, marking->options, *batch, error)) {
            return false;
        }
    }
    return true;
}

static bool check_reports(const Marking *marking, Error *error) {
    const Options *options = marking->options;
    Strings inputs = {0};
    STRINGS_ADD(marking->arena, &inputs, options->roster);
    STRINGS_ADD(marking->arena, &inputs, options->adjust);
    return report_paths_check(&options->reports, error) &&
           reports_spare_inputs(options, &marking->suite, &marking->grading.targets, &inputs,
                                error) &&
           spares_submissions(marking, error);
}

static ExitCode adjust_and_publish(const Marking *marking, const OutputDir *output_dir,
                                   Results *results) {
    Error error = {.arena = marking->arena};
    Strings warnings = {0};
    const Roster *roster = &marking->grading.class_roster;
    Adjustments adjustments = marking->grading.adjustments;
    adjustments.is_lateness_unreadable = worksheet_status_is_unreadable(roster);
    worksheet_status_apply(marking->arena, roster, results);
    if (!adjustments_apply(marking->arena, &adjustments, results, &warnings, &error)) {
        return give_up(marking, &error, EXIT_BAD_INPUT);
    }
    results->graded_at = clock_utc_text(marking->arena);
    ExitCode code = publish(marking, output_dir, results);
    FOR_EACH(warning, &warnings) {
        console_print_warning(marking->console, *warning);
    }
    return code;
}

static ExitCode grade_into(Marking *marking, const OutputDir *output_dir) {
    Error error = {.arena = marking->arena};
    if (!check_reports(marking, &error)) {
        return give_up(marking, &error, EXIT_BAD_INPUT);
    }
    Results results = {0};
    marking->grading.will_publish = true;
    bool is_graded = grade_class(marking, output_dir, &results, &error);
    if (interrupt_signal()) {
        console_print_warning(marking->console,
                              "interrupted, so no report was written or changed; the work so far "
                              "is saved, and the same command goes on from here");
        print_results(marking, &(Results){.was_interrupted = true}, false);
        return EXIT_JUDGE_FAULT;
    }
    return is_graded ? adjust_and_publish(marking, output_dir, &results)
                     : give_up(marking, &error, marking->grading.code);
}

/* A task that is stopped leaves nothing, so that it is submitted again. */
static ExitCode grade_as_slurm_task(Marking *marking) {
    Error error = {.arena = marking->arena};
    const char *scratch = string_printf(marking->arena, "%s.scratch", slurm_task());
    OutputDir output_dir;
    Results results = {0};
    bool is_done = false;
    marking->grading.code = EXIT_JUDGE_FAULT;
    if (check_usage(marking, &error) &&
        output_dir_join(marking->arena, marking->options->out, scratch, &output_dir, &error)) {
        is_done = grade_class(marking, &output_dir, &results, &error);
        output_dir_close(&output_dir);
    }
    if (interrupt_signal()) {
        return EXIT_JUDGE_FAULT;
    }
    if (is_done && slurm_task_finish(&results, &error)) {
        return EXIT_ALL_WELL;
    }
    ExitCode code = is_done ? EXIT_JUDGE_FAULT : marking->grading.code;
    slurm_task_fail(&error, code);
    return give_up(marking, &error, code);
}

ExitCode command_grade(Arena *arena, Console *console, const Options *options) {
    Marking marking = {
        .arena = arena,
        .console = console,
        .options = options,
        .format = format_of(options),
        .start_us = clock_now_us(),
    };
    Error error = {.arena = arena};
    ExitCode code = EXIT_BAD_INPUT;
    OutputDir output_dir;
    interrupt_catch();
    if (slurm_task()) {
        return grade_as_slurm_task(&marking);
    }
    if (!check_usage(&marking, &error) ||
        !output_dir_open(arena, options->out, &output_dir, &code, &error)) {
        return give_up(&marking, &error, code);
    }
    code = grade_into(&marking, &output_dir);
    output_dir_close(&output_dir);
    return code;
}

/* `judge grade` checks its command line, has grade/ judge the class while it shows the progress,
 * and then writes the output folder and prints the table. With --slurm the judging happens in
 * tasks, each of which runs this command again for one shard. */
#include <math.h>

#include "base/clock.h"
#include "base/path.h"
#include "cli/grade_samples.h"
#include "cli/options.h"
#include "cli/report_output.h"
#include "grade/earlier_grade.h"
#include "grade/grading.h"
#include "grade/roster/site_files.h"
#include "grade/roster/worksheet_status.h"
#include "grade/samples/sample_grading.h"
#include "grade/similarity/similar_pairs.h"
#include "grade/slurm/slurm.h"
#include "process/interrupt.h"
#include "report/html/html.h"
#include "report/terminal/class_text.h"
#include "suite/layout.h"

enum {
    /* An estimate from fewer submissions, or less time, would be too unsteady to show. */
    ESTIMATE_RUNS = 2,
    ESTIMATE_US = 1000 * 1000,
};

typedef struct GradeCommand {
    Arena *arena;
    Console *console;
    const Options *options;
    const Format *format;
    Suite suite;
    Shard shard;
    Grading grading;
    int64_t start_us;

    /* The time left is estimated from this moment on, because reused outcomes took no time. */
    int64_t measured_from_us;
    size_t measured_from_run;
} GradeCommand;

static const char *duration_text(Arena *arena, int64_t microseconds) {
    long seconds = lround(ceil((double)microseconds / 1e6));
    return seconds < 100 ? string_printf(arena, "%ld s", seconds)
                         : string_printf(arena, "%ld min", (seconds + 30) / 60);
}

static void add_estimate(GradeCommand *command, const Progress *progress, Buffer *line) {
    int64_t now_us = clock_now_us();
    if (progress->cases_done == 0 || !command->measured_from_us) {
        command->measured_from_us = now_us;
        command->measured_from_run = progress->runs_done;
    }
    int64_t spent_us = now_us - command->measured_from_us;
    int64_t done = (int64_t)(progress->runs_done - command->measured_from_run);
    int64_t left = (int64_t)(progress->runs_total - progress->runs_done);
    if (done >= ESTIMATE_RUNS && spent_us >= ESTIMATE_US) {
        buffer_printf(line, ", about %s left", duration_text(line->arena, spent_us / done * left));
    }
}

static void on_progress(void *context, const Progress *progress) {
    SCOPED_ARENA(scratch);
    GradeCommand *command = context;
    Buffer line = {.arena = &scratch};
    buffer_printf(&line, "%s  %zu/%zu submissions",
                  duration_text(&scratch, clock_now_us() - command->start_us), progress->runs_done,
                  progress->runs_total);
    if (command->grading.is_rerunning) {
        buffer_add_string(&line, " near the time limit run again, alone");
    } else {
        add_estimate(command, progress, &line);
    }
    if (progress->solver) {
        buffer_printf(&line, "  %s", progress->solver);
    }
    console_show_progress(command->console, "%s", buffer_string(&line));
}

static void on_samples_progress(void *context, const Progress *progress) {
    SCOPED_ARENA(scratch);
    const GradeCommand *command = context;
    console_show_progress(command->console, "%s  %zu samples",
                          duration_text(&scratch, clock_now_us() - command->start_us),
                          progress->runs_done);
}

static void on_error(void *context, const LoadError *error) {
    const GradeCommand *command = context;
    console_print_description(command->console, error->message);
}

static void on_warning(void *context, const char *message) {
    const GradeCommand *command = context;
    if (!command->grading.is_rerunning) {
        console_print_warning(command->console, message);
    }
}

static bool select_problems(GradeCommand *command, Error *error) {
    const Strings *words = &command->options->words;
    Selection selection = {.words = {words->items + 1, words->count - 1}};
    Targets *targets = &command->grading.targets;
    if (!suite_find(command->arena, &command->suite, error)) {
        return false;
    }
    if (!command->suite.root) {
        return error_set(error, "there is no suite here to grade against: run this in the folder "
                                "that has problems/ and testcases/, or name it with -C DIR");
    }
    FOR_EACH(word, &selection.words) {
        if (!layout_has_problem(command->suite.root, *word) && path_exists(*word)) {
            return error_set(error,
                             "%s is not a problem: `judge grade` takes one folder or archive of "
                             "submissions, and then only problems' ids",
                             *word);
        }
    }
    return suite_select(command->arena, &command->suite, &selection, targets, error) &&
           (targets->count || error_set(error, "the suite has no problems to grade"));
}

static bool check_usage(GradeCommand *command, Error *error) {
    const Options *options = command->options;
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
    Strings *batches = &command->grading.batches;
    LIST_PUSH(command->arena, batches, options->words.items[0]);
    strings_add_all(command->arena, batches, &options->added);
    FOR_EACH(batch, batches) {
        if (!path_exists(*batch)) {
            return error_from_errno(error, "cannot read the submissions at %s", *batch);
        }
    }
    if (!shard_parse(options->shard, &command->shard, error) || !select_problems(command, error)) {
        return false;
    }
    FOR_EACH(batch, batches) {
        if (!output_dir_check_place(options->out, command->suite.root, *batch, error) ||
            !output_dir_check_input(options->out, *batch, "a batch of submissions", error)) {
            return false;
        }
    }
    return output_dir_check_input(options->out, options->roster, "the roster", error) &&
           output_dir_check_input(options->out, options->adjust, "the --adjust file", error) &&
           adjustments_read(command->arena, options->adjust, options->late,
                            &command->grading.adjustments, error);
}

static void on_slurm_progress(void *context, const char *line) {
    const GradeCommand *command = context;
    console_show_progress(command->console, "%s", line);
}

static Strings arguments_for_nodes(Arena *arena, const Options *options) {
    Strings arguments = {0};
    STRINGS_ADD(arena, &arguments, "grade", "--out", options->out);
    if (options->roster) {
        STRINGS_ADD(arena, &arguments, "--roster", options->roster);
    }
    if (options->adjust) {
        /* A task applies no adjustment, but must hide the file from the solvers. */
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

/* The submissions are read here first, so that an error in them is reported before any job is
 * queued. */
static bool grade_on_cluster(GradeCommand *command, Results *results, Error *error) {
    const Options *options = command->options;
    size_t students = 0;
    if (!grading_count_students(&command->grading, &students, error)) {
        return false;
    }
    SlurmJob job = {
        .output_dir = command->grading.output_dir,
        .shards = students < (size_t)options->slurm_shards ? (int)students : options->slurm_shards,
        .cpus = options->workers,
        .arguments = arguments_for_nodes(command->arena, options),
        .context = command,
        .on_progress = on_slurm_progress,
        .on_warning = on_warning,
    };
    if (!slurm_grade(command->arena, &job, results, &command->grading.code, error)) {
        return false;
    }
    FOR_EACH(load_error, &results->errors) {
        on_error(command, load_error);
    }
    return true;
}

static void fill_grading(GradeCommand *command, const OutputDir *output_dir) {
    const Options *options = command->options;
    Grading *grading = &command->grading;
    grading->arena = command->arena;
    grading->suite = &command->suite;
    grading->layouts = options->layouts;
    grading->roster = options->roster;
    grading->column = options->column;
    grading->shard = options->shard ? &command->shard : NULL;
    grading->output_dir = output_dir;
    grading->options = engine_options(options);
    grading->observer = (Observer){command, NULL, on_error, on_warning, on_progress};
    FOR_EACH(report, &options->reports) {
        STRINGS_ADD(command->arena, &grading->options.secrets, path_real(command->arena, *report));
    }
}

static bool grade_class(GradeCommand *command, const OutputDir *output_dir, Results *results,
                        Error *error) {
    fill_grading(command, output_dir);
    return command->options->slurm_shards ? grade_on_cluster(command, results, error)
                                          : grading_run(&command->grading, results, error);
}

static void add_layouts(const GradeCommand *command, const Results *results, Buffer *text) {
    const Strings *batches = &command->grading.batches;
    for (size_t i = 0; i < batches->count && i < results->layouts.count; i++) {
        buffer_printf(text, "layout of %s: %s\n", printable_line(text->arena, batches->items[i]),
                      results->layouts.items[i]);
    }
}

static void add_ending(const GradeCommand *command, const Results *results, Buffer *text) {
    add_layouts(command, results, text);
    size_t cases = results_count_runs(results).case_count;
    buffer_printf(text, "%s in %.2f s", counted_noun(text->arena, cases, "case"),
                  clock_seconds_since(command->start_us));
    if (command->grading.cases_reused) {
        buffer_printf(text, ", %zu of them reused from an earlier grade",
                      command->grading.cases_reused);
    }
    const char *out = printable_line(text->arena, path_normal(text->arena, command->options->out));
    buffer_printf(text, "\n\n  %s/" OUTPUT_GRADES "    the grades\n", out);
    buffer_printf(text, "  %s/" OUTPUT_INDEX "    your overview, with the hidden cases\n", out);
    buffer_printf(text, "  %s/" HTML_STUDENTS_FOLDER "/     a page to hand to each student\n", out);
    buffer_printf(text, "  %s/" OUTPUT_RESULTS "  all of it, for `judge report`\n", out);
}

static void print_table(const GradeCommand *command, const Results *results) {
    Buffer text = {.arena = command->arena};
    class_text_write(options_text_report(command->console, command->options), &text, results);
    add_ending(command, results, &text);
    console_print(command->console, buffer_text(&text));
}

/* A program that reads standard output gets results that say what went wrong. */
static ExitCode give_up(const GradeCommand *command, const Error *error, ExitCode code) {
    console_print_error(command->console, error);
    print_error_in_format(command->console, command->format, error);
    return code;
}

/* A report in the output folder is published like the folder's own files, so that it does not
 * overwrite a file of the teacher's. */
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

static ExitCode publish(const GradeCommand *command, const OutputDir *output_dir,
                        const Results *results) {
    Error error = {.arena = command->arena};
    ExitCode code = grading_exit_code(results);
    Publication publication = {
        .arena = command->arena,
        .output_dir = output_dir,
        .keeps_grades = command->grading.leaves_work_out,
    };
    LIST_PUSH(command->arena, &publication.extra, earlier_grade_record(&command->grading));
    const char *remarks = site_files_add(&publication, &command->grading.class_roster, results);
    bool is_published = publish_reports(&publication, results, &error);
    if (!is_published) {
        error.cause = string_printf(
            command->arena, "%s; the work is saved, so the same command will run nothing again",
            error.cause);
        code = console_fail(command->console, &error, EXIT_JUDGE_FAULT);
    }
    print_in_format(command->console, command->format, results);
    if (is_published && !command->format->write) {
        print_table(command, results);
    }
    if (is_published) {
        print_site_remarks(command->console, command->format, remarks);
    }
    FOR_EACH(path, &command->options->reports) {
        if (!write_report(&publication, *path, results, &error)) {
            code = console_fail(command->console, &error, EXIT_JUDGE_FAULT);
        }
    }
    if (publication.kept.count) {
        console_print_warning(command->console, publication_kept_text(&publication));
    }
    return code;
}

/* No report may lie among the submissions, unless it is in an output folder that does. */
static bool spares_submissions(const GradeCommand *command, Error *error) {
    Arena *arena = command->arena;
    const char *out = path_resolve(arena, command->options->out);
    FOR_EACH(batch, &command->grading.batches) {
        bool is_out_inside = path_below(path_resolve(arena, *batch), out);
        FOR_EACH(report, &command->options->reports) {
            bool is_exempt = is_out_inside && path_below(out, path_resolve(arena, *report));
            if (!is_exempt && !report_spares(*report, &(Strings){batch, 1}, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_reports(const GradeCommand *command, Error *error) {
    const Options *options = command->options;
    Strings inputs = {0};
    STRINGS_ADD(command->arena, &inputs, options->roster);
    STRINGS_ADD(command->arena, &inputs, options->adjust);
    return reports_check_paths(options, error) &&
           reports_spare_inputs(options, &command->suite, &command->grading.targets, &inputs,
                                error) &&
           spares_submissions(command, error);
}

static ExitCode adjust_and_publish(const GradeCommand *command, const OutputDir *output_dir,
                                   Results *results) {
    Error error = {.arena = command->arena};
    Strings warnings = {0};
    const Roster *roster = &command->grading.class_roster;
    Adjustments adjustments = command->grading.adjustments;
    adjustments.is_lateness_unreadable = worksheet_status_is_unreadable(roster);
    worksheet_status_apply(command->arena, roster, results);
    if (!adjustments_apply(command->arena, &adjustments, results, &warnings, &error)) {
        return give_up(command, &error, EXIT_BAD_INPUT);
    }
    similar_pairs_find(command->arena, results);
    results->graded_at = clock_utc_text(command->arena);
    ExitCode code = publish(command, output_dir, results);
    FOR_EACH(warning, &warnings) {
        console_print_warning(command->console, *warning);
    }
    return code;
}

static ExitCode end_interrupted(const GradeCommand *command) {
    console_print_warning(command->console,
                          "interrupted, so no report was written or changed; the work so far "
                          "is saved, and the same command goes on from here");
    print_in_format(command->console, command->format, &(Results){.was_interrupted = true});
    return EXIT_JUDGE_FAULT;
}

static ExitCode grade_into(GradeCommand *command, const OutputDir *output_dir) {
    Error error = {.arena = command->arena};
    if (samples_are_named(command->options->words.items[0])) {
        fill_grading(command, output_dir);
        command->grading.observer.on_progress = on_samples_progress;
        ExitCode code = grade_samples(command->console, command->options, &command->grading);
        return interrupt_signal() && code == EXIT_JUDGE_FAULT ? end_interrupted(command) : code;
    }
    if (!check_reports(command, &error)) {
        return give_up(command, &error, EXIT_BAD_INPUT);
    }
    Results results = {0};
    command->grading.will_publish = true;
    bool is_graded = grade_class(command, output_dir, &results, &error);
    if (interrupt_signal()) {
        return end_interrupted(command);
    }
    return is_graded ? adjust_and_publish(command, output_dir, &results)
                     : give_up(command, &error, command->grading.code);
}

/* A task that is interrupted leaves no result, so it will be submitted again. */
static ExitCode grade_as_slurm_task(GradeCommand *command) {
    Error error = {.arena = command->arena};
    const char *scratch = string_printf(command->arena, "%s.scratch", slurm_task());
    OutputDir output_dir;
    Results results = {0};
    bool is_done = false;
    command->grading.code = EXIT_JUDGE_FAULT;
    if (check_usage(command, &error) &&
        output_dir_join(command->arena, command->options->out, scratch, &output_dir, &error)) {
        is_done = grade_class(command, &output_dir, &results, &error);
        output_dir_close(&output_dir);
    }
    if (interrupt_signal()) {
        return EXIT_JUDGE_FAULT;
    }
    if (is_done && slurm_task_finish(&results, &error)) {
        return EXIT_ALL_WELL;
    }
    ExitCode code = is_done ? EXIT_JUDGE_FAULT : command->grading.code;
    slurm_task_fail(&error, code);
    return give_up(command, &error, code);
}

ExitCode command_grade(Arena *arena, Console *console, const Options *options) {
    GradeCommand command = {
        .arena = arena,
        .console = console,
        .options = options,
        .format = options_format(options),
        .start_us = clock_now_us(),
    };
    Error error = {.arena = arena};
    ExitCode code = EXIT_BAD_INPUT;
    OutputDir output_dir;
    interrupt_catch();
    if (slurm_task()) {
        return grade_as_slurm_task(&command);
    }
    if (!check_usage(&command, &error) ||
        !output_dir_open(arena, options->out, &output_dir, &code, &error)) {
        return give_up(&command, &error, code);
    }
    code = grade_into(&command, &output_dir);
    output_dir_close(&output_dir);
    return code;
}

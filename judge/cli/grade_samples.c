#include "cli/grade_samples.h"

#include "base/clock.h"
#include "base/path.h"
#include "cli/report_output.h"
#include "grade/output/publish.h"
#include "grade/samples/sample_grading.h"
#include "process/interrupt.h"
#include "report/terminal/samples_text.h"
#include "results/results_file.h"

static bool check_usage(Arena *arena, const Options *options, Error *error) {
    bool has_class_flag = options->roster || options->adjust || options->late ||
                          options->added.count || options->layouts.count || options->slurm_shards ||
                          options->reports.count;
    if (has_class_flag) {
        return error_set(error, "--roster, --adjust, --late, --add, --layout, --slurm and --report "
                                "are for a class, and not for samples");
    }
    if (options_format(options)->write && !options_want_json(options)) {
        return error_set(error, "samples have the formats text and json");
    }
    if (path_is_same(options->words.items[0], path_join(arena, options->out, OUTPUT_SAMPLES))) {
        return error_set(error,
                         "the judged samples would replace %s: name another folder with --out",
                         options->words.items[0]);
    }
    return path_is_absent(path_join(arena, options->out, OUTPUT_GRADES)) ||
           error_in_file(error, options->out,
                         "this folder has the grades of a class: name another with --out");
}

static void print_report(Console *console, const Options *options, const Grading *grading,
                         const Results *results, int64_t start_us) {
    Buffer text = {.arena = grading->arena};
    const char *out = printable_line(text.arena, path_normal(text.arena, options->out));
    samples_text_write(options_text_report(console, options), &text, results);
    buffer_printf(&text, "judged in %.2f s", clock_seconds_since(start_us));
    if (grading->cases_reused) {
        buffer_printf(&text, ", with %s reused",
                      counted_noun(text.arena, grading->cases_reused, "result"));
    }
    buffer_printf(&text, "\n\n  %s/" OUTPUT_SAMPLES "  each sample, with its result\n", out);
    buffer_printf(&text, "  %s/" OUTPUT_RESULTS "   pass@k, and the counts for each task\n", out);
    console_print(console, buffer_text(&text));
}

static bool publish(Publication *publication, const char *judged_path, const Results *results,
                    Error *error) {
    Buffer json = {.arena = publication->arena};
    results_write_json(&json, results);
    return publish_moved_file(publication, OUTPUT_SAMPLES, judged_path, error) &&
           publish_file(publication, (OutputFile){OUTPUT_RESULTS, buffer_text(&json)}, error);
}

ExitCode grade_samples(Console *console, const Options *options, Grading *grading) {
    Arena *arena = grading->arena;
    Error error = {.arena = arena};
    int64_t start_us = clock_now_us();
    const char *judged_path = path_join(arena, grading->output_dir->scratch, OUTPUT_SAMPLES);
    Results results = {0};
    grading->code = EXIT_BAD_INPUT;
    if (!check_usage(arena, options, &error) ||
        !samples_grade(grading, judged_path, &results, &error)) {
        console_print_error(console, &error);
        print_error_in_format(console, options_format(options), &error);
        return grading->code;
    }
    if (interrupt_signal()) {
        return EXIT_JUDGE_FAULT;
    }
    results.graded_at = clock_utc_text(arena);
    Publication publication = {.arena = arena, .output_dir = grading->output_dir};
    if (!publish(&publication, judged_path, &results, &error)) {
        return console_fail(console, &error, EXIT_JUDGE_FAULT);
    }
    print_in_format(console, options_format(options), &results);
    if (!options_want_json(options)) {
        print_report(console, options, grading, &results, start_us);
    }
    if (publication.kept.count) {
        console_print_warning(console, publication_kept_text(&publication));
    }
    return grading->has_judge_fault ? EXIT_JUDGE_FAULT : grading_exit_code(&results);
}

/* `judge run --baseline`. */
#include "base/path.h"
#include "cli/run.h"
#include "results/results_reader.h"

bool judging_read_baseline(Judging *judging, Error *error) {
    const char *path = judging->options->baseline;
    if (path_is_absent(path)) {
        return error_set(error,
                         "there is no baseline %s; to make one, run with `--report %s` in place "
                         "of --baseline",
                         path, path);
    }
    Results *earlier = ARENA_NEW(judging->arena, Results);
    if (!results_read(judging->arena, path, earlier, error)) {
        return false;
    }
    judging->baseline = baseline_index(judging->arena, path, earlier);
    return true;
}

static bool names_files(const Options *options) {
    FOR_EACH(word, &options->words) {
        if (path_is_file(*word)) {
            return true;
        }
    }
    return false;
}

static bool may_have_stopped_early(const Options *options, const Results *results) {
    ExitCode code = results_exit_code(results);
    return options->fail_fast && code != EXIT_ALL_WELL && code != EXIT_UNSURE;
}

const Changes *judging_compare(const Judging *judging, const Results *results) {
    const Options *options = judging->options;
    Extent extent = {.has_all_cases = !options->case_glob, .language = options->language};
    bool has_all_solvers = !options->case_glob && !options->cases_path && !names_files(options) &&
                           !options->shard && !may_have_stopped_early(options, results);
    extent.has_all_problems = has_all_solvers && options->words.count == 0;
    FOR_EACH(target, &judging->targets) {
        if (has_all_solvers) {
            LIST_PUSH(judging->arena, &extent.whole_problems, target->id);
        }
        /* --cases has set aside the cases of a problem in the suite. */
        if (target->cases_path && text_is(text_of(target->settings_id), target->id)) {
            extent.has_all_cases = false;
        }
    }
    return baseline_compare(judging->arena, judging->baseline, results, &extent);
}

bool judging_would_spoil_baseline(const Judging *judging, const char *report,
                                  const Results *results) {
    ExitCode code = results_exit_code(results);
    return judging->baseline && path_is_same(judging->options->baseline, report) &&
           (results->changes->is_partial || results->was_interrupted || results->shard ||
            code == EXIT_BAD_INPUT || code == EXIT_JUDGE_FAULT);
}

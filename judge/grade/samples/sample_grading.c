#include "grade/samples/sample_grading.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/archive.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "base/terminal.h"
#include "grade/layout/name_keys.h"
#include "grade/samples/sample_line.h"
#include "grade/secrecy.h"
#include "process/interrupt.h"
#include "suite/layout.h"
#include "suite/settings.h"

enum {
    CHUNK_LINES = 4000,
    CHUNK_BYTES = 16 << 20,
    MOST_NOTES = 20,
};

#define SAMPLE_NAME "sample.py"

typedef struct SampleTask {
    const char *id; /* as samples name it */
    const char *prompt;
    const Target *target; /* NULL if the command leaves it out */
    TaskTally tally;
} SampleTask;

typedef struct Sample {
    SampleLine line;
    SampleTask *task;
    const Run *run; /* NULL if its problem did not load */
} Sample;

typedef LIST_OF(Sample) Samples;

typedef struct SampleGrading {
    Grading *grading;
    Results *results;
    LIST_OF(SampleTask) tasks; /* sorted by id */
    FILE *input;
    int output;
    size_t line_count;
    size_t fault_count;
    size_t judged_count;
    bool has_warned;
    Digest digest;
} SampleGrading;

bool samples_are_named(const char *path) {
    return name_fits(path, "*.jsonl|*.jsonl.gz") && !path_is_folder(path);
}

static int compare_tasks(const void *a, const void *b) {
    return natural_compare(((const SampleTask *)a)->id, ((const SampleTask *)b)->id);
}

static bool list_tasks(SampleGrading *batch, Error *error) {
    const Grading *grading = batch->grading;
    Arena *arena = grading->arena;
    Strings ids = layout_ids(arena, grading->suite->root);
    FOR_EACH(id, &ids) {
        Problem settings = settings_peek(arena, grading->suite, *id);
        const Target *target = LIST_FIND(each, &grading->targets, !strcmp(each->id, *id));
        bool is_held =
            target && (!grading->shard ||
                       shard_holds(*grading->shard, (size_t)(target - grading->targets.items)));
        LIST_PUSH(arena, &batch->tasks,
                  {settings.task_id ? settings.task_id : *id,
                   settings.prompt,
                   is_held ? target : NULL,
                   {.problem = *id}});
    }
    LIST_SORT(&batch->tasks, compare_tasks);
    const SampleTask *twin = LIST_FIND(
        task, &batch->tasks, task != batch->tasks.items && !compare_tasks(task, task - 1));
    return !twin || error_set(error, "%s and %s are both the task %s: remove one of them",
                              twin[-1].tally.problem, twin->tally.problem, twin->id);
}

static void note_fault(SampleGrading *batch, const SampleLine *line) {
    Arena *arena = batch->grading->arena;
    if (++batch->fault_count <= MOST_NOTES) {
        const char *note = string_printf(arena, "%s:%zu: line %zu is not counted, as %s",
                                         batch->grading->batches.items[0], line->number,
                                         line->number, line->fault);
        LIST_PUSH(arena, &batch->results->notes, printable_line(arena, note));
    }
}

/* Every shard reports a faulty line, and only the first writes it. */
static void add_line(Arena *arena, SampleGrading *batch, Text text, Samples *chunk) {
    Sample sample = {.line = sample_line_read(arena, batch->line_count, text)};
    SampleLine *line = &sample.line;
    if (!line->fault) {
        sample.task = bsearch(&(SampleTask){.id = line->task_id}, batch->tasks.items,
                              batch->tasks.count, sizeof(SampleTask), compare_tasks);
        line->fault =
            sample.task ? NULL : string_printf(arena, "the suite has no task %.80s", line->task_id);
    }
    if (line->fault) {
        note_fault(batch, line);
    }
    const Shard *shard = batch->grading->shard;
    if (sample.task ? sample.task->target != NULL : !shard || shard->number == 1) {
        LIST_PUSH(arena, chunk, sample);
    }
}

static Samples read_chunk(Arena *arena, SampleGrading *batch) {
    Samples chunk = {0};
    char *line = NULL;
    size_t capacity = 0;
    ssize_t size = 0;
    for (size_t bytes = 0; chunk.count < CHUNK_LINES && bytes < CHUNK_BYTES &&
                           (size = getline(&line, &capacity, batch->input)) > 0;
         bytes += (size_t)size) {
        Text text = text_trim(encoding_skip_utf8_mark((Text){line, (size_t)size}));
        batch->line_count++;
        digest_add(&batch->digest, text);
        if (text.size) {
            add_line(arena, batch, text, &chunk);
        }
    }
    free(line);
    return chunk;
}

static SourceFile source_of(Arena *arena, const Grading *grading, const Sample *sample) {
    Buffer code = {.arena = arena};
    Text own = sample->line.code;
    /* Such an import must come first in the file. */
    for (Text line; text_starts_with(own, "from __future__ ") && text_split(&own, '\n', &line);) {
        buffer_printf(&code, "%.*s\n", TEXT_FORMAT(line));
    }
    buffer_add(&code, text_of(sample->line.follows_prompt ? sample->task->prompt : NULL));
    buffer_add(&code, own);
    return (SourceFile){path_join(arena, grading->output_dir->scratch, "none/" SAMPLE_NAME),
                        SAMPLE_NAME, language_of_file(SAMPLE_NAME),
                        .text = {buffer_string(&code), code.size}};
}

static void on_progress(void *context, const Progress *progress) {
    const SampleGrading *batch = context;
    const Observer *observer = &batch->grading->observer;
    observer->on_progress(observer->context,
                          &(Progress){.runs_done = batch->judged_count + progress->runs_done});
}

static void on_warning(void *context, const char *message) {
    SampleGrading *batch = context;
    if (!batch->has_warned) {
        batch->grading->observer.on_warning(batch->grading->observer.context, message);
    }
    batch->has_warned = true;
}

static void keep_errors(SampleGrading *batch, const Results *judged) {
    Arena *arena = batch->grading->arena;
    Results *results = batch->results;
    FOR_EACH(error, &judged->errors) {
        if (!LIST_ANY(known, &results->errors, !strcmp(known->message, error->message))) {
            LIST_PUSH(arena, &results->errors,
                      {error->problem, string_copy(arena, error->message)});
            batch->grading->observer.on_error(batch->grading->observer.context, error);
        }
    }
}

/* The runs come in the order of the solvers, but a problem that did not load has none. */
static void judge_chunk(Arena *arena, SampleGrading *batch, const Samples *chunk) {
    const Grading *grading = batch->grading;
    Targets targets = {0};
    LIST_OF(Sample *) order = {0};
    FOR_EACH(task, &batch->tasks) {
        Target target = {task->tally.problem, .has_cases = true};
        FOR_EACH(sample, chunk) {
            if (sample->task == task) {
                LIST_PUSH(arena, &target.solvers, source_of(arena, grading, sample));
                LIST_PUSH(arena, &order, sample);
            }
        }
        if (target.solvers.count) {
            LIST_PUSH(arena, &targets, target);
        }
    }
    Observer observer = {batch, .on_warning = on_warning, .on_progress = on_progress};
    Results judged = engine_run(arena, grading->suite, &targets, &grading->options, &observer);
    size_t next = 0;
    FOR_EACH(sample, &order) {
        if (next < judged.runs.count &&
            !strcmp(judged.runs.items[next].problem, (*sample)->task->tally.problem)) {
            (*sample)->run = &judged.runs.items[next++];
        }
    }
    batch->judged_count += order.count;
    keep_errors(batch, &judged);
}

static const char *cause_of(Arena *arena, const Run *run) {
    const CaseResult *first = run_find_case(run, run->verdict);
    Text message = text_of(run->message || !first ? run->message : first->message);
    return string_printf(arena, "%s: %.*s", verdict_code(run->verdict),
                         TEXT_FORMAT(text_until(message, "\n")));
}

static void count_and_write(Buffer *lines, SampleGrading *batch, const Sample *sample) {
    SCOPED_ARENA(scratch);
    const Run *run = sample->run;
    if (!sample->task) {
        sample_line_write(lines, &sample->line, "null",
                          string_printf(&scratch, "not counted: %s", sample->line.fault));
    } else if (run && run->verdict == VERDICT_AC) {
        sample->task->tally.passed++;
        sample_line_write(lines, &sample->line, "true", "passed");
    } else if (run && verdict_blames_solver(run->verdict)) {
        sample->task->tally.failed++;
        sample_line_write(lines, &sample->line, "false",
                          run->verdict == VERDICT_TLE
                              ? "timed out"
                              : string_printf(&scratch, "failed: %s", cause_of(&scratch, run)));
    } else {
        sample->task->tally.undecided++;
        batch->grading->has_judge_fault |= run && run->verdict == VERDICT_JE;
        sample_line_write(
            lines, &sample->line, "null",
            string_printf(&scratch, "undecided: %s",
                          run ? cause_of(&scratch, run) : "its problem did not load"));
    }
}

static bool grade_chunks(SampleGrading *batch, Error *error) {
    Grading *grading = batch->grading;
    while (!feof(batch->input) && !interrupt_signal()) {
        SCOPED_ARENA(scratch);
        Samples chunk = read_chunk(&scratch, batch);
        if (ferror(batch->input)) {
            return error_from_errno(error, "cannot read %s", grading->batches.items[0]);
        }
        judge_chunk(&scratch, batch, &chunk);
        if (!grading_has_saved_all(grading, error)) {
            return false;
        }
        Buffer lines = {.arena = &scratch};
        FOR_EACH(sample, &chunk) {
            count_and_write(&lines, batch, sample);
        }
        if (!fd_write(batch->output, buffer_text(&lines))) {
            grading->code = EXIT_JUDGE_FAULT;
            return error_from_errno(error, "cannot write in %s", grading->output_dir->name);
        }
    }
    return true;
}

static bool sum_up(SampleGrading *batch, Error *error) {
    Grading *grading = batch->grading;
    Arena *arena = grading->arena;
    Results *results = batch->results;
    FOR_EACH(task, &batch->tasks) {
        if (task->tally.passed || task->tally.failed || task->tally.undecided) {
            LIST_PUSH(arena, &results->tasks, task->tally);
        }
        digest_add_string(&batch->digest, task->id);
    }
    if (batch->fault_count > MOST_NOTES) {
        strings_printf(arena, &results->notes,
                       "%zu more lines are not counted: " OUTPUT_SAMPLES " says why",
                       batch->fault_count - MOST_NOTES);
    }
    size_t unsampled = LIST_COUNT(task, &batch->tasks, task->target) - results->tasks.count;
    if (unsampled && results->tasks.count) {
        strings_printf(arena, &results->notes, "pass@k leaves out %s with no sample",
                       counted_noun(arena, unsampled, "task"));
    }
    if (grading->shard) {
        FOR_EACH(target, &grading->targets) {
            shard_digest_add_problem(&batch->digest, grading->suite, target,
                                     &grading->options.overrides, NULL);
        }
        results->shard = shard_name(arena, *grading->shard);
        results->shard_digest = shard_digest_finish(arena, &batch->digest);
    }
    results->is_of_samples = true;
    return results->tasks.count || grading->shard || interrupt_signal() ||
           error_in_file(error, grading->batches.items[0],
                         "it has no sample for these problems%s%s",
                         results->notes.count ? "; " : "",
                         results->notes.count ? results->notes.items[0] : "");
}

/* A file that is not UTF-8 is decoded as a whole. */
static FILE *open_samples(const Grading *grading, Error *error) {
    const char *given = grading->batches.items[0];
    const char *unpacked = name_fits(given, "*.gz")
                               ? path_join(grading->arena, grading->output_dir->scratch, "samples")
                               : given;
    if (unpacked != given && !archive_decompress(given, unpacked, error)) {
        return NULL;
    }
    FILE *file = fopen(unpacked, "re");
    if (!file) {
        error_from_errno(error, "cannot read %s", given);
        return NULL;
    }
    char start[2] = {0};
    bool is_utf16 = pread(fileno(file), start, sizeof start, 0) > 0 &&
                    encoding_has_utf16_mark((Text){start, sizeof start});
    Document decoded;
    if (is_utf16 || encoding_named()) {
        (void)fclose(file);
        bool is_decoded = document_read(grading->arena, unpacked, given, &decoded, error);
        return is_decoded ? fmemopen((char *)decoded.text.data, decoded.text.size, "r") : NULL;
    }
    return file;
}

bool samples_grade(Grading *grading, const char *judged_path, Results *results, Error *error) {
    SampleGrading batch = {grading, results, .digest = digest_start()};
    SourceFile python = {SAMPLE_NAME, .language = language_of_file(SAMPLE_NAME)};
    Target probe = {grading->targets.items[0].id, .solvers = {&python, 1}};
    grading->code = EXIT_BAD_INPUT;
    if (!list_tasks(&batch, error) ||
        !secrecy_ensure(grading, &(Targets){&probe, 1}, &results->containment, error)) {
        return false;
    }
    SCOPED_FD output = batch.output =
        open(judged_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output < 0) {
        return error_from_errno(error, "cannot write in %s", grading->output_dir->name);
    }
    batch.input = open_samples(grading, error);
    if (!batch.input) {
        return false;
    }
    grading_start_cache(grading);
    bool is_graded = grade_chunks(&batch, error) && sum_up(&batch, error);
    grading->cases_reused = grading->cache.cases_reused;
    if (is_graded && !grading->shard && !interrupt_signal()) {
        Strings problems = STRINGS_FROM(grading->arena, task, &results->tasks,
                                        task->undecided ? NULL : task->problem);
        result_cache_remove_outdated(&grading->cache, &problems);
    }
    arena_release(&grading->cache.arena);
    (void)fclose(batch.input);
    return is_graded;
}

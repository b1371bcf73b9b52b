#include "grade/grading.h"

#include <string.h>

#include "base/document.h"
#include "base/file.h"
#include "base/path.h"
#include "grade/secrecy.h"
#include "process/interrupt.h"
#include "results/shard_digest.h"
#include "results/shown_source.h"
#include "suite/layout.h"

static Strings problem_ids(Arena *arena, const Targets *targets) {
    Strings ids = {0};
    FOR_EACH(target, targets) {
        LIST_PUSH(arena, &ids, target->id);
    }
    return ids;
}

static bool read_class(Grading *grading, Class *class, Error *error) {
    Arena *arena = grading->arena;
    IntakeOptions options = {
        .batches = grading->batches,
        .layouts = grading->layouts,
        .roster = grading->roster,
        .scratch = grading->outbox->scratch,
        .problems = problem_ids(arena, &grading->targets),
        .suite = grading->suite,
    };
    Strings all = layout_ids(arena, grading->suite->root);
    FOR_EACH(id, &all) {
        if (!strings_search(&options.problems, *id)) {
            LIST_PUSH(arena, &options.other_problems, *id);
        }
    }
    return intake_read(arena, &options, class, &grading->code, error);
}

static void digest_file(Digest *digest, const char *folder, const char *name) {
    SCOPED_ARENA(scratch);
    Text content = {0};
    file_read(&scratch, path_join(&scratch, folder, name), &content, &(Error){.arena = &scratch});
    digest_add_string(digest, name);
    digest_add(digest, content);
}

static void digest_submission(Digest *digest, const Submission *submission) {
    SCOPED_ARENA(scratch);
    const char *path = submission->solver.path;
    digest_add_string(digest, submission->solver.name);
    if (path) {
        const char *folder = path_folder(&scratch, path);
        digest_file(digest, folder, path_name(path));
        FOR_EACH(name, &submission->other_files) {
            digest_file(digest, folder, *name);
        }
    }
}

static const char *whole_work_digest(const Grading *grading, const Class *class) {
    Digest digest = digest_start();
    FOR_EACH(target, &grading->targets) {
        shard_digest_add_problem(&digest, grading->suite, target, &grading->options.overrides,
                                 NULL);
    }
    FOR_EACH(layout, &class->layouts) {
        digest_add_string(&digest, *layout);
    }
    FOR_EACH(enrolment, &class->enrolments) {
        digest_add_string(&digest, enrolment->student.name);
        FOR_EACH(submission, &enrolment->submissions) {
            digest_submission(&digest, submission);
        }
    }
    return shard_digest_finish(grading->arena, &digest);
}

static void keep_shard(Class *class, Shard shard) {
    size_t kept = 0;
    for (size_t i = 0; i < class->enrolments.count; i++) {
        if (shard_holds(shard, i)) {
            class->enrolments.items[kept++] = class->enrolments.items[i];
        }
    }
    class->enrolments.count = kept;
}

/* Each problem with one solver for each student, be it missing. */
static Targets class_targets(Arena *arena, const Targets *problems, const Class *class) {
    Targets targets = {0};
    FOR_EACH(problem, problems) {
        Target target = *problem;
        target.solvers = (SourceFiles){0};
        FOR_EACH(enrolment, &class->enrolments) {
            SourceFile solver = enrolment->submissions.items[targets.count].solver;
            solver.student = enrolment->student.name;
            LIST_PUSH(arena, &target.solvers, solver);
        }
        LIST_PUSH(arena, &targets, target);
    }
    return targets;
}

/* The runs, in the targets' order and then their solvers'. A problem that did not load has none. */
typedef struct Table {
    Targets targets;
    Run **rows; /* for each target its first run, or NULL */
} Table;

static Table table_of(Arena *arena, const Targets *targets, const Results *results) {
    Table table = {*targets, arena_alloc(arena, targets->count * sizeof(Run *))};
    size_t next = 0;
    for (size_t i = 0; i < targets->count && next < results->runs.count; i++) {
        if (strcmp(results->runs.items[next].problem, targets->items[i].id) == 0) {
            table.rows[i] = &results->runs.items[next];
            next += targets->items[i].solvers.count;
        }
    }
    return table;
}

static bool has_doubts(const Run *run) {
    return !run->message && run_tally(run).counts[VERDICT_SK];
}

static Targets doubtful_targets(Arena *arena, const Table *table) {
    Targets targets = {0};
    for (size_t i = 0; i < table->targets.count; i++) {
        const SourceFiles *solvers = &table->targets.items[i].solvers;
        Target target = table->targets.items[i];
        target.solvers = (SourceFiles){0};
        for (size_t k = 0; table->rows[i] && k < solvers->count; k++) {
            if (has_doubts(&table->rows[i][k])) {
                LIST_PUSH(arena, &target.solvers, solvers->items[k]);
            }
        }
        if (target.solvers.count) {
            LIST_PUSH(arena, &targets, target);
        }
    }
    return targets;
}

/* The others' outcomes come from the ledger, so the one worker runs the doubtful cases alone. */
static void settle_doubts(Grading *grading, const Table *table, Results *results) {
    Arena *arena = grading->arena;
    Targets targets = doubtful_targets(arena, table);
    if (targets.count == 0) {
        return;
    }
    EngineOptions alone = grading->options;
    alone.workers = 1;
    alone.defers_doubts = false;
    grading->is_rerunning = true;
    Results again = engine_run(arena, grading->suite, &targets, &alone, &grading->observer);
    const Run *next = again.runs.items;
    FOR_EACH(run, &results->runs) {
        if (next && next < again.runs.items + again.runs.count && next->student == run->student &&
            next->problem == run->problem) {
            *run = *next++;
        }
    }
    FOR_EACH(error, &again.errors) {
        LIST_PUSH(arena, &results->errors, *error);
    }
}

/* Takes what it shows off `room`. */
static const char *shown_source(Arena *arena, const char *path, size_t *room) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Document document = {0};
    document_read_source(&scratch, path, path, &document, &ignored);
    return source_show(arena, document.text, room);
}

static Run with_submission(Arena *arena, Run run, const Submission *submission) {
    if (!submission->solver.path) {
        run.message = submission->absence;
        return run;
    }
    SCOPED_ARENA(scratch);
    if (run_is_unsure(&run)) {
        Text doubt = text_until(text_of(run_doubt(&run)), "\n");
        run.review = string_printf(arena, "UNSURE: %.*s", TEXT_FORMAT(doubt));
    }
    size_t room = SHOWN_SOURCE_BYTES;
    run.source = shown_source(arena, submission->solver.path, &room);
    const char *folder = path_folder(&scratch, submission->solver.path);
    FOR_EACH(name, &submission->other_files) {
        const char *text = shown_source(arena, path_join(&scratch, folder, *name), &room);
        LIST_PUSH(arena, &run.other_sources, (ShownSource){*name, text});
    }
    return run;
}

static void arrange_by_student(Arena *arena, const Class *class, const Table *table,
                               Results *results) {
    results->runs = (__typeof__(results->runs)){0};
    results->roster_columns = class->roster_columns;
    results->notes = class->notes;
    results->layouts = class->layouts;
    FOR_EACH(enrolment, &class->enrolments) {
        for (size_t i = 0; i < table->targets.count; i++) {
            if (table->rows[i]) {
                Run run = table->rows[i][results->students.count];
                LIST_PUSH(arena, &results->runs,
                          with_submission(arena, run, &enrolment->submissions.items[i]));
            }
        }
        LIST_PUSH(arena, &results->students, enrolment->student);
    }
}

static bool judge_class(Grading *grading, const Class *class, const Targets *targets,
                        Results *results, Error *error) {
    Arena *arena = grading->arena;
    Ledger *ledger = grading->options.ledger;
    *results = engine_run(arena, grading->suite, targets, &grading->options, &grading->observer);
    grading->cases_reused = ledger->cases_reused;
    Table table = {0};
    if (!interrupt_signal() && !ledger->failure) {
        table = table_of(arena, targets, results);
        settle_doubts(grading, &table, results);
    }
    if (ledger->failure) {
        grading->code = EXIT_JUDGE_FAULT;
        return error_set(error,
                         "the work so far is saved in %s, but no more can be: %s; once that is "
                         "mended, the same command goes on from here",
                         grading->outbox->name, ledger->failure);
    }
    if (interrupt_signal()) {
        *results = (Results){.was_interrupted = true};
        return true;
    }
    arrange_by_student(arena, class, &table, results);
    return true;
}

/* A problem that did not load, or whose tools are broken, will want its runs back once mended. */
static void prune_ledger(const Grading *grading, const Results *results) {
    SCOPED_ARENA(scratch);
    Strings sound = {0};
    FOR_EACH(run, &results->runs) {
        if (run->solver && run->verdict != VERDICT_JE) {
            LIST_PUSH(&scratch, &sound, run->problem);
        }
    }
    strings_sort_unique(&sound);
    ledger_prune(grading->options.ledger, &sound);
}

bool grading_run(Grading *grading, Results *results, Error *error) {
    Arena *arena = grading->arena;
    Class class = {0};
    if (!read_class(grading, &class, error)) {
        return false;
    }
    const char *digest = grading->shard ? whole_work_digest(grading, &class) : NULL;
    if (grading->shard) {
        keep_shard(&class, *grading->shard);
    }
    Targets targets = class_targets(arena, &grading->targets, &class);
    Strings layers = {0};
    grading->options.secrets = secrecy_paths(grading);
    if (!grading->options.no_sandbox && !secrecy_test(grading, &targets, &layers, error)) {
        return false;
    }
    Ledger ledger = ledger_of(grading->outbox->ledger);
    grading->options.ledger = &ledger;
    grading->options.shares_no_host = true;
    grading->options.defers_doubts = true;
    bool is_judged = judge_class(grading, &class, &targets, results, error);
    if (is_judged && !results->was_interrupted && !grading->shard) {
        prune_ledger(grading, results);
    }
    results->containment = results->containment.count ? results->containment : layers;
    results->shard = grading->shard ? shard_name(arena, *grading->shard) : NULL;
    results->shard_digest = digest;
    grading->options.ledger = NULL;
    ledger_release(&ledger);
    return is_judged;
}

bool grading_count_students(Grading *grading, size_t *count, Error *error) {
    Class class = {0};
    bool is_read = read_class(grading, &class, error);
    *count = class.enrolments.count;
    return is_read;
}

ExitCode grading_exit_code(const Results *results) {
    FOR_EACH(run, &results->runs) {
        if (run->verdict == VERDICT_JE || run_tally(run).counts[VERDICT_JE]) {
            return EXIT_JUDGE_FAULT;
        }
    }
    return results->errors.count ? EXIT_BAD_INPUT : EXIT_ALL_WELL;
}

/* Fills the pool: a series of small inputs, as a stress test makes them, with the reference's
 * answers. Every faulty solver may have to run all of it, so it is bounded by the reference's time.
 */
#include <string.h>
#include <sys/param.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "probe/generate/generation.h"
#include "probe/new_case.h"
#include "process/interrupt.h"
#include "results/stress_results.h"

enum {
    POOL_INPUTS = 1000,
    POOL_SIZES = 24, /* above the smallest */
    POOL_CPU_US = 3 * 1000 * 1000,
    /* A slower answer shows that inputs of that size are too much for a slow, sure solver. */
    SLOW_CPU_US = 200 * 1000,
    MOST_SLOW_INPUTS = 4,
    PROGRESS_STEP = 50,
    SHOWN_INPUT_BYTES = 80,
};

Case made_case_test(const Problem *problem, const MadeCase *made) {
    Case test = case_make(problem, made->input.text, made->answer.data ? &made->answer : NULL);
    test.takes_any_answer = made->takes_any_answer;
    return test;
}

/* Returns why an answer that the reference gave cannot be a case's, or NULL. */
static const char *find_fault(Arena *arena, const InputSource *source, const MadeCase *made) {
    bool is_text = problem_is_text(source->problem);
    Error error = {.arena = arena};
    NewCase stored = {.is_text = is_text,
                      .input = made->input.text,
                      .has_expected = true,
                      .expected = made->answer};
    if (input_source_is_no_answer(source, made->answer)) {
        return "it returns null";
    }
    if (!json_add_case_value(&(Buffer){.arena = arena}, made->answer, is_text) ||
        !utf8_is_valid(made->input.text)) {
        return "JSON cannot hold the input or the answer";
    }
    return new_case_would_load(arena, source->problem, &stored, &error) ? NULL : error.cause;
}

Omission made_case_answer(Arena *arena, const InputSource *source, Runners *reference,
                          MadeCase *made, const char **why) {
    *why = made->input.message;
    if (made->input.status != INPUT_LEGAL) {
        return made->input.status == INPUT_BROKEN ? OMISSION_BROKEN_TOOL : OMISSION_ILLEGAL;
    }
    Case test = case_make(source->problem, made->input.text, NULL);
    Trial trial = task_answer_case(arena, reference, &test);
    made->cpu_us = trial.execution.outcome.cpu_us;
    *why = trial.finding.message;
    if (trial.finding.verdict != VERDICT_AC) {
        return trial.finding.verdict == VERDICT_TLE || trial.finding.verdict == VERDICT_MLE
                   ? OMISSION_TOO_SLOW
                   : OMISSION_NO_ANSWER;
    }
    if (source->problem->interactor.path) {
        return OMISSION_NONE;
    }
    made->answer = (Text){text_copy(arena, trial.answers.actual), trial.answers.actual.size};
    if (source->constraints && !constraints_allow_answer(source->constraints, made->answer)) {
        *why = "its answer breaks a constraint";
        return OMISSION_ILLEGAL;
    }
    *why = find_fault(arena, source, made);
    return *why ? OMISSION_NO_ANSWER : OMISSION_NONE;
}

typedef struct PoolFiller {
    Generation *generation;
    Runners reference;
    InputSeries series;
    Corpus corpus;
    HashSet seen;
    int64_t cpu_us;
    size_t slow_count;
    size_t unanswered;
    const char *first_omission;
    const char *first_unanswered;
} PoolFiller;

static void note_omission(PoolFiller *filler, Omission omission, const MadeCase *made,
                          const char *why) {
    Arena *arena = filler->generation->arena;
    filler->first_omission = filler->first_omission ? filler->first_omission : why;
    if (omission == OMISSION_BROKEN_TOOL) {
        filler->generation->tool_failure = why;
    } else if (omission == OMISSION_NO_ANSWER && filler->unanswered++ == 0) {
        Text shown = utf8_head(text_trim(made->input.text), SHOWN_INPUT_BYTES);
        filler->first_unanswered = printable_line(
            arena, string_printf(arena, "%s, on the input %.*s", why, TEXT_FORMAT(shown)));
    }
}

static void add_input(PoolFiller *filler, size_t index) {
    Generation *generation = filler->generation;
    Arena *arena = generation->arena;
    const InputSource *source = generation->options->source;
    MadeCase made = {.input = input_of_series(arena, source, &filler->reference, filler->series,
                                              index, corpus_view(&filler->corpus, index))};
    if (made.input.status == INPUT_LEGAL &&
        (made.input.text.size > MOST_WRITTEN_BYTES ||
         !hash_set_add(arena, &filler->seen, hash_of_text(made.input.text)))) {
        return;
    }
    const char *why;
    Omission omission = made_case_answer(arena, source, &filler->reference, &made, &why);
    if (omission == OMISSION_TOO_SLOW || made.cpu_us > SLOW_CPU_US ||
        made.input.status == INPUT_TOO_LARGE) {
        filler->series.size_ceiling = MAX(1, made.input.size - 1 - made.input.size / 2);
        filler->slow_count += omission == OMISSION_TOO_SLOW;
    } else if (omission == OMISSION_NONE && made.answer.size <= MOST_WRITTEN_BYTES) {
        filler->cpu_us += made.cpu_us;
        LIST_PUSH(arena, &generation->pool, made);
        corpus_add(&filler->corpus, made.input.text, index, answer_kind(made.answer));
    }
    if (omission != OMISSION_NONE) {
        note_omission(filler, omission, &made, why);
    }
}

static int compare_made(const void *a, const void *b) {
    const Text *left = &((const MadeCase *)a)->input.text;
    const Text *right = &((const MadeCase *)b)->input.text;
    int order = (left->size > right->size) - (left->size < right->size);
    return order ? order : memcmp(left->data, right->data, left->size);
}

void generation_fill_pool(Generation *generation) {
    Arena *arena = generation->arena;
    const GenerateOptions *options = generation->options;
    SizeRange sizes = options->source->sizes;
    PoolFiller *filler = ARENA_NEW(arena, PoolFiller);
    *filler = (PoolFiller){generation,
                           task_runners(options->reference),
                           {options->seed, OPENING_INPUTS + POOL_INPUTS,
                            sizes.is_number ? 0 : sizes.smallest + POOL_SIZES},
                           .corpus.arena = arena};
    filler->reference.solver.is_terse = true;
    for (size_t index = 0;
         index < POOL_INPUTS && filler->cpu_us < POOL_CPU_US &&
         filler->slow_count < MOST_SLOW_INPUTS && !generation->tool_failure && !interrupt_signal();
         index++) {
        if (index % PROGRESS_STEP == 0) {
            options->on_progress(
                options->context,
                string_printf(arena, "%zu/%d inputs for the reference", index, POOL_INPUTS));
        }
        /* A series opens with its largest inputs, which could use up a slow reference's time, so
         * that opening is left out. */
        add_input(filler, index + OPENING_INPUTS);
    }
    runners_close(&filler->reference);
    LIST_SORT(&generation->pool, compare_made);
    const char *name = printable_line(arena, options->reference->file->name);
    GenerateResults *results = generation->results;
    if (generation->pool.count == 0) {
        strings_printf(arena, &results->doubts, "no legal input could be made that %s answers: %s",
                       name,
                       filler->first_omission ? filler->first_omission : "they are all too large");
    } else if (filler->unanswered) {
        strings_printf(arena, &results->warnings,
                       "%s gives no answer to %s, so no case has those: %s. If such an input is "
                       "not legal, add the rule that it breaks",
                       name, counted_noun(arena, filler->unanswered, "input"),
                       filler->first_unanswered);
    }
}

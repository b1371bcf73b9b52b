#include "probe/generate/generate_cases.h"

#include <sys/param.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "inputs/validate/coverage.h"
#include "probe/generate/generation.h"
#include "probe/new_case.h"
#include "probe/stress/stored_cases.h"
#include "process/interrupt.h"

enum {
    /* Of the cases, at most one in so many is an edge, a kind of answer, or a largest input. */
    EDGE_SHARE = 4,
    ANSWER_SHARE = 4,
    LARGEST_SHARE = 7,
    FEW_ITEMS = 3, /* above the smallest size */
    REPEATED_INPUTS = 4,
    REPEATING_US = 200 * 1000,
    SHOWN_ANSWER_BYTES = 16,
};

static bool is_new(const Generation *generation, const MadeCase *made) {
    return !case_with_input(generation->options->source, made->input.text) &&
           !LIST_ANY(each, &generation->small, text_equal(each->input.text, made->input.text));
}

static void keep(Generation *generation, MadeCase made, const char *name) {
    made.name = printable_line(generation->arena, name);
    LIST_PUSH(generation->arena, &generation->small, made);
}

/* These are the kinds of largest input, made at the smallest sizes. */
static void keep_extremes(Generation *generation, size_t most) {
    static const struct {
        const char *name;
        size_t kind;
        size_t growth;
    } extremes[] = {
        {"edge: smallest input", 2, 0},
        {"edge: smallest input, highest values", 0, 0},
        {"edge: highest values", 0, FEW_ITEMS},
        {"edge: lowest values", 2, FEW_ITEMS},
        {"edge: rising values", 3, FEW_ITEMS},
        {"edge: falling values", 5, FEW_ITEMS},
        {"edge: one more than the smallest", 1, 1},
    };
    Arena *arena = generation->arena;
    const InputSource *source = generation->options->source;
    Runners reference = task_runners(generation->options->reference);
    for (size_t i = 0;
         i < COUNT_OF(extremes) && generation->small.count < most && !source->has_generator; i++) {
        InputRecipe recipe = {.seed = generation->options->seed,
                              .size = source->sizes.smallest + extremes[i].growth};
        MadeCase made = {
            .input = input_of_largest(arena, source, &reference, &recipe, extremes[i].kind)};
        if (made.input.text.size <= MOST_WRITTEN_BYTES && (!source->sizes.is_number || i == 0) &&
            made_case_answer(arena, source, &reference, &made, &(const char *){0}) ==
                OMISSION_NONE &&
            is_new(generation, &made)) {
            keep(generation, made, extremes[i].name);
        }
    }
    runners_close(&reference);
}

/* Keeps the smallest input of the pool for each bound that no case reaches yet. */
static void keep_bounds(Generation *generation, size_t most) {
    Arena *arena = generation->arena;
    const InputSource *source = generation->options->source;
    Coverage *coverage = coverage_start(arena, source->constraints);
    FOR_EACH(example, &source->examples) {
        coverage_add(coverage, *example);
    }
    FOR_EACH(made, &generation->small) {
        coverage_add(coverage, made->input.text);
    }
    MissedBounds missed = coverage_missed(arena, coverage);
    for (size_t i = 0; i < generation->pool.count && generation->small.count < most && missed.count;
         i++) {
        const MadeCase *made = &generation->pool.items[i];
        coverage_add(coverage, made->input.text);
        MissedBounds left = coverage_missed(arena, coverage);
        const MissedBound *reached =
            LIST_FIND(bound, &missed,
                      !LIST_ANY(each, &left,
                                each->is_upper == bound->is_upper &&
                                    text_is(text_of(each->quantity), bound->quantity)));
        if (reached && is_new(generation, made)) {
            keep(generation, *made,
                 string_printf(arena, "edge: %s is %s", reached->quantity, reached->bound));
        }
        missed = left;
    }
}

/* Keeps an input for each kind of answer, starting with the commonest, so that no one answer
 * passes. It takes the middle one by size and then the largest, since a larger input tests more at
 * once. */
static void keep_answer_kinds(Generation *generation, size_t most) {
    Arena *arena = generation->arena;
    const MadeCases *pool = &generation->pool;
    uint64_t *kinds = arena_alloc(arena, pool->count * sizeof *kinds);
    LIST_OF(uint64_t) all = {kinds, pool->count};
    for (size_t i = 0; i < pool->count; i++) {
        kinds[i] = answer_kind(pool->items[i].answer);
    }
    for (size_t round = 1; round <= 2; round++) {
        HashSet taken = {0};
        for (size_t best = 0; generation->small.count < most;
             hash_set_add(arena, &taken, kinds[best])) {
            size_t count = 0;
            for (size_t i = 0; i < pool->count; i++) {
                size_t alike =
                    hash_set_has(&taken, kinds[i]) ? 0 : LIST_COUNT(each, &all, *each == kinds[i]);
                best = alike > count ? i : best;
                count = MAX(count, alike);
            }
            if (count == 0) {
                break;
            }
            size_t skipped = (count - 1) * round / 2;
            const MadeCase *made =
                &pool->items[LIST_FIND(each, &all, *each == kinds[best] && skipped-- == 0) - kinds];
            Text shown = text_trim(text_until(made->answer, "\n"));
            if (made->answer.data && is_new(generation, made)) {
                keep(generation, *made,
                     string_printf(arena, "answer like %.*s%s",
                                   TEXT_FORMAT(utf8_head(shown, SHOWN_ANSWER_BYTES)),
                                   shown.size > SHOWN_ANSWER_BYTES ? "..." : ""));
            }
        }
    }
}

/* Stored answers would fail a right solver if the reference gives others from run to run. */
static void doubt_varying_answers(Generation *generation) {
    Arena *arena = generation->arena;
    const Problem *problem = generation->options->source->problem;
    const MadeCases *pool = &generation->pool;
    Runners reference = task_runners(generation->options->reference);
    bool varies = false;
    for (size_t i = 1; i <= REPEATED_INPUTS && !varies && !problem_has_judging_tool(problem); i++) {
        const MadeCase *made = &pool->items[(pool->count - 1) * i / REPEATED_INPUTS];
        varies = solver_answers_vary(&reference, made->input.text, made->answer, REPEATING_US);
    }
    runners_close(&reference);
    if (varies) {
        strings_printf(arena, &generation->results->doubts,
                       "the answers of %s vary from run to run; if all are right, the problem "
                       "needs an \"order\" or a \"checker\" (%s)",
                       printable_line(arena, problem->reference.name),
                       problem_tool_command(arena, problem, "checker"));
    }
}

static void choose_cases(Generation *generation) {
    size_t most = generation->options->most_cases;
    size_t edges = (most + 1) / EDGE_SHARE;
    keep_extremes(generation, edges);
    if (generation->options->source->constraints) {
        keep_bounds(generation, edges);
    }
    keep_answer_kinds(generation, generation->small.count + most / ANSWER_SHARE);
    generation_add_largest(generation, (most + LARGEST_SHARE - 2) / LARGEST_SHARE);
    LIST_KEEP(made, &generation->largest, is_new(generation, made));
    generation_reject_faulty(generation,
                             most - generation->small.count - generation->largest.count);
}

bool generate_cases(Arena *arena, const GenerateOptions *options, GenerateResults *results,
                    CommandFailure *failure) {
    Generation generation = {arena, options, .results = results};
    FOR_EACH(doubt, &options->source->doubts) {
        LIST_PUSH(arena, &results->doubts, string_copy(arena, *doubt));
    }
    STRINGS_ADD(arena, &results->doubts,
                input_source_answer_doubt(arena, options->source, options->reference));
    if (results->doubts.count == 0) {
        generation_fill_pool(&generation);
    }
    if (results->doubts.count == 0 && !generation.tool_failure) {
        doubt_varying_answers(&generation);
    }
    if (results->doubts.count == 0 && !generation.tool_failure) {
        choose_cases(&generation);
    }
    Error error = {.arena = arena};
    if (!interrupt_signal() && generation.tool_failure) {
        *failure = (CommandFailure){EXIT_JUDGE_FAULT, generation.tool_failure};
    } else if (!interrupt_signal() && results->doubts.count == 0 &&
               !generation_write(&generation, &error)) {
        *failure = (CommandFailure){EXIT_JUDGE_FAULT,
                                    text_printable(arena, text_of(error_describe(arena, &error)))};
    }
    return !failure->message;
}

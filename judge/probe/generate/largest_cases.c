/* Makes the largest inputs, which time a slow solver out.
 *
 * A slow, sure reference cannot answer those. Such a case then takes any answer, so that it still
 * tests the limits, and a case of the largest size that the reference does answer is added. */
#include <sys/param.h>

#include "base/terminal.h"
#include "probe/generate/generation.h"

enum {
    /* The reference must answer in this share of the limit, so that a slower machine passes it too.
     */
    TIME_MARGIN = 2,
    GROWTH = 3,
    /* The next size may take GROWTH^3 times as long. */
    GROWING_MARGIN = 40,
    ANSWERED_KINDS = 2,
};

typedef struct LargestInput {
    MadeCase full;
    Omission omission;
    const char *why;
    MadeCase answered; /* has a name if it stands in for `full` */
} LargestInput;

typedef struct LargestMaker {
    const GenerateOptions *options;
    LargestInput inputs[LARGEST_KIND_COUNT];
} LargestMaker;

static Omission make_case(Arena *arena, const GenerateOptions *options, Runners *reference,
                          size_t kind, size_t size, MadeCase *made, const char **why) {
    InputRecipe *recipe = ARENA_NEW(arena, InputRecipe);
    *recipe = (InputRecipe){.seed = options->seed % INT32_MAX, .size = size};
    *made = (MadeCase){.input = input_of_largest(arena, options->source, reference, recipe, kind)};
    made->recipe = made->input.text.size > MOST_WRITTEN_BYTES ? recipe : NULL;
    Omission omission = made_case_answer(arena, options->source, reference, made, why);
    bool is_slow =
        made->cpu_us * TIME_MARGIN > (int64_t)options->session->loaded.limits.time_ms * 1000;
    return omission == OMISSION_NONE && is_slow ? OMISSION_TOO_SLOW : omission;
}

static const char *kind_name(Arena *arena, const InputSource *source, size_t kind) {
    return source->has_generator ? string_printf(arena, "generated %zu", kind + 1)
                                 : largest_kind_name(kind);
}

static void grow_while_answered(Arena *arena, const GenerateOptions *options, Runners *reference,
                                size_t kind, LargestInput *input) {
    int64_t limit_us = (int64_t)options->session->loaded.limits.time_ms * 1000;
    SizeRange sizes = options->source->sizes;
    MadeCase made = {0};
    for (size_t step = GROWTH;
         step < sizes.largest - sizes.smallest && made.cpu_us * GROWING_MARGIN < limit_us;
         step *= GROWTH) {
        if (make_case(arena, options, reference, kind, sizes.smallest + step, &made,
                      &(const char *){0}) != OMISSION_NONE) {
            return;
        }
        input->answered = made;
        input->answered.name =
            string_printf(arena, "large: %s", kind_name(arena, options->source, kind));
    }
}

static void make_kind(void *context, Arena *arena, size_t kind) {
    LargestMaker *maker = context;
    const GenerateOptions *options = maker->options;
    const InputSource *source = options->source;
    LargestInput *input = &maker->inputs[kind];
    Runners reference = task_runners(options->reference);
    input->omission = make_case(arena, options, &reference, kind, source->sizes.largest,
                                &input->full, &input->why);
    if (input->omission != OMISSION_NONE && input->omission != OMISSION_BROKEN_TOOL &&
        kind < ANSWERED_KINDS) {
        grow_while_answered(arena, options, &reference, kind, input);
    }
    runners_close(&reference);
    /* Without an answer, it is not known whether the input keeps a promise about its answer. */
    if (input->omission == OMISSION_TOO_SLOW && !source->problem->interactor.path &&
        !(source->constraints && constraints_bound_answer(source->constraints))) {
        input->full.takes_any_answer = true;
        input->full.answer = (Text){0};
    }
    input->full.name = string_printf(arena, "largest: %s%s", kind_name(arena, source, kind),
                                     input->full.takes_any_answer ? " (limits only)" : "");
}

/* A recipe is made from the problem's own keys, so a signature that is only inferred will not do.
 */
static void keep(Generation *generation, const MadeCase *made, size_t most) {
    const InputSource *source = generation->options->source;
    if (made->recipe && !source->has_generator &&
        source->signatures.count > source->problem->signatures.count) {
        strings_add_once(generation->arena, &generation->results->warnings,
                         "the largest inputs are left out, as their recipes need a \"signature\" "
                         "in problem.json");
    } else if (generation->largest.count < most &&
               !LIST_ANY(each, &generation->largest,
                         text_equal(each->input.text, made->input.text))) {
        LIST_PUSH(generation->arena, &generation->largest, *made);
    }
}

void generation_add_largest(Generation *generation, size_t most) {
    Arena *arena = generation->arena;
    LargestMaker maker = {.options = generation->options};
    size_t count = MIN(most, LARGEST_KIND_COUNT);
    generation_in_parallel(generation, count, "largest inputs", make_kind, &maker);
    const char *reference = printable_line(arena, maker.options->reference->file->name);
    bool has_failed = false;
    for (const LargestInput *input = maker.inputs; input < maker.inputs + count && input->full.name;
         input++) {
        if (input->omission == OMISSION_NONE || input->full.takes_any_answer) {
            keep(generation, &input->full, most);
        } else if (input->omission == OMISSION_BROKEN_TOOL) {
            generation->tool_failure = input->why;
        } else if (input->omission == OMISSION_NO_ANSWER && !has_failed) {
            has_failed = true;
            strings_printf(arena, &generation->results->warnings,
                           "the case \"%s\" is left out, as %s gives no answer to it: %s",
                           input->full.name, reference, printable_line(arena, input->why));
        }
        if (input->answered.name) {
            keep(generation, &input->answered, most);
        }
    }
    if (LIST_ANY(each, &generation->largest, each->takes_any_answer)) {
        strings_printf(arena, &generation->results->warnings,
                       "%s is too slow for some of the largest inputs, so those test only the "
                       "limits, and not the answer",
                       reference);
    }
}

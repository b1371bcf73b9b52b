#include "engine/run/reference_answers.h"

#include "base/unicode.h"

typedef struct ReferenceAnswer {
    pthread_mutex_t lock; /* held while the reference runs */
    bool is_known;
    Text answer;
    Finding fault; /* has a message if the reference gave no answer */
} ReferenceAnswer;

struct ReferenceAnswers {
    const Problem *problem;
    const char *failure;
    ReferenceAnswer *of_case; /* one for each of the problem's cases */

    pthread_mutex_t arena_lock;
    Arena arena;
};

ReferenceAnswers *reference_answers_make(Arena *arena, const Problem *problem,
                                         const char *failure) {
    ReferenceAnswers *answers = ARENA_NEW(arena, ReferenceAnswers);
    ReferenceAnswer *of_case = arena_alloc(arena, problem->cases.count * sizeof *of_case);
    for (size_t i = 0; i < problem->cases.count; i++) {
        pthread_mutex_init(&of_case[i].lock, NULL);
    }
    *answers =
        (ReferenceAnswers){problem, failure, of_case, .arena_lock = PTHREAD_MUTEX_INITIALIZER};
    return answers;
}

void reference_answers_release(ReferenceAnswers *answers) {
    arena_release(&answers->arena);
}

static Finding describe_fault(Arena *arena, const Problem *problem, const Finding *failure) {
    bool is_unusable = failure->stops_the_run;
    const char *message = string_printf(
        arena, "this case has no answer, and the reference %s %s%s",
        text_printable(arena, text_of(problem->reference.name)),
        is_unusable ? "cannot be used" : "failed on it: ", is_unusable ? "" : failure->message);
    return (Finding){.verdict = VERDICT_JE,
                     .message = message,
                     .detail =
                         string_copy(arena, is_unusable ? failure->message : failure->detail)};
}

static void run_reference(ReferenceAnswers *answers, Runner *reference, const Case *test,
                          ReferenceAnswer *known) {
    SCOPED_ARENA(scratch);
    Trial trial = {.finding = {VERDICT_JE, .message = answers->failure, .stops_the_run = true}};
    if (!answers->failure) {
        trial = trial_for_answer(&scratch, reference, answers->problem, test);
    }
    pthread_mutex_lock(&answers->arena_lock);
    if (trial.finding.verdict == VERDICT_AC) {
        Text answer = trial.answers.actual;
        known->answer = (Text){text_copy(&answers->arena, answer), answer.size};
    } else {
        known->fault = describe_fault(&answers->arena, answers->problem, &trial.finding);
    }
    pthread_mutex_unlock(&answers->arena_lock);
}

bool reference_answers_fill(Arena *arena, ReferenceAnswers *answers, Runner *reference,
                            Trial *trial) {
    const Case *test = trial->bound.test;
    bool is_made_up = !test->document && !test->input_path;
    if (!answers || test->has_expected || is_made_up) {
        return true;
    }
    ReferenceAnswer *known = &answers->of_case[test - answers->problem->cases.items];
    pthread_mutex_lock(&known->lock);
    if (!known->is_known) {
        known->is_known = true;
        run_reference(answers, reference, test, known);
    }
    pthread_mutex_unlock(&known->lock);
    if (known->fault.message) {
        trial->finding = known->fault;
        return false;
    }
    Case *answered = ARENA_NEW(arena, Case);
    *answered = *test;
    answered->has_expected = true;
    answered->has_reference_answer = true;
    trial->bound.test = answered;
    trial->bound.data.expected = known->answer;
    trial->answers = answer_start(arena, &trial->bound);
    return true;
}

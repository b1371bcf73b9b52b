#include "engine/run/reference_answers.h"

#include "base/unicode.h"

typedef struct Loan {
    pthread_mutex_t lock; /* held while the reference is asked */
    bool is_asked;
    Arena arena; /* of the fault */
    Text answer;
    Finding fault; /* with no message where there is an answer */
} Loan;

struct ReferenceAnswers {
    const Problem *problem;
    Solver *reference;
    const char *failure;
    Loan *loans; /* one for each of the problem's cases */

    pthread_mutex_t lock; /* guards what follows */
    Arena arena;
};

ReferenceAnswers *reference_answers_make(Arena *arena, const Problem *problem, Solver *reference,
                                         const char *failure) {
    ReferenceAnswers *oracle = ARENA_NEW(arena, ReferenceAnswers);
    *oracle = (ReferenceAnswers){
        .problem = problem,
        .reference = reference,
        .failure = failure,
        .loans = arena_alloc(arena, problem->cases.count * sizeof(Loan)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    for (size_t i = 0; i < problem->cases.count; i++) {
        pthread_mutex_init(&oracle->loans[i].lock, NULL);
    }
    return oracle;
}

void reference_answers_release(ReferenceAnswers *oracle) {
    for (size_t i = 0; i < oracle->problem->cases.count; i++) {
        arena_release(&oracle->loans[i].arena);
    }
    arena_release(&oracle->arena);
}

static Finding fault_of(Arena *arena, const Problem *problem, const char *what, Text detail) {
    const char *name = text_printable(arena, text_of(problem->reference.name));
    return (Finding){
        .verdict = VERDICT_JE,
        .message =
            string_printf(arena, "this case has no answer, and the reference %s %s", name, what),
        .detail = detail.size ? text_copy(arena, detail) : NULL,
    };
}

static void ask_reference(Runners *stand, const Case *test, Loan *loan) {
    SCOPED_ARENA(scratch);
    ReferenceAnswers *oracle = stand->oracle;
    if (oracle->failure) {
        loan->fault =
            fault_of(&loan->arena, oracle->problem, "cannot be used", text_of(oracle->failure));
        return;
    }
    Runners asked = {.problem = oracle->problem, .solver = stand->reference};
    asked.solver.solver = oracle->reference;
    Trial trial = task_answer_case(&scratch, &asked, test);
    stand->reference = asked.solver;
    const Finding *finding = &trial.finding;
    if (finding->verdict == VERDICT_AC) {
        pthread_mutex_lock(&oracle->lock);
        loan->answer =
            (Text){text_copy(&oracle->arena, trial.answers.actual), trial.answers.actual.size};
        pthread_mutex_unlock(&oracle->lock);
    } else if (finding->stops_the_run) {
        loan->fault =
            fault_of(&loan->arena, oracle->problem, "cannot be used", text_of(finding->message));
    } else {
        const char *what = string_printf(&scratch, "failed on it: %s", finding->message);
        loan->fault = fault_of(&loan->arena, oracle->problem, what, text_of(finding->detail));
    }
}

bool reference_answers_fill(Arena *arena, Runners *stand, Trial *trial) {
    const Case *test = trial->question.test;
    bool is_made_up = !test->document && !test->input_path;
    if (test->has_expected || is_made_up) {
        return true;
    }
    Loan *loan = &stand->oracle->loans[test - stand->oracle->problem->cases.items];
    pthread_mutex_lock(&loan->lock);
    if (!loan->is_asked) {
        loan->is_asked = true;
        ask_reference(stand, test, loan);
    }
    pthread_mutex_unlock(&loan->lock);
    if (loan->fault.message) {
        trial->finding = loan->fault;
        return false;
    }
    Case *answered = ARENA_NEW(arena, Case);
    *answered = *test;
    answered->has_expected = true;
    answered->is_borrowing = true;
    trial->question.test = answered;
    trial->question.data.expected = loan->answer;
    return true;
}

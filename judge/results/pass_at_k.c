#include "results/pass_at_k.h"

static size_t decided(const TaskTally *task) {
    return task->passed + task->failed;
}

static double estimate(const TaskTally *task, size_t k) {
    double all_fail = 1;
    for (size_t drawn = 0; drawn < k && all_fail > 0; drawn++) {
        all_fail *= (double)(task->failed - drawn) / (double)(decided(task) - drawn);
    }
    return 1 - all_fail;
}

PassAtKs pass_at_k_of(Arena *arena, const Results *results) {
    static const size_t usual[] = {1, 2, 5, 10, 100, 1000};
    PassAtKs all = {0};
    size_t count = LIST_COUNT(task, &results->tasks, decided(task));
    FOR_EACH_ROW(k, usual) {
        if (!count || LIST_ANY(task, &results->tasks, decided(task) && decided(task) < *k)) {
            break;
        }
        double sum = 0;
        FOR_EACH(task, &results->tasks) {
            sum += decided(task) ? estimate(task, *k) : 0;
        }
        LIST_PUSH(arena, &all, {*k, sum / (double)count});
    }
    return all;
}

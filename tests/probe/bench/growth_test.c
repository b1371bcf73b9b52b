#include <math.h>
#include <stdlib.h>

#include "probe/bench/growth.h"
#include "support/unit.h"

enum {
    SEEDS = 200,
    STEPS = 14,
};

/* base + factor * n^power * log(n)^logs, at sizes that double up to `largest`. */
static const struct {
    double base;
    double factor;
    double power;
    double logs;
    double largest;
    const char *growth;
} curves[] = {
    {0.004, 0, 0, 0, 1e5, "1"},
    {0.004, 0, 0, 0, 1e4, "unclear"},
    {0.001, 0.002, 0, 2, 1e9, "log n"},
    {0.004, 1e-6, 1, 0, 1e6, "n"},
    {0.3, 1e-4, 1, 0, 1e5, "n"},
    {0.004, 1e-6, 1, 2, 1e5, "n log n"},
    {0.004, 1e-5, 1.55, 0, 1e5, "unclear"},
    {0.004, 1e-6, 2, 0, 1e4, "n^2"},
    {0.004, 1e-6, 3, 0, 1e4, "n^3"},
    {0.004, 1e-9, 4.5, 0, 1e4, "unclear"},
};

static CostPoints points_on_curve(int row, double noise, unsigned short seed[3]) {
    CostPoints points = {0};
    for (int below = STEPS - 1; below >= 0; below--) {
        double size = curves[row].largest / pow(2, below);
        double cost = curves[row].base + curves[row].factor * pow(size, curves[row].power) *
                                             pow(log(size), curves[row].logs);
        LIST_PUSH(arena, &points, (CostPoint){size, cost * (1 + noise * erand48(seed))});
    }
    return points;
}

START_TEST(a_noisy_curve_gets_its_class) {
    for (int seed = 0; seed < SEEDS; seed++) {
        CostPoints points =
            points_on_curve(_i, 0.1, (unsigned short[]){1, (unsigned short)seed, 2});
        ck_assert_str_eq(growth_name(growth_of(&points, &time_precision)), curves[_i].growth);
    }
}
END_TEST

START_TEST(an_exponential_is_told_and_projected) {
    CostPoints points = {0};
    for (int size = 3; size <= 30; size += 3) {
        LIST_PUSH(arena, &points, (CostPoint){size, 0.003 + 1e-4 * pow(1.6, size)});
    }
    ck_assert_int_eq(growth_of(&points, &time_precision), GROWTH_EXPONENTIAL);
    double projected = growth_project(&points, GROWTH_EXPONENTIAL, 45);
    ck_assert_double_eq_tol(projected / (1e-4 * pow(1.6, 45)), 1, 0.01);
}
END_TEST

START_TEST(a_hash_tables_steps_are_linear) {
    static const double measured_us[] = {16, 17, 23,  24,  42,  35,   32,   34,
                                         61, 69, 201, 263, 749, 3056, 3426, 9368};
    CostPoints points = {0};
    for (size_t i = 0; i < COUNT_OF(measured_us); i++) {
        LIST_PUSH(arena, &points, (CostPoint){pow(10, (double)i / 3), measured_us[i] / 1000});
    }
    Growth growth = growth_of(&points, &time_precision);
    ck_assert(growth == GROWTH_LINEAR || growth == GROWTH_LINEARITHMIC);
}
END_TEST

START_TEST(a_power_is_projected_from_the_last_point) {
    CostPoints points = {(CostPoint[]){{100, 1}, {1000, 30}}, 2};
    ck_assert_double_eq_tol(growth_project(&points, GROWTH_QUADRATIC, 1e4), 3000, 1e-6);
    ck_assert_double_eq_tol(growth_project(&points, GROWTH_CONSTANT, 1e4), 30, 1e-6);
}
END_TEST

START_TEST(too_few_or_scattered_points_are_unclear) {
    CostPoints scattered = {
        (CostPoint[]){{10, 1}, {20, 90}, {40, 5}, {80, 200}, {160, 8}, {320, 500}}, 6};
    for (size_t count = 0; count <= scattered.count; count++) {
        ck_assert_int_eq(growth_of(&(CostPoints){scattered.items, count}, &time_precision),
                         GROWTH_UNCLEAR);
    }
}
END_TEST

START_TEST(memory_is_flat_only_where_growth_would_have_shown) {
    CostPoints small = {0};
    CostPoints large = {0};
    CostPoints rising = {0};
    for (int step = 0; step < 8; step++) {
        double size = pow(2, step);
        LIST_PUSH(arena, &small, (CostPoint){size * 10, 800});
        LIST_PUSH(arena, &large, (CostPoint){size * 10000, 800});
        LIST_PUSH(arena, &rising, (CostPoint){size * 1000, 7000 + size * 100});
    }
    ck_assert_int_eq(growth_of(&small, &memory_precision), GROWTH_UNCLEAR);
    ck_assert_int_eq(growth_of(&large, &memory_precision), GROWTH_CONSTANT);
    ck_assert_int_eq(growth_of(&rising, &memory_precision), GROWTH_LINEAR);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_noisy_curve_gets_its_class, curves);
    tcase_add_test(tests, an_exponential_is_told_and_projected);
    tcase_add_test(tests, a_hash_tables_steps_are_linear);
    tcase_add_test(tests, a_power_is_projected_from_the_last_point);
    tcase_add_test(tests, too_few_or_scattered_points_are_unclear);
    tcase_add_test(tests, memory_is_flat_only_where_growth_would_have_shown);
}

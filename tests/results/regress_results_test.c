#include "results/regress_results.h"

#include "support/unit.h"

static const struct {
    double old_ms;
    double new_ms;
    SpeedChange change;
} changes[] = {
    {10, 10, SPEED_SAME},   {10, 16, SPEED_SAME},       {10, 18, SPEED_SLOWER},
    {18, 10, SPEED_FASTER}, {0.001, 0.004, SPEED_SAME}, {0.02, 0.06, SPEED_SLOWER},
};

START_TEST(a_change_of_speed_must_be_clear) {
    Sample old = {.call_ms = changes[_i].old_ms};
    Sample new = {.call_ms = changes[_i].new_ms};
    ck_assert_int_eq(speed_change_of(&old, &new), changes[_i].change);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, a_change_of_speed_must_be_clear, changes);
}

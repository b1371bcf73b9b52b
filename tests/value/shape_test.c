#include "value/shape.h"

#include <string.h>

#include "support/unit.h"

/* Otherwise a new row would change the guessed types of solvers that were written for another. */
START_TEST(no_two_shapes_share_a_clue_or_a_usual_name) {
    FOR_EACH_SHAPE(shape) {
        ck_assert_int_eq(shape->clue[0], '.');
        for (const Shape *other = shape + 1; shape_is_common(other); other++) {
            ck_assert_str_ne(shape->clue, other->clue);
            Text rest = text_of(shape->usual_names);
            for (Text name; text_split(&rest, ' ', &name);) {
                ck_assert_msg(!text_is_one_of(name, other->usual_names), "%.*s", TEXT_FORMAT(name));
            }
        }
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, no_two_shapes_share_a_clue_or_a_usual_name);
}

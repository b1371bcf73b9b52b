#include "compare/tolerance.h"

#include <float.h>
#include <math.h>

#include "value/number.h"

double allowed_error(double expected, double tolerance) {
    if (tolerance < DBL_EPSILON) {
        return 0;
    }
    double error = tolerance * fmax(1, fabs(expected));
    /* Rounding to doubles must not reject an answer that is exactly at the limit. */
    return error + DBL_EPSILON * fabs(expected) + 2 * DBL_EPSILON * error;
}

static bool is_within(Text expected, Text actual, double tolerance) {
    double wanted = number_to_double(expected);
    double got = number_to_double(actual);
    return isfinite(wanted) && isfinite(got) &&
           fabs(got - wanted) < allowed_error(wanted, tolerance);
}

bool numbers_match(Text expected, Text actual, double tolerance) {
    return (tolerance > 0 && is_within(expected, actual, tolerance)) ||
           number_compare(expected, actual) == 0;
}

static bool has_digits_of_double(Text number) {
    int count = 0;
    for (size_t i = 0; i < number.size && number.data[i] != 'e' && number.data[i] != 'E'; i++) {
        count += is_digit(number.data[i]) && (count > 0 || number.data[i] != '0');
    }
    return count <= DBL_DECIMAL_DIG;
}

bool spell_one_double(Text expected, Text actual, bool are_doubles) {
    if (!are_doubles && (number_is_written_as_integer(expected) ||
                         !has_digits_of_double(expected) || !has_digits_of_double(actual))) {
        return false;
    }
    double wanted = number_to_double(expected);
    return isfinite(wanted) && wanted == number_to_double(actual);
}

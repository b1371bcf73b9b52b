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

#include "compare/tolerance.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "value/number.h"

/* From here on, every double is a whole number. */
#define LEAST_SPARSE_DOUBLE 0x1p53

Tolerance tolerance_of(const Comparison *comparison) {
    double setting = comparison->tolerance;
    return (Tolerance){setting, comparison->is_tolerance_absolute ? 0 : setting};
}

bool numbers_are_written_as_integers(Text expected, Text actual) {
    return number_is_written_as_integer(expected) && number_is_written_as_integer(actual);
}

bool tolerance_is_zero(Tolerance tolerance) {
    return tolerance.absolute == 0 && tolerance.relative == 0;
}

double tolerance_allowed_error(double expected, Tolerance tolerance) {
    if (fmax(tolerance.absolute, tolerance.relative) < DBL_EPSILON) {
        return 0;
    }
    double error = fmax(tolerance.absolute, tolerance.relative * fabs(expected));
    /* Rounding to doubles must not reject an answer that is exactly at the limit. */
    return error + DBL_EPSILON * fabs(expected) + 2 * DBL_EPSILON * error;
}

static bool is_within(Text expected, Text actual, Tolerance tolerance) {
    double wanted = number_to_double(expected);
    double got = number_to_double(actual);
    return isfinite(wanted) && isfinite(got) &&
           fabs(got - wanted) < tolerance_allowed_error(wanted, tolerance);
}

bool numbers_match(Text expected, Text actual, Tolerance tolerance) {
    return (!tolerance_is_zero(tolerance) && is_within(expected, actual, tolerance)) ||
           number_compare(expected, actual) == 0;
}

/* Whether the integer is how JavaScript and Go print a large double: its shortest digits, then
 * zeros, and no point. */
static bool spells_large_double(Text integer) {
    double value = number_to_double(integer);
    if (!isfinite(value) || fabs(value) < LEAST_SPARSE_DOUBLE) {
        return false;
    }
    char spelling[sizeof "-1.2345678901234567e+308"];
    for (int decimals = 0; decimals < DBL_DECIMAL_DIG; decimals++) {
        snprintf(spelling, sizeof spelling, "%.*e", decimals, value);
        if (number_to_double(text_of(spelling)) == value) {
            break;
        }
    }
    return number_compare(text_of(spelling), integer) == 0;
}

bool numbers_are_whole(Text expected, Text actual) {
    if (!number_is_written_as_integer(actual)) {
        return false;
    }
    double wanted = number_to_double(expected);
    return wanted == floor(wanted) && !spells_large_double(actual);
}

static bool has_digits_of_double(Text number) {
    int count = 0;
    for (size_t i = 0; i < number.size && number.data[i] != 'e' && number.data[i] != 'E'; i++) {
        count += is_digit(number.data[i]) && (count > 0 || number.data[i] != '0');
    }
    return count <= DBL_DECIMAL_DIG;
}

bool numbers_are_one_double(Text expected, Text actual, bool are_doubles) {
    if (!are_doubles && (number_is_written_as_integer(expected) ||
                         !has_digits_of_double(expected) || !has_digits_of_double(actual))) {
        return false;
    }
    double wanted = number_to_double(expected);
    return isfinite(wanted) && wanted == number_to_double(actual);
}

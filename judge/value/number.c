#include "value/number.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Larger exponents count as this one, so that sums cannot overflow. */
#define EXPONENT_LIMIT INT64_C(100000000000000000)

enum {
    INTEGER_DIGITS_LIMIT = 19
};

/* The number is sign * 0.DIGITS * 10^magnitude. The digits may have the point among them, and have
 * no zero at either end. */
typedef struct Decimal {
    int sign;
    Text digits;
    int64_t magnitude;
} Decimal;

typedef struct NumberParts {
    bool is_negative;
    Text whole;
    Text fraction;
    bool is_exponent_negative;
    Text exponent;
} NumberParts;

static bool take_either(Text *text, char one, char other) {
    bool is_next = text->size && (text->data[0] == one || text->data[0] == other);
    *text = text_skip(*text, is_next);
    return is_next;
}

static bool take_sign(Text *text) {
    bool is_negative = text->size && text->data[0] == '-';
    take_either(text, '-', '+');
    return is_negative;
}

static Text take_digits(Text *text) {
    Text digits = {text->data, 0};
    while (digits.size < text->size && is_digit(text->data[digits.size])) {
        digits.size++;
    }
    *text = text_skip(*text, digits.size);
    return digits;
}

static bool take_apart(Text text, NumberParts *parts) {
    bool is_negative = take_sign(&text);
    *parts = (NumberParts){.is_negative = is_negative, .whole = take_digits(&text)};
    take_either(&text, '.', '.');
    parts->fraction = take_digits(&text);
    bool has_exponent = take_either(&text, 'e', 'E');
    if (has_exponent) {
        parts->is_exponent_negative = take_sign(&text);
        parts->exponent = take_digits(&text);
    }
    bool has_digits = parts->whole.size || parts->fraction.size;
    return has_digits && text.size == 0 && has_exponent == (parts->exponent.size > 0);
}

static int64_t exponent_of(const NumberParts *parts) {
    int64_t exponent = 0;
    for (size_t i = 0; i < parts->exponent.size && exponent < EXPONENT_LIMIT; i++) {
        exponent = exponent * 10 + (parts->exponent.data[i] - '0');
    }
    return parts->is_exponent_negative ? -exponent : exponent;
}

static Decimal decimal_of(Text number) {
    NumberParts parts;
    take_apart(number, &parts);
    const char *first = parts.whole.data;
    const char *end = text_end(parts.fraction);
    int64_t magnitude = (int64_t)parts.whole.size + exponent_of(&parts);
    for (; first < end && (*first == '0' || *first == '.'); first++) {
        magnitude -= *first == '0';
    }
    while (first < end && (end[-1] == '0' || end[-1] == '.')) {
        end--;
    }
    if (first == end) {
        return (Decimal){0};
    }
    return (Decimal){parts.is_negative ? -1 : 1, text_between(first, end), magnitude};
}

/* Takes the next digit, passing over the point. After the last digit it returns zeros. */
static int take_digit(Text *digits) {
    take_either(digits, '.', '.');
    int digit = digits->size ? digits->data[0] - '0' : 0;
    *digits = text_skip(*digits, 1);
    return digit;
}

bool number_is_decimal(Text text) {
    NumberParts parts;
    return take_apart(text, &parts);
}

bool number_is_written_as_integer(Text number) {
    for (size_t i = 0; i < number.size; i++) {
        if (number.data[i] == '.' || number.data[i] == 'e' || number.data[i] == 'E') {
            return false;
        }
    }
    return true;
}

int number_compare(Text a, Text b) {
    Decimal left = decimal_of(a);
    Decimal right = decimal_of(b);
    if (left.sign != right.sign) {
        return left.sign - right.sign;
    }
    if (left.magnitude != right.magnitude) {
        return left.magnitude < right.magnitude ? -left.sign : left.sign;
    }
    int order = 0;
    while (order == 0 && (left.digits.size || right.digits.size)) {
        order = take_digit(&left.digits) - take_digit(&right.digits);
    }
    return order * left.sign;
}

/* Nearly every integer is a few plain digits, and a large case has millions of them. */
static bool read_short_integer(Text number, int64_t *integer) {
    if (number.size >= INTEGER_DIGITS_LIMIT) {
        return false;
    }
    bool is_negative = number.data[0] == '-';
    int64_t value = 0;
    for (size_t i = is_negative; i < number.size; i++) {
        if (!is_digit(number.data[i])) {
            return false;
        }
        value = value * 10 + (number.data[i] - '0');
    }
    *integer = is_negative ? -value : value;
    return true;
}

bool number_to_integer(Text number, int64_t *integer) {
    if (read_short_integer(number, integer)) {
        return true;
    }
    Decimal decimal = decimal_of(number);
    if (decimal.magnitude > INTEGER_DIGITS_LIMIT) {
        return false;
    }
    uint64_t size = 0;
    for (int64_t i = 0; i < decimal.magnitude; i++) {
        size = size * 10 + (uint64_t)take_digit(&decimal.digits);
    }
    if (decimal.digits.size || size > (uint64_t)INT64_MAX + (decimal.sign < 0)) {
        return false;
    }
    *integer = decimal.sign < 0 ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    return true;
}

/* With so few digits, both the digits and their power of ten are exact as doubles, so one
 * division rounds correctly. That is much faster than strtod. */
static bool read_short_real(Text number, double *real) {
    bool is_negative = take_sign(&number);
    if (number.size > DBL_DIG) {
        return false;
    }
    int64_t digits = 0;
    int64_t scale = 0;
    for (size_t i = 0; i < number.size; i++) {
        if (number.data[i] == '.') {
            scale = 1;
        } else if (is_digit(number.data[i])) {
            digits = digits * 10 + (number.data[i] - '0');
            scale *= 10;
        } else {
            return false;
        }
    }
    double size = (double)digits / (double)(scale ? scale : 1);
    *real = is_negative ? -size : size;
    return true;
}

double number_to_double(Text number) {
    double real = 0;
    if (read_short_real(number, &real)) {
        return real;
    }
    SCOPED_ARENA(scratch);
    return strtod(text_copy(&scratch, number), NULL);
}

#include "compare/sketch.h"

#include <float.h>
#include <math.h>
#include <sys/param.h>

#include "value/number.h"

#define WEIGHT_OF_ONE 0x1p40
/* Negative numbers are scaled by a factor other than 1, so that x and -x do not cancel. */
#define NEGATIVE_FACTOR 0.37

enum {
    /* Rounding moves the weight of one number by less than this. */
    WEIGHT_MARGIN = 4,
};

/* This is one step of SplitMix64. */
uint64_t hash_next(uint64_t hash, uint64_t more) {
    hash += (more + 1) * UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash ^ hash >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    hash = (hash ^ hash >> 27) * UINT64_C(0x94d049bb133111eb);
    return hash ^ hash >> 31;
}

uint64_t hash_text(uint64_t hash, Text text) {
    for (size_t i = 0; i < text.size; i++) {
        hash = hash_next(hash, (unsigned char)text.data[i]);
    }
    return hash;
}

/* Zeros and the exponent are left out, so that every spelling of a number has the same hash. */
static uint64_t hash_digits(uint64_t hash, Text number) {
    for (size_t i = 0; i < number.size && number.data[i] != 'e' && number.data[i] != 'E'; i++) {
        if (number.data[i] > '0' && number.data[i] <= '9') {
            hash = hash_next(hash, (unsigned char)number.data[i]);
        }
    }
    return hash;
}

static double make_finite(double number) {
    return fmax(-DBL_MAX, fmin(number, DBL_MAX));
}

/* asinh is linear near 0 and logarithmic far from it, as the allowed error is, so a large number
 * does not drown its neighbours. Each place has its own factor, so [1, 2] and [2, 1] differ. */
static Weight weigh(uint64_t place, double number) {
    double factor = 1 + (double)hash_next(place, 0) / (double)UINT64_MAX;
    double scale = number < 0 ? WEIGHT_OF_ONE * NEGATIVE_FACTOR : WEIGHT_OF_ONE;
    return (int64_t)(asinh(make_finite(number)) * factor * scale);
}

Sketch sketch_of_number(uint64_t place, Text number, Tolerance tolerance) {
    Sketch sketch = {.structure = place, .digits = hash_digits(place, number)};
    double value = make_finite(number_to_double(number));
    if (!tolerance_is_zero(tolerance)) {
        double error = tolerance_allowed_error(value, tolerance);
        sketch.least = weigh(place, value - error) - WEIGHT_MARGIN;
        sketch.most = weigh(place, value + error) + WEIGHT_MARGIN;
    } else {
        sketch.least = weigh(place, value);
        sketch.most = sketch.least;
    }
    return sketch;
}

void sketch_add(Sketch *whole, Sketch part) {
    whole->structure += hash_next(part.structure, 0);
    whole->digits += hash_next(part.digits, part.structure);
    whole->least += part.least;
    whole->most += part.most;
}

/* The structure chooses a point in the lower half of the keys, and the weight moves up from there
 * by less than the other half, so the sum cannot wrap around. */
uint64_t sketch_key(uint64_t structure, Weight weight) {
    const Weight limit = (Weight)1 << 61;
    return (structure >> 1) + (uint64_t)(limit + MAX(-limit, MIN(weight, limit)));
}

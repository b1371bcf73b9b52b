/* A cost is a constant part, taken to be the least that was seen, and a part that grows. The class
 * is read off the slope of that part's logarithm against the size's, over the largest sizes. The
 * bands of slopes have gaps between them, and a slope in a gap is unclear. */
#include "probe/bench/growth.h"

#include <math.h>
#include <sys/param.h>

const CostPrecision time_precision = {
    .noise = 0.002, .tolerance = 1, .least_unit = 2e-7, .shows_logs = true};
const CostPrecision memory_precision = {.noise = 600, .tolerance = 0.03, .least_unit = 0.004};

enum {
    FEWEST_POINTS = 3,
    MOST_POINTS = 6,
    FEWEST_FLAT_POINTS = 5,
};

/* How far a point may lie off the line, as a logarithm, for each point that the line rests on. A
 * hash table's cost rises in steps, which only many points can even out. */
#define DEVIATION_PER_POINT 0.13

static const struct {
    Growth growth;
    double least_slope;
    double most_slope;
    double power;
    double logs;
} classes[] = {
    {GROWTH_CONSTANT, 0, 0, 0, 0},
    {GROWTH_LOGARITHMIC, 0.05, 0.3, 0, 1},
    {GROWTH_LINEAR, 0.72, 1.07, 1, 0},
    /* Outgrowing the CPU's caches looks the same as a logarithm. */
    {GROWTH_LINEARITHMIC, 1.07, 1.42, 1, 1},
    {GROWTH_QUADRATIC, 1.68, 2.38, 2, 0},
    {GROWTH_CUBIC, 2.62, 3.4, 3, 0},
};

typedef struct FittedLine {
    double slope;
    double deviation; /* of the point that is farthest off */
} FittedLine;

static double identity(double number) {
    return number;
}

/* Least squares through (scale(size), log(cost - base)). */
static FittedLine fit_line(const CostPoint *points, size_t count, double base,
                           double (*scale)(double)) {
    double mean_x = 0;
    double mean_y = 0;
    for (size_t i = 0; i < count; i++) {
        mean_x += scale(points[i].size) / (double)count;
        mean_y += log(points[i].cost - base) / (double)count;
    }
    double covariance = 0;
    double variance = 0;
    for (size_t i = 0; i < count; i++) {
        double x = scale(points[i].size) - mean_x;
        covariance += x * (log(points[i].cost - base) - mean_y);
        variance += x * x;
    }
    FittedLine line = {.slope = covariance / variance};
    for (size_t i = 0; i < count; i++) {
        double fitted = mean_y + line.slope * (scale(points[i].size) - mean_x);
        line.deviation = fmax(line.deviation, fabs(log(points[i].cost - base) - fitted));
    }
    return line;
}

static double least_cost(const CostPoints *points) {
    double least = INFINITY;
    FOR_EACH(point, points) {
        least = fmin(least, point->cost);
    }
    return least;
}

/* How many of the last points are clearly above the least cost. */
static size_t count_risen(const CostPoints *points, double threshold) {
    size_t count = 0;
    while (count < points->count && points->items[points->count - 1 - count].cost > threshold) {
        count++;
    }
    return count;
}

static Growth class_of_slope(double slope, const CostPrecision *precision) {
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (slope >= classes[i].least_slope && slope < classes[i].most_slope) {
            if (precision->shows_logs || classes[i].logs == 0) {
                return classes[i].growth;
            }
            return classes[i].power == 1 ? GROWTH_LINEAR : GROWTH_UNCLEAR;
        }
    }
    return GROWTH_UNCLEAR;
}

static Growth class_of_rise(const CostPoint *points, size_t count, double base,
                            const CostPrecision *precision) {
    double most_deviation = DEVIATION_PER_POINT * (double)count;
    FittedLine power = fit_line(points, count, base, log);
    FittedLine exponent = fit_line(points, count, base, identity);
    if (power.slope > classes[COUNT_OF(classes) - 1].most_slope) {
        bool fits = exponent.deviation < most_deviation && exponent.deviation < power.deviation;
        return fits ? GROWTH_EXPONENTIAL : GROWTH_UNCLEAR;
    }
    return power.deviation < most_deviation ? class_of_slope(power.slope, precision)
                                            : GROWTH_UNCLEAR;
}

/* A flat cost means something only if the cheapest linear one would have shown. */
static bool is_flat(const CostPoints *points, double threshold, double least,
                    const CostPrecision *precision) {
    if (points->count < FEWEST_FLAT_POINTS) {
        return false;
    }
    const CostPoint *last = &points->items[points->count - 1];
    return last[0].cost <= threshold && last[-1].cost <= threshold &&
           last->size * precision->least_unit > threshold - least;
}

/* The last few points must confirm the class, since a curve that still bends upward may be
 * steeper. */
static bool is_confirmed(Growth growth, Growth of_the_last) {
    return of_the_last <= growth || (growth == GROWTH_LINEAR && of_the_last == GROWTH_LINEARITHMIC);
}

Growth growth_of(const CostPoints *points, const CostPrecision *precision) {
    double least = least_cost(points);
    double threshold = least * (1 + precision->tolerance) + precision->noise;
    if (is_flat(points, threshold, least, precision)) {
        return GROWTH_CONSTANT;
    }
    size_t risen = MIN(count_risen(points, threshold), MOST_POINTS);
    const CostPoint *end = points->items + points->count;
    /* If a JIT compiler starts part of the way up, only the later sizes lie on one line. */
    for (size_t count = risen; count >= FEWEST_POINTS && count + 2 >= risen; count--) {
        Growth growth = class_of_rise(end - count, count, least, precision);
        size_t last_count = MIN(count, FEWEST_POINTS + 1);
        Growth of_the_last = class_of_rise(end - last_count, last_count, least, precision);
        if (growth != GROWTH_UNCLEAR && is_confirmed(growth, of_the_last)) {
            return growth;
        }
    }
    return GROWTH_UNCLEAR;
}

double growth_project(const CostPoints *points, Growth growth, double size) {
    const CostPoint *last = &points->items[points->count - 1];
    if (growth == GROWTH_EXPONENTIAL) {
        FittedLine line = fit_line(last + 1 - FEWEST_POINTS, FEWEST_POINTS, 0, identity);
        return last->cost * exp(line.slope * (size - last->size));
    }
    size_t row = 0;
    while (classes[row].growth != growth) {
        row++;
    }
    return last->cost * pow(size / last->size, classes[row].power) *
           pow(log(size + 1) / log(last->size + 1), classes[row].logs);
}

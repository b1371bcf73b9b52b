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

static const struct GrowthClass {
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

/* Least squares through (size, log(cost - base)), or with `is_log` through the size's logarithm. */
static FittedLine fit_line(const CostPoint *points, size_t count, double base, bool is_log) {
    double x[MOST_POINTS];
    double y[MOST_POINTS];
    double mean_x = 0;
    double mean_y = 0;
    for (size_t i = 0; i < count; i++) {
        x[i] = is_log ? log(points[i].size) : points[i].size;
        y[i] = log(points[i].cost - base);
        mean_x += x[i] / (double)count;
        mean_y += y[i] / (double)count;
    }
    double covariance = 0;
    double variance = 0;
    for (size_t i = 0; i < count; i++) {
        covariance += (x[i] - mean_x) * (y[i] - mean_y);
        variance += (x[i] - mean_x) * (x[i] - mean_x);
    }
    FittedLine line = {.slope = covariance / variance};
    for (size_t i = 0; i < count; i++) {
        line.deviation = fmax(line.deviation, fabs(y[i] - (mean_y + line.slope * (x[i] - mean_x))));
    }
    return line;
}

/* How many of the last points are clearly above the least cost. */
static size_t count_risen(const CostPoints *points, double threshold) {
    size_t count = 0;
    while (count < points->count && points->items[points->count - 1 - count].cost > threshold) {
        count++;
    }
    return count;
}

static Growth class_of_rise(const CostPoint *points, size_t count, double base,
                            const CostPrecision *precision) {
    double most_deviation = DEVIATION_PER_POINT * (double)count;
    FittedLine power = fit_line(points, count, base, true);
    FittedLine exponent = fit_line(points, count, base, false);
    if (power.slope > classes[COUNT_OF(classes) - 1].most_slope) {
        bool fits = exponent.deviation < most_deviation && exponent.deviation < power.deviation;
        return fits ? GROWTH_EXPONENTIAL : GROWTH_UNCLEAR;
    }
    const struct GrowthClass *band =
        ROW_FIND(row, classes, power.slope >= row->least_slope && power.slope < row->most_slope);
    if (!band || power.deviation >= most_deviation) {
        return GROWTH_UNCLEAR;
    }
    if (band->logs && !precision->shows_logs) {
        return band->power == 1 ? GROWTH_LINEAR : GROWTH_UNCLEAR;
    }
    return band->growth;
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
    double least = INFINITY;
    FOR_EACH(point, points) {
        least = fmin(least, point->cost);
    }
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
        FittedLine line = fit_line(last + 1 - FEWEST_POINTS, FEWEST_POINTS, 0, false);
        return last->cost * exp(line.slope * (size - last->size));
    }
    const struct GrowthClass *band = ROW_FIND(row, classes, row->growth == growth);
    return last->cost * pow(size / last->size, band->power) *
           pow(log(size + 1) / log(last->size + 1), band->logs);
}

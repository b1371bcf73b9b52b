/* A cost is a constant part, taken to be the least that was seen, and a part that grows. The class
 * is read off the slope of that part's logarithm against the size's, over the largest sizes. The
 * bands of slopes have gaps between them, and a slope in a gap is unclear. */
#include "probe/bench/growth.h"

#include <math.h>
#include <sys/param.h>

const Gauge time_gauge = {.noise = 0.002, .tolerance = 1, .least_unit = 2e-7, .shows_logs = true};
const Gauge memory_gauge = {.noise = 600, .tolerance = 0.03, .least_unit = 0.004};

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

typedef struct Line {
    double slope;
    double deviation; /* of the point that is farthest off */
} Line;

static double same(double number) {
    return number;
}

/* Least squares through (scale(size), log(cost - base)). */
static Line fit_line(const Point *points, size_t count, double base, double (*scale)(double)) {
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
    Line line = {.slope = covariance / variance};
    for (size_t i = 0; i < count; i++) {
        double fitted = mean_y + line.slope * (scale(points[i].size) - mean_x);
        line.deviation = fmax(line.deviation, fabs(log(points[i].cost - base) - fitted));
    }
    return line;
}

static double least_cost(const Points *points) {
    double least = INFINITY;
    FOR_EACH(point, points) {
        least = fmin(least, point->cost);
    }
    return least;
}

/* How many of the last points are clearly above the least cost. */
static size_t count_risen(const Points *points, double threshold) {
    size_t count = 0;
    while (count < points->count && points->items[points->count - 1 - count].cost > threshold) {
        count++;
    }
    return count;
}

static Growth class_of_slope(double slope, const Gauge *gauge) {
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (slope >= classes[i].least_slope && slope < classes[i].most_slope) {
            bool is_told = gauge->shows_logs || classes[i].logs == 0;
            return is_told                 ? classes[i].growth
                   : classes[i].power == 1 ? GROWTH_LINEAR
                                           : GROWTH_UNCLEAR;
        }
    }
    return GROWTH_UNCLEAR;
}

static Growth class_of_rise(const Point *points, size_t count, double base, const Gauge *gauge) {
    double most_deviation = DEVIATION_PER_POINT * (double)count;
    Line power = fit_line(points, count, base, log);
    Line exponent = fit_line(points, count, base, same);
    if (power.slope > classes[COUNT_OF(classes) - 1].most_slope) {
        bool fits = exponent.deviation < most_deviation && exponent.deviation < power.deviation;
        return fits ? GROWTH_EXPONENTIAL : GROWTH_UNCLEAR;
    }
    return power.deviation < most_deviation ? class_of_slope(power.slope, gauge) : GROWTH_UNCLEAR;
}

/* A flat cost means something only if the cheapest linear one would have shown. */
static bool is_flat(const Points *points, double threshold, double least, const Gauge *gauge) {
    if (points->count < FEWEST_FLAT_POINTS) {
        return false;
    }
    const Point *last = &points->items[points->count - 1];
    return last[0].cost <= threshold && last[-1].cost <= threshold &&
           last->size * gauge->least_unit > threshold - least;
}

/* A curve that is still bending upwards at its end has not shown its class yet. */
static bool is_borne_out(Growth growth, Growth of_the_last) {
    return of_the_last <= growth || (growth == GROWTH_LINEAR && of_the_last == GROWTH_LINEARITHMIC);
}

Growth growth_of(const Points *points, const Gauge *gauge) {
    double least = least_cost(points);
    double threshold = least * (1 + gauge->tolerance) + gauge->noise;
    if (is_flat(points, threshold, least, gauge)) {
        return GROWTH_CONSTANT;
    }
    size_t risen = MIN(count_risen(points, threshold), MOST_POINTS);
    const Point *end = points->items + points->count;
    /* Where a runtime changes gear, as a JIT does, only the sizes after that lie on one line. */
    for (size_t count = risen; count >= FEWEST_POINTS && count + 2 >= risen; count--) {
        Growth growth = class_of_rise(end - count, count, least, gauge);
        size_t last_count = MIN(count, FEWEST_POINTS + 1);
        Growth of_the_last = class_of_rise(end - last_count, last_count, least, gauge);
        if (growth != GROWTH_UNCLEAR && is_borne_out(growth, of_the_last)) {
            return growth;
        }
    }
    return GROWTH_UNCLEAR;
}

double growth_project(const Points *points, Growth growth, double size) {
    const Point *last = &points->items[points->count - 1];
    if (growth == GROWTH_EXPONENTIAL) {
        Line line = fit_line(last + 1 - FEWEST_POINTS, FEWEST_POINTS, 0, same);
        return last->cost * exp(line.slope * (size - last->size));
    }
    size_t row = 0;
    while (classes[row].growth != growth) {
        row++;
    }
    return last->cost * pow(size / last->size, classes[row].power) *
           pow(log(size + 1) / log(last->size + 1), classes[row].logs);
}

/* Tells a growth class from measurements, or says that it cannot. Pure. */
#pragma once

#include "results/bench_results.h"

typedef struct Point {
    double size;
    double cost;
} Point;

/* By growing size. */
typedef LIST_OF(Point) Points;

/* What is being measured. */
typedef struct Gauge {
    double noise;      /* a cost that is lost in the measuring, whatever the size */
    double tolerance;  /* the same, as a share of the least cost */
    double least_unit; /* what one more item would add at the very least, if it added anything */
    bool shows_logs;   /* whether a factor of log n can be told */
} Gauge;

/* In milliseconds, and in kilobytes. */
extern const Gauge time_gauge;
extern const Gauge memory_gauge;

Growth growth_of(const Points *points, const Gauge *gauge);

/* The cost at a larger size, going on from the last point. The growth is not GROWTH_UNCLEAR. */
double growth_project(const Points *points, Growth growth, double size);

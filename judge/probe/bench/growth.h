/* Classifies how a cost grows with the size of the input, as n, n log n, n^2 and so on, from
 * measurements. It gives GROWTH_UNCLEAR rather than a guess. */
#pragma once

#include "results/bench_results.h"

typedef struct CostPoint {
    double size;
    double cost;
} CostPoint;

/* The points are in ascending order of size. */
typedef LIST_OF(CostPoint) CostPoints;

/* Describes how precisely one kind of cost can be measured. */
typedef struct CostPrecision {
    double noise;      /* an absolute difference that may be due to measuring alone */
    double tolerance;  /* likewise, as a fraction of the least cost */
    double least_unit; /* the least that an item can add to a cost that is linear */
    bool shows_logs;   /* whether a factor of log n can be detected */
} CostPrecision;

/* These are for milliseconds and for kilobytes. */
extern const CostPrecision time_precision;
extern const CostPrecision memory_precision;

Growth growth_of(const CostPoints *points, const CostPrecision *precision);

/* Extrapolates from the last point to a larger size. The growth must not be GROWTH_UNCLEAR. */
double growth_project(const CostPoints *points, Growth growth, double size);

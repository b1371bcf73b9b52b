/* Reads a C prototype as a signature: which parameters are arguments, which are their lengths,
 * and which receive the answer's lengths. Types and positions decide what is possible, and names
 * only what is likely, so a length may have any name. */
#pragma once

#include "language/plan.h"

typedef enum CRole {
    ROLE_VALUE,            /* an argument of the signature */
    ROLE_COUNT,            /* its length: `int gridSize` */
    ROLE_ROW_SIZES,        /* the length of each of its rows: `int* gridColSize` */
    ROLE_COLUMNS,          /* the length of all its rows: `size_t grid_cols` */
    ROLE_ANSWER_COUNT,     /* `int* returnSize` */
    ROLE_ANSWER_ROW_SIZES, /* `int** returnColumnSizes` */
    ROLE_SELF,             /* the object of a design class */
} CRole;

/* What is passed for one parameter. */
typedef struct CUse {
    CRole role;
    size_t argument; /* its place in the signature, for the first four roles */
} CUse;

/* A reading's `detail`. */
typedef struct CPrototype {
    const Function *function;
    const CUse *uses; /* one for each parameter */
} CPrototype;

Readings c_readings(Arena *arena, const Function *function, const char *class_name);

/* A C++ function reads as declared, unless it passes arrays as C does. Only then do its readings
 * have a `detail`. */
Readings cpp_readings(Arena *arena, const Function *function, const char *class_name);

/* A design class's members are functions named like `lRUCacheCreate` and `lRUCacheGet`. */
bool c_is_member(const Function *function, const char *class_name, const char *method);

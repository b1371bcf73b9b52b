/* Reads what a C or C++ file declares.
 *
 * In C, a type counts pointers and brackets as depth: `int** g` is int[][], `char* s` is char[],
 * and `struct ListNode*` is ListNode. c_readings.h works out which parameters are lengths.
 *
 * A C++ namespace owns its functions, as static ones, unless it is unnamed or `using` opens it. */
#pragma once

#include "source/outline.h"

OutlineReader c_read_outline;
OutlineReader cpp_read_outline;

/* How a C file defines `main`. */
typedef struct CMain {
    bool is_void;
    const char *closing_brace; /* it points into the text; NULL if the file defines no `main` */
} CMain;

CMain c_main_find(Text text);

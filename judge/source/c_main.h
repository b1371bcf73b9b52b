/* How a C file defines `main`. */
#pragma once

#include "base/text.h"

typedef struct CMain {
    bool is_void;
    const char *closing_brace; /* in the text; NULL if the file defines no `main` */
} CMain;

CMain c_main_find(Text text);

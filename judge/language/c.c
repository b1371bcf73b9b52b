#include "language/language.h"

const Language language_c = {
    .name = "c",
    .extensions = (const char *const[]){".c", NULL},
};

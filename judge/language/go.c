#include "language/language.h"

const Language language_go = {
    .name = "go",
    .extensions = (const char *const[]){".go", NULL},
};

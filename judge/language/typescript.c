#include "language/language.h"

const Language language_typescript = {
    .name = "typescript",
    .extensions = (const char *const[]){".ts", NULL},
};

#include "language/language.h"

const Language language_rust = {
    .name = "rust",
    .extensions = (const char *const[]){".rs", NULL},
};

#include "language/language.h"

const Language language_python = {
    .name = "python",
    .extensions = (const char *const[]){".py", NULL},
};

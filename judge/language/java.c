#include "language/language.h"

const Language language_java = {
    .name = "java",
    .extensions = (const char *const[]){".java", NULL},
};

#include "language/language.h"

const Language language_javascript = {
    .name = "javascript",
    .extensions = (const char *const[]){".js", NULL},
};

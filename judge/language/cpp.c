#include "language/language.h"

const Language language_cpp = {
    .name = "cpp",
    .extensions = (const char *const[]){".cpp", ".cc", ".cxx", NULL},
};

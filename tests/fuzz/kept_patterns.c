/* Compiles each regular expression once. Under the sanitizers, compiling them for every statement
 * would take most of the time. The linker's --wrap sends the calls here. */
#include <regex.h>
#include <string.h>

#include "base/text.h"

enum {
    MOST_KEPT = 500
};

typedef struct Kept {
    const char *pattern;
    int flags;
    regex_t regex;
} Kept;

static Arena arena;
static LIST_OF(Kept) all_kept;

/* NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier,cert-dcl*) */
__typeof__(regcomp) __real_regcomp, __wrap_regcomp;
__typeof__(regfree) __real_regfree, __wrap_regfree;

int __wrap_regcomp(regex_t *regex, const char *pattern, int flags) {
    FOR_EACH(kept, &all_kept) {
        if (kept->flags == flags && strcmp(kept->pattern, pattern) == 0) {
            *regex = kept->regex;
            return 0;
        }
    }
    int status = __real_regcomp(regex, pattern, flags);
    if (status == 0 && all_kept.count < MOST_KEPT) {
        LIST_PUSH(&arena, &all_kept, (Kept){string_copy(&arena, pattern), flags, *regex});
    }
    return status;
}

void __wrap_regfree(regex_t *regex) {
    FOR_EACH(kept, &all_kept) {
        if (kept->regex.buffer == regex->buffer) {
            return;
        }
    }
    __real_regfree(regex);
}
/* NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier,cert-dcl*) */

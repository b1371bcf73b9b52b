/* These name the parts of the C library that are linked ahead of time. Any other part still comes
 * from the library's archive. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const void *const judge_common_calls[] = {
    printf,  snprintf, puts,      putchar,     scanf,
    getchar, fgets,    setvbuf,   qsort,       strtod,
    strtoll, strlen,   sigaction, sigaltstack, pthread_getattr_default_np,
};

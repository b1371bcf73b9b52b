/* The stopwatch, and the barest way to run a program: posix_spawn and wait4, COUNT times over.
 * Its last line on standard error is the seconds that one run took.
 *
 * usage: spawn COUNT PROGRAM [ARGUMENT...] */
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static bool succeeds(char **command) {
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    return posix_spawn(&child, command[0], NULL, NULL, command, environ) == 0 &&
           wait4(child, &status, 0, &usage) == child && status == 0;
}

int main(int argc, char **argv) {
    long count = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    if (count < 1) {
        fputs("usage: spawn COUNT PROGRAM [ARGUMENT...]\n", stderr);
        return EXIT_FAILURE;
    }
    double start_s = now_s();
    for (long i = 0; i < count; i++) {
        if (!succeeds(argv + 2)) {
            fprintf(stderr, "%s failed\n", argv[2]);
            return EXIT_FAILURE;
        }
    }
    fprintf(stderr, "\n%.9f\n", (now_s() - start_s) / (double)count);
    return EXIT_SUCCESS;
}

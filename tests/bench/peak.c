/* Runs a program, and ends standard error with the peak of that process's own anonymous memory in
 * KB. Pages of mapped files do not count, because the kernel can take them back, unless the file
 * itself is kept in memory. The kernel records no such peak, so /proc is read every millisecond.
 *
 * usage: peak PROGRAM [ARGUMENT...] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SAMPLE_INTERVAL_US = 1000
};

static long anonymous_kb(pid_t process) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", process);
    FILE *status = fopen(line, "r");
    if (!status) {
        return 0;
    }
    long total_kb = 0;
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, "RssAnon:", strlen("RssAnon:")) == 0 ||
            strncmp(line, "RssShmem:", strlen("RssShmem:")) == 0) {
            total_kb += strtol(strchr(line, ':') + 1, NULL, 10);
        }
    }
    fclose(status);
    return total_kb;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: peak PROGRAM [ARGUMENT...]\n", stderr);
        return EXIT_FAILURE;
    }
    pid_t child = fork();
    if (child == 0) {
        execv(argv[1], argv + 1);
        perror(argv[1]);
        _exit(127);
    }
    int status = 0;
    long peak_kb = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        long now_kb = anonymous_kb(child);
        peak_kb = now_kb > peak_kb ? now_kb : peak_kb;
        usleep(SAMPLE_INTERVAL_US);
    }
    fprintf(stderr, "\n%ld\n", peak_kb);
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
}

/* Runs a program, and ends standard error with that process's own peak memory in KB. wait4 would
 * give the largest of it and its children, so it is stopped as it exits, and /proc is asked.
 *
 * usage: peak PROGRAM [ARGUMENT...] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

static void print_peak(pid_t child) {
    static const char key[] = "VmHWM:";
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", child);
    FILE *status = fopen(line, "r");
    while (status && fgets(line, sizeof line, status)) {
        if (strncmp(line, key, strlen(key)) == 0) {
            fprintf(stderr, "\n%ld\n", strtol(line + strlen(key), NULL, 10));
        }
    }
    if (status) {
        fclose(status);
    }
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: peak PROGRAM [ARGUMENT...]\n", stderr);
        return EXIT_FAILURE;
    }
    pid_t child = fork();
    if (child == 0) {
        if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0) {
            execv(argv[1], argv + 1);
        }
        perror(argv[1]);
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ptrace(PTRACE_SETOPTIONS, child, NULL, (long)PTRACE_O_TRACEEXIT);
    while (WIFSTOPPED(status)) {
        if (status >> 16 == PTRACE_EVENT_EXIT) {
            print_peak(child);
        }
        long passed_on = WSTOPSIG(status) == SIGTRAP ? 0 : WSTOPSIG(status);
        ptrace(PTRACE_CONT, child, NULL, passed_on);
        waitpid(child, &status, 0);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
}

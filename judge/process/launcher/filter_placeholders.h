/* seccomp_policy.c compiles the seccomp filter while judge is built, which saves every sandbox some
 * milliseconds. The filter has placeholders for what is known only in a running sandbox, and
 * confine.c replaces them. */
#pragma once

/* These stand for the halves of the token, a random number that the executor puts in a register
 * that the system call does not use. The filter lets a call with the token start a process and make
 * a process group, which commands may not do freely. */
#define PLACEHOLDER_TOKEN_HIGH 0x50415353U
#define PLACEHOLDER_TOKEN_LOW 0x70617373U

/* The action SECCOMP_RET_TRACE with one of these numbers stands for the action to take on that kind
 * of call. */
enum {
    ON_SIGNAL = 1,
    ON_NEW_TASK,
    ON_REFUSED,  /* the kernel never makes the call, but the broker may make it for the caller */
    ON_FILE,     /* the call is allowed, and the broker may redirect it to another file */
    ON_OBSERVED, /* the call is allowed, and the broker notes whether it will fail */
    PLACEHOLDER_ACTION_END,
};

/* The seccomp filter is compiled when judge is built, by policy.c, which saves every sandbox some
 * milliseconds. It has blanks for what is known only when it runs, and seccomp.c fills them. */
#pragma once

/* Stands for the pass: a random number in a register that the call does not use. With it the
 * starter may do what its children may not. */
#define BLANK_PASS_HIGH 0x50415353U
#define BLANK_PASS_LOW 0x70617373U

/* The data of SECCOMP_RET_TRACE actions that stand for other actions. */
enum {
    BLANK_SIGNAL = 1,
    BLANK_NEW_TASK = 2,
    BLANK_REFUSED = 3,  /* it never goes on, but the gate may make it for the caller */
    BLANK_FILE = 4,     /* it is allowed, and the gate may redirect it */
    BLANK_OBSERVED = 5, /* it is allowed, and the gate notes whether it will fail */
};

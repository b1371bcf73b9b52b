#include "process/interrupt.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/list.h"

enum {
    /* `timeout` and other wrappers send one interrupt both to judge and to its group. */
    DUPLICATE_SIGNAL_US = 500 * 1000,
    /* They send no third signal, so a judge that is stuck ends by itself after this long. */
    GRACE_S = 5,
};

static atomic_int caught_signal;
static _Atomic int64_t caught_at_us;
static atomic_int wake_fd = -1;

static void end_by(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

static void on_grace_over(int number) {
    (void)number;
    end_by(caught_signal);
}

static void on_signal(int number) {
    int saved = errno;
    int64_t now_us = clock_now_us();
    int64_t first_us = 0;
    if (atomic_compare_exchange_strong(&caught_at_us, &first_us, now_us)) {
        caught_signal = number;
        eventfd_write(wake_fd, 1);
    } else if (now_us - first_us > DUPLICATE_SIGNAL_US) {
        end_by(number);
    } else {
        signal(SIGALRM, on_grace_over);
        alarm(GRACE_S);
    }
    errno = saved;
}

void interrupt_catch(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    FOR_EACH_ROW(number, numbers) {
        struct sigaction before;
        if (sigaction(*number, NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(*number, &action, NULL);
        }
    }
    signal(SIGPIPE, SIG_IGN);
}

int interrupt_signal(void) {
    return caught_signal;
}

int interrupt_fd(void) {
    return wake_fd;
}

void interrupt_resend(void) {
    if (caught_signal) {
        end_by(caught_signal);
    }
}

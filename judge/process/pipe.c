#include "process/pipe.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "process/interrupt.h"

enum {
    STEP_BYTES = 1 << 16,
    /* So that a command of another user can open /dev/stdin and /dev/stdout. */
    PIPE_MODE = 0666,
};

bool pipe_open(int *reader, int *writer) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    *reader = ends[0];
    *writer = ends[1];
    return fchmod(*reader, PIPE_MODE) == 0;
}

/* 0 at the end, and on an interrupt. */
static ssize_t read_step(int reader, char *bytes) {
    struct pollfd waits[] = {{reader, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
    TEMP_FAILURE_RETRY(poll(waits, COUNT_OF(waits), -1));
    return waits[1].revents ? 0 : read(reader, bytes, STEP_BYTES);
}

bool pipe_drain(int *reader, int fd, int64_t limit_bytes) {
    char bytes[STEP_BYTES];
    bool is_well = true;
    for (ssize_t got = 1; is_well && got > 0 && limit_bytes >= 0; limit_bytes -= got) {
        got = read_step(*reader, bytes);
        is_well = got >= 0 && fd_write(fd, (Text){bytes, (size_t)got});
    }
    fd_close(reader);
    return is_well;
}

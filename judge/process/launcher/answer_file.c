#include "process/launcher/answer_file.h"

#include <fcntl.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "process/run_mode.h"

enum {
    STEP_BYTES = 16384
};

static int64_t size_of(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

static bool append(int from, int64_t size, int to) {
    char bytes[STEP_BYTES];
    bool is_well = lseek(to, 0, SEEK_END) >= 0;
    for (int64_t at = 0; is_well && at < size; at += STEP_BYTES) {
        ssize_t got = pread(from, bytes, (size_t)MIN(size - at, STEP_BYTES), at);
        is_well = got >= 0 && fd_write(to, (Text){bytes, (size_t)got});
    }
    return is_well;
}

bool answer_file_take(int scratch, const RunLimits *limits) {
    SCOPED_FD fd =
        openat(scratch, OUTPUT_PATH_FILE, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    int64_t size = fd < 0 ? 0 : size_of(fd);
    if (size == 0) {
        return true;
    }
    int64_t printed = size_of(STREAM_OUTPUT);
    return size + printed + size_of(STREAM_ERRORS) <= limits->output_bytes &&
           append(STREAM_OUTPUT, printed, STREAM_ERRORS) && ftruncate(STREAM_OUTPUT, 0) == 0 &&
           append(fd, size, STREAM_OUTPUT);
}

#include "process/file_limit.h"

#include <inttypes.h>
#include <sys/resource.h>

#include "base/buffer.h"

int64_t file_limit_below(int64_t needed_bytes) {
    struct rlimit limit;
    bool is_too_low =
        getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_max <= (rlim_t)needed_bytes;
    return is_too_low ? (int64_t)limit.rlim_max : INT64_MAX;
}

const char *file_limit_describe(Arena *arena) {
    return string_printf(arena,
                         "`ulimit -f` holds files and output to %" PRId64 " KB, which is too "
                         "little; run judge from a shell without that limit",
                         file_limit_below(INT64_MAX) >> 10);
}

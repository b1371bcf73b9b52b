#include "process/bubblewrap.h"

#include <inttypes.h>

#include "process/launcher_protocol.h"

/* The launcher's watch is what enforces the scratch limit, the same with and without namespaces.
 * The file system is a backstop, with room for every small file to take up a page. */
#define SCRATCH_SLACK_BYTES ((int64_t)SCRATCH_ENTRY_LIMIT * 2 * 4096)

Strings bubblewrap_command(Arena *arena, const char *bubblewrap, const ReadablePaths *exposure,
                           int64_t scratch_bytes) {
    Strings command = {0};
    /* As pid 1 the launcher sees its children's real usage and signals, and takes all with it. */
    STRINGS_ADD(arena, &command, bubblewrap, "--unshare-all", "--as-pid-1", "--cap-drop", "ALL");
    STRINGS_ADD(arena, &command, "--proc", "/proc", "--dev", "/dev");
    FOR_EACH(path, &exposure->paths) {
        STRINGS_ADD(arena, &command, "--ro-bind", *path, *path);
    }
    FOR_EACH(link, &exposure->links) {
        STRINGS_ADD(arena, &command, "--symlink", link->target, link->path);
    }
    if (scratch_bytes) {
        const char *size = string_printf(arena, "%" PRId64, scratch_bytes + SCRATCH_SLACK_BYTES);
        STRINGS_ADD(arena, &command, "--size", size);
    }
    STRINGS_ADD(arena, &command, "--tmpfs", NAMESPACE_SCRATCH);
    /* These would stay writable, and as large as half the memory. */
    STRINGS_ADD(arena, &command, "--remount-ro", "/dev", "--remount-ro", "/");
    /* Or a solver could write to its host's memory. */
    STRINGS_ADD(arena, &command, "--remount-ro", "/proc", "--");
    return command;
}

bool bubblewrap_lacks_size(const char *complaint) {
    return text_find(text_of(complaint), "Unknown option --size") != NULL;
}

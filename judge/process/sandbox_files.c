/* Moves data into and out of a sandbox, through its streams and its scratch folder. A solver may
 * have changed both, so nothing here relies on the state in which the last command left them. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "process/sandbox.h"

/* The command may run as another user than judge. */
enum {
    SHARED_FILE_MODE = 0666,
    SHARED_PROGRAM_MODE = 0777,
    SHARED_FOLDER_MODE = 0777,
};

/* A command shares a stream's flags and position with the next, and may have changed them. */
static bool empty_output(int fd, int64_t size) {
    return fcntl(fd, F_SETFL, O_APPEND) == 0 && (size == 0 || ftruncate(fd, 0) == 0) &&
           lseek(fd, 0, SEEK_SET) == 0;
}

/* Makes `text` all that the file holds. The descriptor's position stays where it is. */
static bool overwrite(int fd, Text text) {
    for (size_t done = 0; done < text.size;) {
        ssize_t written = pwrite(fd, text.data + done, text.size - done, (off_t)done);
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return ftruncate(fd, (off_t)text.size) == 0;
}

bool sandbox_set_input(Sandbox *sandbox, Text input, Error *error) {
    for (int stream = STREAM_OUTPUT; stream < STREAM_COUNT; stream++) {
        if (!empty_output(sandbox->streams[stream], sandbox->stream_bytes[stream])) {
            return error_from_errno(error, "cannot empty the sandbox's output");
        }
        sandbox->stream_bytes[stream] = 0;
    }
    int fd = sandbox->streams[STREAM_INPUT];
    return (fcntl(fd, F_SETFL, 0) == 0 && overwrite(fd, input) && lseek(fd, 0, SEEK_SET) == 0) ||
           error_from_errno(error, "cannot pass the input to the sandbox");
}

/* Adds `size` bytes of the file from `offset` on, or as many as can be read. */
static void add_range(Buffer *buffer, int fd, size_t offset, size_t size) {
    for (size_t end = offset + size; offset < end;) {
        ssize_t got = pread(fd, buffer_reserve(buffer, end - offset), end - offset, (off_t)offset);
        if (got <= 0) {
            return;
        }
        buffer->size += (size_t)got;
        offset += (size_t)got;
    }
}

Text sandbox_read(Arena *arena, const Sandbox *sandbox, Stream stream, size_t limit) {
    Buffer content = {.arena = arena};
    int fd = sandbox->streams[stream];
    size_t size = (size_t)sandbox->stream_bytes[stream];
    if (size <= limit) {
        add_range(&content, fd, 0, size);
    } else {
        size_t half = limit / 2;
        add_range(&content, fd, 0, half);
        buffer_printf(&content, "\n… %zu bytes left out …\n", size - 2 * half);
        add_range(&content, fd, size - half, half);
    }
    return (Text){buffer_string(&content), content.size};
}

/* Only a file's owner may change its mode and times, so the commands' user must own it. */
static bool give_to_command_user(const Sandbox *sandbox, int fd, mode_t mode) {
    struct stat folder;
    return fchmod(fd, mode) == 0 && fstat(sandbox->scratch, &folder) == 0 &&
           (folder.st_uid == geteuid() || fchown(fd, folder.st_uid, folder.st_gid) == 0);
}

/* Opens a folder below the scratch folder one step at a time, so that no link is followed. */
static int open_folder(const Sandbox *sandbox, const char *path, bool makes_it) {
    SCOPED_ARENA(scratch);
    int folder = folder_tree_open(sandbox->scratch, ".");
    Text rest = text_of(path);
    for (Text step; folder >= 0 && text_split(&rest, '/', &step);) {
        const char *name = text_copy(&scratch, step);
        SCOPED_FD parent = folder;
        bool is_new = makes_it && mkdirat(parent, name, SHARED_FOLDER_MODE) == 0;
        folder = folder_tree_open(parent, name);
        if (is_new && folder >= 0) {
            give_to_command_user(sandbox, folder, SHARED_FOLDER_MODE);
        }
    }
    return folder;
}

static int open_file(const Sandbox *sandbox, const char *name, int flags) {
    SCOPED_ARENA(scratch);
    SCOPED_FD folder = open_folder(sandbox, path_folder(&scratch, name), flags & O_CREAT);
    flags |= O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    return folder < 0 ? -1 : openat(folder, path_name(name), flags, SHARED_FILE_MODE);
}

bool sandbox_make_folder(Sandbox *sandbox, const char *name, Error *error) {
    SCOPED_FD folder = open_folder(sandbox, name, true);
    return folder >= 0 || error_from_errno(error, "cannot make %s in the sandbox", name);
}

static bool write_with_mode(Sandbox *sandbox, const char *name, Text content, mode_t mode,
                            Error *error) {
    SCOPED_FD fd = open_file(sandbox, name, O_WRONLY | O_CREAT | O_TRUNC);
    return (fd >= 0 && give_to_command_user(sandbox, fd, mode) && fd_write(fd, content)) ||
           error_from_errno(error, "cannot write %s in the sandbox", name);
}

bool sandbox_write_file(Sandbox *sandbox, const char *name, Text content, Error *error) {
    return write_with_mode(sandbox, name, content, SHARED_FILE_MODE, error);
}

bool sandbox_write_program(Sandbox *sandbox, const char *name, Text content, Error *error) {
    return write_with_mode(sandbox, name, content, SHARED_PROGRAM_MODE, error);
}

bool sandbox_read_file(Arena *arena, const Sandbox *sandbox, const char *name, Text *content) {
    SCOPED_FD fd = open_file(sandbox, name, O_RDONLY);
    Buffer buffer = {.arena = arena};
    if (fd < 0 || !fd_read(fd, &buffer)) {
        return false;
    }
    *content = (Text){buffer_string(&buffer), buffer.size};
    return true;
}

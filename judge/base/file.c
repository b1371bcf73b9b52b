#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

enum {
    READ_STEP = 4096
};

void fd_close(int *fd) {
    int number = errno;
    if (*fd >= 0) {
        close(*fd);
    }
    *fd = -1;
    errno = number;
}

bool fd_write(int fd, Text text) {
    while (text.size) {
        ssize_t written = write(fd, text.data, text.size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        text = text_skip(text, written < 0 ? 0 : (size_t)written);
    }
    return true;
}

bool fd_read(int fd, Buffer *buffer) {
    for (size_t total = 0; total <= FILE_SIZE_LIMIT;) {
        char *room = buffer_reserve(buffer, READ_STEP);
        ssize_t got = read(fd, room, buffer->capacity - buffer->size - 1);
        if (got == 0) {
            return true;
        }
        if (got < 0 && errno != EINTR) {
            return false;
        }
        buffer->size += (size_t)MAX(got, 0);
        total += (size_t)MAX(got, 0);
    }
    errno = EFBIG;
    return false;
}

bool file_read(Arena *arena, const char *path, Text *content, Error *error) {
    SCOPED_FD fd = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        return error_in_file(error, path, "cannot read it: %s", strerror(errno));
    }
    if ((size_t)status.st_size > FILE_SIZE_LIMIT) {
        return error_in_file(error, path, "it is larger than %zu MB, the most that judge reads",
                             FILE_SIZE_LIMIT >> 20);
    }
    Buffer buffer = {.arena = arena};
    buffer_reserve(&buffer, (size_t)status.st_size + READ_STEP);
    if (!fd_read(fd, &buffer)) {
        return error_in_file(error, path, "cannot read it: %s", strerror(errno));
    }
    *content = (Text){buffer_string(&buffer), buffer.size};
    return true;
}

static bool write_new_file(const char *path, Text content) {
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd < 0) {
        return false;
    }
    if (!fd_write(fd, content)) {
        fd_close(&fd);
        return false;
    }
    return close(fd) == 0;
}

bool file_write(const char *path, Text content, Error *error) {
    SCOPED_ARENA(scratch);
    /* Machines that share a folder may have the same thread ids. */
    unsigned token = 0;
    (void)!getrandom(&token, sizeof token, GRND_NONBLOCK);
    const char *name = string_printf(&scratch, ".judge-%d-%x.tmp", gettid(), token);
    const char *temporary = path_join(&scratch, path_folder(&scratch, path), name);
    if (write_new_file(temporary, content) && rename(temporary, path) == 0) {
        return true;
    }
    error_in_file(error, path, "cannot write it: %s", strerror(errno));
    unlink(temporary);
    return false;
}

bool folder_list(Arena *arena, const char *path, Strings *names, Error *error) {
    DIR *folder = opendir(path);
    if (!folder) {
        return error_in_file(error, path, "cannot list it: %s", strerror(errno));
    }
    *names = (Strings){0};
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            LIST_PUSH(arena, names, string_copy(arena, entry->d_name));
        }
    }
    closedir(folder);
    strings_sort(names);
    return true;
}

bool folder_make(const char *path, Error *error) {
    if (path_is_folder(path)) {
        return true;
    }
    SCOPED_ARENA(scratch);
    const char *parent = path_folder(&scratch, path);
    if (strcmp(parent, path) != 0 && !folder_make(parent, error)) {
        return false;
    }
    if (mkdir(path, 0777) != 0 && !(errno == EEXIST && path_is_folder(path))) {
        return error_from_errno(error, "cannot make the folder %s", path);
    }
    return true;
}

const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && folder[0] == '/' && access(folder, W_OK) == 0 ? folder : "/tmp";
}

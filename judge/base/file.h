/* Whole files and folders. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

/* The largest file that is read into memory. */
#define FILE_SIZE_LIMIT ((size_t)1 << 30)

/* Declares a descriptor that is closed when its scope ends, unless it is negative. */
#define SCOPED_FD __attribute__((cleanup(fd_close))) int

/* Closes the descriptor if it is open, and sets it to -1. Keeps errno. */
void fd_close(int *fd);

/* These two return false with errno set. */
bool fd_write(int fd, Text text);
bool fd_read(int fd, Buffer *buffer);

/* Reads the file's bytes as they are, followed by a NUL that `content` does not count. */
bool file_read(Arena *arena, const char *path, Text *content, Error *error);

/* Writes beside `path`, then renames: the file is whole, old or new, whatever happens. */
bool file_write(const char *path, Text content, Error *error);

/* The names in a folder in natural order, without "." and "..". */
bool folder_list(Arena *arena, const char *path, Strings *names, Error *error);

/* Makes the folder and its missing parents. */
bool folder_make(const char *path, Error *error);

/* $TMPDIR if it can be written in, else /tmp. */
const char *temporary_folder(void);

/* Reads and writes whole files, and lists and makes folders. A function that takes a descriptor
 * reports failure through errno, and one that takes a path fills an Error that names the path. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

/* No larger file is read. */
#define FILE_SIZE_LIMIT ((size_t)1 << 30)

/* Declares a descriptor that is closed when its scope ends, unless it is negative. */
#define SCOPED_FD __attribute__((cleanup(fd_close))) int

/* Closes the descriptor if it is open, and sets it to -1. It leaves errno as it was. */
void fd_close(int *fd);

/* Writes all of the text, or returns false. */
bool fd_write(int fd, Text text);
/* Adds all that is left to read to the buffer. On failure, the buffer keeps what was read. */
bool fd_read(int fd, Buffer *buffer);

/* Reads the file's bytes as they are, followed by a NUL that `content` does not count. */
bool file_read(Arena *arena, const char *path, Text *content, Error *error);

/* Writes a temporary file beside `path` and renames it, so a reader sees either the old file or
 * the whole new one. */
bool file_write(const char *path, Text content, Error *error);

/* Sets `names` to the names in a folder, in natural order and without "." and "..". */
bool folder_list(Arena *arena, const char *path, Strings *names, Error *error);

/* Makes the folder and its missing parents. */
bool folder_make(const char *path, Error *error);

/* Returns $TMPDIR if that is an absolute path that can be written in, and otherwise /tmp. */
const char *temporary_folder(void);

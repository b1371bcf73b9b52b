/* A NamedFile is a file in memory, with the name that it has in some folder. */
#pragma once

#include "base/string_list.h"

typedef struct NamedFile {
    const char *name; /* a relative path */
    Text content;
} NamedFile;

typedef LIST_OF(NamedFile) NamedFiles;

/* Returns the file of that name, or NULL. */
const NamedFile *named_file(const NamedFiles *files, const char *name);

/* Orders files by strcmp of their names, for LIST_SORT and bsearch. */
int named_file_compare(const void *a, const void *b);

#include "language/named_file.h"

#include <string.h>

const NamedFile *named_file(const NamedFiles *files, const char *name) {
    return LIST_FIND(file, files, text_is(text_of(file->name), name));
}

int named_file_compare(const void *a, const void *b) {
    return strcmp(((const NamedFile *)a)->name, ((const NamedFile *)b)->name);
}

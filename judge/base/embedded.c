#include "base/embedded.h"

#include <stdlib.h>
#include <string.h>

Text embedded_text(const char *path) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            return text_between(file->start, file->end);
        }
    }
    abort();
}

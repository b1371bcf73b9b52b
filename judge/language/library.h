/* A Library is a folder from the problem's "libraries", as a language sees it: a copy in the build
 * cache, which builds and solvers may read. A jar is a folder that holds only that file. */
#pragma once

#include "language/named_file.h"

typedef struct Library {
    const char *name;   /* of the user's own folder, for messages */
    const char *path;   /* of the copy; it changes with the contents */
    const char *digest; /* of its files' names and contents */
    NamedFiles files;   /* sorted by strcmp of their names */
} Library;

typedef LIST_OF(Library) Libraries;

/* Returns the file of that name, or NULL. */
const NamedFile *library_file(const Library *library, const char *name);

/* Returns the folder of each library. */
Strings libraries_folders(Arena *arena, const Libraries *libraries);

/* Returns the paths of the files with that extension that lie directly in a library. */
Strings libraries_top_files(Arena *arena, const Libraries *libraries, const char *extension);

/* Whether a file anywhere in a library has that extension. */
bool libraries_have_extension(const Libraries *libraries, const char *extension);

/* The key "libraries": where each library is, and which of its files a solver gets.
 *
 * A solver never reads the user's folder, but a copy of the files that are listed here. Listing
 * follows links, and fails at any path that holds or lies in a private place. */
#pragma once

#include <sys/types.h>

#include "suite/json_file.h"
#include "suite/suite.h"

/* Reads the key. A relative path may start at each of `folders`, which are in the suite. With no
 * folders, it only checks the form of the value. */
LibraryKeys libraries_read_key(const JsonFile *file, Text value, const Suite *suite,
                               const Strings *folders);

/* A file or a folder that no library may hold. */
typedef struct PrivatePlace {
    const char *path;   /* real */
    const char *what;   /* "cases" */
    bool closes_inside; /* no library may lie in it either */
} PrivatePlace;

/* A private file that has other names too, any of which may be in a library. */
typedef struct LinkedFile {
    dev_t device;
    ino_t inode;
    const char *path;
} LinkedFile;

typedef struct PrivatePlaces {
    LIST_OF(PrivatePlace) places;
    LIST_OF(LinkedFile) linked;
    Strings tools; /* sorted real paths; a library may hold these files, and they are left out */
} PrivatePlaces;

/* Finds the cases, solvers and tools of every problem in the suite, and those of the targets. */
PrivatePlaces private_places_find(Arena *arena, const Suite *suite, const Targets *targets);

/* Adds a real path that no library may hold or lie in, unless it is a tool's. */
void private_places_close(Arena *arena, PrivatePlaces *private, const char *path, const char *what);

typedef struct LibraryFile {
    const char *name; /* relative to the library */
    const char *path; /* real */
} LibraryFile;

typedef struct LibraryListing {
    LIST_OF(LibraryFile) files;
    Strings folders; /* the real paths of those that were searched */
} LibraryListing;

/* Lists the library at the real `path`. After a failure, `listing` has what came before it, and the
 * error's cause is a clause that starts with "it". */
bool library_list(Arena *arena, const char *path, const PrivatePlaces *private,
                  LibraryListing *listing, Error *error);

/* Lists the library in the same way, and reads its files, sorted as a Library's are. */
bool library_read(Arena *arena, const char *path, const PrivatePlaces *private, NamedFiles *files,
                  Error *error);

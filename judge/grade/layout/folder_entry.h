/* Groups a flat list of uploads by the first name in their paths, as a folder listing shows them.
 */
#pragma once

#include "grade/layout/uploads.h"

/* A file, or a folder with all that is below it. */
typedef struct FolderEntry {
    const char *name;
    bool is_folder;
    Uploads uploads; /* a part of the list that the entries were made from */
} FolderEntry;

typedef LIST_OF(FolderEntry) FolderEntries;

/* Sorts the uploads in place. */
FolderEntries folder_entries_of(Arena *arena, Uploads uploads);
FolderEntries folder_entries_below(Arena *arena, const FolderEntry *folder);

/* Returns one entry: a folder of this name that holds the given entries. */
FolderEntries folder_entries_wrapped(Arena *arena, const FolderEntries *entries, const char *name);

/* The name without an archive's or a file's ending. */
const char *entry_stem(Arena *arena, const FolderEntry *entry);

/* What the stem leaves of the name: ".py", ".tar.gz", or "". */
const char *entry_ending(const FolderEntry *entry);

/* Whether it is hidden, a tool's folder, or the start of a path that leads out of an archive. */
bool entry_is_ignored(const FolderEntry *entry);

/* A *container* is a folder, or an archive that has not been refused. */
bool entry_is_container(const FolderEntry *entry);

/* Whether there is a source or an archive in it. */
bool entry_holds_work(const FolderEntry *entry);

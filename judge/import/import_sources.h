/* Finds the sources to import in what the user names: a folder is searched, and an archive is
 * unpacked so that it can be searched. */
#pragma once

#include "import/importer.h"

/* Returns the paths of the sources at or below `path`. If there are none, it returns `path` itself,
 * so that importing it reports the fault. Statements are returned only if there is no other source,
 * because other formats keep their own statements nearby. `left_out` gets the statements that were
 * skipped for that reason, and any links. */
Strings import_sources_find(Arena *arena, const char *path, Strings *left_out);

/* Whether the file is an archive, by its name or by its first bytes. */
bool import_is_archive(const char *path);

/* Unpacks an archive into a new temporary folder, and returns its real path. On failure it returns
 * NULL, and leaves nothing. Links are kept if they lead to the archive's own files. `warnings` gets
 * a sentence for each entry that was not unpacked. */
const char *import_unpack(Arena *arena, const char *archive, Strings *warnings, Error *error);
void import_remove_unpacked(const char *path);

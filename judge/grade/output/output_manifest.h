/* The list of the files that judge wrote in an output folder, each with a digest of what it wrote.
 * It tells judge's own files from those that a teacher put or edited there. A name is a path below
 * the folder, and may be listed with several digests. */
#pragma once

#include "base/string_list.h"

typedef struct OutputManifestEntry {
    const char *name;
    const char *digest;
} OutputManifestEntry;

typedef LIST_OF(OutputManifestEntry) OutputManifest;

/* Empty if the file cannot be read, so that every file then counts as the teacher's. */
OutputManifest manifest_read(Arena *arena, const char *path);
Text manifest_text(Arena *arena, const OutputManifest *manifest);

/* Lists `name` with the present content of the file at `path`. */
void manifest_add(Arena *arena, OutputManifest *manifest, const char *name, const char *path);

bool manifest_has_name(const OutputManifest *manifest, const char *name);

/* Whether `path` is a plain file whose content is listed under `name`. */
bool manifest_matches(const OutputManifest *manifest, const char *name, const char *path);

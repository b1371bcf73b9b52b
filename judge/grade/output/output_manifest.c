#include "grade/output/output_manifest.h"

#include <stdio.h>
#include <string.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"

enum {
    DIGEST_DIGITS = 32,
    DIGEST_PIECE_BYTES = 64 << 10, /* saved digests depend on it */
};

/* NULL unless it is a plain file that can be read. The results may be large, so it reads pieces. */
static const char *file_digest(Arena *arena, const char *path) {
    FILE *file = path_is_file(path) && !path_is_link(path) ? fopen(path, "rbe") : NULL;
    if (!file) {
        return NULL;
    }
    Digest digest = digest_start();
    char piece[DIGEST_PIECE_BYTES];
    while (!feof(file) && !ferror(file)) {
        digest_add(&digest, (Text){piece, fread(piece, 1, sizeof piece, file)});
    }
    bool is_whole = !ferror(file);
    (void)fclose(file);
    return is_whole ? digest_finish(arena, &digest, DIGEST_DIGITS) : NULL;
}

OutputManifest manifest_read(Arena *arena, const char *path) {
    OutputManifest manifest = {0};
    Text rest = {0};
    file_read(arena, path, &rest, &(Error){.arena = arena});
    for (Text line; text_split(&rest, '\n', &line);) {
        OutputManifestEntry entry = {text_copy(arena, text_past(line, " ")),
                                     text_copy(arena, text_until(line, " "))};
        LIST_PUSH(arena, &manifest, entry);
    }
    return manifest;
}

Text manifest_text(Arena *arena, const OutputManifest *manifest) {
    Buffer text = {.arena = arena};
    FOR_EACH(entry, manifest) {
        buffer_printf(&text, "%s %s\n", entry->digest, entry->name);
    }
    return buffer_text(&text);
}

void manifest_add(Arena *arena, OutputManifest *manifest, const char *name, const char *path) {
    const char *digest = file_digest(arena, path);
    LIST_PUSH(arena, manifest,
              (OutputManifestEntry){string_copy(arena, name), digest ? digest : ""});
}

bool manifest_has_name(const OutputManifest *manifest, const char *name) {
    return LIST_ANY(entry, manifest, strcmp(entry->name, name) == 0);
}

bool manifest_matches(const OutputManifest *manifest, const char *name, const char *path) {
    SCOPED_ARENA(scratch);
    const char *digest = file_digest(&scratch, path);
    return LIST_ANY(entry, manifest,
                    digest && strcmp(entry->name, name) == 0 && strcmp(entry->digest, digest) == 0);
}

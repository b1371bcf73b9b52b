#include "import/import_sources.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/archive.h"
#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "suite/layout.h"

enum {
    SEARCH_DEPTH_LIMIT = 16
};

#define ZIP_MAGIC "PK\3\4"
#define GZIP_MAGIC "\x1f\x8b\x08"

bool import_is_archive(const char *path) {
    if (strcmp(path, "-") == 0 || !path_is_file(path)) {
        return false;
    }
    char start[sizeof ZIP_MAGIC] = {0};
    SCOPED_FD fd = open(path, O_RDONLY | O_CLOEXEC);
    bool is_read = fd >= 0 && read(fd, start, sizeof start - 1) > 0;
    return archive_is_named(path) || (is_read && (text_is(text_of(start), ZIP_MAGIC) ||
                                                  text_starts_with(text_of(start), GZIP_MAGIC)));
}

typedef struct SourceSearch {
    Arena *arena;
    Strings sources;
    Strings statements;
    Strings links;
} SourceSearch;

/* Whether the file is an archive or another tool's problem. Where its name says so, it is not
 * opened, so that a damaged one is reported and not skipped. */
static bool is_tool_file(const char *path) {
    Text extension = text_of(path_extension(path));
    if (archive_is_named(path) || text_is_one_of(extension, ".kpp .prob") ||
        text_is(text_of(path_name(path)), "canonical-data.json")) {
        return true;
    }
    SCOPED_ARENA(scratch);
    ImportSource source = {0};
    if (!layout_name_is_one_of(extension, ".json .jsonl .prob") ||
        !import_source_open(&scratch, path, path, &source, &(Error){.arena = &scratch})) {
        return false;
    }
    return companion_importer.recognises(&source) || exercism_importer.recognises(&source) ||
           task_set_importer.recognises(&source);
}

/* CPH's folder and files have hidden names, so those are not skipped. */
static bool is_skipped(const char *name) {
    return layout_ignores(name) && strcmp(name, ".cph") != 0 &&
           (strcmp(path_extension(name), ".prob") != 0 || text_starts_with(text_of(name), "._"));
}

static void search_folder(SourceSearch *search, const char *folder, int depth) {
    Arena *arena = search->arena;
    Strings names = {0};
    if (importer_for(&(ImportSource){.name = folder, .folder = folder}) ||
        !folder_list(arena, folder, &names, &(Error){.arena = arena})) {
        LIST_PUSH(arena, &search->sources, folder);
        return;
    }
    FOR_EACH(name, &names) {
        const char *path = path_join(arena, folder, *name);
        if (is_skipped(*name)) {
            continue;
        }
        if (path_is_link(path)) {
            LIST_PUSH(arena, &search->links, path);
        } else if (path_is_folder(path) && depth < SEARCH_DEPTH_LIMIT) {
            search_folder(search, path, depth + 1);
        } else if (path_is_file(path) && is_tool_file(path)) {
            LIST_PUSH(arena, &search->sources, path);
        } else if (path_is_file(path) && layout_name_is_one_of(text_of(path_extension(path)),
                                                               ".md .markdown .txt .html .htm")) {
            LIST_PUSH(arena, &search->statements, path);
        }
    }
}

Strings import_sources_find(Arena *arena, const char *path, Strings *left_out) {
    SourceSearch search = {.arena = arena};
    if (strcmp(path, "-") != 0 && path_is_folder(path)) {
        search_folder(&search, path, 0);
    }
    *left_out = search.links;
    FOR_EACH(text, &search.statements) {
        /* Markdown beside Exercism's data is not left out, since that importer reads it. */
        const char *data = path_join(arena, path_folder(arena, *text), "canonical-data.json");
        STRINGS_ADD(arena, left_out, search.sources.count && !path_exists(data) ? *text : NULL);
    }
    Strings found = search.sources.count ? search.sources : search.statements;
    if (!found.count) {
        LIST_PUSH(arena, &found, path);
    }
    return found;
}

static const ArchiveLimits unpack_limits = {.bytes = (int64_t)8 << 30, .entries = 200000};

/* Makes a link that the unpacking refused, if both the link and its target lie below `top`. */
static bool restore_link(const char *top, const RefusedEntry *entry) {
    SCOPED_ARENA(scratch);
    if (!entry->link_target) {
        return false;
    }
    const char *path = path_normal(&scratch, path_join(&scratch, top, entry->path));
    const char *target = path_normal(&scratch, path_join(&scratch, top, entry->link_target));
    const char *parent = path_folder(&scratch, path);
    return path_below(top, parent) && path_below(top, target) &&
           folder_make(parent, &(Error){.arena = &scratch}) && symlink(target, path) == 0;
}

void import_remove_unpacked(const char *path) {
    SCOPED_FD folder = folder_tree_open(AT_FDCWD, path);
    if (folder >= 0) {
        folder_tree_clear(folder);
        rmdir(path);
    }
}

const char *import_unpack(Arena *arena, const char *archive, Strings *warnings, Error *error) {
    char *folder = path_join(arena, path_resolve(arena, temporary_folder()), "judge-import-XXXXXX");
    if (!mkdtemp(folder)) {
        error_from_errno(error, "cannot make a folder in %s", temporary_folder());
        return NULL;
    }
    RefusedEntries refused = {0};
    bool is_one_file = text_ends_with(text_of(archive), ".jsonl.gz") ||
                       text_ends_with(text_of(archive), ".json.gz");
    if (is_one_file ? !archive_decompress(
                          archive, path_join(arena, folder, path_stem(arena, archive)), error)
                    : !archive_unpack(arena, archive, folder, unpack_limits, &refused, error)) {
        import_remove_unpacked(folder);
        return NULL;
    }
    FOR_EACH(entry, &refused) {
        if (!restore_link(folder, entry)) {
            strings_printf(arena, warnings, "%s in %s is left out: %s", entry->path, archive,
                           entry->reason);
        }
    }
    return folder;
}

#include "grade/layout/batch.h"

#include <string.h>

#include "base/archive.h"
#include "base/path.h"
#include "base/terminal.h"

enum {
    SHOWN_NAMES = 5
};

/* Keeps a folder's contents together, and two entries of one name in their archive's order. */
static int compare_uploads(const void *a_item, const void *b_item) {
    const Upload *a = a_item;
    const Upload *b = b_item;
    int order = (int)strcspn(a->path, "/") - (int)strcspn(b->path, "/");
    order = order ? order : strcmp(a->path, b->path);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

/* Fills in what follows from an entry's name and uploads. */
static void describe_entry(Arena *arena, FolderEntry *entry) {
    const Upload *first = entry->uploads.items;
    const char *name = entry->name;
    entry->is_archive = !entry->is_folder && archive_is_named(name);
    size_t ending = entry->is_archive ? archive_ending_size(name) : strlen(path_extension(name));
    entry->stem = entry->is_folder ? name : text_copy(arena, (Text){name, strlen(name) - ending});
    entry->is_container = entry->is_folder || (entry->is_archive && !first->refusal);
    entry->holds_work = LIST_ANY(upload, &entry->uploads, upload_is_work(upload));
    /* A folder with a tool's name is a student's if sources lie directly in it. */
    bool is_tools = first->is_generated && strcmp(first->path, name) == 0 && !entry->holds_work;
    entry->is_ignored = is_tools || !*name || name_fits(name, ".*|?:");
}

FolderEntries folder_entries_of(Arena *arena, Uploads uploads) {
    FolderEntries entries = {0};
    LIST_SORT(&uploads, compare_uploads);
    FOR_EACH(upload, &uploads) {
        Text name = {upload->path, strcspn(upload->path, "/")};
        bool is_folder = upload->is_folder || upload->path[name.size];
        FolderEntry *last = entries.count ? &entries.items[entries.count - 1] : NULL;
        if (last && last->is_folder && is_folder && text_is(name, last->name)) {
            last->uploads.count++;
        } else {
            LIST_PUSH(arena, &entries,
                      (FolderEntry){text_copy(arena, name), .uploads = {upload, 1}, is_folder});
        }
    }
    FOR_EACH(entry, &entries) {
        describe_entry(arena, entry);
    }
    return entries;
}

FolderEntries folder_entries_below(Arena *arena, const FolderEntry *folder) {
    Uploads below = {0};
    FOR_EACH(upload, &folder->uploads) {
        Upload inner = *upload;
        inner.path = path_below(folder->name, upload->path);
        if (*inner.path) {
            LIST_PUSH(arena, &below, inner);
        }
    }
    return folder_entries_of(arena, below);
}

BatchLevel batch_enter(const Batch *batch, const BatchLevel *outer, const FolderEntry *container,
                       FolderRole role) {
    Arena *arena = batch->arena;
    BatchLevel inside = *outer;
    inside.depth++;
    if (container->is_folder) {
        inside.entries = folder_entries_below(arena, container);
    } else {
        Upload archive = container->uploads.items[0];
        ArchiveOrigin origin = role == ROLE_STUDENT ? ARCHIVE_FROM_STUDENT : ARCHIVE_FROM_TEACHER;
        Uploads uploads = uploads_list_archive(batch->search->store, arena, &archive, origin);
        inside.entries = folder_entries_of(arena, uploads);
    }
    if (role != ROLE_WRAPPER) {
        inside.folder = path_join(arena, outer->folder, container->name);
    }
    if (batch_is_problem(batch, container->stem)) {
        inside.problem = container->stem;
    } else if (role == ROLE_DIVIDER) {
        inside.section = path_join(arena, outer->section ? outer->section : "", container->stem);
    }
    return inside;
}

bool batch_knows(const Batch *batch, const char *student) {
    SCOPED_ARENA(scratch);
    return batch->known_keys.count &&
           strings_search(&batch->known_keys, name_key(&scratch, student));
}

bool batch_is_problem(const Batch *batch, const char *name) {
    SCOPED_ARENA(scratch);
    return name_mention(&scratch, batch->search->problems, name).is_exact;
}

void batch_note_stray(Batch *batch, const BatchLevel *level, const FolderEntry *entry) {
    Arena *arena = batch->arena;
    FOR_EACH(upload, &entry->uploads) {
        if (upload->is_in_generated || (upload->is_folder && !upload->refusal)) {
            continue;
        }
        const char *path = path_join(arena, level->folder, upload->path);
        const char *why = upload->refusal ? upload->refusal : "it is no student's";
        const char *note = string_printf(arena, "%s was not used: %s", path, why);
        LIST_PUSH(arena, &batch->notes, printable_line(arena, note));
        if (!entry->is_ignored && upload_is_work(upload)) {
            LIST_PUSH(arena, &batch->stray_work, path);
        }
    }
}

static bool counts_as_entry(const FolderEntry *entry) {
    return !entry->is_ignored &&
           (entry->is_folder || entry->holds_work || entry->uploads.items[0].refusal);
}

const FolderEntry *level_lone_container(const BatchLevel *level) {
    const FolderEntry *first = LIST_FIND(entry, &level->entries, counts_as_entry(entry));
    bool is_lone =
        first && !LIST_ANY(entry, &level->entries, entry > first && counts_as_entry(entry));
    return is_lone && first->is_container && level->depth < MOST_LEVELS ? first : NULL;
}

BatchLevel batch_unwrap(Batch *batch, const BatchLevel *level) {
    const FolderEntry *lone = level_lone_container(level);
    FOR_EACH(entry, &level->entries) {
        if (entry != lone) {
            batch_note_stray(batch, level, entry);
        }
    }
    return batch_enter(batch, level, lone, ROLE_WRAPPER);
}

const char *batch_some_names(Arena *arena, const Strings *names) {
    return printable_line(arena, strings_join_some(arena, names, ", ", SHOWN_NAMES));
}

const char *batch_some_paths(const Batch *batch) {
    Arena *arena = batch->arena;
    Strings paths = STRINGS_FROM(arena, each, &batch->uploads, each->is_folder ? NULL : each->path);
    strings_sort(&paths);
    return paths.count ? batch_some_names(arena, &paths) : "no file";
}

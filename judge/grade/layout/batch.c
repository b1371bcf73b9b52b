#include "grade/layout/batch.h"

#include "base/path.h"
#include "base/terminal.h"

enum {
    SHOWN_NAMES = 5
};

bool batch_enter(const Batch *batch, const BatchLevel *outer, const FolderEntry *container,
                 FolderRole role, BatchLevel *inside) {
    Arena *arena = batch->arena;
    Upload archive = container->uploads.items[0];
    Uploads uploads = {0};
    ArchiveOrigin origin = role == ROLE_STUDENT ? ARCHIVE_FROM_STUDENT : ARCHIVE_FROM_TEACHER;
    if (!container->is_folder &&
        !uploads_list_archive(batch->search->store, arena, &archive, origin, &uploads)) {
        return false;
    }
    const char *stem = entry_stem(arena, container);
    *inside = *outer;
    inside->entries = container->is_folder ? folder_entries_below(arena, container)
                                           : folder_entries_of(arena, uploads);
    inside->depth++;
    if (role != ROLE_WRAPPER) {
        inside->folder = path_join(arena, outer->folder, container->name);
    }
    if (batch_is_problem(batch, stem)) {
        inside->problem = stem;
    } else if (role == ROLE_DIVIDER) {
        inside->section = path_join(arena, outer->section ? outer->section : "", stem);
    }
    return true;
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
        if (!upload->is_in_generated && (upload->refusal || !upload->is_folder)) {
            const char *note = string_printf(
                arena, "%s was not used: %s", path_join(arena, level->folder, upload->path),
                upload->refusal ? upload->refusal : "it is no student's");
            LIST_PUSH(arena, &batch->notes, printable_line(arena, note));
        }
        if (!upload->is_in_generated && !entry_is_ignored(entry) &&
            entry_holds_work(&(FolderEntry){.uploads = {upload, 1}})) {
            LIST_PUSH(arena, &batch->stray_work, path_join(arena, level->folder, upload->path));
        }
    }
}

const FolderEntry *level_lone_container(const BatchLevel *level) {
    const FolderEntry *lone = NULL;
    FOR_EACH(entry, &level->entries) {
        const char *refusal = entry->uploads.items[0].refusal;
        if (entry_is_ignored(entry) ||
            (!entry->is_folder && !refusal && !entry_holds_work(entry))) {
            continue;
        }
        if (lone || !entry_is_container(entry)) {
            return NULL;
        }
        lone = entry;
    }
    return level->depth < MOST_LEVELS ? lone : NULL;
}

bool batch_unwrap(Batch *batch, BatchLevel *level) {
    BatchLevel outer = *level;
    const FolderEntry *lone = level_lone_container(&outer);
    FOR_EACH(entry, &outer.entries) {
        if (entry != lone) {
            batch_note_stray(batch, &outer, entry);
        }
    }
    return batch_enter(batch, &outer, lone, ROLE_WRAPPER, level);
}

const char *batch_some_names(Arena *arena, const Strings *names) {
    return printable_line(arena, strings_join_some(arena, names, ", ", SHOWN_NAMES));
}

const char *batch_some_paths(const Batch *batch) {
    Strings paths = {0};
    FOR_EACH(entry, &batch->top.entries) {
        FOR_EACH(upload, &entry->uploads) {
            if (!upload->is_folder) {
                LIST_PUSH(batch->arena, &paths, upload->path);
            }
        }
    }
    strings_sort(&paths);
    return paths.count ? batch_some_names(batch->arena, &paths) : "no file";
}

#include "grade/layout/folder_entry.h"

#include <stdlib.h>
#include <string.h>

#include "base/archive.h"
#include "base/path.h"
#include "grade/layout/name_keys.h"
#include "suite/layout.h"

static Text first_step(const Upload *upload) {
    return (Text){upload->path, strcspn(upload->path, "/")};
}

/* Keeps a folder's contents together, and two entries of one name in their archive's order. */
static int compare_uploads(const void *a_item, const void *b_item) {
    const Upload *a = a_item;
    const Upload *b = b_item;
    Text a_step = first_step(a);
    Text b_step = first_step(b);
    if (a_step.size != b_step.size) {
        return a_step.size < b_step.size ? -1 : 1;
    }
    int order = strcmp(a->path, b->path);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

FolderEntries folder_entries_of(Arena *arena, Uploads uploads) {
    FolderEntries entries = {0};
    LIST_SORT(&uploads, compare_uploads);
    FOR_EACH(upload, &uploads) {
        Text step = first_step(upload);
        bool is_folder = upload->is_folder || upload->path[step.size];
        FolderEntry *last = entries.count ? &entries.items[entries.count - 1] : NULL;
        if (last && last->is_folder && is_folder && text_is(step, last->name)) {
            last->uploads.count++;
        } else {
            LIST_PUSH(arena, &entries,
                      (FolderEntry){text_copy(arena, step), is_folder, {upload, 1}});
        }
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

FolderEntries folder_entries_wrapped(Arena *arena, const FolderEntries *entries, const char *name) {
    Uploads uploads = {0};
    FOR_EACH(entry, entries) {
        FOR_EACH(upload, &entry->uploads) {
            Upload moved = *upload;
            moved.path = string_printf(arena, "%s/%s", name, upload->path);
            LIST_PUSH(arena, &uploads, moved);
        }
    }
    return folder_entries_of(arena, uploads);
}

const char *entry_stem(Arena *arena, const FolderEntry *entry) {
    return text_copy(arena, text_between(entry->name, entry_ending(entry)));
}

const char *entry_ending(const FolderEntry *entry) {
    size_t size = archive_ending_size(entry->name);
    size = size ? size : strlen(path_extension(entry->name));
    return entry->name + strlen(entry->name) - (entry->is_folder ? 0 : size);
}

/* A folder with a tool's name is a student's if sources lie directly in it. */
bool entry_is_ignored(const FolderEntry *entry) {
    const Upload *first = entry->uploads.items;
    bool is_generated = first->is_generated && strcmp(first->path, entry->name) == 0;
    return !*entry->name || name_fits(entry->name, ".*|?:") ||
           (is_generated && !entry_holds_work(entry));
}

bool entry_is_container(const FolderEntry *entry) {
    return entry->is_folder || (archive_is_named(entry->name) && !entry->uploads.items[0].refusal);
}

bool entry_holds_work(const FolderEntry *entry) {
    FOR_EACH(upload, &entry->uploads) {
        bool is_work = layout_is_source(upload->path) || archive_is_named(upload->path);
        if (is_work && !upload->is_folder) {
            return true;
        }
    }
    return false;
}

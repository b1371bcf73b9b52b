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

Items items_of(Arena *arena, Uploads uploads) {
    Items items = {0};
    if (uploads.count) {
        qsort(uploads.items, uploads.count, sizeof *uploads.items, compare_uploads);
    }
    FOR_EACH(upload, &uploads) {
        Text step = first_step(upload);
        bool is_folder = upload->is_folder || upload->path[step.size];
        Item *last = items.count ? &items.items[items.count - 1] : NULL;
        if (last && last->is_folder && is_folder && text_is(step, last->name)) {
            last->uploads.count++;
        } else {
            LIST_PUSH(arena, &items, (Item){text_copy(arena, step), is_folder, {upload, 1}});
        }
    }
    return items;
}

Items items_below(Arena *arena, const Item *folder) {
    Uploads below = {0};
    FOR_EACH(upload, &folder->uploads) {
        Upload inner = *upload;
        inner.path = path_below(folder->name, upload->path);
        if (*inner.path) {
            LIST_PUSH(arena, &below, inner);
        }
    }
    return items_of(arena, below);
}

Items items_in_folder(Arena *arena, const Items *items, const char *name) {
    Uploads uploads = {0};
    FOR_EACH(item, items) {
        FOR_EACH(upload, &item->uploads) {
            Upload moved = *upload;
            moved.path = string_printf(arena, "%s/%s", name, upload->path);
            LIST_PUSH(arena, &uploads, moved);
        }
    }
    return items_of(arena, uploads);
}

const char *item_stem(Arena *arena, const Item *item) {
    return text_copy(arena, text_between(item->name, item_ending(item)));
}

const char *item_ending(const Item *item) {
    size_t size = archive_ending_size(item->name);
    size = size ? size : strlen(path_extension(item->name));
    return item->name + strlen(item->name) - (item->is_folder ? 0 : size);
}

/* A folder with a tool's name is a student's if sources lie directly in it. */
bool item_is_no_ones(const Item *item) {
    const Upload *first = item->uploads.items;
    bool is_tools = first->is_tools && strcmp(first->path, item->name) == 0;
    return !*item->name || name_fits(item->name, ".*|?:") || (is_tools && !item_holds_work(item));
}

bool item_is_bundle(const Item *item) {
    return item->is_folder || (archive_is_named(item->name) && !item->uploads.items[0].refusal);
}

bool item_holds_work(const Item *item) {
    FOR_EACH(upload, &item->uploads) {
        bool is_work = layout_is_source(upload->path) || archive_is_named(upload->path);
        if (is_work && !upload->is_folder) {
            return true;
        }
    }
    return false;
}

#include "grade/layout/batch.h"

#include "base/path.h"
#include "base/terminal.h"

enum {
    SHOWN_NAMES = 5
};

bool batch_enter(const Batch *batch, const Level *outer, const Item *bundle, Role role,
                 Level *inside) {
    Arena *arena = batch->arena;
    Upload archive = bundle->uploads.items[0];
    Uploads uploads = {0};
    Trust trust = role == ROLE_STUDENT ? TRUST_STUDENT : TRUST_DOWNLOAD;
    if (!bundle->is_folder && !pile_open(batch->search->pile, arena, &archive, trust, &uploads)) {
        return false;
    }
    const char *stem = item_stem(arena, bundle);
    *inside = *outer;
    inside->items = bundle->is_folder ? items_below(arena, bundle) : items_of(arena, uploads);
    inside->depth++;
    if (role != ROLE_WRAPPER) {
        inside->folder = path_join(arena, outer->folder, bundle->name);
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

void batch_note_stray(Batch *batch, const Level *level, const Item *item) {
    Arena *arena = batch->arena;
    FOR_EACH(upload, &item->uploads) {
        if (!upload->is_in_tools && (upload->refusal || !upload->is_folder)) {
            const char *note = string_printf(
                arena, "%s was not used: %s", path_join(arena, level->folder, upload->path),
                upload->refusal ? upload->refusal : "it is no student's");
            LIST_PUSH(arena, &batch->notes, printable_line(arena, note));
        }
        if (!upload->is_in_tools && !item_is_no_ones(item) &&
            item_holds_work(&(Item){.uploads = {upload, 1}})) {
            LIST_PUSH(arena, &batch->stray_work, path_join(arena, level->folder, upload->path));
        }
    }
}

const Item *level_lone_bundle(const Level *level) {
    const Item *lone = NULL;
    FOR_EACH(item, &level->items) {
        const char *refusal = item->uploads.items[0].refusal;
        if (item_is_no_ones(item) || (!item->is_folder && !refusal && !item_holds_work(item))) {
            continue;
        }
        if (lone || !item_is_bundle(item)) {
            return NULL;
        }
        lone = item;
    }
    return level->depth < MOST_LEVELS ? lone : NULL;
}

bool batch_unwrap(Batch *batch, Level *level) {
    Level outer = *level;
    const Item *lone = level_lone_bundle(&outer);
    FOR_EACH(item, &outer.items) {
        if (item != lone) {
            batch_note_stray(batch, &outer, item);
        }
    }
    return batch_enter(batch, &outer, lone, ROLE_WRAPPER, level);
}

const char *batch_some_names(Arena *arena, const Strings *names) {
    Strings shown = {names->items, names->count < SHOWN_NAMES ? names->count : SHOWN_NAMES};
    const char *list = printable_line(arena, strings_join(arena, &shown, ", "));
    if (shown.count == names->count) {
        return list;
    }
    return string_printf(arena, "%s and %zu more", list, names->count - shown.count);
}

const char *batch_some_paths(const Batch *batch) {
    Strings paths = {0};
    FOR_EACH(item, &batch->top.items) {
        FOR_EACH(upload, &item->uploads) {
            if (!upload->is_folder) {
                LIST_PUSH(batch->arena, &paths, upload->path);
            }
        }
    }
    strings_sort(&paths);
    return paths.count ? batch_some_names(batch->arena, &paths) : "no file";
}

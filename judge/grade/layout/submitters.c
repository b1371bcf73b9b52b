/* Each batch is listed and read into claims, by --layout or by the layouts that fit it. people.c
 * then joins its claims into owners. */
#include "grade/layout/submitters.h"

#include <string.h>

#include "base/path.h"
#include "base/terminal.h"
#include "grade/layout/layouts.h"
#include "grade/layout/name_pattern.h"
#include "grade/submissions/people.h"

/* The layout itself, and in `batch` the index of the one that "BATCH=" names, or -1. */
static const char *layout_of_flag(const OwnerSearch *search, const char *flag, int *batch) {
    SCOPED_ARENA(scratch);
    for (const char *at = strchr(flag, '='); at; at = strchr(at + 1, '=')) {
        const char *path = text_copy(&scratch, text_between(flag, at));
        for (*batch = 0; *batch < (int)search->batches.count; ++*batch) {
            if (path_is_same(path, search->batches.items[*batch])) {
                return at + 1;
            }
        }
    }
    *batch = -1;
    return flag;
}

/* Those given for the batch with this index, or with -1 for any. */
static Strings given_layouts(Arena *arena, const OwnerSearch *search, int index) {
    Strings layouts = {0};
    FOR_EACH(flag, &search->layouts) {
        int batch = 0;
        const char *layout = layout_of_flag(search, *flag, &batch);
        if (batch == index) {
            LIST_PUSH(arena, &layouts, layout);
        }
    }
    return layouts;
}

static bool check_layouts(const Strings *layouts, Error *error) {
    FOR_EACH(layout, layouts) {
        if (layouts_find(*layout) && layouts->count > 1) {
            return error_set(error, "--layout %s does not go with another --layout, as patterns do",
                             *layout);
        }
        if (!layouts_find(*layout) && !name_pattern_check(*layout, error)) {
            return false;
        }
        if (!layouts_find(*layout) && !strstr(*layout, "{student}")) {
            return error_set(error, "--layout %s: give a pattern that has {student}, or one of %s",
                             *layout, layouts_names(error->arena));
        }
    }
    return true;
}

static bool check_flags(Arena *arena, const OwnerSearch *search) {
    for (int i = -1; i < (int)search->batches.count; i++) {
        Strings layouts = given_layouts(arena, search, i);
        if (!check_layouts(&layouts, search->pile->error)) {
            return false;
        }
        for (int earlier = 0; earlier < i; earlier++) {
            if (path_is_same(search->batches.items[earlier], search->batches.items[i])) {
                return error_set(search->pile->error, "--add %s: that batch is given twice",
                                 search->batches.items[i]);
            }
        }
    }
    return true;
}

/* A batch may lie inside another, which is then read without it. */
static bool list_batch(Batch *batch) {
    Arena *arena = batch->arena;
    Uploads all;
    if (!pile_list(batch->search->pile, arena, batch->source, &all)) {
        return false;
    }
    const char *own = path_resolve(arena, batch->source);
    FOR_EACH(source, &batch->search->batches) {
        const char *other = path_resolve(arena, *source);
        const char *below = path_below(own, other);
        size_t kept = 0;
        FOR_EACH(upload, &all) {
            if (!below || !*below || !upload->disk_path || !path_below(other, upload->disk_path)) {
                all.items[kept++] = *upload;
            }
        }
        all.count = kept;
    }
    batch->top = (Level){items_of(arena, all), .folder = ""};
    return true;
}

static bool refuse_misfit(const Batch *batch, const Strings *layouts) {
    Arena *arena = batch->arena;
    return error_in_file(batch->search->pile->error, batch->source,
                         "--layout %s fits nothing in it, so nothing was graded. It holds %s",
                         printable_line(arena, strings_join(arena, layouts, ", ")),
                         batch_some_paths(batch));
}

static bool is_sites_download(const Batch *batch) {
    FOR_EACH(item, &batch->top.items) {
        if (item_holds_work(item) && !layouts_read_site_name(batch->arena, NULL, item).student) {
            return false;
        }
    }
    return true;
}

/* A --layout that names no batch is for the first, and for each later one that it fits and that is
 * not a course site's download. */
static bool read_claims(Batch *batch, int index) {
    Strings layouts = given_layouts(batch->arena, batch->search, index);
    bool must_fit = layouts.count || index == 0;
    if (!layouts.count && (index == 0 || !is_sites_download(batch))) {
        layouts = given_layouts(batch->arena, batch->search, -1);
    }
    if (layouts.count && !layout_read_given(batch, &layouts)) {
        return false;
    }
    if (layouts.count && (must_fit || batch->claims.count)) {
        return batch->claims.count || refuse_misfit(batch, &layouts);
    }
    batch->notes.count = 0;
    bool is_read = layout_search(batch);
    batch->stray_work.count = 0;
    return is_read;
}

/* With a roster, a first batch that holds no work is a class that sent nothing. */
static bool check_has_students(const Batch *batch, int index) {
    bool has_work = false;
    FOR_EACH(item, &batch->top.items) {
        has_work |= item_holds_work(item);
    }
    if (batch->claims.count || (index == 0 && !has_work && batch->search->roster_names.count)) {
        return true;
    }
    return error_in_file(batch->search->pile->error, batch->source,
                         "it holds no student's work that a layout fits, but %s. Give each student "
                         "a folder, with a file named after each problem; or, if each file is one "
                         "student's, name the one problem to grade; or give the form of the paths, "
                         "as in --layout '{student}_{problem}.*'",
                         batch_some_paths(batch));
}

static Strings known_keys(Arena *arena, const OwnerSearch *search, const OwnersByBatch *earlier) {
    Strings keys = {0};
    FOR_EACH(name, &search->roster_names) {
        LIST_PUSH(arena, &keys, name_key(arena, *name));
    }
    FOR_EACH(batch, earlier) {
        FOR_EACH(owner, &batch->owners) {
            STRINGS_ADD(arena, &keys, name_key(arena, owner->name),
                        name_key(arena, owner->plain_name));
        }
    }
    strings_sort_unique(&keys);
    return keys;
}

static void report_batch(Batch *batch, int index, FoundOwners *found) {
    Arena *arena = batch->arena;
    Strings layouts = {0};
    FOR_EACH(claim, &batch->claims) {
        strings_add_once(arena, &layouts, claim->layout);
    }
    strings_sort(&layouts);
    LIST_PUSH(arena, &found->layouts, layouts.count ? strings_join(arena, &layouts, ", ") : "none");
    strings_sort_unique(&batch->notes);
    const char *source = path_name(path_normal(arena, batch->source));
    FOR_EACH(note, &batch->notes) {
        LIST_PUSH(arena, &found->notes,
                  index ? string_printf(arena, "%s/%s", source, *note) : *note);
    }
    FOR_EACH(path, &batch->stray_work) {
        LIST_PUSH(arena, &found->unmatched, index ? path_join(arena, source, *path) : *path);
    }
}

bool owners_find(Arena *arena, const OwnerSearch *search, FoundOwners *found) {
    *found = (FoundOwners){0};
    if (!check_flags(arena, search)) {
        return false;
    }
    const char *course_prefix = NULL;
    for (int i = 0; i < (int)search->batches.count; i++) {
        Batch batch = {arena, search, search->batches.items[i], .course_prefix = course_prefix};
        batch.flag_prefix =
            search->batches.count > 1 ? string_printf(arena, "%s=", batch.source) : "";
        batch.known_keys = known_keys(arena, search, &found->batches);
        if (!list_batch(&batch) || !read_claims(&batch, i) || !check_has_students(&batch, i)) {
            return false;
        }
        LIST_PUSH(arena, &found->batches, (BatchOwners){batch.source, people_of(&batch, i)});
        report_batch(&batch, i, found);
        course_prefix = batch.course_prefix;
    }
    return true;
}

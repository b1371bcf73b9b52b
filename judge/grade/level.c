#include "grade/level.h"

#include <stdlib.h>
#include <string.h>

#include "base/archive.h"
#include "base/path.h"
#include "language/language.h"
#include "suite/layout.h"

enum {
    MOST_WRAPPERS = 8
};

/* Patterns for keys. */
static const char impersonal_keys[] =
    "submission|submissions*|students|class|download*|assignment*|homework*|hw|hw[0-9]*|lab|"
    "lab[0-9]*|project|project[0-9]*|exercise*|task|task[0-9]*|week[0-9]*|src|source|sources|"
    "include|lib|test|tests|code|main|solution*|util|utils|helper*|readme*|index|makefile|roster|"
    "grades|notes|license|old|backup*|build|bin|docs|data|images|screenshots";

bool name_is_impersonal(const char *stem) {
    SCOPED_ARENA(scratch);
    return name_fits(name_key(&scratch, stem), impersonal_keys);
}

const char *item_stem(Arena *arena, const Item *item) {
    Text name = text_of(item->name);
    size_t ending = archive_ending_size(item->name);
    if (item->is_folder) {
        return item->name;
    }
    return ending ? text_copy(arena, text_head(name, name.size - ending))
                  : path_stem(arena, item->name);
}

bool item_is_no_ones(const Item *item) {
    return !*item->name || name_fits(item->name, ".*|?:");
}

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

static Items items_of(Arena *arena, Uploads uploads) {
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

static Items items_below(Arena *arena, const Item *folder) {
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

static bool holds_work(const Item *item) {
    FOR_EACH(upload, &item->uploads) {
        bool is_work = layout_is_source(upload->path) || archive_is_named(upload->path);
        if (is_work && !upload->is_folder) {
            return true;
        }
    }
    return false;
}

static bool is_header(const Item *item) {
    return !item->is_folder && layout_is_source(item->name) && !language_of_file(item->name);
}

/* What the items of one level look like. */
typedef struct Looks {
    size_t sure;    /* named by a course site, or on the roster */
    size_t bundles; /* folders and archives of work that may bear a student's name */
    size_t files;   /* solvers that may */
    size_t idle;    /* folders that may, but hold no work */
    size_t own;     /* work that is named as a student would name theirs */
} Looks;

static Looks looks_of(const Census *census, const Items *items) {
    Looks looks = {0};
    FOR_EACH(item, items) {
        SCOPED_ARENA(scratch);
        const char *stem = item_stem(&scratch, item);
        Mention mention = name_mention(&scratch, census->problems, stem);
        if (name_from_site(&scratch, item->name, item->is_folder, &(SiteName){0}) ||
            strings_search(&census->roster_keys, name_key(&scratch, stem))) {
            looks.sure++;
        } else if (!holds_work(item)) {
            looks.idle += item->is_folder && !mention.is_exact && !name_is_impersonal(stem);
        } else if (mention.is_exact || name_is_impersonal(stem) || is_header(item)) {
            looks.own++;
        } else if (item->is_folder || archive_is_named(item->name)) {
            looks.bundles++;
        } else if (language_of_file(item->name) && (census->has_one_problem || mention.key)) {
            looks.files++;
        }
    }
    return looks;
}

/* The one folder or archive of a level that has nothing else to grade, or NULL. */
static const Item *lone_bundle(const Census *census, const Items *items) {
    const Item *lone = NULL;
    FOR_EACH(item, items) {
        const char *refusal = item->uploads.items[0].refusal;
        if (item_is_no_ones(item) || (!item->is_folder && !refusal && !holds_work(item))) {
            continue;
        }
        if (lone || !(item->is_folder || (archive_is_named(item->name) && !refusal))) {
            return NULL;
        }
        lone = item;
    }
    return looks_of(census, items).sure ? NULL : lone;
}

static bool is_wrapping_name(const Census *census, const char *stem) {
    SCOPED_ARENA(scratch);
    Item source = {.name = path_name(path_normal(&scratch, census->source))};
    return name_is_impersonal(stem) || name_mention(&scratch, census->problems, stem).is_exact ||
           (archive_is_named(source.name) && strcmp(item_stem(&scratch, &source), stem) == 0);
}

/* Whether several students are in these items, or below a folder that is all there is. */
static bool holds_a_class(const Census *census, const Items *items, int depth) {
    SCOPED_ARENA(scratch);
    Looks looks = looks_of(census, items);
    if (looks.sure || looks.bundles > 1) {
        return true;
    }
    if (!looks.own && (looks.bundles + looks.files > 1 || (looks.bundles && looks.idle))) {
        return true;
    }
    const Item *lone = lone_bundle(census, items);
    if (!lone || !lone->is_folder || depth > MOST_WRAPPERS) {
        return false;
    }
    Items deeper = items_below(&scratch, lone);
    bool is_problem = name_mention(&scratch, census->problems, lone->name).is_exact;
    Looks below = looks_of(census, &deeper);
    return is_problem ? below.sure || below.bundles > 1 : holds_a_class(census, &deeper, depth + 1);
}

static bool look_inside(Census *census, const Item *bundle, Items *inside) {
    if (bundle->is_folder) {
        *inside = items_below(census->arena, bundle);
        return true;
    }
    Upload archive = bundle->uploads.items[0];
    Uploads uploads;
    if (!pile_open(census->pile, census->arena, &archive, TRUST_DOWNLOAD, &uploads)) {
        return false;
    }
    *inside = items_of(census->arena, uploads);
    return true;
}

static void note_all_but(Census *census, const Items *items, const Item *wrapper) {
    FOR_EACH(item, items) {
        FOR_EACH(upload, &item->uploads) {
            if (item != wrapper) {
                owners_note_stray(census, upload);
            }
        }
    }
}

/* Makes the items one folder, as when a teacher names a single student's folder. */
static Items as_one_student(Census *census, const Items *items, const char *name) {
    Uploads uploads = {0};
    FOR_EACH(item, items) {
        FOR_EACH(upload, &item->uploads) {
            Upload moved = *upload;
            moved.path = string_printf(census->arena, "%s/%s", name, upload->path);
            LIST_PUSH(census->arena, &uploads, moved);
        }
    }
    return items_of(census->arena, uploads);
}

/* Whether all the work is named after problems, and so nothing is named after a student. */
static bool is_one_students_work(const Census *census, const Items *items) {
    SCOPED_ARENA(scratch);
    Looks looks = looks_of(census, items);
    bool names_problem = false;
    FOR_EACH(item, items) {
        names_problem |=
            name_mention(&scratch, census->problems, item_stem(&scratch, item)).is_exact;
    }
    return names_problem && looks.own && !looks.sure && !looks.bundles && !looks.files;
}

static const char *name_of_source(const Census *census) {
    const char *real = path_real(census->arena, census->source);
    const char *name = name_normal(census->arena, path_name(real ? real : census->source));
    return item_stem(census->arena, &(Item){name, .is_folder = path_is_folder(census->source)});
}

bool level_of_students(Census *census, Uploads uploads, Items *items) {
    *items = items_of(census->arena, uploads);
    const char *name = name_of_source(census);
    for (int depth = 0; depth < MOST_WRAPPERS; depth++) {
        const Item *lone = lone_bundle(census, items);
        Items inside = {0};
        if (lone && !look_inside(census, lone, &inside)) {
            return false;
        }
        if (!inside.count || !(is_wrapping_name(census, item_stem(census->arena, lone)) ||
                               holds_a_class(census, &inside, 0))) {
            break;
        }
        note_all_but(census, items, lone);
        *items = inside;
    }
    if (is_one_students_work(census, items)) {
        *items = as_one_student(census, items, name);
    }
    return true;
}

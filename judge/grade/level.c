#include "grade/level.h"

#include <string.h>

#include "base/archive.h"
#include "base/path.h"

enum {
    MOST_WRAPPERS = 8,
    MOST_DIVIDERS = 3,
};

/* Patterns for keys. */
static const char section_keys[] =
    "section?|section[0-9]?|section[0-9][0-9]?|sec[0-9a-f]|sec[0-9][0-9]|late|submissions|"
    "submissions[0-9]";

/* The level in a bundle of another. */
static Level level_of(Arena *arena, const Census *census, const Level *outer, const Item *bundle,
                      Items items) {
    const char *stem = item_stem(arena, bundle);
    const char *problem = census_is_problem(census, stem) ? stem : outer->problem;
    return (Level){items, outer->folder, problem, outer->section};
}

static bool look_inside(Census *census, const Level *level, const Item *bundle, Level *inside) {
    Arena *arena = census->arena;
    Upload archive = bundle->uploads.items[0];
    Uploads uploads = {0};
    if (!bundle->is_folder && !pile_open(census->pile, arena, &archive, TRUST_DOWNLOAD, &uploads)) {
        return false;
    }
    Items items = bundle->is_folder ? items_below(arena, bundle) : items_of(arena, uploads);
    *inside = level_of(arena, census, level, bundle, items);
    return true;
}

/* The one folder or archive of a level that has nothing else to grade, or NULL. */
static const Item *lone_bundle(const Census *census, const Level *level) {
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
    return looks_of(census, level).sure ? NULL : lone;
}

static bool is_wrapping_name(const Census *census, const char *stem) {
    SCOPED_ARENA(scratch);
    Item source = {.name = path_name(path_normal(&scratch, census->source))};
    return name_is_impersonal(stem) || census_is_problem(census, stem) ||
           (archive_is_named(source.name) && strcmp(item_stem(&scratch, &source), stem) == 0);
}

/* Whether all the work is named after problems, and so nothing is named after a student. */
static bool is_named_by_problem(const Census *census, const Level *level) {
    SCOPED_ARENA(scratch);
    Looks looks = looks_of(census, level);
    bool names_problem = false;
    FOR_EACH(item, &level->items) {
        names_problem |= census_is_problem(census, item_stem(&scratch, item));
    }
    return names_problem && looks.own && !looks.sure && !looks.bundles && !looks.files;
}

/* Whether the problems' folders hold students, and not the files of one. A name in several of them
 * is a student's. */
static bool is_shared_by_problems(const Census *census, const Level *level) {
    SCOPED_ARENA(scratch);
    Strings names = {0};
    bool has_students = false;
    FOR_EACH(item, &level->items) {
        if (item->is_folder && census_is_problem(census, item->name)) {
            Level inside = level_of(&scratch, census, level, item, items_below(&scratch, item));
            Looks looks = looks_of(census, &inside);
            has_students |= looks.enrolled || looks.sure > 1;
            FOR_EACH(inner, &inside.items) {
                const char *stem = item_stem(&scratch, inner);
                if (!looks.own && looks.bundles + looks.files > 1 && item_holds_work(inner)) {
                    LIST_PUSH(&scratch, &names, stem);
                }
            }
        }
    }
    size_t all = names.count;
    strings_sort_unique(&names);
    return has_students || (names.count > 2 && names.count < all);
}

/* Whether several students are in these items, or below a folder that is all there is. */
static bool holds_a_class(const Census *census, const Level *level, int depth) {
    SCOPED_ARENA(scratch);
    Looks looks = looks_of(census, level);
    if (looks.sure || looks.bundles > 1) {
        return true;
    }
    if (!looks.own && (looks.bundles + looks.files > 1 || (looks.bundles && looks.idle))) {
        return true;
    }
    const Item *lone = lone_bundle(census, level);
    if (!lone || !lone->is_folder || depth > MOST_WRAPPERS) {
        return is_named_by_problem(census, level) && is_shared_by_problems(census, level);
    }
    Level deeper = level_of(&scratch, census, level, lone, items_below(&scratch, lone));
    Looks below = looks_of(census, &deeper);
    return census_is_problem(census, lone->name) ? below.sure || below.bundles > 1
                                                 : holds_a_class(census, &deeper, depth + 1);
}

static bool unwrap(Census *census, Level *level) {
    for (int depth = 0; depth < MOST_WRAPPERS; depth++) {
        const Item *lone = lone_bundle(census, level);
        Level inside = {0};
        if (lone && !look_inside(census, level, lone, &inside)) {
            return false;
        }
        if (!inside.items.count || !(is_wrapping_name(census, item_stem(census->arena, lone)) ||
                                     holds_a_class(census, &inside, 0))) {
            break;
        }
        FOR_EACH(item, &level->items) {
            if (item != lone) {
                census_note_stray(census, level, item);
            }
        }
        *level = inside;
    }
    return true;
}

/* A bundle that may divide the class. */
typedef struct Divider {
    const Item *item;
    Level inside;
    Looks looks; /* of what is inside */
    bool is_problem;
    bool is_sure; /* its name, or the roster, shows that it is a section */
} Divider;

typedef LIST_OF(Divider) Dividers;

/* An archive is a student's, and is opened within their limits, unless its name says otherwise. */
static bool find_dividers(Census *census, const Level *level, Dividers *dividers) {
    Arena *arena = census->arena;
    FOR_EACH(item, &level->items) {
        const char *stem = item_stem(arena, item);
        bool is_named = name_fits(name_key(arena, stem), section_keys);
        Divider divider = {item, .is_problem = census_is_problem(census, stem)};
        if (!item_is_bundle(item) || item_is_no_ones(item) || !item_holds_work(item) ||
            looks_of(census, &(Level){.items = {item, 1}}).sure ||
            !(item->is_folder || is_named || divider.is_problem)) {
            continue;
        }
        if (!look_inside(census, level, item, &divider.inside)) {
            return false;
        }
        Looks looks = divider.looks = looks_of(census, &divider.inside);
        divider.is_sure = is_named || looks.enrolled > looks.own + looks.bundles + looks.files;
        if (divider.inside.items.count) {
            LIST_PUSH(arena, dividers, divider);
        }
    }
    return true;
}

static bool are_problems(const Census *census, const Level *level, const Dividers *dividers) {
    bool has_students = false;
    FOR_EACH(divider, dividers) {
        const Looks *looks = &divider->looks;
        has_students |=
            divider->is_problem && (looks->sure || looks->bundles + looks->files > looks->own + 1);
    }
    return has_students && is_named_by_problem(census, level);
}

/* Students give their folders the same names, such as "part1", and sections do not. */
static bool have_names_of_their_own(const Dividers *dividers) {
    SCOPED_ARENA(scratch);
    Strings names = {0};
    FOR_EACH(divider, dividers) {
        FOR_EACH(item, &divider->inside.items) {
            if (item_holds_work(item)) {
                LIST_PUSH(&scratch, &names, name_key(&scratch, item->name));
            }
        }
    }
    size_t all = names.count;
    strings_sort_unique(&names);
    return names.count * 4 > all * 3;
}

/* No folder may look like a student's, and half of them must hold several students. */
static bool are_sections(const Census *census, const Level *level, const Dividers *dividers) {
    Looks outer = looks_of(census, level);
    size_t classes = 0;
    FOR_EACH(divider, dividers) {
        const Looks *looks = &divider->looks;
        bool is_class = looks->sure > 1 || looks->bundles > looks->own + 1;
        if (divider->is_problem ||
            (!is_class && (looks->own || looks->bundles + looks->sure < 1))) {
            return false;
        }
        classes += is_class;
    }
    return !outer.sure && !outer.files && dividers->count > 1 && dividers->count >= outer.bundles &&
           classes * 2 >= dividers->count && have_names_of_their_own(dividers);
}

static bool add_levels(Census *census, Level level, const char *name, int depth, Levels *levels);

static bool add_division(Census *census, const Divider *divider, int depth, Levels *levels) {
    Arena *arena = census->arena;
    const char *stem = item_stem(arena, divider->item);
    Level inside = divider->inside;
    inside.folder = path_join(arena, inside.folder, divider->item->name);
    if (!divider->is_problem) {
        inside.section = path_join(arena, inside.section ? inside.section : "", stem);
    }
    return add_levels(census, inside, stem, depth + 1, levels);
}

/* Takes the sections' and the problems' bundles out of the level. */
static bool divide(Census *census, Level *level, int depth, Levels *levels) {
    Dividers dividers = {0};
    if (!find_dividers(census, level, &dividers)) {
        return false;
    }
    bool by_problem = are_problems(census, level, &dividers);
    bool by_section = are_sections(census, level, &dividers);
    Items rest = {0};
    size_t next = 0;
    FOR_EACH(item, &level->items) {
        const Divider *divider = next < dividers.count && dividers.items[next].item == item
                                     ? &dividers.items[next++]
                                     : NULL;
        if (!divider || !(divider->is_sure || (divider->is_problem ? by_problem : by_section))) {
            LIST_PUSH(census->arena, &rest, *item);
        } else if (!add_division(census, divider, depth, levels)) {
            return false;
        }
    }
    level->items = rest;
    return true;
}

/* `name` is the student's, should the level be the work of one. */
static bool add_levels(Census *census, Level level, const char *name, int depth, Levels *levels) {
    size_t before = levels->count;
    if (!unwrap(census, &level) ||
        (depth < MOST_DIVIDERS && !divide(census, &level, depth, levels))) {
        return false;
    }
    if (levels->count == before && is_named_by_problem(census, &level)) {
        level.items = items_in_folder(census->arena, &level.items, name);
        level.folder = path_folder(census->arena, level.folder);
    }
    LIST_PUSH(census->arena, levels, level);
    return true;
}

static const char *name_of_source(const Census *census) {
    const char *real = path_real(census->arena, census->source);
    const char *name = name_normal(census->arena, path_name(real ? real : census->source));
    return item_stem(census->arena, &(Item){name, .is_folder = path_is_folder(census->source)});
}

bool levels_find(Census *census, Uploads uploads, Levels *levels) {
    Level top = {items_of(census->arena, uploads), .folder = ""};
    *levels = (Levels){0};
    return add_levels(census, top, name_of_source(census), 0, levels);
}

/* Finds the level at which each item is a student's, where no --layout says. It goes through a lone
 * folder that holds a class, and into the folders of problems and of sections. Where the evidence
 * (survey.h) allows two readings, it reads nothing. */
#include <string.h>

#include "base/path.h"
#include "base/terminal.h"
#include "grade/submissions/folder_contents.h"
#include "grade/submissions/layout_doubt.h"
#include "grade/submissions/layouts.h"

static bool read_level(Batch *batch, Level level, const char *name);

static bool read_divider(Batch *batch, const Level *level, const Item *bundle) {
    Level inside;
    if (!batch_enter(batch, level, bundle, ROLE_DIVIDER, &inside)) {
        return false;
    }
    if (!bundle->is_folder && !inside.items.count) {
        return error_in_file(batch->search->pile->error, batch->source,
                             "%s in it is damaged or empty; download it again, or take it out",
                             printable_line(batch->arena, inside.folder));
    }
    return read_level(batch, inside, item_stem(batch->arena, bundle));
}

/* A folder or an archive that is not marked as a student's, and so may divide the class. */
typedef struct Bundle {
    const Item *item;
    Contents contents;
    size_t projects; /* its archives, and its folders that hold a solver */
    bool is_divider;
} Bundle;

typedef LIST_OF(Bundle) Bundles;

static bool look_into(const Batch *batch, const Level *level, Bundle *bundle) {
    int64_t spooled = batch->search->pile->spooled;
    Level inside;
    if (!batch_enter(batch, level, bundle->item, ROLE_STUDENT, &inside)) {
        return false;
    }
    bundle->contents = contents_of(batch, &inside);
    if (!bundle->contents.solvers && bundle->contents.files.count > 1) {
        contents_drop_imported(batch, &inside, &bundle->contents);
    }
    bundle->projects = bundle->contents.solvers ? 0 : count_projects(batch, &inside);
    pile_rewind(batch->search->pile, spooled);
    return true;
}

static bool find_bundles(const Batch *batch, const Level *level, Bundles *bundles) {
    FOR_EACH(item, &level->items) {
        Bundle bundle = {.item = item};
        if (level->depth < MOST_LEVELS && item_is_bundle(item) && !item_is_no_ones(item) &&
            item_holds_work(item) && !item_is_marked(batch, item)) {
            if (!look_into(batch, level, &bundle)) {
                return false;
            }
            LIST_PUSH(batch->arena, bundles, bundle);
        }
    }
    return true;
}

/* "Section A", "sec2", or "late" in lower case, as no person writes their name. */
static bool is_named_as_section(const Batch *batch, const Item *item) {
    const char *stem = item_stem(batch->arena, item);
    return strcmp(stem, "late") == 0 ||
           name_fits(name_key(batch->arena, stem), "section?|section[0-9]*|sec[0-9]|sec[0-9][0-9]");
}

/* One name from a site may be a file that a teacher moved into that student's folder, so such
 * names count only where some bundle holds several. Beside a solver, a few marked names are that
 * student's own files. */
static void mark_dividers(const Batch *batch, Bundles *bundles) {
    bool has_download = false;
    FOR_EACH(bundle, bundles) {
        has_download |= bundle->contents.site_students.count > 1;
    }
    FOR_EACH(bundle, bundles) {
        const Contents *contents = &bundle->contents;
        bool is_problem = item_is_problems_bundle(batch, bundle->item);
        size_t marked = has_download || is_problem ? contents_marked(contents) : contents->known;
        if (contents->solvers > contents->problems && marked < MANY_PROJECTS) {
            marked = 0;
        }
        bool may_hold_students =
            contents->problems ||
            contents_unmarked(contents) + contents_marked(contents) > contents->solvers;
        bundle->is_divider = marked > contents->solvers + contents_unmarked(contents) ||
                             (is_named_as_section(batch, bundle->item) && may_hold_students);
    }
}

typedef enum Division {
    DIVISION_NONE,
    DIVISION_UNCLEAR,
    DIVISION_SECTIONS,
} Division;

/* Sections hold several projects each, under names that differ. Students who keep several give them
 * the same names, such as "part1". */
static Division division_of(const Batch *batch, const Bundles *bundles) {
    size_t count = 0;
    size_t with_projects = 0;
    size_t with_several = 0;
    size_t with_sources = 0;
    Strings names = {0};
    FOR_EACH(bundle, bundles) {
        const Contents *contents = &bundle->contents;
        if (!bundle->is_divider) {
            count++;
            with_projects += bundle->projects > 1;
            with_several += !contents->solvers && contents_unmarked(contents) > 1;
            with_sources += contents->solvers || contents->files.count;
            strings_add_all(batch->arena, &names, &contents->bundles);
            strings_add_all(batch->arena, &names, &contents->files);
        }
    }
    size_t all = names.count;
    strings_sort_unique(&names);
    bool do_names_differ = names.count * 4 > all * 3;
    if (count < 2 || names.count * 2 <= all) {
        return DIVISION_NONE;
    }
    if (with_projects * 2 >= count && !with_sources) {
        return do_names_differ ? DIVISION_SECTIONS : DIVISION_UNCLEAR;
    }
    bool is_unclear = with_projects * 2 > count || (with_several == count && do_names_differ);
    return is_unclear ? DIVISION_UNCLEAR : DIVISION_NONE;
}

/* The bundles that hold too much to be taken for one student's. */
static Strings crowded_bundles(const Batch *batch, const Bundles *bundles, size_t projects) {
    Strings names = {0};
    FOR_EACH(bundle, bundles) {
        const Contents *contents = &bundle->contents;
        bool is_problems = item_is_problems_bundle(batch, bundle->item) && !contents->solvers &&
                           contents_unmarked(contents) > 1;
        if (!bundle->is_divider && (is_problems || bundle->projects >= projects)) {
            LIST_PUSH(batch->arena, &names, bundle->item->name);
        }
    }
    return names;
}

/* Reads the dividers among the bundles, and takes every other item for a student's. */
static bool read_items(Batch *batch, const Level *level, const Bundles *bundles) {
    Level rest = *level;
    rest.items = (Items){0};
    size_t next = 0;
    FOR_EACH(item, &level->items) {
        bool is_bundle = next < bundles->count && bundles->items[next].item == item;
        if (!(is_bundle && bundles->items[next++].is_divider)) {
            LIST_PUSH(batch->arena, &rest.items, *item);
        } else if (!read_divider(batch, level, item)) {
            return false;
        }
    }
    layouts_claim(batch, &rest, NULL);
    return true;
}

static bool read_class(Batch *batch, const Level *level, const Contents *contents) {
    Bundles bundles = {0};
    if (!find_bundles(batch, level, &bundles)) {
        return false;
    }
    mark_dividers(batch, &bundles);
    bool has_students = contents_marked(contents) || contents->files.count;
    Division division = has_students ? DIVISION_NONE : division_of(batch, &bundles);
    FOR_EACH(bundle, &bundles) {
        bundle->is_divider |= division == DIVISION_SECTIONS;
    }
    Strings crowded = crowded_bundles(batch, &bundles, MANY_PROJECTS);
    if (division == DIVISION_UNCLEAR) {
        crowded = crowded_bundles(batch, &bundles, 2);
        if (!crowded.count || crowded.count == bundles.count) {
            return layout_doubt_depths(batch, level->depth, level->depth + 1);
        }
    }
    return crowded.count ? layout_doubt_mixture(batch, level, &crowded)
                         : read_items(batch, level, &bundles);
}

/* All the work on the level is named after problems. `name` is that of the folder around it. */
static bool read_problems(Batch *batch, Level level, const char *name) {
    Survey survey = {0};
    if (!survey_problems(batch, &level, false, &survey)) {
        return false;
    }
    if (survey.holding == HOLDS_EITHER) {
        return layout_doubt_depths(batch, survey.depth, survey.depth);
    }
    if (survey.holding != HOLDS_CLASS) {
        level.items =
            level.problem ? level.items : items_in_folder(batch->arena, &level.items, name);
        level.folder = level.problem ? level.folder : path_folder(batch->arena, level.folder);
        layouts_claim(batch, &level, NULL);
        return true;
    }
    if (level_lone_bundle(&level)) {
        return batch_unwrap(batch, &level) && read_level(batch, level, name);
    }
    Bundles bundles = {0};
    FOR_EACH(item, &level.items) {
        if (item_is_problems_bundle(batch, item)) {
            LIST_PUSH(batch->arena, &bundles, (Bundle){item, .is_divider = true});
        }
    }
    return read_items(batch, &level, &bundles);
}

/* The level has one folder or archive, which is a student's or wraps the class. An archive that
 * holds one folder of its own name was made from that folder. */
static bool read_lone_bundle(Batch *batch, Level level, const Item *lone, const char *name) {
    bool is_from_archive = level.depth == 0 && !path_is_folder(batch->source) &&
                           strcmp(item_stem(batch->arena, lone), name) == 0;
    Survey survey = {.holding = HOLDS_CLASS};
    if (!is_from_archive && !survey_bundle(batch, &level, lone, &survey)) {
        return false;
    }
    bool is_section = is_named_as_section(batch, lone) && survey.holding != HOLDS_WORK;
    if (survey.holding == HOLDS_CLASS || is_section) {
        const char *stem = item_stem(batch->arena, lone);
        return batch_unwrap(batch, &level) && read_level(batch, level, stem);
    }
    if (survey.holding != HOLDS_WORK) {
        return layout_doubt_depths(batch, level.depth, survey.depth);
    }
    layouts_claim(batch, &level, NULL);
    return true;
}

static bool has_problems_name(const Batch *batch, const Level *level) {
    FOR_EACH(item, &level->items) {
        if (item_holds_work(item) && batch_is_problem(batch, item_stem(batch->arena, item))) {
            return true;
        }
    }
    return false;
}

static bool read_level(Batch *batch, Level level, const char *name) {
    Contents contents = contents_of(batch, &level);
    const Item *lone = level_lone_bundle(&level);
    if (!contents_marked(&contents) && level.depth < MOST_LEVELS &&
        has_problems_name(batch, &level)) {
        contents_drop_imported(batch, &level, &contents);
        if (!contents_unmarked(&contents)) {
            return read_problems(batch, level, name);
        }
    }
    if (!contents_marked(&contents) && lone) {
        return read_lone_bundle(batch, level, lone, name);
    }
    return read_class(batch, &level, &contents);
}

bool layout_search(Batch *batch) {
    const char *real = path_real(batch->arena, batch->source);
    const char *name = name_normal(batch->arena, path_name(real ? real : batch->source));
    Item source = {name, .is_folder = path_is_folder(batch->source)};
    return read_level(batch, batch->top, item_stem(batch->arena, &source));
}

/* Finds the level at which each item is a student's, where no --layout says.
 *
 * Only three things are evidence. A course site's name or a known student's marks a student. A file
 * or folder named after a problem, or a main file, marks the folder around it as one student's
 * work. And a file that another imports is no student. Where the evidence allows two readings,
 * nothing is read, and the error gives the --layout of each. */
#include <string.h>

#include "base/archive.h"
#include "base/document.h"
#include "base/path.h"
#include "base/terminal.h"
#include "grade/layouts.h"
#include "language/language.h"

enum {
    /* A folder with more sources than this is not read to see which import which. */
    MOST_OUTLINED_FILES = 30,
    /* A student may keep a few copies of a project, but hardly this many. */
    MANY_PROJECTS = 4,
};

/* What lies directly in one folder. */
typedef struct Contents {
    Strings site_students;
    size_t known;    /* items named after a known student */
    size_t solvers;  /* items named after a problem, and main files */
    Strings bundles; /* the students that its other folders and archives of work would give */
    Strings files;   /* likewise, its other sources */
    size_t problems; /* those of the solvers that are folders or archives */
    size_t idle;     /* other folders, which hold no work */
} Contents;

static bool is_solver_name(const Batch *batch, const Item *item) {
    const char *stem = item_stem(batch->arena, item);
    bool is_main = !item->is_folder && language_of_file(item->name) &&
                   (strcmp(stem, "main") == 0 || strcmp(item->name, "Main.java") == 0);
    return is_main || batch_is_problem(batch, stem);
}

static bool is_students_own(const Batch *batch, const Item *item) {
    return layouts_read_site_name(batch->arena, NULL, item).student ||
           batch_knows(batch, layouts_student_of(batch, item));
}

static bool holds_only_headers(const Item *item) {
    FOR_EACH(upload, &item->uploads) {
        if (language_of_file(upload->path) || archive_is_named(upload->path)) {
            return false;
        }
    }
    return true;
}

static void count_item(const Batch *batch, const Level *level, const Item *item,
                       Contents *contents) {
    Arena *arena = batch->arena;
    const char *from_site = layouts_read_site_name(arena, NULL, item).student;
    const char *student = layouts_student_of(batch, item);
    if (from_site && (item->is_folder || item_holds_work(item))) {
        LIST_PUSH(arena, &contents->site_students, from_site);
    } else if (batch_knows(batch, student)) {
        contents->known++;
    } else if (!item_holds_work(item)) {
        contents->idle += item->is_folder;
    } else if (is_solver_name(batch, item)) {
        contents->solvers++;
        contents->problems += item_is_bundle(item);
    } else if (holds_only_headers(item)) {
        return;
    } else if (item->is_folder || archive_is_named(item->name)) {
        LIST_PUSH(arena, &contents->bundles, student);
    } else if (layouts_may_be_students_file(batch, level, item)) {
        LIST_PUSH(arena, &contents->files, student);
    }
}

static Contents contents_of(const Batch *batch, const Level *level) {
    Contents contents = {0};
    FOR_EACH(item, &level->items) {
        if (!item_is_no_ones(item)) {
            count_item(batch, level, item, &contents);
        }
    }
    strings_sort_unique(&contents.site_students);
    strings_sort_unique(&contents.files);
    return contents;
}

static size_t count_marked(const Contents *contents) {
    return contents->site_students.count + contents->known;
}

static size_t count_unmarked(const Contents *contents) {
    return contents->bundles.count + contents->files.count;
}

/* The names of the files that the sources of a level import, without folders or endings. A header
 * stands for the source of its name. */
static Strings imported_names(const Batch *batch, const Level *level) {
    Arena *arena = batch->arena;
    Strings names = {0};
    FOR_EACH(item, &level->items) {
        const Language *language = item->is_folder ? NULL : language_of_file(item->name);
        Upload upload = item->uploads.items[0];
        Text bytes;
        if (!item->is_folder && !language && item_holds_work(item)) {
            LIST_PUSH(arena, &names, item_stem(arena, item));
        }
        if (!language || upload.refusal ||
            !pile_read(batch->search->pile, arena, &upload, &bytes)) {
            continue;
        }
        Outline outline = language->read_outline(arena, source_decode(arena, bytes));
        FOR_EACH(import, &outline.imports) {
            Strings paths = language->local_candidates(arena, *import);
            FOR_EACH(path, &paths) {
                LIST_PUSH(arena, &names, path_stem(arena, *path));
            }
        }
    }
    return names;
}

static void drop_imported_files(const Batch *batch, const Level *level, Contents *contents) {
    Strings *files = &contents->files;
    if (!files->count || files->count > MOST_OUTLINED_FILES) {
        return;
    }
    Strings imported = imported_names(batch, level);
    size_t kept = 0;
    FOR_EACH(name, files) {
        if (!strings_contain(&imported, *name)) {
            files->items[kept++] = *name;
        }
    }
    files->count = kept;
}

typedef enum Holding {
    HOLDS_WORK,        /* of one student */
    HOLDS_NESTED_WORK, /* of one student, in a folder that may bear that student's name */
    HOLDS_EITHER,      /* one student's work, or a class */
    HOLDS_CLASS,
} Holding;

/* What a level holds, looking through lone folders and problems' folders. */
typedef struct Survey {
    Holding holding;
    int depth;        /* of the items that are, or may be, students */
    bool is_marked;   /* a site or the roster names them */
    bool has_bundles; /* some of them are folders or archives */
    Strings names;    /* those of them that are not marked */
} Survey;

static bool survey_level(const Batch *batch, const Level *level, Survey *survey);

/* Nothing of the bundle is kept but names, so an archive's bytes are dropped again. */
static bool survey_bundle(const Batch *batch, const Level *level, const Item *bundle,
                          Survey *survey) {
    int64_t spooled = batch->search->pile->spooled;
    Level inside;
    bool is_done = batch_enter(batch, level, bundle, ROLE_WRAPPER, &inside) &&
                   survey_level(batch, &inside, survey);
    pile_rewind(batch->search->pile, spooled);
    return is_done;
}

static bool is_problems_bundle(const Batch *batch, const Item *item) {
    return item_is_bundle(item) && !item_is_no_ones(item) &&
           batch_is_problem(batch, item_stem(batch->arena, item));
}

/* Below the top, "p/x.py" and "p/y.py" may be one student's two files, or two students' solvers.
 * They are a class if a name comes again under another problem, or if they are many folders. */
static bool survey_problems(const Batch *batch, const Level *level, bool may_be_students,
                            Survey *survey) {
    Strings names = {0};
    FOR_EACH(item, &level->items) {
        Survey inner = {0};
        if (is_problems_bundle(batch, item) && !survey_bundle(batch, level, item, &inner)) {
            return false;
        }
        strings_add_all(batch->arena, &names, &inner.names);
        if (inner.holding > HOLDS_NESTED_WORK &&
            (inner.holding > survey->holding || inner.is_marked)) {
            *survey = inner;
        }
    }
    size_t all = names.count;
    strings_sort_unique(&names);
    if (survey->holding == HOLDS_CLASS && may_be_students && !survey->is_marked &&
        !(survey->has_bundles && all >= MANY_PROJECTS) && names.count == all) {
        survey->holding = HOLDS_EITHER;
    }
    return true;
}

static bool survey_level(const Batch *batch, const Level *level, Survey *survey) {
    Contents contents = contents_of(batch, level);
    drop_imported_files(batch, level, &contents);
    const Item *lone = level_lone_bundle(level);
    *survey = (Survey){HOLDS_WORK, level->depth, count_marked(&contents) > 0,
                       .has_bundles = contents.bundles.count > 0};
    strings_add_all(batch->arena, &survey->names, &contents.bundles);
    strings_add_all(batch->arena, &survey->names, &contents.files);
    FOR_EACH(item, &level->items) {
        survey->has_bundles |= survey->is_marked && item_is_bundle(item);
    }
    if (survey->is_marked) {
        survey->holding = HOLDS_CLASS;
    } else if (count_unmarked(&contents) > 1) {
        survey->holding = contents.solvers ? HOLDS_EITHER : HOLDS_CLASS;
    } else if (contents.solvers) {
        return level->depth >= MOST_LEVELS ||
               survey_problems(batch, level, level->depth > 0, survey);
    } else if (contents.bundles.count && contents.idle) {
        survey->holding = HOLDS_EITHER;
    } else if (lone) {
        Survey outer = *survey;
        if (!survey_bundle(batch, level, lone, survey)) {
            return false;
        }
        if (survey->holding == HOLDS_WORK) {
            *survey = outer;
            survey->holding = lone->is_folder ? HOLDS_NESTED_WORK : HOLDS_WORK;
        }
    }
    return true;
}

bool layout_search_wraps_class(const Batch *batch, const Level *level, bool *wraps,
                               bool *has_folders) {
    const Item *lone = level_lone_bundle(level);
    Survey survey = {0};
    if (!is_students_own(batch, lone) && !survey_bundle(batch, level, lone, &survey)) {
        return false;
    }
    *wraps = survey.holding == HOLDS_CLASS;
    *has_folders = survey.has_bundles;
    return true;
}

/* A `*` and a slash for each level above `depth`, and then `rest`. */
static const char *pattern_at(Arena *arena, int depth, const char *rest) {
    Buffer pattern = {.arena = arena};
    for (int i = 0; i < depth; i++) {
        buffer_add_string(&pattern, "*/");
    }
    buffer_add_string(&pattern, rest);
    return buffer_string(&pattern);
}

/* Adds a line with the flags, and the students that they would give. */
static bool add_reading(const Batch *batch, const Strings *patterns, Buffer *message) {
    Arena *arena = batch->arena;
    Batch trial = *batch;
    trial.claims = (Claims){0};
    trial.notes = (Strings){0};
    if (!layout_read_given(&trial, patterns)) {
        return false;
    }
    Strings flags = {0};
    FOR_EACH(pattern, patterns) {
        STRINGS_ADD(arena, &flags, "--layout",
                    string_printf(arena, "%s%s", batch->flag_prefix, *pattern));
    }
    Strings students = {0};
    FOR_EACH(claim, &trial.claims) {
        LIST_PUSH(arena, &students, claim->student);
    }
    strings_sort_unique(&students);
    if (students.count > 1 || (students.count && !batch_is_problem(batch, students.items[0]))) {
        buffer_printf(message, "\n  %s  for %s", printable_line(arena, shell_join(arena, &flags)),
                      batch_some_names(arena, &students));
    }
    return true;
}

static bool add_readings(const Batch *batch, int first_depth, int last_depth, Buffer *message) {
    for (int depth = first_depth; depth <= last_depth; depth++) {
        const char *pattern = pattern_at(batch->arena, depth, "{student}");
        if (!add_reading(batch, &(Strings){&pattern, 1}, message)) {
            return false;
        }
    }
    return true;
}

static bool refuse(const Batch *batch, Buffer *readings) {
    return error_in_file(batch->search->pile->error, batch->source,
                         "it is not clear who the students are, so nothing was graded. It holds "
                         "%s. Say which is meant:%s",
                         batch_some_paths(batch), buffer_string(readings));
}

/* The students may be at any depth from the first to the last. */
static bool refuse_depths(const Batch *batch, int first_depth, int last_depth) {
    Buffer readings = {.arena = batch->arena};
    return add_readings(batch, first_depth, last_depth, &readings) && refuse(batch, &readings);
}

/* The items of `level` are students, but those named in `doubted` may hold students instead. */
static bool refuse_mixture(const Batch *batch, const Level *level, const Strings *doubted) {
    Arena *arena = batch->arena;
    Strings patterns = {0};
    FOR_EACH(name, doubted) {
        const char *plain = text_replace(arena, text_of(*name), "{", "*");
        const char *rest = string_printf(arena, "%s/{student}", plain);
        LIST_PUSH(arena, &patterns, pattern_at(arena, level->depth, rest));
    }
    LIST_PUSH(arena, &patterns, pattern_at(arena, level->depth, "{student}"));
    Buffer readings = {.arena = arena};
    return add_readings(batch, level->depth, level->depth, &readings) &&
           add_reading(batch, &patterns, &readings) && refuse(batch, &readings);
}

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
        drop_imported_files(batch, &inside, &bundle->contents);
    }
    for (size_t i = 0; !bundle->contents.solvers && i < inside.items.count; i++) {
        const Item *item = &inside.items.items[i];
        Items below = item->is_folder ? items_below(batch->arena, item) : (Items){0};
        bool has_solver = archive_is_named(item->name);
        FOR_EACH(inner, &below) {
            has_solver |= item_holds_work(inner) && is_solver_name(batch, inner);
        }
        bundle->projects += has_solver && !item_is_no_ones(item);
    }
    pile_rewind(batch->search->pile, spooled);
    return true;
}

static bool find_bundles(const Batch *batch, const Level *level, Bundles *bundles) {
    FOR_EACH(item, &level->items) {
        Bundle bundle = {.item = item};
        if (level->depth < MOST_LEVELS && item_is_bundle(item) && !item_is_no_ones(item) &&
            item_holds_work(item) && !is_students_own(batch, item)) {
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
        bool is_problem = is_problems_bundle(batch, bundle->item);
        size_t marked = has_download || is_problem ? count_marked(contents) : contents->known;
        if (contents->solvers > contents->problems && marked < MANY_PROJECTS) {
            marked = 0;
        }
        bool may_hold_students =
            contents->problems ||
            count_unmarked(contents) + count_marked(contents) > contents->solvers;
        bundle->is_divider = marked > contents->solvers + count_unmarked(contents) ||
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
            with_several += !contents->solvers && count_unmarked(contents) > 1;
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
        bool is_problems = is_problems_bundle(batch, bundle->item) && !contents->solvers &&
                           count_unmarked(contents) > 1;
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
    bool has_students = count_marked(contents) || contents->files.count;
    Division division = has_students ? DIVISION_NONE : division_of(batch, &bundles);
    FOR_EACH(bundle, &bundles) {
        bundle->is_divider |= division == DIVISION_SECTIONS;
    }
    Strings crowded = crowded_bundles(batch, &bundles, MANY_PROJECTS);
    if (division == DIVISION_UNCLEAR) {
        crowded = crowded_bundles(batch, &bundles, 2);
        if (!crowded.count || crowded.count == bundles.count) {
            return refuse_depths(batch, level->depth, level->depth + 1);
        }
    }
    return crowded.count ? refuse_mixture(batch, level, &crowded)
                         : read_items(batch, level, &bundles);
}

/* All the work on the level is named after problems. `name` is that of the folder around it. */
static bool read_problems(Batch *batch, Level level, const char *name) {
    Survey survey = {0};
    if (!survey_problems(batch, &level, false, &survey)) {
        return false;
    }
    if (survey.holding == HOLDS_EITHER) {
        return refuse_depths(batch, survey.depth, survey.depth);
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
        if (is_problems_bundle(batch, item)) {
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
        return refuse_depths(batch, level.depth, survey.depth);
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
    if (!count_marked(&contents) && level.depth < MOST_LEVELS && has_problems_name(batch, &level)) {
        drop_imported_files(batch, &level, &contents);
        if (!count_unmarked(&contents)) {
            return read_problems(batch, level, name);
        }
    }
    if (!count_marked(&contents) && lone) {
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

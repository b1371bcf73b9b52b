#include "grade/submissions/folder_contents.h"

#include <string.h>

#include "base/archive.h"
#include "base/document.h"
#include "base/path.h"
#include "grade/submissions/layouts.h"
#include "language/language.h"

enum {
    /* A folder with more sources than this is not read to see which import which. */
    MOST_OUTLINED_FILES = 30
};

static bool is_solver_name(const Batch *batch, const Item *item) {
    const char *stem = item_stem(batch->arena, item);
    bool is_main = !item->is_folder && language_of_file(item->name) &&
                   (strcmp(stem, "main") == 0 || strcmp(item->name, "Main.java") == 0);
    return is_main || batch_is_problem(batch, stem);
}

bool item_is_marked(const Batch *batch, const Item *item) {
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

Contents contents_of(const Batch *batch, const Level *level) {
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

size_t contents_marked(const Contents *contents) {
    return contents->site_students.count + contents->known;
}

size_t contents_unmarked(const Contents *contents) {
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

void contents_drop_imported(const Batch *batch, const Level *level, Contents *contents) {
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

static bool holds_solver(const Batch *batch, const Item *folder) {
    Items below = folder->is_folder ? items_below(batch->arena, folder) : (Items){0};
    FOR_EACH(item, &below) {
        if (item_holds_work(item) && (is_solver_name(batch, item) || holds_solver(batch, item))) {
            return true;
        }
    }
    return false;
}

size_t count_projects(const Batch *batch, const Level *level) {
    size_t count = 0;
    FOR_EACH(item, &level->items) {
        count +=
            !item_is_no_ones(item) && (archive_is_named(item->name) || holds_solver(batch, item));
    }
    return count;
}

/* A few folders, such as "src" and "tests", of which at most one has a solver. */
static bool may_be_one_project(const Batch *batch, const Level *level, const Contents *contents) {
    return !level->problem && contents->bundles.count &&
           contents_unmarked(contents) < MANY_PROJECTS && count_projects(batch, level) < 2;
}

static bool survey_level(const Batch *batch, const Level *level, Survey *survey);

/* Nothing of the bundle is kept but names, so an archive's bytes are dropped again. */
bool survey_bundle(const Batch *batch, const Level *level, const Item *bundle, Survey *survey) {
    int64_t spooled = batch->search->pile->spooled;
    Level inside;
    bool is_done = batch_enter(batch, level, bundle, ROLE_WRAPPER, &inside) &&
                   survey_level(batch, &inside, survey);
    pile_rewind(batch->search->pile, spooled);
    return is_done;
}

bool item_is_problems_bundle(const Batch *batch, const Item *item) {
    return item_is_bundle(item) && !item_is_no_ones(item) &&
           batch_is_problem(batch, item_stem(batch->arena, item));
}

/* Below the top, "p/x.py" and "p/y.py" may be one student's two files, or two students' solvers.
 * They are a class if a name comes again under another problem, or if they are many folders. */
bool survey_problems(const Batch *batch, const Level *level, bool may_be_students, Survey *survey) {
    Strings names = {0};
    FOR_EACH(item, &level->items) {
        Survey inner = {0};
        if (item_is_problems_bundle(batch, item) && !survey_bundle(batch, level, item, &inner)) {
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
    contents_drop_imported(batch, level, &contents);
    const Item *lone = level_lone_bundle(level);
    *survey = (Survey){HOLDS_WORK, level->depth, contents_marked(&contents) > 0,
                       .has_bundles = contents.bundles.count > 0};
    strings_add_all(batch->arena, &survey->names, &contents.bundles);
    strings_add_all(batch->arena, &survey->names, &contents.files);
    FOR_EACH(item, &level->items) {
        survey->has_bundles |= survey->is_marked && item_is_bundle(item);
    }
    if (survey->is_marked) {
        survey->holding = HOLDS_CLASS;
    } else if (contents_unmarked(&contents) > 1) {
        bool is_open = contents.solvers || may_be_one_project(batch, level, &contents);
        survey->holding = is_open ? HOLDS_EITHER : HOLDS_CLASS;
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

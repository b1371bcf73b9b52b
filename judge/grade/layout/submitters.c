/* Each batch is listed, and its entries are attributed to students, by --layout or by the layouts
 * that fit it. The attributions of one student are then joined into a submitter. */
#include "grade/layout/submitters.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "base/terminal.h"
#include "grade/layout/attempt.h"
#include "grade/layout/layouts.h"
#include "grade/layout/name_pattern.h"

/* The layout itself, and in `batch` the index of the one that "BATCH=" names, or -1. */
static const char *layout_of_flag(const SubmitterSearch *search, const char *flag, int *batch) {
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
static Strings given_layouts(Arena *arena, const SubmitterSearch *search, int index) {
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

static bool check_flags(Arena *arena, const SubmitterSearch *search) {
    for (int i = -1; i < (int)search->batches.count; i++) {
        Strings layouts = given_layouts(arena, search, i);
        if (!check_layouts(&layouts, search->store->error)) {
            return false;
        }
        for (int earlier = 0; earlier < i; earlier++) {
            if (path_is_same(search->batches.items[earlier], search->batches.items[i])) {
                return error_set(search->store->error, "--add %s: that batch is given twice",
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
    if (!uploads_list(batch->search->store, arena, batch->source, &all)) {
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
    batch->top = (BatchLevel){folder_entries_of(arena, all), .folder = ""};
    return true;
}

static bool refuse_misfit(const Batch *batch, const Strings *layouts) {
    Arena *arena = batch->arena;
    return error_in_file(batch->search->store->error, batch->source,
                         "--layout %s fits nothing in it, so nothing was graded. It holds %s",
                         printable_line(arena, strings_join(arena, layouts, ", ")),
                         batch_some_paths(batch));
}

static bool is_sites_download(const Batch *batch) {
    return !LIST_ANY(entry, &batch->top.entries,
                     entry_holds_work(entry) &&
                         !layouts_read_site_name(batch->arena, NULL, entry).student);
}

/* A --layout that names no batch is for the first, and for each later one that it fits and that is
 * not a course site's download. */
static bool attribute_batch(Batch *batch, int index) {
    Strings layouts = given_layouts(batch->arena, batch->search, index);
    bool must_fit = layouts.count || index == 0;
    if (!layouts.count && (index == 0 || !is_sites_download(batch))) {
        layouts = given_layouts(batch->arena, batch->search, -1);
    }
    if (layouts.count && !layout_read_given(batch, &layouts)) {
        return false;
    }
    if (layouts.count && (must_fit || batch->attributions.count)) {
        return batch->attributions.count || refuse_misfit(batch, &layouts);
    }
    batch->notes.count = 0;
    bool is_read = layout_search(batch);
    batch->stray_work.count = 0;
    return is_read;
}

/* With a roster, a first batch that holds no work is a class that sent nothing. */
static bool check_has_students(const Batch *batch, int index) {
    bool has_work = false;
    FOR_EACH(entry, &batch->top.entries) {
        has_work |= entry_holds_work(entry);
    }
    if (batch->attributions.count ||
        (index == 0 && !has_work && batch->search->roster_names.count)) {
        return true;
    }
    return error_in_file(batch->search->store->error, batch->source,
                         "it holds no student's work that a layout fits, but %s. Give each student "
                         "a folder, with a file named after each problem; or, if each file is one "
                         "student's, name the one problem to grade; or give the form of the paths, "
                         "as in --layout '{student}_{problem}.*'",
                         batch_some_paths(batch));
}

static Strings known_keys(Arena *arena, const SubmitterSearch *search,
                          const SubmittersByBatch *earlier) {
    Strings keys = {0};
    FOR_EACH(name, &search->roster_names) {
        LIST_PUSH(arena, &keys, name_key(arena, *name));
    }
    FOR_EACH(batch, earlier) {
        FOR_EACH(submitter, &batch->submitters) {
            STRINGS_ADD(arena, &keys, name_key(arena, submitter->name),
                        name_key(arena, submitter->plain_name));
        }
    }
    strings_sort_unique(&keys);
    return keys;
}

/* Moodle gives a student another id for each assignment, so in a problem's folder that id only
 * tells apart namesakes of that folder. */
static bool is_told_by_id(const Attributions *attributions, const Attribution *attribution) {
    if (attribution->site != SITE_MOODLE || !attribution->level.problem) {
        return true;
    }
    return LIST_ANY(other, attributions,
                    other->id && strcmp(other->student, attribution->student) == 0 &&
                        strcmp(other->level.folder, attribution->level.folder) == 0 &&
                        strcmp(other->id, attribution->id) != 0);
}

static const char *tag_of(const Attributions *attributions, const Attribution *attribution) {
    if (attribution->id && is_told_by_id(attributions, attribution)) {
        return attribution->id;
    }
    return attribution->level.section ? attribution->level.section : "";
}

/* The sources directly in a folder with a tool's name count only if it is the student's own. */
static bool is_handed_in(const Attribution *attribution, const Upload *upload) {
    const char *below = path_below(attribution->entry.name, upload->path);
    if (upload->is_in_generated) {
        return !*attribution->path && !strchr(below, '/');
    }
    return !upload->is_generated || *below || *attribution->path;
}

static void add_uploads(const Batch *batch, int index, const Attribution *attribution,
                        Submitter *submitter) {
    Arena *arena = batch->arena;
    const char *problem = attribution->level.problem;
    const char *source = index ? path_name(path_normal(arena, batch->source)) : "";
    const char *folder =
        *attribution->level.folder ? path_join(arena, source, attribution->level.folder) : source;
    submitter->is_late |= attribution->is_late;
    FOR_EACH(upload, &attribution->entry.uploads) {
        Upload own = *upload;
        const char *below = path_below(attribution->entry.name, upload->path);
        own.shown = path_join(arena, path_normal(arena, folder), upload->path);
        own.path = *below ? path_join(arena, attribution->path, below) : attribution->path;
        own.path = problem ? string_printf(arena, "%s/%s", problem, own.path) : own.path;
        own.attempt_number = attribution->attempt_number;
        own.is_late = attribution->is_late;
        own.batch = index;
        if (is_handed_in(attribution, upload)) {
            LIST_PUSH(arena, &submitter->uploads, own);
        }
    }
}

/* If the date of one attempt cannot be read, it is not known which is the last. */
static void forget_unsure_order(Uploads *uploads) {
    bool is_unsure = false;
    FOR_EACH(upload, uploads) {
        is_unsure |= upload->attempt_number == ATTEMPT_UNREADABLE;
    }
    FOR_EACH(upload, uploads) {
        upload->attempt_number = is_unsure ? 0 : upload->attempt_number;
    }
}

/* The key of the problem that a student's own file is for, or NULL. */
static const char *problem_of_file(const Batch *batch, const Attribution *attribution) {
    if (attribution->entry.is_folder || attribution->site != SITE_NONE) {
        return NULL;
    }
    const char *name = attribution->level.problem ? attribution->level.problem : attribution->path;
    return name_mention(batch->arena, batch->search->problems, name).key;
}

static bool are_files_for_different_problems(const Batch *batch, const Attribution *a,
                                             const Attribution *b) {
    const char *of_a = problem_of_file(batch, a);
    const char *of_b = problem_of_file(batch, b);
    return of_a && of_b && strcmp(of_a, of_b) != 0;
}

static bool differ_only_in_case(const char *a, const char *b) {
    return strcasecmp(a, b) == 0 && strcmp(a, b) != 0;
}

/* "bo_add.py" and "Bo_rev.py" are one student's, who gets the spelling that sorts first. Spellings
 * that have work for the same problem may be two students. */
static const char *usual_spelling(const Batch *batch, const Attribution *attribution) {
    const char *first = attribution->student;
    FOR_EACH(one, &batch->attributions) {
        if (!differ_only_in_case(one->student, attribution->student)) {
            continue;
        }
        FOR_EACH(other, &batch->attributions) {
            if (differ_only_in_case(one->student, other->student) &&
                !are_files_for_different_problems(batch, one, other)) {
                return attribution->student;
            }
        }
        first = strcmp(one->student, first) < 0 ? one->student : first;
    }
    return first;
}

/* "cy_add_final.py" and "cy_rev_new.py" give two students, who may both be cy. They are surely two
 * if they have files for the same problem, as "hw_add_al.py" and "hw_add_bo.py" do. */
static const char *split_name_doubt(const Batch *batch, const Attribution *attribution) {
    const Attribution *alike = NULL;
    FOR_EACH(other, &batch->attributions) {
        if (attribution->name_start && other->name_start &&
            strcmp(other->student, attribution->student) != 0 &&
            strcmp(other->name_start, attribution->name_start) == 0) {
            if (!are_files_for_different_problems(batch, attribution, other)) {
                return NULL;
            }
            alike = other;
        }
    }
    return alike ? string_printf(batch->arena, "the work of %s may be this student's too",
                                 alike->student)
                 : NULL;
}

static Submitter *submitter_for(Arena *arena, Submitters *submitters, const char *name,
                                const char *tag) {
    FOR_EACH(submitter, submitters) {
        if (strcmp(submitter->plain_name, name) == 0 && strcmp(submitter->tag, tag) == 0) {
            return submitter;
        }
    }
    LIST_PUSH(arena, submitters, (Submitter){.name = name, .plain_name = name, .tag = tag});
    return &submitters->items[submitters->count - 1];
}

void submitters_tell_apart(Arena *arena, Submitters *submitters) {
    FOR_EACH(submitter, submitters) {
        bool is_shared = false;
        FOR_EACH(other, submitters) {
            is_shared |=
                other != submitter && strcmp(other->plain_name, submitter->plain_name) == 0;
        }
        if (is_shared && *submitter->tag) {
            submitter->name =
                string_printf(arena, "%s (%s)", submitter->plain_name, submitter->tag);
        }
    }
}

static int compare_submitters(const void *a, const void *b) {
    return strcmp(((const Submitter *)a)->name, ((const Submitter *)b)->name);
}

/* Joins the attributions of one student. Namesakes stay apart if their ids or sections differ. */
static Submitters submitters_of(const Batch *batch, int index) {
    Submitters submitters = {0};
    FOR_EACH(attribution, &batch->attributions) {
        Submitter *submitter =
            submitter_for(batch->arena, &submitters, usual_spelling(batch, attribution),
                          tag_of(&batch->attributions, attribution));
        if (!submitter->site_id && (attribution->id || attribution->site != SITE_NONE)) {
            submitter->site = attribution->site;
            submitter->site_id = attribution->id;
            submitter->site_prefix = attribution->prefix;
        }
        if (!submitter->doubt) {
            submitter->doubt = batch->doubt ? batch->doubt : split_name_doubt(batch, attribution);
        }
        add_uploads(batch, index, attribution, submitter);
    }
    FOR_EACH(submitter, &submitters) {
        forget_unsure_order(&submitter->uploads);
    }
    submitters_tell_apart(batch->arena, &submitters);
    LIST_SORT(&submitters, compare_submitters);
    return submitters;
}

static void report_batch(Batch *batch, int index, FoundSubmitters *found) {
    Arena *arena = batch->arena;
    Strings layouts = {0};
    FOR_EACH(attribution, &batch->attributions) {
        strings_add_once(arena, &layouts, attribution->layout);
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

bool submitters_find(Arena *arena, const SubmitterSearch *search, FoundSubmitters *found) {
    *found = (FoundSubmitters){0};
    if (!check_flags(arena, search)) {
        return false;
    }
    const char *course_prefix = NULL;
    for (int i = 0; i < (int)search->batches.count; i++) {
        Batch batch = {arena, search, search->batches.items[i], .course_prefix = course_prefix};
        batch.flag_prefix =
            search->batches.count > 1 ? string_printf(arena, "%s=", batch.source) : "";
        batch.known_keys = known_keys(arena, search, &found->batches);
        if (!list_batch(&batch) || !attribute_batch(&batch, i) || !check_has_students(&batch, i)) {
            return false;
        }
        LIST_PUSH(arena, &found->batches,
                  (BatchSubmitters){batch.source, submitters_of(&batch, i)});
        report_batch(&batch, i, found);
        course_prefix = batch.course_prefix;
    }
    return true;
}

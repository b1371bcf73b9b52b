/* Each batch is listed, and its entries are attributed to students, by --layout or by the layouts
 * that fit it. The attributions of one student are then joined into a submitter. */
#include "grade/layout/submitters.h"

#include <string.h>
#include <strings.h>

#include "base/digest.h"
#include "base/path.h"
#include "base/terminal.h"
#include "grade/layout/layouts.h"
#include "grade/layout/name_pattern.h"

enum {
    DIGEST_DIGITS = 32
};

/* Returns a flag's layout, and sets `batch` to the index of the one that "BATCH=" names, or -1. */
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

/* Returns the layouts given for the batch with this index, or with -1 those that name no batch. */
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

static bool check_layout(const char *layout, bool is_alone, Error *error) {
    if (layouts_find(layout)) {
        return is_alone ||
               error_set(error, "--layout %s does not go with another --layout, as patterns do",
                         layout);
    }
    return name_pattern_check(layout, error) &&
           (strstr(layout, "{student}") ||
            error_set(error, "--layout %s: give a pattern that has {student}, or one of %s", layout,
                      layouts_names(error->arena)));
}

static bool check_flags(Arena *arena, const SubmitterSearch *search, Error *error) {
    for (int i = -1; i < (int)search->batches.count; i++) {
        Strings layouts = given_layouts(arena, search, i);
        if (!LIST_ALL(layout, &layouts, check_layout(*layout, layouts.count == 1, error))) {
            return false;
        }
        for (int earlier = 0; earlier < i; earlier++) {
            if (path_is_same(search->batches.items[earlier], search->batches.items[i])) {
                return error_set(error, "--add %s: that batch is given twice",
                                 search->batches.items[i]);
            }
        }
    }
    return true;
}

/* A batch may lie inside another, which is then read without it. */
static bool list_batch(Batch *batch) {
    Arena *arena = batch->arena;
    if (!uploads_list(batch->search->store, arena, batch->source, &batch->uploads, batch->error)) {
        return false;
    }
    const char *own = path_resolve(arena, batch->source);
    FOR_EACH(source, &batch->search->batches) {
        const char *other = path_resolve(arena, *source);
        const char *below = path_below(own, other);
        if (below && *below) {
            LIST_KEEP(each, &batch->uploads,
                      !each->disk_path || !path_below(other, each->disk_path));
        }
    }
    batch->top = (BatchLevel){folder_entries_of(arena, batch->uploads), .folder = ""};
    return true;
}

static bool is_sites_download(const Batch *batch) {
    return !LIST_ANY(entry, &batch->top.entries,
                     entry->holds_work &&
                         !layouts_read_site_name(batch->arena, NULL, entry).student);
}

/* With a roster, a first batch that holds no work is a class that sent nothing. */
static bool check_has_students(const Batch *batch) {
    bool has_work = LIST_ANY(entry, &batch->top.entries, entry->holds_work);
    if (batch->attributions.count ||
        (batch->index == 0 && !has_work && batch->search->roster_names.count)) {
        return true;
    }
    return error_in_file(batch->error, batch->source,
                         "it holds no student's work that a layout fits, but %s. Give each student "
                         "a folder, with a file named after each problem; or, if each file is one "
                         "student's, name the one problem to grade; or give the form of the paths, "
                         "as in --layout '{student}_{problem}.*'",
                         batch_some_paths(batch));
}

/* A --layout that names no batch is for the first, and for each later one that it fits and that is
 * not a course site's download. */
static bool attribute_batch(Batch *batch) {
    Arena *arena = batch->arena;
    Strings layouts = given_layouts(arena, batch->search, batch->index);
    bool must_fit = layouts.count || batch->index == 0;
    if (!layouts.count && (batch->index == 0 || !is_sites_download(batch))) {
        layouts = given_layouts(arena, batch->search, -1);
    }
    if (layouts.count) {
        layout_read_given(batch, &layouts);
    }
    if (batch->attributions.count) {
        return true;
    }
    if (layouts.count && must_fit) {
        return error_in_file(batch->error, batch->source,
                             "--layout %s fits nothing in it, so nothing was graded. It holds %s",
                             printable_line(arena, strings_join(arena, &layouts, ", ")),
                             batch_some_paths(batch));
    }
    batch->notes.count = 0;
    batch->nameless_work.count = 0;
    bool is_read = layout_search(batch) && check_has_students(batch);
    batch->stray_work = batch->nameless_work;
    return is_read;
}

static Strings known_keys(Arena *arena, const SubmitterSearch *search,
                          const SubmittersByBatch *earlier) {
    Strings keys = STRINGS_FROM(arena, name, &search->roster_names, name_key(arena, *name));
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

/* Returns what stands before a batch's paths where they are shown. The first batch has nothing. */
static const char *shown_name(const Batch *batch) {
    return batch->index ? path_name(path_normal(batch->arena, batch->source)) : "";
}

/* Returns NULL for a file that cannot be read, or that is not compared with another batch's. */
static const char *digest_of(const Batch *batch, Upload upload) {
    SCOPED_ARENA(scratch);
    Text bytes;
    if (batch->search->batches.count < 2 || upload.refusal || !upload_is_work(&upload) ||
        !upload_read(batch->search->store, &scratch, &upload, &bytes)) {
        return NULL;
    }
    Digest digest = digest_start();
    digest_add(&digest, bytes);
    return digest_finish(batch->arena, &digest, DIGEST_DIGITS);
}

static void add_uploads(const Batch *batch, const Attribution *attribution, Submitter *submitter) {
    Arena *arena = batch->arena;
    const char *problem = attribution->level.problem;
    const char *folder =
        path_normal(arena, path_join(arena, shown_name(batch), attribution->level.folder));
    submitter->is_late |= attribution->is_late;
    FOR_EACH(upload, &attribution->entry.uploads) {
        Upload own = *upload;
        const char *below = path_below(attribution->entry.name, upload->path);
        own.shown = path_join(arena, folder, upload->path);
        own.path = *below ? path_join(arena, attribution->path, below) : attribution->path;
        own.path = problem ? string_printf(arena, "%s/%s", problem, own.path) : own.path;
        own.attempt_number = attribution->attempt_number;
        own.is_late = attribution->is_late;
        own.batch = batch->index;
        own.digest = digest_of(batch, *upload);
        if (is_handed_in(attribution, upload)) {
            LIST_PUSH(arena, &submitter->uploads, own);
        }
    }
}

/* If the date of one attempt cannot be read, it is not known which is the last. */
static void forget_unsure_order(Uploads *uploads) {
    bool is_unsure = LIST_ANY(upload, uploads, upload->attempt_number == ATTEMPT_UNREADABLE);
    FOR_EACH(upload, uploads) {
        upload->attempt_number = is_unsure ? 0 : upload->attempt_number;
    }
}

/* Returns the key of the problem that a student's own file is for, or NULL. */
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
        if (LIST_ANY(other, &batch->attributions,
                     differ_only_in_case(one->student, other->student) &&
                         !are_files_for_different_problems(batch, one, other))) {
            return attribution->student;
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

void submitter_add_tag(Arena *arena, Submitter *submitter) {
    if (*submitter->tag) {
        submitter->name = string_printf(arena, "%s (%s)", submitter->plain_name, submitter->tag);
    }
}

bool submitters_are_namesakes(const Submitter *a, const Submitter *b) {
    return a != b && strcmp(a->plain_name, b->plain_name) == 0;
}

static int compare_submitters(const void *a, const void *b) {
    return strcmp(((const Submitter *)a)->name, ((const Submitter *)b)->name);
}

/* Joins the attributions of one student. Namesakes stay apart if their ids or sections differ. */
static Submitters submitters_of(const Batch *batch) {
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
            const char *doubt = batch->doubt ? batch->doubt : attribution->entry.doubt;
            submitter->doubt = doubt ? doubt : split_name_doubt(batch, attribution);
        }
        add_uploads(batch, attribution, submitter);
    }
    FOR_EACH(submitter, &submitters) {
        forget_unsure_order(&submitter->uploads);
        if (LIST_ANY(other, &submitters, submitters_are_namesakes(submitter, other))) {
            submitter_add_tag(batch->arena, submitter);
        }
    }
    LIST_SORT(&submitters, compare_submitters);
    return submitters;
}

static void add_batch(Batch *batch, FoundSubmitters *found) {
    Arena *arena = batch->arena;
    LIST_PUSH(arena, &found->batches, (BatchSubmitters){batch->source, submitters_of(batch)});
    Strings layouts = STRINGS_FROM(arena, each, &batch->attributions, each->layout);
    strings_sort_unique(&layouts);
    LIST_PUSH(arena, &found->layouts, layouts.count ? strings_join(arena, &layouts, ", ") : "none");
    strings_sort_unique(&batch->notes);
    FOR_EACH(note, &batch->notes) {
        strings_printf(arena, &found->notes, "%s%s%s", shown_name(batch), batch->index ? "/" : "",
                       *note);
    }
    FOR_EACH(path, &batch->stray_work) {
        LIST_PUSH(arena, &found->unmatched, path_join(arena, shown_name(batch), *path));
    }
}

bool submitters_find(Arena *arena, const SubmitterSearch *search, FoundSubmitters *found,
                     Error *error) {
    *found = (FoundSubmitters){0};
    if (!check_flags(arena, search, error)) {
        return false;
    }
    const char *course_prefix = NULL;
    for (int i = 0; i < (int)search->batches.count; i++) {
        const char *source = search->batches.items[i];
        Batch batch = {arena, search, error, i, source, .course_prefix = course_prefix};
        batch.flag_prefix = search->batches.count > 1 ? string_printf(arena, "%s=", source) : "";
        batch.known_keys = known_keys(arena, search, &found->batches);
        if (!list_batch(&batch) || !attribute_batch(&batch)) {
            return false;
        }
        add_batch(&batch, found);
        course_prefix = batch.course_prefix;
    }
    return true;
}

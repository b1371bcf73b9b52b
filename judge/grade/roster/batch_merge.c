#include "grade/roster/batch_merge.h"

#include <string.h>
#include <strings.h>

#include "base/terminal.h"
#include "grade/layout/batch.h"

/* A student, with their work from the batches so far. */
typedef struct MergedStudent {
    Pairing pairing;               /* its `submitter` is NULL if there is no work yet */
    Submitter submitter;           /* all of the work */
    Uploads last_download;         /* their files in the latest download from Moodle */
    Strings spellings;             /* the name_rotations of the submitter's name */
    size_t batch;                  /* the first with work */
    struct MergedStudent *earlier; /* the same student in the earlier batches, or NULL */
} MergedStudent;

typedef LIST_OF(MergedStudent) MergedStudents;

static void add_doubt(Arena *arena, Pairing *pairing, const char *doubt) {
    if (!pairing->doubt) {
        pairing->doubt = doubt;
    } else if (doubt && !strstr(pairing->doubt, doubt)) {
        pairing->doubt = string_printf(arena, "%s; %s", pairing->doubt, doubt);
    }
}

/* The uploads are copied, since the rows of a group share one submitter. */
static MergedStudent merged_student_of(Arena *arena, const Pairing *pairing, size_t batch) {
    MergedStudent student = {*pairing, .batch = batch};
    if (pairing->submitter) {
        student.submitter = *pairing->submitter;
        student.submitter.uploads = (Uploads){0};
        LIST_ADD_ALL(arena, &student.submitter.uploads, &pairing->submitter->uploads);
        if (student.submitter.site == SITE_MOODLE) {
            student.last_download = pairing->submitter->uploads;
        }
        add_doubt(arena, &student.pairing, student.submitter.doubt);
        student.spellings = name_rotations(arena, student.submitter.plain_name);
    }
    return student;
}

static bool is_same_upload(const Upload *a, const Upload *b) {
    return a->attempt_number && a->attempt_number == b->attempt_number && a->batch != b->batch &&
           a->bytes == b->bytes && strcmp(a->path, b->path) == 0;
}

static bool have_same_content(const Upload *a, const Upload *b) {
    bool is_comparable = a->digest && b->digest;
    return strcmp(a->path, b->path) == 0 && a->bytes == b->bytes &&
           (is_comparable ? strcmp(a->digest, b->digest) == 0 : !upload_is_work(a));
}

/* Moodle's names have no number or date, so only the contents show that nothing is new. */
static bool repeats_download(const Uploads *earlier, const Uploads *later) {
    return later->count && earlier->count == later->count &&
           LIST_ALL(upload, later, LIST_ANY(each, earlier, have_same_content(each, upload)));
}

/* A file that comes again after other work may be meant to replace it, or be only an old copy. */
static void doubt_if_repeated(Arena *arena, MergedStudent *student, const Upload *upload) {
    const Uploads *uploads = &student->submitter.uploads;
    const Upload *copy = NULL;
    FOR_EACH(each, uploads) {
        copy = upload->digest && have_same_content(each, upload) ? each : copy;
    }
    if (copy && LIST_ANY(each, uploads, each->batch > copy->batch && each->batch < upload->batch)) {
        add_doubt(arena, &student->pairing,
                  string_printf(arena, "%s is the same as %s, and replaces any work in between",
                                upload->shown, copy->shown));
    }
}

/* A site's later download repeats the uploads that have not changed. They keep their first batch,
 * so that they do not replace work that came in between. */
static void join(Arena *arena, MergedStudent *earlier, const MergedStudent *later) {
    Submitter *submitter = &earlier->submitter;
    bool is_same_site = submitter->site != SITE_NONE && submitter->site == later->submitter.site;
    if (repeats_download(&earlier->last_download, &later->last_download)) {
        return;
    }
    if (later->last_download.count) {
        earlier->last_download = later->last_download;
    }
    FOR_EACH(upload, &later->submitter.uploads) {
        Upload *same =
            LIST_FIND(each, &submitter->uploads, is_same_site && is_same_upload(each, upload));
        if (same) {
            same->is_late = upload->is_late;
        } else {
            doubt_if_repeated(arena, earlier, upload);
            LIST_PUSH(arena, &submitter->uploads, *upload);
        }
    }
    submitter->is_late |= later->submitter.is_late;
    if (!submitter->site_id && later->submitter.site_id) {
        submitter->site = later->submitter.site;
        submitter->site_id = later->submitter.site_id;
        submitter->site_prefix = later->submitter.site_prefix;
    }
    submitter->tag = *submitter->tag ? submitter->tag : later->submitter.tag;
}

static bool have_ids_of_one_site(const Submitter *a, const Submitter *b) {
    return a->site_id && b->site_id && a->site == b->site;
}

static bool have_same_id(const Submitter *a, const Submitter *b) {
    return have_ids_of_one_site(a, b) && strcmp(a->site_id, b->site_id) == 0;
}

/* `later` is the same row's pairing in a later batch. */
static void join_by_row(Arena *arena, MergedStudent *student, const MergedStudent *later) {
    Pairing *pairing = &student->pairing;
    if (later->pairing.submitter && !pairing->submitter) {
        Pairing without_work = *pairing;
        *student = *later;
        pairing->may_lack_work |= without_work.may_lack_work;
        add_doubt(arena, pairing, without_work.doubt);
        return;
    }
    pairing->may_lack_work |= later->pairing.may_lack_work;
    add_doubt(arena, pairing, later->pairing.doubt);
    if (!later->pairing.submitter) {
        return;
    }
    bool has_group = pairing->is_group || later->pairing.is_group;
    if (!has_group && have_ids_of_one_site(&student->submitter, &later->submitter) &&
        !have_same_id(&student->submitter, &later->submitter)) {
        pairing->is_loose = true;
        add_doubt(arena, pairing,
                  string_printf(arena, "the work has the ids %s and %s, and may be two students'",
                                student->submitter.site_id, later->submitter.site_id));
    }
    if (later->pairing.is_loose) {
        pairing->is_loose = true;
        student->submitter.name = later->submitter.name;
    }
    pairing->is_group = has_group;
    join(arena, student, later);
}

/* How surely a student of a later batch is one of an earlier batch. */
typedef enum Sameness {
    SAME_NOT,
    SAME_BUT_FOR_SPELLING,
    SAME_BUT_FOR_CASE,
    SAME_NAME,
    SAME_NAME_AND_TAG,
    SAME_ID,
} Sameness;

/* Letter case and punctuation do not count, and Canvas writes "Ana Lim" as "limana". */
static bool is_spelling_of(const MergedStudent *student, const MergedStudent *other) {
    const char *key = student->spellings.items[0];
    return student->submitter.site == SITE_CANVAS ? strings_contain(&other->spellings, key)
                                                  : strcmp(other->spellings.items[0], key) == 0;
}

static bool are_spelt_alike(const MergedStudent *a, const MergedStudent *b) {
    return is_spelling_of(a, b) || is_spelling_of(b, a);
}

static Sameness sameness_of(const MergedStudent *earlier, const MergedStudent *later) {
    const Submitter *a = &earlier->submitter;
    const Submitter *b = &later->submitter;
    bool is_same_name = strcmp(a->plain_name, b->plain_name) == 0;
    if (have_same_id(a, b) && is_same_name) {
        return SAME_ID;
    }
    if (have_same_id(a, b)) {
        /* A name on these sites may change, or be spelt another way in a quiz's download. */
        return a->site == SITE_CANVAS || a->site == SITE_BRIGHTSPACE ? SAME_NAME_AND_TAG : SAME_NOT;
    }
    if (*a->tag && *b->tag && strcmp(a->tag, b->tag) != 0) {
        return SAME_NOT;
    }
    if (is_same_name) {
        return *a->tag && *b->tag ? SAME_NAME_AND_TAG : SAME_NAME;
    }
    if (strcmp(a->name, b->plain_name) == 0) {
        return SAME_NAME_AND_TAG;
    }
    if (strcasecmp(a->plain_name, b->plain_name) == 0) {
        return SAME_BUT_FOR_CASE;
    }
    return are_spelt_alike(earlier, later) ? SAME_BUT_FOR_SPELLING : SAME_NOT;
}

/* Finds the earlier student who is most like `student`, unless another of the later batch is as
 * like them. It fails if several earlier students are equally like. */
static bool find_earlier(Arena *arena, const MergedStudents *earlier, const MergedStudents *later,
                         MergedStudent *student, const char *source, Error *error) {
    Sameness best = SAME_BUT_FOR_SPELLING;
    Strings names = {0};
    MergedStudent *found = NULL;
    FOR_EACH(other, earlier) {
        Sameness sameness = sameness_of(other, student);
        if (sameness > best) {
            best = sameness;
            names = (Strings){0};
        }
        if (sameness == best) {
            LIST_PUSH(arena, &names, other->submitter.name);
            found = other;
        }
    }
    if (found && LIST_COUNT(rival, later, sameness_of(found, rival) >= best) == 1) {
        student->earlier = found;
    }
    return names.count < 2 ||
           error_in_file(error, source,
                         "%s may be any of %s, so nothing was graded; put the work in a "
                         "folder with the whole name of one of them",
                         printable_line(arena, student->submitter.name),
                         batch_some_names(arena, &names));
}

static void join_by_name(Arena *arena, MergedStudent *earlier, const MergedStudent *later) {
    if (sameness_of(earlier, later) == SAME_BUT_FOR_SPELLING) {
        earlier->pairing.is_loose = true;
        add_doubt(arena, &earlier->pairing,
                  string_printf(arena, "later work was handed in as %s, which is not exactly %s",
                                later->submitter.name, earlier->submitter.name));
    }
    add_doubt(arena, &earlier->pairing, later->submitter.doubt);
    join(arena, earlier, later);
}

/* Adds a later batch's students to `all`. Neither list's students are on the roster. */
static bool add_unlisted(Arena *arena, MergedStudents *all, MergedStudents *later,
                         const char *source, Error *error) {
    if (!LIST_ALL(student, later, find_earlier(arena, all, later, student, source, error))) {
        return false;
    }
    FOR_EACH(student, later) {
        if (student->earlier) {
            join_by_name(arena, student->earlier, student);
        }
    }
    LIST_KEEP(student, later, !student->earlier);
    LIST_ADD_ALL(arena, all, later);
    FOR_EACH(student, all) {
        Submitter *submitter = &student->submitter;
        if (LIST_ANY(other, all, submitters_are_namesakes(submitter, &other->submitter))) {
            submitter_add_tag(arena, submitter);
        }
    }
    return true;
}

/* "di_hw1" extends "di". */
static bool extends(const char *name, const char *start) {
    size_t size = strlen(start);
    return strncasecmp(name, start, size) == 0 && name[size] && strchr("-_ .", name[size]);
}

/* Moodle's ids hold for one assignment, and a later batch may be another's. */
static bool may_be_one_student(const MergedStudent *one, const MergedStudent *another) {
    const Submitter *a = &one->submitter;
    const Submitter *b = &another->submitter;
    if (have_ids_of_one_site(a, b) && (a->site != SITE_MOODLE || one->batch == another->batch)) {
        return have_same_id(a, b);
    }
    return are_spelt_alike(one, another) || extends(a->plain_name, b->plain_name) ||
           extends(b->plain_name, a->plain_name);
}

/* Two rows of the roster are two students, however alike their names. */
static void mark_if_split(Arena *arena, MergedStudent *student, const MergedStudents *all) {
    Pairing *pairing = &student->pairing;
    Strings names = {0};
    FOR_EACH(other, all) {
        if (other != student && pairing->submitter && !other->pairing.row &&
            may_be_one_student(student, other)) {
            LIST_PUSH(arena, &names, other->pairing.student);
        }
    }
    if (names.count && !pairing->may_lack_work) {
        pairing->may_lack_work = true;
        add_doubt(arena, pairing,
                  string_printf(arena, "the work of %s may be this student's too",
                                batch_some_names(arena, &names)));
    }
}

/* A folder may be named just as a namesake's tag makes another student's name. */
static bool check_names_differ(Arena *arena, const Pairings *pairings, Error *error) {
    Strings names = STRINGS_FROM(arena, pairing, pairings, pairing->student);
    strings_sort(&names);
    for (size_t i = 1; i < names.count; i++) {
        if (strcmp(names.items[i - 1], names.items[i]) == 0) {
            return error_set(error, "two students would both be called %s; rename one's files",
                             printable_line(arena, names.items[i]));
        }
    }
    return true;
}

/* Fills `all` with the students of the roster's rows, and then with the others. */
static bool join_batches(Arena *arena, const Roster *roster, const SubmittersByBatch *batches,
                         MergedStudents *all, Error *error) {
    const Pairings *lists = roster_pair(arena, roster, batches);
    MergedStudents unlisted_students = {0};
    for (size_t batch = 0; batch < batches->count; batch++) {
        MergedStudents later = {0};
        for (size_t i = 0; i < lists[batch].count; i++) {
            MergedStudent student = merged_student_of(arena, &lists[batch].items[i], batch);
            if (i < all->count) {
                join_by_row(arena, &all->items[i], &student);
            } else if (student.pairing.row) {
                LIST_PUSH(arena, all, student);
            } else {
                LIST_PUSH(arena, &later, student);
            }
        }
        if (!add_unlisted(arena, &unlisted_students, &later, batches->items[batch].source, error)) {
            return false;
        }
    }
    FOR_EACH(unlisted, &unlisted_students) {
        const char *name = unlisted->submitter.name;
        unlisted->pairing.student =
            roster_find(roster, name) ? string_printf(arena, "%s (not on the roster)", name) : name;
        LIST_PUSH(arena, all, *unlisted);
    }
    return true;
}

bool batches_merge(Arena *arena, const Roster *roster, const SubmittersByBatch *batches,
                   Pairings *pairings, Error *error) {
    MergedStudents all = {0};
    *pairings = (Pairings){0};
    if (!join_batches(arena, roster, batches, &all, error)) {
        return false;
    }
    FOR_EACH(student, &all) {
        mark_if_split(arena, student, &all);
        Pairing pairing = student->pairing;
        pairing.submitter = pairing.submitter ? &student->submitter : NULL;
        if (pairing.submitter || !pairing.row->is_test_student) {
            LIST_PUSH(arena, pairings, pairing);
        }
    }
    return check_names_differ(arena, pairings, error);
}

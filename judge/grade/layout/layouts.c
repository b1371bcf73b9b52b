#include "grade/layout/layouts.h"

#include <string.h>

#include "base/archive.h"
#include "base/path.h"
#include "grade/layout/attempt.h"
#include "grade/layout/name_pattern.h"
#include "language/language.h"

const Layout layout_folders = {"folders", SITE_NONE};
const Layout layout_files = {"files", SITE_NONE};
static const Layout canvas = {"canvas", SITE_CANVAS};
static const Layout moodle = {"moodle", SITE_MOODLE};
static const Layout brightspace = {"brightspace", SITE_BRIGHTSPACE};
static const Layout blackboard = {"blackboard", SITE_BLACKBOARD};
static const Layout classroom = {"classroom", SITE_NONE};

static const Layout *const layouts[] = {
    &layout_folders, &layout_files, &canvas, &moodle, &brightspace, &blackboard, &classroom,
};

/* One form of a course site's names. A pattern that ends with a slash is a folder's. */
typedef struct SiteForm {
    const Layout *layout;
    const char *pattern;
    bool is_late;
    bool is_quiz;
} SiteForm;

/* Canvas's are those of its ContentZipper and QuizSubmissionZipper, and Moodle's are those of its
 * mod_assign\downloader. A group's name stands where a student's would. */
static const SiteForm site_forms[] = {
    /* Its {student} starts with the assignment's title, which take_off_titles removes. */
    {&blackboard, .pattern = "{student}_attempt_{attempt}_{file}"},
    {&blackboard, .pattern = "{student}_attempt_{attempt}.txt"},

    {&canvas, "LATE_{anonymous}_{attempt}_{file}", .is_late = true},
    {&canvas, "LATE_{anonymous}_{page}", .is_late = true},
    {&canvas, .pattern = "{anonymous}_{attempt}_{file}"},
    {&canvas, .pattern = "{anonymous}_{page}"},
    {&canvas, "{user}_question_{number}_{attempt}_{file}", .is_quiz = true},
    {&canvas, "{student}{user}_question_{number}_{attempt}_{file}", .is_quiz = true},
    {&canvas, "{student}_LATE_{user}_{attempt}_{file}", .is_late = true},
    {&canvas, "{student}_late_{user}_{attempt}_{file}", .is_late = true},
    {&canvas, "{student}_LATE_{user}_{page}", .is_late = true},
    {&canvas, "{student}_late_{user}_{page}", .is_late = true},
    {&canvas, .pattern = "{student}_{user}_{attempt}_{file}"},
    {&canvas, .pattern = "{student}_{user}_{page}"},

    {&moodle, .pattern = "{student}_{user}_assignsubmission_{word}/"},
    {&moodle, .pattern = "{student}_{user}_assignsubmission_{word}_/"},
    {&moodle, .pattern = "{student}_{user}_assignsubmission_{word}_{file}"},
    {&moodle, .pattern = "{student}_assignsubmission_{word}/"},
    {&moodle, .pattern = "{student}_assignsubmission_{word}_/"},
    {&moodle, .pattern = "{student}_assignsubmission_{word}_{file}"},

    {&brightspace, .pattern = "{user}-{number} - {student}- {date} - {file}"},
    {&brightspace, .pattern = "{user}-{number} - {student}- {date}/"},
};

const Layout *layouts_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (strcmp(layouts[i]->name, name) == 0) {
            return layouts[i];
        }
    }
    return NULL;
}

const char *layouts_names(Arena *arena) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        LIST_PUSH(arena, &names, layouts[i]->name);
    }
    return strings_join(arena, &names, ", ");
}

static bool match_form(Arena *arena, const SiteForm *form, const Item *item, NameFields *fields) {
    Text pattern = text_of(form->pattern);
    bool is_folders = text_ends_with(pattern, "/");
    if (is_folders ? !item->is_folder && !archive_is_named(item->name) : item->is_folder) {
        return false;
    }
    const char *name = is_folders ? item_stem(arena, item) : item->name;
    pattern.size -= is_folders;
    if (!name_pattern_match(&(NameMatcher){0}, pattern, name, fields)) {
        return false;
    }
    /* Only a date tells Blackboard's names from a student's own "sum_attempt_2_final.py". */
    return form->layout != &blackboard || text_find(fields->attempt, "-");
}

static const char *site_prefix(Arena *arena, const SiteForm *form, const char *name,
                               const NameFields *fields) {
    if (form->layout == &moodle) {
        Text whose = text_until(text_of(name), "_assignsubmission_");
        return string_printf(arena, "%.*s_assignsubmission_file", TEXT_FORMAT(whose));
    }
    if (form->layout != &canvas || form->is_quiz) {
        return NULL;
    }
    return text_copy(arena,
                     text_between(name, text_end(fields->id.size ? fields->id : fields->student)));
}

static Claim site_claim(Arena *arena, const SiteForm *form, const Item *item,
                        const NameFields *fields) {
    Claim claim = {
        .item = *item,
        .student = text_copy(arena, fields->student),
        .layout = form->layout->name,
        .site = form->layout->site,
        .id = fields->id.size ? text_copy(arena, fields->id) : NULL,
        .prefix = site_prefix(arena, form, item->name, fields),
        .path = text_copy(arena, fields->file),
        .serial = attempt_serial(fields->attempt),
        .is_late = form->is_late,
    };
    if (!*claim.path && !item->is_folder) {
        claim.path = string_printf(arena, "submission%s", item_ending(item));
    }
    if (form->is_quiz) {
        /* Its files answer different questions, so none replaces another. Canvas keeps only the
         * ASCII of a name, which may be nothing. */
        Text question = text_until(text_past(text_of(item->name), "_question_"), "_");
        claim.path = string_printf(arena, "question%.*s/%s", TEXT_FORMAT(question), claim.path);
        claim.serial = 0;
        claim.student = claim.student[strspn(claim.student, "_-")] ? claim.student : claim.id;
    }
    return claim;
}

/* The student chose the end of the name, and could make it look like another's. So the form that
 * counts is the one whose own part ends first. Blackboard's start with a title that may look like
 * anything, so they count at once. */
Claim layouts_read_site_name(Arena *arena, const Layout *only, const Item *item) {
    const SiteForm *best = NULL;
    NameFields best_fields = {0};
    for (const SiteForm *form = site_forms; form < site_forms + COUNT_OF(site_forms); form++) {
        NameFields fields = {0};
        if ((!only || form->layout == only) && (!best || best->layout != &blackboard) &&
            match_form(arena, form, item, &fields) &&
            (!best || fields.file.size > best_fields.file.size)) {
            best = form;
            best_fields = fields;
        }
    }
    return best ? site_claim(arena, best, item, &best_fields) : (Claim){0};
}

/* Finds a problem's id in the middle of a stem. `after` starts with the separator that follows it.
 */
static bool find_problem_inside(const Batch *batch, const char *stem, Text *before, Text *after) {
    SCOPED_ARENA(scratch);
    for (const char *at = strpbrk(stem, "-_ ."); at; at = strpbrk(at + 1, "-_ .")) {
        const char *start = at + strspn(at, "-_ .");
        for (const char *end = strpbrk(start, "-_ ."); end; end = strpbrk(end + 1, "-_ .")) {
            if (at > stem &&
                batch_is_problem(batch, text_copy(&scratch, text_between(start, end)))) {
                *before = text_between(stem, at);
                *after = text_of(end);
                return true;
            }
        }
    }
    return false;
}

/* The student of a name with a problem's id in its middle, or NULL. "cy_add_final" and "hw1_add_cy"
 * have one form, so both sides make the name, unless just one of them is a known student. */
static const char *name_around_problem(const Batch *batch, const char *stem) {
    Text before;
    Text after;
    if (batch_knows(batch, stem) || batch_is_problem(batch, stem) ||
        !find_problem_inside(batch, stem, &before, &after)) {
        return NULL;
    }
    const char *first = text_copy(batch->arena, before);
    const char *last = after.data + strspn(after.data, "-_ .");
    if (batch_knows(batch, first) != batch_knows(batch, last)) {
        return batch_knows(batch, first) ? first : last;
    }
    return string_printf(batch->arena, "%s%s", first, after.data);
}

/* The student of "STUDENT_PROBLEM" or "PROBLEM-STUDENT", or NULL. */
static const char *name_beside_problem(const Batch *batch, const char *stem) {
    SCOPED_ARENA(scratch);
    if (batch_knows(batch, stem) || batch_is_problem(batch, stem)) {
        return NULL;
    }
    for (const char *at = strpbrk(stem, "-_ ."); at; at = strpbrk(at + 1, "-_ .")) {
        Text sides[] = {text_between(stem, at), text_of(at + strspn(at, "-_ ."))};
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            const char *other = text_copy(&scratch, sides[1 - i]);
            if (sides[i].size && batch_is_problem(batch, other)) {
                return text_copy(batch->arena, sides[i]);
            }
        }
    }
    return NULL;
}

/* "ana.py.txt" is ana's. */
static const char *stem_of(Arena *arena, const Item *item) {
    const char *stem = item_stem(arena, item);
    bool has_two_endings =
        !item->is_folder && !language_of_file(item->name) && language_of_file(stem);
    return has_two_endings ? path_stem(arena, stem) : stem;
}

const char *layouts_student_of(const Batch *batch, const Item *item) {
    const char *stem = stem_of(batch->arena, item);
    if (item->is_folder) {
        return stem;
    }
    const char *name = name_beside_problem(batch, stem);
    name = name ? name : name_around_problem(batch, stem);
    return name ? name : stem;
}

bool layouts_may_be_students_file(const Batch *batch, const Level *level, const Item *item) {
    return !item->is_folder && language_of_file(item->name) &&
           (batch->search->has_one_problem || level->problem ||
            name_beside_problem(batch, stem_of(batch->arena, item)));
}

const char *layouts_own_name(const Batch *batch, const char *name, const char *student) {
    const char *at = strstr(name, student);
    if (!at || !name_mention(batch->arena, batch->search->problems, student).key) {
        return name;
    }
    return string_printf(batch->arena, "%.*swork%s", (int)(at - name), name, at + strlen(student));
}

/* "a-2" is a resubmission only beside an "a": it may as well be the second of the students. */
static const char *without_version(const Batch *batch, const char *name, const Strings *stems) {
    Text rest = text_of(name);
    if (!name_take_version(&rest) || batch_knows(batch, name)) {
        return name;
    }
    const char *shorter = text_copy(batch->arena, rest);
    bool is_sure = text_ends_with(text_of(name), ")") || batch_knows(batch, shorter);
    return is_sure || strings_search(stems, shorter) ? shorter : name;
}

/* The part before the problem, for a student whose name was made of both sides of one. */
static const char *name_start_of(const Batch *batch, const char *stem, const char *student) {
    Text before;
    Text after;
    bool is_joined = !strstr(stem, student) && find_problem_inside(batch, stem, &before, &after);
    return is_joined ? text_copy(batch->arena, before) : NULL;
}

static Claim plain_claim(const Batch *batch, const Item *item, const Strings *stems) {
    if (item->is_folder) {
        return (Claim){.item = *item, .student = item->name, .layout = "folders", .path = ""};
    }
    const char *name = layouts_student_of(batch, item);
    Claim claim = {
        .item = *item,
        .student = without_version(batch, name, stems),
        .layout = archive_is_named(item->name) ? "folders" : "files",
    };
    claim.path = layouts_own_name(batch, item->name, claim.student);
    claim.name_start = name_start_of(batch, stem_of(batch->arena, item), name);
    if (claim.student != name && strcmp(name, stem_of(batch->arena, item)) != 0) {
        claim.serial = name_take_version(&(Text){name, strlen(name)});
    }
    return claim;
}

static Claim claim_of(const Batch *batch, const Layout *only, const Item *item,
                      const Strings *stems) {
    if (item_is_no_ones(item)) {
        return (Claim){0};
    }
    Claim claim = layouts_read_site_name(batch->arena, only, item);
    if (claim.student || (only && only->site != SITE_NONE)) {
        return claim;
    }
    bool is_bundle = item->is_folder || archive_is_named(item->name);
    bool is_read = !only || (only == &layout_files ? !item->is_folder : is_bundle);
    return is_read ? plain_claim(batch, item, stems) : (Claim){0};
}

/* Whether a claim makes a student by itself. A link may stand for a folder. */
static bool is_firm(const Batch *batch, const Level *level, const Claim *claim) {
    const Item *item = &claim->item;
    if (claim->site != SITE_NONE || item->is_folder || batch_knows(batch, claim->student)) {
        return true;
    }
    if (batch_is_problem(batch, stem_of(batch->arena, item))) {
        return false;
    }
    return archive_is_named(item->name) || layouts_may_be_students_file(batch, level, item) ||
           (item->uploads.items[0].refusal && !*path_extension(item->name));
}

/* Where some students are one file each, so may be one who sent a PDF or who has a problem's name.
 * Where all are folders, such a file is the teacher's. */
static void drop_teachers_files(const Batch *batch, const Level *level, Claims *claims) {
    static const char class_files[] = "readme.*|*.md|*.csv|*.tsv|*.xls*|*.json|*.h|*.hpp";
    Strings names = {0};
    bool has_single_files = false;
    FOR_EACH(claim, claims) {
        if (claim->student && is_firm(batch, level, claim)) {
            LIST_PUSH(batch->arena, &names, claim->student);
            has_single_files |= !claim->item.is_folder && claim->site == SITE_NONE;
        }
    }
    strings_sort(&names);
    FOR_EACH(claim, claims) {
        const char *name = claim->item.name;
        if (claim->student && !strings_search(&names, claim->student) &&
            (!has_single_files || !strchr(name, '.') || name_fits(name, class_files))) {
            claim->student = NULL;
        }
    }
}

/* Whether one of the names is a known student's, once its first `prefix` bytes are left out. */
static bool has_known(const Batch *batch, const Strings *names, size_t prefix) {
    FOR_EACH(name, names) {
        if (batch_knows(batch, *name + prefix)) {
            return true;
        }
    }
    return false;
}

/* The size of the start that all the names share, up to a separator, or 0. It ends early where what
 * is left is a known student's name. */
static size_t shared_prefix(const Batch *batch, const Strings *names, char separator) {
    size_t shared = 0;
    const char *first = names->count ? names->items[0] : "";
    for (const char *at = strchr(first, separator); at; at = strchr(at + 1, separator)) {
        size_t size = (size_t)(at - first) + 1;
        FOR_EACH(name, names) {
            if (strncmp(*name, first, size) != 0 || !(*name)[size]) {
                return shared;
            }
        }
        shared = size;
        if (has_known(batch, names, size)) {
            break;
        }
    }
    return shared;
}

static bool is_blackboards(const Claim *claim) {
    return claim->student && claim->site == SITE_BLACKBOARD;
}

static bool is_plain_bundle(const Claim *claim) {
    return claim->student && strcmp(claim->layout, layout_folders.name) == 0;
}

static Strings students_of(Arena *arena, const Claims *claims, bool (*is_wanted)(const Claim *)) {
    Strings names = {0};
    FOR_EACH(claim, claims) {
        if (is_wanted(claim)) {
            LIST_PUSH(arena, &names, claim->student);
        }
    }
    return names;
}

/* A title and a user name may both have underscores, but the title is the same for everyone. */
static void take_off_titles(const Batch *batch, Claims *claims) {
    Strings names = students_of(batch->arena, claims, is_blackboards);
    size_t shared = shared_prefix(batch, &names, '_');
    FOR_EACH(claim, claims) {
        if (is_blackboards(claim)) {
            const char *after_first = text_past(text_of(claim->student), "_").data;
            bool has_title = after_first && *after_first;
            claim->student = shared      ? claim->student + shared
                             : has_title ? after_first
                                         : claim->student;
            claim->id = claim->student;
        }
    }
}

/* GitHub Classroom's "hw3-ana" looks like a student's whole name, such as "student-01". So unless
 * it was asked for, the start comes off only if known students have the shorter names, and none
 * has a longer one. */
static void take_off_course_prefix(Batch *batch, Claims *claims, bool is_asked) {
    Strings names = students_of(batch->arena, claims, is_plain_bundle);
    size_t size = shared_prefix(batch, &names, '-');
    const char *prefix = names.count ? text_copy(batch->arena, (Text){names.items[0], size}) : "";
    bool is_shared = names.count > 1 || text_is(text_of(batch->course_prefix), prefix);
    if (!is_asked &&
        !(is_shared && has_known(batch, &names, size) && !has_known(batch, &names, 0))) {
        return;
    }
    batch->course_prefix = prefix;
    FOR_EACH(claim, claims) {
        if (is_plain_bundle(claim)) {
            claim->student = size ? claim->student + size : NULL;
            claim->layout = classroom.name;
        }
    }
}

void layouts_claim(Batch *batch, const Level *level, const Layout *only) {
    Arena *arena = batch->arena;
    Strings stems = {0};
    FOR_EACH(item, &level->items) {
        LIST_PUSH(arena, &stems, layouts_student_of(batch, item));
    }
    strings_sort(&stems);
    Claims claims = {0};
    FOR_EACH(item, &level->items) {
        LIST_PUSH(arena, &claims, claim_of(batch, only, item, &stems));
    }
    drop_teachers_files(batch, level, &claims);
    take_off_titles(batch, &claims);
    if (!only || only == &classroom) {
        take_off_course_prefix(batch, &claims, only != NULL);
    }
    for (size_t i = 0; i < claims.count; i++) {
        claims.items[i].level = *level;
        if (claims.items[i].student) {
            LIST_PUSH(arena, &batch->claims, claims.items[i]);
        } else {
            batch_note_stray(batch, level, &level->items.items[i]);
        }
    }
}

#include "grade/layout/layouts.h"

#include <string.h>

#include "base/path.h"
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
    const Layout *const *layout = ROW_FIND(row, layouts, strcmp((*row)->name, name) == 0);
    return layout ? *layout : NULL;
}

const char *layouts_names(Arena *arena) {
    Strings names = {0};
    FOR_EACH_ROW(layout, layouts) {
        LIST_PUSH(arena, &names, (*layout)->name);
    }
    return strings_join(arena, &names, ", ");
}

static bool match_form(const SiteForm *form, const FolderEntry *entry, NameFields *fields) {
    Text pattern = text_of(form->pattern);
    bool is_folders = text_ends_with(pattern, "/");
    bool has_kind = is_folders ? entry->is_folder || entry->is_archive : !entry->is_folder;
    const char *name = is_folders ? entry->stem : entry->name;
    pattern.size -= is_folders;
    /* Only a date tells Blackboard's names from a student's own "sum_attempt_2_final.py". */
    return has_kind && name_pattern_match(&(NameMatcher){0}, pattern, name, fields) &&
           (form->layout != &blackboard || text_find(fields->attempt, "-"));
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

static Attribution site_attribution(Arena *arena, const SiteForm *form, const FolderEntry *entry,
                                    const NameFields *fields) {
    Attribution attribution = {
        .entry = *entry,
        .student = text_copy(arena, fields->student),
        .layout = form->layout->name,
        .site = form->layout->site,
        .id = fields->id.size ? text_copy(arena, fields->id) : NULL,
        .prefix = site_prefix(arena, form, entry->name, fields),
        .path = text_copy(arena, fields->file_name),
        .attempt_number = attempt_number_of(fields->attempt),
        .is_late = form->is_late,
    };
    if (!*attribution.path && !entry->is_folder) {
        attribution.path = string_printf(arena, "submission%s", entry->name + strlen(entry->stem));
    }
    if (form->is_quiz) {
        /* Its files answer different questions, so none replaces another. Canvas keeps only the
         * ASCII of a name, which may be nothing. */
        Text question = text_until(text_past(text_of(entry->name), "_question_"), "_");
        attribution.path =
            string_printf(arena, "question%.*s/%s", TEXT_FORMAT(question), attribution.path);
        attribution.attempt_number = 0;
        if (!attribution.student[strspn(attribution.student, "_-")]) {
            attribution.student = attribution.id;
        }
    }
    return attribution;
}

/* The student chose the end of the name, and could make it look like another's. So the form that
 * counts is the one whose own part ends first. Blackboard's start with a title that may look like
 * anything, so they count at once. */
Attribution layouts_read_site_name(Arena *arena, const Layout *only, const FolderEntry *entry) {
    const SiteForm *best = NULL;
    NameFields best_fields = {0};
    FOR_EACH_ROW(form, site_forms) {
        NameFields fields = {0};
        if ((!only || form->layout == only) && (!best || best->layout != &blackboard) &&
            match_form(form, entry, &fields) &&
            (!best || fields.file_name.size > best_fields.file_name.size)) {
            best = form;
            best_fields = fields;
        }
    }
    return best ? site_attribution(arena, best, entry, &best_fields) : (Attribution){0};
}

#define SEPARATORS "-_ ."

/* Finds a problem's id in the middle of a stem. Returns what comes before it, or NULL, and sets
 * `after` to the separator that follows it. */
static const char *text_before_problem(const Batch *batch, const char *stem, const char **after) {
    SCOPED_ARENA(scratch);
    for (const char *at = strpbrk(stem, SEPARATORS); at; at = strpbrk(at + 1, SEPARATORS)) {
        const char *start = at + strspn(at, SEPARATORS);
        for (const char *end = start; at > stem && (end = strpbrk(end, SEPARATORS)); end++) {
            if (batch_is_problem(batch, text_copy(&scratch, text_between(start, end)))) {
                *after = end;
                return text_copy(batch->arena, text_between(stem, at));
            }
        }
    }
    return NULL;
}

/* Returns the student of "STUDENT_PROBLEM" or "PROBLEM-STUDENT", or NULL. */
static const char *name_beside_problem(const Batch *batch, const char *stem) {
    SCOPED_ARENA(scratch);
    for (const char *at = strpbrk(stem, SEPARATORS); at; at = strpbrk(at + 1, SEPARATORS)) {
        Text sides[] = {text_between(stem, at), text_of(at + strspn(at, SEPARATORS))};
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            const char *other = text_copy(&scratch, sides[1 - i]);
            if (sides[i].size && batch_is_problem(batch, other)) {
                return text_copy(batch->arena, sides[i]);
            }
        }
    }
    return NULL;
}

/* Also takes off a second ending, so that "ana.py.txt" is ana's. */
static const char *stem_of(Arena *arena, const FolderEntry *entry) {
    bool has_two_endings =
        !entry->is_folder && !language_of_file(entry->name) && language_of_file(entry->stem);
    return has_two_endings ? path_stem(arena, entry->stem) : entry->stem;
}

/* "cy_add_final" and "hw1_add_cy" have one form. So where a problem's id is in the middle, both
 * sides make the name, unless just one of them is a known student. */
const char *layouts_student_of(const Batch *batch, const FolderEntry *entry) {
    const char *stem = stem_of(batch->arena, entry);
    if (entry->is_folder || batch_knows(batch, stem) || batch_is_problem(batch, stem)) {
        return stem;
    }
    const char *name = name_beside_problem(batch, stem);
    const char *after = NULL;
    const char *first = name ? NULL : text_before_problem(batch, stem, &after);
    if (!first) {
        return name ? name : stem;
    }
    const char *last = after + strspn(after, SEPARATORS);
    if (batch_knows(batch, first) != batch_knows(batch, last)) {
        return batch_knows(batch, first) ? first : last;
    }
    return string_printf(batch->arena, "%s%s", first, after);
}

bool layouts_may_be_students_file(const Batch *batch, const BatchLevel *level,
                                  const FolderEntry *entry) {
    const char *stem = entry->stem;
    return !entry->is_folder && language_of_file(entry->name) &&
           (batch->search->has_one_problem || level->problem ||
            (!batch_knows(batch, stem) && !batch_is_problem(batch, stem) &&
             name_beside_problem(batch, stem)));
}

const char *layouts_own_name(const Batch *batch, const char *name, const char *student) {
    const char *at = strstr(name, student);
    if (!at || !name_mention(batch->arena, batch->search->problems, student).key) {
        return name;
    }
    return string_printf(batch->arena, "%.*swork%s", (int)(at - name), name, at + strlen(student));
}

/* "a-2" is a resubmission only beside an "a". Otherwise it may be a name such as "student-2". */
static const char *without_version(const Batch *batch, const char *name, const Strings *students) {
    Text rest = text_of(name);
    if (!name_take_version(&rest) || batch_knows(batch, name)) {
        return name;
    }
    const char *shorter = text_copy(batch->arena, rest);
    bool is_sure = text_ends_with(text_of(name), ")") || batch_knows(batch, shorter);
    return is_sure || strings_search(students, shorter) ? shorter : name;
}

/* Reads a name that no course site gave. `students` has the sorted names of the whole level. */
static Attribution plain_attribution(const Batch *batch, const FolderEntry *entry,
                                     const Strings *students) {
    Attribution attribution = {.entry = *entry, entry->name, layout_folders.name, .path = ""};
    if (entry->is_folder) {
        return attribution;
    }
    const char *stem = stem_of(batch->arena, entry);
    const char *name = layouts_student_of(batch, entry);
    attribution.student = without_version(batch, name, students);
    attribution.layout = entry->is_archive ? layout_folders.name : layout_files.name;
    attribution.path = layouts_own_name(batch, entry->name, attribution.student);
    if (!strstr(stem, name)) {
        attribution.name_start = text_before_problem(batch, stem, &(const char *){0});
    }
    if (attribution.student != name && strcmp(name, stem) != 0) {
        /* Where there is a "_v1", the name with no number may be the last. */
        const char *suffix = name + strlen(attribution.student);
        const char *first = string_printf(batch->arena, "%s%cv1", attribution.student, *suffix);
        bool is_draft = suffix[1] == 'v' && strings_search(students, first);
        attribution.attempt_number = is_draft ? 0 : name_take_version(&(Text){name, strlen(name)});
    }
    return attribution;
}

static Attribution attribution_of(const Batch *batch, const Layout *only, const FolderEntry *entry,
                                  const Strings *students) {
    if (entry->is_ignored) {
        return (Attribution){0};
    }
    Attribution attribution = layouts_read_site_name(batch->arena, only, entry);
    if (attribution.student || (only && only->site != SITE_NONE)) {
        return attribution;
    }
    bool is_container = entry->is_folder || entry->is_archive;
    bool is_read = !only || (only == &layout_files ? !entry->is_folder : is_container);
    return is_read ? plain_attribution(batch, entry, students) : (Attribution){0};
}

/* Whether the entry alone shows that there is such a student. A link may stand for a folder. */
static bool makes_a_student(const Batch *batch, const BatchLevel *level,
                            const Attribution *attribution) {
    const FolderEntry *entry = &attribution->entry;
    if (attribution->site != SITE_NONE || entry->is_folder ||
        batch_knows(batch, attribution->student)) {
        return true;
    }
    if (batch_is_problem(batch, stem_of(batch->arena, entry))) {
        return false;
    }
    return entry->is_archive || layouts_may_be_students_file(batch, level, entry) ||
           (entry->uploads.items[0].refusal && !*path_extension(entry->name));
}

/* Takes the student from each file that is more likely the teacher's. If some students are one file
 * each, then a PDF or a file with a problem's name may be a student too. If all are folders, it is
 * not. With a roster, a file with only a problem's name is nobody's, but may be anybody's work. */
static void drop_teachers_files(Batch *batch, const BatchLevel *level, Attributions *attributions) {
    static const char class_files[] = "readme.*|*.md|*.csv|*.tsv|*.xls*|*.json|*.h|*.hpp";
    Strings names = {0};
    bool has_single_files = false;
    FOR_EACH(attribution, attributions) {
        if (attribution->student && makes_a_student(batch, level, attribution)) {
            LIST_PUSH(batch->arena, &names, attribution->student);
            has_single_files |= !attribution->entry.is_folder && attribution->site == SITE_NONE;
        }
    }
    strings_sort(&names);
    FOR_EACH(attribution, attributions) {
        const FolderEntry *entry = &attribution->entry;
        if (!attribution->student || strings_search(&names, attribution->student)) {
            continue;
        }
        if (!has_single_files || !strchr(entry->name, '.') || name_fits(entry->name, class_files)) {
            attribution->student = NULL;
        } else if (batch->search->roster_names.count && entry->holds_work &&
                   batch_is_problem(batch, entry->stem)) {
            attribution->student = NULL;
            LIST_PUSH(batch->arena, &batch->nameless_work,
                      path_join(batch->arena, level->folder, entry->name));
        }
    }
}

/* Whether one of the names is a known student's, once its first `prefix` bytes are left out. */
static bool has_known(const Batch *batch, const Strings *names, size_t prefix) {
    return LIST_ANY(name, names, batch_knows(batch, *name + prefix));
}

/* Returns the size of the start that all the names share, up to a separator, or 0. It ends early
 * where what is left is a known student's name. */
static size_t shared_prefix(const Batch *batch, const Strings *names, char separator) {
    size_t shared = 0;
    const char *first = names->count ? names->items[0] : "";
    for (const char *at = strchr(first, separator); at; at = strchr(at + 1, separator)) {
        size_t size = (size_t)(at - first) + 1;
        if (!LIST_ALL(name, names, strncmp(*name, first, size) == 0 && (*name)[size])) {
            break;
        }
        shared = size;
        if (has_known(batch, names, size)) {
            break;
        }
    }
    return shared;
}

static bool is_plain_container(const Attribution *attribution) {
    return attribution->student && strcmp(attribution->layout, layout_folders.name) == 0;
}

/* Blackboard's names start with the assignment's title. A title and a user name may both have
 * underscores, but the title is the same for everyone. */
static void take_off_titles(const Batch *batch, Attributions *attributions) {
    Strings names = STRINGS_FROM(batch->arena, each, attributions,
                                 each->site == SITE_BLACKBOARD ? each->student : NULL);
    size_t shared = shared_prefix(batch, &names, '_');
    FOR_EACH(attribution, attributions) {
        if (attribution->site == SITE_BLACKBOARD) {
            Text name = text_of(attribution->student);
            Text user = shared ? text_skip(name, shared) : text_past(name, "_");
            attribution->student = user.size ? user.data : name.data;
            attribution->id = attribution->student;
        }
    }
}

/* GitHub Classroom's "hw3-ana" looks like a student's whole name, such as "student-01". So unless
 * it was asked for, the start comes off only if known students have the shorter names, and none
 * has a longer one. */
static void take_off_course_prefix(Batch *batch, Attributions *attributions, bool is_asked) {
    Strings names = STRINGS_FROM(batch->arena, each, attributions,
                                 is_plain_container(each) ? each->student : NULL);
    size_t size = shared_prefix(batch, &names, '-');
    const char *prefix = names.count ? text_copy(batch->arena, (Text){names.items[0], size}) : "";
    bool is_shared = names.count > 1 || text_is(text_of(batch->course_prefix), prefix);
    if (!is_asked &&
        !(is_shared && has_known(batch, &names, size) && !has_known(batch, &names, 0))) {
        return;
    }
    batch->course_prefix = prefix;
    FOR_EACH(attribution, attributions) {
        if (is_plain_container(attribution)) {
            attribution->student = size ? attribution->student + size : NULL;
            attribution->layout = classroom.name;
        }
    }
}

void layouts_attribute(Batch *batch, const BatchLevel *level, const Layout *only) {
    Arena *arena = batch->arena;
    Strings students =
        STRINGS_FROM(arena, entry, &level->entries, layouts_student_of(batch, entry));
    strings_sort(&students);
    Attributions attributions = {0};
    FOR_EACH(entry, &level->entries) {
        LIST_PUSH(arena, &attributions, attribution_of(batch, only, entry, &students));
    }
    drop_teachers_files(batch, level, &attributions);
    take_off_titles(batch, &attributions);
    if (!only || only == &classroom) {
        take_off_course_prefix(batch, &attributions, only != NULL);
    }
    for (size_t i = 0; i < attributions.count; i++) {
        attributions.items[i].level = *level;
        if (attributions.items[i].student) {
            LIST_PUSH(arena, &batch->attributions, attributions.items[i]);
        } else {
            batch_note_stray(batch, level, &level->entries.items[i]);
        }
    }
}

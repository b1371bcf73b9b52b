/* Finds the depth at which each entry is one student's work, where no --layout gives it.
 *
 * Each entry at the top is a student, unless a rule says that it holds students: it is a lone
 * folder around the class, a problem's folder, or a section. Where the rules allow two readings,
 * nothing is read, and the error gives the --layout of each. */
#include <string.h>

#include "base/path.h"
#include "base/terminal.h"
#include "grade/layout/folder_contents.h"
#include "grade/layout/layouts.h"

/* Returns a `*` and a slash for each level above `depth`, and then `rest`. */
static const char *pattern_at(Arena *arena, int depth, const char *rest) {
    Buffer pattern = {.arena = arena};
    for (int i = 0; i < depth; i++) {
        buffer_add_string(&pattern, "*/");
    }
    buffer_add_string(&pattern, rest);
    return buffer_string(&pattern);
}

/* Returns the patterns that read these entries as sections, and the others as students. */
static Strings section_patterns(Arena *arena, int depth, const Strings *sections) {
    Strings patterns = {0};
    FOR_EACH(name, sections) {
        const char *plain = text_replace(arena, text_of(*name), "{", "*");
        strings_printf(arena, &patterns, "%s/{student}", pattern_at(arena, depth, plain));
    }
    LIST_PUSH(arena, &patterns, pattern_at(arena, depth, "{student}"));
    return patterns;
}

static const char *flags_text(const Batch *batch, const Strings *patterns) {
    Arena *arena = batch->arena;
    Strings flags = {0};
    FOR_EACH(pattern, patterns) {
        STRINGS_ADD(arena, &flags, "--layout",
                    string_printf(arena, "%s%s", batch->flag_prefix, *pattern));
    }
    return printable_line(arena, shell_join(arena, &flags));
}

/* Adds a line to the refusal, with one reading's flags and the students that they would give. */
static void add_reading(const Batch *batch, const Strings *patterns, Buffer *message) {
    Arena *arena = batch->arena;
    Batch trial = {arena, batch->search, .known_keys = batch->known_keys,
                   .course_prefix = batch->course_prefix, .top = batch->top};
    layout_read_given(&trial, patterns);
    Strings students = STRINGS_FROM(arena, each, &trial.attributions, each->student);
    strings_sort_unique(&students);
    if (students.count > 1 || (students.count && !batch_is_problem(batch, students.items[0]))) {
        buffer_printf(message, "\n  %s  for %s", flags_text(batch, patterns),
                      batch_some_names(arena, &students));
    }
}

/* Refuses a batch whose students may be at any depth from the first to the last. `sections`, if
 * it is not NULL, names entries at the last depth that may hold students. */
static bool refuse(const Batch *batch, int first_depth, int last_depth, const Strings *sections) {
    Arena *arena = batch->arena;
    Buffer readings = {.arena = arena};
    for (int depth = first_depth; depth <= last_depth; depth++) {
        const char *pattern = pattern_at(arena, depth, "{student}");
        add_reading(batch, &(Strings){&pattern, 1}, &readings);
    }
    if (sections) {
        Strings patterns = section_patterns(arena, last_depth, sections);
        add_reading(batch, &patterns, &readings);
    }
    return error_in_file(batch->error, batch->source,
                         "it is not clear who the students are, so nothing was graded. It holds "
                         "%s. Say which is meant:%s",
                         batch_some_paths(batch), buffer_string(&readings));
}

typedef enum FolderHolds {
    HOLDS_ONE_STUDENT,
    HOLDS_STUDENTS,
    HOLDS_EITHER,
} FolderHolds;

/* A folder or an archive with work, which neither a site nor the roster names as a student. */
typedef struct Subfolder {
    FolderEntry *entry;
    FolderContents contents;
    size_t projects; /* 0 if it has a solver of its own */
    FolderHolds holds;
} Subfolder;

typedef LIST_OF(Subfolder) Subfolders;

static Subfolder subfolder_of(const Batch *batch, const BatchLevel *level, FolderEntry *entry) {
    int64_t spooled = batch->search->store->spooled;
    BatchLevel inside = batch_enter(batch, level, entry, ROLE_STUDENT);
    Subfolder folder = {entry, .contents = folder_contents(batch, &inside)};
    if (!folder.contents.has_solver) {
        folder.projects = folder_projects(batch, &inside);
        if (folder.contents.other_files.count > 1) {
            folder_drop_imported(batch, &inside, &folder.contents);
        }
    }
    upload_store_rewind(batch->search->store, spooled);
    return folder;
}

/* Such names are "Section A", "sec2" and "Late Work". So is "late", but only in lower case, since
 * "Late" may be a person's name. */
static bool is_named_as_section(const Batch *batch, const FolderEntry *entry) {
    const char *key = name_key(batch->arena, entry->stem);
    return strcmp(entry->stem, "late") == 0 || name_fits(key, "latework|latesubmissions") ||
           name_fits(key, "section?|section[0-9]*|sec[0-9]|sec[0-9][0-9]");
}

/* One file with a site's name may have been moved into its student's folder. So such names count
 * only in a problem's folder, or if some folder of the level has them for several students. */
static FolderHolds holds_by_names(const Batch *batch, const Subfolder *folder, bool has_download) {
    const FolderContents *contents = &folder->contents;
    bool is_problem = entry_is_problem_folder(batch, folder->entry);
    size_t from_site = has_download || is_problem ? contents->site_students.count : 0;
    size_t named = contents->known_students + from_site;
    size_t unnamed = folder_possible_students(contents);
    bool is_section = is_named_as_section(batch, folder->entry);
    if (contents->known_students > 1) {
        return HOLDS_STUDENTS;
    }
    if (contents->has_solver_file) {
        bool is_unclear = named > STUDENT_PROJECT_LIMIT || (is_section && named + unnamed > 0);
        return is_unclear ? HOLDS_EITHER : HOLDS_ONE_STUDENT;
    }
    if (is_section || named > 1 || (named && !unnamed && !contents->has_solver_folder)) {
        return HOLDS_STUDENTS;
    }
    bool is_unclear = named || folder->projects > STUDENT_PROJECT_LIMIT ||
                      (is_problem && unnamed > 1 && !contents->has_solver_folder);
    return is_unclear ? HOLDS_EITHER : HOLDS_ONE_STUDENT;
}

static bool is_in_other_folder(const Subfolders *folders, const Subfolder *folder,
                               const char *name) {
    return LIST_ANY(other, folders,
                    other != folder && (strings_contain(&other->contents.other_folders, name) ||
                                        strings_contain(&other->contents.other_files, name)));
}

/* Counts, up to two, the names that no other folder has. Students who keep several projects give
 * them the same names, such as "part1", and sections have different students. */
static size_t unshared_names(const Subfolders *folders, const Subfolder *folder,
                             const Strings *names) {
    size_t count = 0;
    for (size_t i = 0; i < names->count && count < 2; i++) {
        count += !is_in_other_folder(folders, folder, names->items[i]);
    }
    return count;
}

/* "mon/ana, mon/bo, tue/cy" has the very form of "ana/old, ana/new, bo/hw". */
static const char *small_sections_doubt(const Batch *batch, const BatchLevel *level) {
    Arena *arena = batch->arena;
    return string_printf(arena,
                         "the folders around the students were read as sections: confirm that "
                         "with --layout '%s%s', or give --layout '%s%s' if they are the students",
                         batch->flag_prefix, pattern_at(arena, level->depth + 1, "{student}"),
                         batch->flag_prefix, pattern_at(arena, level->depth, "{student}"));
}

/* Decides on the folders that no name made sections. They are sections if they hold only projects
 * under different names, and at most one holds a single project. It fails if they only may be. */
static bool decide_by_form(Batch *batch, const BatchLevel *level, Subfolders *folders) {
    Subfolders undecided = {0};
    size_t with_one_project = 0;
    FOR_EACH(folder, folders) {
        if (folder->holds == HOLDS_STUDENTS) {
            continue;
        }
        size_t unshared = unshared_names(folders, folder, &folder->contents.other_folders) +
                          unshared_names(folders, folder, &folder->contents.other_files);
        if (!unshared || folder->contents.has_solver) {
            return true;
        }
        with_one_project += unshared < 2 || folder->projects < 2;
        LIST_PUSH(batch->arena, &undecided, *folder);
    }
    bool may_be_sections =
        LIST_ANY(each, &undecided, each->projects > 1) ||
        LIST_ALL(each, &undecided, folder_possible_students(&each->contents) > 1);
    if (undecided.count < 2 || !may_be_sections) {
        return true;
    }
    if (with_one_project > 1 ||
        LIST_ANY(each, &undecided, !each->projects || each->contents.other_files.count)) {
        return refuse(batch, level->depth, level->depth + 1, NULL);
    }
    FOR_EACH(folder, folders) {
        folder->holds = HOLDS_STUDENTS;
    }
    if (with_one_project && LIST_ALL(each, &undecided, each->projects <= STUDENT_PROJECT_LIMIT)) {
        batch->doubt = small_sections_doubt(batch, level);
    }
    return true;
}

/* Whether the name is such as "hw-2" beside "hw". */
static bool is_version_of_another(const Strings *names, const char *name) {
    Text plain = text_of(name);
    return name_take_version(&plain) && LIST_ANY(other, names, text_is(plain, *other));
}

/* A section "extensions/{fay,gus}" has the very form of a student's "ana/{backup,src}". */
static void doubt_if_like_section(const Batch *batch, const BatchLevel *level,
                                  const Subfolders *folders, const Subfolder *folder) {
    Arena *arena = batch->arena;
    const Strings *inner = &folder->contents.other_folders;
    if (folder->holds != HOLDS_ONE_STUDENT || folder->projects < 2) {
        return;
    }
    Strings names =
        STRINGS_FROM(arena, name, inner, is_version_of_another(inner, *name) ? NULL : *name);
    if (unshared_names(folders, folder, &names) < 2) {
        return;
    }
    Strings as_section = section_patterns(arena, level->depth, &(Strings){&folder->entry->name, 1});
    Strings as_student = section_patterns(arena, level->depth, &(Strings){0});
    folder->entry->doubt =
        string_printf(arena,
                      "%s was read as one student, but may hold the students %s: give %s if it "
                      "does, or confirm it with %s",
                      folder->entry->name, batch_some_names(arena, inner),
                      flags_text(batch, &as_section), flags_text(batch, &as_student));
}

static bool read_level(Batch *batch, BatchLevel level, const char *name);

/* Reads the folders that hold students, and takes every other entry for a student's. */
static bool read_entries(Batch *batch, const BatchLevel *level, Subfolders *folders) {
    LIST_KEEP(folder, folders, folder->holds == HOLDS_STUDENTS);
    FOR_EACH(folder, folders) {
        BatchLevel inside = batch_enter(batch, level, folder->entry, ROLE_DIVIDER);
        if (folder->entry->is_archive && !inside.entries.count) {
            return error_in_file(batch->error, batch->source,
                                 "%s in it is damaged or empty; download it again, or take it out",
                                 printable_line(batch->arena, inside.folder));
        }
        if (!read_level(batch, inside, folder->entry->stem)) {
            return false;
        }
    }
    BatchLevel rest = *level;
    rest.entries = (FolderEntries){0};
    FOR_EACH(entry, &level->entries) {
        if (!LIST_ANY(folder, folders, folder->entry == entry)) {
            LIST_PUSH(batch->arena, &rest.entries, *entry);
        }
    }
    layouts_attribute(batch, &rest, NULL);
    return true;
}

/* A folder with a student's name is theirs, unless it is "late/" in a class with a student called
 * Late, and holds other students. */
static Subfolders possible_sections(const Batch *batch, const BatchLevel *level) {
    Subfolders folders = {0};
    FOR_EACH(entry, &level->entries) {
        bool is_named = entry_is_named_student(batch, entry);
        if (level->depth >= MOST_LEVELS || !entry->is_container || entry->is_ignored ||
            !entry->holds_work || (is_named && !is_named_as_section(batch, entry))) {
            continue;
        }
        Subfolder folder = subfolder_of(batch, level, entry);
        if (!is_named || folder.contents.has_named_student) {
            LIST_PUSH(batch->arena, &folders, folder);
        }
    }
    return folders;
}

static bool read_class(Batch *batch, const BatchLevel *level, const FolderContents *contents) {
    Subfolders folders = possible_sections(batch, level);
    bool has_download = LIST_ANY(each, &folders, each->contents.site_students.count > 1);
    FOR_EACH(folder, &folders) {
        folder->holds = holds_by_names(batch, folder, has_download);
    }
    bool has_students = contents->has_named_student || contents->other_files.count;
    if (!has_students && !level->section && !decide_by_form(batch, level, &folders)) {
        return false;
    }
    FOR_EACH(folder, &folders) {
        doubt_if_like_section(batch, level, &folders, folder);
    }
    Strings unclear = STRINGS_FROM(batch->arena, each, &folders,
                                   each->holds == HOLDS_EITHER ? each->entry->name : NULL);
    return unclear.count ? refuse(batch, level->depth, level->depth, &unclear)
                         : read_entries(batch, level, &folders);
}

/* Returns the level as one folder of this name, which holds the level's entries. */
static BatchLevel as_one_folder(const Batch *batch, BatchLevel level, const char *name) {
    Arena *arena = batch->arena;
    Uploads uploads = {0};
    FOR_EACH(entry, &level.entries) {
        LIST_ADD_ALL(arena, &uploads, &entry->uploads);
    }
    FOR_EACH(upload, &uploads) {
        upload->path = string_printf(arena, "%s/%s", name, upload->path);
    }
    level.entries = folder_entries_of(arena, uploads);
    /* A later batch's paths are shown after its own name, which must not come twice. */
    level.folder = batch->index && level.depth == 0 ? ".." : path_folder(arena, level.folder);
    return level;
}

/* All the work on the level is named after problems. `name` is that of the folder around it. */
static bool read_problems(Batch *batch, BatchLevel level, const char *name) {
    FolderReading reading = {0};
    folder_read_problems(batch, &level, false, &reading);
    if (reading.kind == FOLDER_UNCLEAR) {
        return refuse(batch, reading.depth, reading.depth, NULL);
    }
    if (reading.kind != FOLDER_CLASS) {
        level = level.problem ? level : as_one_folder(batch, level, name);
        layouts_attribute(batch, &level, NULL);
        return true;
    }
    if (level_lone_container(&level)) {
        return read_level(batch, batch_unwrap(batch, &level), name);
    }
    Subfolders folders = {0};
    FOR_EACH(entry, &level.entries) {
        if (entry_is_problem_folder(batch, entry)) {
            LIST_PUSH(batch->arena, &folders, (Subfolder){entry, .holds = HOLDS_STUDENTS});
        }
    }
    return read_entries(batch, &level, &folders);
}

/* The level has one folder or archive, which is a student's or wraps the class. An archive that
 * holds one folder of its own name was made from that folder. */
static bool read_lone_entry(Batch *batch, BatchLevel level, const FolderEntry *lone,
                            const char *name) {
    bool is_from_archive =
        level.depth == 0 && !path_is_folder(batch->source) && strcmp(lone->stem, name) == 0;
    FolderReading reading =
        is_from_archive ? (FolderReading){.kind = FOLDER_CLASS} : folder_read(batch, &level, lone);
    if (reading.kind == FOLDER_STUDENT) {
        layouts_attribute(batch, &level, NULL);
        return true;
    }
    if (reading.kind == FOLDER_CLASS || is_named_as_section(batch, lone)) {
        return read_level(batch, batch_unwrap(batch, &level), lone->stem);
    }
    return refuse(batch, level.depth, reading.depth, NULL);
}

static bool read_level(Batch *batch, BatchLevel level, const char *name) {
    FolderContents contents = folder_contents(batch, &level);
    if (contents.has_named_student) {
        return read_class(batch, &level, &contents);
    }
    if (level.depth < MOST_LEVELS &&
        LIST_ANY(entry, &level.entries,
                 entry->holds_work && batch_is_problem(batch, entry->stem))) {
        folder_drop_imported(batch, &level, &contents);
        if (!folder_possible_students(&contents)) {
            return read_problems(batch, level, name);
        }
    }
    const FolderEntry *lone = level_lone_container(&level);
    return lone ? read_lone_entry(batch, level, lone, name) : read_class(batch, &level, &contents);
}

/* Reads a later batch that has a student's name as that student's work, as in `--add ana.zip`.
 * Returns false if it has not, or if it plainly holds a class. */
static bool read_as_one_student(Batch *batch, const FolderEntry *source) {
    if (batch->index == 0 || !batch_knows(batch, source->stem)) {
        return false;
    }
    FolderContents contents = folder_contents(batch, &batch->top);
    if (contents.known_students > 1 || contents.site_students.count ||
        (contents.known_students && is_named_as_section(batch, source))) {
        return false;
    }
    BatchLevel level = as_one_folder(batch, batch->top, source->stem);
    FolderReading reading = folder_read(batch, &level, level.entries.items);
    if (reading.kind == FOLDER_CLASS) {
        level.entries.items->doubt = string_printf(
            batch->arena,
            "the batch %s was read as this student's, but may hold other students: put it in "
            "another folder to confirm that, or rename it",
            source->name);
    }
    layouts_attribute(batch, &level, NULL);
    return true;
}

bool layout_search(Batch *batch) {
    const char *real = path_real(batch->arena, batch->source);
    const char *name = name_normal(batch->arena, path_name(real ? real : batch->source));
    Upload source = {name, .is_folder = path_is_folder(batch->source)};
    FolderEntries entries = folder_entries_of(batch->arena, (Uploads){&source, 1});
    return read_as_one_student(batch, entries.items) ||
           read_level(batch, batch->top, entries.items[0].stem);
}

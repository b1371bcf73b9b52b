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

/* A `*` and a slash for each level above `depth`, and then `rest`. */
static const char *pattern_at(Arena *arena, int depth, const char *rest) {
    Buffer pattern = {.arena = arena};
    for (int i = 0; i < depth; i++) {
        buffer_add_string(&pattern, "*/");
    }
    buffer_add_string(&pattern, rest);
    return buffer_string(&pattern);
}

/* Adds a line to the refusal, with one reading's flags and the students that they would give. */
static bool add_reading(const Batch *batch, const Strings *patterns, Buffer *message) {
    Arena *arena = batch->arena;
    Batch trial = *batch;
    trial.attributions = (Attributions){0};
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
    FOR_EACH(attribution, &trial.attributions) {
        LIST_PUSH(arena, &students, attribution->student);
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
    return error_in_file(batch->search->store->error, batch->source,
                         "it is not clear who the students are, so nothing was graded. It holds "
                         "%s. Say which is meant:%s",
                         batch_some_paths(batch), buffer_string(readings));
}

/* Refuses a batch whose students may be at any depth from the first to the last. */
static bool refuse_depths(const Batch *batch, int first_depth, int last_depth) {
    Buffer readings = {.arena = batch->arena};
    return add_readings(batch, first_depth, last_depth, &readings) && refuse(batch, &readings);
}

/* Refuses a level of students, of whom those in `doubted` may be sections. */
static bool refuse_mixture(const Batch *batch, const BatchLevel *level, const Strings *doubted) {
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

typedef enum FolderHolds {
    HOLDS_ONE_STUDENT,
    HOLDS_STUDENTS,
    HOLDS_EITHER,
} FolderHolds;

/* A folder or an archive with work, which neither a site nor the roster names as a student. */
typedef struct Subfolder {
    const FolderEntry *entry;
    FolderContents contents;
    size_t projects; /* 0 if it has a solver of its own */
    FolderHolds holds;
} Subfolder;

typedef LIST_OF(Subfolder) Subfolders;

static bool look_into(const Batch *batch, const BatchLevel *level, Subfolder *folder) {
    int64_t spooled = batch->search->store->spooled;
    BatchLevel inside;
    if (!batch_enter(batch, level, folder->entry, ROLE_STUDENT, &inside)) {
        return false;
    }
    folder->contents = folder_contents(batch, &inside);
    if (!folder_solvers(&folder->contents)) {
        folder->projects = folder_projects(batch, &inside);
        if (folder->contents.other_files.count > 1) {
            folder_drop_imported(batch, &inside, &folder->contents);
        }
    }
    upload_store_rewind(batch->search->store, spooled);
    return true;
}

static bool find_subfolders(const Batch *batch, const BatchLevel *level, Subfolders *folders) {
    FOR_EACH(entry, &level->entries) {
        Subfolder folder = {.entry = entry};
        if (level->depth < MOST_LEVELS && entry_is_container(entry) && !entry_is_ignored(entry) &&
            entry_holds_work(entry) && !entry_is_named_student(batch, entry)) {
            if (!look_into(batch, level, &folder)) {
                return false;
            }
            LIST_PUSH(batch->arena, folders, folder);
        }
    }
    return true;
}

/* "Section A", "sec2", or "late" in lower case, as no person writes their name. */
static bool is_named_as_section(const Batch *batch, const FolderEntry *entry) {
    const char *stem = entry_stem(batch->arena, entry);
    return strcmp(stem, "late") == 0 ||
           name_fits(name_key(batch->arena, stem), "section?|section[0-9]*|sec[0-9]|sec[0-9][0-9]");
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
    if (contents->solver_files) {
        bool is_unclear = named > STUDENT_PROJECT_LIMIT || (is_section && named + unnamed > 0);
        return is_unclear ? HOLDS_EITHER : HOLDS_ONE_STUDENT;
    }
    if (is_section || named > 1 || (named && !unnamed && !contents->solver_folders)) {
        return HOLDS_STUDENTS;
    }
    bool is_unclear = named || folder->projects > STUDENT_PROJECT_LIMIT ||
                      (is_problem && unnamed > 1 && !contents->solver_folders);
    return is_unclear ? HOLDS_EITHER : HOLDS_ONE_STUDENT;
}

static void decide_by_names(const Batch *batch, Subfolders *folders) {
    bool has_download = false;
    FOR_EACH(folder, folders) {
        has_download |= folder->contents.site_students.count > 1;
    }
    FOR_EACH(folder, folders) {
        folder->holds = holds_by_names(batch, folder, has_download);
    }
}

static bool has_name(const Subfolder *folder, const char *name) {
    return strings_contain(&folder->contents.other_folders, name) ||
           strings_contain(&folder->contents.other_files, name);
}

/* Counts, up to two, the names that no other folder has. Students who keep several projects give
 * them the same names, such as "part1", and sections have different students. */
static size_t unshared_names(const Subfolders *folders, const Subfolder *folder,
                             const Strings *names) {
    size_t count = 0;
    for (size_t i = 0; i < names->count && count < 2; i++) {
        const Subfolder *other = folders->items;
        const Subfolder *end = other + folders->count;
        while (other < end && (other == folder || !has_name(other, names->items[i]))) {
            other++;
        }
        count += other == end;
    }
    return count;
}

/* What the folders that no name made sections have in common. */
typedef struct SectionSigns {
    size_t folders;
    size_t with_one_project; /* under an unshared name */
    bool are_possible;       /* none has a solver, and each has an unshared name */
    bool have_only_projects;
    bool have_several_entries;
    size_t most_projects;
} SectionSigns;

static SectionSigns section_signs(const Subfolders *folders) {
    SectionSigns signs = {.are_possible = true, true, true};
    FOR_EACH(folder, folders) {
        const FolderContents *contents = &folder->contents;
        if (folder->holds == HOLDS_STUDENTS || !signs.are_possible) {
            continue;
        }
        size_t unshared = unshared_names(folders, folder, &contents->other_folders) +
                          unshared_names(folders, folder, &contents->other_files);
        signs.folders++;
        signs.with_one_project += unshared < 2 || folder->projects < 2;
        signs.are_possible = unshared && !folder_solvers(contents);
        signs.have_only_projects &= folder->projects && !contents->other_files.count;
        signs.have_several_entries &= folder_possible_students(contents) > 1;
        if (folder->projects > signs.most_projects) {
            signs.most_projects = folder->projects;
        }
    }
    signs.are_possible &= signs.folders > 1;
    return signs;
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

/* Folders are sections if they hold only projects under different names, and at most one of them
 * holds a single project. It is an error if they only may be. */
static bool decide_by_form(Batch *batch, const BatchLevel *level, Subfolders *folders) {
    SectionSigns signs = section_signs(folders);
    if (!signs.are_possible || (signs.most_projects < 2 && !signs.have_several_entries)) {
        return true;
    }
    if (!signs.have_only_projects || signs.with_one_project > 1) {
        return refuse_depths(batch, level->depth, level->depth + 1);
    }
    FOR_EACH(folder, folders) {
        folder->holds = HOLDS_STUDENTS;
    }
    if (signs.with_one_project && signs.most_projects <= STUDENT_PROJECT_LIMIT) {
        batch->doubt = small_sections_doubt(batch, level);
    }
    return true;
}

static bool read_level(Batch *batch, BatchLevel level, const char *name);

static bool read_divider(Batch *batch, const BatchLevel *level, const FolderEntry *folder) {
    BatchLevel inside;
    if (!batch_enter(batch, level, folder, ROLE_DIVIDER, &inside)) {
        return false;
    }
    if (!folder->is_folder && !inside.entries.count) {
        return error_in_file(batch->search->store->error, batch->source,
                             "%s in it is damaged or empty; download it again, or take it out",
                             printable_line(batch->arena, inside.folder));
    }
    return read_level(batch, inside, entry_stem(batch->arena, folder));
}

/* Reads the folders that hold students, and takes every other entry for a student's. */
static bool read_entries(Batch *batch, const BatchLevel *level, const Subfolders *folders) {
    BatchLevel rest = *level;
    rest.entries = (FolderEntries){0};
    size_t next = 0;
    FOR_EACH(entry, &level->entries) {
        bool is_listed = next < folders->count && folders->items[next].entry == entry;
        if (!is_listed || folders->items[next++].holds != HOLDS_STUDENTS) {
            LIST_PUSH(batch->arena, &rest.entries, *entry);
        } else if (!read_divider(batch, level, entry)) {
            return false;
        }
    }
    layouts_attribute(batch, &rest, NULL);
    return true;
}

static bool read_class(Batch *batch, const BatchLevel *level, const FolderContents *contents) {
    Subfolders folders = {0};
    if (!find_subfolders(batch, level, &folders)) {
        return false;
    }
    decide_by_names(batch, &folders);
    bool has_students = folder_named_students(contents) || contents->other_files.count;
    if (!has_students && !level->section && !decide_by_form(batch, level, &folders)) {
        return false;
    }
    Strings unclear = {0};
    FOR_EACH(folder, &folders) {
        if (folder->holds == HOLDS_EITHER) {
            LIST_PUSH(batch->arena, &unclear, folder->entry->name);
        }
    }
    return unclear.count ? refuse_mixture(batch, level, &unclear)
                         : read_entries(batch, level, &folders);
}

/* All the work on the level is named after problems. `name` is that of the folder around it. */
static bool read_problems(Batch *batch, BatchLevel level, const char *name) {
    FolderReading reading = {0};
    if (!folder_read_problems(batch, &level, false, &reading)) {
        return false;
    }
    if (reading.kind == FOLDER_UNCLEAR) {
        return refuse_depths(batch, reading.depth, reading.depth);
    }
    if (reading.kind != FOLDER_CLASS) {
        if (!level.problem) {
            level.entries = folder_entries_wrapped(batch->arena, &level.entries, name);
            level.folder = path_folder(batch->arena, level.folder);
        }
        layouts_attribute(batch, &level, NULL);
        return true;
    }
    if (level_lone_container(&level)) {
        return batch_unwrap(batch, &level) && read_level(batch, level, name);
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
    const char *stem = entry_stem(batch->arena, lone);
    bool is_from_archive =
        level.depth == 0 && !path_is_folder(batch->source) && strcmp(stem, name) == 0;
    FolderReading reading = {.kind = FOLDER_CLASS};
    if (!is_from_archive && !folder_read(batch, &level, lone, &reading)) {
        return false;
    }
    if (reading.kind == FOLDER_STUDENT) {
        layouts_attribute(batch, &level, NULL);
        return true;
    }
    if (reading.kind == FOLDER_CLASS || is_named_as_section(batch, lone)) {
        return batch_unwrap(batch, &level) && read_level(batch, level, stem);
    }
    return refuse_depths(batch, level.depth, reading.depth);
}

static bool has_problems_name(const Batch *batch, const BatchLevel *level) {
    return LIST_ANY(entry, &level->entries,
                    entry_holds_work(entry) &&
                        batch_is_problem(batch, entry_stem(batch->arena, entry)));
}

static bool read_level(Batch *batch, BatchLevel level, const char *name) {
    FolderContents contents = folder_contents(batch, &level);
    if (folder_named_students(&contents)) {
        return read_class(batch, &level, &contents);
    }
    if (level.depth < MOST_LEVELS && has_problems_name(batch, &level)) {
        folder_drop_imported(batch, &level, &contents);
        if (!folder_possible_students(&contents)) {
            return read_problems(batch, level, name);
        }
    }
    const FolderEntry *lone = level_lone_container(&level);
    return lone ? read_lone_entry(batch, level, lone, name) : read_class(batch, &level, &contents);
}

bool layout_search(Batch *batch) {
    const char *real = path_real(batch->arena, batch->source);
    const char *name = name_normal(batch->arena, path_name(real ? real : batch->source));
    FolderEntry source = {name, .is_folder = path_is_folder(batch->source)};
    return read_level(batch, batch->top, entry_stem(batch->arena, &source));
}

#include "grade/layout/folder_contents.h"

#include <string.h>

#include "base/archive.h"
#include "base/document.h"
#include "base/path.h"
#include "grade/layout/layouts.h"
#include "language/language.h"

enum {
    /* A folder with more sources than this is not read to see which import which. */
    MOST_OUTLINED_FILES = 30
};

static bool is_solver_name(const Batch *batch, const FolderEntry *entry) {
    bool is_main = !entry->is_folder && language_of_file(entry->name) &&
                   (strcmp(entry->stem, "main") == 0 || strcmp(entry->name, "Main.java") == 0);
    return is_main || batch_is_problem(batch, entry->stem);
}

bool entry_is_named_student(const Batch *batch, const FolderEntry *entry) {
    return layouts_read_site_name(batch->arena, NULL, entry).student ||
           batch_knows(batch, layouts_student_of(batch, entry));
}

static bool holds_only_headers(const FolderEntry *entry) {
    return !LIST_ANY(upload, &entry->uploads,
                     language_of_file(upload->path) || archive_is_named(upload->path));
}

static void count_entry(const Batch *batch, const BatchLevel *level, const FolderEntry *entry,
                        FolderContents *contents) {
    Arena *arena = batch->arena;
    const char *from_site = layouts_read_site_name(arena, NULL, entry).student;
    const char *student = layouts_student_of(batch, entry);
    if (from_site && (entry->is_folder || entry->holds_work)) {
        LIST_PUSH(arena, &contents->site_students, from_site);
    } else if (!entry->holds_work) {
        contents->has_empty_folder |= entry->is_folder;
    } else if (batch_knows(batch, student)) {
        contents->known_students++;
    } else if (is_solver_name(batch, entry)) {
        contents->has_solver = true;
        contents->has_solver_folder |= entry->is_container;
        contents->has_solver_file |= !entry->is_container;
    } else if (holds_only_headers(entry)) {
        return;
    } else if (entry->is_folder || entry->is_archive) {
        LIST_PUSH(arena, &contents->other_folders, student);
    } else if (layouts_may_be_students_file(batch, level, entry)) {
        LIST_PUSH(arena, &contents->other_files, student);
    }
}

FolderContents folder_contents(const Batch *batch, const BatchLevel *level) {
    FolderContents contents = {0};
    FOR_EACH(entry, &level->entries) {
        if (!entry->is_ignored) {
            count_entry(batch, level, entry, &contents);
        }
    }
    strings_sort_unique(&contents.site_students);
    strings_sort_unique(&contents.other_files);
    contents.has_named_student = contents.site_students.count || contents.known_students;
    return contents;
}

size_t folder_possible_students(const FolderContents *contents) {
    return contents->other_folders.count + contents->other_files.count;
}

/* Returns the names of the files that the sources of a level import, without folders or endings.
 * A header stands for the source of its name. */
static Strings imported_names(const Batch *batch, const BatchLevel *level) {
    Arena *arena = batch->arena;
    Strings names = {0};
    FOR_EACH(entry, &level->entries) {
        const Language *language = entry->is_folder ? NULL : language_of_file(entry->name);
        Upload upload = entry->uploads.items[0];
        Text bytes;
        if (!entry->is_folder && !language && entry->holds_work) {
            LIST_PUSH(arena, &names, entry->stem);
        }
        if (!language || upload.refusal ||
            !upload_read(batch->search->store, arena, &upload, &bytes)) {
            continue;
        }
        Outline outline = language_outline(arena, language, document_decode_source(arena, bytes));
        FOR_EACH(import, &outline.imports) {
            Strings paths = language_import_paths(arena, language, *import);
            FOR_EACH(path, &paths) {
                LIST_PUSH(arena, &names, path_stem(arena, *path));
            }
        }
    }
    return names;
}

void folder_drop_imported(const Batch *batch, const BatchLevel *level, FolderContents *contents) {
    Strings *files = &contents->other_files;
    if (files->count && files->count <= MOST_OUTLINED_FILES) {
        Strings imported = imported_names(batch, level);
        LIST_KEEP(name, files, !strings_contain(&imported, *name));
    }
}

static bool holds_solver(const Batch *batch, const FolderEntry *folder) {
    FolderEntries below = folder_entries_below(batch->arena, folder);
    return LIST_ANY(entry, &below,
                    entry->holds_work &&
                        (is_solver_name(batch, entry) || holds_solver(batch, entry)));
}

size_t folder_projects(const Batch *batch, const BatchLevel *level) {
    return LIST_COUNT(entry, &level->entries,
                      !entry->is_ignored &&
                          (archive_is_named(entry->name) || holds_solver(batch, entry)));
}

bool entry_is_problem_folder(const Batch *batch, const FolderEntry *entry) {
    return entry->is_container && !entry->is_ignored && batch_is_problem(batch, entry->stem);
}

/* Whether the folders may be the parts of one project, as "src" and "tests" are. */
static bool may_be_one_project(const Batch *batch, const BatchLevel *level,
                               const FolderContents *contents) {
    return !level->problem && contents->other_folders.count &&
           folder_possible_students(contents) <= STUDENT_PROJECT_LIMIT &&
           folder_projects(batch, level) < 2;
}

/* Inside a folder, "p/x.py" and "p/y.py" may be one student's two files, or two students' solvers.
 * They are surely a class if a name comes again under another problem, or if they are more folders
 * than a student keeps. */
void folder_read_problems(const Batch *batch, const BatchLevel *level, bool may_be_one_student,
                          FolderReading *reading) {
    Strings names = {0};
    FOR_EACH(entry, &level->entries) {
        if (!entry_is_problem_folder(batch, entry)) {
            continue;
        }
        FolderReading inner = folder_read(batch, level, entry);
        strings_add_all(batch->arena, &names, &inner.names);
        if (inner.kind >= FOLDER_UNCLEAR && (inner.kind > reading->kind || inner.is_named)) {
            *reading = inner;
        }
    }
    size_t count = names.count;
    strings_sort_unique(&names);
    bool is_sure = reading->is_named || names.count < count ||
                   (reading->has_folders && count > STUDENT_PROJECT_LIMIT);
    if (reading->kind == FOLDER_CLASS && may_be_one_student && !is_sure) {
        reading->kind = FOLDER_UNCLEAR;
    }
}

static FolderReading reading_of(const Batch *batch, const BatchLevel *level) {
    FolderContents contents = folder_contents(batch, level);
    folder_drop_imported(batch, level, &contents);
    const FolderEntry *lone = level_lone_container(level);
    FolderReading reading = {FOLDER_STUDENT, level->depth, contents.has_named_student,
                             .has_folders = contents.other_folders.count > 0};
    strings_add_all(batch->arena, &reading.names, &contents.other_folders);
    strings_add_all(batch->arena, &reading.names, &contents.other_files);
    if (reading.is_named) {
        reading.kind = FOLDER_CLASS;
        reading.has_folders |= LIST_ANY(entry, &level->entries, entry->is_container);
    } else if (reading.names.count > 1) {
        bool is_unclear = contents.has_solver || may_be_one_project(batch, level, &contents);
        reading.kind = is_unclear ? FOLDER_UNCLEAR : FOLDER_CLASS;
    } else if (contents.has_solver) {
        if (level->depth < MOST_LEVELS) {
            folder_read_problems(batch, level, true, &reading);
        }
    } else if (contents.other_folders.count && contents.has_empty_folder) {
        reading.kind = FOLDER_UNCLEAR;
    } else if (lone) {
        FolderReading inner = folder_read(batch, level, lone);
        reading.kind = lone->is_folder ? FOLDER_NESTED_STUDENT : FOLDER_STUDENT;
        return inner.kind == FOLDER_STUDENT ? reading : inner;
    }
    return reading;
}

/* Only names are kept, so the bytes that an archive unpacked are dropped again. */
FolderReading folder_read(const Batch *batch, const BatchLevel *level, const FolderEntry *folder) {
    int64_t spooled = batch->search->store->spooled;
    BatchLevel inside = batch_enter(batch, level, folder, ROLE_WRAPPER);
    FolderReading reading = reading_of(batch, &inside);
    upload_store_rewind(batch->search->store, spooled);
    return reading;
}

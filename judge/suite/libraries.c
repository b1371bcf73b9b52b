#include "suite/libraries.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"
#include "suite/case_files.h"
#include "suite/layout.h"
#include "suite/settings.h"

enum {
    MOST_LIBRARIES = 32,
    MOST_LIBRARY_ENTRIES = 20000,
    LARGEST_LIBRARY_MB = 256,
};

/* Reading the key. */

/* Git checks a submodule out as an empty folder. */
static bool is_missing_or_empty(Arena *arena, const char *path) {
    return !path_is_file(path) && layout_names_in(arena, path).count == 0;
}

/* Returns the real path, or NULL. `name` starts at the suite's root, unless it is absolute. */
static const char *find_in_suite(Arena *arena, const Suite *suite, const char *name) {
    const char *path = path_join(arena, suite->root, name);
    if (suite->work_tree && is_missing_or_empty(arena, path)) {
        path = path_join(arena, suite->work_tree, name);
    }
    return path_real(arena, path);
}

static void add_library(const JsonFile *file, Text value, const Suite *suite,
                        const Strings *folders, LibraryKeys *keys) {
    Arena *arena = file->arena;
    const char *written = json_file_string(file, value, "libraries");
    if (!json_file_is_sound(file) || folders->count == 0) {
        return;
    }
    Strings tried = {0};
    FOR_EACH(folder, folders) {
        const char *name =
            path_normal(arena, path_join(arena, *folder, path_expand_home(arena, written)));
        const char *path = find_in_suite(arena, suite, name);
        if (!path) {
            strings_add_once(arena, &tried, name);
            continue;
        }
        if (!path_is_folder(path) && !text_is_any_case(text_of(path_extension(path)), ".jar")) {
            json_file_fail(file, value,
                           "each of \"libraries\" must be a folder or a .jar file: name the folder "
                           "that holds this file, or give the file as \"support\"");
        }
        LIST_PUSH(arena, keys, (LibraryKey){name, path, file->document, value});
        return;
    }
    json_file_fail(file, value, "this one of \"libraries\" is missing: there is no %s",
                   strings_join(arena, &tried, ", and no "));
}

LibraryKeys libraries_read_key(const JsonFile *file, Text value, const Suite *suite,
                               const Strings *folders) {
    Texts items = json_file_items(file, value, "libraries",
                                  "an array of folders, such as [\"lib\", \"~/ac-library\"]");
    LibraryKeys keys = {0};
    if (items.count > MOST_LIBRARIES) {
        json_file_fail(file, value, "a problem may have at most %d libraries", MOST_LIBRARIES);
    }
    FOR_EACH(item, &items) {
        add_library(file, *item, suite, folders, &keys);
    }
    return keys;
}

/* Private places. */

/* Here and below, `path` may be NULL, or not exist. */
static void note_hard_links(Arena *arena, PrivatePlaces *private, const char *path) {
    struct stat status;
    if (path && stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink > 1) {
        LIST_PUSH(arena, &private->linked,
                  (LinkedFile){status.st_dev, status.st_ino, string_copy(arena, path)});
    }
}

static void add_place(Arena *arena, PrivatePlaces *private, const char *path, const char *what,
                      bool closes_inside) {
    const char *real = path ? path_real(arena, path) : NULL;
    if (real) {
        LIST_PUSH(arena, &private->places, (PrivatePlace){real, what, closes_inside});
        note_hard_links(arena, private, real);
    }
}

static void add_solvers(Arena *arena, PrivatePlaces *private, const SourceFiles *solvers) {
    FOR_EACH(solver, solvers) {
        add_place(arena, private, solver->path, solver->student ? "a submission" : "a solver",
                  false);
    }
}

static void add_cases(Arena *arena, PrivatePlaces *private, const Suite *suite,
                      const Target *target) {
    SCOPED_ARENA(scratch);
    CaseFiles found;
    case_files_find(&scratch, suite, target, &found, &(Error){.arena = &scratch});
    FOR_EACH(place, &found.places) {
        add_place(arena, private, *place, "cases", true);
    }
    FOR_EACH(file, &found.files) {
        note_hard_links(arena, private, file->path);
        note_hard_links(arena, private, file->answer_path);
    }
}

/* Settings that have a fault still give what was read before it. */
static void add_problem(Arena *arena, PrivatePlaces *private, const Suite *suite,
                        const Target *target) {
    SCOPED_ARENA(scratch);
    Problem problem;
    settings_load(&scratch, suite, target->id, &(Overrides){0}, &problem,
                  &(Error){.arena = &scratch});
    add_cases(arena, private, suite, target);
    add_place(arena, private, problem.reference.path, "a reference solver", false);
    add_solvers(arena, private, &target->solvers);
    const char *folder =
        path_join(&scratch, suite->root, layout_problem_folder(&scratch, target->id));
    add_place(arena, private, folder, "a problem's own files", false);
    add_place(arena, private, path_join(&scratch, folder, "tools"), "a problem's tools", false);
    add_place(arena, private, path_join(&scratch, folder, "wrong"), "solvers", true);
    const char *tools[] = {problem.checker.path, problem.interactor.path, problem.generator.path,
                           problem.validator.path};
    FOR_EACH_ROW(tool, tools) {
        STRINGS_ADD(arena, &private->tools, *tool ? path_real(arena, *tool) : NULL);
    }
}

PrivatePlaces private_places_find(Arena *arena, const Suite *suite, const Targets *targets) {
    SCOPED_ARENA(scratch);
    PrivatePlaces private = {0};
    add_place(arena, &private, path_join(&scratch, suite->root, CASES_FOLDER), "cases", true);
    Targets all = suite_targets(&scratch, suite);
    FOR_EACH(target, &all) {
        add_problem(arena, &private, suite, target);
    }
    FOR_EACH(target, targets) {
        if (target->cases_path) {
            add_cases(arena, &private, suite, target);
        }
        add_solvers(arena, &private, &target->solvers);
    }
    add_place(arena, &private, suite->root, "the whole suite", false);
    strings_sort_unique(&private.tools);
    return private;
}

void private_places_close(Arena *arena, PrivatePlaces *private, const char *path,
                          const char *what) {
    if (!strings_search(&private->tools, path)) {
        LIST_PUSH(arena, &private->places, (PrivatePlace){path, what, true});
    }
}

/* Listing. */

typedef struct LibrarySearch {
    Arena *arena;
    const PrivatePlaces *private;
    LibraryListing *listing;
    Strings entered; /* the folders from the top to the one that is being searched */
    size_t entries;
    int64_t bytes;
    Error *error;
} LibrarySearch;

/* `subject` is what the message calls the path. */
static bool check_is_public(const LibrarySearch *search, const char *subject, const char *path) {
    FOR_EACH(place, &search->private->places) {
        if (path_below(path, place->path)) {
            return error_set(search->error, "%s holds %s (%s), which no solver may read", subject,
                             place->what, place->path);
        }
        if (place->closes_inside && path_below(place->path, path)) {
            return error_set(search->error, "%s lies among %s (%s), which no solver may read",
                             subject, place->what, place->path);
        }
    }
    return true;
}

static bool add_entry(LibrarySearch *search, const char *name, const char *path);

static bool add_link(LibrarySearch *search, const char *name, const char *link) {
    const char *target = path_real(search->arena, link);
    const char *subject = string_printf(search->arena, "it has the link %s, whose target", name);
    return !target ||
           (check_is_public(search, subject, target) &&
            (strings_contain(&search->entered, target) || add_entry(search, name, target)));
}

/* A JavaScript library needs its node_modules, which is otherwise among the ignored names. */
static bool is_left_out(const char *name) {
    return layout_ignores(name) && strcmp(name, "node_modules") != 0;
}

static bool add_folder(LibrarySearch *search, const char *name, const char *path) {
    Arena *arena = search->arena;
    Strings names = {0};
    if (strcmp(path_name(path), CASES_FOLDER) == 0) {
        return error_set(search->error, "it holds cases (%s), which no solver may read", path);
    }
    if (!folder_list(arena, path, &names, search->error)) {
        return error_from_errno(search->error, "it has a folder that cannot be read, %s", path);
    }
    LIST_KEEP(each, &names, !is_left_out(*each));
    LIST_PUSH(arena, &search->listing->folders, path);
    LIST_PUSH(arena, &search->entered, path);
    FOR_EACH(each, &names) {
        const char *inner = path_join(arena, path, *each);
        if (!(path_is_link(inner) ? add_link : add_entry)(search, path_join(arena, name, *each),
                                                          inner)) {
            return false;
        }
    }
    search->entered.count--;
    return true;
}

static bool add_entry(LibrarySearch *search, const char *name, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    search->bytes += S_ISREG(status.st_mode) ? status.st_size : 0;
    if (++search->entries > MOST_LIBRARY_ENTRIES || search->bytes >> 20 >= LARGEST_LIBRARY_MB) {
        return error_set(search->error,
                         "it has more than %d files or %d MB: name only the folder that solvers "
                         "import from",
                         MOST_LIBRARY_ENTRIES, LARGEST_LIBRARY_MB);
    }
    const LinkedFile *same =
        LIST_FIND(each, &search->private->linked,
                  each->device == status.st_dev && each->inode == status.st_ino);
    if (same) {
        return error_set(search->error, "it has %s, a hard link to %s, which no solver may read",
                         name, same->path);
    }
    if (S_ISREG(status.st_mode) && !strings_search(&search->private->tools, path)) {
        LIST_PUSH(search->arena, &search->listing->files, (LibraryFile){name, path});
    }
    return !S_ISDIR(status.st_mode) || add_folder(search, name, path);
}

bool library_list(Arena *arena, const char *path, const PrivatePlaces *private,
                  LibraryListing *listing, Error *error) {
    *listing = (LibraryListing){0};
    LibrarySearch search = {arena, private, listing, .error = error};
    return check_is_public(&search, "it", path) &&
           add_entry(&search, path_is_folder(path) ? "." : path_name(path), path);
}

bool library_read(Arena *arena, const char *path, const PrivatePlaces *private, NamedFiles *files,
                  Error *error) {
    *files = (NamedFiles){0};
    LibraryListing listing;
    if (!library_list(arena, path, private, &listing, error)) {
        return false;
    }
    FOR_EACH(listed, &listing.files) {
        NamedFile file = {.name = listed->name};
        if (!file_read(arena, listed->path, &file.content, error)) {
            *files = (NamedFiles){0};
            return error_set(error, "it has %s, and judge %s", listed->name, error->cause);
        }
        LIST_PUSH(arena, files, file);
    }
    LIST_SORT(files, named_file_compare);
    return true;
}

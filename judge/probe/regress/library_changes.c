#include "probe/regress/library_changes.h"

#include "base/path.h"
#include "engine/build/solver_sources.h"
#include "suite/layout.h"
#include "suite/libraries.h"
#include "suite/settings.h"

static bool load_keys(Arena *arena, const Suite *suite, const Target *target, LibraryKeys *keys) {
    Problem problem;
    bool is_loaded = settings_load(arena, suite, target->is_loose ? NULL : target->id,
                                   &(Overrides){0}, &problem, &(Error){.arena = arena});
    *keys = is_loaded ? problem.library_keys : (LibraryKeys){0};
    return is_loaded;
}

static bool is_in_a_library(const Suite *suite, const LibraryKeys *keys, const char *name) {
    SCOPED_ARENA(scratch);
    const char *path = path_join(&scratch, suite->root, name);
    return !layout_is_note(path_name(name)) && LIST_ANY(key, keys, path_below(key->path, path));
}

/* Whether a library may be used is left for the run to say. */
static Libraries read_libraries(Arena *arena, const LibraryKeys *keys) {
    Libraries libraries = {0};
    FOR_EACH(key, keys) {
        Library library = {.name = key->name, .path = key->path};
        library_read(arena, key->path, &(PrivatePlaces){0}, &library.files,
                     &(Error){.arena = arena});
        LIST_PUSH(arena, &libraries, library);
    }
    return libraries;
}

LibraryChanges library_changes_find(Arena *keep, Arena *scratch, const Suite *suite,
                                    const GitHistory *history, const Target *target) {
    LibraryChanges changes = {0};
    LibraryKeys keys;
    load_keys(scratch, suite, target, &keys);
    changes.changed =
        STRINGS_FROM(scratch, name, &history->changed,
                     keys.count && is_in_a_library(suite, &keys, *name) ? *name : NULL);
    LibraryKeys *old_keys = ARENA_NEW(keep, LibraryKeys);
    if (changes.changed.count && load_keys(keep, &history->old, target, old_keys)) {
        changes.old_keys = old_keys;
        changes.old = read_libraries(scratch, old_keys);
        changes.new = read_libraries(scratch, &keys);
    }
    return changes;
}

/* Returns the contents of all the files that the solver imports. */
static Texts imported_texts(Arena *arena, const SourceFile *file, Libraries libraries) {
    SolverSources sources = {.file = file, .libraries = libraries};
    solver_sources_load(arena, &sources, &(Error){.arena = arena});
    Texts texts = {0};
    LIST_ADD_ALL(arena, &sources.source.locals, &sources.source.library_files);
    FOR_EACH(imported, &sources.source.locals) {
        LIST_PUSH(arena, &texts, imported->content);
    }
    return texts;
}

/* Judge follows no import into a file such as a jar, nor any in a language without a declaration
 * reader. */
static bool may_be_used_unseen(const char *name, const Language *language) {
    return (!layout_is_source(name) && *path_extension(name)) ||
           (language_has_file(language, name) && !language_calls_functions(language));
}

bool library_changes_reach(const LibraryChanges *changes, const SourceFile *file) {
    if (!changes->old_keys) {
        return false;
    }
    SCOPED_ARENA(scratch);
    Texts old = imported_texts(&scratch, file, changes->old);
    Texts new = imported_texts(&scratch, file, changes->new);
    return old.count != new.count ||
           LIST_ANY(text, &new, !text_equal(*text, old.items[text - new.items])) ||
           LIST_ANY(name, &changes->changed, may_be_used_unseen(*name, file->language));
}

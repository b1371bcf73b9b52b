#include "suite/layout.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>

#include "base/file.h"
#include "base/folder_tree.h"
#include "base/path.h"
#include "language/language.h"

static const struct {
    const char *extension;
    FileRole role;
} roles[] = {
    {".json", ROLE_JSON},  {".jsonl", ROLE_JSON}, {".in", ROLE_INPUT},
    {".ans", ROLE_ANSWER}, {".out", ROLE_OUTPUT},
};

static const char *const ignored_names[] = {
    ".*", "*~", "~$*", "#*#", "__MACOSX", "__pycache__", "node_modules", "tempCodeRunnerFile.*",
};

/* These are notes, backups, and the files that Windows hides. */
static const char *const note_names[] = {
    "README*",           "*.md", "*.desc", "*.bak", "*.orig", "*.swp", "Thumbs.db", "desktop.ini",
    "*:Zone.Identifier",
};

/* Source files that only ever serve other files. */
static const char *const helper_names[] = {"__init__.py", "*.d.ts"};

/* Each row has the spellings of one file's ending. Only the first that exists is taken, because on
 * a file system that ignores letter case all of them would. */
static const char *const case_file_endings[][3] = {
    {".json", ".JSON", ".Json"},
    {".jsonl", ".JSONL", ".Jsonl"},
};

bool layout_name_is_one_of(Text name, const char *words) {
    for (Text rest = text_of(words), word; text_split(&rest, ' ', &word);) {
        if (word.size == name.size && strncasecmp(word.data, name.data, name.size) == 0) {
            return true;
        }
    }
    return false;
}

FileRole layout_role(const char *path) {
    Text extension = text_of(path_extension(path));
    FOR_EACH_ROW(row, roles) {
        if (text_is_any_case(extension, row->extension)) {
            return row->role;
        }
    }
    return ROLE_NONE;
}

bool layout_ignores(const char *name) {
    return ROW_FIND(glob, ignored_names, fnmatch(*glob, name, 0) == 0) != NULL;
}

bool layout_is_note(const char *name) {
    return layout_ignores(name) || ROW_FIND(glob, note_names, !fnmatch(*glob, name, FNM_CASEFOLD));
}

bool layout_hides_cases(const char *folder) {
    Text rest = text_of(folder);
    for (Text step; text_split(&rest, '/', &step);) {
        if (layout_name_is_one_of(step, "hidden secret private")) {
            return true;
        }
    }
    return false;
}

typedef struct NameList {
    Arena *arena;
    Strings names;
} NameList;

static bool add_odd_name(int folder, const char *name, void *context) {
    (void)folder;
    NameList *list = context;
    const char *extension = path_extension(name);
    if (*extension && strcmp(extension, ".json") != 0 && !layout_is_note(name)) {
        LIST_PUSH(list->arena, &list->names, string_copy(list->arena, name));
    }
    return true;
}

Strings layout_odd_case_names(Arena *arena, const char *root) {
    NameList list = {.arena = arena};
    SCOPED_FD folder =
        open(path_join(arena, root, CASES_FOLDER), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        folder_tree_visit(folder, add_odd_name, &list);
    }
    return list.names;
}

Strings layout_names_in(Arena *arena, const char *folder) {
    Strings names;
    if (!folder_list(arena, folder, &names, &(Error){.arena = arena})) {
        return (Strings){0};
    }
    LIST_KEEP(name, &names, !layout_ignores(*name));
    return names;
}

bool layout_is_solver_name(const char *name) {
    return language_of_file(name) && !layout_ignores(name) &&
           !ROW_FIND(glob, helper_names, fnmatch(*glob, name, 0) == 0);
}

const char *layout_extensions(Arena *arena) {
    Strings extensions = {0};
    for (const Language *const *language = languages; *language; language++) {
        strings_add_array(arena, &extensions, (*language)->extensions);
    }
    return strings_join(arena, &extensions, ", ");
}

const char *layout_problem_folder(Arena *arena, const char *id) {
    return string_printf(arena, PROBLEMS_FOLDER "/%s", id);
}

Strings layout_case_roots(Arena *arena, const char *root, const char *id) {
    SCOPED_ARENA(scratch);
    Strings roots = {0};
    const char *stem = string_printf(&scratch, "%s/" CASES_FOLDER "/%s", root, id);
    FOR_EACH_ROW(spellings, case_file_endings) {
        FOR_EACH_ROW(ending, *spellings) {
            const char *path = string_printf(&scratch, "%s%s", stem, *ending);
            if (!path_is_absent(path) && !path_is_folder(path)) {
                strings_printf(arena, &roots, CASES_FOLDER "/%s%s", id, *ending);
                break;
            }
        }
    }
    if (path_is_folder(stem)) {
        strings_printf(arena, &roots, CASES_FOLDER "/%s", id);
    }
    return roots;
}

bool layout_has_problem(const char *root, const char *id) {
    if (id[0] == '\0' || strchr(id, '/') || layout_ignores(id)) {
        return false;
    }
    SCOPED_ARENA(scratch);
    return path_is_folder(path_join(&scratch, root, layout_problem_folder(&scratch, id))) ||
           layout_case_roots(&scratch, root, id).count > 0;
}

static void add_ids(Arena *arena, const char *folder, bool has_case_files, Strings *ids) {
    SCOPED_ARENA(scratch);
    Strings names = layout_names_in(&scratch, folder);
    FOR_EACH(name, &names) {
        if (path_is_folder(path_join(&scratch, folder, *name))) {
            LIST_PUSH(arena, ids, string_copy(arena, *name));
        } else if (has_case_files && layout_role(*name) == ROLE_JSON) {
            LIST_PUSH(arena, ids, path_stem(arena, *name));
        }
    }
}

Strings layout_ids(Arena *arena, const char *root) {
    Strings ids = {0};
    add_ids(arena, path_join(arena, root, PROBLEMS_FOLDER), false, &ids);
    add_ids(arena, path_join(arena, root, CASES_FOLDER), true, &ids);
    strings_sort_unique(&ids);
    return ids;
}

const char *layout_problem_of(Arena *arena, const char *path, const char **rest) {
    const char *below = path_below(PROBLEMS_FOLDER, path);
    const char *slash = below ? strchr(below, '/') : NULL;
    if (!slash) {
        return NULL;
    }
    *rest = slash + 1;
    return text_copy(arena, text_between(below, slash));
}

bool layout_is_source(const char *path) {
    return language_of_file(path) || language_of_header(path);
}

static void add_sources_in(Arena *arena, const char *root, const char *inner, Strings *sources) {
    Strings names = layout_names_in(arena, path_join(arena, root, inner));
    FOR_EACH(name, &names) {
        const char *relative = path_join(arena, inner, *name);
        const char *path = path_join(arena, root, relative);
        if (path_is_link(path)) {
            continue;
        }
        if (path_is_folder(path)) {
            add_sources_in(arena, root, relative, sources);
        } else if (layout_is_source(path) && path_is_file(path)) {
            LIST_PUSH(arena, sources, relative);
        }
    }
}

Strings layout_sources_below(Arena *arena, const char *folder) {
    Strings sources = {0};
    add_sources_in(arena, folder, ".", &sources);
    return sources;
}

/* Imports a folder of input files and their answer files, which case_pairs.h matches up by name.
 * The cases are in test/ or tests/, as online-judge-tools leaves them, or in the folder itself.
 * Source files at the top become solvers. */
#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "import/draft/draft_names.h"
#include "import/formats/case_pairs.h"
#include "import/importer.h"
#include "suite/layout.h"

enum {
    CASE_DEPTH_LIMIT = 4
};

static const char *const case_folders[] = {"test", "tests", "."};

typedef struct CaseFolder {
    Arena *arena;
    const char *top; /* a real path; no link may lead out of it */
    Draft draft;
    bool is_downloaded; /* it has sample-1.in, as `oj download` names it */
    bool are_files_plain;
} CaseFolder;

/* Lists the files below `folder`, `depth_left` levels deep. At the top, folders such as input/ and
 * output/ are always entered. */
static void list_files(Arena *arena, const char *folder, const char *below, int depth_left,
                       Strings *paths) {
    Strings names = layout_names_in(arena, path_join(arena, folder, below));
    FOR_EACH(name, &names) {
        const char *path = path_join(arena, below, *name);
        const char *whole = path_join(arena, folder, path);
        bool is_entered = depth_left > 0 || (!below[0] && case_pairs_is_role_name(*name));
        if (is_entered && path_is_folder(whole) && !path_is_link(whole)) {
            list_files(arena, folder, path, depth_left - 1, paths);
        } else {
            LIST_PUSH(arena, paths, path);
        }
    }
}

/* A NAME.in counts even without an answer, so that the missing answer is reported. */
static bool is_lone_input(const char *path) {
    return layout_role(path) == ROLE_INPUT && !strchr(path, '/') &&
           !text_is_one_of(text_of(path), "MANIFEST.in Makefile.in");
}

/* Returns the folder that holds the cases, or NULL. `paths` gets its files, relative to it. */
static const char *find_cases(Arena *arena, const char *top, Strings *paths) {
    for (size_t i = 0; top && i < COUNT_OF(case_folders); i++) {
        const char *folder = path_normal(arena, path_join(arena, top, case_folders[i]));
        bool is_top = strcmp(case_folders[i], ".") == 0;
        *paths = (Strings){0};
        /* A folder at the top may be another problem, so it is not entered. */
        list_files(arena, folder, "", is_top ? 0 : CASE_DEPTH_LIMIT, paths);
        if (LIST_ANY(path, paths, is_lone_input(*path)) || case_pairs_find(arena, paths).count) {
            return folder;
        }
    }
    return NULL;
}

static bool is_case_folder(const ImportSource *source) {
    SCOPED_ARENA(scratch);
    /* Beside CPH's problems, an input.txt and an output.txt are only scratch files. */
    return find_cases(&scratch, source->folder, &(Strings){0}) &&
           !path_is_folder(path_join(&scratch, source->folder, ".cph"));
}

static bool is_inside(const CaseFolder *cases, const char *path) {
    const char *real = path_real(cases->arena, path);
    return real && path_below(cases->top, real) && path_is_file(real);
}

/* Whether the file has LF line ends, a final newline and no byte order mark, so that output can be
 * compared with it byte for byte. */
static bool is_plain_text(const char *path) {
    SCOPED_ARENA(scratch);
    Text text;
    return file_read(&scratch, path, &text, &(Error){.arena = &scratch}) &&
           text_ends_with(text, "\n") && !text_find(text, "\r") &&
           encoding_skip_utf8_mark(text).size == text.size;
}

static const char *safe_path(Arena *arena, const char *path) {
    const char *safe = "";
    for (Text step, rest = text_of(path); text_split(&rest, '/', &step);) {
        safe = path_join(arena, safe, safe_file_name(arena, text_copy(arena, step)));
    }
    return safe;
}

static void add_cases(CaseFolder *cases, const char *folder, const Strings *paths, Strings *used) {
    Arena *arena = cases->arena;
    CasePairs pairs = case_pairs_find(arena, paths);
    FOR_EACH(pair, &pairs) {
        const char *input = path_join(arena, folder, pair->input);
        const char *answer = path_join(arena, folder, pair->answer);
        if (is_inside(cases, input) && is_inside(cases, answer)) {
            draft_add_case_files(&cases->draft, safe_path(arena, pair->name), input, answer);
            STRINGS_ADD(arena, used, input, answer);
            cases->is_downloaded |= strcmp(pair->input, "sample-1.in") == 0;
            cases->are_files_plain &= is_plain_text(answer) && is_plain_text(input);
        }
    }
}

static void add_other_files(CaseFolder *cases, const char *folder, const Strings *paths,
                            const Strings *used) {
    Arena *arena = cases->arena;
    Strings unused = {0};
    FOR_EACH(name, paths) {
        const char *path = path_join(arena, folder, *name);
        if (strings_search(used, path)) {
            continue;
        }
        if (layout_is_solver_name(*name) && strcmp(path_folder(arena, path), cases->top) == 0 &&
            strcmp(*name, "generate.py") != 0 && is_inside(cases, path)) {
            draft_add_copy(&cases->draft, safe_file_name(arena, *name), path);
        } else {
            LIST_PUSH(arena, &unused, path_below(cases->top, path));
        }
    }
    draft_note_left_out(&cases->draft, &unused,
                        "it is neither a solver nor part of an input and answer pair");
}

static bool read_case_folder(Arena *arena, const ImportSource *source, Drafts *drafts,
                             Error *error) {
    CaseFolder cases = {
        arena, path_real(arena, source->folder), {.arena = arena}, .are_files_plain = true};
    Strings paths;
    const char *folder = find_cases(arena, cases.top, &paths);
    if (!folder) {
        return error_from_errno(error, "cannot read it");
    }
    Strings used = STRINGS_OF(arena, folder);
    add_cases(&cases, folder, &paths, &used);
    if (!cases.draft.case_files.count) {
        return error_set(error, "no NAME.in in it has a NAME.out or NAME.ans beside it");
    }
    strings_sort(&used);
    add_other_files(&cases, folder, &paths, &used);
    if (strcmp(folder, cases.top) != 0) {
        Strings names = layout_names_in(arena, cases.top);
        add_other_files(&cases, cases.top, &names, &used);
    }
    if (cases.is_downloaded && cases.are_files_plain) {
        draft_set_string(&cases.draft, "whitespace", "exact");
        draft_note(&cases.draft, "output must match exactly, as under `oj test`; remove "
                                 "\"whitespace\" from problem.json to allow blanks at line ends");
    }
    draft_note(&cases.draft, "these files give no limits, so the defaults apply");
    LIST_PUSH(arena, drafts, cases.draft);
    return true;
}

const Importer case_folder_importer = {"a folder of cases", is_case_folder, read_case_folder};

/* A folder of input files with their answer files. online-judge-tools leaves them in test/, beside
 * the solvers. */
#include <string.h>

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
    bool has_tidy_answers;
} CaseFolder;

/* Any other folder at the top may be another problem, so there only input/, output/ and their like
 * are entered. */
static void list_files(Arena *arena, const char *folder, const char *below, int depth_left,
                       Strings *paths) {
    Strings names = layout_names_in(arena, path_join(arena, folder, below));
    FOR_EACH(name, &names) {
        const char *path = path_join(arena, below, *name);
        const char *whole = path_join(arena, folder, path);
        bool is_entered = depth_left > 0 || (!below[0] && names_inputs_or_answers(*name));
        if (is_entered && path_is_folder(whole) && !path_is_link(whole)) {
            list_files(arena, folder, path, depth_left - 1, paths);
        } else {
            LIST_PUSH(arena, paths, path);
        }
    }
}

/* A NAME.in counts even with no answer, so that the lack is reported. */
static bool holds_cases(Arena *arena, const Strings *paths) {
    FOR_EACH(path, paths) {
        if (layout_role(*path) == ROLE_INPUT && !strchr(*path, '/') &&
            !text_is_one_of(text_of(*path), "MANIFEST.in Makefile.in")) {
            return true;
        }
    }
    return case_pairs_find(arena, paths).count > 0;
}

/* The folder that holds the cases, or NULL. `paths` gets its files, relative to it. */
static const char *find_cases(Arena *arena, const char *top, Strings *paths) {
    for (size_t i = 0; top && i < COUNT_OF(case_folders); i++) {
        const char *folder = path_normal(arena, path_join(arena, top, case_folders[i]));
        bool is_top = strcmp(case_folders[i], ".") == 0;
        *paths = (Strings){0};
        list_files(arena, folder, "", is_top ? 0 : CASE_DEPTH_LIMIT, paths);
        if (holds_cases(arena, paths)) {
            return folder;
        }
    }
    return NULL;
}

static bool is_case_folder(const Offer *offer) {
    SCOPED_ARENA(scratch);
    /* Beside CPH's problems, an input.txt and an output.txt are only scratch files. */
    return find_cases(&scratch, offer->folder, &(Strings){0}) &&
           !path_is_folder(path_join(&scratch, offer->folder, ".cph"));
}

static bool is_inside(const CaseFolder *source, const char *path) {
    const char *real = path_real(source->arena, path);
    return real && path_below(source->top, real) && path_is_file(real);
}

/* Whether a solver can be held to these very bytes. */
static bool is_tidy(const char *path) {
    SCOPED_ARENA(scratch);
    Text text;
    return file_read(&scratch, path, &text, &(Error){.arena = &scratch}) &&
           text_ends_with(text, "\n") && !text_find(text, "\r") &&
           !text_starts_with(text, "\xef\xbb\xbf");
}

static const char *safe_path(Arena *arena, const char *path) {
    const char *safe = "";
    for (Text step, rest = text_of(path); text_split(&rest, '/', &step);) {
        safe = path_join(arena, safe, safe_file_name(arena, text_copy(arena, step)));
    }
    return safe;
}

static void add_cases(CaseFolder *source, const char *folder, const Strings *paths, Strings *used) {
    Arena *arena = source->arena;
    CasePairs pairs = case_pairs_find(arena, paths);
    FOR_EACH(pair, &pairs) {
        const char *input = path_join(arena, folder, pair->input);
        const char *answer = path_join(arena, folder, pair->answer);
        if (is_inside(source, input) && is_inside(source, answer)) {
            draft_add_case_files(arena, &source->draft, safe_path(arena, pair->name), input,
                                 answer);
            STRINGS_ADD(arena, used, input, answer);
            source->is_downloaded |= strcmp(pair->input, "sample-1.in") == 0;
            source->has_tidy_answers &= is_tidy(answer) && is_tidy(input);
        }
    }
}

static void add_other_files(CaseFolder *source, const char *folder, const Strings *paths,
                            const Strings *used) {
    Arena *arena = source->arena;
    Strings unused = {0};
    FOR_EACH(name, paths) {
        const char *path = path_join(arena, folder, *name);
        if (strings_search(used, path)) {
            continue;
        }
        if (layout_is_solver_name(*name) && strcmp(path_folder(arena, path), source->top) == 0 &&
            strcmp(*name, "generate.py") != 0 && is_inside(source, path)) {
            draft_add_copy(arena, &source->draft.files, safe_file_name(arena, *name), path);
        } else {
            LIST_PUSH(arena, &unused, path_below(source->top, path));
        }
    }
    draft_note_left_out(arena, &source->draft, &unused,
                        "it is no solver, and no input with its one answer");
}

static void add_comparison(CaseFolder *source) {
    if (source->is_downloaded && source->has_tidy_answers) {
        draft_set_string(source->arena, &source->draft, "whitespace", text_of("exact"));
        draft_note(source->arena, &source->draft,
                   "output must match exactly, as under `oj test`; remove \"whitespace\" from "
                   "problem.json to allow blanks at line ends");
    }
    draft_note(source->arena, &source->draft, "these files give no limits, so the defaults apply");
}

static bool read_case_folder(Arena *arena, const Offer *offer, Drafts *drafts, Error *error) {
    CaseFolder source = {arena, path_real(arena, offer->folder), .has_tidy_answers = true};
    Strings paths;
    const char *folder = find_cases(arena, source.top, &paths);
    if (!folder) {
        return error_from_errno(error, "cannot read it");
    }
    Strings used = {0};
    STRINGS_ADD(arena, &used, folder);
    add_cases(&source, folder, &paths, &used);
    if (!source.draft.case_files.count) {
        return error_set(error, "no NAME.in in it has a NAME.out or NAME.ans beside it");
    }
    strings_sort(&used);
    add_other_files(&source, folder, &paths, &used);
    if (strcmp(folder, source.top) != 0) {
        Strings names = layout_names_in(arena, source.top);
        add_other_files(&source, source.top, &names, &used);
    }
    add_comparison(&source);
    LIST_PUSH(arena, drafts, source.draft);
    return true;
}

const Importer case_folder_importer = {"a folder of cases", is_case_folder, read_case_folder};

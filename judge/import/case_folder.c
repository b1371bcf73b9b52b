/* A folder of NAME.in with NAME.out or NAME.ans. online-judge-tools leaves them in test/, beside
 * the solvers. */
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "import/importer.h"
#include "import/naming.h"
#include "suite/layout.h"

static const char *const case_folders[] = {"test", "tests", "."};
static const char *const answer_extensions[] = {".ans", ".out", ".ANS", ".OUT"};

typedef struct CaseFolder {
    Arena *arena;
    const char *top; /* a real path; no link may lead out of it */
    Draft draft;
    bool is_downloaded; /* it has sample-1.in, as `oj download` names it */
    bool has_tidy_answers;
} CaseFolder;

static const char *find_cases(Arena *arena, const char *top) {
    for (size_t i = 0; top && i < COUNT_OF(case_folders); i++) {
        const char *folder = path_normal(arena, path_join(arena, top, case_folders[i]));
        Strings names = layout_names_in(arena, folder);
        FOR_EACH(name, &names) {
            if (layout_role(*name) == ROLE_INPUT &&
                !text_is_one_of(text_of(*name), "MANIFEST.in Makefile.in")) {
                return folder;
            }
        }
    }
    return NULL;
}

static bool is_case_folder(const Offer *offer) {
    SCOPED_ARENA(scratch);
    return find_cases(&scratch, offer->folder) != NULL;
}

static bool is_inside(const CaseFolder *source, const char *path) {
    const char *real = path_real(source->arena, path);
    return real && path_below(source->top, real) && path_is_file(real);
}

static const char *find_answer(const CaseFolder *source, const char *input) {
    Text base = text_between(input, path_extension(input));
    for (size_t i = 0; i < COUNT_OF(answer_extensions); i++) {
        const char *path =
            string_printf(source->arena, "%.*s%s", TEXT_FORMAT(base), answer_extensions[i]);
        if (is_inside(source, path)) {
            return path;
        }
    }
    return NULL;
}

/* Whether a solver can be held to these very bytes. */
static bool is_tidy(const char *path) {
    SCOPED_ARENA(scratch);
    Text text;
    return file_read(&scratch, path, &text, &(Error){.arena = &scratch}) &&
           text_ends_with(text, "\n") && !text_find(text, "\r") &&
           !text_starts_with(text, "\xef\xbb\xbf");
}

static void add_cases(CaseFolder *source, const char *folder, Strings *used) {
    Arena *arena = source->arena;
    Strings names = layout_names_in(arena, folder);
    FOR_EACH(name, &names) {
        const char *input = path_join(arena, folder, *name);
        bool is_input = layout_role(*name) == ROLE_INPUT && is_inside(source, input);
        const char *answer = is_input ? find_answer(source, input) : NULL;
        if (answer) {
            const char *stem = safe_file_name(arena, path_stem(arena, *name));
            draft_add_case_files(arena, &source->draft, stem, input, answer);
            STRINGS_ADD(arena, used, input, answer);
            source->is_downloaded |= strcmp(*name, "sample-1.in") == 0;
            source->has_tidy_answers &= is_tidy(answer) && is_tidy(input);
        }
    }
}

static void add_other_files(CaseFolder *source, const char *folder, const Strings *used) {
    Arena *arena = source->arena;
    Strings unused = {0};
    Strings names = layout_names_in(arena, folder);
    FOR_EACH(name, &names) {
        const char *path = path_join(arena, folder, *name);
        if (strings_search(used, path)) {
            continue;
        }
        if (layout_is_solver_name(*name) && strcmp(folder, source->top) == 0 &&
            strcmp(*name, "generate.py") != 0 && is_inside(source, path)) {
            draft_add_copy(arena, &source->draft.files, safe_file_name(arena, *name), path);
        } else {
            LIST_PUSH(arena, &unused, path_below(source->top, path));
        }
    }
    draft_note_left_out(arena, &source->draft, &unused,
                        "it is no solver, and no input with its answer");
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
    const char *folder = find_cases(arena, source.top);
    if (!folder) {
        return error_from_errno(error, "cannot read it");
    }
    Strings used = {0};
    STRINGS_ADD(arena, &used, folder);
    add_cases(&source, folder, &used);
    if (!source.draft.case_files.count) {
        return error_set(error, "no NAME.in in it has a NAME.out or NAME.ans beside it");
    }
    strings_sort(&used);
    add_other_files(&source, folder, &used);
    if (strcmp(folder, source.top) != 0) {
        add_other_files(&source, source.top, &used);
    }
    add_comparison(&source);
    LIST_PUSH(arena, drafts, source.draft);
    return true;
}

const Importer case_folder_importer = {"a folder of cases", is_case_folder, read_case_folder};

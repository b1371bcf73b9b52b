/* A package's statement, with the samples that a judge would show below it. */
#include "base/path.h"
#include "import/kattis/kattis_package.h"
#include "import/kattis/latex.h"

enum {
    SHOWN_SAMPLE_BYTES = 4096
};

/* In order of preference. Failing these, any language will do. */
static const char *const wanted_endings[] = {
    "/problem.en.md", "/problem.md", "/problem.en.tex", "/problem.tex", ".md", ".tex", ".pdf",
};

static const char *choose_statement(Package *package, const Strings *paths) {
    for (size_t i = 0; i < COUNT_OF(wanted_endings); i++) {
        FOR_EACH(path, paths) {
            if (text_starts_with(text_of(path_name(*path)), "problem.") &&
                text_ends_with(text_of(*path), wanted_endings[i]) &&
                package_has_file(package, *path)) {
                return *path;
            }
        }
    }
    return NULL;
}

/* Shows the first of a sample's files that exists. `endings` ends with NULL. */
static bool add_sample_file(Package *package, const char *base, const char *heading,
                            const char *const *endings, Buffer *page) {
    for (; *endings; endings++) {
        const char *path = string_printf(package->arena, "%s%s", base, *endings);
        Text text = {0};
        if (!package_has_file(package, path)) {
            continue;
        }
        if (package_read_as_is(package, path, &text) && text.size <= SHOWN_SAMPLE_BYTES) {
            buffer_printf(page, "\n## Sample %s %s\n\n```\n%.*s%s```\n", heading, path_name(base),
                          TEXT_FORMAT(text), text_ends_with(text, "\n") ? "" : "\n");
        } else {
            draft_note_left_out(package->arena, &package->draft, &(Strings){&path, 1},
                                "statement.md shows only samples that are short texts");
        }
        return true;
    }
    return false;
}

/* An interactive problem's .in and .ans are the interactor's secrets. */
static void add_sample(Package *package, const char *base, Buffer *page) {
    bool is_secret = package_is(package, "interactive");
    const char *inputs[] = {".in.statement", is_secret ? NULL : ".in", NULL};
    const char *outputs[] = {".ans.statement", ".out", is_secret ? NULL : ".ans", NULL};
    if (!add_sample_file(package, base, "interaction", (const char *[]){".interaction", NULL},
                         page)) {
        add_sample_file(package, base, "input", inputs, page);
        add_sample_file(package, base, "output", outputs, page);
    }
}

static void add_samples(Package *package, Buffer *page) {
    Strings paths = package_list(package, "data/sample");
    Strings bases = {0};
    FOR_EACH(path, &paths) {
        const char *extension = path_extension(*path);
        if (text_is_one_of(text_of(extension), ".in .interaction")) {
            LIST_PUSH(package->arena, &bases,
                      text_copy(package->arena, text_between(*path, extension)));
        }
    }
    strings_sort_unique(&bases);
    FOR_EACH(base, &bases) {
        add_sample(package, *base, page);
    }
}

/* The pictures that the text names go beside it. */
static void add_pictures(Package *package, const Strings *paths, const char *chosen, Text body) {
    Arena *arena = package->arena;
    Strings unused = {0};
    FOR_EACH(path, paths) {
        bool is_wanted = *path == chosen || (text_find(body, path_stem(arena, *path)) != NULL);
        bool is_picture =
            text_is_one_of(text_of(path_extension(*path)), ".png .jpg .jpeg .svg .pdf");
        if (is_wanted && is_picture && package_has_file(package, *path)) {
            draft_add_copy(arena, &package->draft.files, path_name(*path),
                           package_find(package, *path));
        } else if (*path != chosen) {
            LIST_PUSH(arena, &unused, *path);
        }
    }
    draft_note_left_out(arena, &package->draft, &unused, "statement.md does not use it");
}

static Text body_of_latex(Package *package, Text latex) {
    Text title = {0};
    Text body =
        latex_to_markdown(package->arena, package_fill(package, latex, "\\constant{", "}"), &title);
    Text plain_title = text_trim(text_until(text_past(latex, "%% plainproblemname:"), "\n"));
    title = plain_title.size ? plain_title : title;
    if (!package->draft.name && title.size) {
        package->draft.name = text_copy(package->arena, title);
    }
    return body;
}

static Text body_of_markdown(const Package *package, Text markdown) {
    Text body = text_of(text_replace(package->arena, markdown, "{{nextsample}}", ""));
    return text_trim(text_of(text_replace(package->arena, body, "{{remainingsamples}}", "")));
}

static bool read_body(Package *package, const char *path, Text *body) {
    Text extension = text_of(path_extension(path));
    if (text_is(extension, ".pdf")) {
        *body = text_of(string_printf(package->arena, "The statement is in %s.", path_name(path)));
        return true;
    }
    if (!package_read(package, path, body)) {
        return false;
    }
    *body = text_is(extension, ".tex") ? body_of_latex(package, *body)
                                       : body_of_markdown(package, *body);
    return true;
}

bool kattis_add_statement(Package *package) {
    static const char *const folders[] = {"statement", "problem_statement", NULL};
    Strings paths = package_list(package, package_use_folder(package, folders));
    const char *chosen = choose_statement(package, &paths);
    Text body = {0};
    if (chosen && !read_body(package, chosen, &body)) {
        return false;
    }
    add_pictures(package, &paths, chosen, body);
    Buffer page = {.arena = package->arena};
    if (package->draft.name) {
        buffer_printf(&page, "# %s\n%s", package->draft.name, body.size ? "\n" : "");
    }
    buffer_printf(&page, "%.*s%s", TEXT_FORMAT(body), body.size ? "\n" : "");
    add_samples(package, &page);
    package->draft.statement = buffer_text(&page);
    return true;
}

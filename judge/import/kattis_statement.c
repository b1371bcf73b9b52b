/* A package's statement, with the samples that a judge would show below it. */
#include <string.h>

#include "base/path.h"
#include "import/kattis_package.h"
#include "import/latex.h"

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

static const char *sample_heading(const Package *package, const char *path) {
    Text extension = text_of(path_extension(path));
    if (strings_contain(&package->kinds, "interactive")) {
        return text_is(extension, ".interaction") ? "interaction" : NULL;
    }
    return text_is(extension, ".in") ? "input" : NULL;
}

static void add_sample_file(Package *package, const char *heading, const char *path, Buffer *page) {
    Text text = {0};
    if (package_has_file(package, path) && package_read(package, path, &text) &&
        text.size <= SHOWN_SAMPLE_BYTES) {
        buffer_printf(page, "\n## Sample %s %s\n\n```\n%.*s%s```\n", heading,
                      path_stem(package->arena, path), TEXT_FORMAT(text),
                      text_ends_with(text, "\n") ? "" : "\n");
    }
}

static void add_samples(Package *package, Buffer *page) {
    Strings paths = package_list(package, "data/sample");
    FOR_EACH(path, &paths) {
        const char *heading = sample_heading(package, *path);
        if (!heading) {
            continue;
        }
        add_sample_file(package, heading, *path, page);
        if (strcmp(heading, "input") == 0) {
            Text base = text_between(*path, path_extension(*path));
            const char *answer = string_printf(package->arena, "%.*s.ans", TEXT_FORMAT(base));
            add_sample_file(package, "output", answer, page);
        }
    }
}

/* The pictures that the text names go beside it. */
static void add_pictures(Package *package, const Strings *paths, const char *chosen, Text body) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".svg", ".pdf", NULL};
    Arena *arena = package->arena;
    Strings pictures = {0};
    strings_add_array(arena, &pictures, extensions);
    Strings unused = {0};
    FOR_EACH(path, paths) {
        bool is_wanted = *path == chosen || (text_find(body, path_stem(arena, *path)) != NULL);
        if (is_wanted && strings_contain(&pictures, path_extension(*path)) &&
            package_has_file(package, *path)) {
            draft_add_copy(arena, &package->draft.files, path_name(*path),
                           package_find(package, *path));
        } else if (*path != chosen) {
            LIST_PUSH(arena, &unused, *path);
        }
    }
    draft_note_left_out(arena, &package->draft, &unused, "statement.md does not use it");
}

static bool read_body(Package *package, const char *path, Text *body) {
    Arena *arena = package->arena;
    Text extension = text_of(path_extension(path));
    if (text_is(extension, ".pdf")) {
        *body = text_of(string_printf(arena, "The statement is in %s.", path_name(path)));
        return true;
    }
    if (!package_read(package, path, body)) {
        return false;
    }
    Text title = {0};
    if (text_is(extension, ".tex")) {
        *body = latex_to_markdown(arena, *body, &title);
    }
    if (!package->draft.name && title.size) {
        package->draft.name = text_copy(arena, title);
    }
    *body = text_of(text_replace(arena, *body, "{{nextsample}}", ""));
    *body = text_trim(text_of(text_replace(arena, *body, "{{remainingsamples}}", "")));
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

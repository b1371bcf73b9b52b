/* Imports a Kattis problem package. This file reads problem.yaml, the limits and the statement, and
 * runs the other steps; kattis_package.h describes a package and lists them. */
#include <string.h>

#include "base/path.h"
#include "import/importer.h"
#include "import/kattis/kattis_package.h"
#include "import/kattis/latex.h"
#include "language/language.h"
#include "suite/problem.h"

#define METADATA_FILE "problem.yaml"
#define DOMJUDGE_FILE "domjudge-problem.ini"

enum {
    SHOWN_SAMPLE_BYTES = 4096
};

/* The statement is the first file that fits, so English is preferred to other languages. */
static const char *const statement_endings[] = {
    "/problem.en.md", "/problem.md", "/problem.en.tex", "/problem.tex", ".md", ".tex", ".pdf",
};

static const char *choose_statement(Package *package, const Strings *paths) {
    for (size_t i = 0; i < COUNT_OF(statement_endings); i++) {
        FOR_EACH(path, paths) {
            if (text_starts_with(text_of(path_name(*path)), "problem.") &&
                text_ends_with(text_of(*path), statement_endings[i]) &&
                package_has_file(package, *path)) {
                return *path;
            }
        }
    }
    return NULL;
}

/* Adds the first of a sample's files that exists, and returns whether one does. `endings` ends with
 * NULL. */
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
            draft_note_left_out(package->draft, &(Strings){&path, 1},
                                "statement.md shows only samples that are short texts");
        }
        return true;
    }
    return false;
}

/* An interactive problem's .in and .ans are for the interactor alone, and are not shown. */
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

/* Copies the pictures that the statement names into the problem's folder. */
static void add_pictures(Package *package, const Strings *paths, const char *chosen, Text body) {
    Arena *arena = package->arena;
    Strings unused = {0};
    FOR_EACH(path, paths) {
        bool is_wanted = *path == chosen || (text_find(body, path_stem(arena, *path)) != NULL);
        bool is_picture =
            text_is_one_of(text_of(path_extension(*path)), ".png .jpg .jpeg .svg .pdf");
        if (is_wanted && is_picture && package_has_file(package, *path)) {
            draft_add_copy(package->draft, path_name(*path), package_find(package, *path));
        } else if (*path != chosen) {
            LIST_PUSH(arena, &unused, *path);
        }
    }
    draft_note_left_out(package->draft, &unused, "statement.md does not use it");
}

static Text body_of_latex(Package *package, Text latex) {
    Text title = {0};
    Text body =
        latex_to_markdown(package->arena, package_fill(package, latex, "\\constant{", "}"), &title);
    Text plain_title = text_trim(text_until(text_past(latex, "%% plainproblemname:"), "\n"));
    title = plain_title.size ? plain_title : title;
    if (!package->draft->name && title.size) {
        package->draft->name = text_copy(package->arena, title);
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

/* Makes statement.md, with the samples below the text as a contest site would show them. */
static bool add_statement(Package *package) {

    Strings paths =
        package_list(package, package_use_folder(package, "statement", "problem_statement"));
    const char *chosen = choose_statement(package, &paths);
    Text body = {0};
    if (chosen && !read_body(package, chosen, &body)) {
        return false;
    }
    add_pictures(package, &paths, chosen, body);
    Buffer page = {.arena = package->arena};
    if (package->draft->name) {
        buffer_printf(&page, "# %s\n%s", package->draft->name, body.size ? "\n" : "");
    }
    buffer_printf(&page, "%.*s%s", TEXT_FORMAT(body), body.size ? "\n" : "");
    add_samples(package, &page);
    package->draft->statement = buffer_text(&page);
    return true;
}

/* The format leaves the default limits to each judge, and calls these sizes typical. */
enum {
    USUAL_TIME_LIMIT_MS = 2000,
    USUAL_MEMORY_LIMIT_MB = 2048,
    USUAL_OUTPUT_LIMIT_MB = 8,
};

/* By default, the time limit is this many times the slowest accepted submission's time. */
enum {
    LEGACY_TIME_MULTIPLIER = 5,
    TIME_MULTIPLIER = 2,
};

static const char *const known_versions[] = {"legacy", "2023-07", "2025-09", "draft"};

static const struct {
    const char *kind;
    const char *reason;
} refused_kinds[] = {
    {"multi-pass", "judge runs a solver once for each case"},
    {"submit-answer", "judge takes programs, and not their answers"},
};

static bool is_package(const ImportSource *source) {
    SCOPED_ARENA(scratch);
    const char *folder = source->folder;
    return folder && (path_exists(path_join(&scratch, folder, METADATA_FILE)) ||
                      path_is_folder(path_join(&scratch, folder, "data/secret")));
}

static bool read_metadata(Package *package) {
    Arena *arena = package->arena;
    const Yaml *metadata = NULL;
    if (!package_read_yaml(package, METADATA_FILE, &metadata)) {
        return false;
    }
    package->metadata = metadata;
    const char *version = yaml_string(metadata, "problem_format_version");
    bool is_known = !version;
    for (size_t i = 0; i < COUNT_OF(known_versions); i++) {
        is_known = is_known || text_starts_with(text_of(version), known_versions[i]);
    }
    if (!is_known) {
        draft_note(package->draft, "its format, %s, is read as 2025-09", version);
    }
    package->is_legacy = !version || text_starts_with(text_of(version), "legacy");
    package->kinds = yaml_words(arena, yaml_member(metadata, "type"));
    Strings validation = yaml_words(arena, yaml_member(metadata, "validation"));
    strings_add_all(arena, &package->kinds, &validation);
    for (size_t i = 0; i < COUNT_OF(refused_kinds); i++) {
        if (package_is(package, refused_kinds[i].kind)) {
            return error_set(package->error, "a %s problem cannot be imported: %s",
                             refused_kinds[i].kind, refused_kinds[i].reason);
        }
    }
    return true;
}

/* Returns a value from DOMjudge's settings, whose lines are KEY = 'VALUE', or NULL. */
static const char *domjudge_value(Package *package, const char *key) {
    Text rest = {0};
    if (!package_has_file(package, DOMJUDGE_FILE) || !package_read(package, DOMJUDGE_FILE, &rest)) {
        return NULL;
    }
    for (Text line, name; text_split(&rest, '\n', &line);) {
        if (text_split(&line, '=', &name) && text_is(text_trim(name), key)) {
            Text value = text_trim(line);
            bool is_quoted = value.size >= 2 && (value.data[0] == '"' || value.data[0] == '\'');
            value = is_quoted ? text_skip(text_head(value, value.size - 1), 1) : value;
            return text_copy(package->arena, value);
        }
    }
    return NULL;
}

/* Returns a scalar's text. For a map, it returns the member `key`, or else the first member. */
static const char *main_string(const Yaml *node, const char *key) {
    if (!node || !node->is_map) {
        return node ? node->scalar : NULL;
    }
    const char *wanted = yaml_string(node, key);
    return wanted || !node->items.count ? wanted : node->items.items[1]->scalar;
}

/* A person or a source is written as a name, as a map with a name, or as a list of those. */
static Strings names_in(Arena *arena, const Yaml *node) {
    Strings names = {0};
    STRINGS_ADD(arena, &names, main_string(node, "name"));
    for (size_t i = 0; node && !node->is_map && i < node->items.count; i++) {
        STRINGS_ADD(arena, &names, main_string(node->items.items[i], "name"));
    }
    return names;
}

static const char *source_url(const Yaml *metadata) {
    const Yaml *source = yaml_member(metadata, "source");
    const char *url = yaml_string(metadata, "source_url");
    url = url ? url : yaml_string(source, "url");
    for (size_t i = 0; !url && source && i < source->items.count; i++) {
        url = yaml_string(source->items.items[i], "url");
    }
    return url;
}

static void add_credit(Package *package) {
    static const char *const keys[] = {"source", "author", "credits", "rights_owner", "license"};
    Arena *arena = package->arena;
    Strings parts = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Yaml *member = yaml_member(package->metadata, keys[i]);
        const Yaml *authors = yaml_member(member, "authors");
        Strings names = names_in(arena, authors ? authors : member);
        if (names.count) {
            const char *value = strings_join(arena, &names, ", ");
            strings_printf(arena, &parts, "%s: %s", keys[i], value);
        }
    }
    if (parts.count) {
        const char *credit = strings_join(arena, &parts, "; ");
        draft_set_string(package->draft, "comment", credit);
    }
    const char *url = source_url(package->metadata);
    if (url) {
        draft_set_string(package->draft, "url", url);
    }
}

static const char *stated_time_limit(Package *package) {
    const char *seconds = yaml_string(yaml_member(package->metadata, "limits"), "time_limit");
    Text text = {0};
    if (!seconds && package_has_file(package, ".timelimit") &&
        package_read(package, ".timelimit", &text)) {
        seconds = text_copy(package->arena, text_trim(text));
    }
    return seconds ? seconds : domjudge_value(package, "timelimit");
}

static bool add_time_rule(Package *package, const Yaml *limits) {
    double multiplier = package->is_legacy ? LEGACY_TIME_MULTIPLIER : TIME_MULTIPLIER;
    double seconds = 1;
    if (!package_read_amount(package, limits, "time_multiplier", &multiplier) ||
        !package_read_amount(package, yaml_member(limits, "time_multipliers"), "ac_to_time_limit",
                             &multiplier) ||
        !package_read_amount(package, limits, "time_resolution", &seconds)) {
        return false;
    }
    package->draft->time_rule =
        (TimeLimitRule){.multiplier = multiplier, .step_ms = 1000 * seconds};
    return true;
}

static bool add_limits(Package *package) {
    const Yaml *stated = yaml_member(package->metadata, "limits");
    const struct {
        const char *key;
        const char *name;
        const char *written;
        double scale;
        int usual;
        int largest;
    } limits[] = {
        {"time_limit_ms", "time", stated_time_limit(package), 1000, USUAL_TIME_LIMIT_MS,
         LARGEST_TIME_LIMIT_MS},
        {"memory_limit_mb", "memory", yaml_string(stated, "memory"), 1, USUAL_MEMORY_LIMIT_MB,
         LARGEST_MEMORY_LIMIT_MB},
        {"output_limit_mb", "output", yaml_string(stated, "output"), 1, USUAL_OUTPUT_LIMIT_MB,
         LARGEST_OUTPUT_LIMIT_MB},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        double amount = kattis_number(limits[i].written, 0);
        if (limits[i].written && amount <= 0) {
            return error_set(package->error, "its %s limit must be a number above 0, but is \"%s\"",
                             limits[i].name, limits[i].written);
        }
        amount = limits[i].written ? amount * limits[i].scale : limits[i].usual;
        draft_set_limit(package->draft, limits[i].key, amount, limits[i].largest);
    }
    return limits[0].written || add_time_rule(package, stated);
}

static bool add_languages(Package *package) {
    Arena *arena = package->arena;
    Strings codes = yaml_words(arena, yaml_member(package->metadata, "languages"));
    if (!codes.count || strings_contain(&codes, "all")) {
        return true;
    }
    Strings names = {0};
    FOR_EACH(code, &codes) {
        const Language *language = kattis_language(*code);
        if (language) {
            strings_add_once(arena, &names, language->name);
        }
    }
    if (names.count) {
        draft_set_strings(package->draft, "languages", &names);
    } else {
        draft_note(package->draft, "judge has none of its languages (%s), and allows all",
                   strings_join(arena, &codes, ", "));
    }
    return true;
}

static void note_other_keys(Package *package) {
    package_note_other_keys(package, package->metadata,
                            "problem_format_version type name source source_url author credits "
                            "rights_owner license limits validation validator_flags languages "
                            "constants grading scoring",
                            METADATA_FILE);
    package_note_other_keys(package, yaml_member(package->metadata, "limits"),
                            "time_limit memory output validation_time time_multiplier "
                            "time_multipliers time_resolution",
                            "its limits");
}

static void note_unused(Package *package) {
    Arena *arena = package->arena;
    if (package_use_folder(package, "static_validator", NULL)) {
        draft_note(
            package->draft,
            "its static validator is left out, so a source file that it would reject may pass");
    }
    STRINGS_ADD(arena, &package->used, METADATA_FILE, DOMJUDGE_FILE);
    Strings unused = {0};
    Strings names = package_list(package, ".");
    FOR_EACH(name, &names) {
        if (!strings_contain(&package->used, *name)) {
            LIST_PUSH(arena, &unused, *name);
        }
    }
    draft_note_left_out(package->draft, &unused, "judge has no use for it");
    const char *ignored = package_ignored(package);
    if (ignored) {
        draft_note(package->draft, "%s", ignored);
    }
}

static bool read_package(Arena *arena, const ImportSource *source, Drafts *drafts, Error *error) {
    Draft draft = {.arena = arena};
    Package package = {arena, source->name, path_real(arena, source->folder), .draft = &draft,
                       .error = error};
    if (!package.root) {
        return error_from_errno(error, "cannot read it");
    }
    if (!read_metadata(&package)) {
        return false;
    }
    const char *title = main_string(yaml_member(package.metadata, "name"), "en");
    draft.name = text_of(title).size ? title : domjudge_value(&package, "name");
    if (!add_statement(&package)) {
        return false;
    }
    if (text_of(draft.name).size) {
        draft_set_string(&draft, "title", draft.name);
    }
    if (!add_limits(&package) || !add_languages(&package) || !kattis_add_cases(&package) ||
        !kattis_add_programs(&package)) {
        return false;
    }
    add_credit(&package);
    kattis_add_overrides(&package);
    note_other_keys(&package);
    note_unused(&package);
    LIST_PUSH(arena, drafts, draft);
    return true;
}

const Importer kattis_importer = {"a Kattis package", is_package, read_package};

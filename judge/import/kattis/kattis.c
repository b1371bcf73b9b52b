/* Imports a Kattis problem package. This file reads problem.yaml, the limits and the statement, and
 * runs the other steps; kattis_package.h describes a package and lists them. */

#include "base/path.h"
#include "import/importer.h"
#include "import/kattis/kattis_package.h"
#include "import/kattis/latex.h"
#include "import/text_search.h"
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
    FOR_EACH_ROW(ending, statement_endings) {
        FOR_EACH(path, paths) {
            if (text_starts_with(text_of(path_name(*path)), "problem.") &&
                text_ends_with(text_of(*path), *ending) && package_file(package, *path)) {
                return *path;
            }
        }
    }
    return NULL;
}

/* Adds the first of a sample's files that exists, and returns whether one does. `endings` are
 * separated by spaces. */
static bool add_sample_file(Package *package, const char *base, const char *heading,
                            const char *endings, Buffer *page) {
    Arena *arena = package->arena;
    for (Text rest = text_of(endings), ending; text_split(&rest, ' ', &ending);) {
        const char *name = string_printf(arena, "%s%.*s", base, TEXT_FORMAT(ending));
        const char *path = package_file(package, name);
        if (!path) {
            continue;
        }
        Document sample;
        if (document_read_source(arena, path, name, &sample, &(Error){.arena = arena}) &&
            sample.text.size <= SHOWN_SAMPLE_BYTES) {
            buffer_printf(page, "\n## Sample %s %s\n\n```\n%.*s%s```\n", heading, path_name(base),
                          TEXT_FORMAT(sample.text), text_ends_with(sample.text, "\n") ? "" : "\n");
        } else {
            draft_note_left_out(package->draft, &(Strings){&name, 1},
                                "statement.md shows only samples that are short texts");
        }
        return true;
    }
    return false;
}

/* An interactive problem's .in and .ans are for the interactor alone, and are not shown. */
static void add_samples(Package *package, Buffer *page) {
    bool is_secret = package_is(package, "interactive");
    const char *inputs = is_secret ? ".in.statement" : ".in.statement .in";
    const char *outputs = is_secret ? ".ans.statement .out" : ".ans.statement .out .ans";
    Strings bases = package_list(package, "data/sample");
    LIST_KEEP(path, &bases, text_is_one_of(text_of(path_extension(*path)), ".in .interaction"));
    FOR_EACH(path, &bases) {
        *path = text_copy(package->arena, text_between(*path, path_extension(*path)));
    }
    strings_sort_unique(&bases);
    FOR_EACH(base, &bases) {
        if (!add_sample_file(package, *base, "interaction", ".interaction", page)) {
            add_sample_file(package, *base, "input", inputs, page);
            add_sample_file(package, *base, "output", outputs, page);
        }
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
        if (is_wanted && is_picture && package_file(package, *path)) {
            draft_add_copy(package->draft, path_name(*path), package_file(package, *path));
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

static Text read_body(Package *package, const char *path) {
    Text extension = text_of(path_extension(path));
    if (text_is(extension, ".pdf")) {
        return text_of(string_printf(package->arena, "The statement is in %s.", path_name(path)));
    }
    Text body = package_read(package, path);
    if (text_is(extension, ".tex")) {
        return body_of_latex(package, body);
    }
    body = text_of(text_replace(package->arena, body, "{{nextsample}}", ""));
    return text_trim(text_of(text_replace(package->arena, body, "{{remainingsamples}}", "")));
}

/* Makes statement.md, with the samples below the text as a contest site would show them. */
static void add_statement(Package *package) {
    Draft *draft = package->draft;
    Strings paths =
        package_list(package, package_use_folder(package, "statement", "problem_statement"));
    const char *chosen = choose_statement(package, &paths);
    Text body = chosen ? read_body(package, chosen) : (Text){0};
    add_pictures(package, &paths, chosen, body);
    Buffer page = {.arena = package->arena};
    if (draft->name) {
        buffer_printf(&page, "# %s\n%s", draft->name, body.size ? "\n" : "");
    }
    buffer_printf(&page, "%.*s%s", TEXT_FORMAT(body), body.size ? "\n" : "");
    add_samples(package, &page);
    draft->statement = buffer_text(&page);
    if (text_of(draft->name).size) {
        draft_set_string(draft, "title", draft->name);
    }
}

/* The format leaves the default limits to each judge, and calls these sizes typical. */
enum {
    USUAL_TIME_LIMIT_S = 2,
    USUAL_MEMORY_LIMIT_MB = 2048,
    USUAL_OUTPUT_LIMIT_MB = 8,
};

/* By default, the time limit is this many times the slowest accepted submission's time. */
enum {
    LEGACY_TIME_MULTIPLIER = 5,
    TIME_MULTIPLIER = 2,
};

static bool is_package(const ImportSource *source) {
    SCOPED_ARENA(scratch);
    const char *folder = source->folder;
    return folder && (path_exists(path_join(&scratch, folder, METADATA_FILE)) ||
                      path_is_folder(path_join(&scratch, folder, "data/secret")));
}

static void read_metadata(Package *package) {
    const Yaml *metadata = package->metadata = package_read_yaml(package, METADATA_FILE);
    const char *version = yaml_string(metadata, "problem_format_version");
    package->is_legacy = !version || text_starts_with(text_of(version), "legacy");
    if (!package->is_legacy && !text_starts_with_any(text_of(version), "2023-07|2025-09|draft")) {
        draft_note(package->draft, "its format, %s, is read as 2025-09", version);
    }
    package->kinds = yaml_words(package->arena, yaml_member(metadata, "type"));
    Strings validation = yaml_words(package->arena, yaml_member(metadata, "validation"));
    strings_add_all(package->arena, &package->kinds, &validation);
    if (package_is(package, "multi-pass")) {
        package_fail(
            package, NULL,
            "a multi-pass problem cannot be imported: judge runs a solver once for each case");
    } else if (package_is(package, "submit-answer")) {
        package_fail(package, NULL,
                     "a submit-answer problem cannot be imported: judge takes programs, and not "
                     "their answers");
    }
}

/* Returns a value from DOMjudge's settings, whose lines are KEY = 'VALUE', or NULL. */
static const char *domjudge_value(Package *package, const char *key) {
    Text rest = package_read_optional(package, DOMJUDGE_FILE);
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

static void read_name(Package *package) {
    const char *title = main_string(yaml_member(package->metadata, "name"), "en");
    package->draft->name = text_of(title).size ? title : domjudge_value(package, "name");
}

/* A person or a source is written as a name, as a map with a name, or as a list of those. */
static Strings names_in(Arena *arena, const Yaml *node) {
    if (node && !node->is_map && !node->scalar) {
        return STRINGS_FROM(arena, item, &node->items, main_string(*item, "name"));
    }
    return STRINGS_OF(arena, main_string(node, "name"));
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
    FOR_EACH_ROW(key, keys) {
        const Yaml *member = yaml_member(package->metadata, *key);
        const Yaml *authors = yaml_member(member, "authors");
        Strings names = names_in(arena, authors ? authors : member);
        if (names.count) {
            strings_printf(arena, &parts, "%s: %s", *key, strings_join(arena, &names, ", "));
        }
    }
    if (parts.count) {
        draft_set_string(package->draft, "comment", strings_join(arena, &parts, "; "));
    }
    const char *url = source_url(package->metadata);
    if (url) {
        draft_set_string(package->draft, "url", url);
    }
}

static const char *stated_time_limit(Package *package, const Yaml *limits) {
    const char *seconds = yaml_string(limits, "time_limit");
    if (seconds) {
        return seconds;
    }
    Text text = package_read_optional(package, ".timelimit");
    return text.data ? text_copy(package->arena, text_trim(text))
                     : domjudge_value(package, "timelimit");
}

/* Returns the limit on `what`, or `usual` if `written` is NULL. */
static double read_limit(Package *package, const char *what, const char *written, double usual) {
    double amount = written ? kattis_number(written, 0) : usual;
    if (amount <= 0) {
        package_fail(package, NULL, "its %s limit must be a number above 0, but is \"%s\"", what,
                     written);
    }
    return amount;
}

static void add_limits(Package *package) {
    Draft *draft = package->draft;
    const Yaml *limits = yaml_member(package->metadata, "limits");
    const char *stated_time = stated_time_limit(package, limits);
    double seconds = read_limit(package, "time", stated_time, USUAL_TIME_LIMIT_S);
    double memory =
        read_limit(package, "memory", yaml_string(limits, "memory"), USUAL_MEMORY_LIMIT_MB);
    double output =
        read_limit(package, "output", yaml_string(limits, "output"), USUAL_OUTPUT_LIMIT_MB);
    draft_set_limit(draft, "time_limit_ms", 1000 * seconds, LARGEST_TIME_LIMIT_MS);
    draft_set_limit(draft, "memory_limit_mb", memory, LARGEST_MEMORY_LIMIT_MB);
    draft_set_limit(draft, "output_limit_mb", output, LARGEST_OUTPUT_LIMIT_MB);
    if (!stated_time) {
        double multiplier = package->is_legacy ? LEGACY_TIME_MULTIPLIER : TIME_MULTIPLIER;
        multiplier = package_amount(package, limits, "time_multiplier", multiplier);
        draft->time_rule.multiplier = package_amount(
            package, yaml_member(limits, "time_multipliers"), "ac_to_time_limit", multiplier);
        draft->time_rule.step_ms = 1000 * package_amount(package, limits, "time_resolution", 1);
    }
}

static void add_languages(Package *package) {
    Arena *arena = package->arena;
    Strings codes = yaml_words(arena, yaml_member(package->metadata, "languages"));
    if (!codes.count || strings_contain(&codes, "all")) {
        return;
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
    Strings unused = package_list(package, ".");
    LIST_KEEP(name, &unused, !strings_contain(&package->used, *name));
    draft_note_left_out(package->draft, &unused, "judge has no use for it");
    const char *ignored = package_ignored(package);
    if (ignored) {
        draft_note(package->draft, "%s", ignored);
    }
}

static bool read_package(Arena *arena, const ImportSource *source, Drafts *drafts, Error *error) {
    static void (*const steps[])(Package *) = {
        read_metadata,        read_name,        add_statement,       add_limits,
        add_languages,        kattis_add_cases, kattis_add_programs, add_credit,
        kattis_add_overrides, note_other_keys,  note_unused,
    };
    Draft draft = {.arena = arena};
    Package package = {arena,
                       source->name,
                       path_real(arena, source->folder),
                       .draft = &draft,
                       .failure.arena = error->arena,
                       .later_failure.arena = arena};
    if (!package.root) {
        return error_from_errno(error, "cannot read it");
    }
    FOR_EACH_ROW(step, steps) {
        (*step)(&package);
        if (package.failure.cause) {
            *error = package.failure;
            return false;
        }
    }
    LIST_PUSH(arena, drafts, draft);
    return true;
}

const Importer kattis_importer = {"a Kattis package", is_package, read_package};

/* Kattis problem packages, in the legacy format and the later ones: the metadata and the limits. */
#include <string.h>

#include "base/path.h"
#include "import/importer.h"
#include "import/kattis/kattis_package.h"
#include "language/language.h"
#include "suite/problem.h"
#include "value/number.h"

#define METADATA_FILE "problem.yaml"
#define DOMJUDGE_FILE "domjudge-problem.ini"

/* The format leaves these to each judge, and names the last two as typical. */
enum {
    USUAL_TIME_LIMIT_MS = 2000,
    USUAL_MEMORY_LIMIT_MB = 2048,
    USUAL_OUTPUT_LIMIT_MB = 8,
};

/* The format's defaults, from the slowest accepted submission to the time limit. */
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

static bool is_package(const Offer *offer) {
    SCOPED_ARENA(scratch);
    const char *folder = offer->folder;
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
        draft_note(arena, &package->draft, "its format, %s, is read as 2025-09", version);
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

/* The value in a line of DOMjudge's settings, which is KEY = 'VALUE'. */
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

/* A scalar, or of a map the member `key`, or failing that its first. */
static const char *chief_string(const Yaml *node, const char *key) {
    if (!node || !node->is_map) {
        return node ? node->scalar : NULL;
    }
    const char *chief = yaml_string(node, key);
    return chief || !node->items.count ? chief : node->items.items[1]->scalar;
}

/* A person or a source is a name, or a map that has one; and either may come in a list. */
static Strings names_in(Arena *arena, const Yaml *node) {
    Strings names = {0};
    STRINGS_ADD(arena, &names, chief_string(node, "name"));
    for (size_t i = 0; node && !node->is_map && i < node->items.count; i++) {
        STRINGS_ADD(arena, &names, chief_string(node->items.items[i], "name"));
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
            LIST_PUSH(arena, &parts, string_printf(arena, "%s: %s", keys[i], value));
        }
    }
    if (parts.count) {
        const char *credit = strings_join(arena, &parts, "; ");
        draft_set_string(arena, &package->draft, "comment", text_of(credit));
    }
    const char *url = source_url(package->metadata);
    if (url) {
        draft_set_string(arena, &package->draft, "url", text_of(url));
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
    package->draft.time_rule = (TimeRule){.multiplier = multiplier, .step_ms = 1000 * seconds};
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
        Text written = text_of(limits[i].written);
        double amount = number_is_decimal(written) ? number_to_double(written) : 0;
        if (limits[i].written && amount <= 0) {
            return error_set(package->error, "its %s limit must be a number above 0, but is \"%s\"",
                             limits[i].name, limits[i].written);
        }
        amount = limits[i].written ? amount * limits[i].scale : limits[i].usual;
        draft_set_limit(package->arena, &package->draft, limits[i].key, amount, limits[i].largest);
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
        draft_set_strings(arena, &package->draft, "languages", &names);
    } else {
        draft_note(arena, &package->draft, "judge has none of its languages (%s), and allows all",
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
    if (package_use_folder(package, (const char *[]){"static_validator", NULL})) {
        draft_note(
            arena, &package->draft,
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
    draft_note_left_out(arena, &package->draft, &unused, "judge has no use for it");
    const char *ignored = package_ignored(package);
    if (ignored) {
        draft_note(arena, &package->draft, "%s", ignored);
    }
}

static bool read_package(Arena *arena, const Offer *offer, Drafts *drafts, Error *error) {
    Package package = {arena, offer->name, path_real(arena, offer->folder), .error = error};
    if (!package.root) {
        return error_from_errno(error, "cannot read it");
    }
    if (!read_metadata(&package)) {
        return false;
    }
    const char *title = chief_string(yaml_member(package.metadata, "name"), "en");
    package.draft.name = text_of(title).size ? title : domjudge_value(&package, "name");
    if (!kattis_add_statement(&package)) {
        return false;
    }
    if (text_of(package.draft.name).size) {
        draft_set_string(arena, &package.draft, "title", text_of(package.draft.name));
    }
    if (!add_limits(&package) || !add_languages(&package) || !kattis_add_cases(&package) ||
        !kattis_add_comparison(&package) || !kattis_add_programs(&package)) {
        return false;
    }
    add_credit(&package);
    kattis_add_overrides(&package);
    note_other_keys(&package);
    note_unused(&package);
    LIST_PUSH(arena, drafts, package.draft);
    return true;
}

const Importer kattis_importer = {"a Kattis package", is_package, read_package};

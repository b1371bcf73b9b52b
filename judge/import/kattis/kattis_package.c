#include "import/kattis/kattis_package.h"

#include <math.h>
#include <string.h>

#include "base/document.h"
#include "base/path.h"
#include "import/text_search.h"
#include "suite/layout.h"
#include "value/number.h"

/* Returns the path as messages show it. */
static const char *package_shown(const Package *package, const char *path) {
    return path_join(package->arena, package->name, path);
}

Error *package_error(Package *package) {
    return package->failure.cause ? &package->later_failure : &package->failure;
}

void package_fail(Package *package, const char *path, const char *format, ...) {
    Error *error = package_error(package);
    va_list arguments;
    va_start(arguments, format);
    error_set(error, "%s", string_vprintf(package->arena, format, arguments));
    va_end(arguments);
    error->place = path ? path_join(error->arena, package->name, path) : NULL;
}

bool package_is(const Package *package, const char *kind) {
    return strings_contain(&package->kinds, kind);
}

const char *package_find(Package *package, const char *path) {
    const char *whole = path_join(package->arena, package->root, path);
    const char *real = path_real(package->arena, whole);
    if (real && path_below(package->root, real)) {
        return real;
    }
    if (path_is_link(whole)) {
        draft_note(package->draft, "%s is left out: it is a link to nothing inside the package",
                   path);
    }
    return NULL;
}

const char *package_file(Package *package, const char *path) {
    const char *real = package_find(package, path);
    return real && path_is_file(real) ? real : NULL;
}

bool package_has_folder(Package *package, const char *path) {
    const char *real = package_find(package, path);
    return real && path_is_folder(real);
}

const char *package_use_folder(Package *package, const char *name, const char *other_name) {
    if (!package_has_folder(package, name)) {
        return other_name ? package_use_folder(package, other_name, NULL) : NULL;
    }
    LIST_PUSH(package->arena, &package->used, name);
    return name;
}

Strings package_list(Package *package, const char *folder) {
    Arena *arena = package->arena;
    const char *real = folder && !package->failure.cause ? package_find(package, folder) : NULL;
    Strings names = real ? layout_names_in(arena, real) : (Strings){0};
    Strings paths = {0};
    FOR_EACH(name, &names) {
        /* The format says to ignore a file or folder with any other name. */
        bool is_legal =
            **name != '-' && !text_skip_leading(text_of(*name), NAME_CHARACTERS ".-").size;
        Strings *list = is_legal ? &paths : &package->ignored;
        LIST_PUSH(arena, list, path_join(arena, folder, *name));
    }
    return paths;
}

const char *package_ignored(Package *package) {
    if (!package->ignored.count) {
        return NULL;
    }
    strings_sort_unique(&package->ignored);
    return string_printf(package->arena,
                         "left out, as Kattis ignores a name that starts with - or has a character "
                         "outside A-Za-z0-9_.-: %s",
                         strings_join(package->arena, &package->ignored, ", "));
}

double package_amount(Package *package, const Yaml *map, const char *key, double otherwise) {
    const char *written = yaml_string(map, key);
    double amount = yaml_member(map, key) ? kattis_number(written, 0) : otherwise;
    if (amount <= 0 || !isfinite(amount)) {
        package_fail(package, NULL, "its %s must be a number above 0, but is \"%s\"", key,
                     written ? written : "");
    }
    return amount;
}

void package_note_other_keys(Package *package, const Yaml *map, const char *known,
                             const char *place) {
    Strings others = {0};
    for (size_t i = 0; map && map->is_map && i < map->items.count; i += 2) {
        const char *key = map->items.items[i]->scalar;
        if (key && strcmp(key, "<<") != 0 && !text_is_one_of(text_of(key), known)) {
            LIST_PUSH(package->arena, &others, key);
        }
    }
    draft_note_left_out(package->draft, &others,
                        string_printf(package->arena, "judge does not use this key of %s", place));
}

/* Returns the value of "NAME" or "NAME.VARIANT", or NULL. */
static const char *constant_value(const Package *package, Text name) {
    SCOPED_ARENA(scratch);
    Text variant = name;
    text_split(&variant, '.', &name);
    const Yaml *constants = yaml_member(package->metadata, "constants");
    const Yaml *constant = yaml_member(constants, text_copy(&scratch, name));
    if (constant && constant->scalar) {
        return !variant.size || text_is(variant, "value") ? constant->scalar : NULL;
    }
    return yaml_string(constant, variant.size ? text_copy(&scratch, variant) : "value");
}

Text package_fill(const Package *package, Text text, const char *open, const char *close) {
    Text rest = text;
    Buffer filled = {.arena = package->arena};
    for (const char *start = text_find(rest, open); start; start = text_find(rest, open)) {
        Text after = text_from(rest, start + strlen(open));
        Text name = {after.data, 0};
        while (name.size < after.size &&
               (is_word_character(name.data[name.size]) || name.data[name.size] == '.')) {
            name.size++;
        }
        after = text_skip(after, name.size);
        const char *value = text_starts_with(after, close) ? constant_value(package, name) : NULL;
        buffer_add(&filled, text_between(rest.data, value ? start : start + 1));
        buffer_add(&filled, text_of(value));
        rest = value ? text_skip(after, strlen(close)) : text_from(rest, start + 1);
    }
    buffer_add(&filled, rest);
    return (Text){buffer_string(&filled), filled.size};
}

static Text read_file(Package *package, const char *path, Error *error) {
    const char *name = package_shown(package, path);
    const char *found = package_file(package, path);
    Document document;
    bool is_read = false;
    if (!found) {
        error_in_file(error, name, "it is not a file inside the package");
    } else if (layout_is_source(path)) {
        is_read = document_read_source(package->arena, found, name, &document, error);
    } else {
        is_read = document_read(package->arena, found, name, &document, error);
    }
    return is_read ? package_fill(package, document.text, "{{", "}}") : (Text){0};
}

Text package_read(Package *package, const char *path) {
    Text text = read_file(package, path, package_error(package));
    return text.data ? text : text_of("");
}

Text package_read_optional(Package *package, const char *path) {
    return read_file(package, path, &package->later_failure);
}

const Yaml *package_read_yaml(Package *package, const char *path) {
    const Yaml *yaml = NULL;
    if (package_file(package, path)) {
        Text text = package_read(package, path);
        yaml_read(package->arena, package_shown(package, path), text, &yaml,
                  package_error(package));
    }
    return yaml;
}

const Language *kattis_language(const char *code) {
    for (const Language *const *language = languages; *language; language++) {
        if (text_is_one_of(text_of(code), (*language)->kattis_names)) {
            return *language;
        }
    }
    return language_named(text_of(code));
}

const Yaml *data_setting(const DataNode *node, const char *key, const char *other_key) {
    for (; node; node = node->parent) {
        const Yaml *found = yaml_member(node->settings, key);
        if (!found && other_key) {
            found = yaml_member(node->settings, other_key);
        }
        if (found) {
            return found;
        }
    }
    return NULL;
}

bool data_is_secret_root(const DataNode *node) {
    return strcmp(node->path, "data/secret") == 0;
}

double kattis_number(const char *written, double otherwise) {
    Text text = text_of(written);
    return number_is_decimal(text) ? number_to_double(text) : otherwise;
}

bool data_has_full_feedback(const DataNode *node, bool is_sample) {
    const Yaml *setting = data_setting(node, "full_feedback", NULL);
    Text value = text_of(setting ? setting->scalar : NULL);
    return setting ? text_is_one_of(value, "true True TRUE yes Yes YES on On ON") : is_sample;
}

const Strings *package_usual_flags(const Package *package) {
    const PackageCase *secret = LIST_FIND(test, &package->cases, !test->is_sample);
    return secret ? &secret->flags : &package->cases.items[0].flags;
}

bool package_flags_equal(const Strings *a, const Strings *b) {
    bool are_same = a->count == b->count;
    for (size_t i = 0; are_same && i < a->count; i++) {
        are_same = strcmp(a->items[i], b->items[i]) == 0;
    }
    return are_same;
}

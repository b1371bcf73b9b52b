#include "import/kattis_package.h"

#include <string.h>

#include "base/document.h"
#include "base/path.h"
#include "suite/layout.h"

const char *package_shown(const Package *package, const char *path) {
    return path_join(package->arena, package->name, path);
}

const char *package_find(Package *package, const char *path) {
    const char *whole = path_join(package->arena, package->root, path);
    const char *real = path_real(package->arena, whole);
    if (real && path_below(package->root, real)) {
        return real;
    }
    if (path_is_link(whole)) {
        draft_note(package->arena, &package->draft,
                   "%s is left out: it is a link to nothing inside the package", path);
    }
    return NULL;
}

bool package_has_file(Package *package, const char *path) {
    const char *real = package_find(package, path);
    return real && path_is_file(real);
}

bool package_has_folder(Package *package, const char *path) {
    const char *real = package_find(package, path);
    return real && path_is_folder(real);
}

const char *package_use_folder(Package *package, const char *const *names) {
    for (; *names; names++) {
        if (package_has_folder(package, *names)) {
            LIST_PUSH(package->arena, &package->used, *names);
            return *names;
        }
    }
    return NULL;
}

Strings package_list(Package *package, const char *folder) {
    const char *real = folder ? package_find(package, folder) : NULL;
    Strings paths = real ? layout_names_in(package->arena, real) : (Strings){0};
    FOR_EACH(path, &paths) {
        *path = path_join(package->arena, folder, *path);
    }
    return paths;
}

/* `name` is "limit" or "limit.variant". */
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

static Text fill_constants(const Package *package, Text rest) {
    Buffer filled = {.arena = package->arena};
    for (const char *open = text_find(rest, "{{"); open; open = text_find(rest, "{{")) {
        const char *end = open + strlen("{{");
        while (is_word_character(*end) || *end == '.') {
            end++;
        }
        bool is_closed = text_starts_with(text_between(end, text_end(rest)), "}}");
        const char *value =
            is_closed ? constant_value(package, text_between(open + strlen("{{"), end)) : NULL;
        buffer_add(&filled, text_between(rest.data, value ? open : open + 1));
        buffer_add_string(&filled, value ? value : "");
        rest = text_between(value ? end + strlen("}}") : open + 1, text_end(rest));
    }
    buffer_add(&filled, rest);
    return (Text){buffer_string(&filled), filled.size};
}

bool package_read(Package *package, const char *path, Text *text) {
    const char *name = package_shown(package, path);
    Document document;
    if (!package_has_file(package, path)) {
        return error_in_file(package->error, name, "it is no file inside the package");
    }
    if (!document_read(package->arena, package_find(package, path), name, &document,
                       package->error)) {
        return false;
    }
    bool has_constants = yaml_member(package->metadata, "constants") != NULL;
    *text = has_constants ? fill_constants(package, document.text) : document.text;
    return true;
}

bool package_read_yaml(Package *package, const char *path, const Yaml **yaml) {
    Text text = {0};
    *yaml = NULL;
    return !package_has_file(package, path) ||
           (package_read(package, path, &text) &&
            yaml_read(package->arena, package_shown(package, path), text, yaml, package->error));
}

const Language *kattis_language(const char *code) {
    return language_named(text_of(strcmp(code, "python3") == 0 ? "python" : code));
}

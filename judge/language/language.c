#include "language/language.h"

#include "base/embedded.h"
#include "base/path.h"

extern const Language language_c;
extern const Language language_cpp;
extern const Language language_python;
extern const Language language_javascript;
extern const Language language_typescript;
extern const Language language_java;
extern const Language language_rust;
extern const Language language_go;

const Language *const languages[] = {
    &language_c,          &language_cpp,        &language_python,
    &language_javascript, &language_typescript, &language_java,
    &language_rust,       &language_go,         NULL,
};

const Language *language_named(Text name) {
    for (const Language *const *language = languages; *language; language++) {
        if (text_is_any_case(name, (*language)->name)) {
            return *language;
        }
    }
    return NULL;
}

const Language *language_of_file(const char *path) {
    Text extension = text_of(path_extension(path));
    for (const Language *const *language = languages; *language; language++) {
        for (const char *const *known = (*language)->extensions; *known; known++) {
            if (text_is_any_case(extension, *known)) {
                return *language;
            }
        }
    }
    return NULL;
}

Strings language_names(Arena *arena) {
    Strings names = {0};
    for (const Language *const *language = languages; *language; language++) {
        LIST_PUSH(arena, &names, (*language)->name);
    }
    return names;
}

Readings readings_as_declared(Arena *arena, const Function *function) {
    Readings readings = {0};
    Parameters parameters = {0};
    FOR_EACH(declared, &function->parameters) {
        LIST_PUSH(arena, &parameters, (Parameter){declared->name, declared->type});
    }
    size_t required = parameters.count;
    while (required && function->parameters.items[required - 1].is_optional) {
        required--;
    }
    for (size_t count = required; count <= parameters.count; count++) {
        Signature signature = {function->name, {parameters.items, count}, function->result.type};
        LIST_PUSH(arena, &readings, (Reading){.signature = signature});
    }
    return readings;
}

const NamedFile *named_file(const NamedFiles *files, const char *name) {
    FOR_EACH(file, files) {
        if (text_is(text_of(file->name), name)) {
            return file;
        }
    }
    return NULL;
}

const char *file_as_argument(Arena *arena, const char *name) {
    return is_word_character(name[0]) ? name : string_printf(arena, "./%s", name);
}

void recipe_add_file(Arena *arena, Recipe *recipe, const char *name, Text content) {
    LIST_PUSH(arena, &recipe->files, (NamedFile){name, content});
}

void recipe_add_source(Arena *arena, Recipe *recipe, const Source *source,
                       const char *staged_name) {
    recipe_add_file(arena, recipe, staged_name, source->text);
    FOR_EACH(local, &source->locals) {
        recipe_add_file(arena, recipe, local->name, local->content);
    }
}

void recipe_add_driver_in(Arena *arena, Recipe *recipe, const char *folder, const char *path) {
    Text content = embedded_text(path_join(arena, "language", path));
    recipe_add_file(arena, recipe, path_join(arena, folder, path_name(path)), content);
}

void recipe_add_driver(Arena *arena, Recipe *recipe, const char *path) {
    recipe_add_driver_in(arena, recipe, ".", path);
}

void recipe_add_step(Arena *arena, Recipe *recipe, Strings command) {
    LIST_PUSH(arena, &recipe->steps, (Step){.command = command});
}

bool job_supplies_type(const Job *job, const char *name) {
    return !job->strict.is_on ||
           (job->strict.has_list_node && text_is(text_of(name), "ListNode")) ||
           (job->strict.has_tree_node && text_is(text_of(name), "TreeNode"));
}

Text language_tidy(Arena *arena, const Language *language, Text output) {
    return text_trim(language->tidy_diagnostics ? language->tidy_diagnostics(arena, output)
                                                : output);
}

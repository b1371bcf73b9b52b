#include "language/recipe.h"

#include <string.h>

#include "base/embedded.h"
#include "base/path.h"
#include "language/language.h"

bool job_has_shape(const Job *job, const Shape *shape) {
    if (shape->is_nested) {
        return strings_contain(&job->source->words, shape->class_name) ||
               plan_has_shape(job->plan, shape);
    }
    return shape_is_common(shape) || shape == job->source->outline.node_shape;
}

bool job_supplies_type(const Job *job, const char *name) {
    const Shape *shape = text_is_one_of(text_of(name), "Node _Node")
                             ? job->source->outline.node_shape
                             : shape_of_class(text_of(name));
    return !job->strict.is_on || (shape && job->strict.shape_bits >> (shape - shape_table) & 1);
}

void recipe_add_file(Arena *arena, Recipe *recipe, const char *name, Text content) {
    LIST_PUSH(arena, &recipe->files, (NamedFile){name, content});
}

void recipe_add_step(Arena *arena, Recipe *recipe, Strings command) {
    LIST_PUSH(arena, &recipe->steps, (RecipeStep){.command = command});
}

void recipe_add_source(Arena *arena, Recipe *recipe, const Job *job, const char *ending) {
    Text text = job->source->text;
    recipe_add_file(arena, recipe, job->language->staged_name,
                    text_insert(arena, text, text.size, ending));
    LIST_ADD_ALL(arena, &recipe->files, &job->source->locals);
}

void recipe_add_driver(Arena *arena, Recipe *recipe, const char *path) {
    Text content = embedded_text(path_join(arena, "language", path));
    recipe_add_file(arena, recipe, path_name(path), content);
}

Strings recipe_add_driver_folder(Arena *arena, Recipe *recipe, const char *folder,
                                 const char *extension, const char *destination) {
    const char *embedded_folder = path_join(arena, "language", folder);
    Strings names = {0};
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        const char *name = path_below(embedded_folder, file->path);
        if (name && !strchr(name, '/') && strcmp(path_extension(name), extension) == 0) {
            name = path_join(arena, destination, name);
            recipe_add_file(arena, recipe, name, text_between(file->start, file->end));
            LIST_PUSH(arena, &names, name);
        }
    }
    return names;
}

const char *file_as_argument(Arena *arena, const char *name) {
    return is_word_character(name[0]) ? name : string_printf(arena, "./%s", name);
}

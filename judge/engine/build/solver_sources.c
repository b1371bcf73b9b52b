#include "engine/build/solver_sources.h"

#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "engine/build/library_imports.h"
#include "suite/layout.h"

enum {
    SOURCE_BYTES_LIMIT = 16 << 20
};

typedef struct SourceLoader {
    Arena *arena;
    SolverSources sources;
    const Language *language;
    const char *folder; /* the solver's, as a real path */
    bool owns_folder;
    const char *own_name; /* of the solver's file in that folder */
    Strings parts;        /* the other sources in a folder that it owns */
    Source *source;       /* the one that files are being added to */
    Strings imported;     /* the locals that another file imports */
    Error *error;
} SourceLoader;

static SourceLoader loader_start(Arena *arena, const SolverSources *sources, Source *source,
                                 Error *error) {
    const SourceFile *file = sources->file;
    const char *folder = path_folder(arena, file->path);
    const char *real = path_real(arena, folder);
    return (SourceLoader){
        .arena = arena,
        .sources = {file, sources->support, sources->needs_program, .tools = sources->tools,
                    .libraries = sources->libraries},
        .language = file->language,
        .folder = real ? real : folder,
        .owns_folder = file->owns_folder,
        .own_name = path_name(file->path),
        .source = source,
        .error = error,
    };
}

static bool read_source(Arena *arena, const char *path, const char *name, Text *text,
                        Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > SOURCE_BYTES_LIMIT) {
        return error_in_file(error, name, "it is larger than %d MB, the most for a source file",
                             SOURCE_BYTES_LIMIT >> 20);
    }
    Document document = {0};
    bool is_read = document_read_source(arena, path, name, &document, error);
    *text = document.text;
    return is_read;
}

bool support_files_read(Arena *arena, const SupportFiles *files, NamedFiles *support,
                        Error *error) {
    FOR_EACH(given, files) {
        NamedFile file = {.name = given->name};
        if (!read_source(arena, given->path, given->name, &file.content, error)) {
            return false;
        }
        LIST_PUSH(arena, support, file);
    }
    return true;
}

Source source_of_text(Arena *arena, const Language *language, Text text) {
    Source source = {.text = text, .outline = language_outline(arena, language, text)};
    strings_add_all(arena, &source.words, &source.outline.words);
    strings_add_all(arena, &source.imports, &source.outline.imports);
    return source;
}

static Outline outline_of(const SourceLoader *loader, const NamedFile *file) {
    return language_outline(loader->arena, loader->language, file->content);
}

static bool is_of_language(const SourceLoader *loader, const char *name) {
    return language_of_file(name) == loader->language;
}

/* Returns the path without "." and "..", or NULL if it is absolute or leads out of its folder. */
static const char *inner_name(Arena *arena, const char *path) {
    const char *name = path_normal(arena, path);
    return name[0] == '/' || path_below("..", name) ? NULL : name;
}

/* Following imports. */

static bool add_imports(SourceLoader *loader, const Outline *outline, const char *folder,
                        bool is_support);

/* Adds a local and all that it imports, unless the source has one of that name already. */
static bool add_local(SourceLoader *loader, NamedFile file, bool is_support) {
    Arena *arena = loader->arena;
    Source *source = loader->source;
    if (named_file(&source->locals, file.name)) {
        return true;
    }
    if (source->locals.count >= LOCAL_FILE_LIMIT) {
        return error_set(loader->error, "a solver may use at most %d local files",
                         LOCAL_FILE_LIMIT);
    }
    LIST_PUSH(arena, &source->locals, file);
    Outline outline = outline_of(loader, &file);
    strings_add_all(arena, &source->words, &outline.words);
    strings_add_all(arena, &source->imports, &outline.imports);
    const char *folder = path_folder(arena, file.name);
    const char *own_folder = path_join(arena, folder, path_stem(arena, file.name));
    return add_imports(loader, &outline, folder, is_support) &&
           (!loader->language->nests_modules ||
            add_imports(loader, &outline, own_folder, is_support));
}

/* Adds the file at `path`, if it exists in the solver's folder. */
static bool add_own_file(SourceLoader *loader, const char *import, const char *path) {
    Arena *arena = loader->arena;
    const char *name = inner_name(arena, path);
    const char *real = path_real(arena, path_join(arena, loader->folder, path));
    if (!real || !path_is_file(real)) {
        return true;
    }
    if (!name || !path_below(loader->folder, real) || !layout_is_source(real)) {
        strings_add_once(arena, &loader->sources.refused_imports, import);
        return true;
    }
    if (strcmp(name, loader->language->staged_name) == 0) {
        return true;
    }
    strings_add_once(arena, &loader->imported, name);
    /* The problem's header replaces a solver's copy of it, wherever that copy lies. */
    const NamedFile *given =
        language_of_file(name) ? NULL : named_file(&loader->sources.support, path_name(name));
    NamedFile file = {name, given ? given->content : text_of("")};
    return named_file(&loader->source->locals, name) ||
           ((given || read_source(arena, real, name, &file.content, loader->error)) &&
            add_local(loader, file, given != NULL));
}

/* Adds one file that an import may mean. A support file is found before the solver's own. */
static bool add_candidate(SourceLoader *loader, const char *import, const char *path,
                          bool is_support) {
    const char *name = inner_name(loader->arena, path);
    const NamedFile *given = name ? named_file(&loader->sources.support, name) : NULL;
    if (given) {
        strings_add_once(loader->arena, &loader->imported, name);
        return add_local(loader, *given, true);
    }
    /* In a folder of many solvers, the problem's main file must not import another one's work. */
    bool may_be_another_solver = is_support && !loader->owns_folder && language_of_file(path);
    return may_be_another_solver || add_own_file(loader, import, path);
}

/* Adds what a file in `folder` imports. It looks both beside that file and beside the solver. */
static bool add_imports(SourceLoader *loader, const Outline *outline, const char *folder,
                        bool is_support) {
    bool is_in_subfolder = strcmp(folder, ".") != 0;
    FOR_EACH(import, &outline->imports) {
        Strings candidates = language_import_paths(loader->arena, loader->language, *import);
        FOR_EACH(candidate, &candidates) {
            const char *beside = path_join(loader->arena, folder, *candidate);
            if (!add_candidate(loader, *import, beside, is_support) ||
                (is_in_subfolder && !add_candidate(loader, *import, *candidate, is_support))) {
                return false;
            }
        }
    }
    return true;
}

/* Finding the solver's own files. */

static bool is_replaced_by_support(const SourceLoader *loader, const char *name) {
    return LIST_ANY(given, &loader->sources.support,
                    strcmp(given->name, name) == 0 ||
                        text_is_any_case(text_of(path_name(name)), given->name));
}

static bool read_own(const SourceLoader *loader, const char *name, Text *text) {
    const char *path = path_join(loader->arena, loader->folder, name);
    return read_source(loader->arena, path, name, text, loader->error);
}

static void list_parts(SourceLoader *loader) {
    loader->parts = layout_sources_below(loader->arena, loader->folder);
    LIST_KEEP(name, &loader->parts,
              is_of_language(loader, *name) && strcmp(*name, loader->own_name) != 0 &&
                  !is_replaced_by_support(loader, *name) &&
                  !text_starts_with(text_of(*name), "judge_"));
}

/* A folder with a whole project in it has a copy of the problem's main file. If that copy was named
 * as the solver, another of the folder's files is taken in its place. */
static bool read_solver(SourceLoader *loader, Text *text) {
    Arena *arena = loader->arena;
    const SourceFile *file = loader->sources.file;
    Strings *parts = &loader->parts;
    if (parts->count == 0 || !is_replaced_by_support(loader, loader->own_name)) {
        loader->sources.solver_name = file->name;
        *text = file->text;
        return text->data || read_source(arena, file->path, file->name, text, loader->error);
    }
    size_t chosen = 0;
    while (chosen + 1 < parts->count && strchr(parts->items[chosen], '/')) {
        chosen++;
    }
    loader->own_name = parts->items[chosen];
    parts->items[chosen] = parts->items[--parts->count];
    strings_sort(parts);
    loader->sources.solver_name =
        path_join(arena, path_folder(arena, file->name), loader->own_name);
    return read_own(loader, loader->own_name, text);
}

/* Finding the support's main file, and the name by which it imports the solver. */

/* Returns the shortest name of a source file that an import may mean. Returns NULL if it means
 * none, or one of the support's. */
static const char *file_asked_for(const SourceLoader *loader, const char *import) {
    Strings candidates = language_import_paths(loader->arena, loader->language, import);
    const char *shortest = NULL;
    FOR_EACH(candidate, &candidates) {
        const char *name = inner_name(loader->arena, *candidate);
        if (name && named_file(&loader->sources.support, name)) {
            return NULL;
        }
        if (name && is_of_language(loader, name) &&
            (!shortest || strlen(name) < strlen(shortest))) {
            shortest = name;
        }
    }
    return shortest;
}

/* Returns the file that a support file imports as the solver, or NULL. That is the one with the
 * solver's name, or else the first that neither a library nor a file in the folder provides. */
static const char *module_asked_for(const SourceLoader *loader, const Outline *outline) {
    const Language *language = loader->language;
    const char *missing = NULL;
    const char *present = NULL;
    FOR_EACH(import, &outline->imports) {
        const char *name = file_asked_for(loader, *import);
        if (name && text_is_any_case(text_of(name), loader->own_name)) {
            return name;
        }
        if (name && !libraries_have_import(&loader->sources.libraries, language, *import) &&
            !(language->is_library && language->is_library(loader->sources.tools, *import))) {
            bool exists = path_exists(path_join(loader->arena, loader->folder, name));
            const char **first = exists ? &present : &missing;
            *first = *first ? *first : name;
        }
    }
    /* In a folder of many solvers, a file of that name is only another of them. */
    return missing || loader->owns_folder ? missing : present;
}

static bool uses_solver(const SourceLoader *loader, const Outline *outline) {
    if (loader->language->linking != LINK_CLASSES) {
        return module_asked_for(loader, outline) != NULL;
    }
    return LIST_ANY(name, &loader->source->outline.classes,
                    strings_contain(&outline->imports, *name));
}

/* Where each file may have a `main`, a library may have one just to test itself. So there it counts
 * only if it uses the solver, or if a program is needed and the solver is not one. */
static bool drives_solver(const SourceLoader *loader, const NamedFile *file) {
    Outline outline = outline_of(loader, file);
    bool lacks_main = loader->sources.needs_program && !loader->source->outline.is_program;
    return outline.is_program && (loader->language->linking == LINK_ONE_MAIN || lacks_main ||
                                  uses_solver(loader, &outline));
}

bool support_file_is_named_main(Arena *arena, const Language *language, const NamedFile *file) {
    return text_is_any_case(text_of(path_stem(arena, file->name)), "main") &&
           (language->linking == LINK_NOTHING ||
            language_outline(arena, language, file->content).is_program);
}

static const NamedFile *find_main(const SourceLoader *loader) {
    const NamedFiles *support = &loader->sources.support;
    const NamedFile *named =
        LIST_FIND(file, support,
                  is_of_language(loader, file->name) &&
                      support_file_is_named_main(loader->arena, loader->language, file));
    return named ? named
                 : LIST_FIND(file, support,
                             is_of_language(loader, file->name) && drives_solver(loader, file));
}

/* Returns NULL if the solver is linked with the main file, and not imported by it. */
static const char *choose_module(const SourceLoader *loader, const NamedFile *main) {
    Outline outline = outline_of(loader, main);
    if (loader->language->linking != LINK_NOTHING) {
        return loader->language->includes_text ? module_asked_for(loader, &outline) : NULL;
    }
    const char *module = module_asked_for(loader, &outline);
    FOR_EACH(file, &loader->sources.support) {
        if (!module && file != main && is_of_language(loader, file->name)) {
            outline = outline_of(loader, file);
            module = module_asked_for(loader, &outline);
        }
    }
    return module ? module : loader->own_name;
}

/* Linking. */

/* A file that another includes is compiled as a part of that one, so it is not a unit. */
static void drop_included_units(const SourceLoader *loader) {
    if (loader->language->linking != LINK_CLASSES) {
        LIST_KEEP(name, &loader->source->units, !strings_contain(&loader->imported, *name));
    }
}

static bool link_support(SourceLoader *loader, const NamedFile *left_out) {
    Source *source = loader->source;
    FOR_EACH(file, &loader->sources.support) {
        if (file != left_out && is_of_language(loader, file->name)) {
            LIST_PUSH(loader->arena, &source->units, file->name);
            if (!add_local(loader, *file, true)) {
                return false;
            }
        }
    }
    drop_included_units(loader);
    source->given_units = source->units.count;
    return true;
}

static bool link_parts(SourceLoader *loader) {
    Source *source = loader->source;
    FOR_EACH(name, &loader->parts) {
        NamedFile part = {.name = *name};
        if (!read_own(loader, *name, &part.content) || !add_local(loader, part, false)) {
            return false;
        }
        LIST_PUSH(loader->arena, &source->units, *name);
        if (!source->outline.is_program && outline_of(loader, &part).is_program) {
            source->outline.is_program = true;
            source->main_name = *name;
        }
    }
    drop_included_units(loader);
    return true;
}

/* The copy has lists of its own, so the original's may grow. */
static Source *source_copy(Arena *arena, const Source *source) {
    Source *copy = ARENA_NEW(arena, Source);
    *copy = (Source){source->text, source->outline, .given_units = source->given_units,
                     .main_name = source->main_name};
    LIST_ADD_ALL(arena, &copy->locals, &source->locals);
    strings_add_all(arena, &copy->words, &source->words);
    strings_add_all(arena, &copy->imports, &source->imports);
    strings_add_all(arena, &copy->units, &source->units);
    return copy;
}

/* Call it last, since a solver's own files come before a library's. Returns true. */
static bool follow_libraries(const SourceLoader *loader, Source *source) {
    if (source) {
        source_follow_libraries(loader->arena, source, loader->language,
                                &loader->sources.libraries);
    }
    return true;
}

static bool link_all(SourceLoader *loader) {
    Source *source = loader->source;
    source->main_name = loader->sources.main_name;
    if (!link_support(loader, NULL)) {
        return false;
    }
    Source *unaided = loader->parts.count ? source_copy(loader->arena, source) : NULL;
    follow_libraries(loader, unaided);
    if (!link_parts(loader)) {
        return false;
    }
    /* If one of the parts has the `main`, the solver is not whole without them. */
    loader->sources.unaided = source->main_name == loader->sources.main_name ? unaided : NULL;
    return true;
}

static bool let_main_drive(SourceLoader *loader, const NamedFile *main, const char *module) {
    NamedFile solver = {module, loader->source->text};
    Source *driven = loader->source = ARENA_NEW(loader->arena, Source);
    *driven = source_of_text(loader->arena, loader->language, main->content);
    driven->is_support_main = true;
    loader->sources.driven = driven;
    loader->sources.module_name = module;
    return add_local(loader, solver, false) && add_imports(loader, &driven->outline, ".", true) &&
           (loader->language->linking == LINK_NOTHING ||
            (link_support(loader, main) && link_parts(loader))) &&
           follow_libraries(loader, driven);
}

static bool load(SourceLoader *loader) {
    Source *source = loader->source = &loader->sources.source;
    if (loader->owns_folder) {
        list_parts(loader);
    }
    Text text = {0};
    if (!read_solver(loader, &text)) {
        return false;
    }
    *source = source_of_text(loader->arena, loader->language, text);
    if (!add_imports(loader, &source->outline, path_folder(loader->arena, loader->own_name),
                     false)) {
        return false;
    }
    const NamedFile *main = find_main(loader);
    const char *module = main ? choose_module(loader, main) : NULL;
    loader->sources.main_name = main ? main->name : NULL;
    source->outline.is_program |= main != NULL;
    if (module) {
        return let_main_drive(loader, main, module);
    }
    return loader->language->linking == LINK_NOTHING || link_all(loader);
}

bool solver_sources_load(Arena *arena, SolverSources *sources, Error *error) {
    SourceLoader loader = loader_start(arena, sources, NULL, error);
    bool is_loaded = load(&loader) && follow_libraries(&loader, &loader.sources.source);
    *sources = loader.sources;
    return is_loaded;
}

bool source_load(Arena *arena, const SourceFile *file, Source *source) {
    SolverSources sources = {.file = file};
    bool is_loaded = solver_sources_load(arena, &sources, &(Error){.arena = arena});
    *source = sources.source;
    return is_loaded;
}

bool solver_sources_support_alone(Arena *arena, const SolverSources *sources, const char *name,
                                  Source *source) {
    SourceLoader loader = loader_start(arena, sources, source, &(Error){.arena = arena});
    const Language *language = loader.language;
    if (language->linking == LINK_NOTHING) {
        *source = source_of_text(arena, language, named_file(&sources->support, name)->content);
        return is_of_language(&loader, name) && follow_libraries(&loader, source);
    }
    const char *nothing = language->includes_text ? "typedef int judge_nothing;\n" : "";
    *source = source_of_text(arena, language, text_of(nothing));
    return link_support(&loader, NULL) && source->units.count > 0 &&
           follow_libraries(&loader, source) &&
           (!language->includes_text ||
            LIST_ALL(import, &source->imports,
                     **import == '<' || named_file(&sources->support, path_name(*import))));
}

bool solver_sources_support_imported(Arena *arena, const SolverSources *sources, const char *name,
                                     Source *source) {
    SourceLoader loader = loader_start(arena, sources, source, &(Error){.arena = arena});
    loader.owns_folder = false;
    *source =
        source_of_text(arena, loader.language, text_of(loader.language->import_line(arena, name)));
    return add_imports(&loader, &source->outline, ".", true) && follow_libraries(&loader, source);
}

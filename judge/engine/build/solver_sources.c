#include "engine/build/solver_sources.h"

#include <string.h>

#include "base/path.h"
#include "engine/build/sources.h"
#include "suite/layout.h"

typedef struct Assembler {
    Arena *arena;
    const AssemblyOrder *order;
    const Language *language;
    Gatherer gatherer;
    const char *own_name; /* of the solver's file in its folder */
    Text own_text;
    Strings parts; /* the other sources in a folder that it owns */
    const NamedFile *main;
} Assembler;

static bool is_of_language(const Assembler *assembler, const char *name) {
    return language_of_file(name) == assembler->language;
}

static bool read_support(Assembler *assembler) {
    Gatherer *gatherer = &assembler->gatherer;
    FOR_EACH(given, &assembler->order->support) {
        NamedFile file = {.name = given->name};
        if (!source_read(assembler->arena, given->path, given->name, &file.content,
                         gatherer->error)) {
            return false;
        }
        LIST_PUSH(assembler->arena, &gatherer->support, file);
    }
    return true;
}

static bool is_replaced(const Assembler *assembler, const char *name) {
    FOR_EACH(given, &assembler->gatherer.support) {
        if (strcmp(given->name, name) == 0 ||
            text_is_any_case(text_of(path_name(name)), given->name)) {
            return true;
        }
    }
    return false;
}

static bool read_own(const Assembler *assembler, const char *name, Text *text) {
    const Gatherer *gatherer = &assembler->gatherer;
    const char *path = path_join(assembler->arena, gatherer->folder, name);
    return source_read(assembler->arena, path, name, text, gatherer->error);
}

static void list_parts(Assembler *assembler) {
    Strings names = layout_sources_below(assembler->arena, assembler->gatherer.folder);
    FOR_EACH(name, &names) {
        bool is_taken = strcmp(*name, assembler->own_name) == 0 || is_replaced(assembler, *name) ||
                        text_starts_with(text_of(*name), "judge_");
        if (!is_taken && is_of_language(assembler, *name)) {
            LIST_PUSH(assembler->arena, &assembler->parts, *name);
        }
    }
}

/* A student who hands in the whole project hands in the teacher's main file too. Their work is then
 * in another. */
static bool read_solver(Assembler *assembler, Assembly *assembly) {
    const SourceFile *file = assembler->order->file;
    Strings *parts = &assembler->parts;
    if (parts->count == 0 || !is_replaced(assembler, assembler->own_name)) {
        return source_read(assembler->arena, file->path, file->name, &assembler->own_text,
                           assembler->gatherer.error);
    }
    size_t chosen = 0;
    while (chosen + 1 < parts->count && strchr(parts->items[chosen], '/')) {
        chosen++;
    }
    assembler->own_name = parts->items[chosen];
    parts->items[chosen] = parts->items[--parts->count];
    strings_sort(parts);
    assembly->solver_name =
        path_join(assembler->arena, path_folder(assembler->arena, file->name), assembler->own_name);
    return read_own(assembler, assembler->own_name, &assembler->own_text);
}

/* The name that an import most plainly gives a source of the language. NULL if it means none, or
 * one of the support's. */
static const char *file_asked_for(const Assembler *assembler, const char *import) {
    Strings candidates = language_import_paths(assembler->arena, assembler->language, import);
    const char *shortest = NULL;
    FOR_EACH(candidate, &candidates) {
        const char *name = path_normal(assembler->arena, *candidate);
        if (named_file(&assembler->gatherer.support, name)) {
            return NULL;
        }
        bool is_inside = name[0] != '/' && !path_below("..", name);
        if (is_inside && is_of_language(assembler, name) &&
            (!shortest || strlen(name) < strlen(shortest))) {
            shortest = name;
        }
    }
    return shortest;
}

/* Which of a support file's imports is the solver: the one of its name, else the first that
 * nothing else answers. NULL if none is. */
static const char *module_asked_for(const Assembler *assembler, const Outline *outline) {
    const Language *language = assembler->language;
    const char *unanswered = NULL;
    const char *rival = NULL;
    FOR_EACH(import, &outline->imports) {
        const char *name = file_asked_for(assembler, *import);
        if (name && text_is_any_case(text_of(name), assembler->own_name)) {
            return name;
        }
        if (!name ||
            (language->is_library && language->is_library(assembler->order->tools, *import))) {
            continue;
        }
        bool is_there = path_exists(path_join(assembler->arena, assembler->gatherer.folder, name));
        unanswered = unanswered || is_there ? unanswered : name;
        rival = rival || !is_there ? rival : name;
    }
    /* In a folder of solvers, a file of that name is only another of them. */
    return unanswered || assembler->gatherer.owns_folder ? unanswered : rival;
}

static bool uses_solver(const Assembler *assembler, const Outline *outline) {
    if (assembler->language->linking != LINK_CLASSES) {
        return module_asked_for(assembler, outline) != NULL;
    }
    FOR_EACH(name, &assembler->gatherer.source->outline.classes) {
        if (strings_contain(&outline->imports, *name)) {
            return true;
        }
    }
    return false;
}

/* Where each file may have a `main`, that of a library is only its own test. */
static bool drives_solver(const Assembler *assembler, const NamedFile *file) {
    Outline outline = language_outline(assembler->arena, assembler->language, file->content);
    bool lacks_main =
        assembler->order->needs_program && !assembler->gatherer.source->outline.is_program;
    return outline.is_program && (assembler->language->linking == LINK_ONE_MAIN || lacks_main ||
                                  uses_solver(assembler, &outline));
}

static bool is_named_main(const Assembler *assembler, const NamedFile *file) {
    return text_is_any_case(text_of(path_stem(assembler->arena, file->name)), "main") &&
           (assembler->language->linking == LINK_NOTHING ||
            language_outline(assembler->arena, assembler->language, file->content).is_program);
}

static const NamedFile *find_main(const Assembler *assembler) {
    const NamedFile *found = NULL;
    FOR_EACH(file, &assembler->gatherer.support) {
        if (!is_of_language(assembler, file->name)) {
            continue;
        }
        if (is_named_main(assembler, file)) {
            return file;
        }
        found = !found && drives_solver(assembler, file) ? file : found;
    }
    return found;
}

/* A file that another includes is compiled there already. */
static void choose_units(const Gatherer *gatherer, const Strings *sources) {
    Source *source = gatherer->source;
    source->units = (Strings){0};
    FOR_EACH(name, sources) {
        if (gatherer->language->linking == LINK_CLASSES ||
            !strings_contain(&gatherer->imported, *name)) {
            LIST_PUSH(gatherer->arena, &source->units, *name);
        }
    }
}

static bool link_support(Assembler *assembler, const NamedFile *left_out) {
    Gatherer *gatherer = &assembler->gatherer;
    Strings sources = {0};
    FOR_EACH(file, &gatherer->support) {
        if (file == left_out || !is_of_language(assembler, file->name)) {
            continue;
        }
        LIST_PUSH(assembler->arena, &sources, file->name);
        if (!gather_file(gatherer, *file, true)) {
            return false;
        }
    }
    choose_units(gatherer, &sources);
    gatherer->source->given_units = gatherer->source->units.count;
    return true;
}

static bool link_parts(Assembler *assembler) {
    Gatherer *gatherer = &assembler->gatherer;
    Source *source = gatherer->source;
    Strings sources = {0};
    strings_add_all(assembler->arena, &sources, &source->units);
    FOR_EACH(name, &assembler->parts) {
        NamedFile part = {.name = *name};
        if (!read_own(assembler, *name, &part.content) || !gather_file(gatherer, part, false)) {
            return false;
        }
        LIST_PUSH(assembler->arena, &sources, *name);
        if (!source->outline.is_program &&
            language_outline(assembler->arena, assembler->language, part.content).is_program) {
            source->outline.is_program = true;
            source->main_name = *name;
        }
    }
    choose_units(gatherer, &sources);
    return true;
}

/* Its lists are its own, so the original's may grow. */
static const Source *snapshot(Arena *arena, const Source *source) {
    Source *copy = ARENA_NEW(arena, Source);
    *copy = (Source){
        .text = source->text,
        .outline = source->outline,
        .given_units = source->given_units,
        .main_name = source->main_name,
    };
    FOR_EACH(local, &source->locals) {
        LIST_PUSH(arena, &copy->locals, *local);
    }
    strings_add_all(arena, &copy->words, &source->words);
    strings_add_all(arena, &copy->imports, &source->imports);
    strings_add_all(arena, &copy->units, &source->units);
    return copy;
}

static bool link_all(Assembler *assembler, Assembly *assembly) {
    Source *source = &assembly->source;
    source->main_name = assembly->main_name;
    if (!link_support(assembler, NULL)) {
        return false;
    }
    assembly->unaided = assembler->parts.count ? snapshot(assembler->arena, source) : NULL;
    if (!link_parts(assembler)) {
        return false;
    }
    if (source->main_name != assembly->main_name) {
        assembly->unaided = NULL;
    }
    return true;
}

static bool let_main_drive(Assembler *assembler, const char *module, Assembly *assembly) {
    Arena *arena = assembler->arena;
    Source *driven = ARENA_NEW(arena, Source);
    *driven = source_of_text(arena, assembler->language, assembler->main->content);
    driven->is_driver = true;
    assembly->driven = driven;
    assembly->module_name = module;
    Gatherer *gatherer = &assembler->gatherer;
    gatherer->source = driven;
    if (!gather_file(gatherer, (NamedFile){module, assembler->own_text}, false) ||
        !gather_imports(gatherer, &driven->outline, ".", true)) {
        return false;
    }
    return assembler->language->linking == LINK_NOTHING ||
           (link_support(assembler, assembler->main) && link_parts(assembler));
}

/* NULL where the solver is linked with the main file, and not imported by it. */
static const char *choose_module(const Assembler *assembler) {
    Linking linking = assembler->language->linking;
    Outline outline =
        language_outline(assembler->arena, assembler->language, assembler->main->content);
    if (linking != LINK_NOTHING) {
        return assembler->language->includes_text ? module_asked_for(assembler, &outline) : NULL;
    }
    const char *module = module_asked_for(assembler, &outline);
    FOR_EACH(file, &assembler->gatherer.support) {
        if (!module && file != assembler->main && is_of_language(assembler, file->name)) {
            outline = language_outline(assembler->arena, assembler->language, file->content);
            module = module_asked_for(assembler, &outline);
        }
    }
    return module ? module : assembler->own_name;
}

static bool assemble(Assembler *assembler, Assembly *assembly) {
    Source *source = &assembly->source;
    *source = source_of_text(assembler->arena, assembler->language, assembler->own_text);
    const char *folder = path_folder(assembler->arena, assembler->own_name);
    if (!gather_imports(&assembler->gatherer, &source->outline, folder, false)) {
        return false;
    }
    assembler->main = find_main(assembler);
    const char *module = assembler->main ? choose_module(assembler) : NULL;
    if (assembler->main) {
        assembly->main_name = assembler->main->name;
        source->outline.is_program = true;
    }
    if (module) {
        return let_main_drive(assembler, module, assembly);
    }
    return assembler->language->linking == LINK_NOTHING || link_all(assembler, assembly);
}

static Assembler assembler_start(Arena *arena, const AssemblyOrder *order, Source *source,
                                 Strings *refused, Error *error) {
    const SourceFile *file = order->file;
    const char *folder = path_folder(arena, file->path);
    const char *real = path_real(arena, folder);
    return (Assembler){
        .arena = arena,
        .order = order,
        .language = file->language,
        .own_name = path_name(file->path),
        .gatherer =
            {
                .arena = arena,
                .language = file->language,
                .folder = real ? real : folder,
                .owns_folder = file->owns_folder,
                .source = source,
                .refused = refused,
                .error = error,
            },
    };
}

bool assembly_load(Arena *arena, const AssemblyOrder *order, Assembly *assembly, Error *error) {
    *assembly = (Assembly){.solver_name = order->file->name};
    Assembler assembler =
        assembler_start(arena, order, &assembly->source, &assembly->refused_imports, error);
    if (!read_support(&assembler)) {
        assembly->lacks_support = true;
        return false;
    }
    if (order->file->owns_folder) {
        list_parts(&assembler);
    }
    return read_solver(&assembler, assembly) && assemble(&assembler, assembly);
}

static bool includes_only_support(const Gatherer *gatherer) {
    FOR_EACH(import, &gatherer->source->imports) {
        if (**import != '<' && !named_file(&gatherer->support, path_name(*import))) {
            return false;
        }
    }
    return true;
}

bool assembly_support_alone(Arena *arena, const AssemblyOrder *order, const char *name,
                            Source *source) {
    Strings refused = {0};
    Error error = {.arena = arena};
    Assembler assembler = assembler_start(arena, order, source, &refused, &error);
    const Language *language = assembler.language;
    if (!read_support(&assembler)) {
        return false;
    }
    if (language->linking == LINK_NOTHING) {
        *source =
            source_of_text(arena, language, named_file(&assembler.gatherer.support, name)->content);
        return is_of_language(&assembler, name);
    }
    const char *nothing = language->includes_text ? "typedef int judge_nothing;\n" : "";
    *source = source_of_text(arena, language, text_of(nothing));
    return link_support(&assembler, NULL) && source->units.count > 0 &&
           (!language->includes_text || includes_only_support(&assembler.gatherer));
}

bool assembly_support_imported(Arena *arena, const AssemblyOrder *order, const char *name,
                               Source *source) {
    Strings refused = {0};
    Error error = {.arena = arena};
    Assembler assembler = assembler_start(arena, order, source, &refused, &error);
    const Language *language = assembler.language;
    assembler.gatherer.owns_folder = false;
    *source = source_of_text(arena, language, text_of(language->import_line(arena, name)));
    return read_support(&assembler) &&
           gather_imports(&assembler.gatherer, &source->outline, ".", true);
}

/* As the compilers and interpreters set off a name. */
static bool quotes(Arena *arena, Text failure, const char *name) {
    static const char *const marks[] = {"''", "\"\"", "``", " :"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (text_find(failure, string_printf(arena, "%c%s%c", marks[i][0], name, marks[i][1]))) {
            return true;
        }
    }
    return false;
}

/* The names of the files that the support's imports may mean, and in `reported`, those of the
 * imports which `failure` quotes. */
static Strings list_wanted(const Assembler *assembler, Text failure, Strings *reported) {
    Arena *arena = assembler->arena;
    Strings wanted = {0};
    FOR_EACH(file, &assembler->gatherer.support) {
        Outline outline = language_outline(arena, assembler->language, file->content);
        FOR_EACH(import, &outline.imports) {
            Strings candidates = language_import_paths(arena, assembler->language, *import);
            FOR_EACH(candidate, &candidates) {
                const char *name = path_normal(arena, *candidate);
                STRINGS_ADD(arena, &wanted, name);
                STRINGS_ADD(arena, reported, quotes(arena, failure, *import) ? name : NULL);
            }
        }
    }
    return wanted;
}

const char *assembly_misnamed_support(Arena *arena, const AssemblyOrder *order, Text failure) {
    Error error = {.arena = arena};
    Assembler assembler = assembler_start(arena, order, NULL, NULL, &error);
    if (!read_support(&assembler)) {
        return NULL;
    }
    Strings reported = {0};
    Strings wanted = list_wanted(&assembler, failure, &reported);
    FOR_EACH(name, &reported) {
        Strings unused = {0};
        FOR_EACH(file, &assembler.gatherer.support) {
            bool is_alike = strcmp(path_extension(file->name), path_extension(*name)) == 0;
            if (is_alike && !strings_contain(&wanted, file->name) &&
                !is_named_main(&assembler, file)) {
                LIST_PUSH(arena, &unused, path_stem(arena, file->name));
            }
        }
        const char *nearest = strings_nearest(&unused, text_of(path_stem(arena, *name)));
        if (nearest && !named_file(&assembler.gatherer.support, *name)) {
            return string_printf(arena, "the problem's support files use %s, but have only %s%s",
                                 *name, nearest, path_extension(*name));
        }
    }
    return NULL;
}

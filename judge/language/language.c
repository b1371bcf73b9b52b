#include "language/language.h"

#include <fnmatch.h>
#include <string.h>

#include "base/path.h"

enum {
    MATCHED_LINE_BYTES = 1000,
    MOST_IMPORT_PARTS = 16,
};

/* Each name X stands for the row `language_X`, which is in the folder X. */
// clang-format off
#define EACH_LANGUAGE(DO) DO(c) DO(cpp) DO(python) DO(javascript) DO(typescript) DO(java) \
    DO(kotlin) DO(rust) DO(go) DO(csharp) DO(ruby) DO(php)
// clang-format on
#define DECLARE_ROW(name) extern const Language language_##name;
#define LIST_ROW(name) &language_##name,

EACH_LANGUAGE(DECLARE_ROW)

enum {
    BUILT_IN_COUNT = COUNT_OF(((const Language *[]){EACH_LANGUAGE(LIST_ROW)}))
};

static const Language *rows[BUILT_IN_COUNT + MOST_ADDED_LANGUAGES + 1] = {EACH_LANGUAGE(LIST_ROW)};

const Language *const *const languages = rows;

void languages_set_added(const LanguageRows *added) {
    for (size_t i = 0; i < MOST_ADDED_LANGUAGES; i++) {
        rows[BUILT_IN_COUNT + i] = i < added->count ? added->items[i] : NULL;
    }
}

/* The first language for which the condition holds, or the NULL that ends the list. */
#define LANGUAGE_FIND(each, ...) (*ROW_FIND(each, rows, !*each || (__VA_ARGS__)))

const Language *language_named(Text name) {
    return LANGUAGE_FIND(each, text_is_any_case(name, (*each)->name));
}

static bool has_extension(const char *path, const char *const *extensions) {
    Text extension = text_of(path_extension(path));
    for (const char *const *known = extensions; known && *known; known++) {
        if (text_is_any_case(extension, *known)) {
            return true;
        }
    }
    return false;
}

bool language_has_file(const Language *language, const char *path) {
    return has_extension(path, language->extensions);
}

const Language *language_of_file(const char *path) {
    return LANGUAGE_FIND(each, language_has_file(*each, path));
}

const Language *language_of_header(const char *path) {
    return LANGUAGE_FIND(each, has_extension(path, (*each)->header_extensions));
}

const Language *language_of_alias(const char *path) {
    return LANGUAGE_FIND(each,
                         text_is_one_of(text_of(path_extension(path)), (*each)->alias_extensions));
}

/* A mark that starts with a letter counts only at the start of a word. */
static bool has_code_mark(const Language *language, Text code) {
    for (const char *const *mark = language->code_marks; mark && *mark; mark++) {
        const char *at = text_find(code, *mark);
        if (at && (at == code.data || !is_word_character(at[-1]) || !is_word_character(at[0]))) {
            return true;
        }
    }
    return false;
}

const Language *language_of_snippet(Text code) {
    const Language *best = NULL;
    for (const Language *const *language = languages; *language; language++) {
        if (has_code_mark(*language, code) &&
            (!best || (*language)->code_mark_rank < best->code_mark_rank)) {
            best = *language;
        }
    }
    return best;
}

const Language *language_default(void) {
    return &language_python;
}

Strings language_names(Arena *arena) {
    Strings names = {0};
    for (const Language *const *language = languages; *language; language++) {
        LIST_PUSH(arena, &names, (*language)->name);
    }
    return names;
}

bool language_calls_functions(const Language *language) {
    return language->read_outline != NULL;
}

/* Returns what a driver needs for a shape. */
static unsigned features_for(const Shape *shape) {
    if (shape_is_common(shape)) {
        return 0;
    }
    return shape->is_nested ? NODES_NESTED
                            : NODES_SITE_CLASS | (shape->has_link_list ? NODES_LINK_LISTS : 0);
}

static const char *lack_for(Arena *arena, unsigned features, const Signature *signature) {
    bool is_tracked = signature_tracks_nodes(signature);
    FOR_ALL_SHAPES(shape) {
        if (!signature_has_shape(signature, shape)) {
            continue;
        }
        if (features_for(shape) & ~features) {
            return shape->description;
        }
        if (is_tracked && !(features & (shape->is_boxed ? NODES_TRACKED_LISTS : NODES_TRACKED))) {
            return string_printf(arena, "a call that is about the very nodes of %s",
                                 shape->description);
        }
    }
    return signature->inverse && !(features & NODES_ROUND_TRIP)
               ? "a pair of functions that undo each other"
               : NULL;
}

const char *language_lacks_nodes(Arena *arena, const Language *language,
                                 const Signatures *signatures) {
    const char *lack = NULL;
    FOR_EACH(signature, signatures) {
        lack = lack ? lack : lack_for(arena, language->node_features, signature);
    }
    return lack;
}

Outline language_outline(Arena *arena, const Language *language, Text text) {
    if (language->read_outline) {
        return language->read_outline(arena, text);
    }
    return outline_of_program(arena, text, language->line_comment, language->import_keyword,
                              language->input_words);
}

Outline job_whole_outline(Arena *arena, const Job *job) {
    const Source *source = job->source;
    Outline whole = {.words = source->words, .imports = source->imports};
    strings_add_all(arena, &whole.classes, &source->outline.classes);
    strings_add_all(arena, &whole.defined, &source->outline.defined);
    NamedFiles others = {0};
    LIST_ADD_ALL(arena, &others, &source->locals);
    LIST_ADD_ALL(arena, &others, &source->library_files);
    FOR_EACH(local, &others) {
        Outline outline = language_outline(arena, job->language, local->content);
        strings_add_all(arena, &whole.classes, &outline.classes);
        strings_add_all(arena, &whole.defined, &outline.defined);
    }
    return whole;
}

Strings language_import_paths(Arena *arena, const Language *language, const char *import) {
    if (language->import_paths) {
        return language->import_paths(arena, import);
    }
    return STRINGS_OF(arena, string_printf(arena, "%s%s", import, language->extensions[0]), import);
}

Strings dotted_import_paths(Arena *arena, const char *folder, const char *import,
                            const char *const *endings) {
    Strings paths = {0};
    Text rest = text_of(import);
    Text part;
    for (int i = 0; i < MOST_IMPORT_PARTS && text_split(&rest, '.', &part); i++) {
        folder = path_join(arena, folder, text_copy(arena, part));
        for (const char *const *ending = endings; *ending; ending++) {
            strings_printf(arena, &paths, "%s%s", folder, *ending);
        }
    }
    return paths;
}

bool language_recipes(Arena *arena, const Job *job, Recipes *recipes, Error *error) {
    const Language *language = job->language;
    if (language->recipes) {
        return language->recipes(arena, job, recipes, error);
    }
    Recipe recipe = {0};
    recipe_add_source(arena, &recipe, job, "");
    if (language_calls_functions(language)) {
        recipe_add_plan(arena, &recipe, job);
    }
    if (language->build_settings) {
        recipe_add_file(arena, &recipe, SETTINGS_FILE_NAME, text_of(language->build_settings));
    }
    if (language->build) {
        Argv command = {arena, job, .folder = "."};
        argv_add_array(&command, language->build);
        recipe_add_step(arena, &recipe, command.words);
        STRINGS_ADD(arena, &recipe.outputs, ".");
    }
    if (language->extend_recipe) {
        language->extend_recipe(arena, job, &recipe);
    }
    LIST_PUSH(arena, recipes, recipe);
    return true;
}

Launch language_launch(Arena *arena, const Job *job) {
    const Language *language = job->language;
    Argv command = {arena, job, .folder = job->built};
    Argv variables = command;
    argv_add_array(&command, language->run);
    argv_add_array(&variables, language->environment);
    argv_add_array(&variables, job->debug ? language->debug_environment : NULL);
    Launch launch = {RUN_EXEC, .environment = variables.words, .needs_tools = !language->is_static};
    if (language->extend_launch) {
        language->extend_launch(&command, &launch);
    }
    launch.command = command.words;
    return launch;
}

Text language_tidy(Arena *arena, const Language *language, Text output) {
    if (language->tidy_diagnostics) {
        output = language->tidy_diagnostics(arena, output);
    }
    return text_trim(output);
}

const char *language_explain_crash(Arena *arena, const Language *language, Text *log) {
    if (language->explain_crash) {
        return language->explain_crash(arena, log);
    }
    Text rest = *log;
    for (Text line; language->exception_pattern && text_split(&rest, '\n', &line);) {
        const char *start = text_copy(arena, text_head(line, MATCHED_LINE_BYTES));
        if (fnmatch(language->exception_pattern, start, 0) == 0) {
            Text report = text_from(*log, line.data);
            *log = text_between(log->data, line.data);
            return text_copy(arena, text_trim(report));
        }
    }
    return NULL;
}

Text language_missing_import(Arena *arena, const Job *job, Text failure) {
    const Language *language = job->language;
    if (language->missing_import) {
        return language->missing_import(arena, job->source, failure);
    }
    const char *label = language->missing_import_label;
    if (!label) {
        return (Text){0};
    }
    /* A name ends with the quote that the label opens, or else with a space. */
    const char *closer = text_ends_with(text_of(label), "'") ? "'" : " ";
    return text_until(text_inside(failure, label, "\n"), closer);
}

Readings readings_as_declared(Arena *arena, const Function *function) {
    Readings readings = {0};
    Parameters parameters = {0};
    FOR_EACH(declared, &function->parameters) {
        LIST_PUSH(arena, &parameters, (Parameter){declared->name, .type = declared->type});
    }
    size_t required = parameters.count;
    while (required && function->parameters.items[required - 1].is_optional) {
        required--;
    }
    for (size_t count = required; count <= parameters.count; count++) {
        Signature signature = {
            function->name, {parameters.items, count}, .result = function->result.type};
        LIST_PUSH(arena, &readings, (Reading){.signature = signature});
    }
    return readings;
}

const char *library_describe_lack(Arena *arena, Text name, const char *remedy, ...) {
    va_list arguments;
    va_start(arguments, remedy);
    const char *filled = string_vprintf(arena, remedy, arguments);
    va_end(arguments);
    return string_printf(arena, LACKS_LIBRARY "%.*s, a library that is not installed; %s",
                         TEXT_FORMAT(name), filled);
}

#include "engine/build/support_fault.h"

#include <string.h>

#include "base/path.h"

const NamedFile *support_fault_named_file(const Solver *solver, Text output) {
    const NamedFile *named = NULL;
    const char *first = text_end(output);
    FOR_EACH(given, &solver->sources.support) {
        bool is_staged =
            solver->source.is_support_main && strcmp(given->name, solver->sources.main_name) == 0;
        const char *at =
            text_find(output, is_staged ? solver->file.language->staged_name : given->name);
        if (at && at < first) {
            named = given;
            first = at;
        }
    }
    return named;
}

/* Go's errors lack the word "error", but it has no warnings, so any line with a place is one. */
static Text first_error(Text output) {
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_find(line, "error") || text_find(line, "ERROR") || text_find(line, ".go:")) {
            return line;
        }
    }
    return text_of("");
}

static bool tells_of_a_missing_file(Text error) {
    return text_find(error, "No such file") || text_find(error, "file not found") ||
           text_find(error, "Could not resolve");
}

bool support_fault_is_absence(const Language *language, Text error) {
    return text_has_any(error, language->undefined_name) || tells_of_a_missing_file(error);
}

/* Whether the error sets the name off in one of the ways that compilers and interpreters do. */
static bool quotes(Arena *arena, Text error, const char *name) {
    static const char *const marks[] = {"''", "\"\"", "``", " :"};
    return ROW_FIND(mark, marks,
                    text_find(error, string_printf(arena, "%c%s%c", (*mark)[0], name, (*mark)[1])));
}

/* Returns the files that the support's imports may mean. `reported` gets those of the imports that
 * the error quotes. */
static Strings wanted_files(Arena *arena, const Solver *solver, Text error, Strings *reported) {
    const Language *language = solver->file.language;
    Strings wanted = {0};
    FOR_EACH(file, &solver->sources.support) {
        Outline outline = language_outline(arena, language, file->content);
        FOR_EACH(import, &outline.imports) {
            Strings candidates = language_import_paths(arena, language, *import);
            FOR_EACH(candidate, &candidates) {
                const char *name = path_normal(arena, *candidate);
                STRINGS_ADD(arena, &wanted, name);
                STRINGS_ADD(arena, reported, quotes(arena, error, *import) ? name : NULL);
            }
        }
    }
    return wanted;
}

const char *support_fault_misnamed_file(Arena *arena, const Solver *solver, Text error) {
    const Language *language = solver->file.language;
    if (!support_fault_is_absence(language, error)) {
        return NULL;
    }
    Strings reported = {0};
    Strings wanted = wanted_files(arena, solver, error, &reported);
    FOR_EACH(name, &reported) {
        Strings unused = {0};
        FOR_EACH(file, &solver->sources.support) {
            if (strcmp(path_extension(file->name), path_extension(*name)) == 0 &&
                !strings_contain(&wanted, file->name) &&
                !support_file_is_named_main(arena, language, file)) {
                LIST_PUSH(arena, &unused, path_stem(arena, file->name));
            }
        }
        const char *nearest = strings_nearest(&unused, text_of(path_stem(arena, *name)));
        if (nearest && !named_file(&solver->sources.support, *name)) {
            return string_printf(arena, "the problem's support files use %s, but have only %s%s",
                                 *name, nearest, path_extension(*name));
        }
    }
    return NULL;
}

/* Returns the compiler's errors for `source`, which are empty if it builds. */
static Text errors_of(Arena *arena, Solver *solver, const Source *source, const Plan *plan) {
    BuildResult build = solver_try(arena, solver, source, plan);
    return build.status == BUILD_REJECTED ? build.message : text_of("");
}

static void check_support_alone(Arena *arena, Solver *solver, Text output) {
    const Language *language = solver->file.language;
    const NamedFile *named = support_fault_named_file(solver, output);
    Source support;
    if (!named || !(language->includes_text || language->undefined_name) ||
        !solver_sources_support_alone(arena, &solver->sources, named->name, &support)) {
        return;
    }
    Text alone = errors_of(arena, solver, &support, &plan_compile_only);
    /* Without the solver, the support fails on each name that the solver was to define. An error
     * that comes before those, and is there with the solver too, is the support's own. */
    Text error = first_error(alone);
    bool is_own = error.size && !support_fault_is_absence(language, error) &&
                  text_equal(error, first_error(output));
    if (language->includes_text ? alone.size : is_own) {
        Text errors = language_tidy(arena, language, language->includes_text ? alone : output);
        solver_fail(arena, solver, VERDICT_JE, "the problem's support files do not compile:\n%.*s",
                    TEXT_FORMAT(errors));
    }
}

bool support_fault_load_reference(Arena *arena, const Solver *solver, SolverSources *sources) {
    *sources = solver->sources;
    sources->file = solver->options.reference;
    return sources->file && sources->file->language == solver->file.language &&
           solver_sources_load(arena, sources, &(Error){.arena = arena});
}

/* Returns the first error's line, and the next one too if the language puts the place there. */
static Text first_error_with_place(const Language *language, Text output) {
    Text error = first_error(output);
    if (!error.size || language->linking != LINK_NOTHING) {
        return error;
    }
    Text rest = text_between(text_end(error), text_end(output));
    return text_between(error.data, text_end(text_until(text_skip(rest, 1), "\n")));
}

/* C lets a function be called with no declaration, so a misspelt one fails only at the link. */
static Text undeclared_call(Arena *arena, Text output) {
    output = text_of(text_replace(arena, text_of(text_replace(arena, output, "‘", "'")), "’", "'"));
    Text rest = output;
    for (Text line; text_split(&rest, '\n', &line);) {
        Text call = text_past(line, "implicit declaration of function '");
        call = call.size ? call : text_past(line, "call to undeclared function '");
        Text name = text_leading_word(call);
        if (name.size &&
            (text_find(output, string_printf(arena, "reference to `%.*s'", TEXT_FORMAT(name))) ||
             text_find(output, string_printf(arena, "reference to '%.*s'", TEXT_FORMAT(name))))) {
            return line;
        }
    }
    return text_of("");
}

/* Returns the support file in which the build first met a name that nothing declares, or NULL. If
 * C's support declares a function and the solver does not define it, the fault is the solver's. */
static const NamedFile *file_with_unknown_name(Arena *arena, const Solver *solver, Text output) {
    const Language *language = solver->file.language;
    Text error = undeclared_call(arena, output);
    if (!error.size) {
        error = first_error_with_place(language, output);
        if (!support_fault_is_absence(language, error) || tells_of_a_missing_file(error)) {
            return NULL;
        }
    }
    return support_fault_named_file(solver, error);
}

/* A name that the support lacks may be misspelt there, or may be one that the solver was to define.
 * Only the reference can tell which. */
static void check_with_reference(Arena *arena, Solver *solver, Text output) {
    const Language *language = solver->file.language;
    if (solver->options.reference &&
        strcmp(solver->options.reference->path, solver->file.path) == 0) {
        return;
    }
    Text tidied = language_tidy(arena, language, output);
    SolverSources reference;
    if (support_fault_load_reference(arena, solver, &reference)) {
        bool is_program = solver->plan.kind == PLAN_PROGRAM;
        const Source *source =
            is_program && reference.driven ? reference.driven : &reference.source;
        Text errors =
            errors_of(arena, solver, source, is_program ? &solver->plan : &plan_compile_only);
        if (!errors.size) {
            return;
        }
        Text first = first_error(language_tidy(arena, language, errors));
        if (first.size && text_equal(first, first_error(tidied))) {
            solver_fail(
                arena, solver, VERDICT_JE,
                "the problem's support files do not compile, not even with its reference:\n%.*s",
                TEXT_FORMAT(tidied));
            return;
        }
    }
    const NamedFile *file = file_with_unknown_name(arena, solver, output);
    if (file && solver->sources.source.outline.words.count) {
        solver_fail(
            arena, solver, VERDICT_UNSURE,
            "the problem's %s uses a name that nothing defines. It is misspelt there, or the "
            "solver was to define it; a \"reference\" in %s that builds would tell which:\n%.*s",
            file->name, language->name, TEXT_FORMAT(tidied));
    }
}

bool support_fault_check(Arena *arena, Solver *solver, Text output) {
    if (solver->sources.support.count == 0) {
        return true;
    }
    const char *misnamed = support_fault_misnamed_file(arena, solver, first_error(output));
    if (misnamed) {
        return solver_fail(arena, solver, VERDICT_JE, "%s", misnamed);
    }
    check_support_alone(arena, solver, output);
    if (!solver->message) {
        check_with_reference(arena, solver, output);
    }
    return !solver->message;
}

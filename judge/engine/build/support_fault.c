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
    return output_has_any(error, language->undefined_name) || tells_of_a_missing_file(error);
}

/* Whether the error sets the name off in one of the ways that compilers and interpreters do. */
static bool quotes(Arena *arena, Text error, const char *name) {
    static const char *const marks[] = {"''", "\"\"", "``", " :"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (text_find(error, string_printf(arena, "%c%s%c", marks[i][0], name, marks[i][1]))) {
            return true;
        }
    }
    return false;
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

/* Without the solver, the support fails on each name that the solver was to define. An error that
 * comes before those, and is there with the solver too, is the support's own. */
static bool has_own_error(const Language *language, Text alone, Text together) {
    Text error = first_error(alone);
    return error.size && !support_fault_is_absence(language, error) &&
           text_equal(error, first_error(together));
}

/* Returns the compiler's errors for `source`, which are empty if it builds. */
static Text errors_of(Arena *arena, Solver *solver, const Source *source, const Plan *plan) {
    BuildResult build;
    bool is_rejected = !solver->message && solver_try(arena, solver, source, plan, &build) &&
                       build.status == BUILD_REJECTED;
    return is_rejected ? build.message : text_of("");
}

static void fail_with_errors(Arena *arena, Solver *solver, Verdict verdict, const char *headline,
                             Text output) {
    Text errors = language_tidy(arena, solver->file.language, output);
    solver_fail(arena, solver, verdict,
                text_of(string_printf(arena, "%s:\n%.*s", headline, TEXT_FORMAT(errors))));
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
    if (alone.size && (language->includes_text || has_own_error(language, alone, output))) {
        fail_with_errors(arena, solver, VERDICT_JE, "the problem's support files do not compile",
                         language->includes_text ? alone : output);
    }
}

bool support_fault_load_reference(Arena *arena, const Solver *solver, SolverSources *sources) {
    *sources = solver->sources;
    sources->file = solver->options.reference;
    return sources->file && sources->file->language == solver->file.language &&
           solver_sources_load(arena, sources, &(Error){.arena = arena});
}

/* Builds the reference as the solver was built, and gets the compiler's errors. Returns false if
 * the problem has no reference in the solver's language. */
static bool try_reference(Arena *arena, Solver *solver, Text *errors) {
    SolverSources reference;
    if (!support_fault_load_reference(arena, solver, &reference)) {
        return false;
    }
    bool is_program = solver->plan.kind == PLAN_PROGRAM;
    const Source *source = is_program && reference.driven ? reference.driven : &reference.source;
    *errors = errors_of(arena, solver, source, is_program ? &solver->plan : &plan_compile_only);
    return true;
}

static bool fail_alike(Arena *arena, const Language *language, Text one, Text other) {
    Text first = first_error(language_tidy(arena, language, one));
    return first.size && text_equal(first, first_error(language_tidy(arena, language, other)));
}

/* Returns the first error's line, and the next one too in the languages that put its place there.
 */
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
    const SourceFile *reference = solver->options.reference;
    if (reference && strcmp(reference->path, solver->file.path) == 0) {
        return;
    }
    Text errors = {0};
    bool has_reference = try_reference(arena, solver, &errors);
    if (solver->message || (has_reference && !errors.size)) {
        return;
    }
    const NamedFile *file = file_with_unknown_name(arena, solver, output);
    if (has_reference && fail_alike(arena, language, errors, output)) {
        fail_with_errors(arena, solver, VERDICT_JE,
                         "the problem's support files do not compile, not even with its reference",
                         output);
    } else if (file && solver->sources.source.outline.words.count) {
        const char *headline = string_printf(
            arena,
            "the problem's %s uses a name that nothing defines. It is misspelt there, or the "
            "solver was to define it; a \"reference\" in %s that builds would tell which",
            file->name, language->name);
        fail_with_errors(arena, solver, VERDICT_UNSURE, headline, output);
    }
}

void support_fault_check(Arena *arena, Solver *solver, Text output) {
    if (solver->sources.support.count == 0) {
        return;
    }
    const char *misnamed = support_fault_misnamed_file(arena, solver, first_error(output));
    if (misnamed) {
        solver_fail(arena, solver, VERDICT_JE, text_of(misnamed));
        return;
    }
    check_support_alone(arena, solver, output);
    if (!solver->message) {
        check_with_reference(arena, solver, output);
    }
}

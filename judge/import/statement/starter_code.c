/* Finds code that declares the function or the class of a statement's examples: the user's solver,
 * or the site's starter code on the page. The engine's planner decides which declaration fits,
 * exactly as it would for a run. */
#include <string.h>

#include "base/path.h"
#include "engine/build/solver_sources.h"
#include "engine/plan/node_needs.h"
#include "import/statement/statement.h"
#include "source/type_hints.h"

enum {
    MOST_SNIPPETS = 16
};

/* Plans the code against the examples. With no signatures, the code's own types decide. The result
 * has no entries if the code does not fit. */
static StarterCode plan_examples(const Statement *statement, Signatures signatures,
                                 const Language *language, Text code, bool *lacks_types) {
    Arena *arena = statement->arena;
    Problem problem = {.mode = MODE_FUNCTION, .signatures = signatures};
    FOR_EACH(example, &statement->examples) {
        LIST_PUSH(arena, &problem.cases, {.input = example_input(statement, example)});
    }
    Outline *outline = ARENA_NEW(arena, Outline);
    *outline = source_of_text(arena, language, code).outline;
    if (language->is_dynamic) {
        type_hints_apply(arena, code, outline);
    }
    PlanKind wanted = statement->kind == EXAMPLE_DESIGN ? PLAN_DESIGN : PLAN_FUNCTION;
    Planner planner = {arena, &problem, language, .outline = outline};
    bool fits = node_needs_plan(&planner, outline) && planner.plan.kind == wanted &&
                !planner.plan.missing_methods.count;
    *lacks_types = planner.failure.lacks_types;
    return fits ? (StarterCode){language, .entries = planner.plan.entries} : (StarterCode){0};
}

/* Whether the function is the one to write. A page may also show a helper, or an API that takes the
 * same arguments. */
static bool is_starter(const Statement *statement, const Function *function) {
    const Strings *names = &statement->examples.items[0].names;
    return statement->kind == EXAMPLE_DESIGN || strcmp(function->name, "solution") == 0 ||
           text_is(text_of(function->owner), "Solution") ||
           (function->parameters.count &&
            strings_contain(names, function->parameters.items[0].name));
}

static bool starts_snippet(const StatementLine *line, bool is_plain) {
    return is_plain ? line_starts_code(line) || text_starts_with(line->text, "class ")
                    : line->kind == LINE_CODE && line->opens_block;
}

static bool continues_snippet(const StatementLine *line, bool is_plain) {
    return is_plain ? label_of_line(line).kind == LABEL_NONE
                    : line->kind == LINE_CODE && !line->opens_block;
}

static StarterCode find_in_lines(const Statement *statement, Signatures signatures,
                                 const StatementLines *lines) {
    bool is_plain = statement->is_plain;
    size_t tried = 0;
    for (size_t start = 0; start < lines->count && tried < MOST_SNIPPETS; start++) {
        if (!starts_snippet(&lines->items[start], is_plain)) {
            continue;
        }
        size_t end = LINES_NEXT(line, lines, start + 1, !continues_snippet(line, is_plain));
        StatementLines snippet = lines_between(lines, start, end);
        Text code = lines_join(statement->arena, &snippet);
        const Language *language = language_of_snippet(code);
        StarterCode found =
            language ? plan_examples(statement, signatures, language, code, &(bool){false})
                     : (StarterCode){0};
        if (found.entries.count && is_starter(statement, found.entries.items[0].function)) {
            return found;
        }
        tried += language || is_plain;
    }
    return (StarterCode){0};
}

static StarterCode find_in_solver(const Statement *statement, Signatures signatures,
                                  const char *path) {
    Error error = {.arena = statement->arena};
    const Language *language = language_of_file(path);
    Document document;
    if (!language || !document_read_source(statement->arena, path, path, &document, &error)) {
        return (StarterCode){0};
    }
    bool lacks_types;
    StarterCode found = plan_examples(statement, signatures, language, document.text, &lacks_types);
    if (found.entries.count == 0) {
        found.solver_fault = string_printf(
            statement->arena, "%s %s, so the signature is not taken from it", path_name(path),
            lacks_types ? "needs a type that judge does not support"
                        : "declares nothing that takes the examples' inputs");
    }
    return found;
}

StarterCode statement_find_starter_code(const Statement *statement, const char *solver,
                                        Signatures signatures) {
    StarterCode found = solver ? find_in_solver(statement, signatures, solver) : (StarterCode){0};
    const char *solver_fault = found.solver_fault;
    if (found.entries.count == 0) {
        found = find_in_lines(statement, signatures, &statement->footer);
    }
    if (found.entries.count == 0) {
        found = find_in_lines(statement, signatures, &statement->body);
    }
    found.solver_fault = solver_fault;
    return found;
}

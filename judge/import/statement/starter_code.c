#include "import/statement/starter_code.h"

#include <string.h>

#include "base/path.h"
#include "engine/build/sources.h"
#include "engine/plan/planner.h"
#include "import/statement/statement_lines.h"
#include "import/statement/text_search.h"
#include "source/type_hints.h"
#include "value/json.h"

enum {
    MOST_SNIPPETS = 16
};

/* The first mark that a piece of code has tells its language. */
static const struct {
    const char *mark;
    const char *language;
} language_marks[] = {
    {"def ", "python"},
    {"fn ", "rust"},
    {"func ", "go"},
    {"public:", "cpp"},
    {"vector<", "cpp"},
    {"using namespace", "cpp"},
    {"public ", "java"},
    {"): ", "typescript"},
    {"function", "javascript"},
    {"constructor", "javascript"},
    {"(", "c"},
};

static const Language *language_of_code(Text code) {
    for (size_t i = 0; i < COUNT_OF(language_marks); i++) {
        const char *mark = text_find(code, language_marks[i].mark);
        if (mark && (mark == code.data || !is_word_character(mark[-1]) || mark[0] == '(' ||
                     mark[0] == ')')) {
            return language_named(text_of(language_marks[i].language));
        }
    }
    return NULL;
}

/* The examples as a problem with no signature, so that the code's own types decide. */
static bool plan_examples(const Study *study, const Language *language, Text code, Plan *plan,
                          bool *lacks_types) {
    Arena *arena = study->arena;
    Problem problem = {.mode = MODE_FUNCTION};
    FOR_EACH(example, &study->examples) {
        LIST_PUSH(arena, &problem.cases, {.input = study_input(study, example)});
    }
    Source source = source_of_text(arena, language, code);
    if (language->is_dynamic) {
        outline_follow_clues(arena, code, &source.outline);
    }
    Outline *outline = ARENA_NEW(arena, Outline);
    *outline = source.outline;
    PlanKind wanted = study->examples.kind == EXAMPLE_DESIGN ? PLAN_DESIGN : PLAN_FUNCTION;
    Planner planner = {arena, &problem, language, .outline = outline};
    bool is_planned = plan_choose(&planner);
    *plan = planner.plan;
    *lacks_types = planner.failure.lacks_types;
    return is_planned && plan->kind == wanted && plan->missing_methods.count == 0;
}

/* A page may also show a helper, or an API that takes the same arguments. */
static bool is_starter(const Study *study, const Plan *plan) {
    const Function *function = plan->entries.items[0].function;
    const Strings *names = &study->examples.items[0].names;
    return plan->kind == PLAN_DESIGN || strcmp(function->name, "solution") == 0 ||
           (function->owner && strcmp(function->owner, "Solution") == 0) ||
           (function->parameters.count &&
            strings_contain(names, function->parameters.items[0].name));
}

static bool starts_snippet(const Line *line, bool is_plain) {
    return is_plain ? starts_solver_code(line->text) || text_starts_with(line->text, "class ")
                    : line->kind == LINE_CODE && line->opens_block;
}

static bool goes_on(const Line *line, bool is_plain) {
    return is_plain ? label_of_line(line).kind == LABEL_NONE
                    : line->kind == LINE_CODE && !line->opens_block;
}

static Declarations find_in_lines(const Study *study, const Lines *lines) {
    bool is_plain = study->sections.is_plain;
    size_t tried = 0;
    for (size_t start = 0; start < lines->count && tried < MOST_SNIPPETS; start++) {
        if (!starts_snippet(&lines->items[start], is_plain)) {
            continue;
        }
        size_t end = start + 1;
        while (end < lines->count && goes_on(&lines->items[end], is_plain)) {
            end++;
        }
        Lines snippet = lines_between(lines, start, end);
        Text code = lines_join(study->arena, &snippet);
        const Language *language = language_of_code(code);
        Plan plan;
        if (language && plan_examples(study, language, code, &plan, &(bool){false}) &&
            is_starter(study, &plan)) {
            return (Declarations){language, plan.entries};
        }
        tried += language || is_plain;
    }
    return (Declarations){0};
}

static Declarations find_in_solver(const Study *study, const char *path) {
    Error error = {.arena = study->arena};
    const Language *language = language_of_file(path);
    Document document;
    Plan plan;
    if (!language || !document_read_source(study->arena, path, path, &document, &error)) {
        return (Declarations){0};
    }
    bool lacks_types;
    if (plan_examples(study, language, document.text, &plan, &lacks_types)) {
        return (Declarations){language, plan.entries};
    }
    const char *why = lacks_types ? "needs a type that judge does not support"
                                  : "declares nothing that takes the examples' inputs";
    draft_note(study->arena, study->draft, "%s %s, so the signature is not taken from it",
               path_name(path), why);
    return (Declarations){0};
}

Declarations declarations_find(const Study *study, const char *solver) {
    Declarations found = solver ? find_in_solver(study, solver) : (Declarations){0};
    if (found.entries.count == 0) {
        found = find_in_lines(study, &study->sections.afterword);
    }
    return found.entries.count ? found : find_in_lines(study, &study->sections.body);
}

/* Python's `int` and TypeScript's `number` say nothing of size, nor either's string of length. */
static Type narrowed(Type declared, Type guessed, const Language *language) {
    bool is_vague = declared.base == TYPE_LONG || declared.base == TYPE_STRING ||
                    (declared.base == TYPE_DOUBLE && strcmp(language->name, "python") != 0);
    if (!is_vague) {
        return declared;
    }
    if (guessed.base != TYPE_ANY && !type_has_nodes(guessed)) {
        return guessed;
    }
    return (Type){declared.base == TYPE_STRING ? TYPE_STRING : TYPE_INT, declared.depth};
}

static Type followed(Type guessed, Type declared, const Language *language, const Texts *values) {
    if (language && language->is_dynamic) {
        declared = narrowed(declared, guessed, language);
    }
    bool says_more = declared.base != TYPE_ANY && declared.base != TYPE_UNSUPPORTED &&
                     declared.base != TYPE_VOID;
    bool loses_fractions = guessed.base == TYPE_DOUBLE && declared.base != TYPE_DOUBLE;
    return says_more && !loses_fractions && type_suits_all(declared, values) ? declared : guessed;
}

bool signature_is_writable(Arena *arena, const Signature *signature) {
    Signature parsed;
    Text fault;
    return signature_parse(arena, text_of(signature_format(arena, signature)), &parsed, &fault,
                           &(Error){.arena = arena});
}

void signature_follow(const Study *study, Signature *signature, const Signature *declared,
                      const Language *language, const Evidence *evidence) {
    if (declared->parameters.count != signature->parameters.count) {
        return;
    }
    Signature exact = {.name = signature->name};
    for (size_t i = 0; i < declared->parameters.count; i++) {
        Parameter own = declared->parameters.items[i];
        Parameter guessed = signature->parameters.items[i];
        const Texts *values = &evidence->arguments.items[i];
        if (own.name[0] &&
            strcmp(guessed.name, string_printf(study->arena, "arg%zu", i + 1)) == 0) {
            guessed = (Parameter){own.name, parameter_guess(study, own.name, values)};
        }
        guessed.type = followed(guessed.type, own.type, language, values);
        LIST_PUSH(study->arena, &exact.parameters, guessed);
    }
    exact.result = followed(signature->result, declared->result, language, &evidence->results);
    if (signature_is_writable(study->arena, &exact)) {
        *signature = exact;
    }
}

/* Where the code has the examples' names in another order, its order is the one to call by. */
static void take_order(Study *study, const Signature *declared) {
    Parameters *parameters = &study->signatures.items[0].parameters;
    Strings names = {0};
    FOR_EACH(own, &declared->parameters) {
        FOR_EACH(parameter, parameters) {
            if (names_match(text_of(own->name), text_of(parameter->name))) {
                strings_add_once(study->arena, &names, parameter->name);
            }
        }
    }
    if (names.count == parameters->count) {
        example_arrange(study->arena, &study->examples.items[0], &names);
        study->signatures.count = 0;
        function_signature_guess(study);
    }
}

/* Whether the type is only a guess at one of the kinds that examples spell alike. */
static bool may_confuse_nodes(Type guessed, Type declared) {
    return declared.base == TYPE_ANY && (type_has_nodes(guessed) || guessed.depth);
}

/* Solvers are held to the arrays, lists and trees of a signature that has a name of its own. */
static bool guesses_at_nodes(const Study *study, const Signature *signature,
                             const Signature *declared) {
    bool has_guess = may_confuse_nodes(signature->result, declared->result);
    bool has_nodes = type_has_nodes(signature->result);
    for (size_t i = 0; i < signature->parameters.count && i < declared->parameters.count; i++) {
        Type type = signature->parameters.items[i].type;
        has_guess |= may_confuse_nodes(type, declared->parameters.items[i].type);
        has_nodes |= type_has_nodes(type);
    }
    return has_guess &&
           (has_nodes || wording_has(&study->sentences, "\\btrees?\\b|\\bbst|linked[ -]list"));
}

void function_signature_follow(Study *study, const Declarations *code) {
    const Signature *declared = &code->entries.items[0].reading.signature;
    study->declared = declared;
    take_order(study, declared);
    Signature *signature = &study->signatures.items[0];
    Evidence evidence = {.results = study_answers(study)};
    for (size_t i = 0; i < signature->parameters.count; i++) {
        LIST_PUSH(study->arena, &evidence.arguments, study_arguments(study, i));
    }
    if (signature->result.base == TYPE_VOID && declared->result.base != TYPE_ANY) {
        signature->result = signature->parameters.items[0].type;
    }
    signature->name = declared->name;
    signature_follow(study, signature, declared, code->language, &evidence);
    if (!signature_is_writable(study->arena, signature) ||
        guesses_at_nodes(study, signature, declared)) {
        signature->name = GUESSED_NAME;
    }
    if (study->examples.items[0].prefix_of) {
        signature->result = (Type){TYPE_INT, 0};
    } else if (declared->result.base == TYPE_VOID &&
               type_suits_all(signature->parameters.items[0].type, &evidence.results)) {
        signature->result = declared->result;
    }
}

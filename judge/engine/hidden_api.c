#include "engine/hidden_api.h"

#include <ctype.h>
#include <string.h>

#include "engine/fit.h"
#include "source/clues.h"

/* Functions start with a small letter, and types do not. */
static const char *const supplied_names[] = {
    "isBadVersion", "guess",          "read4",     "rand7",         "knows",   "Node",
    "_Node",        "VersionControl", "GuessGame", "Reader4",       "SolBase", "Relation",
    "Iterator",     "Interval",       "Employee",  "NestedInteger",
};

/* How compilers and runtimes say that a name is missing.
 */
static const char *const missing_phrases[] = {
    "is not defined",  "undefined: ", "undefined reference", "not declared",
    "undeclared",      "cannot find", "unknown type",        "does not name a type",
    "no method named", "symbol:",     "not been declared",
};

static bool says_missing(Text line) {
    for (size_t i = 0; i < COUNT_OF(missing_phrases); i++) {
        if (text_find(line, missing_phrases[i])) {
            return true;
        }
    }
    return false;
}

/* Quotation marks need not be ASCII. */
static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool has_name(Text line, const char *name) {
    for (const char *at = text_find(line, name); at;) {
        const char *end = at + strlen(name);
        if ((at == line.data || !is_name_character(at[-1])) &&
            (end == text_end(line) || !is_name_character(*end))) {
            return true;
        }
        at = text_find(text_between(end, text_end(line)), name);
    }
    return false;
}

/* A variable called `guess` is the solver's own slip. */
static bool is_used_as_supplied(Arena *arena, const Source *source, const char *name) {
    bool is_function = islower((unsigned char)name[0]);
    return is_function ? !strings_contain(&source->outline.defined, name) &&
                             text_find(source->text, string_printf(arena, "%s(", name))
                       : !strings_contain(&source->outline.classes, name);
}

static const char *find_reported(Arena *arena, const Source *source, Text failure) {
    for (Text line; text_split(&failure, '\n', &line);) {
        for (size_t i = 0; i < COUNT_OF(supplied_names) && says_missing(line); i++) {
            const char *name = supplied_names[i];
            if (has_name(line, name) && is_used_as_supplied(arena, source, name)) {
                return name;
            }
        }
    }
    return NULL;
}

/* The examples of such a problem are not the function's arguments, so it may fail before it gets
 * to the API. The site's comment above the function then tells. */
static const char *find_announced(Arena *arena, const Source *source) {
    if (!has_name(source->text, "API") && !text_find(source->text, "Definition for isBadVersion")) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(supplied_names); i++) {
        const char *name = supplied_names[i];
        if (islower((unsigned char)name[0]) && strings_contain(&source->outline.words, name) &&
            is_used_as_supplied(arena, source, name)) {
            return name;
        }
    }
    return NULL;
}

/* A student's stale comment says nothing about the teacher's problem. */
static bool reads_comments(const Solver *solver) {
    return solver->file.language->is_dynamic && !solver->file.student;
}

/* The functions' types, with those that only its comment gives. */
static Functions documented_functions(Arena *arena, const Solver *solver) {
    const Source *source = &solver->source;
    bool has_comments = text_find(source->text, "@param") || text_find(source->text, ":type ");
    if (!reads_comments(solver) || !has_comments) {
        return source->outline.functions;
    }
    Outline outline = solver->file.language->read_outline(arena, source->text);
    outline_follow_clues(arena, source->text, &outline);
    return outline.functions;
}

/* The sites show a class of their own in a comment above the function. */
static bool is_only_in_a_comment(Arena *arena, Text source, const char *name) {
    const char *as_class = string_printf(arena, "class %s", name);
    const char *as_function = string_printf(arena, "function %s", name);
    bool is_shown = false;
    for (Text line; text_split(&source, '\n', &line);) {
        if (has_name(line, as_class) || has_name(line, as_function)) {
            if (!strchr("#/*", *text_trim(line).data)) {
                return false;
            }
            is_shown = true;
        }
    }
    return is_shown;
}

static const char *class_in_a_comment(Arena *arena, const Source *source,
                                      const Declared *declared) {
    Text rest = text_of(declared->type.base == TYPE_UNSUPPORTED ? declared->spelling : "");
    for (Text word; rest.size; rest = text_skip(rest, word.size + 1)) {
        word = text_leading_word(rest);
        const char *name = text_copy(arena, word);
        bool is_ours = text_is(word, "ListNode") || text_is(word, "TreeNode");
        if (word.size && !is_ours && !strings_contain(&source->outline.defined, name) &&
            is_only_in_a_comment(arena, source->text, name)) {
            return name;
        }
    }
    return NULL;
}

static const char *find_site_class(Arena *arena, const Source *source, const Functions *functions) {
    const char *name = NULL;
    FOR_EACH(function, functions) {
        FOR_EACH(parameter, &function->parameters) {
            name = name ? name : class_in_a_comment(arena, source, parameter);
        }
        name = name ? name : class_in_a_comment(arena, source, &function->result);
    }
    return source->locals.count ? NULL : name;
}

static const char *explain_node_by_value(Arena *arena, const Plan *plan, const Functions *functions,
                                         const char *failure) {
    FOR_EACH(function, functions) {
        const Entry *entry = plan->entries.items;
        const char *name = plan->kind == PLAN_FUNCTION && function->line == entry->function->line
                               ? function_node_by_value(function, &entry->signature)
                               : NULL;
        if (name) {
            return string_printf(arena, "its comment says that %s is a node; " NODE_BY_VALUE "\n%s",
                                 name, failure);
        }
    }
    return NULL;
}

static const char *describe_lack(Arena *arena, const char *name) {
    return string_printf(arena,
                         "%s is not defined. If the site supplies it, this shape of problem is not "
                         "supported: judge has ListNode and TreeNode, but no other nodes and no "
                         "hidden API",
                         name);
}

const char *hidden_api_explain(Arena *arena, const Solver *solver, const char *failure) {
    if (solver->plan.kind == PLAN_PROGRAM) {
        return NULL;
    }
    const char *name = find_reported(arena, &solver->source, text_of(failure));
    /* Where there are other files, one of them may be the API. */
    if (!name && solver->source.locals.count == 0) {
        name = find_announced(arena, &solver->source);
    }
    Functions functions = documented_functions(arena, solver);
    if (!name && reads_comments(solver) && !strstr(failure, "is not supported")) {
        name = find_site_class(arena, &solver->source, &functions);
    }
    return name ? string_printf(arena, "%s\n%s", describe_lack(arena, name), failure)
                : explain_node_by_value(arena, &solver->plan, &functions, failure);
}

void hidden_api_review(Arena *arena, const Solver *solver, Finding *wrong_answer) {
    if (!plan_has_calls(&solver->plan) || !reads_comments(solver)) {
        return;
    }
    Functions functions = documented_functions(arena, solver);
    const char *name = find_site_class(arena, &solver->source, &functions);
    const char *message =
        explain_node_by_value(arena, &solver->plan, &functions, wrong_answer->message);
    if (message) {
        *wrong_answer = (Finding){.verdict = VERDICT_CE, .message = message, .stops_the_run = true};
    } else if (name && !wrong_answer->hint) {
        wrong_answer->hint = describe_lack(arena, name);
    }
}

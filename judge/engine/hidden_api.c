#include "engine/hidden_api.h"

#include <ctype.h>
#include <string.h>

/* Functions start with a small letter, and types do not. */
static const char *const supplied_names[] = {
    "isBadVersion", "guess",          "read4",     "rand7",         "knows",   "Node",
    "_Node",        "VersionControl", "GuessGame", "Reader4",       "SolBase", "Relation",
    "Iterator",     "Interval",       "Employee",  "NestedInteger",
};

/* How compilers and runtimes say that a name is missing. */
static const char *const missing_phrases[] = {
    "is not defined", "undefined: ",  "undefined reference",  "not declared",    "undeclared",
    "cannot find",    "unknown type", "does not name a type", "no method named", "symbol:",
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
    return !strings_contain(&source->outline.defined, name) &&
           (!is_function || text_find(source->text, string_printf(arena, "%s(", name)));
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
    if (!has_name(source->text, "API")) {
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

const char *hidden_api_explain(Arena *arena, const Solver *solver, const char *failure) {
    if (solver->plan.kind == PLAN_PROGRAM) {
        return NULL;
    }
    const char *name = find_reported(arena, &solver->source, text_of(failure));
    /* Where there are other files, one of them may be the API. */
    if (!name && solver->source.locals.count == 0) {
        name = find_announced(arena, &solver->source);
    }
    if (!name) {
        return NULL;
    }
    return string_printf(arena,
                         "%s is not defined. If the site supplies it, this shape of problem is not "
                         "supported: judge has ListNode and TreeNode, but no other nodes and no "
                         "hidden API\n%s",
                         name, failure);
}

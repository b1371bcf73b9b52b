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

const char *hidden_api_explain(Arena *arena, const Solver *solver, const char *failure) {
    Text rest = text_of(solver->plan.kind == PLAN_PROGRAM ? "" : failure);
    for (Text line; text_split(&rest, '\n', &line);) {
        for (size_t i = 0; i < COUNT_OF(supplied_names) && says_missing(line); i++) {
            const char *name = supplied_names[i];
            if (has_name(line, name) && is_used_as_supplied(arena, &solver->source, name)) {
                return string_printf(arena,
                                     "%s is not defined. If the site supplies it, this shape of "
                                     "problem is not supported: judge has ListNode and TreeNode, "
                                     "but no other nodes and no hidden API\n%s",
                                     name, failure);
            }
        }
    }
    return NULL;
}

#include "language/missing_import.h"

#include <ctype.h>
#include <fnmatch.h>

static bool is_microsoft_name(const char *name) {
    static const char *const patterns[] = {
        "*scanf_s", "*printf_s",  "gets_s",   "getenv_s", "str*_s",  "wcs*_s",    "mb*_s",
        "mem*_s",   "f*open_s",   "fread_s",  "tmp*_s",   "*time_s", "qsort_s",   "bsearch_s",
        "rand_s",   "_*to[aw]_s", "_strrev",  "_strlwr",  "_strupr", "_str*icmp", "_strdup",
        "_str*_s",  "itoa",       "_itoa",    "strrev",   "strlwr",  "strupr",    "stricmp",
        "strcmpi",  "strnicmp",   "_countof", "errno_t",  "rsize_t", "__int64",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (fnmatch(patterns[i], name, 0) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_in_c_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* It passes over the opening quote, which differs between tools and locales. */
static Text first_c_name(Text text) {
    while (text.size && !is_in_c_name(*text.data)) {
        text = text_skip(text, 1);
    }
    size_t size = 0;
    while (size < text.size && is_in_c_name(text.data[size])) {
        size++;
    }
    return text_head(text, size);
}

/* The name that a line from gcc, clang or a linker calls unknown, or nothing. */
static Text unknown_name(Text line) {
    static const char *const openings[] = {
        "undefined reference to ", "undefined symbol: ",     "implicit declaration of function ",
        "undeclared function ",    "undeclared identifier ", "unknown type name ",
    };
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (text_find(line, openings[i])) {
            return first_c_name(text_past(line, openings[i]));
        }
    }
    bool is_unknown = text_find(line, " was not declared") || text_find(line, " undeclared") ||
                      text_find(line, " does not name a type") ||
                      text_find(line, " is not defined anywhere");
    return is_unknown ? first_c_name(text_past(line, "error: ")) : (Text){0};
}

/* Visual Studio's standard headers declare more than the standard's names, such as scanf_s. */
static Text missing_microsoft_name(Arena *arena, Text failure) {
    for (Text line; text_split(&failure, '\n', &line);) {
        Text name = unknown_name(line);
        if (name.size && is_microsoft_name(text_copy(arena, name))) {
            return name;
        }
    }
    return (Text){0};
}

/* gcc says "fatal error: x.h: No such file", and clang "fatal error: 'x.h' file not found". */
Text c_missing_import(Arena *arena, const Source *source, Text failure) {
    (void)source;
    Text error = text_until(text_past(failure, "fatal error: "), "\n");
    if (text_find(error, "' file not found")) {
        return text_until(text_skip(error, 1), "'");
    }
    return text_find(error, ": No such file") ? text_until(error, ": No such file")
                                              : missing_microsoft_name(arena, failure);
}

Text python_missing_import(Arena *arena, const Source *source, Text failure) {
    (void)arena;
    (void)source;
    Text summary = text_until(failure, "\n");
    if (text_find(summary, ": cannot open shared object")) {
        return text_until(text_past(summary, "ImportError: "), ":");
    }
    /* `import math.sqrt` finds its library, and is wrong on every machine. */
    if (text_find(summary, "is not a package")) {
        return (Text){0};
    }
    return text_until(text_past(summary, "Error: No module named '"), "'");
}

Text node_missing_import(Arena *arena, const Source *source, Text failure) {
    (void)arena;
    (void)source;
    return text_until(text_past(text_until(failure, "\n"), "Cannot find module '"), "'");
}

static bool imports_from(Arena *arena, const Source *source, Text package) {
    const char *prefix = string_printf(arena, "%.*s.", TEXT_FORMAT(package));
    FOR_EACH(import, &source->imports) {
        if (text_starts_with(text_of(*import), prefix)) {
            return true;
        }
    }
    return false;
}

/* javac also takes the `Sytem` of `Sytem.out` for a package. No library adds to `java`. */
Text java_missing_import(Arena *arena, const Source *source, Text failure) {
    for (Text line; text_split(&failure, '\n', &line);) {
        Text package = text_until(text_past(line, ": error: package "), " ");
        if (text_ends_with(line, " does not exist") && !text_is(text_until(package, "."), "java") &&
            imports_from(arena, source, package)) {
            return package;
        }
    }
    return (Text){0};
}

static bool says(Arena *arena, const Source *source, const char *keyword, Text name) {
    const char *phrase = string_printf(arena, "%s %.*s", keyword, TEXT_FORMAT(name));
    bool is_said = text_find(source->text, phrase) != NULL;
    FOR_EACH(local, &source->locals) {
        is_said = is_said || text_find(local->content, phrase);
    }
    return is_said;
}

/* rustc says the same of the `io` in `io::stdin()`, where only `use std::io` is missing. */
Text rust_missing_import(Arena *arena, const Source *source, Text failure) {
    static const struct {
        const char *opening;
        const char *keyword;
    } errors[] = {
        {"unresolved import `", "use"}, {"crate or module `", "use"},
        {"unlinked crate `", "use"},    {"missing crate `", "use"},
        {"find crate for `", "crate"},  {"file not found for module `", "mod"},
    };
    for (Text line; text_split(&failure, '\n', &line);) {
        for (size_t i = 0; i < COUNT_OF(errors); i++) {
            Text name = text_until(text_past(line, errors[i].opening), "`");
            if (name.size && !text_find(name, "::") &&
                says(arena, source, errors[i].keyword, name)) {
                return name;
            }
        }
    }
    return (Text){0};
}

Text go_missing_import(Arena *arena, const Source *source, Text failure) {
    (void)arena;
    (void)source;
    return text_until(text_until(text_past(failure, "could not import "), "\n"), " ");
}

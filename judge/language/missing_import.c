#include "language/missing_import.h"

/* gcc says "fatal error: x.h: No such file", and clang "fatal error: 'x.h' file not found". */
Text c_missing_import(Arena *arena, const Source *source, Text failure) {
    (void)arena;
    (void)source;
    Text error = text_until(text_past(failure, "fatal error: "), "\n");
    if (text_find(error, "' file not found")) {
        return text_until(text_skip(error, 1), "'");
    }
    return text_find(error, ": No such file") ? text_until(error, ": No such file") : (Text){0};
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

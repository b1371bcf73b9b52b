#include "language/java/java_source.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "language/java/java_outline.h"
#include "language/shape_template.h"

enum {
    MOST_PARTS = 16 /* of an import's dotted name */
};

/* Imports on demand yield to the solver's own classes, and to those that it imports by name. */
static const char supplied_imports[] =
    "import java.io.*;import java.math.*;import java.text.*;import java.time.*;"
    "import java.util.*;import java.util.concurrent.*;import java.util.concurrent.atomic.*;"
    "import java.util.concurrent.locks.*;import java.util.function.*;import java.util.regex.*;"
    "import java.util.stream.*;import javafx.util.*;import judge.supplied.*;";

/* A strict solver gets only these, and only where the calls need them. */
#define IMPORT_NODE "import judge.supplied.$node;"

/* These keywords are likely names for a folder of solutions, and so for an invalid package. */
static const char keywords[] = "abstract boolean break case char class const default do double "
                               "else enum final float for if int interface long native new "
                               "private public return short static switch this try void while";

Outline java_read_outline(Arena *arena, Text text) {
    Outline outline = java_read_declarations(arena, text);
    Strings defined = {0};
    strings_add_all(arena, &defined, &outline.defined);
    strings_sort(&defined);
    FOR_EACH(word, &outline.words) {
        if (isupper((unsigned char)**word) && !strings_search(&defined, *word)) {
            LIST_PUSH(arena, &outline.imports, *word);
        }
    }
    return outline;
}

/* Any part of `a.B.c` may be the class that has a file. */
Strings java_import_paths(Arena *arena, const char *import) {
    Strings candidates = {0};
    const char *path = ".";
    Text rest = text_of(import);
    Text part;
    for (int i = 0; i < MOST_PARTS && text_split(&rest, '.', &part); i++) {
        path = path_join(arena, path, text_copy(arena, part));
        STRINGS_ADD(arena, &candidates, string_printf(arena, "%s.java", path));
    }
    return candidates;
}

static bool is_identifier(Text part) {
    return part.size && !is_digit(part.data[0]) && text_leading_word(part).size == part.size &&
           !text_is_one_of(part, keywords);
}

const char *java_package(const Outline *outline) {
    Text rest = text_of(outline->package);
    bool is_usable = !text_is_one_of(text_until(rest, "."), "java javax jdk sun");
    for (Text part; text_split(&rest, '.', &part);) {
        /* A line that lacks its semicolon runs on, and is left for javac to report. */
        if (text_find(part, " ") && !text_find(part, "-")) {
            return outline->package;
        }
        is_usable = is_usable && (is_identifier(part) || text_find(part, "$"));
    }
    return is_usable && outline->package ? outline->package : "";
}

/* The `package` line turns into spaces, so that nothing moves. */
static Text without_package(Arena *arena, Text text, const Outline *outline) {
    char *copy = text_copy(arena, text);
    for (size_t at = outline->package_end; at-- > 0;) {
        bool is_start = text_is(text_leading_word(text_skip(text, at)), "package") &&
                        (at == 0 || !(is_word_character(copy[at - 1]) || copy[at - 1] == '.'));
        copy[at] = is_space(copy[at]) ? copy[at] : ' ';
        if (is_start) {
            break;
        }
    }
    return (Text){copy, text.size};
}

static const char *place_in_package(Arena *arena, const char *name, const char *package) {
    const char *folder = text_replace(arena, text_of(package), ".", "/");
    bool is_plain = is_word_character(*folder) && !strchr(folder, ' ');
    return is_plain ? path_join(arena, folder, path_name(name)) : name;
}

/* Inserts the imports after the `package` line. If that lacks its semicolon they would only add
 * errors, and are left out. */
static Text staged_text(Arena *arena, Text text, const Outline *outline, const char *imports) {
    if (!outline->package_end || text.data[outline->package_end - 1] == ';') {
        text = text_insert(arena, text, outline->package_end, imports);
    }
    return outline->package && !*java_package(outline) ? without_package(arena, text, outline)
                                                       : text;
}

/* An import by name would clash with a class of the solver's own, or hide it. */
static const char *imports_for(Arena *arena, const Job *job) {
    if (!job->strict.is_on) {
        return supplied_imports;
    }
    Outline whole = job_whole_outline(arena, job);
    Buffer imports = {.arena = arena};
    FOR_EACH_SHAPE(shape) {
        if (job_supplies_type(job, shape->name) && !strings_contain(&whole.defined, shape->name)) {
            buffer_add_string(&imports, shape_fill(arena, IMPORT_NODE, shape));
        }
    }
    return buffer_string(&imports);
}

Strings java_add_source(Arena *arena, Recipe *recipe, const Job *job, bool supplies_imports) {
    const Source *source = job->source;
    const char *imports = supplies_imports ? imports_for(arena, job) : "";
    recipe_add_file(arena, recipe, JAVA_STAGED_NAME,
                    staged_text(arena, source->text, &source->outline, imports));
    Strings added = {0};
    Strings compiled = STRINGS_OF(arena, JAVA_STAGED_NAME);
    FOR_EACH(local, &source->locals) {
        Outline outline = java_read_declarations(arena, local->content);
        const char *name = place_in_package(arena, local->name, java_package(&outline));
        if (!strings_contain(&added, name)) {
            LIST_PUSH(arena, &added, name);
            recipe_add_file(arena, recipe, name,
                            staged_text(arena, local->content, &outline, imports));
        }
        if (strings_contain(&source->units, local->name)) {
            strings_add_once(arena, &compiled, name);
        }
    }
    return compiled;
}

/* javac quotes a line, and puts a caret below it after one space for each character before. */
Text java_tidy_diagnostics(Arena *arena, Text output) {
    Buffer tidy = {.arena = arena};
    size_t removed = 0; /* from the line above */
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_is(text_trim(line), "^") && line.size > removed) {
            line = text_skip(line, removed);
        }
        Text own = text_of(text_replace(arena, line, supplied_imports, ""));
        FOR_EACH_SHAPE(shape) {
            own = text_of(text_replace(arena, own, shape_fill(arena, IMPORT_NODE, shape), ""));
        }
        removed = line.size - own.size;
        buffer_printf(&tidy, "%.*s\n", TEXT_FORMAT(own));
    }
    return buffer_text(&tidy);
}

/* javac also takes the `Sytem` of `Sytem.out` for a package. No library adds to `java`. */
Text java_missing_import(Arena *arena, const Source *source, Text failure) {
    for (Text line; text_split(&failure, '\n', &line);) {
        Text package = text_inside(line, ": error: package ", " ");
        const char *prefix = string_printf(arena, "%.*s.", TEXT_FORMAT(package));
        if (text_ends_with(line, " does not exist") && !text_is(text_until(package, "."), "java") &&
            LIST_ANY(import, &source->imports, text_starts_with(text_of(*import), prefix))) {
            return package;
        }
    }
    return (Text){0};
}

/* The libraries that contest sites supply. */
static const char *const site_libraries[] = {
    "ac_library", "com.google.common", "com.google.gson", "org.apache.commons", "org.json",
};

const char *java_explain_missing_library(Arena *arena, const Job *job, Text output) {
    FOR_EACH_ROW(name, site_libraries) {
        Text rest = text_past(output, string_printf(arena, ": error: package %s", *name));
        const char *folder = text_replace(arena, text_of(*name), ".", "/");
        bool is_own = LIST_ANY(local, &job->source->locals, path_below(folder, local->name));
        if (rest.size && !is_word_character(rest.data[0]) && !is_own) {
            return library_describe_lack(arena, text_of(*name),
                                         "put its sources in the solver's folder, or in a folder "
                                         "of the problem's \"support\"");
        }
    }
    return NULL;
}

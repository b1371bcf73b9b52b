/* Java. The driver finds the solver's entry by reflection, so a build compiles the solver alone.
 * What all solvers share is a jar with the driver and the supplied classes, and an archive of
 * javac's own classes, which halves the time that javac takes to start. */
#include <string.h>

#include "base/path.h"
#include "language/java/java_outline.h"
#include "language/java/jvm.h"
#include "language/shape_template.h"

#define STAGED_CLASS "judge_solver"
#define STAGED_NAME STAGED_CLASS ".java"

/* Imports on demand yield to the solver's own classes, and to those that it imports by name. */
static const char supplied_imports[] =
    "import java.io.*;import java.math.*;import java.text.*;import java.time.*;"
    "import java.util.*;import java.util.concurrent.*;import java.util.concurrent.atomic.*;"
    "import java.util.concurrent.locks.*;import java.util.function.*;import java.util.regex.*;"
    "import java.util.stream.*;import javafx.util.*;import judge.supplied.*;";

/* These keywords are likely names for a folder of solutions, and so for an invalid package. */
static const char keywords[] = "abstract boolean break case char class const default do double "
                               "else enum final float for if int interface long native new "
                               "private public return short static switch this try void while";

static Outline java_read_outline(Arena *arena, Text text) {
    return java_import_named_classes(arena, java_read_declarations(arena, text));
}

/* Any part of `a.B.c` may be the class that has a file. */
static Strings import_paths(Arena *arena, const char *import) {
    return dotted_import_paths(arena, ".", import, ARRAY_OF(".java"));
}

static bool is_identifier(Text part) {
    return part.size && !is_digit(part.data[0]) && text_leading_word(part).size == part.size &&
           !text_is_one_of(part, keywords);
}

/* Returns the package that the file's classes are built in, or "" for none. A package that the
 * JDK keeps for itself, or whose name is not valid Java, is ignored. */
static const char *java_package(const Outline *outline) {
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

static const char *node_import(Arena *arena, const Shape *shape) {
    return string_printf(arena, "import %s.%s;", java_node_package(arena, shape),
                         shape_is_site_node(shape) ? "*" : shape->class_name);
}

/* A strict solver gets only the nodes that its calls need. An import by name would clash with a
 * class of the solver's own, or hide it. */
static const char *imports_for(Arena *arena, const Job *job) {
    const Shape *node = job->source->outline.node_shape;
    if (!job->strict.is_on) {
        return string_printf(arena, "%s%s", supplied_imports, node ? node_import(arena, node) : "");
    }
    Outline whole = job_whole_outline(arena, job);
    Buffer imports = {.arena = arena};
    FOR_ALL_SHAPES(shape) {
        if (job_has_shape(job, shape) && job_supplies_type(job, shape->class_name) &&
            !strings_contain(&whole.defined, shape->class_name)) {
            buffer_add_string(&imports, node_import(arena, shape));
        }
    }
    return buffer_string(&imports);
}

/* Adds the solver, and its local files where a source path of "." finds them. The supplied
 * imports move no line. Returns the files to compile. */
static Strings add_source(Arena *arena, Recipe *recipe, const Job *job, bool supplies_imports) {
    const Source *source = job->source;
    const char *imports = supplies_imports ? imports_for(arena, job) : "";
    recipe_add_file(arena, recipe, STAGED_NAME,
                    staged_text(arena, source->text, &source->outline, imports));
    Strings added = {0};
    Strings compiled = STRINGS_OF(arena, STAGED_NAME);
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

static Recipe prebuilt(Arena *arena, const Job *job) {
    Recipe recipe = java_driver_recipe(arena, job, true);
    java_pack_driver(arena, &recipe, job);
    return recipe;
}

static Recipe solver_recipe(Arena *arena, const Job *job, bool supplies_imports) {
    Recipe recipe = {.environment = java_environment(arena, &job->tools[JAVA_COMPILER])};
    Strings files = add_source(arena, &recipe, job, supplies_imports);
    java_keep_classes(arena, &recipe, job);

    Argv compile = java_tool_command(arena, job);
    argv_add_if(&compile, java_can_archive(arena, job),
                "-XX:SharedArchiveFile={prebuilt}/" JAVA_COMPILER_ARCHIVE);
    argv_add(&compile, "--add-opens java.base/java.io=ALL-UNNAMED");
    argv_add(&compile, "-cp {prebuilt}/" JAVA_DRIVER_JAR " judge.driver.Compile");
    Strings host = compile.words;

    compile = argv_start(arena, job, "");
    argv_add_all(&compile, files);
    argv_add(&compile, "-- -cp");
    argv_printf(&compile, "%s/" JAVA_DRIVER_JAR "%s", job->prebuilt, java_library_path(arena, job));
    argv_add(&compile, job->libraries.count ? "-sourcepath .:{library_path}" : "-sourcepath .");
    argv_add(&compile, "-Xprefer:source");
    java_add_compiler_flags(&compile);
    argv_add(&compile, "{flags}");
    LIST_PUSH(arena, &recipe.steps,
              (RecipeStep){host, .request = strings_end_with_nuls(arena, &compile.words)});
    return recipe;
}

/* The supplied imports can make a name ambiguous, as `List` is beside `import java.awt.*`. */
static bool recipes(Arena *arena, const Job *job, Recipes *list, Error *error) {
    (void)error;
    LIST_PUSH(arena, list, solver_recipe(arena, job, true));
    if (!job->strict.is_on) {
        LIST_PUSH(arena, list, solver_recipe(arena, job, false));
    }
    return true;
}

/* Returns "" if there is no `main`. A `main` outside any class is in a class that is named after
 * the file. */
static const char *main_class(Arena *arena, const Job *job, const Outline *outline) {
    const char *file = job->source->main_name ? job->source->main_name : job->file_name;
    if (strings_contain(&outline->main_classes, path_stem(arena, file))) {
        return path_stem(arena, file);
    }
    if (outline->main_class) {
        return outline->main_class;
    }
    return outline->is_program ? STAGED_CLASS : "";
}

/* Returns the outline of the file in which the program starts. */
static Outline starting_outline(Arena *arena, const Job *job) {
    const Source *source = job->source;
    if (!source->main_name || job->plan->kind != PLAN_PROGRAM) {
        return source->outline;
    }
    Outline outline =
        java_read_declarations(arena, named_file(&source->locals, source->main_name)->content);
    if (!outline.main_class) {
        outline.main_class = path_stem(arena, source->main_name);
    }
    return outline;
}

static void extend_launch(Argv *command, Launch *launch) {
    const Job *job = command->job;
    Outline outline = starting_outline(command->arena, job);
    java_launch_host(command, launch, java_package(&outline),
                     plan_has_calls(job->plan) ? STAGED_CLASS
                                               : main_class(command->arena, job, &outline));
}

/* Takes the supplied imports out of the messages. javac quotes a line, and puts a caret below it
 * after one space for each character before. */
static Text tidy_diagnostics(Arena *arena, Text output) {
    Buffer tidy = {.arena = arena};
    size_t removed = 0; /* from the line above */
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_is(text_trim(line), "^") && line.size > removed) {
            line = text_skip(line, removed);
        }
        Text own = text_of(text_replace(arena, line, supplied_imports, ""));
        FOR_ALL_SHAPES(shape) {
            if (text_find(own, "import judge.supplied.")) {
                own = text_of(text_replace(arena, own, node_import(arena, shape), ""));
            }
        }
        removed = line.size - own.size;
        buffer_printf(&tidy, "%.*s\n", TEXT_FORMAT(own));
    }
    return buffer_text(&tidy);
}

/* javac also takes the `Sytem` of `Sytem.out` for a package. No library adds to `java`. */
static Text missing_import(Arena *arena, const Source *source, Text failure) {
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

static const char *explain_missing_library(Arena *arena, const Job *job, Text output) {
    FOR_EACH_ROW(name, site_libraries) {
        Text rest = text_past(output, string_printf(arena, ": error: package %s", *name));
        const char *folder = text_replace(arena, text_of(*name), ".", "/");
        bool is_own = LIST_ANY(local, &job->source->locals, path_below(folder, local->name));
        is_own |= LIST_ANY(file, &job->source->library_files, path_below(folder, file->name));
        if (rest.size && !is_word_character(rest.data[0]) && !is_own) {
            return library_describe_lack(
                arena, text_of(*name),
                "name its jar, or the folder of its sources, in \"libraries\"");
        }
    }
    return NULL;
}

const Language language_java = {
    .name = "java",
    .reports_exceptions = true,
    .extensions = ARRAY_OF(".java"),
    .line_comment = "//",
    .tools = {[JAVA_RUNTIME] = &java_runtime, [JAVA_COMPILER] = &java_compiler},
    .staged_name = STAGED_NAME,
    .run = ARRAY_OF("{tool}"),
    .self_test = "class Solution { public int f(int x) { return x + 1; } }\n",
    .out_of_memory = JAVA_OUT_OF_MEMORY,
    .undefined_name = ARRAY_OF("cannot find symbol", "does not exist", "does not override"),
    .import_advice = "a class outside java.lang needs its import",
    .kattis_names = "javaalgs4",
    .read_outline = java_read_outline,
    .node_features = NODES_ALL,
    .code_marks = ARRAY_OF("public "),
    .code_mark_rank = 5,
    .prebuilt = prebuilt,
    .linking = LINK_CLASSES,
    .import_paths = import_paths,
    .recipes = recipes,
    .extend_launch = extend_launch,
    .shown_flags = java_shown_flags,
    .tidy_diagnostics = tidy_diagnostics,
    .missing_import = missing_import,
    .explain_missing_library = explain_missing_library,
};

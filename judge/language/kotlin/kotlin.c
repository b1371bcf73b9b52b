/* Kotlin runs on Java's driver. What all solvers share is that driver's jar, and an archive of the
 * compiler's classes, which shortens its start.
 *
 * The node classes are Java's too. LeetCode shows them as Kotlin, but the solutions that it accepts
 * follow links with no check for null, and call Java's constructors.
 *
 * The compiler is started as a class on the JDK that judge found, and never through its script. */
#include <string.h>

#include "base/path.h"
#include "language/java/jvm.h"
#include "language/kotlin/kotlin_outline.h"

#define STAGED_NAME "judge_solver.kt"
#define COMPILER_ARCHIVE "kotlinc.jsa"
#define STANDARD_LIBRARY "kotlin-stdlib.jar"

/* The supplied imports stand between these, so that they can be taken out of a message. */
#define IMPORTS_START "/*judge:*/"
#define IMPORTS_END "/*:judge*/"

#define SITE_IMPORTS "import java.math.*;import java.util.*;import kotlin.math.*;"

/* `java.util.*` hides Kotlin's own class of this name. Solutions use both. */
#define IMPORT_OWN_DEQUE "import kotlin.collections.ArrayDeque;"
static const char java_deque_words[] = "Queue Deque push pop peek peekFirst peekLast poll "
                                       "pollFirst pollLast offer offerFirst offerLast";

/* The tool's place in the row, after Java's two. */
enum {
    KOTLIN_COMPILER = JAVA_COMPILER + 1
};

/* The probe makes the script print its class path, which shows where the compiler is. */
static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    const char *jar = probe_line(arena, output, "    java.class.path = ");
    const char *real = jar ? path_real(arena, jar) : NULL;
    const char *library = real ? path_folder(arena, real) : NULL;
    const char *version = text_copy(arena, text_inside(output, "kotlinc-jvm ", " "));
    if (!library || !*version) {
        return error_set(error, "%s does not behave like kotlinc", tool->path);
    }
    tool->version = string_printf(arena, "Kotlin %s", version);
    STRINGS_ADD(arena, &tool->folders, library);
    STRINGS_ADD(arena, &tool->libraries, library);
    return tool_check_version(tool, version, error);
}

static const ToolSpec kotlin_compiler = {
    .variable = "KOTLINC",
    .commands = ARRAY_OF("kotlinc"),
    .title = "Kotlin",
    .oldest = "1.9",
    .remedy =
        "unpack the compiler from kotlinlang.org, and set KOTLINC to its bin/kotlinc; judge's "
        "scripts/setup.sh --all-languages installs it where there is micromamba",
    .version_selectors = "$ASDF_KOTLIN_VERSION ~/.sdkman/candidates/kotlin/current",
    .probe = ARRAY_OF("-J-XshowSettings:properties", "-J-XX:TieredStopAtLevel=1", "-version"),
    .examine = examine,
};

static const char *kotlin_jar(Arena *arena, const Job *job, const char *name) {
    return path_join(arena, job->tools[KOTLIN_COMPILER].libraries.items[0], name);
}

static Outline read_outline_with_classes(Arena *arena, Text text) {
    return java_import_named_classes(arena, kotlin_read_declarations(arena, text));
}

static Strings import_paths(Arena *arena, const char *import) {
    return dotted_import_paths(arena, ".", import, ARRAY_OF(".kt"));
}

/* Any file in a package's folder may declare what is imported from that package. */
static Strings library_import_paths(Arena *arena, const Library *library, const char *import) {
    Strings paths = import_paths(arena, import);
    Strings folders = dotted_import_paths(arena, ".", import, ARRAY_OF(""));
    FOR_EACH(file, &library->files) {
        if (text_ends_with(text_of(file->name), ".kt") &&
            strings_contain(&folders, path_folder(arena, file->name))) {
            LIST_PUSH(arena, &paths, file->name);
        }
    }
    return paths;
}

/* `archive_flag` says whether the archive is written or read. By default, lambdas and each `+` on
 * strings would be linked at run time, anew in every case. */
static Argv compiler_command(Arena *arena, const Job *job, const char *archive_flag,
                             const char *class_path) {
    Argv command = java_tool_command(arena, job);
    argv_add_if(&command, java_can_archive(arena, job), archive_flag);
    argv_add(&command,
             "-Xmn96m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -cp");
    argv_printf(&command, "%s", kotlin_jar(arena, job, "kotlin-compiler.jar"));
    argv_add(&command, "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-stdlib -no-reflect "
                       "-Xdisable-default-scripting-plugin -Xallow-kotlin-package -Xlambdas=class "
                       "-Xsam-conversions=class -Xstring-concat=inline -jvm-target 11 "
                       "-module-name judge -cp");
    argv_printf(&command, "%s:%s", kotlin_jar(arena, job, STANDARD_LIBRARY), class_path);
    return command;
}

static Recipe prebuilt(Arena *arena, const Job *job) {
    Recipe recipe = java_driver_recipe(arena, job, false);
    Argv compile =
        compiler_command(arena, job, "-XX:ArchiveClassesAtExit=" COMPILER_ARCHIVE, JAVA_CLASSES);
    recipe_add_driver(arena, &recipe, "kotlin/driver/Training.kt");
    argv_add(&compile, "-d training Training.kt");
    recipe_add_step(arena, &recipe, compile.words);
    STRINGS_ADD(arena, &recipe.outputs, java_can_archive(arena, job) ? COMPILER_ARCHIVE : NULL);
    java_pack_driver(arena, &recipe, job);
    return recipe;
}

/* An import by name would hide a class of the solver's own. */
static const char *node_imports(Arena *arena, const Job *job) {
    Outline whole = job_whole_outline(arena, job);
    Buffer imports = {.arena = arena};
    FOR_ALL_SHAPES(shape) {
        const char *name = shape->class_name;
        if (job_has_shape(job, shape) && job_supplies_type(job, name) &&
            !strings_contain(&whole.defined, name)) {
            buffer_printf(&imports, "import %s.%s;", java_node_package(arena, shape), name);
        }
    }
    return buffer_string(&imports);
}

/* A site's classes are in no package, so a solver may have the line `import TreeNode`. Where the
 * supplied imports have that class, the line turns into spaces. */
static Text without_bare_imports(Arena *arena, Text text, const char *imports) {
    char *copy = text_copy(arena, text);
    Text rest = {copy, text.size};
    for (Text line; text_split(&rest, '\n', &line);) {
        Text name = text_trim(text_past(line, "import "));
        if (text_starts_with(line, "import ") && shape_of_class(name) &&
            strstr(imports, string_printf(arena, ".%.*s;", TEXT_FORMAT(name)))) {
            memset(copy + (line.data - copy), ' ', line.size);
        }
    }
    return (Text){copy, text.size};
}

/* The imports move no line. */
static void add_source(Arena *arena, Recipe *recipe, NamedFile file, const char *imports) {
    size_t offset = kotlin_read_declarations(arena, file.content).package_end;
    const char *marked = string_printf(arena, IMPORTS_START "%s" IMPORTS_END, imports);
    bool has_code = offset < file.content.size;
    recipe_add_file(arena, recipe, file.name,
                    text_insert(arena, without_bare_imports(arena, file.content, imports), offset,
                                has_code ? marked : ""));
}

static bool may_be_for_imports(Text output) {
    return text_has_any(output, ARRAY_OF("unresolved reference", "ambigu"));
}

static Recipe solver_recipe(Arena *arena, const Job *job, const char *library_imports) {
    Recipe recipe = {.environment = java_environment(arena, &job->tools[JAVA_COMPILER])};
    /* The wrong one of the two deques can cause an error of any kind. */
    recipe.applies_after =
        strings_contain(&job->source->words, "ArrayDeque") ? NULL : may_be_for_imports;
    const char *imports = string_printf(arena, "%s%s", library_imports, node_imports(arena, job));
    add_source(arena, &recipe, (NamedFile){STAGED_NAME, job->source->text}, imports);
    FOR_EACH(local, &job->source->locals) {
        add_source(arena, &recipe, *local, imports);
    }
    Argv compile =
        compiler_command(arena, job, "-XX:SharedArchiveFile={prebuilt}/" COMPILER_ARCHIVE,
                         string_printf(arena, "%s/" JAVA_DRIVER_JAR "%s", job->prebuilt,
                                       java_library_path(arena, job)));
    argv_add_if(&compile, !strings_contain(&job->flags, "-Werror"), "-nowarn");
    argv_add(&compile, "-d " JAVA_CLASSES " {flags} {sources}");
    recipe_add_step(arena, &recipe, compile.words);
    java_keep_classes(arena, &recipe, job);
    return recipe;
}

/* Returns the sets of imports to try. A contest site supplies none, so a program is first compiled
 * as it is. The supplied imports can also make a name ambiguous beside the solver's own. */
static Strings import_choices(Arena *arena, const Job *job) {
    const Source *source = job->source;
    if (job->strict.is_on) {
        return STRINGS_OF(arena, "");
    }
    Strings choices = STRINGS_OF(arena, job->plan->kind == PLAN_PROGRAM ? "" : NULL);
    bool has_deque = strings_contain(&source->words, "ArrayDeque") &&
                     !strings_contain(&source->outline.defined, "ArrayDeque");
    if (has_deque &&
        !LIST_ANY(word, &source->words, text_is_one_of(text_of(*word), java_deque_words))) {
        STRINGS_ADD(arena, &choices, SITE_IMPORTS IMPORT_OWN_DEQUE);
    }
    STRINGS_ADD(arena, &choices, SITE_IMPORTS);
    if (has_deque) {
        strings_add_once(arena, &choices, SITE_IMPORTS IMPORT_OWN_DEQUE);
    }
    if (LIST_ANY(import, &source->imports, text_ends_with(text_of(*import), "*"))) {
        strings_add_once(arena, &choices, "");
    }
    return choices;
}

static bool recipes(Arena *arena, const Job *job, Recipes *list, Error *error) {
    (void)error;
    Strings choices = import_choices(arena, job);
    FOR_EACH(imports, &choices) {
        LIST_PUSH(arena, list, solver_recipe(arena, job, *imports));
    }
    return true;
}

/* The JVM does not verify the classes on its boot path, which spares each case most of the time
 * that the standard library takes to load. */
static void extend_launch(Argv *command, Launch *launch) {
    Arena *arena = command->arena;
    const Job *job = command->job;
    const Source *source = job->source;
    bool is_program = job->plan->kind == PLAN_PROGRAM;
    NamedFile file = is_program && source->main_name
                         ? *named_file(&source->locals, source->main_name)
                         : (NamedFile){STAGED_NAME, source->text};
    Outline outline = kotlin_read_declarations(arena, file.content);
    const char *class = kotlin_file_class(arena, file.name, file.content);
    if (is_program && (outline.main_class || !outline.is_program)) {
        class = outline.is_program ? outline.main_class : "";
    }
    argv_printf(command, "-Xbootclasspath/a:%s", kotlin_jar(arena, job, STANDARD_LIBRARY));
    java_launch_host(command, launch, outline.package ? outline.package : "", class);
}

/* Returns "a.kt:3: error: x" for "a.kt:3:15: error: x". The imports may have moved the column. */
static Text without_column(Arena *arena, Text line) {
    Text place = text_past(line, ".kt:");
    Text column = text_past(place, ":");
    if (!place.size || !is_digit(place.data[0]) || !column.size || !is_digit(column.data[0])) {
        return line;
    }
    return text_of(string_printf(arena, "%.*s%.*s",
                                 TEXT_FORMAT(text_between(line.data, column.data)),
                                 TEXT_FORMAT(text_past(column, ":"))));
}

/* Takes the supplied imports out of the messages. The compiler quotes a line, and puts carets below
 * it after one space for each character before. */
static Text tidy_diagnostics(Arena *arena, Text output) {
    Buffer tidy = {.arena = arena};
    size_t removed = 0; /* from the line above */
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_starts_with(text_trim(text_skip(line, removed)), "^")) {
            line = text_skip(line, removed);
        }
        Text before = text_until(line, IMPORTS_START);
        Text after = text_past(line, IMPORTS_END);
        removed = before.size < line.size ? line.size - before.size - after.size : 0;
        buffer_add(&tidy, without_column(arena, before));
        buffer_printf(&tidy, "%.*s\n", TEXT_FORMAT(after));
    }
    Text shown = buffer_text(&tidy);
    FOR_ALL_SHAPES(shape) {
        const char *prefix = string_printf(arena, "%s.", java_node_package(arena, shape));
        shown = text_of(text_replace(arena, shown, prefix, ""));
    }
    return shown;
}

const Language language_kotlin = {
    .name = "kotlin",
    .reports_exceptions = true,
    .extensions = ARRAY_OF(".kt"),
    .line_comment = "//",
    .tools = {[JAVA_RUNTIME] = &java_runtime,
              [JAVA_COMPILER] = &java_compiler,
              [KOTLIN_COMPILER] = &kotlin_compiler},
    .staged_name = STAGED_NAME,
    .run = ARRAY_OF("{tool}"),
    .self_test = "class Solution { fun f(x: Int): Int = x + 1 }\n",
    .out_of_memory = JAVA_OUT_OF_MEMORY,
    .undefined_name = ARRAY_OF("unresolved reference"),
    .import_advice = "a name from java.util or kotlin.math needs its import",
    .read_outline = read_outline_with_classes,
    .node_features = NODES_ALL,
    .code_marks = ARRAY_OF("fun "),
    .code_mark_rank = 3,
    .prebuilt = prebuilt,
    .linking = LINK_CLASSES,
    .import_paths = import_paths,
    .library_import_paths = library_import_paths,
    .staged_library_folder = "judge_libraries",
    .recipes = recipes,
    .extend_launch = extend_launch,
    .shown_flags = java_shown_flags,
    .tidy_diagnostics = tidy_diagnostics,
};

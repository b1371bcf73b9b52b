/* Java. The driver finds the solver's entry by reflection, so a build compiles the solver alone.
 * What all solvers share is a jar with the driver and the supplied classes, and an archive of
 * javac's own classes, which halves the time that javac takes to start. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "language/java/java.h"
#include "language/java/java_outline.h"
#include "language/shape_template.h"

#define STAGED_CLASS "judge_solver"
#define STAGED_NAME STAGED_CLASS ".java"
#define COMPILER_ARCHIVE "javac.jsa"

enum {
    FIRST_RELEASE_WITH_ARCHIVES = 13,
    SMALLEST_HEAP_MB = 8,
    LARGEST_YOUNG_MB = 64,
    RUNTIME_GROWTH_MB = 8, /* mostly the JIT compilers' working memory */
};

/* These make the JVM the same on every machine, with no files in /tmp, few threads, and nothing
 * of its own on standard output. */
static const char jvm_flags[] =
    "-XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:-UsePerfData -XX:+DisableAttachMechanism "
    "-XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 "
    "-Dstderr.encoding=UTF-8 -Duser.language=en -Duser.country=US -Duser.timezone=UTC "
    "-Djava.io.tmpdir=.";

/* A solver that mentions one of these may change what outlives a class loader. */
static const char global_state_words[] =
    "setIn setOut setErr FileDescriptor setProperty setProperties getProperties clearProperty "
    "setDefault Security Logger setSecurityManager addShutdownHook finalize Cleaner "
    "setDefaultUncaughtExceptionHandler setAccessible Unsafe ProcessBuilder exec ThreadGroup "
    "getThreadGroup ofVirtual startVirtualThread ForkJoinPool parallel parallelStream "
    "newVirtualThreadPerTaskExecutor";

/* Distributions keep these outside the JDK, with the rest of their kind, and link to them. */
static const char *const linked_files[] = {
    "lib/jvm.cfg",
    "lib/tzdb.dat",
    "conf/logging.properties",
    "conf/security/java.security",
};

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

/* The probe prints the system properties. Each tool's path ends up in the `bin` of its own JDK. */
static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    const char *name = tool->spec->commands[0];
    const char *version = probe_line(arena, output, "    java.version = ");
    const char *home = probe_line(arena, output, "    java.home = ");
    if (!version || !home) {
        return error_set(error, "%s does not behave like %s", tool->path, name);
    }
    if (!tool_check_version(tool, version, error)) {
        return false;
    }
    const char *program = string_printf(arena, "%s/bin/%s", home, name);
    if (!path_is_file(program)) {
        return error_set(error, "%s belongs to %s, which has no %s", tool->path, home, name);
    }
    tool->path = program;
    tool->version = string_printf(arena, "%s %s", name, version);
    STRINGS_ADD(arena, &tool->folders, home);
    FOR_EACH_ROW(file, linked_files) {
        const char *real = path_real(arena, path_join(arena, home, *file));
        if (real && !path_below(home, real)) {
            strings_add_once(arena, &tool->folders, path_folder(arena, real));
        }
    }
    return true;
}

#define JDK_FIELDS                                                                                 \
    .title = "Java", .oldest = "11", .examine = examine,                                           \
    .version_selectors = "$JAVA_HOME $JENV_VERSION .java-version ~/.jenv/version",                 \
    .remedy = "install it with: apt install default-jdk-headless"

const ToolSpec java_runtime = {
    .variable = "JAVA",
    .commands = ARRAY_OF("java"),
    .probe = ARRAY_OF("-XshowSettings:properties", "-version"),
    JDK_FIELDS,
};

const ToolSpec java_compiler = {
    .variable = "JAVAC",
    .commands = ARRAY_OF("javac"),
    .probe = ARRAY_OF("-J-XshowSettings:properties", "-J-version"),
    JDK_FIELDS,
};

Outline java_import_named_classes(Arena *arena, Outline outline) {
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

const char *java_node_package(Arena *arena, const Shape *shape) {
    return shape_fill(arena, shape_is_site_node(shape) ? "judge.supplied.$shape" : "judge.supplied",
                      shape);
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

/* Returns 17 for Java 17.0.15. */
static int java_release(const Tool *tool) {
    return (int)strtol(strchr(tool->version, ' '), NULL, 10);
}

/* Returns the path of another program of the same JDK. */
static const char *java_program(Arena *arena, const Tool *tool, const char *name) {
    return path_join(arena, path_folder(arena, tool->path), name);
}

/* The JVM takes the encoding of file names and arguments from the locale. Its programs find their
 * libraries through /proc/self/exe, which a sandbox may lack. */
Strings java_environment(Arena *arena, const Tool *tool) {
    const char *home = path_folder(arena, path_folder(arena, tool->path));
    return STRINGS_OF(arena, "LC_ALL=C.UTF-8",
                      string_printf(arena, "LD_LIBRARY_PATH=%s/lib/jli:%s/lib", home, home));
}

/* A tool's run is too short for the optimizing JIT to pay. */
Argv java_tool_command(Arena *arena, const Job *job) {
    Argv command = argv_start(arena, job, "");
    argv_printf(&command, "%s", java_program(arena, &job->tools[JAVA_COMPILER], "java"));
    argv_add(&command, jvm_flags);
    argv_add(&command, "-XX:TieredStopAtLevel=1 -Xms128m -Xmx1g -Xss32m");
    return command;
}

/* By default, each `+` on strings would be linked at run time, anew in every case. */
static void add_javac_flags(Argv *command) {
    argv_add(command, "-g -encoding UTF-8 -proc:none -XDstringConcat=inline -XDsuppressNotes");
    argv_add(command, "-d " JAVA_CLASSES);
    int release = java_release(&command->job->tools[JAVA_RUNTIME]);
    if (release < java_release(&command->job->tools[JAVA_COMPILER])) {
        argv_add(command, "--release");
        argv_printf(command, "%d", release);
    }
}

/* The archive extends the JDK's own, which not every JDK has. */
bool java_can_archive(Arena *arena, const Job *job) {
    const Tool *compiler = &job->tools[JAVA_COMPILER];
    return java_release(compiler) >= FIRST_RELEASE_WITH_ARCHIVES &&
           path_is_file(java_program(arena, compiler, "../lib/server/classes.jsa"));
}

Recipe java_driver_recipe(Arena *arena, const Job *job, bool archives_javac) {
    Recipe recipe = {.environment = java_environment(arena, &job->tools[JAVA_COMPILER])};
    Argv compile = java_tool_command(arena, job);
    if (archives_javac && java_can_archive(arena, job)) {
        argv_add(&compile, "-XX:ArchiveClassesAtExit=" COMPILER_ARCHIVE);
        STRINGS_ADD(arena, &recipe.outputs, COMPILER_ARCHIVE);
    }
    argv_add(&compile, "-m jdk.compiler/com.sun.tools.javac.Main");
    add_javac_flags(&compile);
    recipe_add_driver_folder(arena, &recipe, "java/driver", ".java", ".");
    recipe_add_driver_folder(arena, &recipe, "java/driver/supplied", ".java", ".");
    FOR_ALL_SHAPES(shape) {
        const char *source =
            string_printf(arena, "package %s;\n\n%s", java_node_package(arena, shape),
                          shape_supplied_class(arena, "java/driver/supplied", "java", shape));
        recipe_add_file(arena, &recipe, shape_fill(arena, "$shape/$node.java", shape),
                        text_of(source));
    }
    argv_add_all(&compile, STRINGS_FROM(arena, file, &recipe.files, file->name));
    recipe_add_step(arena, &recipe, compile.words);
    return recipe;
}

void java_pack_driver(Arena *arena, Recipe *recipe, const Job *job) {
    recipe_add_driver(arena, recipe, "java/driver/manifest.txt");
    Argv pack = java_tool_command(arena, job);
    argv_add(&pack, "-m jdk.jartool/sun.tools.jar.Main c0fm " JAVA_DRIVER_JAR
                    " manifest.txt -C " JAVA_CLASSES " .");
    recipe_add_step(arena, recipe, pack.words);
    STRINGS_ADD(arena, &recipe->outputs, JAVA_DRIVER_JAR);
}

static Recipe prebuilt(Arena *arena, const Job *job) {
    Recipe recipe = java_driver_recipe(arena, job, true);
    java_pack_driver(arena, &recipe, job);
    return recipe;
}

void java_keep_classes(Arena *arena, Recipe *recipe, const Job *job) {
    recipe_add_plan(arena, recipe, job);
    /* A file with no class in it would leave no folder to keep. */
    recipe_add_file(arena, recipe, JAVA_CLASSES "/.keep", text_of(""));
    STRINGS_ADD(arena, &recipe->outputs, JAVA_CLASSES, PLAN_FILE_NAME);
}

const char *java_library_path(Arena *arena, const Job *job) {
    Buffer path = {.arena = arena};
    FOR_EACH(library, &job->libraries) {
        Libraries one = {library, 1};
        Strings jars = libraries_top_files(arena, &one, ".jar");
        if (libraries_have_extension(&one, ".class")) {
            buffer_printf(&path, ":%s", library->path);
        }
        FOR_EACH(jar, &jars) {
            buffer_printf(&path, ":%s", *jar);
        }
    }
    return buffer_string(&path);
}

static Recipe solver_recipe(Arena *arena, const Job *job, bool supplies_imports) {
    Recipe recipe = {.environment = java_environment(arena, &job->tools[JAVA_COMPILER])};
    Strings files = add_source(arena, &recipe, job, supplies_imports);
    java_keep_classes(arena, &recipe, job);

    Argv compile = java_tool_command(arena, job);
    argv_add_if(&compile, java_can_archive(arena, job),
                "-XX:SharedArchiveFile={prebuilt}/" COMPILER_ARCHIVE);
    argv_add(&compile, "-cp {prebuilt}/" JAVA_DRIVER_JAR " judge.driver.Compile");
    argv_add_all(&compile, files);
    argv_add(&compile, "-- -cp");
    argv_printf(&compile, "%s/" JAVA_DRIVER_JAR "%s", job->prebuilt, java_library_path(arena, job));
    argv_add(&compile, job->libraries.count ? "-sourcepath .:{library_path}" : "-sourcepath .");
    argv_add(&compile, "-Xprefer:source");
    add_javac_flags(&compile);
    argv_add(&compile, "{flags}");
    recipe_add_step(arena, &recipe, compile.words);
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

/* The heap and the stack each end just short of the limit, so that garbage is collected before it
 * could count, and endless recursion can name its line. */
static int usable_mb(int limit_mb) {
    return MAX(limit_mb - limit_mb / 32 - RUNTIME_GROWTH_MB, SMALLEST_HEAP_MB);
}

/* The heap grows only with what is alive. A large array must fit beside the young generation, so
 * that is small. */
static void add_memory_flags(Argv *command, int limit_mb) {
    argv_printf(command, "-Xmx%dm", usable_mb(limit_mb));
    argv_printf(command, "-Xms%dm", usable_mb(limit_mb) / 2);
    argv_printf(command, "-Xmn%dm", MIN(MAX(limit_mb / 16, 2), LARGEST_YOUNG_MB));
    argv_add(command, "-XX:MinHeapFreeRatio=60 -Xss8m");
    /* Without this, the JVM searches every frame on an overflow, which takes more memory than the
     * stack. */
    argv_add(command, "-XX:StackReservedPages=0");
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

void java_launch_host(Argv *command, Launch *launch, const char *package, const char *class) {
    Arena *arena = command->arena;
    const Job *job = command->job;
    /* Nothing shows what state a library's compiled classes change. */
    const char *libraries = java_library_path(arena, job);
    bool is_shared =
        !job->fresh && !*libraries && plan_has_calls(job->plan) &&
        !LIST_ANY(word, &job->source->words, text_is_one_of(text_of(*word), global_state_words));
    launch->mode = is_shared ? RUN_HOST_SHARED : RUN_HOST_ONCE;
    launch->environment = java_environment(arena, &job->tools[JAVA_RUNTIME]);
    argv_add(command, jvm_flags);
    add_memory_flags(command, job->memory_limit_mb);
    /* Each method is called too few times to repay the method handles of Java 18 and later. */
    argv_add(command, "-Djdk.reflect.useNativeAccessorOnly=methods");
    argv_add_if(command, job->plan->kind == PLAN_PROGRAM, "-DONLINE_JUDGE=true");
    argv_add_if(command, job->debug, "-ea -XX:-OmitStackTraceInFastThrow");
    argv_add_if(command, strings_contain(&job->flags, "--enable-preview"), "--enable-preview");
    if (*libraries) {
        argv_printf(command, "-Djudge.libraries=%s", libraries + 1);
    }
    argv_add(command, "-jar {prebuilt}/" JAVA_DRIVER_JAR);
    argv_add(command, is_shared ? "shared {built}" : "once {built}");
    argv_add_all(command, STRINGS_OF(arena, package, class));
    argv_printf(command, "%d", usable_mb(job->memory_limit_mb));
}

static void extend_launch(Argv *command, Launch *launch) {
    const Job *job = command->job;
    Outline outline = starting_outline(command->arena, job);
    java_launch_host(command, launch, java_package(&outline),
                     plan_has_calls(job->plan) ? STAGED_CLASS
                                               : main_class(command->arena, job, &outline));
}

Strings java_shown_flags(Arena *arena, const Job *job) {
    return argv_start(arena, job, job->debug ? "{flags} -ea" : "{flags}").words;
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

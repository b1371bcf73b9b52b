/* Java. The driver finds the solver's entry by reflection, so a build compiles the solver alone.
 * What all solvers share is a jar with the driver and the supplied classes, and an archive of
 * javac's own classes, which halves the time that javac takes to start. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "language/java/java_outline.h"
#include "language/java/java_source.h"
#include "language/plan_file.h"
#include "language/shape_template.h"

#define DRIVER_JAR "judge_driver.jar"
#define COMPILER_ARCHIVE "javac.jsa"
#define CLASSES "classes"

enum {
    FIRST_RELEASE_WITH_ARCHIVES = 13,
    SMALLEST_HEAP_MB = 8,
    LARGEST_YOUNG_MB = 64,
    RUNTIME_GROWTH_MB = 8, /* mostly the JIT compilers' working memory */
};

/* The tools' places in the row. */
enum {
    JAVA_RUNTIME,
    JAVA_COMPILER,
};

/* These make the JVM the same on every machine, with no files in /tmp, few threads, and nothing
 * of its own on standard output. */
static const char *const jvm_flags[] = {
    "-XX:+UseSerialGC",
    "-XX:ActiveProcessorCount=1",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Djava.io.tmpdir=.",
    NULL,
};

/* A compiler's run is too short for the optimizing JIT to pay. */
static const char *const tool_jvm_flags[] = {
    "-XX:TieredStopAtLevel=1", "-Xms128m", "-Xmx1g", "-Xss32m", NULL,
};

/* By default, each `+` on strings would be linked at run time, anew in every case. */
static const char *const javac_flags[] = {
    "-g", "-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline", "-XDsuppressNotes", NULL,
};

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

/* The probe prints each system property as "    NAME = VALUE". */
static const char *property(Arena *arena, Text output, const char *name) {
    const char *label = string_printf(arena, "    %s = ", name);
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_starts_with(line, label)) {
            return text_copy(arena, text_skip(line, strlen(label)));
        }
    }
    return NULL;
}

static void add_folders(Arena *arena, Tool *tool, const char *home) {
    STRINGS_ADD(arena, &tool->folders, home);
    for (size_t i = 0; i < COUNT_OF(linked_files); i++) {
        const char *real = path_real(arena, path_join(arena, home, linked_files[i]));
        if (real && !path_below(home, real)) {
            strings_add_once(arena, &tool->folders, path_folder(arena, real));
        }
    }
}

/* Each tool's path ends up in the `bin` of its own JDK. */
static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    const char *name = tool->spec->commands[0];
    const char *version = property(arena, output, "java.version");
    const char *home = property(arena, output, "java.home");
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
    add_folders(arena, tool, home);
    return true;
}

#define JDK_FIELDS                                                                                 \
    .title = "Java", .oldest = "11", .examine = examine,                                           \
    .version_selectors = "$JAVA_HOME $JENV_VERSION .java-version ~/.jenv/version",                 \
    .remedy = "install it with: apt install default-jdk-headless"

static const ToolSpec java_runtime = {
    .variable = "JAVA",
    .commands = ARRAY_OF("java"),
    .probe = ARRAY_OF("-XshowSettings:properties", "-version"),
    JDK_FIELDS,
};

static const ToolSpec java_compiler = {
    .variable = "JAVAC",
    .commands = ARRAY_OF("javac"),
    .probe = ARRAY_OF("-J-XshowSettings:properties", "-J-version"),
    JDK_FIELDS,
};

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
static Strings environment(Arena *arena, const Tool *tool) {
    const char *home = path_folder(arena, path_folder(arena, tool->path));
    Strings variables = {0};
    STRINGS_ADD(arena, &variables, "LC_ALL=C.UTF-8",
                string_printf(arena, "LD_LIBRARY_PATH=%s/lib/jli:%s/lib", home, home));
    return variables;
}

static Strings tool_command(Arena *arena, const Job *job) {
    Strings command = {0};
    STRINGS_ADD(arena, &command, java_program(arena, &job->tools[JAVA_COMPILER], "java"));
    strings_add_array(arena, &command, jvm_flags);
    strings_add_array(arena, &command, tool_jvm_flags);
    return command;
}

static void add_javac_flags(Arena *arena, Strings *command, const Job *job) {
    strings_add_array(arena, command, javac_flags);
    STRINGS_ADD(arena, command, "-d", CLASSES);
    int release = java_release(&job->tools[JAVA_RUNTIME]);
    if (release < java_release(&job->tools[JAVA_COMPILER])) {
        STRINGS_ADD(arena, command, "--release", string_printf(arena, "%d", release));
    }
}

/* The archive extends the JDK's own, which not every JDK has. */
static bool can_archive(Arena *arena, const Job *job) {
    const Tool *compiler = &job->tools[JAVA_COMPILER];
    return java_release(compiler) >= FIRST_RELEASE_WITH_ARCHIVES &&
           path_is_file(java_program(arena, compiler, "../lib/server/classes.jsa"));
}

static Recipe prebuilt(Arena *arena, const Job *job) {
    Recipe recipe = {.environment = environment(arena, &job->tools[JAVA_COMPILER])};
    Strings compile = tool_command(arena, job);
    if (can_archive(arena, job)) {
        STRINGS_ADD(arena, &compile, "-XX:ArchiveClassesAtExit=" COMPILER_ARCHIVE);
        STRINGS_ADD(arena, &recipe.outputs, COMPILER_ARCHIVE);
    }
    STRINGS_ADD(arena, &compile, "-m", "jdk.compiler/com.sun.tools.javac.Main");
    add_javac_flags(arena, &compile, job);
    Strings driver = recipe_add_driver_folder(arena, &recipe, "java/driver", ".java", ".");
    Strings classes =
        recipe_add_driver_folder(arena, &recipe, "java/driver/supplied", ".java", ".");
    strings_add_all(arena, &compile, &driver);
    strings_add_all(arena, &compile, &classes);
    const char *node = shape_template_named(arena, "java/driver/supplied/node.java.tmpl");
    FOR_EACH_SHAPE(shape) {
        const char *name = string_printf(arena, "%s.java", shape->name);
        recipe_add_file(arena, &recipe, name, text_of(shape_fill(arena, node, shape)));
        STRINGS_ADD(arena, &compile, name);
    }
    recipe_add_step(arena, &recipe, compile);

    recipe_add_driver(arena, &recipe, "java/driver/manifest.txt");
    Strings pack = tool_command(arena, job);
    STRINGS_ADD(arena, &pack, "-m", "jdk.jartool/sun.tools.jar.Main", "c0fm", DRIVER_JAR,
                "manifest.txt", "-C", CLASSES, ".");
    recipe_add_step(arena, &recipe, pack);
    STRINGS_ADD(arena, &recipe.outputs, DRIVER_JAR);
    return recipe;
}

static Recipe solver_recipe(Arena *arena, const Job *job, bool supplies_imports) {
    Recipe recipe = {.environment = environment(arena, &job->tools[JAVA_COMPILER])};
    Strings files = java_add_source(arena, &recipe, job, supplies_imports);
    recipe_add_plan(arena, &recipe, job);
    /* A file with no class in it would leave no folder to keep. */
    recipe_add_file(arena, &recipe, CLASSES "/.keep", text_of(""));
    STRINGS_ADD(arena, &recipe.outputs, CLASSES, PLAN_FILE_NAME);

    const char *jar = path_join(arena, job->prebuilt, DRIVER_JAR);
    Strings compile = tool_command(arena, job);
    if (can_archive(arena, job)) {
        STRINGS_ADD(
            arena, &compile,
            string_printf(arena, "-XX:SharedArchiveFile=%s/" COMPILER_ARCHIVE, job->prebuilt));
    }
    STRINGS_ADD(arena, &compile, "-cp", jar, "judge.driver.Compile");
    strings_add_all(arena, &compile, &files);
    STRINGS_ADD(arena, &compile, "--", "-cp", jar, "-sourcepath", ".", "-Xprefer:source");
    add_javac_flags(arena, &compile, job);
    strings_add_all(arena, &compile, &job->flags);
    recipe_add_step(arena, &recipe, compile);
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
static void add_memory_flags(Arena *arena, Strings *command, int limit_mb) {
    int heap_mb = usable_mb(limit_mb);
    int young_mb = MIN(MAX(limit_mb / 16, 2), LARGEST_YOUNG_MB);
    STRINGS_ADD(arena, command, string_printf(arena, "-Xmx%dm", heap_mb),
                string_printf(arena, "-Xms%dm", heap_mb / 2),
                string_printf(arena, "-Xmn%dm", young_mb), "-XX:MinHeapFreeRatio=60", "-Xss8m");
    /* Without this, the JVM searches every frame on an overflow, which takes more memory than the
     * stack. */
    STRINGS_ADD(arena, command, "-XX:StackReservedPages=0");
}

static bool can_share(const Job *job) {
    return !job->fresh && plan_has_calls(job->plan) &&
           !LIST_ANY(word, &job->source->words, text_is_one_of(text_of(*word), global_state_words));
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
    return outline->is_program ? JAVA_STAGED_CLASS : "";
}

/* Returns the outline of the file in which the program starts. */
static const Outline *starting_outline(Arena *arena, const Job *job) {
    const Source *source = job->source;
    if (!source->main_name || job->plan->kind != PLAN_PROGRAM) {
        return &source->outline;
    }
    Outline *outline = ARENA_NEW(arena, Outline);
    *outline =
        java_read_declarations(arena, named_file(&source->locals, source->main_name)->content);
    if (!outline->main_class) {
        outline->main_class = path_stem(arena, source->main_name);
    }
    return outline;
}

static void extend_launch(Arena *arena, const Job *job, Launch *launch) {
    bool is_shared = can_share(job);
    launch->mode = is_shared ? RUN_HOST_SHARED : RUN_HOST_ONCE;
    launch->environment = environment(arena, &job->tools[JAVA_RUNTIME]);
    Strings *command = &launch->command;
    strings_add_array(arena, command, jvm_flags);
    add_memory_flags(arena, command, job->memory_limit_mb);
    /* Each method is called too few times to repay the method handles of Java 18 and later. */
    STRINGS_ADD(arena, command, "-Djdk.reflect.useNativeAccessorOnly=methods");
    if (job->plan->kind == PLAN_PROGRAM) {
        STRINGS_ADD(arena, command, "-DONLINE_JUDGE=true");
    }
    if (job->debug) {
        STRINGS_ADD(arena, command, "-ea", "-XX:-OmitStackTraceInFastThrow");
    }
    if (strings_contain(&job->flags, "--enable-preview")) {
        STRINGS_ADD(arena, command, "--enable-preview");
    }
    const Outline *outline = starting_outline(arena, job);
    STRINGS_ADD(arena, command, "-jar", path_join(arena, job->prebuilt, DRIVER_JAR),
                is_shared ? "shared" : "once", job->built, java_package(outline),
                main_class(arena, job, outline),
                string_printf(arena, "%d", usable_mb(job->memory_limit_mb)));
}

static Strings shown_flags(Arena *arena, const Job *job) {
    Strings flags = {0};
    strings_add_all(arena, &flags, &job->flags);
    STRINGS_ADD(arena, &flags, job->debug ? "-ea" : NULL);
    return flags;
}

const Language language_java = {
    .name = "java",
    .extensions = ARRAY_OF(".java"),
    .line_comment = "//",
    .tools = {[JAVA_RUNTIME] = &java_runtime, [JAVA_COMPILER] = &java_compiler},
    .staged_name = JAVA_STAGED_NAME,
    .run = ARRAY_OF("{tool}"),
    .self_test = "class Solution { public int f(int x) { return x + 1; } }\n",
    .out_of_memory =
        ARRAY_OF("java.lang.OutOfMemoryError", "insufficient memory for the Java Runtime"),
    .undefined_name = ARRAY_OF("cannot find symbol", "does not exist", "does not override"),
    .import_advice = "a class outside java.lang needs its import",
    .kattis_names = "javaalgs4",
    .read_outline = java_read_outline,
    .code_marks = ARRAY_OF("public "),
    .code_mark_rank = 5,
    .prebuilt = prebuilt,
    .linking = LINK_CLASSES,
    .import_paths = java_import_paths,
    .recipes = recipes,
    .extend_launch = extend_launch,
    .shown_flags = shown_flags,
    .tidy_diagnostics = java_tidy_diagnostics,
    .missing_import = java_missing_import,
    .explain_missing_library = java_explain_missing_library,
};

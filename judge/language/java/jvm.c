#include "language/java/jvm.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "language/shape_template.h"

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

const char *java_node_package(Arena *arena, const Shape *shape) {
    return shape_fill(arena, shape_is_site_node(shape) ? "judge.supplied.$shape" : "judge.supplied",
                      shape);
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
void java_add_compiler_flags(Argv *command) {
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
        argv_add(&compile, "-XX:ArchiveClassesAtExit=" JAVA_COMPILER_ARCHIVE);
        STRINGS_ADD(arena, &recipe.outputs, JAVA_COMPILER_ARCHIVE);
    }
    argv_add(&compile, "-m jdk.compiler/com.sun.tools.javac.Main");
    java_add_compiler_flags(&compile);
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

void java_launch_host(Argv *command, Launch *launch, const char *package, const char *class) {
    Arena *arena = command->arena;
    const Job *job = command->job;
    /* Nothing shows what state a library's compiled classes change. */
    const char *libraries = java_library_path(arena, job);
    bool is_shared =
        job->shares && !*libraries &&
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

Strings java_shown_flags(Arena *arena, const Job *job) {
    return argv_start(arena, job, job->debug ? "{flags} -ea" : "{flags}").words;
}

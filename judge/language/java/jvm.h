/* The parts of Java's row that serve any language on the JVM. Such a language has Java's two tools
 * as its first, and runs on Java's driver. */
#pragma once

#include "language/language.h"

#define JAVA_DRIVER_JAR "judge_driver.jar"
#define JAVA_COMPILER_ARCHIVE "javac.jsa"

/* The folder of a build that its compiler writes to. */
#define JAVA_CLASSES "classes"

#define JAVA_OUT_OF_MEMORY                                                                         \
    ARRAY_OF("java.lang.OutOfMemoryError", "insufficient memory for the Java Runtime")

/* The tools' places in the row. */
enum {
    JAVA_RUNTIME,
    JAVA_COMPILER,
};

extern const ToolSpec java_runtime;
extern const ToolSpec java_compiler;

/* A class of the same package needs no import, so each name that could be one counts as one. */
Outline java_import_named_classes(Arena *arena, Outline outline);

/* Returns the package of a supplied class. Each shape whose class is `Node` has its own. */
const char *java_node_package(Arena *arena, const Shape *shape);

Strings java_environment(Arena *arena, const Tool *tool);

/* Returns the start of a command that runs a compiler or another tool on the JDK. */
Argv java_tool_command(Arena *arena, const Job *job);

void java_add_compiler_flags(Argv *command);

/* Returns whether a tool's command can write and read an archive of its classes. */
bool java_can_archive(Arena *arena, const Job *job);

/* The first returns a recipe that compiles the driver, and the second ends it with the step that
 * makes the driver's jar. Steps between them find its classes in JAVA_CLASSES. */
Recipe java_driver_recipe(Arena *arena, const Job *job, bool archives_javac);
void java_pack_driver(Arena *arena, Recipe *recipe, const Job *job);

/* Returns the libraries' jars and folders of classes, each after a colon, to end a class path. */
const char *java_library_path(Arena *arena, const Job *job);

/* Makes a solver's recipe keep what the driver reads: its classes and the plan. */
void java_keep_classes(Arena *arena, Recipe *recipe, const Job *job);

/* Ends the command that starts the driver. `class` has the program's `main`, and is "" if there is
 * none. For calls, it has the functions that are outside any class. */
void java_launch_host(Argv *command, Launch *launch, const char *package, const char *class);

Strings java_shown_flags(Arena *arena, const Job *job);

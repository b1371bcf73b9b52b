/* Finding a JDK. Both tools' paths end up in the `bin` of their own JDK. */
#pragma once

#include "language/toolchain.h"

/* Their places in Job.tools. */
enum {
    JAVA_RUNTIME,
    JAVA_COMPILER,
};

extern const ToolSpec java_runtime;
extern const ToolSpec java_compiler;

/* 17 for Java 17.0.15. */
int java_release(const Tool *tool);

/* Another program of the same JDK. */
const char *java_program(Arena *arena, const Tool *tool, const char *name);

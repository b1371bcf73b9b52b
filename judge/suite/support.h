/* The "support" key: the problem's own source files, which solvers are built with. */
#pragma once

#include "suite/json_file.h"
#include "suite/problem.h"

/* Adds the file at `path`, or the source files below it if it is a folder. `written` is its string
 * in the document. */
bool support_add(const JsonFile *file, Text written, const char *path, SupportFiles *support);

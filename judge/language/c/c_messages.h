/* Reads what gcc, clang, the linker, the sanitizers and the C library print, and puts it in the
 * user's terms. c_diagnostics.c reads the messages of a build, and c_crash.c those of a run. */
#pragma once

#include "language/language.h"

/* Returns the first few errors, each at a line of the user's own if it can be traced to one. */
Text c_tidy_diagnostics(Arena *arena, Text output);

/* Explains a sanitizer's report, a failed assertion, an uncaught exception or a corrupted heap,
 * as language_explain_crash describes. */
const char *c_explain_crash(Arena *arena, Text *log);

/* Explains a report of driver/leaks.c, as a Language's `explain_leak` does. */
const char *c_explain_leak(Arena *arena, Text report);

/* Returns whether a path that a compiler or a sanitizer printed is one of the user's files. */
bool c_is_users_file(Text path);

/* Returns whether a link found names defined twice, and each is `main` or one of a library's. */
bool c_has_only_harmless_clashes(Text output);

/* Returns whether a failed compile would have failed with no warning made an error. */
bool c_has_error_beyond_warnings(Text output);

/* These are fields of a Language. The last also knows the C++ that the sites' compilers accept and
 * an older one does not. */
int c_oversized_globals_mb(const Source *source, Text output);
Text c_missing_import(Arena *arena, const Source *source, Text failure);
const char *c_explain_missing_library(Arena *arena, const Job *job, Text output);

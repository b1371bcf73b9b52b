/* What gcc, clang, the linker, the sanitizers and the C library print, put in the user's terms. */
#pragma once

#include "language/language.h"

/* The first few errors, each at a line of the user's own if it can be traced to one. */
Text c_tidy_diagnostics(Arena *arena, Text output);

/* Knows sanitizers' reports, failed assertions, uncaught exceptions and a corrupted heap. What it
 * explains is taken out of `log`. */
const char *c_explain_crash(Arena *arena, Text *log);

/* Whether a compiler or sanitizer means one of the user's files by this path in the build. */
bool c_is_users_file(Text path);

/* Whether a link found names defined twice, and each is `main` or one of a library's. */
bool c_has_only_harmless_clashes(Text output);

/* Whether a failed compile would have failed with no warning made an error. */
bool c_has_error_beyond_warnings(Text output);

/* These are fields of a Language. The last also knows the C++ that the sites' compilers accept and
 * an older one does not. */
int c_oversized_globals_mb(const Source *source, Text output);
Text c_missing_import(Arena *arena, const Source *source, Text failure);
const char *c_explain_missing_library(Arena *arena, const Job *job, Text output);

/* The packages that a Go solver can use. Go ships them only as source, so they and the driver
 * are prebuilt once. A solver's build then needs only the compiler and the linker. */
#pragma once

#include "language/language.h"

#define GO_DRIVER_PACKAGE "judge/driver"

/* A package that a solver need not import. */
typedef struct GoPackage {
    const char *path;
    const char *use; /* a value from it, to mention so that the import is never unused */
} GoPackage;

typedef LIST_OF(GoPackage) GoPackages;

/* Returns the supplied packages whose names the solver uses, but for the names in `defined`. */
GoPackages go_packages_implied(Arena *arena, const Job *job, const Strings *defined);

/* Whether the package is Go's own, or from an installed library that the sites supply. */
bool go_package_is_installed(Arena *arena, const Job *job, const char *path);

/* The Language's `explain_missing_library`. */
const char *go_packages_explain_missing(Arena *arena, const Job *job, Text output);

/* Returns what `judge doctor` should say of the gods library. */
Strings go_packages_advice(Arena *arena, const Tool *tools);

Recipe go_packages_prebuilt(Arena *arena, const Job *job);

/* Adds the prebuilt packages, as the compiler's and the linker's -importcfg wants them. */
bool go_packages_configure(Buffer *configuration, const Job *job, Error *error);

/* Keeps Go's tools from starting a process to report on their use. */
void go_disable_telemetry(Arena *arena, Recipe *recipe);

/* Returns the folders of those of the sites' libraries that are installed. */
Strings go_packages_folders(Arena *arena);

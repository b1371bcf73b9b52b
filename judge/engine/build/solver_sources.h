/* Collects the files that a solver is built from: its own, the local headers and modules that it
 * imports, and the problem's support files. Only these are copied into the build, so a compiler
 * sees nothing else of the suite but its libraries.
 *
 * The support may have a main file. In a language that links, all the sources become units of one
 * program, and the support's `main` comes before the solver's own. In a language that imports, the
 * main file takes the solver's place, and the solver becomes the module that it asks for. */
#pragma once

#include "suite/problem.h"

typedef struct SolverSources {
    /* The caller sets these. */
    const SourceFile *file;
    NamedFiles support;
    bool needs_program;
    const Tool *tools;
    Libraries libraries;

    /* solver_sources_load sets these. */
    Source source;
    const Source *driven;    /* to build in its place if it runs as a program; else NULL */
    const Source *unaided;   /* `source` less the files that merely lie in its folder; or NULL */
    const char *solver_name; /* the file that `source` holds, as messages name it */
    const char *module_name; /* the name by which `driven` imports the solver */
    const char *main_name;   /* the support's main file, or NULL */
    Strings refused_imports; /* those that name a file which a solver may not use */
} SolverSources;

bool support_files_read(Arena *arena, const SupportFiles *files, NamedFiles *support, Error *error);

/* Whether the support file is the main one by its name alone. */
bool support_file_is_named_main(Arena *arena, const Language *language, const NamedFile *file);

bool solver_sources_load(Arena *arena, SolverSources *sources, Error *error);

/* Makes a source of the support without the solver, to see whether that compiles. It has all the
 * support's units or, in a language that links none, the file `name`. Returns false if the support
 * cannot be compiled that way. */
bool solver_sources_support_alone(Arena *arena, const SolverSources *sources, const char *name,
                                  Source *source);

/* Makes a source that does nothing but import the support's module `name`. */
bool solver_sources_support_imported(Arena *arena, const SolverSources *sources, const char *name,
                                     Source *source);

/* Loads a file and what it imports, with no support. After a failure, `source` has what was read.
 */
bool source_load(Arena *arena, const SourceFile *file, Source *source);

/* Makes a source from text that is in memory and has no local files. */
Source source_of_text(Arena *arena, const Language *language, Text text);

/* Puts a solver together from its own files and the problem's support.
 *
 * Where a language links, the sources become the solver's units, and a `main` of the support's
 * comes before the solver's own. Where it imports, the support's main file takes the solver's
 * place, and the solver becomes the module that it asks for. */
#pragma once

#include "suite/problem.h"

typedef struct Assembly {
    Source source;
    const Source *driven;    /* to build in its place if it runs as a program; else NULL */
    const Source *unaided;   /* without the files that only lie in its folder; NULL with none */
    const char *solver_name; /* the file that `source` holds, as messages name it */
    const char *module_name; /* what `driven` calls the solver */
    const char *main_name;   /* the support's main file, or NULL */
    Strings refused_imports; /* those that name a file which a solver may not use */
    bool lacks_support;      /* it could not be loaded, and the fault is the problem's */
} Assembly;

typedef struct AssemblyOrder {
    const SourceFile *file;
    SupportFiles support;
    bool needs_program;
    const Tool *tools;
} AssemblyOrder;

bool assembly_load(Arena *arena, const AssemblyOrder *order, Assembly *assembly, Error *error);

/* The support without the solver: its units beside one that does nothing, or where the language
 * links none, the file `name` in the solver's place. False if it cannot be compiled so. */
bool assembly_support_alone(Arena *arena, const AssemblyOrder *order, const char *name,
                            Source *source);

/* A source that only imports the support's module `name`. */
bool assembly_support_imported(Arena *arena, const AssemblyOrder *order, const char *name,
                               Source *source);

/* Where `failure` names what a support file imports, and the support has only a file of nearly that
 * name, a sentence that says so; else NULL. */
const char *assembly_misnamed_support(Arena *arena, const AssemblyOrder *order, Text failure);

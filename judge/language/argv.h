/* An Argv is a command line, or a list of variables, as it is put together for one job. Its words
 * are written as in a language's row, with these placeholders:
 *
 *   {tool} {tool2}   the paths of the tools
 *   {version}        the first tool's version number; likewise any other of its facts
 *   {source}         the solver's file
 *   {program}        where the build is to put an executable
 *   {prebuilt}       the folder that the language's shared recipe made
 *   {built}          the folder that the solver's recipe made; not in a build
 *   {memory_bytes}   the memory limit; not in a build, whose result is cached
 *   {sources}        as a whole word: the solver's files that have its extension
 *   {flags}          as a whole word: the problem's `compile` flags
 *   {libraries}      a library's folder; the word that has it is repeated for each library
 *   {library_path}   the folders of all the libraries, with colons between them
 *
 * A word is never split or searched again once it is filled in. Any other braces stay. */
#pragma once

#include "language/recipe.h"

typedef struct Argv {
    Arena *arena;
    const Job *job;
    const char *folder; /* where the solver's files are: "." during a build */
    Strings words;
} Argv;

/* `words` have spaces between them, as in "{tool} -o {program}". They are judge's own constants;
 * a name or a flag from the user goes through argv_printf or argv_add_all. */
Argv argv_start(Arena *arena, const Job *job, const char *words);
void argv_add(Argv *argv, const char *words);
void argv_add_if(Argv *argv, bool applies, const char *words);

/* Adds one of a row's arrays, which may be NULL. Its words may have spaces in them. */
void argv_add_array(Argv *argv, const char *const *array);

/* These add one formatted word, and a list of words, and fill in no placeholder. */
void argv_printf(Argv *argv, const char *format, ...) PRINTF_LIKE(2);
void argv_add_all(Argv *argv, Strings words);

/* A *kit* is the suite that students get. It is put together from what is known to be visible, and
 * never by copying a problem and taking its secrets out. */
#pragma once

#include "base/string_list.h"
#include "engine/loaded_problem.h"
#include "engine/session.h"

/* The kit's files in memory, and what its teacher should know. */
typedef struct Kit {
    Arena *arena;
    const Suite *suite;
    NamedFiles files;
    Strings secrets; /* real paths that must not get into it */
    Strings notes;
    size_t case_count;
} Kit;

/* Adds the suite's settings and each of the problems. */
bool kit_make(Kit *kit, const Targets *targets, const EngineOptions *options,
              CommandFailure *failure);

/* kit_files.c. If the kit has a file of this name already, that one stays. */
void kit_add(Kit *kit, const char *name, Text content);

/* Adds a file of the teacher's, or all that is in a folder. It fails for any of the secrets. */
bool kit_copy(Kit *kit, const char *name, const char *path, Error *error);

/* Writes it beside `folder`, and then puts it in that place. An earlier kit there is replaced, or
 * kept under another name if it was changed. Any other folder must be empty. */
bool kit_write(Kit *kit, const char *folder, Error *error);

/* kit_cases.c. A case whose override shows another input or answer keeps the real one secret. */
bool kit_shows_case(const Case *test);

/* Adds the visible cases, with the reference's answer where they have none. */
bool kit_add_cases(Kit *kit, LoadedProblem *loaded, Error *error);

/* kit_settings.c. Adds problem.json, and the files that it names. */
bool kit_add_settings(Kit *kit, const LoadedProblem *loaded, Error *error);

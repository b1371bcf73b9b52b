/* A suite as git last knew it. Git's own index and the work tree are only read. */
#pragma once

#include "suite/suite.h"

typedef struct Rename {
    const char *from;
    const char *to;
} Rename;

/* Paths are relative to the suite. */
typedef struct History {
    const char *since; /* for people: "HEAD (1a2b3c4)" */
    const char *commit;
    Strings changed; /* sorted: added, changed, removed and untracked files */
    LIST_OF(Rename) renames;

    const char *folder; /* temporary, once there is an old suite */
    Suite old;
} History;

/* Finds what differs from the merge base of `revision` and HEAD. */
bool history_open(Arena *arena, const Suite *suite, const char *revision, History *history,
                  Error *error);

/* Writes the old suite into a temporary folder. An old judge.json that does not load is left out.
 */
bool history_check_out(Arena *arena, const Suite *suite, History *history, Error *error);

/* Removes that folder, if there is one. */
void history_close(History *history);

/* The file's old version, or false if it is new. */
bool history_find(Arena *arena, const History *history, const SourceFile *file, SourceFile *old);

/* Finds the files of a suite that changed since a commit, and checks the old suite out into a
 * temporary folder. Git's own index and the work tree are never written. */
#pragma once

#include "suite/suite.h"

typedef struct GitRename {
    const char *from;
    const char *to;
} GitRename;

/* All paths are relative to the suite. */
typedef struct GitHistory {
    const char *since; /* for messages: "HEAD (1a2b3c4)" */
    const char *commit;
    Strings changed; /* sorted: added, changed, removed and untracked files */
    LIST_OF(GitRename) renames;

    const char *folder; /* the temporary folder that holds `old`, or NULL */
    Suite old;
} GitHistory;

/* Lists the files that differ from the merge base of `revision` and HEAD. */
bool git_history_open(Arena *arena, const Suite *suite, const char *revision, GitHistory *history,
                      Error *error);

/* Writes the old suite into a temporary folder. An old judge.json that does not load is ignored. */
bool git_history_check_out(Arena *arena, const Suite *suite, GitHistory *history, Error *error);

/* Removes the temporary folder, if there is one. */
void git_history_close(GitHistory *history);

/* Finds the old version of a file, following renames. Returns NULL if the file is new. */
SourceFile *git_history_find(Arena *arena, const GitHistory *history, const SourceFile *file);

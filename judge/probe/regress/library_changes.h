/* Finds how a problem's libraries changed since the old commit, and which solvers that affects. */
#pragma once

#include "probe/regress/git_history.h"

/* Zeroed if git shows no change in any of the libraries. */
typedef struct LibraryChanges {
    Strings changed;             /* files, relative to the suite */
    const LibraryKeys *old_keys; /* for the old solvers; NULL if the old settings do not load */
    Libraries old;
    Libraries new;
} LibraryChanges;

/* `old_keys` lasts as long as `keep`, and the rest as long as `scratch`. */
LibraryChanges library_changes_find(Arena *keep, Arena *scratch, const Suite *suite,
                                    const GitHistory *history, const Target *target);

/* Whether the solver imports a file that changed, or may do so in a way that judge cannot see. */
bool library_changes_reach(const LibraryChanges *changes, const SourceFile *file);

/* Puts a problem's cases into its groups. */
#pragma once

#include "suite/problem.h"

/* Hides the cases of hidden groups, and settles the scheme. A case outside the groups is an error,
 * and so is a group with points and no case. Cases that are not the problem's own are held to
 * neither rule: if one is outside the groups, they are all scored as one. */
bool grouping_apply(Problem *problem, bool has_own_cases, Error *error);

/* Where in the pile there is one item for each student: below the folders that wrap the class, and
 * those that divide it by section or by problem. */
#pragma once

#include "grade/looks.h"

typedef LIST_OF(Level) Levels;

/* Each upload is in one of the levels, or else noted as no student's. */
bool levels_find(Census *census, Uploads uploads, Levels *levels);

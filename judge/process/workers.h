/* Decides how many workers judge solvers at the same time. */
#pragma once

#include <stddef.h>

/* Returns `asked` if it is above 0, and otherwise the number of CPUs that this process may use,
 * within a container's quota. It raises the soft limit on open files to what the workers need, and
 * returns fewer workers if the hard limit is too low. */
size_t workers_count(int asked);

/* How many workers to start. */
#pragma once

#include <stddef.h>

/* `asked` if it is above 0. Else the CPUs that this process may use: those it may run on, or fewer
 * where a container's quota allows fewer. It raises the soft limit on open files to what they
 * need, and gives fewer workers where the hard limit is too low. */
size_t workers_count(int asked);

// Linked with a solver that names a standard stream, which may have a buffer of its own.
#include <iostream>

#include "judge_internal.h"

void judge_flush_streams() {
    std::cout.flush();
    std::clog.flush();
}

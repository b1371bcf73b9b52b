/* Reads what a Go file declares. `Constructor` is owned by the type that it returns. */
#pragma once

#include "source/outline.h"

OutlineReader go_read_outline;

/* Reads what a Python file declares. An `int` is a long. */
#pragma once

#include "source/outline.h"

OutlineReader python_read_outline;

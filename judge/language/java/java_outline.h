/* Reads what a Java file declares, with its package and the classes that have a `main`. */
#pragma once

#include "source/outline.h"

OutlineReader java_read_declarations;

/* Identifies the running program, so that saved outcomes are reused only by the same build. */
#pragma once

#include "base/text.h"

/* Returns the digest that the linker made of the program, as the Makefile asks it to. The bytes
 * change with any of the code, and with any embedded file. */
Text build_id(void);

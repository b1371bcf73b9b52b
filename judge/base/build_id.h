/* The identity of the running program. */
#pragma once

#include "base/text.h"

/* The bytes of the linker's digest of the program, which the Makefile asks for. They change with
 * any of its code, and with any driver that it carries. */
Text build_id(void);

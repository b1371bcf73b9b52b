/* Reads what a JavaScript or TypeScript file declares. A module's unnamed export is called
 * `default`. */
#pragma once

#include "source/outline.h"

OutlineReader javascript_read_outline;
OutlineReader typescript_read_outline;

/* Reads what a JavaScript or TypeScript file declares. A module's unnamed export is called
 * `default`. */
#pragma once

#include "source/outline.h"

OutlineReader outline_javascript;
OutlineReader outline_typescript;

/* TeX between dollar signs, which is not Markdown and must be spared its escapes and emphasis.
 *
 * A dollar sign is also money and data. So none in quotes or in code opens a formula, and a formula
 * between single ones stays on its line and has no space just inside them. */
#pragma once

#include "base/buffer.h"

typedef void FormulaWriter(Buffer *buffer, Text formula);

/* A copy of the text, in which `add` has written each formula. A NUL follows. */
Text formulas_rewrite(Arena *arena, Text text, FormulaWriter *add);

/* The same, with each formula less the backslashes that escape punctuation. */
Text formulas_unescape(Arena *arena, Text text);

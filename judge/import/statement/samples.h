/* Pasted text does not mark a program's samples as code, and their lines may look like anything: a
 * label, a piece of Markdown, a solver. */
#pragma once

#include "import/statement/statement_text.h"

/* Sets `is_data` on each sample's input, and on its output up to the first blank line. */
void samples_mark(const Lines *lines);

/* Reads HTML as a browser shows it. It builds no tree, so tags need not be balanced. */
#pragma once

#include "import/page.h"

Lines html_lines(Arena *arena, Text html);

/* A run's source files, with numbered lines. */
#pragma once

#include "report/html_page.h"

/* The lines that a compile error or the first crash points at are marked. `name` is what to call
 * the solver's own file. */
void html_add_sources(const Page *page, const Run *run, const char *name);

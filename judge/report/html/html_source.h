/* A run's source files, with numbered lines. */
#pragma once

#include "report/html/html_page.h"

/* The lines that a compile error or the first crash points at are marked. `name` is what to call
 * the solver's own file. */
void html_add_sources(const Page *page, const Run *run, const char *name);

/* Repeats the first few marked lines that are too far down the sources to be in view, each among
 * its neighbours. It needs no script, so it serves a student's page, a phone and paper. */
void html_add_far_marks(const Page *page, const Run *run, const char *name);

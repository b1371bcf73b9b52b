/* Finds a statement in a page, which may have a site's menus around it, and the statement's
 * parts. */
#pragma once

#include "import/statement/statement_text.h"

typedef struct Sections {
    bool is_plain;
    const char *title; /* NULL with none */
    Lines body;        /* all of the statement below its title */
    Lines description; /* the body up to its first example */
    Lines constraints;
    Lines afterword; /* the rest of the page, where starter code may be */
} Sections;

/* The parts share the page's lines. */
Sections sections_find(Arena *arena, const Page *page);

/* Whether the line starts a solver's code, as sites lay it out. */
bool starts_solver_code(Text line);

/* The statement as Markdown. Pasted text gets its headings, lists and code back. */
Text sections_markdown(Arena *arena, const Sections *sections);

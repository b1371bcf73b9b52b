/* The kinds of source that `judge import` reads. A new one is a file here and a row in
 * importer.c. */
#pragma once

#include "base/document.h"
#include "import/draft/draft.h"

/* One source: a folder (which may be an archive, unpacked), or a text. */
typedef struct Offer {
    const char *name;         /* as typed; "-" for standard input */
    const char *path;         /* of a text's file; else NULL */
    const char *folder;       /* NULL for a text */
    const Document *document; /* NULL for a folder */
    Text object;              /* the text as checked JSON, if it is one object; else empty */
    const char *solver;       /* the path that --solver gives, or NULL */
} Offer;

typedef struct Importer {
    const char *kind; /* "a Kattis package" */
    bool (*recognises)(const Offer *offer);

    /* Adds one draft for each problem in the source. */
    bool (*read)(Arena *arena, const Offer *offer, Drafts *drafts, Error *error);
} Importer;

extern const Importer kattis_importer;
extern const Importer case_folder_importer;
extern const Importer cph_importer;
extern const Importer companion_importer;
extern const Importer exercism_importer;
extern const Importer statement_importer;

/* The first that recognises the offer, or NULL. */
const Importer *importer_for(const Offer *offer);

#include "import/importer.h"

/* In the order in which they are asked. The last takes any text. */
static const Importer *const importers[] = {
    &kattis_importer,   &case_folder_importer, &cph_importer, &companion_importer,
    &exercism_importer, &statement_importer,   NULL,
};

const Importer *importer_for(const Offer *offer) {
    for (const Importer *const *importer = importers; *importer; importer++) {
        if ((*importer)->recognises(offer)) {
            return *importer;
        }
    }
    return NULL;
}

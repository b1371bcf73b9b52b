/* Puts the reports in the output folder. All of them are written aside first, and then take their
 * places together. A file in their way that judge did not write, or that was edited since, is moved
 * to a new folder "kept-DATE-TIME" under the same name. */
#pragma once

#include "grade/output/output_dir.h"

typedef struct OutputFile {
    const char *name; /* a path below the folder */
    Text content;     /* the file is not written if its data is NULL */
} OutputFile;

typedef struct Publication {
    Arena *arena;
    const OutputDir *output_dir;
    LIST_OF(OutputFile) extra; /* replaced together with the reports */
    bool keeps_grades; /* the earlier results and grades are kept even if nobody edited them */

    /* These are filled in, also on failure. */
    const char *kept_folder; /* NULL if nothing was kept */
    Strings kept;
} Publication;

/* Writes every report. Pages and files for a course site that an earlier grade wrote, and this one
 * does not, are removed. If one report cannot be written, all stay as they were. */
bool publish_reports(Publication *publication, const Results *results, Error *error);

/* Writes one more file, with the same care for what is in its way. */
bool publish_file(Publication *publication, OutputFile file, Error *error);

/* Does the same with a file that is written already, in the scratch folder. */
bool publish_moved_file(Publication *publication, const char *name, const char *path, Error *error);

/* Returns one sentence that says what was kept, and where, or NULL if nothing was. */
const char *publication_kept_text(const Publication *publication);

/* The *output folder* is where a grade is written. It holds the reports (publish.h), and in .judge/
 * the state that a later grade reuses. */
#pragma once

#include "base/error.h"
#include "results/results.h"

#define OUTPUT_STATE ".judge"
#define OUTPUT_RESULTS "results.json"
#define OUTPUT_GRADES "grades.csv"
#define OUTPUT_INDEX "index.html"
#define OUTPUT_SAMPLES "samples.jsonl"
#define OUTPUT_UPLOAD "upload.csv"
#define OUTPUT_FEEDBACK "feedback.zip"

typedef struct OutputDir {
    const char *name;         /* as it was typed */
    const char *folder;       /* this and those below are real paths */
    const char *result_cache; /* a private folder that is kept */
    const char *scratch; /* an empty private folder, removed on closing or on the next opening */
    const char *staging; /* where reports wait to take their places; removed likewise */
    const char *readme;  /* a file that is as open to others as the reports are */
    bool is_new;
    int lock;
} OutputDir;

/* Fails if reports in the folder would harm what they are made from. `suite_root` and `submissions`
 * may be NULL. */
bool output_dir_check_place(const char *name, const char *suite_root, const char *submissions,
                            Error *error);

/* Fails if a report would replace `input`, which may be NULL. `noun` is such as "the roster". */
bool output_dir_check_input(const char *name, const char *input, const char *noun, Error *error);

/* Returns the path below the folder of a file that lies in it, and otherwise NULL. */
const char *output_dir_name_of(Arena *arena, const OutputDir *output_dir, const char *path);

/* Whether some grade has been written to the folder, which is then nobody's submission. */
bool output_dir_is_at(const char *folder);

/* Makes the folder, and keeps other grades out of it until it is closed. On failure there is
 * nothing to close, and `code` says whose fault it is. */
bool output_dir_open(Arena *arena, const char *name, OutputDir *output_dir, ExitCode *code,
                     Error *error);
void output_dir_close(OutputDir *output_dir);

/* Shares an output folder that another judge holds open, with a scratch folder of its own. */
bool output_dir_join(Arena *arena, const char *name, const char *scratch, OutputDir *output_dir,
                     Error *error);

/* Makes an empty private folder, in place of one that is there. */
bool output_dir_renew_folder(const char *path, Error *error);

/* The folder that a grade is written to. Its reports are replaced together, once all of them are
 * written, and it holds in .judge/ what a later grade goes on from. Nothing in it is removed that
 * judge did not write. */
#pragma once

#include "base/error.h"
#include "results/results.h"

#define OUTBOX_STATE ".judge"
#define OUTBOX_RESULTS "results.json"
#define OUTBOX_GRADES "grades.csv"
#define OUTBOX_INDEX "index.html"

typedef struct Outbox {
    const char *name;    /* as it was typed */
    const char *folder;  /* this and those below are real paths */
    const char *ledger;  /* a private folder that lasts */
    const char *scratch; /* an empty private folder, removed on closing or on the next opening */
    const char *witness; /* a file that is as open to others as the reports are */
    bool is_new;
    int lock;
} Outbox;

/* Whether the folder can take the reports without harm to what they are made from. `suite_root` and
 * `roster` may be NULL. */
bool outbox_check_place(const char *name, const char *suite_root, const char *submissions,
                        const char *roster, Error *error);

/* Whether some grade has been written to the folder, which is then nobody's submission. */
bool outbox_is_at(const char *folder);

/* Makes the folder, and keeps other grades out of it until it is closed. On failure there is
 * nothing to close, and `code` says whose fault it is. */
bool outbox_open(Arena *arena, const char *name, Outbox *outbox, ExitCode *code, Error *error);
void outbox_close(Outbox *outbox);

/* Shares an outbox that another judge holds open, with a scratch folder of its own. */
bool outbox_join(Arena *arena, const char *name, const char *scratch, Outbox *outbox, Error *error);

/* Makes an empty private folder, in place of one that is there. */
bool outbox_renew_folder(const char *path, Error *error);

/* Writes every report, and removes the pages of students who are gone. If one cannot be written,
 * all stay as they were. */
bool outbox_publish(const Outbox *outbox, const Results *results, Error *error);

/* All that was handed in, as one list of paths, whether it lies in a folder or in an archive.
 *
 * No name from an archive is ever made on disk: the sources' bytes go end to end into one unnamed
 * file. Links are listed and never followed, and only plain files are opened. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/string_list.h"

typedef struct Upload {
    const char *path;    /* relative, and normal as name_normal makes it */
    const char *shown;   /* the path as it was handed in; set once its student is known */
    const char *refusal; /* why it cannot be used, or NULL */
    bool is_folder;
    bool has_raw_name;     /* its path could not be decoded, and spells its bytes out */
    bool is_tools;         /* a folder that a program made, which is refused unread */
    bool is_in_tools;      /* a source directly in a "venv", which may be a student's name */
    bool is_out_of_reach;  /* it is wanted, but its archive is damaged or locked there */
    bool is_late;          /* the course site marks it so */
    int batch;             /* 0, or 1 for the first --add; a later batch replaces an earlier one */
    int64_t serial;        /* within a batch, the later upload has the higher; 0 where none says */
    const char *disk_path; /* NULL where it came from an archive */
    int64_t offset;
    int64_t bytes;
} Upload;

typedef LIST_OF(Upload) Uploads;

typedef struct Pile {
    const char *ignored; /* the real path of a file that is no submission, or NULL */
    int spool;
    int64_t spooled;
    Error *error; /* for the machine's faults and the teacher's, which make a call return false */
    bool is_machines_fault;
} Pile;

/* Close `spool` when done. */
bool pile_start(Pile *pile, const char *scratch, Error *error);

/* Lists a folder or an archive, without the litter of editors and systems. */
bool pile_list(Pile *pile, Arena *arena, const char *path, Uploads *uploads);

typedef enum Trust {
    TRUST_DOWNLOAD, /* a bad entry is refused alone */
    TRUST_STUDENT,  /* a bad entry refuses the archive, and the limits are lower */
} Trust;

/* Lists an archive that is in the pile, or sets its refusal. */
bool pile_open(Pile *pile, Arena *arena, Upload *archive, Trust trust, Uploads *uploads);

/* Drops the bytes of what was opened since `spooled` had this value. */
void pile_rewind(Pile *pile, int64_t spooled);

/* The bytes of a source or an archive. If they cannot be read, it sets the upload's refusal. */
bool pile_read(const Pile *pile, Arena *arena, Upload *upload, Text *bytes);

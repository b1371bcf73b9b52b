/* Lists everything that was handed in as one list of paths, whether it lies in a folder or in an
 * archive.
 *
 * No name from an archive is ever created on disk. The bytes of its sources are appended to one
 * unnamed file, the *spool*. Links are listed and never followed, and only plain files are opened.
 */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* One file or folder that was handed in. */
typedef struct Upload {
    const char *path;    /* relative, and normal as name_normal makes it */
    const char *shown;   /* the path as it was handed in; set once its student is known */
    const char *refusal; /* why it cannot be used, or NULL */
    bool is_folder;
    bool has_raw_name;      /* its path could not be decoded, and spells its bytes out */
    bool is_generated;      /* a folder that a program made, which is refused unread */
    bool is_in_generated;   /* a source directly in a "venv", which may be a student's name */
    bool is_unextractable;  /* it is wanted, but its archive is damaged or locked there */
    bool is_late;           /* the course site marks it so */
    int batch;              /* 0, or 1 for the first --add; a later batch replaces an earlier one */
    int64_t attempt_number; /* within a batch, the later upload has the higher; 0 where none says */
    const char *digest;     /* of a source or an archive, where there are several batches */
    const char *disk_path;  /* NULL where it came from an archive */
    int64_t offset;
    int64_t bytes;
} Upload;

typedef LIST_OF(Upload) Uploads;

/* Holds the bytes of the uploads that came from archives.
 *
 * A student's bad file is only refused. A failure of the machine, such as a full disk, is recorded
 * in `failure`, as a FILE records its error. Whatever was read is then incomplete, so the store's
 * owner must check `failure` before it uses any of it. */
typedef struct UploadStore {
    const char *ignored; /* the real path of a file that is no submission, or NULL */
    int spool;
    int64_t spooled;
    Error failure; /* its cause is NULL until there is one */
} UploadStore;

/* Creates the spool in the folder `scratch`, or records a failure. The caller closes the spool. */
UploadStore upload_store_open(Arena *arena, const char *scratch);

/* Lists a folder or an archive, without the files that editors and systems leave behind. */
bool uploads_list(UploadStore *store, Arena *arena, const char *path, Uploads *uploads,
                  Error *error);

typedef enum ArchiveOrigin {
    ARCHIVE_FROM_TEACHER, /* a bad entry is refused, and the others are listed */
    ARCHIVE_FROM_STUDENT, /* a bad entry refuses the archive, and the limits are lower */
} ArchiveOrigin;

/* Lists an archive that was itself listed as an upload. If it cannot be read, this sets its
 * `refusal` and lists nothing. */
Uploads uploads_list_archive(UploadStore *store, Arena *arena, Upload *archive,
                             ArchiveOrigin origin);

/* Drops the bytes of what was opened since `spooled` had this value. */
void upload_store_rewind(UploadStore *store, int64_t spooled);

/* Returns a positive number if `a` came in a later batch or attempt than `b`, a negative one if it
 * came earlier, and otherwise 0. */
int upload_compare_attempts(const Upload *a, const Upload *b);

/* Whether it is a file that is named as a source or as an archive. */
bool upload_is_work(const Upload *upload);

/* Reads a source or an archive. If it cannot be read, it sets the upload's refusal. */
bool upload_read(const UploadStore *store, Arena *arena, Upload *upload, Text *bytes);

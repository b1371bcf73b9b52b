/* Lists everything that was handed in as one list of paths, whether it lies in a folder or in an
 * archive.
 *
 * No name from an archive is ever created on disk. The bytes of its sources are appended to one
 * unnamed file, the *spool*. Links are listed and never followed, and only plain files are opened.
 */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/string_list.h"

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
    const char *disk_path;  /* NULL where it came from an archive */
    int64_t offset;
    int64_t bytes;
} Upload;

typedef LIST_OF(Upload) Uploads;

/* Holds the bytes of the uploads that came from archives. */
typedef struct UploadStore {
    const char *ignored; /* the real path of a file that is no submission, or NULL */
    int spool;
    int64_t spooled;
    Error *error; /* set when a function returns false; a student's bad file is only refused */
    bool is_system_error;
} UploadStore;

/* Creates the spool in the folder `scratch`. The caller closes it. */
bool upload_store_open(UploadStore *store, const char *scratch, Error *error);

/* Lists a folder or an archive, without the files that editors and systems leave behind. */
bool uploads_list(UploadStore *store, Arena *arena, const char *path, Uploads *uploads);

typedef enum ArchiveOrigin {
    ARCHIVE_FROM_TEACHER, /* a bad entry is refused, and the others are listed */
    ARCHIVE_FROM_STUDENT, /* a bad entry refuses the archive, and the limits are lower */
} ArchiveOrigin;

/* Lists an archive that was itself listed as an upload. If it cannot be read, this sets its
 * `refusal` and lists nothing. */
bool uploads_list_archive(UploadStore *store, Arena *arena, Upload *archive, ArchiveOrigin origin,
                          Uploads *uploads);

/* Drops the bytes of what was opened since `spooled` had this value. */
void upload_store_rewind(UploadStore *store, int64_t spooled);

/* Reads a source or an archive. If they cannot be read, it sets the upload's refusal. */
bool upload_read(const UploadStore *store, Arena *arena, Upload *upload, Text *bytes);

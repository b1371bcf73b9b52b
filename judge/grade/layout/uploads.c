#include "grade/layout/uploads.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/archive.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "grade/layout/name_keys.h"
#include "grade/output/output_dir.h"
#include "suite/layout.h"

enum {
    SOURCE_LIMIT_MB = 2,
    ARCHIVE_LIMIT_MB = 64,
    DEPTH_LIMIT = 40,
};

static const ArchiveLimits limits_by_origin[] = {
    [ARCHIVE_FROM_TEACHER] = {(int64_t)4096 << 20, 500000},
    [ARCHIVE_FROM_STUDENT] = {(int64_t)ARCHIVE_LIMIT_MB << 20, 20000},
};

/* Files with these names are passed over without a note. */
static const char ignored_names[] =
    "__MACOSX|._*|.DS_Store|Thumbs.db|desktop.ini|.git|.gitignore|.gitattributes|.gitkeep|.svn|.hg|"
    ".idea|.vs|.vscode|__pycache__|.ipynb_checkpoints|.*_cache|.*.sw?|*~|#*#|.#*|*:Zone.Identifier";

/* Folders with these names are listed, but what is in them is not. */
static const char tool_folders[] = "node_modules|venv|.venv|CMakeFiles|cmake-build-*|*.dSYM";

UploadStore upload_store_open(Arena *arena, const char *scratch) {
    char *path = path_join(arena, scratch, "spool-XXXXXX");
    UploadStore store = {.spool = mkostemp(path, O_CLOEXEC), .failure.arena = arena};
    if (store.spool < 0) {
        error_from_errno(&store.failure, "cannot write in %s", scratch);
    } else {
        unlink(path);
    }
    return store;
}

/* Returns the size limit for a file of this name, or 0 if it is never read. */
static int limit_mb_of(const char *path) {
    if (archive_is_named(path)) {
        return ARCHIVE_LIMIT_MB;
    }
    return layout_is_source(path) ? SOURCE_LIMIT_MB : 0;
}

bool upload_is_work(const Upload *upload) {
    return !upload->is_folder && limit_mb_of(upload->path) > 0;
}

int upload_compare_attempts(const Upload *a, const Upload *b) {
    if (a->batch != b->batch) {
        return a->batch - b->batch;
    }
    return (a->attempt_number > b->attempt_number) - (a->attempt_number < b->attempt_number);
}

static const char *too_large(Arena *arena, const char *path) {
    return string_printf(arena, "it is larger than %d MB, the limit", limit_mb_of(path));
}

static const char *unreadable(Arena *arena) {
    return string_printf(arena, "it cannot be read: %s", strerror(errno));
}

static const char *refusal_of_folder(const char *name) {
    return name_fits(name, tool_folders) ? "it is a tool's folder" : NULL;
}

static Upload upload_on_disk(Arena *arena, const char *disk_path, const char *path) {
    Upload upload = {.path = path, .disk_path = disk_path};
    struct stat status;
    if (lstat(disk_path, &status) != 0) {
        upload.refusal = unreadable(arena);
    } else if (S_ISDIR(status.st_mode)) {
        upload.is_folder = true;
        upload.refusal = output_dir_is_at(disk_path) ? "it holds the reports of a grade"
                                                     : refusal_of_folder(path_name(path));
        upload.is_generated = upload.refusal != NULL;
    } else if (S_ISREG(status.st_mode)) {
        upload.bytes = status.st_size;
    } else {
        upload.refusal = S_ISLNK(status.st_mode) ? "it is a link" : "it is not a plain file";
    }
    return upload;
}

/* A student may be called "venv". Their folder has sources directly in it, and a virtual
 * environment has none. */
static bool is_source_in_venv(const char *path) {
    SCOPED_ARENA(scratch);
    return name_fits(path_name(path_folder(&scratch, path)), "venv") && layout_is_source(path);
}

static void list_folder(const UploadStore *store, Arena *arena, Upload folder, int depth,
                        Uploads *uploads) {
    SCOPED_ARENA(scratch);
    Strings names = {0};
    if (depth > DEPTH_LIMIT) {
        folder.refusal = "it is nested too deeply";
    } else if (!folder_list(&scratch, folder.disk_path, &names, &(Error){.arena = &scratch})) {
        folder.refusal = unreadable(arena);
    }
    if (depth) {
        LIST_PUSH(arena, uploads, folder);
    }
    FOR_EACH(name, &names) {
        const char *disk_path = path_join(arena, folder.disk_path, *name);
        if (name_fits(*name, ignored_names) || text_is(text_of(store->ignored), disk_path)) {
            continue;
        }
        const char *decoded = encoding_decode_name(&scratch, *name);
        const char *shown =
            decoded ? name_normal(&scratch, decoded) : text_printable(&scratch, text_of(*name));
        Upload upload = upload_on_disk(arena, disk_path, path_join(arena, folder.path, shown));
        upload.has_raw_name = !decoded;
        upload.is_in_generated = folder.is_generated;
        if (folder.is_generated && (upload.is_folder || !is_source_in_venv(upload.path))) {
            continue;
        }
        if (upload.is_folder && (!upload.refusal || name_fits(*name, "venv"))) {
            list_folder(store, arena, upload, depth + 1, uploads);
        } else {
            LIST_PUSH(arena, uploads, upload);
        }
    }
}

typedef struct ArchiveListing {
    UploadStore *store;
    Arena *arena;
    ArchiveReader *reader;
    ArchiveOrigin origin;
    ArchiveLimits used;
    Uploads uploads;
    const char *refusal; /* of the whole archive */
} ArchiveListing;

/* Replaces a path that is ignored, or lies in a tool's folder, by the folder around it. */
static bool cut_at_ignored_folder(Arena *arena, Upload *upload) {
    SCOPED_ARENA(scratch);
    Text rest = text_of(upload->path);
    int depth = 0;
    for (Text step; text_split(&rest, '/', &step);) {
        const char *name = text_copy(&scratch, step);
        const char *refusal = ++depth > DEPTH_LIMIT ? "it is nested too deeply" : NULL;
        refusal = refusal ? refusal : refusal_of_folder(name);
        if (refusal || name_fits(name, ignored_names)) {
            const char *path = text_copy(arena, text_between(upload->path, text_end(step)));
            *upload =
                (Upload){.is_folder = true, .is_generated = refusal != NULL, .refusal = refusal};
            upload->path = refusal ? path : path_folder(arena, path);
            return true;
        }
    }
    return false;
}

static void spool_entry(ArchiveListing *listing, const ArchiveEntry *entry, Upload *upload) {
    UploadStore *store = listing->store;
    int64_t limit = (int64_t)limit_mb_of(upload->path) << 20;
    ArchiveCopy copy = ARCHIVE_TOO_LARGE;
    upload->offset = store->spooled;
    if (entry->stated_bytes <= limit) {
        copy = archive_copy(listing->reader, store->spool, limit, &upload->bytes);
    }
    store->spooled += upload->bytes;
    if (copy == ARCHIVE_UNWRITABLE) {
        error_from_errno(&store->failure, "cannot unpack the submissions");
    } else if (copy == ARCHIVE_DAMAGED) {
        upload->refusal = archive_damage(listing->reader);
        upload->is_unextractable = true;
    } else if (copy == ARCHIVE_TOO_LARGE) {
        upload->refusal = too_large(listing->arena, upload->path);
    }
}

/* Counts an entry against the archive's limits. In the class's archive only the bytes that are kept
 * count, so that one student's video cannot have the whole class refused. */
static void charge(ArchiveListing *listing, const ArchiveEntry *entry, const Upload *upload) {
    ArchiveLimits limits = limits_by_origin[listing->origin];
    bool is_stated_larger =
        listing->origin == ARCHIVE_FROM_STUDENT && entry->stated_bytes > upload->bytes;
    int64_t bytes = is_stated_larger ? entry->stated_bytes : upload->bytes;
    if (bytes > limits.bytes - listing->used.bytes) {
        listing->refusal = string_printf(listing->arena, "it unpacks to more than %d MB, the limit",
                                         (int)(limits.bytes >> 20));
        return;
    }
    listing->used.bytes += bytes;
    if (++listing->used.entries > limits.entries) {
        listing->refusal = string_printf(listing->arena, "it has more than %zu entries, the limit",
                                         limits.entries);
    }
}

static void read_entry(ArchiveListing *listing, const ArchiveEntry *entry) {
    Arena *arena = listing->arena;
    Upload upload = {
        .path = name_normal(arena, entry->path ? entry->path : entry->name),
        .refusal = entry->refusal,
        .is_folder = entry->is_folder && entry->path,
        .has_raw_name = entry->has_raw_name,
    };
    Upload whole = upload;
    bool is_ignored = entry->path && cut_at_ignored_folder(arena, &upload);
    if (upload.is_generated && listing->origin == ARCHIVE_FROM_TEACHER &&
        is_source_in_venv(whole.path) &&
        strcmp(path_below(upload.path, whole.path), path_name(whole.path)) == 0 &&
        !name_fits(path_name(whole.path), ignored_names)) {
        LIST_PUSH(arena, &listing->uploads, upload);
        upload = whole;
        upload.is_in_generated = true;
    }
    if (!is_ignored && upload.refusal && listing->origin == ARCHIVE_FROM_STUDENT) {
        listing->refusal = string_printf(arena, "it holds %s, and %s", entry->name, upload.refusal);
        return;
    }
    upload.is_unextractable = upload_is_work(&upload) && entry->is_locked;
    if (upload_is_work(&upload) && !upload.refusal) {
        spool_entry(listing, entry, &upload);
    }
    charge(listing, entry, &upload);
    if (strcmp(upload.path, ".") != 0) {
        LIST_PUSH(arena, &listing->uploads, upload);
    }
}

Uploads uploads_list_archive(UploadStore *store, Arena *arena, Upload *archive,
                             ArchiveOrigin origin) {
    SCOPED_ARENA(scratch);
    ArchiveListing listing = {store, arena, .origin = origin};
    Error damage = {.arena = arena};
    Text bytes;
    if (archive->disk_path) {
        listing.reader = archive_begin(arena, archive->disk_path, &damage);
    } else if (upload_read(store, &scratch, archive, &bytes)) {
        listing.reader = archive_begin_bytes(arena, archive->path, bytes, &damage);
    } else {
        damage.cause = string_copy(arena, archive->refusal);
    }
    ArchiveEntry entry;
    while (listing.reader && !listing.refusal && !store->failure.cause &&
           archive_next(listing.reader, &entry)) {
        read_entry(&listing, &entry);
    }
    bool is_sound = listing.reader && archive_end(listing.reader);
    archive->refusal = is_sound ? listing.refusal : damage.cause;
    return archive->refusal ? (Uploads){0} : listing.uploads;
}

/* The students did not pack the class's archive, so none may get a zero for a fault in it. And
 * paths say whose work a file is, so one that cannot be decoded could cost a student the grade. */
static bool check_all_readable(const char *path, const Uploads *uploads, Error *error) {
    const Upload *lost = LIST_FIND(upload, uploads, upload->is_unextractable);
    if (lost) {
        return error_in_file(error, path,
                             "cannot unpack %s from it: %s; download it again, or unpack it "
                             "yourself and give the folder",
                             lost->path, lost->refusal);
    }
    const Upload *raw = LIST_FIND(upload, uploads, upload->has_raw_name);
    return !raw || encoding_refuse_name(error, path, raw->path);
}

bool uploads_list(UploadStore *store, Arena *arena, const char *path, Uploads *uploads,
                  Error *error) {
    Upload top = {.path = "", .disk_path = path_real(arena, path)};
    if (!top.disk_path || access(path, R_OK) != 0) {
        return error_in_file(error, path, "cannot read it: %s", strerror(errno));
    }
    *uploads = (Uploads){0};
    if (path_is_folder(path)) {
        list_folder(store, arena, top, 0, uploads);
    } else if (path_is_file(path) && !layout_is_source(path)) {
        *uploads = uploads_list_archive(store, arena, &top, ARCHIVE_FROM_TEACHER);
    } else {
        top.refusal = "give a folder or an archive of submissions";
    }
    return top.refusal ? error_in_file(error, path, "%s", top.refusal)
                       : check_all_readable(path, uploads, error);
}

void upload_store_rewind(UploadStore *store, int64_t spooled) {
    if (spooled != store->spooled && lseek(store->spool, spooled, SEEK_SET) == spooled) {
        store->spooled = spooled;
    }
}

bool upload_read(const UploadStore *store, Arena *arena, Upload *upload, Text *bytes) {
    if (upload->bytes > (int64_t)limit_mb_of(upload->path) << 20) {
        upload->refusal = too_large(arena, upload->path);
        return false;
    }
    int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    SCOPED_FD own = upload->disk_path ? open(upload->disk_path, flags) : -1;
    int fd = upload->disk_path ? own : store->spool;
    char *data = arena_alloc(arena, (size_t)upload->bytes + 1);
    ssize_t got = fd < 0 ? -1 : pread(fd, data, (size_t)upload->bytes, upload->offset);
    if (got != upload->bytes) {
        upload->refusal = got < 0 ? unreadable(arena) : "it changed while it was read";
        return false;
    }
    *bytes = (Text){data, (size_t)got};
    return true;
}

#include "base/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"

#define RAR_SIGNATURE "Rar!"
#define EMPTY_ZIP_SIGNATURE "PK\5\6"
#define NEEDS_A_PASSWORD "it needs a password"

enum {
    BLOCK_BYTES = 64 * 1024,
    SIGNATURE_BYTES = 4,
};

static const char *const endings[] = {
    ".zip", ".tar",    ".tar.gz", ".tgz",     ".tar.bz2", ".tbz2",
    ".7z",  ".tar.xz", ".txz",    ".tar.zst", ".rar",
};

/* These are listed in place of libarchive's "all", because an mtree archive can name files of this
 * machine, and some filters start programs. */
static int (*const enable_format[])(struct archive *) = {
    archive_read_support_format_tar,  archive_read_support_format_7zip,
    archive_read_support_format_rar,  archive_read_support_format_rar5,
    archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
    archive_read_support_filter_xz,   archive_read_support_filter_zstd,
};

struct ArchiveReader {
    Arena *arena;
    Error *error;
    const char *name;
    struct archive *archive;
    locale_t utf8; /* libarchive drops a name that the locale cannot spell */
    int fd;
    bool is_damaged;
};

/* Canvas renames a second "work.tar.gz" to "work.tar-1.gz", and browsers to "work.tar (1).gz". */
static size_t renamed_ending_size(const char *path) {
    static const char renamed[] = ".tar@(-+([0-9])|?( )[(]+([0-9])[)]).@(gz|bz2|xz|zst)";
    for (const char *at = strchr(path, '.'); at; at = strchr(at + 1, '.')) {
        if (at > path && fnmatch(renamed, at, FNM_EXTMATCH | FNM_CASEFOLD) == 0) {
            return strlen(at);
        }
    }
    return 0;
}

size_t archive_ending_size(const char *path) {
    Text name = text_of(path);
    FOR_EACH_ROW(ending, endings) {
        size_t size = strlen(*ending);
        if (name.size > size && text_is_any_case(text_skip(name, name.size - size), *ending)) {
            return size;
        }
    }
    return renamed_ending_size(path);
}

bool archive_is_named(const char *path) {
    return archive_ending_size(path) > 0;
}

static struct archive *new_archive(void) {
    struct archive *archive = archive_read_new();
    if (!archive) {
        arena_out_of_memory();
    }
    return archive;
}

/* If libarchive was built without a compression, enabling it gives a warning and makes it start an
 * outside program. That cannot be undone, so each is first tried on an archive that is never read.
 */
static void enable_if_built_in(struct archive *archive, int (*enable)(struct archive *)) {
    struct archive *trial = new_archive();
    if (enable(trial) == ARCHIVE_OK) {
        enable(archive);
    }
    archive_read_free(trial);
}

/* `start` is the archive's first SIGNATURE_BYTES, or more. */
static ArchiveReader *reader_new(Arena *arena, const char *name, Text start, Error *error) {
    if (start.size == 0 || text_starts_with(start, EMPTY_ZIP_SIGNATURE)) {
        error_in_file(error, name, "it is empty");
        return NULL;
    }
    ArchiveReader *reader = ARENA_NEW(arena, ArchiveReader);
    *reader = (ArchiveReader){.arena = arena, .error = error, .name = name, .fd = -1};
    reader->archive = new_archive();
    /* A zip is read through its central directory ("seekable"), which marks links and is missing
     * from an incomplete download. libarchive would take a rar that ends with a zip for that zip.
     */
    if (!text_starts_with(start, RAR_SIGNATURE)) {
        archive_read_support_format_zip_seekable(reader->archive);
    }
    FOR_EACH_ROW(enable, enable_format) {
        enable_if_built_in(reader->archive, *enable);
    }
    reader->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    return reader;
}

static const char *with_cause(const ArchiveReader *reader, const char *fault) {
    Text cause = text_trim(text_of(archive_error_string(reader->archive)));
    return cause.size ? string_printf(reader->arena, "%s (%.*s)", fault, TEXT_FORMAT(cause))
                      : fault;
}

const char *archive_damage(const ArchiveReader *reader) {
    return with_cause(reader, "it is damaged, or packed in a way that libarchive does not know");
}

static void note_damage(ArchiveReader *reader, bool is_locked) {
    reader->is_damaged = true;
    error_in_file(reader->error, reader->name, "%s",
                  is_locked ? NEEDS_A_PASSWORD
                            : with_cause(reader, "it is damaged, incomplete or not an archive"));
}

static ArchiveReader *if_opened(ArchiveReader *reader, int status) {
    if (status >= ARCHIVE_WARN) {
        return reader;
    }
    /* libarchive crashes if it is asked about encryption before it has found a format. */
    note_damage(reader, false);
    archive_end(reader);
    return NULL;
}

ArchiveReader *archive_begin(Arena *arena, const char *path, Error *error) {
    char start[SIGNATURE_BYTES];
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = fd < 0 ? -1 : pread(fd, start, sizeof start, 0);
    ArchiveReader *reader = NULL;
    if (size < 0) {
        error_in_file(error, path, "cannot read it: %m");
    } else {
        reader = reader_new(arena, path, (Text){start, (size_t)size}, error);
    }
    if (!reader) {
        fd_close(&fd);
        return NULL;
    }
    reader->fd = fd;
    return if_opened(reader, archive_read_open_fd(reader->archive, reader->fd, BLOCK_BYTES));
}

ArchiveReader *archive_begin_bytes(Arena *arena, const char *name, Text bytes, Error *error) {
    ArchiveReader *reader = reader_new(arena, name, bytes, error);
    if (!reader) {
        return NULL;
    }
    int status = archive_read_open_memory(reader->archive, bytes.data, bytes.size);
    return if_opened(reader, status);
}

/* Returns the normalized path, or NULL if it could lead out of the archive. */
static const char *path_inside(Arena *arena, const char *name) {
    bool has_drive = isalpha((unsigned char)name[0]) && text_starts_with(text_of(name + 1), ":/");
    bool goes_up = strstr(string_printf(arena, "/%s/", name), "/../");
    return has_drive || goes_up || name[0] == '/' ? NULL : path_normal(arena, name);
}

static const char *refusal_of(struct archive_entry *header) {
    mode_t type = archive_entry_filetype(header);
    if (type == S_IFLNK || archive_entry_hardlink(header)) {
        return "it is a link";
    }
    if (type != S_IFREG && type != S_IFDIR) {
        return "it is not a plain file";
    }
    return type == S_IFREG && archive_entry_is_encrypted(header) ? NEEDS_A_PASSWORD : NULL;
}

static const char *link_target_of(Arena *arena, struct archive_entry *header, const char *path) {
    const char *hard = archive_entry_hardlink(header);
    const char *soft = archive_entry_symlink(header);
    if (hard) {
        return string_copy(arena, hard);
    }
    return soft ? path_join(arena, path_folder(arena, path), soft) : NULL;
}

static ArchiveEntry entry_of(Arena *arena, struct archive_entry *header) {
    const char *raw = text_copy(arena, text_of(archive_entry_pathname(header)));
    const char *decoded = encoding_decode_name(arena, raw);
    const char *name = text_replace(arena, text_of(decoded ? decoded : raw), "\\", "/");
    ArchiveEntry entry = {
        .name = decoded ? name : text_printable(arena, text_of(name)),
        .has_raw_name = !decoded,
        .refusal = refusal_of(header),
        .is_locked = archive_entry_is_encrypted(header),
        .stated_bytes = archive_entry_size(header),
    };
    entry.path = path_inside(arena, entry.name);
    entry.link_target = entry.path ? link_target_of(arena, header, entry.path) : NULL;
    entry.is_folder =
        archive_entry_filetype(header) == S_IFDIR || text_ends_with(text_of(entry.name), "/");
    if (!entry.path) {
        entry.refusal = "its path leads out of the archive";
    } else if (!entry.is_folder && strcmp(entry.path, ".") == 0) {
        entry.refusal = "it has no name that can be read";
    }
    return entry;
}

bool archive_next(ArchiveReader *reader, ArchiveEntry *entry) {
    locale_t before = uselocale(reader->utf8);
    struct archive_entry *header = NULL;
    int status = archive_read_next_header(reader->archive, &header);
    bool is_found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    if (is_found) {
        *entry = entry_of(reader->arena, header);
    } else if (status != ARCHIVE_EOF) {
        note_damage(reader, archive_read_has_encrypted_entries(reader->archive) > 0);
    }
    uselocale(before);
    return is_found;
}

ArchiveCopy archive_copy(ArchiveReader *reader, int fd, int64_t limit, int64_t *bytes) {
    char block[BLOCK_BYTES];
    for (*bytes = 0;;) {
        ssize_t got = archive_read_data(reader->archive, block, sizeof block);
        if (got <= 0) {
            return got == 0 ? ARCHIVE_COPIED : ARCHIVE_DAMAGED;
        }
        if (got > limit - *bytes) {
            return ARCHIVE_TOO_LARGE;
        }
        if (!fd_write(fd, (Text){block, (size_t)got})) {
            return ARCHIVE_UNWRITABLE;
        }
        *bytes += got;
    }
}

bool archive_end(ArchiveReader *reader) {
    archive_read_free(reader->archive);
    fd_close(&reader->fd);
    if (reader->utf8) {
        freelocale(reader->utf8);
    }
    return !reader->is_damaged;
}

typedef struct Unpacking {
    Arena *arena;
    ArchiveReader *reader;
    const char *path;
    const char *folder;
    ArchiveLimits limits;
    ArchiveLimits used;
    RefusedEntries *refused;
    Error *error;
} Unpacking;

static bool refuse(Unpacking *job, const ArchiveEntry *entry, const char *reason) {
    LIST_PUSH(job->arena, job->refused, (RefusedEntry){entry->name, reason, entry->link_target});
    return true;
}

/* If errno blames the entry and not the disk, the other entries are still unpacked. */
static bool fail_to_make(Unpacking *job, const ArchiveEntry *entry) {
    if (errno == ENAMETOOLONG) {
        return refuse(job, entry, "its name is too long");
    }
    if (errno == EEXIST || errno == ENOTDIR || errno == EISDIR) {
        return refuse(job, entry, "a file and a folder have the same name");
    }
    return error_in_file(job->error, job->path, "cannot unpack it into %s: %m", job->folder);
}

static bool fail_for_size(Unpacking *job) {
    return error_in_file(job->error, job->path, "it unpacks to more than %.4g MB, the limit",
                         (double)job->limits.bytes / (1 << 20));
}

static bool unpack_file(Unpacking *job, const ArchiveEntry *entry, const char *target) {
    SCOPED_FD fd = open(target, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd < 0) {
        return fail_to_make(job, entry);
    }
    int64_t bytes = 0;
    ArchiveCopy copy = archive_copy(job->reader, fd, job->limits.bytes - job->used.bytes, &bytes);
    job->used.bytes += bytes;
    switch (copy) {
    case ARCHIVE_TOO_LARGE:
        return fail_for_size(job);
    case ARCHIVE_DAMAGED:
        return error_in_file(job->error, job->path, "cannot unpack %s from it: %s", entry->name,
                             archive_damage(job->reader));
    case ARCHIVE_UNWRITABLE:
        return fail_to_make(job, entry);
    default:
        return true;
    }
}

static bool unpack_entry(Unpacking *job, const ArchiveEntry *entry) {
    if (++job->used.entries > job->limits.entries) {
        return error_in_file(job->error, job->path, "it has more than %zu entries, the limit",
                             job->limits.entries);
    }
    if (entry->stated_bytes > job->limits.bytes - job->used.bytes) {
        return fail_for_size(job);
    }
    if (entry->has_raw_name) {
        return encoding_refuse_name(job->error, job->path, entry->name);
    }
    if (entry->refusal) {
        return refuse(job, entry, entry->refusal);
    }
    SCOPED_ARENA(scratch);
    const char *target = path_join(&scratch, job->folder, entry->path);
    const char *folder = entry->is_folder ? target : path_folder(&scratch, target);
    errno = ENAMETOOLONG;
    if (strlen(target) >= PATH_MAX || !folder_make(folder, &(Error){.arena = &scratch})) {
        return fail_to_make(job, entry);
    }
    return entry->is_folder || unpack_file(job, entry, target);
}

bool archive_unpack(Arena *arena, const char *path, const char *folder, ArchiveLimits limits,
                    RefusedEntries *refused, Error *error) {
    ArchiveReader *reader = archive_begin(arena, path, error);
    if (!reader) {
        return false;
    }
    Unpacking job = {arena, reader, path, folder, limits, .refused = refused, .error = error};
    bool is_sound = true;
    for (ArchiveEntry entry; is_sound && archive_next(reader, &entry);) {
        is_sound = unpack_entry(&job, &entry);
    }
    return archive_end(reader) && is_sound;
}

bool archive_decompress(const char *path, const char *plain_path, Error *error) {
    struct archive *archive = new_archive();
    struct archive_entry *entry = NULL;
    archive_read_support_format_raw(archive);
    enable_if_built_in(archive, archive_read_support_filter_gzip);
    SCOPED_FD plain = open(plain_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool is_written = plain >= 0 &&
                      archive_read_open_filename(archive, path, BLOCK_BYTES) == ARCHIVE_OK &&
                      archive_read_next_header(archive, &entry) == ARCHIVE_OK &&
                      archive_read_data_into_fd(archive, plain) == ARCHIVE_OK;
    if (!is_written) {
        const char *cause = archive_error_string(archive);
        error_in_file(error, path, "cannot decompress it: %s", cause ? cause : strerror(errno));
    }
    archive_read_free(archive);
    return is_written;
}

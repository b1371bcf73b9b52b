#include "base/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"

#define LIBRARY_FILE "libarchive.so.13"
#define RAR_SIGNATURE "Rar!"
#define EMPTY_ZIP_SIGNATURE "PK\5\6"
#define NEEDS_A_PASSWORD "it needs a password"

enum {
    BLOCK_BYTES = 64 * 1024,
    SIGNATURE_BYTES = 4,
};

#define FUNCTIONS(X)                                                                               \
    X(read_new)                                                                                    \
    X(read_open_fd)                                                                                \
    X(read_open_memory)                                                                            \
    X(read_next_header)                                                                            \
    X(read_data)                                                                                   \
    X(read_has_encrypted_entries)                                                                  \
    X(read_free)                                                                                   \
    X(error_string)                                                                                \
    X(entry_pathname)                                                                              \
    X(entry_filetype)                                                                              \
    X(entry_symlink)                                                                               \
    X(entry_hardlink)                                                                              \
    X(entry_is_encrypted)                                                                          \
    X(entry_size)

typedef struct Library {
#define DECLARE(name) __typeof__(archive_##name) *(name);
    FUNCTIONS(DECLARE)
} Library;

/* Not "all": an mtree archive names files of this machine, and some filters start programs. */
static const char *const formats[] = {
    "archive_read_support_format_tar",  "archive_read_support_format_7zip",
    "archive_read_support_format_rar",  "archive_read_support_format_rar5",
    "archive_read_support_filter_gzip", "archive_read_support_filter_bzip2",
    "archive_read_support_filter_xz",   "archive_read_support_filter_zstd",
};

/* A zip is read from its directory alone, which says what is a link and is missing from half a
 * download. */
static const char zip_format[] = "archive_read_support_format_zip_seekable";

struct ArchiveReader {
    Arena *arena;
    Error *error;
    const char *name;
    Library call;
    struct archive *archive;
    locale_t utf8; /* libarchive gives names in the locale's encoding, and none that it lacks */
    int fd;
    bool is_damaged;
};

void *archive_library(Error *error) {
    void *library = dlopen(LIBRARY_FILE, RTLD_LAZY);
    if (!library) {
        error_set(error, "an archive takes libarchive (sudo apt install libarchive13): %s",
                  dlerror());
    }
    return library;
}

bool archive_can_be_read(Error *error) {
    return archive_library(error) != NULL;
}

static struct archive *new_archive(const Library *call) {
    struct archive *archive = call->read_new();
    if (!archive) {
        arena_out_of_memory();
    }
    return archive;
}

/* For a compression that it was built without, libarchive warns, and would then start an outside
 * program. That cannot be taken back, so each is first tried on an archive that is never read. */
static void support(void *library, const ArchiveReader *reader, const char *name) {
    int (*function)(struct archive *) = dlsym(library, name);
    struct archive *trial = new_archive(&reader->call);
    if (function && function(trial) == ARCHIVE_OK) {
        function(reader->archive);
    }
    reader->call.read_free(trial);
}

/* `start` is the archive's first SIGNATURE_BYTES, or more. */
static ArchiveReader *reader_new(Arena *arena, const char *name, Text start, Error *error) {
    if (start.size == 0 || text_starts_with(start, EMPTY_ZIP_SIGNATURE)) {
        error_in_file(error, name, "it is empty");
        return NULL;
    }
    void *library = archive_library(error);
    if (!library) {
        return NULL;
    }
    ArchiveReader *reader = ARENA_NEW(arena, ArchiveReader);
    *reader = (ArchiveReader){.arena = arena, .error = error, .name = name, .fd = -1};
#define FIND(name) reader->call.name = dlsym(library, "archive_" #name);
    FUNCTIONS(FIND)
    reader->archive = new_archive(&reader->call);
    /* libarchive would take a rar that holds a zip near its end for that zip. */
    if (!text_starts_with(start, RAR_SIGNATURE)) {
        support(library, reader, zip_format);
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        support(library, reader, formats[i]);
    }
    reader->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    return reader;
}

static const char *with_cause(const ArchiveReader *reader, const char *fault) {
    Text cause = text_trim(text_of(reader->call.error_string(reader->archive)));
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
    /* Asked about encryption before it has found a format, libarchive crashes. */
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
    return if_opened(reader, reader->call.read_open_fd(reader->archive, reader->fd, BLOCK_BYTES));
}

ArchiveReader *archive_begin_bytes(Arena *arena, const char *name, Text bytes, Error *error) {
    ArchiveReader *reader = reader_new(arena, name, bytes, error);
    if (!reader) {
        return NULL;
    }
    int status = reader->call.read_open_memory(reader->archive, bytes.data, bytes.size);
    return if_opened(reader, status);
}

static const char *path_inside(Arena *arena, const char *name) {
    bool has_drive = isalpha((unsigned char)name[0]) && text_starts_with(text_of(name + 1), ":/");
    bool goes_up = strstr(string_printf(arena, "/%s/", name), "/../");
    return has_drive || goes_up || name[0] == '/' ? NULL : path_normal(arena, name);
}

static const char *refusal_of(const Library *call, struct archive_entry *header) {
    mode_t type = call->entry_filetype(header);
    if (type == S_IFLNK || call->entry_hardlink(header)) {
        return "it is a link";
    }
    if (type != S_IFREG && type != S_IFDIR) {
        return "it is not a plain file";
    }
    return type == S_IFREG && call->entry_is_encrypted(header) ? NEEDS_A_PASSWORD : NULL;
}

static const char *link_target_of(ArchiveReader *reader, struct archive_entry *header,
                                  const char *path) {
    Arena *arena = reader->arena;
    const char *hard = reader->call.entry_hardlink(header);
    const char *soft = reader->call.entry_symlink(header);
    if (hard) {
        return string_copy(arena, hard);
    }
    return soft ? path_join(arena, path_folder(arena, path), soft) : NULL;
}

static ArchiveEntry entry_of(ArchiveReader *reader, struct archive_entry *header) {
    Arena *arena = reader->arena;
    const char *raw = text_copy(arena, text_of(reader->call.entry_pathname(header)));
    const char *decoded = encoding_decode_name(arena, raw);
    const char *name = text_replace(arena, text_of(decoded ? decoded : raw), "\\", "/");
    ArchiveEntry entry = {
        .name = decoded ? name : text_printable(arena, text_of(name)),
        .has_raw_name = !decoded,
        .refusal = refusal_of(&reader->call, header),
        .is_locked = reader->call.entry_is_encrypted(header),
        .stated_bytes = reader->call.entry_size(header),
    };
    entry.path = path_inside(arena, entry.name);
    entry.link_target = entry.path ? link_target_of(reader, header, entry.path) : NULL;
    entry.is_folder =
        reader->call.entry_filetype(header) == S_IFDIR || text_ends_with(text_of(entry.name), "/");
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
    int status = reader->call.read_next_header(reader->archive, &header);
    bool is_found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    if (is_found) {
        *entry = entry_of(reader, header);
    } else if (status != ARCHIVE_EOF) {
        note_damage(reader, reader->call.read_has_encrypted_entries(reader->archive) > 0);
    }
    uselocale(before);
    return is_found;
}

ArchiveCopy archive_copy(ArchiveReader *reader, int fd, int64_t limit, int64_t *bytes) {
    char block[BLOCK_BYTES];
    for (*bytes = 0;;) {
        ssize_t got = reader->call.read_data(reader->archive, block, sizeof block);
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
    reader->call.read_free(reader->archive);
    fd_close(&reader->fd);
    if (reader->utf8) {
        freelocale(reader->utf8);
    }
    return !reader->is_damaged;
}

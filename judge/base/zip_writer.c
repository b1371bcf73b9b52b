#include "base/zip_writer.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <locale.h>

#include "base/archive_reader.h"

#define FUNCTIONS(X)                                                                               \
    X(write_new)                                                                                   \
    X(write_set_format_zip)                                                                        \
    X(write_set_bytes_per_block)                                                                   \
    X(write_open)                                                                                  \
    X(write_header)                                                                                \
    X(write_data)                                                                                  \
    X(write_close)                                                                                 \
    X(write_free)                                                                                  \
    X(error_string)                                                                                \
    X(entry_new)                                                                                   \
    X(entry_set_pathname)                                                                          \
    X(entry_set_mode)                                                                              \
    X(entry_set_size)                                                                              \
    X(entry_free)

struct ZipWriter {
#define DECLARE(name) __typeof__(archive_##name) *(name);
    FUNCTIONS(DECLARE)
    struct archive *archive;
    locale_t utf8; /* libarchive marks a name as UTF-8 only in such a locale */
    Buffer bytes;
    Error *error;
    bool is_sound;
};

static la_ssize_t take_bytes(struct archive *archive, void *buffer, const void *data, size_t size) {
    (void)archive;
    buffer_add(buffer, (Text){data, size});
    return (la_ssize_t)size;
}

ZipWriter *zip_begin(Arena *arena, Error *error) {
    void *library = archive_library(error);
    if (!library) {
        return NULL;
    }
    ZipWriter *writer = ARENA_NEW(arena, ZipWriter);
    *writer = (ZipWriter){.bytes.arena = arena, .error = error};
#define FIND(name) writer->name = dlsym(library, "archive_" #name);
    FUNCTIONS(FIND)
    writer->archive = writer->write_new();
    if (!writer->archive) {
        arena_out_of_memory();
    }
    writer->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    writer->is_sound =
        writer->write_set_format_zip(writer->archive) == ARCHIVE_OK &&
        writer->write_set_bytes_per_block(writer->archive, 0) == ARCHIVE_OK &&
        writer->write_open(writer->archive, &writer->bytes, NULL, take_bytes, NULL) == ARCHIVE_OK;
    return writer;
}

void zip_add(ZipWriter *writer, const char *name, Text content) {
    struct archive_entry *entry = writer->entry_new();
    if (!entry) {
        arena_out_of_memory();
    }
    locale_t before = uselocale(writer->utf8);
    writer->entry_set_pathname(entry, name);
    writer->entry_set_mode(entry, AE_IFREG | 0644);
    writer->entry_set_size(entry, (la_int64_t)content.size);
    writer->is_sound =
        writer->is_sound && writer->write_header(writer->archive, entry) == ARCHIVE_OK &&
        writer->write_data(writer->archive, content.data, content.size) == (la_ssize_t)content.size;
    uselocale(before);
    writer->entry_free(entry);
}

bool zip_end(ZipWriter *writer, Text *bytes) {
    bool is_written = writer->is_sound && writer->write_close(writer->archive) == ARCHIVE_OK;
    if (is_written) {
        *bytes = buffer_text(&writer->bytes);
    } else {
        error_set(writer->error, "libarchive cannot make the zip: %.*s",
                  TEXT_FORMAT(text_of(writer->error_string(writer->archive))));
    }
    writer->write_free(writer->archive);
    if (writer->utf8) {
        freelocale(writer->utf8);
    }
    return is_written;
}

#include "base/zip_writer.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

struct ZipWriter {
    struct archive *archive;
    locale_t utf8; /* libarchive marks a name as UTF-8 only in a UTF-8 locale */
    Buffer bytes;
    bool is_sound;
};

static la_ssize_t take_bytes(struct archive *archive, void *buffer, const void *data, size_t size) {
    (void)archive;
    buffer_add(buffer, (Text){data, size});
    return (la_ssize_t)size;
}

ZipWriter *zip_begin(Arena *arena) {
    ZipWriter *writer = ARENA_NEW(arena, ZipWriter);
    *writer = (ZipWriter){.archive = archive_write_new(), .bytes.arena = arena};
    if (!writer->archive) {
        arena_out_of_memory();
    }
    writer->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    writer->is_sound =
        archive_write_set_format_zip(writer->archive) == ARCHIVE_OK &&
        archive_write_set_bytes_per_block(writer->archive, 0) == ARCHIVE_OK &&
        archive_write_open(writer->archive, &writer->bytes, NULL, take_bytes, NULL) == ARCHIVE_OK;
    return writer;
}

void zip_add(ZipWriter *writer, const char *name, Text content) {
    struct archive_entry *entry = archive_entry_new();
    if (!entry) {
        arena_out_of_memory();
    }
    locale_t before = uselocale(writer->utf8);
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)content.size);
    writer->is_sound =
        writer->is_sound && archive_write_header(writer->archive, entry) == ARCHIVE_OK &&
        archive_write_data(writer->archive, content.data, content.size) == (la_ssize_t)content.size;
    uselocale(before);
    archive_entry_free(entry);
}

bool zip_end(ZipWriter *writer, Text *bytes, Error *error) {
    bool is_written = writer->is_sound && archive_write_close(writer->archive) == ARCHIVE_OK;
    if (is_written) {
        *bytes = buffer_text(&writer->bytes);
    } else {
        error_set(error, "libarchive cannot make the zip: %.*s",
                  TEXT_FORMAT(text_of(archive_error_string(writer->archive))));
    }
    archive_write_free(writer->archive);
    if (writer->utf8) {
        freelocale(writer->utf8);
    }
    return is_written;
}

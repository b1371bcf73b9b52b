#include "base/content.h"

#include <errno.h>
#include <sys/param.h>
#include <unistd.h>

Content content_of(Text text) {
    return (Content){.text = text};
}

bool content_add(Buffer *buffer, Content content) {
    if (content.add) {
        return content.add(buffer, &content);
    }
    buffer_add(buffer, content.text);
    return true;
}

bool content_pour(Content content, Drain drain) {
    SCOPED_ARENA(scratch);
    Buffer buffer = {.arena = &scratch, .drain = &drain};
    if (!content_add(&buffer, content)) {
        return false;
    }
    buffer_flush(&buffer);
    return true;
}

typedef struct Head {
    Buffer bytes;
    size_t limit;
} Head;

static void keep_head(void *taker, Text piece) {
    Head *head = taker;
    buffer_add(&head->bytes, text_head(piece, head->limit - head->bytes.size));
}

Text content_head(Arena *arena, Content content, size_t size) {
    Head head = {.bytes.arena = arena, .limit = size};
    content_pour(content, (Drain){keep_head, &head});
    return (Text){buffer_string(&head.bytes), head.bytes.size};
}

typedef struct Outlet {
    int fd;
    off_t size;
    int first_errno;
} Outlet;

static void write_piece(void *taker, Text piece) {
    Outlet *outlet = taker;
    while (piece.size && !outlet->first_errno) {
        ssize_t written = pwrite(outlet->fd, piece.data, piece.size, outlet->size);
        if (written < 0) {
            outlet->first_errno = errno;
            return;
        }
        outlet->size += written;
        piece = text_skip(piece, (size_t)written);
    }
}

bool content_write(int fd, Content content) {
    Outlet outlet = {.fd = fd};
    if (!content_pour(content, (Drain){write_piece, &outlet})) {
        return false;
    }
    errno = outlet.first_errno;
    return outlet.first_errno == 0 && ftruncate(fd, outlet.size) == 0;
}

bool file_part_take(FilePart *rest, Buffer *buffer, size_t size) {
    for (size = MIN(size, rest->size); size;) {
        ssize_t got = pread(rest->fd, buffer_reserve(buffer, size), size, (off_t)rest->offset);
        if (got <= 0) {
            errno = got < 0 ? errno : ENODATA;
            return false;
        }
        buffer->size += (size_t)got;
        rest->offset += (size_t)got;
        rest->size -= (size_t)got;
        size -= (size_t)got;
    }
    return true;
}

static bool add_file_part(Buffer *buffer, const Content *content) {
    FilePart rest = *(const FilePart *)content->subject;
    while (rest.size) {
        if (!file_part_take(&rest, buffer, PIECE_BYTES)) {
            return false;
        }
    }
    return true;
}

Content file_part_content(const FilePart *part) {
    return (Content){.add = add_file_part, .subject = part};
}

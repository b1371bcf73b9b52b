#include "base/shelf.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/file.h"

/* Only addresses: the file grows into them. */
#define MAPPED_BYTES ((size_t)16 << 30)

enum {
    SHORTEST_REST_US = 2000,
    /* A sort would lose its pages as fast as it reads them, so a long sweep earns a long rest. */
    REST_PER_SWEEP = 20,
};

typedef struct ShelfFile {
    int fd; /* -1 once it can take no more */
    char *bytes;
    size_t size;
    pthread_t sweeper;
    sem_t closing;
} ShelfFile;

static bool closes_within(ShelfFile *file, int64_t duration_us) {
    struct timespec until = clock_after(duration_us);
    return sem_clockwait(&file->closing, CLOCK_MONOTONIC, &until) == 0;
}

/* The mapping is shared, so a page that is dropped comes back as it was when it is next read. */
static void *sweep(void *context) {
    ShelfFile *file = context;
    for (int64_t rest_us = 0; !closes_within(file, MAX(rest_us, SHORTEST_REST_US));) {
        int64_t start_us = clock_read_us(CLOCK_THREAD_CPUTIME_ID);
        madvise(file->bytes, MAPPED_BYTES, MADV_DONTNEED);
        rest_us = REST_PER_SWEEP * (clock_read_us(CLOCK_THREAD_CPUTIME_ID) - start_us);
    }
    return NULL;
}

static void close_file(void *context) {
    ShelfFile *file = context;
    sem_post(&file->closing);
    pthread_join(file->sweeper, NULL);
    sem_destroy(&file->closing);
    munmap(file->bytes, MAPPED_BYTES);
    fd_close(&file->fd);
}

/* /tmp is often memory itself. */
static int open_unnamed_file(void) {
    const int flags = O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC;
    int fd = getenv("TMPDIR") ? -1 : open("/var/tmp", flags, 0600);
    return fd >= 0 ? fd : open(temporary_folder(), flags, 0600);
}

static ShelfFile *open_file(Arena *arena) {
    ShelfFile *file = ARENA_NEW(arena, ShelfFile);
    file->fd = open_unnamed_file();
    file->bytes = mmap(NULL, MAPPED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file->fd, 0);
    if (file->bytes == MAP_FAILED) {
        fd_close(&file->fd);
        return file;
    }
    sem_init(&file->closing, 0, 0);
    if (pthread_create(&file->sweeper, NULL, sweep, file) != 0) {
        munmap(file->bytes, MAPPED_BYTES);
        fd_close(&file->fd);
        return file;
    }
    arena_on_release(arena, close_file, file);
    return file;
}

static bool is_filed(const Shelf *shelf) {
    return shelf->file && shelf->filed_size;
}

static Text filed_text(const Shelf *shelf) {
    return (Text){shelf->file->bytes + shelf->file->size - shelf->filed_size, shelf->filed_size};
}

static bool add_to_file(Shelf *shelf, Text piece) {
    ShelfFile *file = shelf->file;
    if (file->fd < 0 || piece.size > MAPPED_BYTES - file->size || !fd_write(file->fd, piece)) {
        fd_close(&file->fd);
        return false;
    }
    file->size += piece.size;
    shelf->filed_size += piece.size;
    return true;
}

static bool file_piece(Shelf *shelf, Text piece) {
    if (!shelf->file) {
        shelf->file = open_file(shelf->arena);
    }
    if (!add_to_file(shelf, buffer_text(&shelf->held))) {
        return false;
    }
    if (shelf->held.data) {
        arena_resize(shelf->arena, shelf->held.data, 0);
        shelf->held = (Buffer){.arena = shelf->arena};
    }
    return add_to_file(shelf, piece);
}

/* A text is all in memory or all in the file, and moves over when it no longer fits. */
static void take_piece(void *taker, Text piece) {
    Shelf *shelf = taker;
    bool is_full =
        shelf->file || shelf->held_size + shelf->held.size + piece.size > LONG_TEXT_BYTES;
    if (is_full && file_piece(shelf, piece)) {
        return;
    }
    if (is_filed(shelf)) {
        buffer_add(&shelf->held, filed_text(shelf));
        shelf->filed_size = 0;
    }
    buffer_add(&shelf->held, piece);
}

Buffer *shelf_intake(Shelf *shelf) {
    shelf->drain = (Drain){take_piece, shelf};
    shelf->intake.drain = &shelf->drain;
    shelf->intake.arena = shelf->arena;
    shelf->held.arena = shelf->arena;
    return &shelf->intake;
}

Text shelf_take(Shelf *shelf) {
    buffer_add_char(shelf_intake(shelf), '\0');
    buffer_flush(&shelf->intake);
    Text text = is_filed(shelf) ? filed_text(shelf) : buffer_text(&shelf->held);
    shelf->held_size += shelf->held.size;
    shelf->held = (Buffer){0};
    shelf->filed_size = 0;
    return text_head(text, text.size - 1);
}

Text shelf_copy(Shelf *shelf, Text text) {
    buffer_add(shelf_intake(shelf), text);
    return shelf_take(shelf);
}

bool content_shelve(Arena *arena, Content content, Text *text) {
    Shelf shelf = {.arena = arena};
    bool is_read = content_add(shelf_intake(&shelf), content);
    int number = errno;
    *text = shelf_take(&shelf);
    errno = number;
    return is_read;
}

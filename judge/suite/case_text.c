#include "suite/case_text.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "base/encoding.h"
#include "base/file.h"

static bool holds(Text text, char c) {
    return memchr(text.data, c, text.size) != NULL;
}

/* CRs before an LF are dropped, in place, and any other becomes `lone_return`. */
static Text without_returns(Text text, char lone_return) {
    char *bytes = (char *)text.data;
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = bytes[i];
        while (c == '\n' && size && bytes[size - 1] == '\r') {
            size--;
        }
        bytes[size++] = (char)(c == '\r' ? lone_return : c);
    }
    return (Text){bytes, size};
}

/* A lone CR is a line end only in a file that has no LF at all. */
static Text with_plain_line_ends(Text text) {
    if (!holds(text, '\r') || holds(text, '\0')) {
        return text;
    }
    text = without_returns(text, holds(text, '\n') ? '\r' : '\n');
    ((char *)text.data)[text.size] = '\0';
    return text;
}

/* Only a byte order mark shows that the bytes are text. Any others may be a program's data. */
static Text without_mark(Shelf *shelf, Text bytes) {
    if (!has_utf16_mark(bytes)) {
        return without_byte_order_mark(bytes);
    }
    Decoded decoded = encoding_decode(shelf, bytes, NULL);
    return decoded.is_whole ? decoded.text : bytes;
}

bool case_text_read(Arena *arena, const char *path, bool is_verbatim, Text *text, Error *error) {
    Shelf shelf = {.arena = arena};
    bool is_read = file_add(shelf_intake(&shelf), path, error);
    *text = shelf_take(&shelf);
    if (is_read && !is_verbatim) {
        *text = with_plain_line_ends(without_mark(&shelf, *text));
    }
    return is_read;
}

/* A Content whose subject is a path. */
static bool add_as_it_is(Buffer *buffer, const Content *content) {
    SCOPED_FD fd = open(content->subject, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        return false;
    }
    FilePart whole = {.fd = fd, .size = (size_t)status.st_size};
    return content_add(buffer, file_part_content(&whole));
}

typedef struct Tidier {
    Buffer *tidy;
    Buffer held; /* between pieces, the CRs that an LF may yet follow */
    bool has_begun;
} Tidier;

static void tidy_piece(void *taker, Text piece) {
    Tidier *tidier = taker;
    piece = tidier->has_begun ? piece : without_byte_order_mark(piece);
    tidier->has_begun = true;
    buffer_add(&tidier->held, piece);
    Text text = without_returns(buffer_text(&tidier->held), '\r');
    size_t settled = text.size;
    while (settled && text.data[settled - 1] == '\r') {
        settled--;
    }
    buffer_add(tidier->tidy, text_head(text, settled));
    tidier->held.size = 0;
    buffer_add_repeated(&tidier->held, '\r', text.size - settled);
}

static bool add_tidied(Buffer *buffer, const Content *content) {
    SCOPED_ARENA(scratch);
    Tidier tidier = {.tidy = buffer, .held.arena = &scratch};
    Content raw = {.add = add_as_it_is, .subject = content->subject};
    if (!content_pour(raw, (Drain){tidy_piece, &tidier})) {
        return false;
    }
    buffer_add(buffer, buffer_text(&tidier.held));
    return true;
}

typedef struct Survey {
    bool has_begun;
    bool has_mark;
    bool may_be_binary; /* or UTF-16 */
    bool has_return;
    bool has_newline;
} Survey;

static void survey_piece(void *taker, Text piece) {
    Survey *survey = taker;
    if (!survey->has_begun) {
        survey->has_mark = without_byte_order_mark(piece).size < piece.size;
        survey->may_be_binary = has_utf16_mark(piece);
    }
    survey->has_begun = true;
    survey->may_be_binary = survey->may_be_binary || holds(piece, '\0');
    survey->has_return = survey->has_return || holds(piece, '\r');
    survey->has_newline = survey->has_newline || holds(piece, '\n');
}

static bool is_long(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > LONG_TEXT_BYTES &&
           (size_t)status.st_size <= FILE_SIZE_LIMIT;
}

bool case_text_leave(const char *path, bool is_verbatim, Content *content) {
    Content raw = {.add = add_as_it_is, .subject = path};
    Survey survey = {0};
    if (!is_long(path) || !content_pour(raw, (Drain){survey_piece, &survey})) {
        return false;
    }
    if (!is_verbatim && (survey.may_be_binary || (survey.has_return && !survey.has_newline))) {
        return false;
    }
    bool is_untidy = !is_verbatim && (survey.has_return || survey.has_mark);
    *content = is_untidy ? (Content){.add = add_tidied, .subject = path} : raw;
    return true;
}

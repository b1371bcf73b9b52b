#include "report/html/html.h"

#include <string.h>

#include "base/digest.h"
#include "base/unicode.h"
#include "report/format.h"

void html_write(Buffer *buffer, const Results *results) {
    SCOPED_ARENA(scratch);
    HtmlPage page = {&scratch, buffer};
    Gradebook book = gradebook_of(&scratch, results);
    if (book.rows.count == 0) {
        html_add_solvers_page(&page, results);
    } else if (results->is_students_view) {
        html_write_student(buffer, results, &book, book.rows.items);
    } else {
        html_add_class_page(&page, results, &book);
    }
}

enum {
    MOST_NAME_BYTES = 64,
    DIGEST_DIGITS = 12,
    FIRST_ACCENTED_LETTER = 0xc0,
    FIRST_PUNCTUATION = 0x2000, /* spaces, marks that reorder text, symbols */
    LAST_PUNCTUATION = 0x303f,
    FIRST_SPECIAL = 0xe000, /* private use, other forms of "/" and ".", the byte order mark */
    LAST_SPECIAL = 0xffff,
};

/* Windows reserves these names for devices, whatever their extension. */
static bool is_device(Text name) {
    bool has_form = name.size == 3 || (name.size == 4 && is_digit(name.data[3]));
    return has_form && text_is_one_of(text_head(name, 3), "con prn aux nul com lpt");
}

/* Whether the name can be a file's name as it is. No file system confuses two such names. */
static bool is_plain(const char *name) {
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    return size > 0 && size <= MOST_NAME_BYTES && name[size] == '\0' && name[0] != '-' &&
           !is_device(text_of(name));
}

static bool is_kept(int32_t character) {
    if (character < FIRST_ACCENTED_LETTER) {
        return character > 0 && character < 0x80 && is_word_character((char)character);
    }
    return !(character >= FIRST_PUNCTUATION && character <= LAST_PUNCTUATION) &&
           !(character >= FIRST_SPECIAL && character <= LAST_SPECIAL);
}

/* Returns the name's words, joined by hyphens. */
static const char *readable_part(Arena *arena, Text name) {
    Buffer part = {.arena = arena};
    bool is_new_word = false;
    while (name.size && part.size < MOST_NAME_BYTES) {
        int32_t character = utf8_take(&name);
        if (is_kept(character)) {
            buffer_add_string(&part, is_new_word && part.size ? "-" : "");
            utf8_add(&part, (uint32_t)character);
        }
        is_new_word = !is_kept(character);
    }
    return part.size ? buffer_string(&part) : "student";
}

char *html_student_file_name(Arena *arena, const char *student) {
    if (is_plain(student)) {
        return string_printf(arena, "%s.html", student);
    }
    /* Saved results escape bytes that are not UTF-8, and must lead to the same page. */
    const char *name = text_printable(arena, text_of(student));
    Digest digest = digest_start();
    digest_add_string(&digest, name);
    return string_printf(arena, "%s~%s.html", readable_part(arena, text_of(name)),
                         digest_finish(arena, &digest, DIGEST_DIGITS));
}

#include "results/shown_source.h"

#include "base/unicode.h"

char *source_show(Arena *arena, Text source, size_t *room) {
    SCOPED_ARENA(scratch);
    Text head = utf8_head(source, *room);
    *room -= head.size;
    Buffer shown = {.arena = &scratch};
    for (Text rest = head, line; text_split(&rest, '\n', &line);) {
        buffer_add_printable(&shown, text_head(line, line.size - text_ends_with(line, "\r")));
        buffer_add_char(&shown, '\n');
    }
    buffer_add_string(&shown, head.size < source.size ? "…\n" : "");
    return text_copy(arena, buffer_text(&shown));
}

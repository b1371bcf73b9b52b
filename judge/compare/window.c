#include "compare/window.h"

#include <string.h>

#include "base/unicode.h"

Text window_rest(const Window *window) {
    return text_skip(buffer_text(&window->bytes), window->at);
}

void window_move(Window *window, Text rest) {
    window->at = window->bytes.size - rest.size;
}

void window_slide(Window *window) {
    if (window->at <= CONTEXT_BYTES) {
        return;
    }
    size_t dropped = utf8_head(buffer_text(&window->bytes), window->at - CONTEXT_BYTES).size;
    window->at -= dropped;
    window->bytes.size -= dropped;
    memmove(window->bytes.data, window->bytes.data + dropped, window->bytes.size);
}

void window_fill(Window *window, size_t size) {
    size_t held = window->bytes.size - window->at;
    if (held >= size || window->unread.size == 0) {
        return;
    }
    window_slide(window);
    if (!file_part_take(&window->unread, &window->bytes, size - held + PIECE_BYTES)) {
        window->has_failed = true;
        window->unread.size = 0;
    }
}

#include "engine/run/finding.h"

#include "base/unicode.h"

Finding finding_of(Arena *arena, Verdict verdict, const char *format, ...) {
    Buffer message = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    return (Finding){verdict, .message = text_printable(arena, buffer_text(&message))};
}

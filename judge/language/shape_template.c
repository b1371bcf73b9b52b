#include "language/shape_template.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "base/embedded.h"
#include "base/path.h"

static void add_for_field(Buffer *code, Text part, const Shape *shape, const char *field) {
    Arena *arena = code->arena;
    size_t longest = strlen(field);
    for (size_t i = 0; i < shape->link_count; i++) {
        longest = MAX(longest, strlen(shape->links[i]));
    }
    const char *blanks[][2] = {
        {"$node", shape->name},
        {"$row", string_printf(arena, "%td", shape - shape_table)},
        {"$link", field},
        {"$Link", string_printf(arena, "%c%s", toupper((unsigned char)field[0]), field + 1)},
        {"$gap", string_printf(arena, "%*s", (int)(longest - strlen(field) + 1), "")},
    };
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        part = text_of(text_replace(arena, part, blanks[i][0], blanks[i][1]));
    }
    buffer_add(code, part);
}

char *shape_fill(Arena *arena, const char *template, const Shape *shape) {
    Buffer code = {.arena = arena};
    for (Text rest = text_of(template); rest.size; rest = text_past(rest, "$)")) {
        add_for_field(&code, text_until(rest, "$("), shape, "val");
        Text repeated = text_until(text_past(rest, "$("), "$)");
        for (size_t i = 0; i < shape->link_count; i++) {
            add_for_field(&code, repeated, shape, shape->links[i]);
        }
    }
    return buffer_string(&code);
}

Text shape_fill_all(Arena *arena, const char *template) {
    Buffer code = {.arena = arena};
    FOR_EACH_SHAPE(shape) {
        buffer_add_string(&code, shape_fill(arena, template, shape));
    }
    return buffer_text(&code);
}

const char *shape_template_named(Arena *arena, const char *path) {
    return text_copy(arena, embedded_text(path_join(arena, "language", path)));
}

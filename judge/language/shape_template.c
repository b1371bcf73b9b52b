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
        {"$node", shape->class_name},
        {"$shape", shape->name},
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

/* Returns the template with each part between the two marks filled for the first `count` links. */
static Text repeat_parts(Arena *arena, Text template, const char *open, const char *close,
                         const Shape *shape, size_t count) {
    Buffer code = {.arena = arena};
    for (Text rest = template; rest.size; rest = text_past(rest, close)) {
        buffer_add(&code, text_until(rest, open));
        for (size_t i = 0; i < count; i++) {
            add_for_field(&code, text_until(text_past(rest, open), close), shape, shape->links[i]);
        }
    }
    return buffer_text(&code);
}

char *shape_fill(Arena *arena, const char *template, const Shape *shape) {
    size_t lists = shape->has_link_list;
    Text text = repeat_parts(arena, text_of(template), "$[", "$]", shape, lists);
    text = repeat_parts(arena, text, "$(", "$)", shape, shape->link_count - lists);
    Buffer code = {.arena = arena};
    add_for_field(&code, text, shape, "val");
    return buffer_string(&code);
}

Text shape_fill_all(Arena *arena, const char *template) {
    Buffer code = {.arena = arena};
    FOR_EACH_SHAPE(shape) {
        buffer_add_string(&code, shape_fill(arena, template, shape));
    }
    return buffer_text(&code);
}

char *shape_supplied_class(Arena *arena, const char *folder, const char *extension,
                           const Shape *shape) {
    const char *path = string_printf(arena, "%s/%s.%s.tmpl", folder,
                                     shape->is_nested ? "nested" : "node", extension);
    return shape_fill(arena, shape_template_named(arena, path), shape);
}

const char *shape_template_named(Arena *arena, const char *path) {
    return text_copy(arena, embedded_text(path_join(arena, "language", path)));
}

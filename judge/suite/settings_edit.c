#include "suite/settings_edit.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "suite/json_file.h"
#include "suite/layout.h"

/* Reading overwrites the comments in `checked`, and moves nothing. So an offset in it is also one
 * in `written`. */
typedef struct EditedFile {
    Arena *arena;
    Text written;
    Text checked;
    const char *line_end;
} EditedFile;

static Text as_written(const EditedFile *file, const char *start, const char *end) {
    return (Text){file->written.data + (start - file->checked.data), (size_t)(end - start)};
}

/* `span` is a part of the checked text. */
static Text replace(const EditedFile *file, Text span, const char *addition) {
    Text old = as_written(file, span.data, text_end(span));
    Buffer text = {.arena = file->arena};
    buffer_add(&text, text_between(file->written.data, old.data));
    buffer_add_string(&text, addition);
    buffer_add(&text, text_from(file->written, text_end(old)));
    return buffer_text(&text);
}

/* Returns what sets a member apart: a line break and the indent of the first key, or a space. */
static const char *gap_before(const EditedFile *file, Text object, Text first_key) {
    const char *line = text_find_last(text_between(object.data, first_key.data), "\n");
    if (!line) {
        return " ";
    }
    Text indent = as_written(file, line + 1, first_key.data);
    return string_printf(file->arena, "%s%s", file->line_end,
                         text_trim(indent).size ? "  " : text_copy(file->arena, indent));
}

/* The member goes last, unless a comment or a comma is in the way there. It then goes first. */
static Text add_member(const EditedFile *file, Text object, const char *member) {
    Arena *arena = file->arena;
    Text inside = text_trim(json_inside(object));
    Text after_brace = {object.data + 1, 0};
    if (inside.size == 0) {
        return replace(file, after_brace, member);
    }
    const char *gap = gap_before(file, object, inside);
    if (text_trim(as_written(file, text_end(inside), text_end(object) - 1)).size) {
        return replace(file, after_brace, string_printf(arena, "%s%s,", gap, member));
    }
    return replace(file, (Text){text_end(inside), 0}, string_printf(arena, ",%s%s", gap, member));
}

static bool set_key(const EditedFile *file, const JsonFile *json, Text object, const char *key,
                    const char *value, Text *text) {
    Text rest = json_inside(object);
    for (Text name, old; json_take_member(&rest, &name, &old);) {
        if (json_key_is(name, key)) {
            *text = replace(file, old, value);
            return json_kind(old) == JSON_NULL ||
                   json_file_fail(json, old,
                                  "the problem has a %s already: edit that one, or remove this key",
                                  key);
        }
    }
    *text = add_member(file, object, string_printf(file->arena, "\"%s\": %s", key, value));
    return true;
}

bool settings_with_key(Arena *arena, const Suite *suite, const char *id, const char *key,
                       const char *value, Text *text, Error *error) {
    const char *name = path_join(arena, layout_problem_folder(arena, id), PROBLEM_FILE);
    const char *path = path_join(arena, suite->root, name);
    Text bytes = text_of("");
    JsonFile json = {0};
    Texts values = {0};
    if (!path_is_absent(path) && !(file_read(arena, path, &bytes, error) &&
                                   json_file_read(arena, path, name, &json, &values, error))) {
        return false;
    }
    Text written = encoding_skip_utf8_mark(bytes);
    if (path_is_link(path) || (json.document && json.document->text.size != written.size)) {
        return error_in_file(error, name, "this file %s, so judge does not edit it",
                             path_is_link(path) ? "is a link, which other problems may share"
                                                : "is not UTF-8");
    }
    Buffer result = {.arena = arena};
    if (!json.document || values.count == 0) {
        buffer_add(&result, bytes);
        buffer_printf(&result, "%s{\n  \"%s\": \"%s\"\n}\n", written.size ? "\n" : "", key, value);
        *text = buffer_text(&result);
        return true;
    }
    EditedFile file = {arena, written, json.document->text,
                       text_find(written, "\r\n") ? "\r\n" : "\n"};
    if (!set_key(&file, &json, values.items[0], key, string_printf(arena, "\"%s\"", value), text)) {
        return false;
    }
    buffer_add(&result, text_between(bytes.data, written.data));
    buffer_add(&result, *text);
    *text = buffer_text(&result);
    return true;
}

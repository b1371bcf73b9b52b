#include "import/draft.h"

#include <string.h>

#include "base/path.h"
#include "value/json.h"

void draft_set_json(Arena *arena, Draft *draft, const char *key, Text json) {
    FOR_EACH(setting, &draft->settings) {
        if (strcmp(setting->key, key) == 0) {
            setting->json = json;
            return;
        }
    }
    LIST_PUSH(arena, &draft->settings, {key, json});
}

void draft_set_string(Arena *arena, Draft *draft, const char *key, Text string) {
    Buffer json = {.arena = arena};
    json_add_string(&json, string);
    draft_set_json(arena, draft, key, buffer_text(&json));
}

void draft_set_strings(Arena *arena, Draft *draft, const char *key, const Strings *strings) {
    Buffer json = {.arena = arena};
    buffer_add_char(&json, '[');
    FOR_EACH(string, strings) {
        buffer_add_string(&json, string == strings->items ? "" : ", ");
        json_add_string(&json, text_of(*string));
    }
    buffer_add_char(&json, ']');
    draft_set_json(arena, draft, key, buffer_text(&json));
}

void draft_note(Arena *arena, Draft *draft, const char *format, ...) {
    Buffer note = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&note, format, arguments);
    va_end(arguments);
    strings_add_once(arena, &draft->notes, buffer_string(&note));
}

static bool has_file(const DraftFiles *files, const char *path) {
    FOR_EACH(file, files) {
        if (strcmp(file->path, path) == 0) {
            return true;
        }
    }
    return false;
}

const char *draft_add_copy(Arena *arena, DraftFiles *files, const char *path,
                           const char *original) {
    const char *extension = path_extension(path);
    Text stem = text_head(text_of(path), strlen(path) - strlen(extension));
    const char *free_path = path;
    for (size_t copy = 2; has_file(files, free_path); copy++) {
        free_path = string_printf(arena, "%.*s-%zu%s", TEXT_FORMAT(stem), copy, extension);
    }
    LIST_PUSH(arena, files, (DraftFile){.path = free_path, .copy_of = original});
    return free_path;
}

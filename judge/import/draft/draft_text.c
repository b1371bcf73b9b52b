#include "import/draft/draft_text.h"

#include <string.h>

#include "value/json.h"

enum {
    SETTING_COLUMNS = 80
};

/* Compact, but with spaces between an object's own members, which are a case's arguments. */
static void add_value(Buffer *buffer, Text value) {
    value = text_trim(value);
    if (json_kind(value) != JSON_OBJECT) {
        json_add_compact(buffer, value);
        return;
    }
    const char *separator = "";
    buffer_add_char(buffer, '{');
    Text rest = json_inside(value);
    for (Text key, member; json_take_member(&rest, &key, &member); separator = ", ") {
        buffer_printf(buffer, "%s%.*s: ", separator, TEXT_FORMAT(key));
        json_add_compact(buffer, member);
    }
    buffer_add_char(buffer, '}');
}

static void add_setting(Buffer *buffer, const DraftSetting *setting) {
    buffer_printf(buffer, "  \"%s\": ", setting->key);
    if (json_kind(setting->json) != JSON_ARRAY || setting->json.size <= SETTING_COLUMNS) {
        buffer_add(buffer, setting->json);
        return;
    }
    const char *separator = "[";
    Text rest = json_inside(setting->json);
    for (Text item; json_take_value(&rest, &item); separator = ",") {
        buffer_printf(buffer, "%s\n    ", separator);
        add_value(buffer, item);
    }
    buffer_add_string(buffer, "\n  ]");
}

Text draft_settings_text(Arena *arena, const Draft *draft) {
    Buffer json = {.arena = arena};
    buffer_add_char(&json, '{');
    FOR_EACH(setting, &draft->settings) {
        buffer_add_string(&json, setting == draft->settings.items ? "\n" : ",\n");
        add_setting(&json, setting);
    }
    buffer_add_string(&json, "\n}\n");
    return buffer_text(&json);
}

static void add_label(Buffer *buffer, const char *key, const char *label) {
    if (label && label[0]) {
        buffer_printf(buffer, "\"%s\": ", key);
        json_add_string(buffer, text_of(label));
        buffer_add_string(buffer, ", ");
    }
}

static void add_case(Buffer *buffer, const DraftCase *test) {
    buffer_add_string(buffer, "  {");
    add_label(buffer, "name", test->name);
    add_label(buffer, "group", test->group);
    buffer_add_string(buffer, test->is_hidden ? "\"hidden\": true, \"input\": " : "\"input\": ");
    add_value(buffer, test->input);
    buffer_add(buffer, test->more);
    if (test->expected.size) {
        buffer_add_string(buffer, ", \"expected\": ");
        add_value(buffer, test->expected);
    }
    buffer_add_char(buffer, '}');
}

Text draft_cases_text(Arena *arena, const Draft *draft) {
    Buffer json = {.arena = arena};
    buffer_add_string(&json, "{\"cases\": [");
    FOR_EACH(test, &draft->cases) {
        buffer_add_string(&json, test == draft->cases.items ? "\n" : ",\n");
        add_case(&json, test);
    }
    buffer_add_string(&json, "\n]}\n");
    return buffer_text(&json);
}

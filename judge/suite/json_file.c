#include "suite/json_file.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "value/json.h"
#include "value/json_check.h"
#include "value/number.h"

enum {
    NEWEST_FORMAT = 1,
    LONGEST_KEY = 64,
    SHORTEST_ABBREVIATION = 4,
};

/* A lone CR is only white space to JSON. As an LF, it also counts in line numbers. */
static void turn_lone_returns_into_newlines(Text text) {
    char *bytes = (char *)text.data;
    char *at = memchr(bytes, '\r', text.size);
    for (; at && at < text_end(text); at++) {
        if (at[0] == '\r' && at[1] != '\n' && at[1] != '\r') {
            *at = '\n';
        }
    }
}

bool json_file_read(Arena *arena, const char *path, const char *name, JsonFile *file, Texts *values,
                    Error *error) {
    Document *document = ARENA_NEW(arena, Document);
    *file = (JsonFile){arena, document, error};
    if (!document_read(arena, path, name, document, error)) {
        return false;
    }
    turn_lone_returns_into_newlines(document->text);
    return json_check_document(arena, document, values, error);
}

bool json_file_read_object(Arena *arena, const char *path, const char *name, JsonFile *file,
                           Text *object, Error *error) {
    Texts values;
    if (!json_file_read(arena, path, name, file, &values, error)) {
        return false;
    }
    *object = values.count ? values.items[0] : text_of("{}");
    if (json_kind(*object) != JSON_OBJECT) {
        return error_at(error, file->document, *object,
                        "this file must hold an object, {\"key\": value, ...}, but it holds %s",
                        json_describe(arena, *object));
    }
    if (values.count > 1) {
        return error_at(error, file->document, values.items[1],
                        "more follows the file's object: put all the keys in one pair of braces");
    }
    return true;
}

bool json_file_fail(const JsonFile *file, Text span, const char *format, ...) {
    Buffer cause = {.arena = file->error->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    return error_at(file->error, file->document, span, "%s", buffer_string(&cause));
}

bool json_file_refuse(const JsonFile *file, Text value, const char *what, const char *wanted) {
    return json_file_fail(file, value, "\"%s\" must be %s, but it is %s", what, wanted,
                          json_describe(file->arena, value));
}

bool json_file_string(const JsonFile *file, Text value, const char *what, const char **string) {
    if (json_kind(value) != JSON_STRING) {
        return json_file_refuse(file, value, what, "a string");
    }
    Text decoded = json_decode_string(file->arena, value);
    *string = decoded.data;
    if (decoded.size == 0) {
        return json_file_fail(file, value, "\"%s\" is empty: fill it in, or remove it", what);
    }
    return strlen(decoded.data) == decoded.size ||
           json_file_refuse(file, value, what, "a string without \\u0000");
}

bool json_file_strings(const JsonFile *file, Text value, const char *what, Strings *strings) {
    if (json_kind(value) != JSON_ARRAY) {
        return json_file_refuse(file, value, what, "an array of strings, [\"...\", \"...\"]");
    }
    *strings = (Strings){0};
    Text rest = json_inside(value);
    for (Text item; json_take_value(&rest, &item);) {
        const char *place = string_printf(file->arena, "%s[%zu]", what, strings->count);
        const char *string = NULL;
        if (!json_file_string(file, item, place, &string)) {
            return false;
        }
        LIST_PUSH(file->arena, strings, string);
    }
    return true;
}

bool json_file_bool(const JsonFile *file, Text value, const char *what, bool *flag) {
    *flag = text_is(value, "true");
    return json_kind(value) == JSON_BOOL || json_file_refuse(file, value, what, "true or false");
}

bool json_file_choice(const JsonFile *file, Text value, const char *what, const char *names,
                      int *chosen) {
    bool is_string = json_kind(value) == JSON_STRING;
    Text written = is_string ? text_trim(json_decode_string(file->arena, value)) : text_of("");
    Buffer wanted = {.arena = file->arena};
    Text rest = text_of(names);
    *chosen = 0;
    for (Text name; text_split(&rest, ' ', &name); ++*chosen) {
        if (text_is_any_case(written, text_copy(file->arena, name))) {
            return true;
        }
        const char *separator = rest.size ? ", " : " or ";
        buffer_printf(&wanted, "%s\"%.*s\"", wanted.size ? separator : "", TEXT_FORMAT(name));
    }
    return json_file_refuse(file, value, what, buffer_string(&wanted));
}

bool json_member_is_set(JsonMember member) {
    return member.value.size && json_kind(member.value) != JSON_NULL;
}

bool json_member_bool(const JsonFile *file, JsonMember member, const char *what, bool *flag) {
    return !json_member_is_set(member) || json_file_bool(file, member.value, what, flag);
}

static bool check_format(const JsonFile *file, Text value) {
    int64_t format = 0;
    if (json_kind(value) != JSON_NUMBER || !number_to_integer(value, &format) || format < 1) {
        return json_file_refuse(file, value, "format", "the number 1");
    }
    return format <= NEWEST_FORMAT ||
           json_file_fail(file, value,
                          "this file is in format %lld, and judge " JUDGE_VERSION
                          " reads only format %d: use a newer judge",
                          (long long)format, NEWEST_FORMAT);
}

/* Takes the next character that counts in a key, in lower case. Returns -1 at the end. */
static int take_key_character(Text *name) {
    while (name->size) {
        char c = *name->data++;
        name->size--;
        if (c != '_' && c != '-' && c != ' ') {
            return tolower((unsigned char)c);
        }
    }
    return -1;
}

static bool spellings_match(Text a, Text b) {
    while (a.size || b.size) {
        if (take_key_character(&a) != take_key_character(&b)) {
            return false;
        }
    }
    return true;
}

bool json_key_is(Text key, const char *name) {
    return json_key_find(&(JsonKeyTable){.keys = &(JsonKey){.name = name}, .count = 1}, key) !=
           NULL;
}

const JsonKey *json_key_find(const JsonKeyTable *table, Text key) {
    SCOPED_ARENA(scratch);
    Text name = text_find(key, "\\") ? json_decode_string(&scratch, key) : json_inside(key);
    for (size_t i = 0; i < table->count; i++) {
        if (spellings_match(name, text_of(table->keys[i].name))) {
            return &table->keys[i];
        }
    }
    return NULL;
}

const char *json_key_shown(Arena *arena, Text key) {
    return text_printable(arena, utf8_head(json_inside(key), LONGEST_KEY));
}

/* Finds a key that starts as `name` does, such as "time_limit_ms" for "timeout". */
static const char *key_with_the_same_start(const Strings *names, Text name) {
    Text start = text_head(name, SHORTEST_ABBREVIATION);
    FOR_EACH(known, names) {
        if (spellings_match(start, text_head(text_of(*known), SHORTEST_ABBREVIATION))) {
            return *known;
        }
    }
    return NULL;
}

static bool check_unknown_key(const JsonFile *file, const JsonKeyTable *table, Text key) {
    if (table->is_ignored && table->is_ignored(key)) {
        return true;
    }
    SCOPED_ARENA(scratch);
    Strings names = {0};
    for (size_t i = 0; i < table->count; i++) {
        LIST_PUSH(&scratch, &names, table->keys[i].name);
    }
    const char *meant = strings_nearest(&names, json_inside(key));
    meant = meant ? meant : key_with_the_same_start(&names, json_inside(key));
    const char *shown = json_key_shown(&scratch, key);
    if (meant) {
        return json_file_fail(file, key, "unknown key \"%s\": did you mean \"%s\"?", shown, meant);
    }
    return json_file_fail(
        file, key, "unknown key \"%s\": the keys are %s%s", shown,
        strings_join(&scratch, &names, ", "),
        table->is_ignored ? "; if this one only describes the cases, start it with \"x-\"" : "");
}

static bool fail_repeated(const JsonFile *file, Text earlier, Text key) {
    size_t line = document_line(file->document, earlier.data);
    if (text_equal(earlier, key)) {
        return json_file_fail(file, key, "%.*s is given twice, first on line %zu: remove one",
                              TEXT_FORMAT(key), line);
    }
    return json_file_fail(file, key,
                          "%.*s is another name for %.*s, which is on line %zu: remove one",
                          TEXT_FORMAT(key), TEXT_FORMAT(earlier), line);
}

static bool place_member(const JsonFile *file, const JsonKeyTable *table, const JsonKey *known,
                         JsonMember member, JsonMember *members) {
    if (!known) {
        return check_unknown_key(file, table, member.key);
    }
    if (members[known->slot].key.size) {
        return fail_repeated(file, members[known->slot].key, member.key);
    }
    members[known->slot] = member;
    return true;
}

bool json_file_members(const JsonFile *file, Text object, const JsonKeyTable *table,
                       JsonMember *members) {
    bool is_sound = true;
    Text format_key = {0};
    Text rest = json_inside(object);
    for (JsonMember member; json_take_member(&rest, &member.key, &member.value);) {
        const JsonKey *known = json_key_find(table, member.key);
        if (!known || known->slot != JSON_SLOT_FORMAT) {
            is_sound = is_sound && place_member(file, table, known, member, members);
        } else if (format_key.size) {
            return fail_repeated(file, format_key, member.key);
        } else if (check_format(file, member.value)) {
            format_key = member.key;
        } else {
            return false;
        }
    }
    return is_sound;
}

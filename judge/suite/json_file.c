#include "suite/json_file.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"
#include "value/json_check.h"
#include "value/number.h"

enum {
    NEWEST_FORMAT = 1,
    LONGEST_KEY = 64,
    SHORTEST_ABBREVIATION = 4,
};

JsonFile json_file_of(Arena *arena, const Document *document, Error *error) {
    return (JsonFile){arena, document, error, ARENA_NEW(arena, bool)};
}

bool json_file_is_sound(const JsonFile *file) {
    return !*file->has_fault;
}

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
    *file = json_file_of(arena, document, error);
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
        json_file_fail(file, *object,
                       "this file must hold an object, {\"key\": value, ...}, but it holds %s",
                       json_describe(arena, *object));
    } else if (values.count > 1) {
        json_file_fail(file, values.items[1],
                       "more follows the file's object: put all the keys in one pair of braces");
    }
    return json_file_is_sound(file);
}

bool json_file_fail(const JsonFile *file, Text span, const char *format, ...) {
    if (json_file_is_sound(file)) {
        va_list arguments;
        va_start(arguments, format);
        error_at(file->error, file->document, span, "%s",
                 string_vprintf(file->arena, format, arguments));
        va_end(arguments);
    }
    *file->has_fault = true;
    return false;
}

bool json_file_refuse(const JsonFile *file, Text value, const char *what, const char *wanted) {
    return json_file_fail(file, value, "\"%s\" must be %s, but it is %s", what, wanted,
                          json_describe(file->arena, value));
}

bool json_file_expect(const JsonFile *file, Text value, JsonKind kind, const char *what,
                      const char *wanted) {
    return value.size && (json_kind(value) == kind || json_file_refuse(file, value, what, wanted));
}

const char *json_file_string(const JsonFile *file, Text value, const char *what) {
    if (!json_file_expect(file, value, JSON_STRING, what, "a string")) {
        return value.size ? "" : NULL;
    }
    Text decoded = json_decode_string(file->arena, value);
    if (decoded.size == 0) {
        json_file_fail(file, value, "\"%s\" is empty: fill it in, or remove it", what);
    } else if (strlen(decoded.data) < decoded.size) {
        json_file_refuse(file, value, what, "a string without \\u0000");
    }
    return decoded.data;
}

Texts json_file_items(const JsonFile *file, Text value, const char *what, const char *wanted) {
    bool is_array = json_file_expect(file, value, JSON_ARRAY, what, wanted);
    return is_array ? json_items(file->arena, value) : (Texts){0};
}

Strings json_file_strings(const JsonFile *file, Text value, const char *what) {
    Strings strings = {0};
    Texts items = json_file_items(file, value, what, "an array of strings, [\"...\", \"...\"]");
    FOR_EACH(item, &items) {
        const char *place = string_printf(file->arena, "%s[%zu]", what, strings.count);
        LIST_PUSH(file->arena, &strings, json_file_string(file, *item, place));
    }
    return strings;
}

bool json_file_flag(const JsonFile *file, Text value, const char *what) {
    return json_file_expect(file, value, JSON_BOOL, what, "true or false") &&
           text_is(value, "true");
}

int json_file_choice(const JsonFile *file, Text value, const char *what, const char *names) {
    bool is_string = text_starts_with(value, "\"");
    Text written = is_string ? text_trim(json_decode_string(file->arena, value)) : text_of("");
    Buffer wanted = {.arena = file->arena};
    int index = 0;
    for (Text rest = text_of(names), name; text_split(&rest, ' ', &name); index++) {
        if (!value.size || text_is_any_case(written, text_copy(file->arena, name))) {
            return index;
        }
        const char *separator = rest.size ? ", " : " or ";
        buffer_printf(&wanted, "%s\"%.*s\"", wanted.size ? separator : "", TEXT_FORMAT(name));
    }
    json_file_refuse(file, value, what, buffer_string(&wanted));
    return 0;
}

static void check_format(const JsonFile *file, Text value) {
    int64_t format = 0;
    if (json_kind(value) != JSON_NUMBER || !number_to_integer(value, &format) || format < 1) {
        json_file_refuse(file, value, "format", "the number 1");
    } else if (format > NEWEST_FORMAT) {
        json_file_fail(file, value,
                       "this file is in format %lld, and judge " JUDGE_VERSION
                       " reads only format %d: use a newer judge",
                       (long long)format, NEWEST_FORMAT);
    }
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

static Text key_name(Arena *arena, Text key) {
    return text_find(key, "\\") ? json_decode_string(arena, key) : json_inside(key);
}

bool json_key_is(Text key, const char *names) {
    SCOPED_ARENA(scratch);
    Text written = key_name(&scratch, key);
    for (Text rest = text_of(names), name; text_split(&rest, ' ', &name);) {
        if (spellings_match(written, name)) {
            return true;
        }
    }
    return false;
}

const JsonKey *json_key_find(const JsonKeyTable *table, Text key) {
    SCOPED_ARENA(scratch);
    Text name = key_name(&scratch, key);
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

static void fail_unknown(const JsonFile *file, const JsonKeyTable *table, Text key) {
    Strings names = {0};
    for (size_t i = 0; i < table->count; i++) {
        LIST_PUSH(file->arena, &names, table->keys[i].name);
    }
    const char *meant = strings_nearest(&names, json_inside(key));
    /* Failing that, a key with the same start may be meant, as "time_limit_ms" by "timeout". */
    Text start = text_head(json_inside(key), SHORTEST_ABBREVIATION);
    const char **alike = LIST_FIND(
        name, &names, spellings_match(start, text_head(text_of(*name), SHORTEST_ABBREVIATION)));
    const char *shown = json_key_shown(file->arena, key);
    if (meant || alike) {
        json_file_fail(file, key, "unknown key \"%s\": did you mean \"%s\"?", shown,
                       meant ? meant : *alike);
    } else {
        json_file_fail(file, key, "unknown key \"%s\": the keys are %s%s", shown,
                       strings_join(file->arena, &names, ", "),
                       table->is_ignored
                           ? "; if this one only describes the cases, start it with \"x-\""
                           : "");
    }
}

static void fail_repeated(const JsonFile *file, Text earlier, Text key) {
    size_t line = document_line(file->document, earlier.data);
    if (text_equal(earlier, key)) {
        json_file_fail(file, key, "%.*s is given twice, first on line %zu: remove one",
                       TEXT_FORMAT(key), line);
    } else {
        json_file_fail(file, key, "%.*s is another name for %.*s, which is on line %zu: remove one",
                       TEXT_FORMAT(key), TEXT_FORMAT(earlier), line);
    }
}

bool json_file_members(const JsonFile *file, Text object, const JsonKeyTable *table,
                       JsonMember *members) {
    Text format_key = {0};
    Text stray = {0}; /* the first key that is unknown or repeated */
    Text rest = json_inside(object);
    for (Text key, value; json_file_is_sound(file) && json_take_member(&rest, &key, &value);) {
        const JsonKey *known = json_key_find(table, key);
        bool is_format = known && known->slot == JSON_SLOT_FORMAT;
        if (is_format && format_key.size) {
            fail_repeated(file, format_key, key);
        } else if (is_format) {
            check_format(file, value);
            format_key = key;
        } else if (known && !members[known->slot].key.size) {
            members[known->slot] =
                (JsonMember){key, value, json_kind(value) == JSON_NULL ? (Text){0} : value};
        } else if (!stray.size && (known || !table->is_ignored || !table->is_ignored(key))) {
            stray = key;
        }
    }
    const JsonKey *repeated = stray.size ? json_key_find(table, stray) : NULL;
    if (repeated) {
        fail_repeated(file, members[repeated->slot].key, stray);
    } else if (stray.size) {
        fail_unknown(file, table, stray);
    }
    return json_file_is_sound(file);
}

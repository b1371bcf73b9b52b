#include "probe/try/typed_input.h"

#include <string.h>

#include "base/terminal.h"
#include "base/unicode.h"
#include "import/statement/loose_value.h"
#include "import/text_search.h"
#include "value/arguments.h"
#include "value/json.h"
#include "value/json_check.h"

#define BLANKS " \t\r\n"
#define SEPARATORS BLANKS ","

enum {
    SHOWN_BYTES = 60
};

typedef struct TypedReader {
    Arena *arena;
    const Signature *signature;
    Strings names; /* one for each value, or none */
    Texts values;
    Error *error;
} TypedReader;

/* Takes `nums =` off `rest`, and returns the name. It is empty if something else comes next. */
static Text take_name(Text *rest) {
    Text name = text_leading_identifier(*rest);
    Text after = text_skip_leading(text_skip(*rest, name.size), " ");
    if (name.size == 0 || !text_starts_with(after, "=")) {
        return text_of("");
    }
    *rest = text_skip(after, 1);
    if (after.data > text_end(name)) {
        *rest = text_skip_leading(*rest, BLANKS);
    }
    return name;
}

static bool starts_with_name(Text text) {
    return take_name(&text).size > 0;
}

static bool is_textual(Type type) {
    return type.base == TYPE_STRING || type.base == TYPE_CHAR;
}

static Text quoted(Arena *arena, Text characters) {
    Buffer json = {.arena = arena};
    json_add_string(&json, characters);
    return text_of(buffer_string(&json));
}

/* Gives back their quotes to the items of `[1,0]`, where strings are wanted. */
static Text with_quoted_items(Arena *arena, Text value) {
    JsonKind kind = json_kind(value);
    if (kind != JSON_ARRAY) {
        return kind == JSON_NUMBER || kind == JSON_BOOL ? quoted(arena, value) : value;
    }
    Texts items = json_items(arena, value);
    FOR_EACH(item, &items) {
        *item = with_quoted_items(arena, *item);
    }
    return json_array_of(arena, &items);
}

/* Takes the text up to the end of its line, or up to the next `, name =` if it has a name. */
static Text take_bare_string(Text *rest, bool is_named) {
    Text line = text_until(*rest, "\n");
    for (size_t at = 0; is_named && at < line.size; at++) {
        if (line.data[at] == ',' &&
            starts_with_name(text_skip_leading(text_skip(line, at + 1), BLANKS))) {
            line.size = at;
        }
    }
    *rest = text_skip(*rest, line.size);
    return text_head(line, line.size - text_ends_with(line, "\r"));
}

/* Whether a value can end here. An unquoted word that more follows is the start of a phrase. */
static bool ends_a_value(Text after, bool is_named, bool is_bare_word) {
    Text next = text_skip_leading(after, SEPARATORS);
    if (is_bare_word && text_find(text_until(after, "\n"), ",") && next.size == 0) {
        return false;
    }
    if (next.size == 0 || text_starts_with(text_skip_leading(after, " \t\r"), "\n")) {
        return true;
    }
    return next.data > after.data && (starts_with_name(next) || (!is_named && !is_bare_word));
}

static bool take_value(const TypedReader *reader, Text *rest, Type type, bool is_named,
                       Text *value) {
    Text start = text_skip_leading(*rest, BLANKS);
    bool is_quoted = text_starts_with_any(start, "\"|'");
    bool wants_string = is_textual(type) && type.depth == 0;
    Text after = start;
    if ((is_quoted || !wants_string) &&
        loose_value_take(reader->arena, &after, (LooseOptions){.takes_words = true}, value) &&
        ends_a_value(after, is_named, !is_quoted && json_kind(*value) == JSON_STRING)) {
        *value = is_textual(type) ? with_quoted_items(reader->arena, *value) : *value;
        *rest = after;
        return true;
    }
    if (wants_string || (!is_quoted && !text_starts_with_any(start, "[|{"))) {
        *value = quoted(reader->arena, take_bare_string(rest, is_named));
        return true;
    }
    Text shown = utf8_head(text_until(start, "\n"), SHOWN_BYTES);
    return error_set(reader->error,
                     "cannot read %s%s as a value: write it as JSON, and put single quotes around "
                     "it for the shell, as in '[\"a b\",\"c\"]'",
                     printable_line(reader->arena, text_copy(reader->arena, shown)),
                     shown.size < text_trim(start).size ? "…" : "");
}

static const Parameter *parameter_named(const Signature *signature, Text name) {
    return LIST_FIND(each, &signature->parameters, names_match(name, text_of(each->name)));
}

bool typed_input_names_a_parameter(const Signature *signature, const char *name) {
    return parameter_named(signature, text_of(name)) != NULL;
}

static Type type_of_next(const TypedReader *reader, Text name) {
    const Signature *signature = reader->signature;
    const Parameter *parameter = signature ? parameter_named(signature, name) : NULL;
    if (!parameter && signature && reader->values.count < signature->parameters.count) {
        parameter = &signature->parameters.items[reader->values.count];
    }
    return parameter ? parameter->type : (Type){.base = TYPE_ANY};
}

static bool take_argument(TypedReader *reader, Text *rest) {
    Text name = take_name(rest);
    Text value;
    if (!take_value(reader, rest, type_of_next(reader, name), name.size > 0, &value)) {
        return false;
    }
    LIST_PUSH(reader->arena, &reader->values, value);
    if (name.size) {
        const char *copy = text_copy(reader->arena, name);
        if (strings_contain(&reader->names, copy)) {
            return error_set(reader->error, "%s is given twice", copy);
        }
        LIST_PUSH(reader->arena, &reader->names, copy);
    }
    *rest = text_skip_leading(*rest, SEPARATORS);
    return reader->names.count == 0 || reader->names.count == reader->values.count ||
           error_set(reader->error,
                     "some arguments have a name and some have none: name all of them or none, "
                     "and put quotes around a value that has spaces");
}

/* An empty word is an empty string. */
static bool read_word(TypedReader *reader, Text rest) {
    do {
        if (!take_argument(reader, &rest)) {
            return false;
        }
    } while (rest.size);
    return true;
}

/* Whether the shell has split a line such as `nums = [1, 2], k = 3` at its spaces. */
static bool are_one_line(const Strings *words) {
    const char **last = &words->items[words->count - 1];
    return LIST_ANY(word, words,
                    word < last && (strcmp(*word, "=") == 0 ||
                                    (strlen(*word) > 1 && text_ends_with(text_of(*word), ","))));
}

static Text as_input(const TypedReader *reader) {
    if (reader->names.count == 0) {
        return json_array_of(reader->arena, &reader->values);
    }
    Buffer json = {.arena = reader->arena};
    for (size_t i = 0; i < reader->names.count; i++) {
        buffer_printf(&json, "%c\"%s\":", i ? ',' : '{', reader->names.items[i]);
        buffer_add(&json, reader->values.items[i]);
    }
    buffer_add_char(&json, '}');
    return text_of(buffer_string(&json));
}

/* A case's file is read more strictly than a solver's answer, which may hold NaN or any bytes. */
static bool check_json(Arena *arena, Text json, Error *error) {
    Document document = document_of(arena, "the arguments", json);
    return utf8_is_valid(json) ? json_check_document(arena, &document, &(Texts){0}, error)
                               : error_set(error, "the arguments are not UTF-8 text");
}

static bool read_words(TypedReader *reader, const Strings *words) {
    if (words->count && are_one_line(words)) {
        return read_word(reader, text_of(strings_join(reader->arena, words, " ")));
    }
    return LIST_ALL(word, words, read_word(reader, text_of(*word)));
}

/* Names that are not all the parameters' are passed in the order that they were typed. That must
 * not give one parameter's value to another. */
static bool check_names(const TypedReader *reader) {
    const Signature *signature = reader->signature;
    const char **unknown =
        signature ? LIST_FIND(name, &reader->names, !parameter_named(signature, text_of(*name)))
                  : NULL;
    for (size_t i = 0; unknown && i < reader->names.count; i++) {
        const Parameter *named = parameter_named(signature, text_of(reader->names.items[i]));
        if (named && named != &signature->parameters.items[i]) {
            return error_set(reader->error, "\"%s\" is not a parameter of %s", *unknown,
                             signature_format(reader->arena, signature));
        }
    }
    return true;
}

bool typed_input_read(Arena *arena, const Strings *words, const Signature *signature, Text *input,
                      Error *error) {
    TypedReader reader = {arena, signature, .error = error};
    if (!read_words(&reader, words) || !check_names(&reader)) {
        return false;
    }
    *input = as_input(&reader);
    /* A class's calls may be typed as one array, as a case has them. */
    if (!signature && reader.values.count == 1 && input_is_calls(reader.values.items[0])) {
        *input = reader.values.items[0];
    }
    return check_json(arena, *input, error);
}

bool typed_value_read(Arena *arena, const char *word, Type type, Text *value, Error *error) {
    TypedReader reader = {arena, .error = error};
    Text rest = text_of(word);
    if (!take_value(&reader, &rest, type, true, value)) {
        return false;
    }
    return text_trim(rest).size
               ? error_set(error, "\"%s\" is more than one value", printable_line(arena, word))
               : check_json(arena, *value, error);
}

#include "inputs/model/text_format.h"

#include <math.h>
#include <stdlib.h>

#include "base/unicode.h"
#include "inputs/model/input.h"
#include "value/number.h"

enum {
    SHOWN_BYTES = 20,
    /* An input may have this many empty rows more than it has bytes. */
    MOST_EMPTY_ROWS = 1000000,
};

/* Returns where the field's value at the position is kept, whether or not it is set. */
static InputValue *place_of(const CallScope *scope, const InputField *field,
                            const Position *position) {
    InputValue *value = scope->arguments[field->variable];
    for (int level = 0; level < field->depth; level++) {
        value = &value->items[position->at[level]];
    }
    return value;
}

/* Reading. */

typedef struct TextReader {
    Arena *arena;
    Text rest; /* the lines after the current one */
    Text line; /* what is left of the current line */
    size_t line_number;
    bool is_in_line; /* some value of the current line has been taken */
    size_t room;     /* how many more rounds of repeats the text can have */
    CallScope scope;
    Position position;
    Misreading *misreading;
    Error *error;
} TextReader;

static const char *shown(const TextReader *reader, Text text) {
    Arena *arena = reader->error->arena;
    return string_printf(arena, "\"%s%s\"", text_printable(arena, utf8_head(text, SHOWN_BYTES)),
                         text.size > SHOWN_BYTES ? "..." : "");
}

static const char *name_here(const TextReader *reader, const InputField *field) {
    return field_name(reader->error->arena, field, &reader->position);
}

/* Goes to the next line, unless one is begun. Returns false at the end of the text. */
static bool enter_line(TextReader *reader, bool takes_blank) {
    while (!reader->is_in_line && text_split(&reader->rest, '\n', &reader->line)) {
        reader->line_number++;
        reader->line.size -= text_ends_with(reader->line, "\r");
        reader->is_in_line = takes_blank || text_trim(reader->line).size;
    }
    return reader->is_in_line;
}

static Text next_word(const TextReader *reader) {
    Text rest = text_trim(reader->line);
    size_t size = 0;
    while (size < rest.size && !is_space(rest.data[size])) {
        size++;
    }
    return text_head(rest, size);
}

static bool take_word(TextReader *reader, const InputField *field, Text *word) {
    if (!enter_line(reader, false)) {
        return error_set(reader->error, "the input ends before %s", name_here(reader, field));
    }
    *word = next_word(reader);
    reader->line = text_from(reader->line, text_end(*word));
    return word->size || error_set(reader->error, "line %zu of the input ends before %s",
                                   reader->line_number, name_here(reader, field));
}

static bool is_first_position(const TextReader *reader, const InputField *field) {
    int level = 0;
    while (level < field->depth && reader->position.at[level] == 0) {
        level++;
    }
    return level == field->depth;
}

static bool read_number(TextReader *reader, const InputField *field, Text word, InputValue *value) {
    bool is_padded = word.size > 1 && word.data[0] == '0' && is_digit(word.data[1]);
    bool is_number = number_is_decimal(word) && !is_padded;
    int64_t integer;
    if (is_number && field->kind == FIELD_REAL) {
        *value = value_number(number_to_double(word));
    } else if (is_number && number_is_written_as_integer(word)) {
        *value = value_number(number_to_integer(word, &integer)
                                  ? (Number)integer
                                  : strtold(text_copy(reader->arena, word), NULL));
    } else {
        if (is_number || is_first_position(reader, field)) {
            *reader->misreading = (Misreading){field, is_number ? SPELLING_REAL : SPELLING_TEXT};
        }
        return error_set(reader->error, "on line %zu of the input, %s is %s, which is not %s",
                         reader->line_number, name_here(reader, field), shown(reader, word),
                         field->kind == FIELD_REAL ? "a number" : "an integer");
    }
    return true;
}

static bool read_field(TextReader *reader, const Constraints *constraints, const FormatPart *part) {
    const InputField *field = part->field;
    InputValue *value = place_of(&reader->scope, field, &reader->position);
    Text word = {0};
    Range lengths = constraints->legal[field->id];
    bool may_be_empty = lengths.low == 0 && isfinite(lengths.high);
    bool has_spaces = part->takes_line && ranges_contain(&field->each->allowed, ' ');
    if (part->takes_line && (enter_line(reader, may_be_empty || has_spaces) || may_be_empty)) {
        word = has_spaces ? reader->line : text_trim(reader->line);
        reader->line = (Text){0};
    } else if (!take_word(reader, field, &word)) {
        return false;
    }
    if (field->kind != FIELD_STRING) {
        return read_number(reader, field, word, value);
    }
    *value = value_string(reader->arena, word);
    return true;
}

static bool end_line(TextReader *reader) {
    Text more = text_trim(reader->line);
    reader->is_in_line = false;
    reader->line = (Text){0};
    return more.size == 0 ||
           error_set(reader->error, "line %zu of the input has more than the format says: %s",
                     reader->line_number, shown(reader, more));
}

static bool read_parts(TextReader *reader, const Constraints *constraints, const FormatParts *parts,
                       int level);

/* Whether a run of several values is one word with a character for each. */
static bool looks_joined(TextReader *reader, const FormatPart *repeat, size_t count) {
    return repeat->parts.count == 1 && count > 1 && enter_line(reader, false) &&
           text_trim(reader->line).size == next_word(reader).size &&
           utf8_length(next_word(reader)) == count;
}

static bool read_repeat(TextReader *reader, const Constraints *constraints,
                        const FormatPart *repeat, int level) {
    const InputField *first = repeat->arrays.items[0];
    Number count = formula_value(repeat->count, &reader->scope, &reader->position);
    if (!(count >= 0 && count <= (Number)reader->room)) {
        return error_set(reader->error, "the input cannot have %.19Lg items in %s", count,
                         name_here(reader, first));
    }
    reader->room -= (size_t)count;
    Text word = {0};
    if (repeat->is_joined) {
        bool is_read = count == 0 || take_word(reader, first, &word);
        *place_of(&reader->scope, first, &reader->position) = value_string(reader->arena, word);
        return is_read;
    }
    if (looks_joined(reader, repeat, (size_t)count)) {
        *reader->misreading = (Misreading){first, SPELLING_JOINED};
        return error_set(reader->error, "line %zu of the input has no spaces between its values",
                         reader->line_number);
    }
    FOR_EACH(array, &repeat->arrays) {
        *place_of(&reader->scope, *array, &reader->position) =
            value_sequence(reader->arena, (size_t)count);
    }
    size_t *index = &reader->position.at[level];
    for (*index = 0; *index < (size_t)count; ++*index) {
        if (!read_parts(reader, constraints, &repeat->parts, level + 1)) {
            return false;
        }
    }
    return true;
}

static bool read_parts(TextReader *reader, const Constraints *constraints, const FormatParts *parts,
                       int level) {
    FOR_EACH(part, parts) {
        if ((part->kind == PART_FIELD && !read_field(reader, constraints, part)) ||
            (part->kind == PART_REPEAT && !read_repeat(reader, constraints, part, level)) ||
            (part->kind == PART_LINE_END && !end_line(reader))) {
            return false;
        }
    }
    return true;
}

static bool read_call(TextReader *reader, const Constraints *constraints, uint32_t method,
                      InputValue *call) {
    *call = value_sequence(reader->arena, constraints->methods.items[method].parameters.count);
    call->rank = method;
    scope_add_call(&reader->scope, constraints, call);
    const TextFormat *format = constraints->format;
    return read_parts(reader, constraints, method ? &format->test : &format->header, 0);
}

bool text_format_read(Arena *arena, const Constraints *constraints, Text text, InputValue *input,
                      Misreading *misreading, Error *error) {
    TextReader reader = {arena, text, .room = text.size + MOST_EMPTY_ROWS, .misreading = misreading,
                         .error = error};
    InputValue header;
    if (!read_call(&reader, constraints, 0, &header)) {
        return false;
    }
    const InputField *counter = constraints->test_count;
    Number tests = counter ? reader.scope.arguments[counter->variable]->number : 0;
    if (counter && (tests < 0 || tests > (Number)text.size)) {
        return error_set(error, "%s is %.19Lg, and the input cannot have so many tests",
                         counter->name, tests);
    }
    *input = value_sequence(arena, 1 + (size_t)tests);
    input->items[0] = header;
    for (size_t i = 1; i < input->count; i++) {
        if (!read_call(&reader, constraints, 1, &input->items[i])) {
            return error_set(error, "in test %zu, %s", i, error->cause);
        }
    }
    return !enter_line(&reader, false) ||
           error_set(error, "the format ends before line %zu of the input: %s", reader.line_number,
                     shown(&reader, text_trim(reader.line)));
}

/* Writing. */

typedef struct TextWriter {
    Buffer text;
    CallScope scope;
    Position position;
    bool is_in_line;
} TextWriter;

static void write_field(TextWriter *writer, const InputField *field) {
    const InputValue *value = place_of(&writer->scope, field, &writer->position);
    buffer_add_string(&writer->text, writer->is_in_line ? " " : "");
    writer->is_in_line = true;
    if (field->kind == FIELD_STRING) {
        FOR_EACH(character, value) {
            utf8_add(&writer->text, (uint32_t)fabsl(character->number));
        }
    } else if (field->kind == FIELD_INTEGER && fabsl(value->number) > INT64_MAX) {
        buffer_printf(&writer->text, "%.0Lf", value->number);
    } else {
        value_write(&writer->text, field, value);
    }
}

static void write_parts(TextWriter *writer, const FormatParts *parts, int level) {
    FOR_EACH(part, parts) {
        if (part->kind == PART_LINE_END) {
            buffer_add_char(&writer->text, '\n');
            writer->is_in_line = false;
        } else if (part->kind == PART_FIELD || part->is_joined) {
            write_field(writer, part->is_joined ? part->arrays.items[0] : part->field);
        } else {
            size_t count =
                place_of(&writer->scope, part->arrays.items[0], &writer->position)->count;
            for (size_t *index = &writer->position.at[level], i = 0; i < count; i++) {
                *index = i;
                write_parts(writer, &part->parts, level + 1);
            }
        }
    }
}

Text text_format_write(Arena *arena, const Constraints *constraints, const InputValue *input) {
    TextWriter writer = {.text.arena = arena};
    const TextFormat *format = constraints->format;
    FOR_EACH(call, input) {
        scope_add_call(&writer.scope, constraints, call);
        write_parts(&writer, call->rank ? &format->test : &format->header, 0);
    }
    return (Text){buffer_string(&writer.text), writer.text.size};
}

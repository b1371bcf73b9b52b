#include "grade/samples/sample_line.h"

#include "base/unicode.h"
#include "value/json.h"
#include "value/json_check.h"

#define FENCE "```"

/* Takes the lines before the next fence off `rest`, and that fence too. `label` gets the fence's
 * line, or is empty if there was none. An indented fence is in a docstring, and does not count. */
static Text take_until_fence(Text *rest, Text *label) {
    Text whole = *rest;
    while (text_split(rest, '\n', label)) {
        if (text_starts_with(*label, FENCE)) {
            return text_between(whole.data, label->data);
        }
    }
    *label = (Text){0};
    return whole;
}

/* Returns the first block that defines a function, or else the first. A bare fence that is the only
 * one, or that follows an indented body, closes a block that the prompt opened. */
static Text without_fence(Text text) {
    Text opener;
    Text closer;
    Text first = {0};
    Text rest = text;
    Text before = take_until_fence(&rest, &opener);
    while (opener.size) {
        Text block = take_until_fence(&rest, &closer);
        bool follows_code =
            !closer.size || text_starts_with(before, " ") || text_starts_with(before, "\t");
        if (!first.data && follows_code && text_is(text_trim(opener), FENCE) &&
            text_trim(before).size) {
            return before;
        }
        if (text_starts_with(block, "def ") || text_find(block, "\ndef ")) {
            return block;
        }
        first = first.data ? first : block;
        take_until_fence(&rest, &opener);
    }
    return first.data ? first : text;
}

static const char *read_members(Arena *arena, SampleLine *line) {
    Text id = json_member(line->object, "task_id");
    Text solution = json_member(line->object, "solution");
    line->follows_prompt = !text_starts_with(solution, "\"");
    Text code = line->follows_prompt ? json_member(line->object, "completion") : solution;
    if (!id.size || (json_kind(id) != JSON_STRING && json_kind(id) != JSON_NUMBER)) {
        return "it has no \"task_id\"";
    }
    if (!text_starts_with(code, "\"")) {
        return "it has no string under \"completion\" or \"solution\"";
    }
    line->task_id =
        json_kind(id) == JSON_STRING ? json_decode_string(arena, id).data : text_copy(arena, id);
    line->code = without_fence(json_decode_string(arena, code));
    return NULL;
}

SampleLine sample_line_read(Arena *arena, size_t number, Text text) {
    SampleLine line = {.number = number};
    Error error = {.arena = arena};
    Text value;
    if (!utf8_is_valid(text)) {
        line.fault = "it is not UTF-8; --encoding names another encoding";
    } else if (!json_check_answer((Text){text_copy(arena, text), text.size}, &value, &error)) {
        line.fault = string_printf(arena, "it is not JSON: %s", error.cause);
    } else if (json_kind(value) != JSON_OBJECT) {
        line.fault = "it is not a JSON object";
    } else {
        line.object = value;
        line.fault = read_members(arena, &line);
    }
    return line;
}

void sample_line_write(Buffer *buffer, const SampleLine *line, const char *passed,
                       const char *result) {
    buffer_add_char(buffer, '{');
    if (!line->object.size) {
        buffer_printf(buffer, "\"line\": %zu, ", line->number);
    }
    Text rest = line->object.size ? json_inside(line->object) : text_of("");
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        if (!text_is_one_of(json_inside(key), "passed result")) {
            buffer_printf(buffer, "%.*s: %.*s, ", TEXT_FORMAT(key), TEXT_FORMAT(value));
        }
    }
    buffer_printf(buffer, "\"passed\": %s, \"result\": ", passed);
    json_add_string(buffer, text_of(result));
    buffer_add_string(buffer, "}\n");
}

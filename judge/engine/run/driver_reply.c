#include "engine/run/driver_reply.h"

#include <string.h>
#include <sys/param.h>

#include "value/json_check.h"
#include "value/node_table.h"
#include "value/number.h"

static ReplyFailure failure_of(char tag) {
    static const char tags[] = {
        [REPLY_THREW] = '!',        [REPLY_BAD_ANSWER] = '?',    [REPLY_OUT_OF_MEMORY] = 'M',
        [REPLY_SYNTAX_ERROR] = '#', [REPLY_MACHINE_LACKS] = 'J', [REPLY_LEAK_REPORT] = 'L',
    };
    const char *found = memchr(tags, tag, sizeof tags);
    return found ? (ReplyFailure)(found - tags) : REPLY_NO_FAILURE;
}

/* Returns the time that a `t` line gives, or 0 for any other line. The bound keeps a sum of forged
 * times from overflowing. */
static int64_t read_call_ns(Text line) {
    static const int64_t hour_ns = INT64_C(3600) * 1000 * 1000 * 1000;
    Text digits = text_skip(line, 1);
    int64_t call_ns = 0;
    bool is_time = text_starts_with(line, "t") && number_is_decimal(digits) &&
                   number_to_integer(digits, &call_ns);
    return is_time && call_ns > 0 && call_ns < hour_ns ? call_ns : 0;
}

/* Nodes that have no JSON, such as a list with a cycle, end the reply as a `?` line would. With
 * no `bytes_left`, the tables stay as they are. */
static bool add_value(Arena *arena, Reply *reply, Text value, size_t *bytes_left) {
    Error error = {.arena = arena};
    if (!bytes_left) {
        LIST_PUSH(arena, &reply->values, value);
        return true;
    }
    reply->size -= value.size;
    if (!node_table_decode(arena, &value, *bytes_left, &error)) {
        reply->failure = REPLY_BAD_ANSWER;
        reply->explanation = text_of(error.cause);
        return false;
    }
    reply->size += value.size;
    *bytes_left -= MIN(*bytes_left, value.size);
    LIST_PUSH(arena, &reply->values, value);
    return true;
}

static Reply parse(Arena *arena, char *bytes, size_t size, size_t *bytes_left) {
    Reply reply = {.size = size};
    Error malformed = {.arena = arena};
    Text rest = {bytes, size};
    for (Text line; text_split(&rest, '\n', &line);) {
        reply.failure = line.size ? failure_of(line.data[0]) : REPLY_NO_FAILURE;
        if (reply.failure != REPLY_NO_FAILURE) {
            reply.explanation = text_trim(text_between(line.data + 1, bytes + size));
            return reply;
        }
        reply.call_ns = MIN(reply.call_ns, INT64_MAX / 2) + read_call_ns(line);
        if (text_starts_with(line, "^")) {
            LIST_PUSH(arena, &reply.thrown, text_skip(line, 1));
        }
        if (text_is(line, "+") || text_is(line, "~")) {
            reply.length = text_is(line, "+") ? LENGTH_EXCEEDED : LENGTH_DOUBTFUL;
        }
        /* A line with no newline was cut short when the process died, so it is not an answer. */
        bool is_finished = text_end(line) < bytes + size;
        if (is_finished && !malformed.cause && text_starts_with(line, "=")) {
            Text value;
            bytes[text_end(line) - bytes] = '\0';
            if (json_check_answer(text_skip(line, 1), &value, &malformed) &&
                !add_value(arena, &reply, value, bytes_left)) {
                return reply;
            }
        }
    }
    if (malformed.cause) {
        reply.failure = REPLY_BAD_ANSWER;
        reply.explanation =
            text_of(string_printf(arena, "the answer is no JSON value: %s", malformed.cause));
    }
    return reply;
}

Reply reply_parse(Arena *arena, char *bytes, size_t size, size_t limit_bytes) {
    return parse(arena, bytes, size, &limit_bytes);
}

Reply reply_parse_tracked(Arena *arena, char *bytes, size_t size) {
    return parse(arena, bytes, size, NULL);
}

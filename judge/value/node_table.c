#include "value/node_table.h"

#include <inttypes.h>

#include "value/json.h"

/* A table starts with these bytes and its shape's name. No other answer is likely to. */
#define TABLE_START "[\"\\u0000"

enum {
    /* A faulty solver may put a node in the `val` of another. Past this depth, such a table is
     * shown as the driver wrote it. */
    MOST_NESTED_TABLES = 4,
    MOST_LINK_DIGITS = 9,
};

/* `newest` is the node that the last link of 1 stood for. */
static void add_link(Buffer *input, uint32_t node, uint32_t *newest) {
    if (node == 0) {
        node_table_add_item(input, (Text){"0", 1});
    } else if (node == *newest + 1) {
        node_table_add_item(input, (Text){"1", 1});
        *newest = node;
    } else {
        buffer_printf(input, ",-%" PRIu32, node);
    }
}

static void add_link_list(Buffer *input, NodeNumbers links, uint32_t *newest) {
    buffer_add_char(input, ',');
    size_t start = input->size;
    FOR_EACH(link, &links) {
        add_link(input, *link, newest);
    }
    buffer_add_string(input, links.count ? "]" : "[]");
    /* The bracket takes the place of the first link's comma. */
    input->data[start] = '[';
}

void node_table_add(Buffer *input, const NodeTable *table, uint32_t earlier_count) {
    uint32_t newest = earlier_count;
    buffer_printf(input, TABLE_START "%s\"", table->shape->name);
    add_link(input, table->root, &newest);
    for (uint32_t node = 1; node <= table->values.count; node++) {
        node_table_add_item(input, table->values.items[node - 1]);
        if (table->shape->has_link_list) {
            add_link_list(input, node_table_link_list(table, node), &newest);
            continue;
        }
        for (size_t i = 0; i < table->shape->link_count; i++) {
            add_link(input, node_table_links(table, node)[i], &newest);
        }
    }
    buffer_add_char(input, ']');
}

void node_table_encode(Buffer *input, Type type, Text json) {
    SCOPED_ARENA(scratch);
    NodeTable table = {.shape = type.shape};
    bool is_array = json_kind(json) == JSON_ARRAY;
    if (type.depth && is_array) {
        type.depth--;
        buffer_add_char(input, '[');
        Text rest = json_inside(json);
        const char *separator = "";
        for (Text item; json_take_value(&rest, &item); separator = ",") {
            buffer_add_string(input, separator);
            node_table_encode(input, type, item);
        }
        buffer_add_char(input, ']');
    } else if (is_array ? type.shape->read_json(&scratch, json, &table)
                        : type.depth == 0 && json_kind(json) == JSON_NULL) {
        node_table_add(input, &table, 0);
    } else {
        buffer_add(input, json);
    }
}

static bool read_digits(Text digits, uint32_t *number) {
    bool is_number = digits.size && digits.size <= MOST_LINK_DIGITS;
    *number = 0;
    for (size_t i = 0; is_number && i < digits.size; i++) {
        is_number = is_digit(digits.data[i]);
        *number = *number * 10 + (uint32_t)(digits.data[i] - '0');
    }
    return is_number;
}

static bool read_link(Text token, uint32_t *newest, uint32_t *node) {
    if (token.size == 1 && (token.data[0] == '0' || token.data[0] == '1')) {
        *node = token.data[0] == '1' ? ++*newest : 0;
        return true;
    }
    return text_starts_with(token, "-") && read_digits(text_skip(token, 1), node);
}

static bool take_link_list(Arena *arena, Text *rest, uint32_t *newest, NodeTable *table) {
    bool is_valid = text_is(json_take_token(rest), "[");
    for (Text token; is_valid && !text_is(token = json_take_token(rest), "]");) {
        uint32_t node = 0;
        is_valid = read_link(token, newest, &node);
        LIST_PUSH(arena, &table->links, node);
    }
    LIST_PUSH(arena, &table->list_ends, (uint32_t)table->links.count);
    return is_valid;
}

/* Takes what follows the shape's name off `rest`, up to and with the closing bracket. A solver can
 * write to the reply too, so every link is checked. */
static bool take_table(Arena *arena, Text *rest, bool is_tracked, NodeTable *table) {
    uint32_t newest = 0;
    bool is_valid = read_link(json_take_token(rest), &newest, &table->root);
    for (Text value; is_valid && json_take_value(rest, &value);) {
        if (is_tracked) {
            uint32_t origin = 0;
            is_valid = read_digits(value, &origin) && json_take_value(rest, &value);
            LIST_PUSH(arena, &table->origins, origin);
        }
        LIST_PUSH(arena, &table->values, value);
        if (table->shape->has_link_list) {
            is_valid = is_valid && take_link_list(arena, rest, &newest, table);
            continue;
        }
        for (size_t i = 0; is_valid && i < table->shape->link_count; i++) {
            uint32_t node = 0;
            is_valid = read_link(json_take_token(rest), &newest, &node);
            LIST_PUSH(arena, &table->links, node);
        }
    }
    FOR_EACH(node, &table->links) {
        is_valid &= *node <= table->values.count;
    }
    return is_valid && table->root <= table->values.count;
}

/* Finds the next table in `rest`, and returns its shape, or NULL if there is none. `start` gets its
 * opening bracket, and `rest` loses all up to the end of the shape's name. */
static const Shape *find_table(Text *rest, const char **start) {
    while ((*start = text_find(*rest, TABLE_START))) {
        *rest = text_between(*start + strlen(TABLE_START), text_end(*rest));
        Text name = text_leading_word(*rest);
        *rest = text_skip(*rest, name.size);
        const Shape *shape = shape_named(name);
        if (shape && !shape->is_nested && text_starts_with(*rest, "\"")) {
            *rest = text_skip(*rest, 1);
            return shape;
        }
    }
    return NULL;
}

/* Leaves `json` empty if the answer has no table. */
static bool replace_outer_tables(Buffer *json, Text answer, bool is_tracked, size_t most_bytes,
                                 Error *error) {
    Text rest = answer;
    const char *copied = answer.data;
    const char *opening = NULL;
    for (const Shape *shape; (shape = find_table(&rest, &opening)); copied = rest.data) {
        SCOPED_ARENA(scratch);
        NodeTable table = {.shape = shape};
        if (!take_table(&scratch, &rest, is_tracked, &table)) {
            return error_set(error, "the answer has a malformed table of nodes");
        }
        buffer_add(json, text_between(copied, opening));
        if (!shape->write_json(json, &table, most_bytes, error)) {
            return false;
        }
    }
    if (json->size) {
        buffer_add(json, text_between(copied, text_end(answer)));
    }
    return true;
}

static bool decode(Arena *arena, Text *answer, bool is_tracked, size_t most_bytes, Error *error) {
    for (int depth = 0; depth < MOST_NESTED_TABLES; depth++) {
        Buffer json = {.arena = arena};
        if (!replace_outer_tables(&json, *answer, is_tracked, most_bytes, error)) {
            return false;
        }
        if (json.size == 0) {
            break;
        }
        *answer = (Text){buffer_string(&json), json.size};
    }
    return true;
}

bool node_table_decode(Arena *arena, Text *answer, size_t most_bytes, Error *error) {
    return decode(arena, answer, false, most_bytes, error);
}

bool node_table_decode_tracked(Arena *arena, Text *answer, size_t most_bytes, Error *error) {
    return decode(arena, answer, true, most_bytes, error);
}

bool node_table_read_tracked(Arena *arena, Text answer, NodeTable *table) {
    Text rest = answer;
    const char *opening = NULL;
    *table = (NodeTable){.shape = find_table(&rest, &opening)};
    return table->shape && opening == answer.data && take_table(arena, &rest, true, table);
}

#include "value/level_order.h"

#include "value/json.h"

bool level_order_read(Arena *arena, Text array, NodeTable *table) {
    Text rest = json_inside(array);
    size_t index = 0;
    for (Text item; json_take_value(&rest, &item); index++) {
        if (table->shape->has_gaps && json_kind(item) == JSON_NULL) {
            continue;
        }
        if (index > table->links.count) {
            return false;
        }
        LIST_PUSH(arena, &table->values, item);
        /* The first item is the root, and each later one fills the next link of the table. */
        *(index ? &table->links.items[index - 1] : &table->root) = (uint32_t)table->values.count;
        for (size_t i = 0; i < table->shape->link_count; i++) {
            LIST_PUSH(arena, &table->links, 0);
        }
    }
    return true;
}

/* Removes, one by one, the nodes that no remaining node links to. Only a cycle leaves some over. */
static bool has_cycle(const NodeTable *table) {
    size_t count = table->values.count;
    /* With one link for each node but the root, the nodes form a tree. */
    if (LIST_COUNT(node, &table->links, *node != 0) < count) {
        return false;
    }
    SCOPED_ARENA(scratch);
    uint32_t *incoming = arena_alloc(&scratch, (count + 1) * sizeof *incoming);
    uint32_t *unlinked = arena_alloc(&scratch, (count + 1) * sizeof *unlinked);
    FOR_EACH(node, &table->links) {
        incoming[*node]++;
    }
    size_t height = 0;
    if (table->root && incoming[table->root] == 0) {
        unlinked[height++] = table->root;
    }
    for (; height; count--) {
        const uint32_t *links = node_table_links(table, unlinked[--height]);
        for (size_t i = 0; i < table->shape->link_count; i++) {
            if (links[i] && --incoming[links[i]] == 0) {
                unlinked[height++] = links[i];
            }
        }
    }
    return count > 0;
}

bool level_order_write(Buffer *json, const NodeTable *table, size_t most_bytes, Error *error) {
    if (has_cycle(table)) {
        return error_set(error, "the %s has a cycle", table->shape->noun);
    }
    /* Such a node would be written as a gap, and so would not show. */
    if (table->shape->has_gaps && LIST_ANY(value, &table->values, json_kind(*value) == JSON_NULL)) {
        return error_set(error, "the %s has a node with no value", table->shape->noun);
    }
    SCOPED_ARENA(scratch);
    LIST_OF(uint32_t) parents = {0};
    buffer_add_char(json, '[');
    if (table->root) {
        buffer_add(json, table->values.items[table->root - 1]);
        LIST_PUSH(&scratch, &parents, table->root);
    }
    size_t gaps = 0;
    for (size_t at = 0; at < parents.count && json->size <= most_bytes; at++) {
        const uint32_t *links = node_table_links(table, parents.items[at]);
        for (size_t i = 0; i < table->shape->link_count; i++) {
            if (links[i] == 0) {
                gaps++;
                continue;
            }
            for (; gaps; gaps--) {
                node_table_add_item(json, text_of("null"));
            }
            node_table_add_item(json, table->values.items[links[i] - 1]);
            LIST_PUSH(&scratch, &parents, links[i]);
        }
    }
    buffer_add_char(json, ']');
    return true;
}

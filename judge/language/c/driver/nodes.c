/* Lists and trees. A list is a tree whose nodes have one link, so both go in level order, and
 * nothing here recurses. */
#include <stdlib.h>

#include "judge_internal.h"

/* A node on the way down from the first, with an ancestor to hold it against. */
typedef struct Visit {
    const void *node;
    const void *ancestor;
    size_t depth;
} Visit;

static void **link_of(const JudgeNode *layout, const void *node, size_t which) {
    return (void **)((char *)node + layout->link_offsets[which]);
}

static void *read_node(const JudgeNode *layout) {
    char *node = layout->make ? layout->make() : calloc(1, layout->size);
    if (!node) {
        judge_fail('M', "%s", "");
    }
    judge_read_scalar(layout->value, node + layout->value_offset);
    for (size_t which = 0; which < layout->link_count; which++) {
        *link_of(layout, node, which) = NULL;
    }
    return node;
}

void *judge_read_nodes(const JudgeNode *layout) {
    if (judge_take_null()) {
        return NULL;
    }
    size_t count = judge_open_array();
    void **nodes = judge_allocate(count, sizeof *nodes);
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        if (layout->link_count > 1 && judge_take_null()) {
            continue;
        }
        size_t parent = i > 0 ? (i - 1) / layout->link_count : 0;
        if (i > 0 && parent >= made) {
            judge_refuse_argument("in level order, that node has no parent");
        }
        nodes[made] = read_node(layout);
        if (i > 0) {
            *link_of(layout, nodes[parent], (i - 1) % layout->link_count) = nodes[made];
        }
        made++;
    }
    judge_close_array();
    void *first = made > 0 ? nodes[0] : NULL;
    free(nodes);
    return first;
}

/* Makes room for one more item in a list that holds `count`. */
static void *make_room(void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity) {
        return items;
    }
    *capacity = *capacity * 2 + 16;
    return judge_reallocate(items, *capacity, size);
}

/* Brent's method, along each path down. A node that two parents share is no cycle. */
static bool has_cycle(const JudgeNode *layout, const void *first) {
    Visit *waiting = NULL;
    size_t count = 0;
    size_t capacity = 0;
    Visit visit = {first, NULL, 1};
    for (; visit.node != visit.ancestor; visit = waiting[--count]) {
        bool is_power_of_two = (visit.depth & (visit.depth - 1)) == 0;
        const void *ancestor = is_power_of_two ? visit.node : visit.ancestor;
        for (size_t which = 0; which < layout->link_count; which++) {
            const void *child = *link_of(layout, visit.node, which);
            if (child) {
                waiting = make_room(waiting, count, &capacity, sizeof *waiting);
                waiting[count++] = (Visit){child, ancestor, visit.depth + 1};
            }
        }
        if (count == 0) {
            break;
        }
    }
    free(waiting);
    return visit.node == visit.ancestor;
}

static void write_level_order(const JudgeNode *layout, const void *first) {
    size_t capacity = 0;
    const void **nodes = make_room(NULL, 0, &capacity, sizeof *nodes);
    size_t count = 0;
    nodes[count++] = first;
    judge_write_scalar(layout->value, (const char *)first + layout->value_offset);
    size_t gaps = 0;
    for (size_t link = 0; link < count * layout->link_count; link++) {
        const void *parent = nodes[link / layout->link_count];
        const char *child = *link_of(layout, parent, link % layout->link_count);
        if (!child) {
            gaps++;
            continue;
        }
        for (; gaps > 0; gaps--) {
            judge_write_null();
        }
        judge_write_scalar(layout->value, child + layout->value_offset);
        nodes = make_room(nodes, count, &capacity, sizeof *nodes);
        nodes[count++] = child;
    }
    free(nodes);
}

void judge_write_nodes(const JudgeNode *layout, const void *first) {
    if (first && has_cycle(layout, first)) {
        judge_fail('?', "the %s has a cycle", layout->link_count == 1 ? "list" : "tree");
    }
    judge_begin_array();
    if (first) {
        write_level_order(layout, first);
    }
    judge_end_array();
}

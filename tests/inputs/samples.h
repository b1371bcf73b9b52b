/* Problems for the property tests. Each says again in C, on cJSON's reading of an input, what its
 * lines say, so that the tests do not rest on the check that they test. */
#pragma once

#include <cjson/cJSON.h>

#include "inputs/generate/generate.h"
#include "inputs/parsed.h"

static inline const cJSON *item(const cJSON *container, int index) {
    return cJSON_GetArrayItem(container, index);
}

static inline double number(const cJSON *container, int index) {
    return item(container, index)->valuedouble;
}

static inline int length(const cJSON *container, int index) {
    return cJSON_GetArraySize(item(container, index));
}

static inline bool between(double low, double value, double high) {
    return low <= value && value <= high;
}

/* Counts the numbers, and gives -1 if one is out of range. */
static inline int count_within(const cJSON *array, double low, double high) {
    int count = 0;
    for (const cJSON *value = array->child; value; value = value->next) {
        if (!cJSON_IsNull(value) && !between(low, value->valuedouble, high)) {
            return -1;
        }
        count += !cJSON_IsNull(value);
    }
    return count;
}

static inline bool has_repeats(const cJSON *array) {
    for (const cJSON *a = array->child; a; a = a->next) {
        for (const cJSON *b = a->next; b; b = b->next) {
            if (!cJSON_IsNull(a) && cJSON_Compare(a, b, true)) {
                return true;
            }
        }
    }
    return false;
}

static inline bool is_paired(const cJSON *input) {
    int count = count_within(item(input, 0), 0, 10);
    return between(1, count, 60) && count_within(item(input, 1), 0, 10) == count &&
           number(input, 2) == count;
}

static inline bool is_ascending(const cJSON *input) {
    for (const cJSON *value = item(input, 0)->child; value && value->next; value = value->next) {
        if (value->valuedouble >= value->next->valuedouble) {
            return false;
        }
    }
    return between(1, number(input, 1), count_within(item(input, 0), -20, 20));
}

static inline bool is_permutation(const cJSON *input) {
    int count = length(input, 0);
    return between(1, count_within(item(input, 0), 1, count), 40) && !has_repeats(item(input, 0));
}

static inline bool is_grid(const cJSON *input) {
    int width = length(item(input, 0), 0);
    for (const cJSON *row = item(input, 0)->child; row; row = row->next) {
        if (count_within(row, 0, 1) != width) {
            return false;
        }
    }
    return between(1, width * length(input, 0), 60) && between(0, number(input, 1), width - 1);
}

static inline bool is_dictionary(const cJSON *input) {
    for (const cJSON *word = item(input, 0)->child; word; word = word->next) {
        size_t size = strlen(word->valuestring);
        if (!between(1, (double)size, 4) || strspn(word->valuestring, "ab\"") != size) {
            return false;
        }
    }
    return between(1, length(input, 0), 30) && !has_repeats(item(input, 0));
}

static inline bool is_graph(const cJSON *input) {
    double n = number(input, 0);
    for (const cJSON *edge = item(input, 1)->child; edge; edge = edge->next) {
        if (count_within(edge, 0, n - 1) != 2 || number(edge, 0) == number(edge, 1)) {
            return false;
        }
    }
    return between(1, n, 12) && length(input, 1) <= n * (n - 1) / 2 && !has_repeats(item(input, 1));
}

static inline bool is_tree(const cJSON *input) {
    int open_places = 1;
    bool has_target = false;
    for (const cJSON *node = item(input, 0)->child; node; node = node->next) {
        if (open_places == 0) {
            return false;
        }
        open_places += cJSON_IsNull(node) ? -1 : 1;
        has_target |= cJSON_Compare(node, item(input, 1), true);
    }
    return between(1, count_within(item(input, 0), -50, 50), 40) && has_target &&
           !has_repeats(item(input, 0));
}

static inline bool is_reshaped(const cJSON *input) {
    return between(1, number(input, 1), 9) && between(2, number(input, 2), 9) &&
           count_within(item(input, 0), 0.25, 0.5) == number(input, 1) * number(input, 2);
}

static inline bool is_session(const cJSON *input) {
    const cJSON *calls = item(input, 1);
    double room = number(calls->child, 0);
    for (const cJSON *call = calls->child->next; call; call = call->next) {
        if (count_within(call, 0, room - 1) != cJSON_GetArraySize(call)) {
            return false;
        }
    }
    return between(1, room, 1000) && length(input, 0) == length(input, 1) && length(input, 0) <= 51;
}

static const struct {
    const char *signature;
    const char *lines;
    bool (*obeys)(const cJSON *input);
    size_t largest;
} samples[] = {
    {"f(a: int[], b: int[], n: int)",
     "n == a.length == b.length | 1 <= n <= 60 | 0 <= a[i], b[i] <= 10", is_paired, 60},
    {"f(a: int[], k: int)", "1 <= k <= a.length <= 99 | |a[i]| <= 20 | a is strictly increasing",
     is_ascending, 41},
    {"f(a: int[])", "1 <= n <= 40 | a.length == n | 1 <= a[i] <= n | All a[i] are unique",
     is_permutation, 40},
    {"f(g: int[][], c: int)",
     "m == g.length | n == g[i].length | 1 <= m, n <= 30 | m * n <= 60 | g[i][j] is 0 or 1 | "
     "0 <= c < n",
     is_grid, 30},
    {"f(w: string[])",
     "1 <= w.length <= 30 | 1 <= w[i].length <= 4 | w[i] consists of 'a', 'b' and '\"' | "
     "All w[i] are unique",
     is_dictionary, 30},
    {"f(n: int, edges: int[][])",
     "1 <= n <= 12 | edges.length <= n * (n - 1) / 2 | edges[i] = [u, v] | 0 <= u, v < n | "
     "u != v | All pairs (u, v) are distinct",
     is_graph, 66},
    {"f(root: TreeNode, x: int)",
     "The number of nodes is in the range [1, 40] | -50 <= Node.val <= 50 | "
     "All Node.val are unique | x is in the tree",
     is_tree, 40},
    {"f(a: double[], m: int, n: int)",
     "a.length == m * n | 1 <= m <= 9 | 2 <= n <= 9 | 0.25 <= a[i] <= 0.5", is_reshaped, 81},
    {"Table(room: int) | get(key: int) -> int | swap(key: int, other: int) | clear()",
     "1 <= room <= 1000 | 0 <= key, other < room | At most 50 calls will be made", is_session, 50},
};

static inline bool satisfies(bool (*predicate)(const cJSON *), Text input) {
    cJSON *parsed = cJSON_Parse(input.data);
    bool holds = parsed && predicate(parsed);
    cJSON_Delete(parsed);
    return holds;
}

static inline Text series_input(const Constraints *constraints, InputSeries series, size_t index) {
    Text input;
    Error error = {.arena = arena};
    ck_assert_msg(generate_for_stress(arena, constraints, series, index, &input, &error), "%s",
                  error.cause);
    return input;
}

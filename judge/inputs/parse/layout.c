#include "inputs/parse/layout.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "inputs/constraints.h"
#include "inputs/parse/plain_math.h"
#include "inputs/parse/subscripts.h"

enum {
    MOST_LINES = 100,
    LONGEST_LINE = 600,
    LONGEST_FIRST_INDEX = 2, /* digits */
};

typedef struct LayoutReader {
    Arena *arena;
    Strings seen;   /* the names so far */
    Strings packed; /* those whose first subscript was like the 11 of `a_{11}` */
    Error *error;
} LayoutReader;

/* One line. */

static size_t count_leading(Text text, const char *characters) {
    size_t size = 0;
    while (size < text.size && text.data[size] && strchr(characters, text.data[size])) {
        size++;
    }
    return size;
}

/* A word after an underscore, as in `max_len`, is part of the name. */
static Text leading_name(Text rest) {
    Text word = text_leading_word(rest);
    Text after = text_past(word, "_");
    bool is_one_name =
        after.size > 2 && !text_find(after, "_") && islower((unsigned char)after.data[1]);
    return word.size && isalpha((unsigned char)word.data[0])
               ? (is_one_name ? word : text_until(word, "_"))
               : text_head(word, 0);
}

static void take_indexes(LayoutReader *reader, Text *rest, LayoutNode *node) {
    Arena *arena = reader->arena;
    if (!strings_contain(&reader->seen, node->name)) {
        LIST_PUSH(arena, &reader->seen, node->name);
        Text after = text_skip(*rest, count_leading(*rest, "_{"));
        STRINGS_ADD(arena, &reader->packed,
                    count_leading(after, "012") == 2 && text_starts_with(*rest, "_") ? node->name
                                                                                     : NULL);
    }
    while (text_starts_with(*rest, "[") && text_find(*rest, "]")) {
        LIST_PUSH(arena, &node->subscripts, text_inside(*rest, "[", "]"));
        *rest = text_past(*rest, "]");
    }
    if (!text_starts_with(*rest, "_")) {
        return;
    }
    *rest = text_skip(*rest, 1);
    node->subscripts = take_subscripts(arena, rest, strings_contain(&reader->packed, node->name));
    /* A paste may have dropped the braces of `u_{N-1}`. */
    size_t digits = count_leading(text_skip(*rest, 1), "0123456789");
    if (node->subscripts.count == 1 && count_leading(*rest, "+-") == 1 && digits) {
        node->subscripts.items[0].size += 1 + digits;
        *rest = text_skip(*rest, 1 + digits);
    }
}

static bool read_line(LayoutReader *reader, const char *line, LayoutNodes *nodes) {
    Arena *arena = reader->arena;
    const char *plain = text_replace(arena, text_of(plain_math(arena, line)), "$", "");
    Text rest = text_trim(text_of(text_replace(arena, text_of(plain), ". . .", "...")));
    for (size_t gap = 1; rest.size;
         gap = count_leading(rest, " \t~"), rest = text_skip(rest, gap)) {
        size_t dots = count_leading(rest, ".:");
        Text name = leading_name(rest);
        LayoutNode node = {dots ? LAYOUT_ELLIPSIS : LAYOUT_NAME, line, text_copy(arena, name),
                           .is_joined = !gap};
        if (!dots && !name.size) {
            return error_set(
                reader->error,
                "the format's line \"%s\" has \"%.*s\" where a name should be: write names with "
                "spaces between them, as in \"N M\" or \"a_1 ... a_N\"",
                line, TEXT_FORMAT(text_until(rest, " ")));
        }
        rest = text_skip(rest, dots + name.size);
        if (!dots) {
            take_indexes(reader, &rest, &node);
        }
        LIST_PUSH(arena, nodes, node);
    }
    return true;
}

/* Folding. A *group* is one round of a repeat, as it is written: `l_1 r_1`. */

static const char *without_spaces(Arena *arena, Text text) {
    return text_replace(arena, text, " ", "");
}

/* Returns the last subscript that all the names in the nodes have, or NULL if they differ. */
static const char *index_of(Arena *arena, const LayoutNode *nodes, size_t count) {
    const char *shared = NULL;
    for (const LayoutNode *node = nodes; node < nodes + count; node++) {
        const Texts *own = &node->subscripts;
        const char *index = own->count ? without_spaces(arena, own->items[own->count - 1])
                                       : index_of(arena, node->nodes.items, node->nodes.count);
        if (!index || (shared && strcmp(index, shared) != 0)) {
            return NULL;
        }
        shared = index;
    }
    return shared;
}

/* Gives the length of a row, such as `K_1`, the subscript `i` in place of its group's index. */
static const char *last_in_any_round(Arena *arena, const char *last, const char *index) {
    last = text_replace(arena, text_of(last), string_printf(arena, "_{%s}", index), "_i");
    return text_replace(arena, text_of(last), string_printf(arena, "_%s", index), "_i");
}

/* Returns a copy of a group without its index. */
static LayoutNodes without_index(Arena *arena, const LayoutNode *nodes, size_t count,
                                 const char *index) {
    LayoutNodes copies = {0};
    for (size_t i = 0; i < count; i++) {
        LayoutNode copy = nodes[i];
        copy.subscripts.count -= copy.subscripts.count > 0;
        copy.nodes = without_index(arena, copy.nodes.items, copy.nodes.count, index);
        copy.last = copy.last ? last_in_any_round(arena, copy.last, index) : NULL;
        LIST_PUSH(arena, &copies, copy);
    }
    return copies;
}

static void describe(Buffer *text, const LayoutNodes *nodes) {
    FOR_EACH(node, nodes) {
        buffer_printf(text, "(%d %s %d %s", node->kind, node->name ? node->name : "", node->first,
                      node->last ? node->last : "");
        FOR_EACH(subscript, &node->subscripts) {
            buffer_printf(text, " %s", without_spaces(text->arena, *subscript));
        }
        describe(text, &node->nodes);
        buffer_add_char(text, ')');
    }
}

/* Returns a text that is the same for all the groups of one repeat, or "" if this is no group. */
static const char *shape_of(Arena *arena, const LayoutNodes *nodes, size_t start, size_t size) {
    const char *index =
        start + size <= nodes->count ? index_of(arena, nodes->items + start, size) : NULL;
    Buffer shape = {.arena = arena};
    if (index) {
        LayoutNodes group = without_index(arena, nodes->items + start, size, index);
        describe(&shape, &group);
    }
    return buffer_string(&shape);
}

static bool is_ellipsis(const LayoutNode *node) {
    return node->kind == LAYOUT_ELLIPSIS ||
           (node->kind == LAYOUT_LINE &&
            LIST_ALL(each, &node->nodes, each->kind == LAYOUT_ELLIPSIS));
}

/* Returns the end of the repeat that starts with the group of `size` nodes at `start`, or 0 if
 * there is none. Its first index is a number, and without an ellipsis the others count on from
 * that. */
static size_t find_repeat(Arena *arena, const LayoutNodes *nodes, size_t start, size_t size) {
    const char *shape = shape_of(arena, nodes, start, size);
    const char *first = *shape ? index_of(arena, nodes->items + start, size) : "";
    if (!*first || strspn(first, "0123456789") != strlen(first) ||
        strlen(first) > LONGEST_FIRST_INDEX) {
        return 0;
    }
    size_t end = 0;
    bool has_ellipsis = false;
    for (size_t at = start + size, round = 1;; at += size, round++) {
        for (; at < nodes->count && is_ellipsis(&nodes->items[at]); at++) {
            has_ellipsis = true;
        }
        if (strcmp(shape_of(arena, nodes, at, size), shape) != 0) {
            return end;
        }
        const char *next = string_printf(arena, "%ld", strtol(first, NULL, 10) + (long)round);
        const char *index = index_of(arena, nodes->items + at, size);
        if (has_ellipsis ? strcmp(index, first) == 0 : strcmp(index, next) != 0) {
            return end;
        }
        end = at + size;
    }
}

static LayoutNodes fold(Arena *arena, const LayoutNodes *nodes) {
    LayoutNodes folded = {0};
    for (size_t start = 0, end; start < nodes->count; start = end) {
        const LayoutNode *group = &nodes->items[start];
        size_t size = 1;
        while (start + size < nodes->count && !find_repeat(arena, nodes, start, size)) {
            size++;
        }
        end = find_repeat(arena, nodes, start, size);
        if (!end) {
            LIST_PUSH(arena, &folded, *group);
            end = start + 1;
            continue;
        }
        const char *first = index_of(arena, group, size);
        LIST_PUSH(arena, &folded,
                  {LAYOUT_REPEAT, group->line,
                   .is_joined = size == 1 && group[1].is_joined && group[1].kind == LAYOUT_NAME,
                   .nodes = without_index(arena, group, size, first),
                   .first = (int)strtol(first, NULL, 10),
                   .last = index_of(arena, nodes->items + end - size, size)});
    }
    return folded;
}

static bool check_is_folded(const LayoutNodes *nodes, Error *error) {
    FOR_EACH(node, nodes) {
        if (is_ellipsis(node)) {
            return error_set(error,
                             "the format's line \"%s\" has an ellipsis, but not the same names on "
                             "both sides of it: "
                             "give the first and the last item, as in \"a_1 ... a_N\"",
                             node->line);
        }
        if (!check_is_folded(&node->nodes, error)) {
            return false;
        }
    }
    return true;
}

bool layout_read(Arena *arena, const Strings *lines, LayoutNodes *nodes, Error *error) {
    LayoutReader reader = {arena, .error = error};
    LayoutNodes rows = {0};
    FOR_EACH(line, lines) {
        LayoutNodes items = {0};
        if (rows.count == MOST_LINES || strlen(*line) > LONGEST_LINE) {
            return error_set(error, "a format may have %d lines of %d bytes", MOST_LINES,
                             LONGEST_LINE);
        }
        if (!read_line(&reader, *line, &items)) {
            return false;
        }
        if (items.count) {
            LIST_PUSH(arena, &rows, {LAYOUT_LINE, *line, .nodes = fold(arena, &items)});
        }
    }
    *nodes = fold(arena, &rows);
    return check_is_folded(nodes, error);
}

bool layout_names_a_test(Text name) {
    static const char *const names[] = {"case", "test", "testcase", "query"};
    return ROW_FIND(each, names, text_is_any_case(name, *each));
}

bool layout_line_is_test(const char *line) {
    SCOPED_ARENA(scratch);
    LayoutReader reader = {&scratch, .error = &(Error){.arena = &scratch}};
    LayoutNodes nodes = {0};
    return read_line(&reader, line, &nodes) && nodes.count == 1 &&
           nodes.items[0].subscripts.count == 1 &&
           layout_names_a_test(text_of(nodes.items[0].name));
}

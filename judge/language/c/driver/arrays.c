/* Reads and writes values in C's conventions, where an array is a pointer to its items and its
 * lengths are kept apart from it. */
#include <stdlib.h>
#include <string.h>

#include "judge_internal.h"

/* Returns the bytes in a row of `int a[][3]` or `char a[][20]`, whose rows lie in one block. */
static size_t packed_row_size(const JudgeType *type, const JudgeSizes *sizes) {
    size_t width = type->row_width;
    if (width == JUDGE_FIRST_ROW) {
        width = (size_t)sizes->columns + (type->item.kind == JUDGE_STRING);
    }
    return type->item.kind == JUDGE_STRING ? width : width * type->item.size;
}

static size_t item_size(const JudgeType *type, size_t depth) {
    return depth > 1 ? sizeof(void *) : type->item.size;
}

/* Rows of characters end in NUL, as many solvers take them for strings. */
static void *allocate_items(const JudgeType *type, size_t depth, size_t count) {
    bool are_characters = depth == 1 && type->item.kind == JUDGE_CHAR;
    char *items = judge_allocate(count + are_characters, item_size(type, depth));
    if (are_characters) {
        items[count] = '\0';
    }
    return items;
}

static bool accepts_null_strings;

void judge_accept_null_strings(void) {
    accepts_null_strings = true;
}

static size_t read_string(char **place) {
    if (accepts_null_strings && judge_take_null()) {
        *place = NULL;
        return 0;
    }
    size_t size = judge_open_string();
    *place = judge_allocate(size + 1, 1);
    judge_read_string(*place);
    (*place)[size] = '\0';
    return size;
}

/* Returns the value's length, and puts the lengths of its items in `sizes`, if there is one. */
static size_t read_value(const JudgeType *type, size_t depth, void *place, JudgeSizes *sizes) {
    if (depth == 0 && type->item.kind == JUDGE_STRING) {
        return read_string(place);
    }
    if (depth == 0 && type->item.kind == JUDGE_NODE) {
        *(void **)place = judge_read_nodes(type->node);
        return 0;
    }
    if (depth == 0) {
        judge_read_scalar(type->item, place);
        return 0;
    }
    size_t count = judge_open_array();
    char *items = allocate_items(type, depth, count);
    if (sizes) {
        sizes->row_sizes = judge_allocate(count, type->row_size_size);
    }
    for (size_t i = 0; i < count; i++) {
        size_t length = read_value(type, depth - 1, items + i * item_size(type, depth), NULL);
        if (sizes) {
            char *row_size = (char *)sizes->row_sizes + i * type->row_size_size;
            judge_store_integer(row_size, type->row_size_size, length);
        }
    }
    judge_close_array();
    *(void **)place = items;
    return count;
}

static long row_size(const JudgeType *type, const JudgeSizes *sizes, long row) {
    if (!sizes->row_sizes) {
        return sizes->columns;
    }
    const char *place = (const char *)sizes->row_sizes + (size_t)row * type->row_size_size;
    return (long)judge_load_integer(place, type->row_size_size);
}

/* Moves separate rows into one block. */
static void *pack_rows(const char *name, const JudgeType *type, char **rows,
                       const JudgeSizes *sizes) {
    size_t room = packed_row_size(type, sizes);
    char *block = judge_allocate((size_t)sizes->count, room);
    for (long i = 0; i < sizes->count; i++) {
        size_t length = (size_t)row_size(type, sizes, i);
        size_t size = type->item.kind == JUDGE_STRING ? length + 1 : length * type->item.size;
        if (size > room) {
            judge_fail('!', "the type declared for `%s` cannot hold a row of length %zu", name,
                       length);
        }
        memcpy(block + (size_t)i * room, rows[i], size);
        memset(block + (size_t)i * room + size, 0, room - size);
        free(rows[i]);
    }
    free(rows);
    return block;
}

JudgeSizes judge_read_argument(const char *name, const JudgeType *type, void *place) {
    JudgeSizes sizes = {0};
    bool has_rows = type->depth + (type->item.kind == JUDGE_STRING) > 1;
    judge_begin_argument(name);
    sizes.count = (long)read_value(type, type->depth, place, has_rows ? &sizes : NULL);
    if (has_rows && sizes.count > 0) {
        sizes.columns = row_size(type, &sizes, 0);
    }
    if (type->row_width) {
        *(void **)place = pack_rows(name, type, *(char ***)place, &sizes);
    }
    return sizes;
}

JudgeSizes judge_read_answer_sizes(void) {
    JudgeSizes sizes = {0};
    if (!judge_is_at_array()) {
        sizes.count = (long)judge_read_index();
        return sizes;
    }
    JudgeType lengths = {.item = {JUDGE_SIGNED, sizeof(JudgeLength)}, .depth = 1};
    sizes.count = (long)read_value(&lengths, 1, &sizes.row_sizes, NULL);
    return sizes;
}

static void write_item(const JudgeType *type, const void *place) {
    if (type->item.kind == JUDGE_NODE) {
        judge_write_nodes(type->node, *(void *const *)place);
    } else if (type->item.kind != JUDGE_STRING) {
        judge_write_scalar(type->item, place);
    } else if (*(char *const *)place) {
        judge_write_string(*(char *const *)place, strlen(*(char *const *)place));
    } else {
        judge_write_null();
    }
}

static void check_array(const void *items, long count) {
    if (count < 0) {
        judge_fail('?', "the answer has an array of length %ld", count);
    }
    if (!items && count > 0) {
        judge_fail('?', "the answer has NULL for an array of length %ld", count);
    }
}

static void write_items(const JudgeType *type, const char *items, long count) {
    check_array(items, count);
    judge_begin_array();
    for (size_t i = 0; i < (size_t)count; i++) {
        write_item(type, items + i * type->item.size);
    }
    judge_end_array();
}

static void write_rows(const JudgeType *type, const char *rows, const JudgeSizes *sizes) {
    check_array(rows, sizes->count);
    if (sizes->count > 0 && !sizes->row_sizes && sizes->columns < 0) {
        judge_fail('?', "the lengths of the answer's rows were not set");
    }
    judge_begin_array();
    for (long i = 0; i < sizes->count; i++) {
        const char *row = type->row_width ? rows + (size_t)i * packed_row_size(type, sizes)
                                          : ((char *const *)rows)[i];
        if (type->depth == 1) {
            write_item(type, &row);
        } else {
            write_items(type, row, row_size(type, sizes, i));
        }
    }
    judge_end_array();
}

void judge_write_answer(const JudgeType *type, const void *place, JudgeSizes sizes) {
    judge_begin_answer();
    if (type->depth == 0) {
        write_item(type, place);
    } else if (type->depth > 2) {
        judge_fail('!',
                   "C has no way to give the lengths of an answer with three levels of arrays");
    } else if (type->depth == 2 || type->row_width) {
        write_rows(type, *(char *const *)place, &sizes);
    } else {
        write_items(type, *(char *const *)place, sizes.count);
    }
    judge_end_answer();
}

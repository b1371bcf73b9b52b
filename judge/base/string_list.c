#include "base/string_list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    LONGEST_TYPO = 64
};

void strings_add_array(Arena *arena, Strings *strings, const char *const *array) {
    for (; array && *array; array++) {
        LIST_PUSH(arena, strings, *array);
    }
}

Strings strings_of_array(Arena *arena, const char *const *array) {
    Strings strings = {0};
    strings_add_array(arena, &strings, array);
    return strings;
}

void strings_add_all(Arena *arena, Strings *strings, const Strings *more) {
    FOR_EACH(string, more) {
        LIST_PUSH(arena, strings, *string);
    }
}

void strings_add_once(Arena *arena, Strings *strings, const char *string) {
    if (!strings_contain(strings, string)) {
        LIST_PUSH(arena, strings, string);
    }
}

void strings_printf(Arena *arena, Strings *strings, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(arena, strings, string_vprintf(arena, format, arguments));
    va_end(arguments);
}

bool strings_contain(const Strings *strings, const char *string) {
    return LIST_ANY(item, strings, strcmp(*item, string) == 0);
}

char *strings_join(Arena *arena, const Strings *strings, const char *separator) {
    Buffer joined = {.arena = arena};
    for (size_t i = 0; i < strings->count; i++) {
        buffer_add_string(&joined, i ? separator : "");
        buffer_add_string(&joined, strings->items[i]);
    }
    return buffer_string(&joined);
}

char *strings_join_some(Arena *arena, const Strings *strings, const char *separator, size_t limit) {
    if (strings->count <= limit) {
        return strings_join(arena, strings, separator);
    }
    const char *first = strings_join(arena, &(Strings){strings->items, limit}, separator);
    return string_printf(arena, "%s and %zu more", first, strings->count - limit);
}

char **strings_to_array(Arena *arena, const Strings *strings) {
    char **array = arena_alloc(arena, (strings->count + 1) * sizeof *array);
    for (size_t i = 0; i < strings->count; i++) {
        array[i] = (char *)strings->items[i];
    }
    return array;
}

static Text take_number(const char **at) {
    *at += strspn(*at, "0");
    Text digits = {*at, strspn(*at, "0123456789")};
    *at += digits.size;
    return digits;
}

static int compare_numbers(Text a, Text b) {
    if (a.size != b.size) {
        return a.size < b.size ? -1 : 1;
    }
    return memcmp(a.data, b.data, a.size);
}

int natural_compare(const char *a, const char *b) {
    int tie_break = strcmp(a, b);
    int order = 0;
    while (order == 0 && *a && *b) {
        if (is_digit(*a) && is_digit(*b)) {
            order = compare_numbers(take_number(&a), take_number(&b));
        } else {
            order = (unsigned char)*a - (unsigned char)*b;
            a++;
            b++;
        }
    }
    if (order == 0) {
        order = (unsigned char)*a - (unsigned char)*b;
    }
    return order ? order : tie_break;
}

static int compare_items(const void *a, const void *b) {
    return natural_compare(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *strings) {
    LIST_SORT(strings, compare_items);
}

void strings_sort_unique(Strings *strings) {
    strings_sort(strings);
    size_t kept = 0;
    FOR_EACH(string, strings) {
        if (kept == 0 || strcmp(strings->items[kept - 1], *string) != 0) {
            strings->items[kept++] = *string;
        }
    }
    strings->count = kept;
}

bool strings_search(const Strings *sorted, const char *string) {
    return sorted->count &&
           bsearch(&string, sorted->items, sorted->count, sizeof *sorted->items, compare_items);
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Counts added, dropped, changed and swapped letters. */
static size_t edit_distance(Text a, Text b) {
    size_t cost[LONGEST_TYPO + 1][LONGEST_TYPO + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t changed = cost[i - 1][j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]);
            size_t added_or_dropped = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            cost[i][j] = MIN(changed, added_or_dropped);
            if (i > 1 && j > 1 && same_letter(a.data[i - 1], b.data[j - 2]) &&
                same_letter(a.data[i - 2], b.data[j - 1])) {
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size][b.size];
}

const char *strings_nearest(const Strings *candidates, Text word) {
    const char *nearest = NULL;
    /* One mistake is allowed for about every four letters, up to three. */
    size_t least = MIN(3, (word.size + 1) / 4) + 1;
    FOR_EACH(item, candidates) {
        Text candidate = text_of(*item);
        bool is_far = word.size >= candidate.size + least || candidate.size >= word.size + least;
        if (is_far || word.size > LONGEST_TYPO || candidate.size > LONGEST_TYPO) {
            continue;
        }
        size_t distance = edit_distance(word, candidate);
        if (distance < least) {
            least = distance;
            nearest = *item;
        }
    }
    return nearest;
}

Text strings_end_with_nuls(Arena *arena, const Strings *strings) {
    Buffer all = {.arena = arena};
    FOR_EACH(string, strings) {
        buffer_add(&all, (Text){*string, strlen(*string) + 1});
    }
    return buffer_text(&all);
}

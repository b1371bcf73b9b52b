/* The properties of a sequence's order, and of how often its values occur. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "inputs/property/property.h"

static InputValue sorted_copy(Arena *arena, const InputValue *sequence) {
    InputValue copy = value_copy(arena, sequence);
    value_sort(&copy);
    return copy;
}

static void shuffle(const PropertyUse *use) {
    random_shuffle(use->random, use->value->items, use->value->count, sizeof(InputValue));
}

/* Order. */

static bool is_rotated(const PropertyUse *use) {
    const InputValue *all = use->value;
    return LIST_COUNT(item, all,
                      value_compare(item, &all->items[(item - all->items + 1) % all->count]) > 0) <=
           1;
}

static void rotate(const PropertyUse *use) {
    InputValue sorted = sorted_copy(use->arena, use->value);
    size_t pivot = random_below(use->random, sorted.count);
    for (size_t i = 0; i < sorted.count; i++) {
        use->value->items[i] = sorted.items[(i + pivot) % sorted.count];
    }
}

const Property property_rotated = {is_rotated, rotate,
                                   .words = "rotated|sorted|ascending|non decreasing"};

/* Sorts the items, and moves equal ones apart within the range as far as it has room. */
static InputValue sorted_apart(const PropertyUse *use) {
    InputValue sorted = sorted_copy(use->arena, use->value);
    for (size_t i = 1; i < sorted.count; i++) {
        sorted.items[i].number = fmaxl(sorted.items[i].number, sorted.items[i - 1].number + 1);
    }
    Number highest = use->items.high;
    for (size_t i = sorted.count; i-- > 0 && sorted.items[i].number > highest;) {
        sorted.items[i].number = highest--;
    }
    return sorted;
}

static bool is_mountain(const PropertyUse *use) {
    const InputValue *items = use->value->items;
    size_t count = use->value->count;
    size_t peak = 0;
    while (peak + 1 < count && items[peak].number < items[peak + 1].number) {
        peak++;
    }
    size_t end = peak;
    while (end + 1 < count && items[end].number > items[end + 1].number) {
        end++;
    }
    return peak > 0 && end > peak && end + 1 == count;
}

static void make_mountain(const PropertyUse *use) {
    InputValue sorted = sorted_apart(use);
    size_t left = 0;
    size_t right = sorted.count;
    uint64_t leftward = random_below(use->random, 5);
    for (size_t i = 0; i < sorted.count; i++) {
        bool goes_left = i < 2 ? i == leftward % 2 : random_below(use->random, 4) < leftward;
        use->value->items[goes_left ? left++ : --right] = sorted.items[i];
    }
}

const Property property_mountain = {is_mountain, make_mountain, .words = "mountain"};

static bool is_palindrome(const PropertyUse *use) {
    const InputValue *all = use->value;
    return LIST_ALL(item, all,
                    item->number == all->items[all->count - 1 - (item - all->items)].number);
}

static void mirror(const PropertyUse *use) {
    InputValue *all = use->value;
    for (size_t i = 0; i < all->count / 2; i++) {
        all->items[all->count - 1 - i] = all->items[i];
    }
}

const Property property_palindrome = {is_palindrome, mirror, .words = "palindrome"};

static int nesting_step(const InputValue *character) {
    return (character->number == '(') - (character->number == ')');
}

static bool is_balanced(const PropertyUse *use) {
    long depth = 0;
    return LIST_ALL(each, use->value, (depth += nesting_step(each)) >= 0) && depth == 0;
}

/* An odd parenthesis is cut out. Each other one stays as it is if the rest can still balance. */
static void balance(const PropertyUse *use) {
    InputValue *all = use->value;
    size_t left = LIST_COUNT(each, all, nesting_step(each));
    if (left % 2) {
        InputValue *odd = LIST_FIND(each, all, nesting_step(each));
        memmove(odd, odd + 1, (size_t)(all->items + all->count - odd - 1) * sizeof *odd);
        value_truncate(all, all->count - 1);
        left--;
    }
    size_t depth = 0;
    FOR_EACH(each, all) {
        if (nesting_step(each)) {
            bool opens = depth == 0 || (depth < left && each->number == '(');
            each->number = opens ? '(' : ')';
            depth = opens ? depth + 1 : depth - 1;
            left--;
        }
    }
}

const Property property_balanced = {is_balanced, balance, .words = "valid parentheses|balanced"};

/* Two sequences. */

static const InputValue *other_of(const PropertyUse *use) {
    return value_find(use->scope, use->rule->fields.items[1], use->position);
}

static bool is_anagram(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    InputValue own = sorted_copy(&scratch, use->value);
    InputValue other = other_of(use) ? sorted_copy(&scratch, other_of(use)) : own;
    return value_compare(&own, &other) == 0;
}

static int compare_places(const void *a, const void *b) {
    const InputValue *left = *(const InputValue *const *)a;
    const InputValue *right = *(const InputValue *const *)b;
    int order = value_compare(left, right);
    return order ? order : (left > right) - (left < right);
}

/* The other's smallest value goes where this one has its smallest, and so on. */
static void make_anagram(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    InputValue other = sorted_copy(use->arena, other_of(use));
    LIST_OF(InputValue *) places = {0};
    FOR_EACH(item, use->value) {
        LIST_PUSH(&scratch, &places, item);
    }
    LIST_SORT(&places, compare_places);
    for (size_t i = 0; i < places.count && i < other.count; i++) {
        *places.items[i] = other.items[i];
    }
}

const Property property_anagram = {is_anagram, make_anagram,
                                   .words = "anagram|anagrams|permutation"};

static bool is_subsequence(const PropertyUse *use) {
    const InputValue *other = other_of(use);
    size_t found = 0;
    for (size_t i = 0; other && i < other->count && found < use->value->count; i++) {
        found += value_compare(&other->items[i], &use->value->items[found]) == 0;
    }
    return !other || found == use->value->count;
}

static void make_subsequence(const PropertyUse *use) {
    const InputValue *other = other_of(use);
    size_t taken = 0;
    for (size_t i = 0; i < other->count; i++) {
        if (random_below(use->random, other->count - i) < use->value->count - taken) {
            use->value->items[taken++] = value_copy(use->arena, &other->items[i]);
        }
    }
    value_truncate(use->value, taken);
}

const Property property_subsequence = {is_subsequence, make_subsequence, .words = "subsequence"};

static HashSet hashes_of(Arena *arena, const InputValue *sequence) {
    HashSet hashes = {0};
    FOR_EACH(item, sequence) {
        hash_set_add(arena, &hashes, value_hash(0, item));
    }
    return hashes;
}

static bool is_disjoint(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    HashSet others = hashes_of(&scratch, other_of(use));
    return !LIST_ANY(item, use->value, hash_set_has(&others, value_hash(0, item)));
}

/* Each item is a point, whose coordinates are drawn again. */
static void make_disjoint(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    HashSet others = hashes_of(&scratch, other_of(use));
    FOR_EACH(item, use->value) {
        for (size_t i = 0; i < item->count && hash_set_has(&others, value_hash(0, item)); i++) {
            item->items[i].number = random_in(use->random, use->items);
        }
    }
}

const Property property_disjoint = {is_disjoint, make_disjoint, .words = ""};

/* Grids and trees. */

static bool has_sorted_columns(const PropertyUse *use) {
    const InputValue *rows = use->value->items;
    for (size_t i = 1; i < use->value->count; i++) {
        for (size_t j = 0; j < rows[i].count && j < rows[i - 1].count; j++) {
            if (rows[i - 1].items[j].number > rows[i].items[j].number) {
                return false;
            }
        }
    }
    return true;
}

/* Rows that are sorted stay so. */
static void sort_columns(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    InputValue *grid = use->value;
    InputValue column = value_sequence(&scratch, grid->count);
    for (size_t j = 0; LIST_ALL(row, grid, j < row->count); j++) {
        for (size_t i = 0; i < grid->count; i++) {
            column.items[i] = grid->items[i].items[j];
        }
        value_sort(&column);
        for (size_t i = 0; i < grid->count; i++) {
            grid->items[i].items[j] = column.items[i];
        }
    }
}

const Property property_sorted_columns = {has_sorted_columns, sort_columns,
                                          .words = "sorted|ascending"};

static bool is_complete_tree(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    return tree_to_levels(&scratch, use->value).count == use->value->count;
}

static void complete_tree(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    InputValue complete = tree_from_levels(&scratch, *use->value);
    for (size_t i = 0; i < complete.count; i++) {
        use->value->items[i].rank = complete.items[i].rank;
    }
}

const Property property_complete_tree = {is_complete_tree, complete_tree,
                                         .words = "complete binary"};

/* How often values occur. */

typedef LIST_OF(size_t) Frequencies;

static Frequencies frequencies_of(Arena *arena, const InputValue *sequence) {
    InputValue sorted = sorted_copy(arena, sequence);
    Frequencies frequencies = {0};
    FOR_EACH(item, &sorted) {
        if (item == sorted.items || value_compare(item - 1, item) != 0) {
            LIST_PUSH(arena, &frequencies, 0);
        }
        frequencies.items[frequencies.count - 1]++;
    }
    return frequencies;
}

static bool has_majority(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Frequencies frequencies = frequencies_of(&scratch, use->value);
    return LIST_ANY(each, &frequencies, 2 * *each > use->value->count);
}

static void make_majority(const PropertyUse *use) {
    for (size_t i = 0; i <= use->value->count / 2 && use->value->count; i++) {
        use->value->items[i] = use->value->items[0];
    }
    shuffle(use);
}

const Property property_majority = {has_majority, make_majority,
                                    .words = "majority element always exists"};

static bool has_few_repeats(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Frequencies frequencies = frequencies_of(&scratch, use->value);
    return LIST_ALL(each, &frequencies, (Number)*each <= use->rule->left->number);
}

static void limit_repeats(const PropertyUse *use) {
    InputValue apart = sorted_apart(use);
    size_t run = 0;
    for (size_t i = 0; i < apart.count; i++) {
        run = i && (Number)run < use->rule->left->number && random_one_in(use->random, 2) ? run + 1
                                                                                          : 1;
        use->value->items[i] = apart.items[i + 1 - run];
    }
    shuffle(use);
}

const Property property_few_repeats = {has_few_repeats, limit_repeats, .words = "at most twice"};

static bool has_repeats(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Frequencies frequencies = frequencies_of(&scratch, use->value);
    return (Number)LIST_COUNT(each, &frequencies, *each == 1) == use->rule->right->number &&
           LIST_ALL(each, &frequencies, *each == 1 || (Number)*each == use->rule->left->number);
}

static void make_repeats(const PropertyUse *use) {
    size_t times = (size_t)use->rule->left->number;
    size_t singles = (size_t)use->rule->right->number;
    InputValue apart = sorted_apart(use);
    random_shuffle(use->random, apart.items, apart.count, sizeof(InputValue));
    for (size_t i = 0; i < apart.count; i++) {
        use->value->items[i] = apart.items[i < singles ? i : singles + (i - singles) / times];
    }
    shuffle(use);
}

const Property property_repeats = {has_repeats, make_repeats,
                                   .words = "except for|except one|exactly once|exactly two"};

/* Compares two JSON values by reading them side by side, token by token, with no tree. Only objects
 * and unordered arrays are indexed, one level at a time. */
#include "compare/mismatch.h"
#include "compare/tolerance.h"
#include "value/json.h"
#include "value/number.h"

/* This is enough for an answer that is given to five decimals, and for the rounding of doubles. */
static const Tolerance default_tolerance = {.absolute = 1e-5, .relative = 1e-9};

/* What the settings and the answer's type together ask of numbers and arrays. */
typedef struct ValueRules {
    Tolerance integer_tolerance; /* for an expected number with no point or exponent */
    Tolerance real_tolerance;
    bool are_whole_numbers_exact;
    bool are_integers_exact; /* if both numbers are written as integers */
    bool is_double;          /* the signature says that the numbers are doubles */
    bool is_every_array_unordered;
} ValueRules;

typedef struct ObjectMember {
    Text key;
    Text value;
} ObjectMember;

typedef LIST_OF(ObjectMember) ObjectMembers;

static bool match_in_order(const ValueRules *rules, Text expected, Text actual, Mismatch *mismatch);

static Tolerance tolerance_for(const ValueRules *rules, Text expected) {
    return number_is_written_as_integer(expected) ? rules->integer_tolerance
                                                  : rules->real_tolerance;
}

/* Of all JSON tokens, only a decimal number ends in a digit. */
static bool is_decimal(Text token) {
    return is_digit(token.data[token.size - 1]);
}

static bool is_unescaped_ascii(char c) {
    return c != '\\' && (unsigned char)c < 0x80;
}

size_t take_common_characters(Text *expected, Text *actual) {
    size_t count = 0;
    for (;; count++) {
        size_t plain = 0;
        while (plain < expected->size && plain < actual->size &&
               expected->data[plain] == actual->data[plain] &&
               is_unescaped_ascii(actual->data[plain])) {
            plain++;
        }
        count += plain;
        Text left = *expected = text_skip(*expected, plain);
        Text right = *actual = text_skip(*actual, plain);
        if (!left.size || !right.size ||
            json_take_character(&left) != json_take_character(&right)) {
            return count;
        }
        *expected = left;
        *actual = right;
    }
}

static int compare_strings(Text a, Text b) {
    Text left = json_inside(a);
    Text right = json_inside(b);
    take_common_characters(&left, &right);
    if (!left.size || !right.size) {
        return (left.size > 0) - (right.size > 0);
    }
    return json_take_character(&left) - json_take_character(&right);
}

static bool tokens_match(const ValueRules *rules, Text expected, Text actual) {
    if (text_equal(expected, actual)) {
        return expected.data[0] != 'N'; /* NaN does not match even itself. */
    }
    if (expected.data[0] == '"' && actual.data[0] == '"') {
        return compare_strings(expected, actual) == 0;
    }
    if (!is_decimal(expected) || !is_decimal(actual)) {
        return false;
    }
    if ((rules->are_whole_numbers_exact && numbers_are_whole(expected, actual)) ||
        (rules->are_integers_exact && numbers_are_written_as_integers(expected, actual))) {
        return number_compare(expected, actual) == 0;
    }
    return numbers_match(expected, actual, tolerance_for(rules, expected)) ||
           numbers_are_one_double(expected, actual, rules->is_double);
}

/* A key that is written twice counts twice, in the order written. */
static int compare_members(const void *left, const void *right) {
    const ObjectMember *a = left;
    const ObjectMember *b = right;
    int order = compare_strings(a->key, b->key);
    return order ? order : (a->key.data > b->key.data) - (a->key.data < b->key.data);
}

static ObjectMembers sorted_members(Arena *arena, Text object, size_t limit) {
    ObjectMembers members = {0};
    Text rest = json_inside(object);
    for (ObjectMember member;
         members.count < limit && json_take_member(&rest, &member.key, &member.value);) {
        LIST_PUSH(arena, &members, member);
    }
    LIST_SORT(&members, compare_members);
    return members;
}

/* Returns the first key of `some` that `others` lacks, or NULL. Both lists are sorted. */
static const Text *key_beyond(const ObjectMembers *some, const ObjectMembers *others) {
    size_t at = 0;
    FOR_EACH(member, some) {
        while (at < others->count && compare_strings(others->items[at].key, member->key) < 0) {
            at++;
        }
        if (at == others->count || compare_strings(others->items[at++].key, member->key) != 0) {
            return &member->key;
        }
    }
    return NULL;
}

static bool objects_match(const ValueRules *rules, Text expected, Text actual, Mismatch *mismatch) {
    SCOPED_ARENA(scratch);
    ObjectMembers wanted = sorted_members(&scratch, expected, SIZE_MAX);
    /* One member too many is enough to find an extra key among them. */
    ObjectMembers got = sorted_members(&scratch, actual, wanted.count + 1);
    if (got.count > wanted.count) {
        return mismatch_set(mismatch, MISMATCH_EXTRA_KEY, expected, *key_beyond(&got, &wanted));
    }
    const Text *missing = key_beyond(&wanted, &got);
    if (missing) {
        return mismatch_set(mismatch, MISMATCH_MISSING_KEY, *missing, actual);
    }
    for (size_t i = 0; i < got.count; i++) {
        if (!match_in_order(rules, wanted.items[i].value, got.items[i].value, mismatch)) {
            return false;
        }
    }
    return true;
}

static uint64_t hash_string(uint64_t hash, Text string) {
    hash = hash_next(hash, '"');
    for (Text rest = json_inside(string); rest.size;) {
        hash = hash_next(hash, (uint64_t)json_take_character(&rest));
    }
    return hash;
}

/* Sketches the value that starts with `token`, and takes the remainder of it off `rest`. */
static Sketch take_sketch(const ValueRules *rules, uint64_t place, Text token, Text *rest) {
    JsonKind kind = json_kind(token);
    if (kind == JSON_STRING) {
        return (Sketch){.structure = hash_string(place, token)};
    }
    if (is_decimal(token)) {
        return sketch_of_number(place, token, tolerance_for(rules, token));
    }
    Sketch sketch = {.structure = hash_text(place, token)};
    for (size_t index = 0; kind == JSON_ARRAY || kind == JSON_OBJECT; index++) {
        token = json_take_token(rest);
        if (token.data[0] == ']' || token.data[0] == '}') {
            break;
        }
        uint64_t inner = hash_next(place, rules->is_every_array_unordered ? 0 : index);
        if (kind == JSON_OBJECT) {
            inner = hash_string(place, token);
            token = json_take_token(rest);
        }
        sketch_add(&sketch, take_sketch(rules, inner, token, rest));
    }
    return sketch;
}

static bool take_element(const void *rules, Text *rest, Text *element) {
    (void)rules;
    return json_take_value(rest, element);
}

static Sketch sketch_element(const void *rules, Text element, bool is_expected) {
    ValueRules exact = {.is_every_array_unordered =
                            ((const ValueRules *)rules)->is_every_array_unordered};
    Text first = json_take_token(&element);
    return take_sketch(is_expected ? rules : &exact, 0, first, &element);
}

/* Whether the values surely match because their bytes do. That is not so if they may hold NaN. */
static bool is_identical(Text expected, Text actual) {
    return text_equal(expected, actual) && !text_find(expected, "NaN");
}

static bool elements_match(const void *rules, Text expected, Text actual) {
    return is_identical(expected, actual) || match_in_order(rules, expected, actual, NULL);
}

static bool unordered_arrays_match(const ValueRules *rules, Text expected, Text actual,
                                   Mismatch *mismatch) {
    static const ItemKind elements = {take_element, sketch_element, elements_match};
    return unordered_match(&elements, rules, json_inside(expected), json_inside(actual),
                           mismatch ? &mismatch->leftovers : NULL) ||
           mismatch_set(mismatch, MISMATCH_UNORDERED, expected, actual);
}

/* Returns the whole value whose first token was just taken, and takes its remainder off `rest`. */
static Text finish_value(Text token, Text *rest) {
    *rest = text_between(token.data, text_end(*rest));
    Text value;
    json_take_value(rest, &value);
    return value;
}

static const char *skip_spaces(const char *at, const char *end) {
    while (at < end && is_space(*at)) {
        at++;
    }
    return at;
}

/* Most large answers hold only numbers and the brackets of arrays, and this passes over equal ones
 * byte by byte. Both texts start between two tokens, and stay there or move on to a comma. */
static void skip_common_numbers(Text *expected, Text *actual) {
    const char *wanted = expected->data;
    const char *wanted_end = wanted + expected->size;
    const char *got = actual->data;
    const char *got_end = got + actual->size;
    while (wanted < wanted_end && got < got_end && *wanted == *got) {
        char c = *got;
        if (c == ',') {
            *expected = (Text){wanted, (size_t)(wanted_end - wanted)};
            *actual = (Text){got, (size_t)(got_end - got)};
            wanted = skip_spaces(wanted + 1, wanted_end);
            got = skip_spaces(got + 1, got_end);
        } else if (c == '"' || c == '{' || c == '}' || c == 'N') {
            return;
        } else {
            wanted++;
            got++;
        }
    }
}

static bool match_in_order(const ValueRules *rules, Text expected, Text actual,
                           Mismatch *mismatch) {
    bool is_match = true;
    while (is_match && expected.size) {
        Text wanted = json_take_token(&expected);
        Text got = json_take_token(&actual);
        bool are_alike = wanted.data[0] == got.data[0];
        if (are_alike && got.data[0] == '{') {
            is_match = objects_match(rules, finish_value(wanted, &expected),
                                     finish_value(got, &actual), mismatch);
        } else if (are_alike && got.data[0] == '[' && rules->is_every_array_unordered) {
            is_match = unordered_arrays_match(rules, finish_value(wanted, &expected),
                                              finish_value(got, &actual), mismatch);
        } else {
            is_match = tokens_match(rules, wanted, got) ||
                       mismatch_set(mismatch, MISMATCH_TOKENS, wanted, got);
        }
        skip_common_numbers(&expected, &actual);
    }
    return is_match;
}

static ValueRules rules_for(const AnswerPair *pair) {
    const Comparison *comparison = &pair->comparison;
    Tolerance tolerance = comparison->has_tolerance ? tolerance_of(comparison) : default_tolerance;
    bool covers_integers = comparison->has_tolerance || pair->type.base == TYPE_DOUBLE;
    return (ValueRules){
        .integer_tolerance = covers_integers ? tolerance : (Tolerance){0},
        .real_tolerance = tolerance,
        .are_whole_numbers_exact = !comparison->has_tolerance,
        .are_integers_exact = comparison->has_exact_integers && pair->type.base != TYPE_DOUBLE,
        .is_double = pair->type.base == TYPE_DOUBLE,
    };
}

bool values_agree(const AnswerPair *pair, Mismatch *mismatch) {
    Text expected = pair->expected;
    Text actual = pair->actual;
    ValueRules rules = rules_for(pair);
    /* Most right answers are in the expected order, whether or not they have to be. */
    if (is_identical(expected, actual) || match_in_order(&rules, expected, actual, mismatch)) {
        return true;
    }
    if (pair->comparison.order == ORDER_ANY_DEEP) {
        rules.is_every_array_unordered = true;
        return match_in_order(&rules, expected, actual, mismatch);
    }
    return pair->comparison.order == ORDER_ANY && json_kind(expected) == JSON_ARRAY &&
           json_kind(actual) == JSON_ARRAY &&
           unordered_arrays_match(&rules, expected, actual, mismatch);
}

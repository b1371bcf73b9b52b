/* The properties of numbers, and of strings that spell them. */
#include <math.h>
#include <stdlib.h>

#include "inputs/property/property.h"

enum {
    LONGEST_PRIME_GAP = 1600, /* among 64-bit integers */
    MOST_PIECES = 4,
};

__extension__ typedef unsigned __int128 Product;

static uint64_t power_modulo(uint64_t base, uint64_t exponent, uint64_t modulus) {
    uint64_t result = 1;
    for (; exponent; exponent /= 2) {
        result = exponent % 2 ? (uint64_t)((Product)result * base % modulus) : result;
        base = (uint64_t)((Product)base * base % modulus);
    }
    return result;
}

/* This is the Miller-Rabin test, with witnesses that make it exact for 64 bits. */
static bool number_is_prime(Number number) {
    static const uint64_t witnesses[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    if (number < 2 || number > UINT64_MAX) {
        return false;
    }
    uint64_t n = (uint64_t)number;
    int twos = __builtin_ctzll(n - 1);
    FOR_EACH_ROW(witness, witnesses) {
        if (n % *witness == 0) {
            return n == *witness;
        }
        uint64_t power = power_modulo(*witness, (n - 1) >> twos, n);
        bool passes = power == 1;
        for (int i = 0; i < twos && !passes; i++) {
            passes = power == n - 1;
            power = power_modulo(power, 2, n);
        }
        if (!passes) {
            return false;
        }
    }
    return true;
}

static bool is_prime(const PropertyUse *use) {
    return number_is_prime(use->value->number);
}

static void move_to_a_prime(const PropertyUse *use) {
    for (int step = 1; step < 2 * LONGEST_PRIME_GAP; step++) {
        int offset = step % 2 ? -(step + 1) / 2 : step / 2;
        Number near = range_clamp(use->items, use->value->number + offset);
        if (number_is_prime(near)) {
            use->value->number = near;
            return;
        }
    }
}

const Property property_prime = {is_prime, move_to_a_prime, .words = "prime"};

static Text characters_of(Arena *arena, const InputValue *string) {
    Buffer text = {.arena = arena};
    FOR_EACH(each, string) {
        buffer_add_char(&text,
                        (char)(each->number > 0 && each->number < 0x80 ? each->number : '?'));
    }
    return text_of(buffer_string(&text));
}

/* Returns NaN unless the text is all digits. It has no leading zero, unless a `width` is given. */
static Number read_digits(Arena *arena, Text digits, size_t width) {
    bool is_padded = digits.size > 1 && digits.data[0] == '0';
    bool is_sound = width ? digits.size == width : digits.size && !is_padded;
    for (size_t i = 0; i < digits.size; i++) {
        is_sound &= is_digit(digits.data[i]);
    }
    return is_sound ? strtold(text_copy(arena, digits), NULL) : NAN;
}

static bool is_numeral(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    Number number = read_digits(&scratch, characters_of(&scratch, use->value), 0);
    return number >= use->rule->left->number && number <= use->rule->right->number;
}

/* Keeps the number of digits, if the range has numbers that long. */
static void make_numeral(const PropertyUse *use) {
    FOR_EACH(each, use->value) {
        each->number = '0' + fmodl(each->number + 2, 10);
        each->number += each == use->value->items && each->number == '0';
    }
    if (!is_numeral(use)) {
        Range range = {use->rule->left->number, fminl(use->rule->right->number, INT64_MAX)};
        Number number = random_one_in(use->random, 4) ? range.high : random_in(use->random, range);
        *use->value = value_string(use->arena, text_of(string_printf(use->arena, "%.0Lf", number)));
    }
}

const Property property_numeral = {is_numeral, make_numeral, "", .bounds_values = true};

/* Numbers from 0 with a separator between them. */
typedef struct NumberPattern {
    const char *separator;
    int width; /* 0 if they are not padded */
    size_t count;
    int highest[MOST_PIECES];
} NumberPattern;

static const NumberPattern *pattern_of(const PropertyUse *use) {
    static const NumberPattern clock_time = {":", 2, 2, {23, 59}};
    static const NumberPattern ip_address = {".", 0, 4, {255, 255, 255, 255}};
    return use->rule->property == &property_clock_time ? &clock_time : &ip_address;
}

static bool fits_pattern(const PropertyUse *use) {
    SCOPED_ARENA(scratch);
    const NumberPattern *pattern = pattern_of(use);
    Text rest = characters_of(&scratch, use->value);
    for (size_t i = 0; i < pattern->count; i++) {
        Text piece = i + 1 < pattern->count ? text_until(rest, pattern->separator) : rest;
        if (!(read_digits(&scratch, piece, (size_t)pattern->width) <= pattern->highest[i])) {
            return false;
        }
        rest = text_past(rest, pattern->separator);
    }
    return true;
}

static void fill_pattern(const PropertyUse *use) {
    const NumberPattern *pattern = pattern_of(use);
    Buffer text = {.arena = use->arena};
    for (size_t i = 0; i < pattern->count; i++) {
        int highest = pattern->highest[i];
        int choices[] = {0, highest, (int)random_below(use->random, 3),
                         (int)random_below(use->random, (uint64_t)highest)};
        buffer_printf(&text, "%s%0*d", i ? pattern->separator : "", pattern->width,
                      choices[random_below(use->random, COUNT_OF(choices))]);
    }
    *use->value = value_string(use->arena, buffer_text(&text));
}

const Property property_clock_time = {fits_pattern, fill_pattern, "", .bounds_values = true};
const Property property_ip_address = {fits_pattern, fill_pattern, "valid ipv4",
                                      .bounds_values = true};

#include "compare/letter_case.h"

#include "base/unicode.h"

/* Every `step`th character from `first` to `last` has its lower case `distance` further on. */
typedef struct Capitals {
    int32_t first;
    int32_t last;
    int32_t step;
    int32_t distance;
} Capitals;

/* In ascending order. */
static const Capitals capitals[] = {
    {'A', 'Z', 1, 32},      {0xc0, 0xd6, 1, 32},     {0xd8, 0xde, 1, 32},
    {0x100, 0x12e, 2, 1},   {0x132, 0x136, 2, 1},    {0x139, 0x147, 2, 1},
    {0x14a, 0x176, 2, 1},   {0x178, 0x178, 1, -121}, {0x179, 0x17d, 2, 1},
    {0x1a0, 0x1a4, 2, 1},   {0x1af, 0x1af, 1, 1},    {0x1cd, 0x1db, 2, 1},
    {0x1de, 0x1ee, 2, 1},   {0x1f8, 0x21e, 2, 1},    {0x386, 0x386, 1, 38},
    {0x388, 0x38a, 1, 37},  {0x38c, 0x38c, 1, 64},   {0x38e, 0x38f, 1, 63},
    {0x391, 0x3a1, 1, 32},  {0x3a3, 0x3ab, 1, 32},   {0x3c2, 0x3c2, 1, 1},
    {0x400, 0x40f, 1, 80},  {0x410, 0x42f, 1, 32},   {0x460, 0x480, 2, 1},
    {0x48a, 0x4be, 2, 1},   {0x4c1, 0x4cd, 2, 1},    {0x4d0, 0x52e, 2, 1},
    {0x531, 0x556, 1, 48},  {0x1e00, 0x1e94, 2, 1},  {0x1e9e, 0x1e9e, 1, -7615},
    {0x1ea0, 0x1efe, 2, 1}, {0xff21, 0xff3a, 1, 32},
};

int32_t take_folded(Text *text) {
    unsigned char first = (unsigned char)text->data[0];
    int32_t character = utf8_take(text);
    if (character == INVALID_CHARACTER) {
        return -first;
    }
    for (size_t i = 0; i < COUNT_OF(capitals) && capitals[i].first <= character; i++) {
        const Capitals *range = &capitals[i];
        if (character <= range->last && (character - range->first) % range->step == 0) {
            return character + range->distance;
        }
    }
    return character;
}

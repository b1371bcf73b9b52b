/* Allocation that cannot fail, and integers of any size. */
#include <stdint.h>
#include <stdlib.h>

#include "judge_internal.h"

void *judge_reallocate(void *memory, size_t count, size_t size) {
    memory = realloc(memory, count * size);
    if (!memory && count * size > 0) {
        judge_fail('M', "%s", "");
    }
    return memory;
}

void *judge_allocate(size_t count, size_t size) {
    return judge_reallocate(NULL, count, size);
}

void judge_store_integer(void *place, size_t size, unsigned long long bits) {
    switch (size) {
    case 1:
        *(uint8_t *)place = (uint8_t)bits;
        break;
    case 2:
        *(uint16_t *)place = (uint16_t)bits;
        break;
    case 4:
        *(uint32_t *)place = (uint32_t)bits;
        break;
    default:
        *(uint64_t *)place = bits;
    }
}

long long judge_load_integer(const void *place, size_t size) {
    switch (size) {
    case 1:
        return *(const int8_t *)place;
    case 2:
        return *(const int16_t *)place;
    case 4:
        return *(const int32_t *)place;
    default:
        return *(const int64_t *)place;
    }
}

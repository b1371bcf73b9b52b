/* Hands libFuzzer's input to the target. */
#include <stdint.h>

#include "fuzz/fuzz.h"

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer chose the name. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SCOPED_ARENA(arena);
    Text input = {(const char *)data, size};
    input.data = text_copy(&arena, input);
    try_input(&arena, input);
    return 0;
}
/* NOLINTEND(readability-identifier-naming) */

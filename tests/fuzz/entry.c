/* Hands libFuzzer's input to the target, and lets it cross inputs line by line. */
#include <stdint.h>
#include <string.h>

#include "base/buffer.h"
#include "fuzz/fuzz.h"
#include "inputs/model/random.h"

/* From the start of a line chosen at random to the end of the text. */
static Text from_some_line(Random *random, Text text) {
    return text_past(text_skip(text, random_below(random, text.size + 1)), "\n");
}

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer chose the names. */
int LLVMFuzzerTestOneInput(const char *data, size_t size);
size_t LLVMFuzzerCustomCrossOver(const char *data, size_t size, const char *other_data,
                                 size_t other_size, char *out, size_t room, unsigned seed);

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
    SCOPED_ARENA(arena);
    try_input(&arena, (Text){text_copy(&arena, (Text){data, size}), size});
    return 0;
}

/* A whole line of another input is far likelier to parse than a run of its bytes. */
size_t LLVMFuzzerCustomCrossOver(const char *data, size_t size, const char *other_data,
                                 size_t other_size, char *out, size_t room, unsigned seed) {
    SCOPED_ARENA(arena);
    Random random = {seed};
    Text tail = from_some_line(&random, (Text){data, size});
    Buffer crossed = {.arena = &arena};
    buffer_add(&crossed, (Text){data, size - tail.size});
    buffer_add(&crossed, text_until(from_some_line(&random, (Text){other_data, other_size}), "\n"));
    buffer_add_char(&crossed, '\n');
    buffer_add(&crossed, random_one_in(&random, 2) ? tail : text_past(tail, "\n"));
    Text kept = text_head(buffer_text(&crossed), room);
    memcpy(out, kept.data, kept.size);
    return kept.size;
}
/* NOLINTEND(readability-identifier-naming) */

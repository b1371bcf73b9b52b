#include "source/names.h"

enum {
    FIRST_CAPACITY = 256
};

/* FNV-1a. The table's address is the seed, so that no file can be written to collide. */
static size_t hash(const Names *names, Text text) {
    uint64_t value = 0xcbf29ce484222325U ^ (uintptr_t)names->slots;
    for (size_t i = 0; i < text.size; i++) {
        value = (value ^ (unsigned char)text.data[i]) * 0x100000001b3U;
    }
    return (size_t)(value ^ (value >> 32));
}

static Name **find_slot(const Names *names, Text text) {
    size_t mask = names->capacity - 1;
    size_t index = hash(names, text) & mask;
    while (names->slots[index] && !text_equal(names->slots[index]->text, text)) {
        index = (index + 1) & mask;
    }
    return &names->slots[index];
}

static void grow(Names *names) {
    Names old = *names;
    names->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    names->slots = arena_alloc(names->arena, names->capacity * sizeof(Name *));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i]) {
            *find_slot(names, old.slots[i]->text) = old.slots[i];
        }
    }
}

Name *names_get(Names *names, Text text) {
    if (2 * names->count >= names->capacity) {
        grow(names);
    }
    Name **slot = find_slot(names, text);
    if (!*slot) {
        *slot = ARENA_NEW(names->arena, Name);
        (*slot)->text = text;
        names->count++;
    }
    return *slot;
}

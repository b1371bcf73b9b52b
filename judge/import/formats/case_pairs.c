#include "import/formats/case_pairs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/path.h"

/* Beside a file that is called the answer, an output is most likely what a solver once printed. */
typedef enum Part {
    PART_NONE,
    PART_INPUT,
    PART_ANSWER,
    PART_OUTPUT,
    PART_COUNT,
} Part;

static const char *const part_words[PART_COUNT] = {
    [PART_NONE] = "",
    [PART_INPUT] = "in inp input inputs stdin",
    [PART_ANSWER] = "ans answer answers exp expected sol ok",
    [PART_OUTPUT] = "out output outputs stdout",
};

typedef struct File {
    const char *path;
    const char *key; /* the same for all the files of one case */
    Part part;
} File;

typedef LIST_OF(File) Files;

static Part part_of_word(Text word) {
    SCOPED_ARENA(scratch);
    Buffer lower = {.arena = &scratch};
    for (size_t i = 0; i < word.size; i++) {
        buffer_add_char(&lower, (char)tolower((unsigned char)word.data[i]));
    }
    for (Part part = PART_INPUT; part < PART_COUNT; part++) {
        if (text_is_one_of(buffer_text(&lower), part_words[part])) {
            return part;
        }
    }
    return PART_NONE;
}

static bool is_letter(char c) {
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}

/* Takes a run of letters, or else one character. */
static Text take_word(Text *rest) {
    size_t size = 1;
    while (size < rest->size && is_letter(rest->data[0]) && is_letter(rest->data[size])) {
        size++;
    }
    Text word = text_head(*rest, size);
    *rest = text_skip(*rest, size);
    return word;
}

/* The path's other words, with the last separator that came before each. The last word for a part
 * decides `part`, except that "expected output" is an answer. */
static const char *without_part_words(Arena *arena, Text path, Part *part) {
    Buffer key = {.arena = arena};
    Text separator = {0};
    *part = PART_NONE;
    while (path.size) {
        Text word = take_word(&path);
        Part named = part_of_word(word);
        if (named != PART_NONE) {
            *part = *part == PART_ANSWER && named == PART_OUTPUT ? PART_ANSWER : named;
        } else if (strchr("/._- ", word.data[0])) {
            separator = text_is(separator, "/") ? separator : word;
        } else {
            buffer_add(&key, key.size ? separator : text_of(""));
            buffer_add(&key, word);
            separator = (Text){0};
        }
    }
    return buffer_string(&key);
}

bool names_inputs_or_answers(const char *name) {
    SCOPED_ARENA(scratch);
    Part part;
    return !without_part_words(&scratch, text_of(name), &part)[0] && part != PART_NONE;
}

static File file_named(Arena *arena, const char *path) {
    Text extension = text_of(path_extension(path));
    Text stem = text_between(path, extension.data);
    File file = {.path = path, .part = part_of_word(text_skip(extension, extension.size > 0))};
    bool is_plain = text_is_any_case(extension, ".txt") || text_is_any_case(extension, ".dat");
    bool is_numbered = extension.size == 0 || is_digit(extension.data[1]);
    if (file.part != PART_NONE) {
        const char *folder = path_folder(arena, path);
        bool is_apart = names_inputs_or_answers(path_name(folder));
        file.key = is_apart ? path_join(arena, path_folder(arena, folder), path_stem(arena, path))
                            : text_copy(arena, stem);
        file.key = path_normal(arena, file.key);
    } else if (is_plain || is_numbered) {
        file.key = without_part_words(arena, is_plain ? stem : text_of(path), &file.part);
        file.key = file.key[0] ? file.key : "1";
    }
    return file;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const File *)a)->key, ((const File *)b)->key);
}

/* Adds the case that the files from `start` to `end` make, if they make exactly one. */
static void add_pair(Arena *arena, const File *start, const File *end, CasePairs *pairs) {
    const char *paths[PART_COUNT] = {0};
    size_t counts[PART_COUNT] = {0};
    for (const File *file = start; file < end; file++) {
        paths[file->part] = file->path;
        counts[file->part]++;
    }
    Part answer = counts[PART_ANSWER] ? PART_ANSWER : PART_OUTPUT;
    if (counts[PART_INPUT] == 1 && counts[answer] == 1) {
        LIST_PUSH(arena, pairs, {start->key, paths[PART_INPUT], paths[answer]});
    }
}

CasePairs case_pairs_find(Arena *arena, const Strings *paths) {
    Files files = {0};
    FOR_EACH(path, paths) {
        File file = file_named(arena, *path);
        if (file.part != PART_NONE) {
            LIST_PUSH(arena, &files, file);
        }
    }
    if (files.count) {
        qsort(files.items, files.count, sizeof *files.items, compare_keys);
    }
    CasePairs pairs = {0};
    for (size_t start = 0, end = 0; start < files.count; start = end) {
        while (end < files.count && compare_keys(&files.items[start], &files.items[end]) == 0) {
            end++;
        }
        add_pair(arena, &files.items[start], files.items + end, &pairs);
    }
    return pairs;
}

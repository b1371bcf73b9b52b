#include "import/formats/case_pairs.h"

#include <ctype.h>
#include <string.h>

#include "base/buffer.h"
#include "base/path.h"
#include "suite/layout.h"

/* Where a case has both an answer and an output, the output is probably what a solver once printed,
 * and is ignored. */
typedef enum CaseFileRole {
    FILE_OTHER,
    FILE_INPUT,
    FILE_ANSWER,
    FILE_OUTPUT,
    FILE_ROLE_COUNT,
} CaseFileRole;

static const char *const role_words[FILE_ROLE_COUNT] = {
    [FILE_INPUT] = "in inp input inputs stdin",
    [FILE_ANSWER] = "ans answer answers exp expected sol ok",
    [FILE_OUTPUT] = "out output outputs stdout",
};

typedef struct PairedFile {
    const char *path;
    const char *key; /* the same for all the files of one case */
    CaseFileRole role;
} PairedFile;

typedef LIST_OF(PairedFile) PairedFiles;

static CaseFileRole role_of_word(Text word) {
    for (CaseFileRole role = FILE_INPUT; role < FILE_ROLE_COUNT; role++) {
        if (layout_name_is_one_of(word, role_words[role])) {
            return role;
        }
    }
    return FILE_OTHER;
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

/* Returns the path without the words that name a role. Of the separators between two remaining
 * words, one is kept. The last role word sets `role`, except that "expected output" is an
 * answer. */
static const char *without_role_words(Arena *arena, Text path, CaseFileRole *role) {
    Buffer key = {.arena = arena};
    Text separator = {0};
    *role = FILE_OTHER;
    while (path.size) {
        Text word = take_word(&path);
        CaseFileRole named = role_of_word(word);
        if (named != FILE_OTHER) {
            *role = *role == FILE_ANSWER && named == FILE_OUTPUT ? FILE_ANSWER : named;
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

bool case_pairs_is_role_name(const char *name) {
    SCOPED_ARENA(scratch);
    CaseFileRole role;
    return !without_role_words(&scratch, text_of(name), &role)[0] && role != FILE_OTHER;
}

static PairedFile file_named(Arena *arena, const char *path) {
    Text extension = text_of(path_extension(path));
    Text stem = text_between(path, extension.data);
    PairedFile file = {.path = path,
                       .role = role_of_word(text_skip(extension, extension.size > 0))};
    bool is_plain = layout_name_is_one_of(extension, ".txt .dat");
    bool is_numbered = extension.size == 0 || is_digit(extension.data[1]);
    if (file.role != FILE_OTHER) {
        const char *folder = path_folder(arena, path);
        bool is_apart = case_pairs_is_role_name(path_name(folder));
        file.key = is_apart ? path_join(arena, path_folder(arena, folder), path_stem(arena, path))
                            : text_copy(arena, stem);
        file.key = path_normal(arena, file.key);
    } else if (is_plain || is_numbered) {
        file.key = without_role_words(arena, is_plain ? stem : text_of(path), &file.role);
        file.key = file.key[0] ? file.key : "1";
    }
    return file;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const PairedFile *)a)->key, ((const PairedFile *)b)->key);
}

/* Adds the case that the files from `start` to `end` make, if they make exactly one. */
static void add_pair(Arena *arena, const PairedFile *start, const PairedFile *end,
                     CasePairs *pairs) {
    const char *paths[FILE_ROLE_COUNT] = {0};
    size_t counts[FILE_ROLE_COUNT] = {0};
    for (const PairedFile *file = start; file < end; file++) {
        paths[file->role] = file->path;
        counts[file->role]++;
    }
    CaseFileRole answer = counts[FILE_ANSWER] ? FILE_ANSWER : FILE_OUTPUT;
    if (counts[FILE_INPUT] == 1 && counts[answer] == 1) {
        LIST_PUSH(arena, pairs, {start->key, paths[FILE_INPUT], paths[answer]});
    }
}

CasePairs case_pairs_find(Arena *arena, const Strings *paths) {
    PairedFiles files = {0};
    FOR_EACH(path, paths) {
        PairedFile file = file_named(arena, *path);
        if (file.role != FILE_OTHER) {
            LIST_PUSH(arena, &files, file);
        }
    }
    LIST_SORT(&files, compare_keys);
    CasePairs pairs = {0};
    for (size_t start = 0, end = 0; start < files.count; start = end) {
        while (end < files.count && compare_keys(&files.items[start], &files.items[end]) == 0) {
            end++;
        }
        add_pair(arena, &files.items[start], files.items + end, &pairs);
    }
    return pairs;
}

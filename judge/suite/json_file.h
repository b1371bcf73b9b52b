/* What case files, problem.json and judge.json share: reading one, its "format", and matching an
 * object's keys to a table. Every error points into the file. */
#pragma once

#include "base/document.h"
#include "base/string_list.h"

typedef struct JsonFile {
    Arena *arena; /* owns what is read from the file */
    const Document *document;
    Error *error;
} JsonFile;

/* Reads and checks `path`, which messages call `name`. `values` gets its top-level values. */
bool json_file_read(Arena *arena, const char *path, const char *name, JsonFile *file, Texts *values,
                    Error *error);

/* The same for a file that holds one object. An empty file gives an empty object. */
bool json_file_read_object(Arena *arena, const char *path, const char *name, JsonFile *file,
                           Text *object, Error *error);

/* Fails with `"WHAT" must be WANTED, but it is ...`. */
bool json_file_refuse(const JsonFile *file, Text value, const char *what, const char *wanted);

/* A string that is not empty and holds no NUL. */
bool json_file_string(const JsonFile *file, Text value, const char *what, const char **string);
bool json_file_strings(const JsonFile *file, Text value, const char *what, Strings *strings);
bool json_file_bool(const JsonFile *file, Text value, const char *what, bool *flag);

/* `names` ends with NULL. `chosen` gets the index of the one that the value spells. */
bool json_file_choice(const JsonFile *file, Text value, const char *what, const char *const *names,
                      int *chosen);

/* One way to write a key. Letter case, underscores, hyphens and spaces do not matter. */
typedef struct Key {
    const char *name;
    int slot; /* where its member goes; a key's other names share it */
} Key;

/* A slot that takes no member: members_sort checks it. */
enum {
    KEY_FORMAT = -1
};

typedef struct KeyTable {
    const Key *keys;
    size_t count;
    bool (*is_ignored)(Text key); /* whether a key outside the table is allowed; optional */
} KeyTable;

/* Both are empty in a slot that the object does not fill. */
typedef struct Member {
    Text key;
    Text value;
} Member;

/* Whether it is there, and not null. */
bool member_is_set(Member member);

/* Puts each of the object's members into its slot in `members`, which start zeroed. A later format
 * is reported before any other fault, since it may be their cause. */
bool members_sort(const JsonFile *file, Text object, const KeyTable *table, Member *members);

/* Whether a key, which is still a JSON string, is a spelling of `name`. */
bool key_is(Text key, const char *name);

/* The table's entry for a key, which is still a JSON string. NULL if it has none. */
const Key *key_find(const KeyTable *table, Text key);

/* A key as a message shows it: printable, not too long, and without its quotes. */
const char *key_shown(Arena *arena, Text key);

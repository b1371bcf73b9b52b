/* Reads the JSON files that users write: case files, problem.json and judge.json.
 *
 * Values stay spans of the file's text, so every error can point at its place. An object is read by
 * matching its keys against a table, which gives each member a slot in an array. Keys are matched
 * leniently, but an unknown or repeated key is an error.
 *
 * A file's first fault is kept as its error, and later ones are dropped. A reader that meets a
 * fault returns a harmless value, so a caller can read a whole object and then ask
 * json_file_is_sound once. The readers take the empty text for a value that is left out. */
#pragma once

#include "base/document.h"
#include "base/string_list.h"
#include "value/json.h"

typedef struct JsonFile {
    Arena *arena; /* owns what is read from the file */
    const Document *document;
    Error *error;
    bool *has_fault; /* copies of the JsonFile share it */
} JsonFile;

/* Starts to read a document that is already in memory. */
JsonFile json_file_of(Arena *arena, const Document *document, Error *error);

/* Reads the file at `path`, which messages call `name`, and checks its syntax. `values` gets its
 * top-level values. */
bool json_file_read(Arena *arena, const char *path, const char *name, JsonFile *file, Texts *values,
                    Error *error);

/* The same for a file that holds one object. An empty file gives an empty object. */
bool json_file_read_object(Arena *arena, const char *path, const char *name, JsonFile *file,
                           Text *object, Error *error);

/* Whether no fault has been found. */
bool json_file_is_sound(const JsonFile *file);

/* Records a fault at `span`, a part of the file, and returns false. */
bool json_file_fail(const JsonFile *file, Text span, const char *format, ...) PRINTF_LIKE(3);

/* Fails with `"WHAT" must be WANTED, but it is ...`. */
bool json_file_refuse(const JsonFile *file, Text value, const char *what, const char *wanted);

/* Returns whether the value is present and of this kind, and refuses any other kind. */
bool json_file_expect(const JsonFile *file, Text value, JsonKind kind, const char *what,
                      const char *wanted);

/* Reads a string, which must not be empty or hold a NUL. It returns NULL only for a value that is
 * left out. `what` names the value in an error. */
const char *json_file_string(const JsonFile *file, Text value, const char *what);
Strings json_file_strings(const JsonFile *file, Text value, const char *what);
Texts json_file_items(const JsonFile *file, Text value, const char *what, const char *wanted);
bool json_file_flag(const JsonFile *file, Text value, const char *what);

/* Returns the index of the value, in any letter case, among the space-separated `names`. */
int json_file_choice(const JsonFile *file, Text value, const char *what, const char *names);

/* One name of a key. Letter case, underscores, hyphens and spaces do not matter. */
typedef struct JsonKey {
    const char *name;
    int slot; /* the index that its member gets; the names of one key share it */
} JsonKey;

/* The slot of the key "format". json_file_members checks its value, and stores nothing. */
enum {
    JSON_SLOT_FORMAT = -1
};

typedef struct JsonKeyTable {
    const JsonKey *keys;
    size_t count;
    bool (*is_ignored)(Text key); /* whether a key outside the table is allowed; optional */
} JsonKeyTable;

/* A member of an object. All its texts are empty if the object does not have it. */
typedef struct JsonMember {
    Text key;
    Text written;
    Text value; /* as written, but empty for null, which counts as leaving the member out */
} JsonMember;

/* Puts each of the object's members into its slot in `members`, which must start zeroed. A "format"
 * newer than this judge reads is reported before any other fault, since it may be their cause. */
bool json_file_members(const JsonFile *file, Text object, const JsonKeyTable *table,
                       JsonMember *members);

/* Whether a key is a spelling of one of `names`, which are words between spaces. Here and below, a
 * key is still a JSON string. */
bool json_key_is(Text key, const char *names);

/* Returns the table's entry for a key, or NULL. */
const JsonKey *json_key_find(const JsonKeyTable *table, Text key);

/* Returns a key as a message shows it: printable, not too long, and without its quotes. */
const char *json_key_shown(Arena *arena, Text key);

/* Turns users' bytes into UTF-8 text. No other file converts between encodings.
 *
 * Bytes are read as UTF-8, or as UTF-16 if they start with its byte order mark. Bytes that are
 * neither are read in the encoding that the user named. Nothing is guessed.
 *
 * Like a locale, the named encoding holds for the whole process. Set it while no other thread
 * reads files. */
#pragma once

#include "base/error.h"

/* The user can name an encoding in two places. If both name one, the first of these wins. */
typedef enum EncodingOrigin {
    ENCODING_OF_FLAG,
    ENCODING_OF_SUITE,
    ENCODING_ORIGIN_COUNT,
} EncodingOrigin;

/* Fails unless iconv can convert from an encoding of this name. */
bool encoding_check(const char *name, Error *error);

/* Records a copy of `name`, which has passed encoding_check. NULL clears what the origin named. */
void encoding_set(EncodingOrigin origin, const char *name);

/* Returns the encoding that the user named, or NULL. */
const char *encoding_named(void);

typedef struct DecodedText {
    bool is_whole;        /* every byte could be decoded */
    Text text;            /* up to the first bad byte, and without a byte order mark */
    const char *encoding; /* the one that the bytes were read in */
} DecodedText;

/* Decodes bytes. `other` is the encoding to use if they are neither UTF-8 nor marked as UTF-16;
 * it may be NULL. A NUL byte counts as undecodable, except as padding at the end. The text is a
 * part of `bytes` if they are UTF-8, and is otherwise made in the arena. */
DecodedText encoding_decode(Arena *arena, Text bytes, const char *other);

/* Decodes a file's name, using the named encoding. Returns NULL if it cannot be decoded. */
const char *encoding_decode_name(Arena *arena, const char *name);

/* Sets the error for such a name, which is in the archive or folder at `place`. Returns false. */
bool encoding_refuse_name(Error *error, const char *place, const char *name);

/* Returns the end of a sentence ("is not ...") that says that a text is not in `encoding`, and
 * what to do. NULL stands for UTF-8. */
const char *encoding_explain(Arena *arena, const char *encoding);

/* Returns the text without any UTF-8 byte order marks at its start. */
Text encoding_skip_utf8_mark(Text text);

/* Whether the bytes start with a UTF-16 byte order mark. */
bool encoding_has_utf16_mark(Text bytes);

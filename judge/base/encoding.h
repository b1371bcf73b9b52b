/* The one place where users' bytes become UTF-8 text.
 *
 * Bytes are read as UTF-8, or as UTF-16 if they start with its byte order mark. Bytes that are
 * neither are read in the encoding that the user named. Nothing is guessed.
 *
 * Like a locale, the named encoding holds for the whole process. Set it while no other thread
 * reads files. */
#pragma once

#include "base/error.h"

/* Where an encoding was named. The first of these that names one decides. */
typedef enum EncodingOrigin {
    ENCODING_OF_FLAG,
    ENCODING_OF_SUITE,
    ENCODING_ORIGIN_COUNT,
} EncodingOrigin;

/* Whether iconv can convert from it. */
bool encoding_check(const char *name, Error *error);

/* `name` has passed encoding_check, and is copied. NULL takes back what the origin named. */
void encoding_set(EncodingOrigin origin, const char *name);

/* NULL if the user named none. */
const char *encoding_named(void);

typedef struct Decoded {
    bool is_whole;
    Text text;            /* without a byte order mark; unless whole, what precedes the fault */
    const char *encoding; /* the one that the bytes were read in */
} Decoded;

/* `other` is the encoding for bytes that are neither UTF-8 nor marked, or NULL. A NUL is a fault,
 * except as padding at the end. The text is a part of `bytes`, or else is in the arena. */
Decoded encoding_decode(Arena *arena, Text bytes, const char *other);

/* The same for a file's name, in the named encoding. NULL if it cannot be decoded. */
const char *encoding_decode_name(Arena *arena, const char *name);

/* Fails for such a name, which is in the archive or the folder at `place`. */
bool encoding_refuse_name(Error *error, const char *place, const char *name);

/* Why bytes could not be read in `encoding` (NULL for UTF-8), and the remedy: "is not ...". */
const char *encoding_explain(Arena *arena, const char *encoding);

/* The text without the UTF-8 byte order marks that it starts with. */
Text without_byte_order_mark(Text text);

bool has_utf16_mark(Text bytes);

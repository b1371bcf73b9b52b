/* The one HTTP request that `judge import --listen` takes: JSON, posted by a browser extension or
 * by a program on this machine. Pure.
 *
 * Any web page can make a browser post to this machine. But the browser then names the page in
 * Origin, and sends JSON's Content-Type only after a preflight, which is refused here. A page whose
 * own name is made to resolve to this machine shows in Host. */
#pragma once

#include "base/text.h"

enum {
    REQUEST_HEAD_LIMIT = 16 << 10,
    REQUEST_BODY_LIMIT = 16 << 20,
};

enum {
    REQUEST_INCOMPLETE = 0,
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_LENGTH_REQUIRED = 411,
    HTTP_TOO_LARGE = 413,
    HTTP_UNSUPPORTED_TYPE = 415,
};

typedef struct Request {
    int status;
    const char *reason; /* why it is refused */
    Text body;          /* with HTTP_OK */
} Request;

/* Judges the bytes that have come so far. A request is refused as soon as its head is whole. */
Request request_read(Text bytes);

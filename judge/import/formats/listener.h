/* Waits on 127.0.0.1 for the problems that Competitive Companion posts. */
#pragma once

#include "base/error.h"
#include "import/formats/request.h"

enum {
    USUAL_PORT = -1
};

typedef struct Listener {
    int fd;
    int port;
    bool is_usual; /* the extension posts to it without being told */
} Listener;

/* USUAL_PORT takes the first free one of the extension's own, and 0 any free one. */
bool listener_open(int port, Listener *listener, Error *error);

/* Gets each whole request, and each refused one. Returns whether the body was of use. */
typedef bool RequestHandler(void *context, const Request *request);

/* Serves until an interrupt is caught, and closes the listener. A connection that stalls delays no
 * other, and is dropped after ten seconds. */
void listener_serve(Listener *listener, RequestHandler *handle, void *context);

/* The HTTP server of `judge import --listen`. It waits on 127.0.0.1 for JSON that a browser
 * extension, or a program on this machine, posts. libmicrohttpd speaks the protocol, and this
 * module decides which requests to accept.
 *
 * Any web page can make a browser post to this machine, so three checks keep pages out. The browser
 * names the page in Origin, which must be absent or an extension's. It sends JSON's Content-Type
 * for a page only after a preflight request, which is refused. And Host must be localhost, which
 * stops a page whose own domain name is made to resolve to this machine. */
#pragma once

#include "base/error.h"

enum {
    LISTENER_DEFAULT_PORT = -1
};

typedef struct Listener {
    int fd;
    int port;
    bool is_default_port; /* Competitive Companion posts to it without being configured to */
} Listener;

/* The functions are called one at a time, on the server's thread. */
typedef struct ListenerHandler {
    bool (*on_body)(void *context, Text body); /* returning false answers 400 and not 200 */
    void (*on_refusal)(void *context, const char *reason); /* `reason` is a string literal */
    void *context;
} ListenerHandler;

/* Binds a port. LISTENER_DEFAULT_PORT takes the first free one of those that Competitive Companion
 * posts to, and 0 takes any free one. */
bool listener_open(int port, Listener *listener, Error *error);

/* Serves until an interrupt arrives, and then closes the port. Call interrupt_catch first. A
 * stalled connection delays no other, and is dropped after ten seconds. Fails only if the server
 * cannot start. */
bool listener_serve(const Listener *listener, ListenerHandler handler, Error *error);

#include "import/formats/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "process/interrupt.h"

enum {
    CONNECTION_LIMIT = 32,
    CONNECTION_TIME_US = 10 * 1000 * 1000,
    TICK_MS = 1000,
    READ_STEP_BYTES = 64 << 10,
};

/* The extension posts to all of these. The ones that editors are likeliest to want come last. */
static const int usual_ports[] = {10043, 10042, 6174, 4244, 1327, 10045, 27121};

typedef struct Connection {
    int fd; /* negative in a free slot */
    int64_t start_us;
    bool is_answered; /* what else it sends is dropped, since closing now could lose the answer */
    Arena arena;
    Buffer received;
} Connection;

static bool bind_port(int port, Listener *listener) {
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)port),
        .sin_addr = {htonl(INADDR_LOOPBACK)},
    };
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(fd, (struct sockaddr *)&address, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        fd_close(&fd);
        return false;
    }
    *listener = (Listener){.fd = fd, .port = ntohs(address.sin_port)};
    for (size_t i = 0; i < COUNT_OF(usual_ports); i++) {
        listener->is_usual = listener->is_usual || listener->port == usual_ports[i];
    }
    return true;
}

bool listener_open(int port, Listener *listener, Error *error) {
    bool is_open = port != USUAL_PORT && bind_port(port, listener);
    for (size_t i = 0; port == USUAL_PORT && !is_open && i < COUNT_OF(usual_ports); i++) {
        is_open = bind_port(usual_ports[i], listener);
    }
    if (is_open) {
        return true;
    }
    if (errno != EADDRINUSE) {
        return error_from_errno(error, "cannot listen on 127.0.0.1");
    }
    if (port == USUAL_PORT) {
        return error_set(error, "other programs have all of the extension's ports: add one in its "
                                "options, and give it as `judge import --listen PORT`");
    }
    return error_set(error,
                     "port %d is in use, perhaps by an editor or another judge: leave the port "
                     "out, and judge takes a free one that the extension posts to",
                     port);
}

static void hang_up(Connection *connection) {
    fd_close(&connection->fd);
    arena_release(&connection->arena);
    *connection = (Connection){.fd = -1};
}

/* A free slot counts as the oldest. With none, the connection that has taken longest makes room. */
static void take_connection(const Listener *listener, Connection *connections) {
    int fd = accept4(listener->fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (fd < 0) {
        return;
    }
    Connection *oldest = connections;
    for (size_t i = 1; i < CONNECTION_LIMIT; i++) {
        oldest = connections[i].start_us < oldest->start_us ? &connections[i] : oldest;
    }
    hang_up(oldest);
    *oldest = (Connection){.fd = fd, .start_us = clock_now_us()};
    oldest->received.arena = &oldest->arena;
}

static void answer(Connection *connection, int status) {
    const char *response = string_printf(
        &connection->arena, "HTTP/1.1 %d %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        status, status == HTTP_OK ? "OK" : "Refused");
    fd_write(connection->fd, text_of(response));
    shutdown(connection->fd, SHUT_WR);
    connection->is_answered = true;
}

static void receive(Connection *connection, RequestHandler *handle, void *context) {
    Buffer *received = &connection->received;
    ssize_t got = read(connection->fd, buffer_reserve(received, READ_STEP_BYTES), READ_STEP_BYTES);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) {
        hang_up(connection);
        return;
    }
    if (got < 0 || connection->is_answered) {
        return;
    }
    received->size += (size_t)got;
    Request request = request_read(buffer_text(received));
    if (request.status != REQUEST_INCOMPLETE) {
        bool is_used = handle(context, &request);
        answer(connection,
               request.status == HTTP_OK && !is_used ? HTTP_BAD_REQUEST : request.status);
    }
}

void listener_serve(Listener *listener, RequestHandler *handle, void *context) {
    Connection connections[CONNECTION_LIMIT];
    for (size_t i = 0; i < CONNECTION_LIMIT; i++) {
        connections[i] = (Connection){.fd = -1};
    }
    while (!interrupt_signal()) {
        struct pollfd waits[CONNECTION_LIMIT + 2] = {
            [CONNECTION_LIMIT] = {listener->fd, POLLIN, 0},
            [CONNECTION_LIMIT + 1] = {interrupt_fd(), POLLIN, 0},
        };
        for (size_t i = 0; i < CONNECTION_LIMIT; i++) {
            waits[i] = (struct pollfd){connections[i].fd, POLLIN, 0};
        }
        poll(waits, COUNT_OF(waits), TICK_MS);
        for (size_t i = 0; i < CONNECTION_LIMIT; i++) {
            if (waits[i].revents) {
                receive(&connections[i], handle, context);
            }
            if (clock_now_us() - connections[i].start_us > CONNECTION_TIME_US) {
                hang_up(&connections[i]);
            }
        }
        if (waits[CONNECTION_LIMIT].revents) {
            take_connection(listener, connections);
        }
    }
    for (size_t i = 0; i < CONNECTION_LIMIT; i++) {
        hang_up(&connections[i]);
    }
    fd_close(&listener->fd);
}

#include "import/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <microhttpd.h>
#include <poll.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "base/file.h"
#include "process/interrupt.h"
#include "value/number.h"

enum {
    HEAD_LIMIT_BYTES = 16 << 10,
    BODY_LIMIT_BYTES = 16 << 20,
    REQUEST_LIMIT_S = 10,
    CONNECTION_LIMIT = 128,
    HTTP_TOO_LARGE = 413, /* libmicrohttpd's name for it differs between versions */
};

/* Competitive Companion posts to all of these. The ones that editors tend to use come last. */
static const int default_ports[] = {10043, 10042, 6174, 4244, 1327, 10045, 27121};

typedef struct HttpRequest {
    Arena arena;
    int64_t start_us;
    unsigned status; /* MHD_HTTP_OK until the request is refused */
    const char *refusal;
    int host_count;
    int length_count;
    bool has_foreign_host;
    Buffer body;
} HttpRequest;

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
    listener->is_default_port = ROW_FIND(usual, default_ports, *usual == listener->port) != NULL;
    return true;
}

bool listener_open(int port, Listener *listener, Error *error) {
    bool is_open = port == LISTENER_DEFAULT_PORT
                       ? ROW_FIND(usual, default_ports, bind_port(*usual, listener)) != NULL
                       : bind_port(port, listener);
    if (is_open) {
        return true;
    }
    if (errno != EADDRINUSE) {
        return error_from_errno(error, "cannot listen on 127.0.0.1");
    }
    if (port == LISTENER_DEFAULT_PORT) {
        return error_set(error, "other programs have all of the extension's ports: add one in its "
                                "options, and give it as `judge import --listen PORT`");
    }
    return error_set(error,
                     "port %d is in use, perhaps by an editor or another judge: leave the port "
                     "out, and judge takes a free one that the extension posts to",
                     port);
}

static void refuse(HttpRequest *request, unsigned status, const char *reason) {
    if (!request->refusal) {
        request->status = status;
        request->refusal = reason;
    }
}

static bool is_localhost(Text host) {
    Text name = text_until(host, ":");
    Text port = text_past(host, ":");
    return (text_is_any_case(name, "localhost") || text_is(name, "127.0.0.1")) &&
           (!port.size || number_is_decimal(port));
}

static bool is_extension(Text origin) {
    return text_find(origin, "://") &&
           text_is_one_of(text_until(origin, "://"),
                          "chrome-extension moz-extension safari-web-extension");
}

/* Every header is looked at, because a request may repeat any of these. */
static enum MHD_Result check_header(void *context, enum MHD_ValueKind kind, const char *name,
                                    const char *value) {
    (void)kind;
    HttpRequest *request = context;
    Text text = text_trim(text_of(value));
    if (text_is_any_case(text_of(name), "Origin") && !is_extension(text)) {
        refuse(request, MHD_HTTP_FORBIDDEN, "it comes from a web page, and not from an extension");
    } else if (text_is_any_case(text_of(name), "Host")) {
        request->host_count++;
        request->has_foreign_host |= !is_localhost(text);
    } else if (text_is_any_case(text_of(name), "Content-Length")) {
        request->length_count++;
    }
    return MHD_YES;
}

static Text header(struct MHD_Connection *connection, const char *name) {
    return text_trim(text_of(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name)));
}

/* The first check that fails gives the status and the reason. */
static void check_head(struct MHD_Connection *connection, const char *method,
                       HttpRequest *request) {
    if (MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size >
        HEAD_LIMIT_BYTES) {
        refuse(request, HTTP_TOO_LARGE, "its headers are larger than 16 KB");
    }
    MHD_get_connection_values(connection, MHD_HEADER_KIND, check_header, request);
    if (!request->host_count || request->has_foreign_host) {
        refuse(request, MHD_HTTP_FORBIDDEN, "its Host is not localhost");
    }
    if (!text_is(text_of(method), "POST")) {
        refuse(request, MHD_HTTP_METHOD_NOT_ALLOWED, "it is not a POST");
    }
    Text type = text_trim(text_until(header(connection, "Content-Type"), ";"));
    if (!text_is_any_case(type, "application/json")) {
        refuse(request, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE,
               "its Content-Type is not application/json");
    }
    Text length = header(connection, "Content-Length");
    if (request->length_count != 1 || !number_is_decimal(length) ||
        header(connection, "Transfer-Encoding").size) {
        refuse(request, MHD_HTTP_LENGTH_REQUIRED, "it does not have one Content-Length");
    } else if (number_to_double(length) > BODY_LIMIT_BYTES) {
        refuse(request, HTTP_TOO_LARGE, "its body is larger than 16 MB");
    }
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status) {
    struct MHD_Response *response =
        MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT);
    if (!response) {
        arena_out_of_memory();
    }
    MHD_add_response_header(response, "Connection", "close");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static HttpRequest *start_request(const ListenerHandler *handler, struct MHD_Connection *connection,
                                  const char *method) {
    Arena arena = {0};
    HttpRequest *request = ARENA_NEW(&arena, HttpRequest);
    *request =
        (HttpRequest){arena, clock_now_us(), MHD_HTTP_OK, .body = {.arena = &request->arena}};
    check_head(connection, method, request);
    if (request->refusal) {
        handler->on_refusal(handler->context, request->refusal);
    }
    return request;
}

/* libmicrohttpd calls this for the head, for each piece of the body, and once more at the end. The
 * body of a refused request is read and dropped, since closing early could lose the response. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_size, void **state) {
    (void)url;
    (void)version;
    const ListenerHandler *handler = context;
    HttpRequest *request = *state;
    if (!request) {
        *state = start_request(handler, connection, method);
        return MHD_YES;
    }
    if (*piece_size) {
        buffer_add(&request->body, (Text){piece, request->refusal ? 0 : *piece_size});
        *piece_size = 0;
        return clock_seconds_since(request->start_us) < REQUEST_LIMIT_S ? MHD_YES : MHD_NO;
    }
    if (!request->refusal && !handler->on_body(handler->context, buffer_text(&request->body))) {
        request->status = MHD_HTTP_BAD_REQUEST;
    }
    return respond(connection, request->status);
}

static void on_request_end(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode code) {
    (void)context;
    (void)connection;
    (void)code;
    HttpRequest *request = *state;
    if (request) {
        Arena arena = request->arena; /* a copy, because the request lives in it */
        arena_release(&arena);
    }
    *state = NULL;
}

bool listener_serve(const Listener *listener, ListenerHandler handler, Error *error) {
    struct MHD_Daemon *server = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, on_request, &handler,
        MHD_OPTION_LISTEN_SOCKET, listener->fd, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)CONNECTION_LIMIT, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)REQUEST_LIMIT_S,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL, MHD_OPTION_END);
    if (!server) {
        return error_from_errno(error, "cannot start the HTTP server");
    }
    while (!interrupt_signal()) {
        poll(&(struct pollfd){interrupt_fd(), POLLIN, 0}, 1, -1);
    }
    MHD_stop_daemon(server);
    return true;
}

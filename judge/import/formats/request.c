#include "import/formats/request.h"

#include <string.h>

#include "value/number.h"

static const char *const extension_schemes[] = {
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
};

typedef struct Head {
    bool has_host;
    bool has_foreign_host;
    bool has_page_origin;
    bool is_json;
    bool is_chunked;
    size_t length_count;
    Text length;
} Head;

static bool is_number(Text text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!is_digit(text.data[i])) {
            return false;
        }
    }
    return text.size > 0;
}

static bool is_this_machine(Text host) {
    Text port = host;
    return text_split(&port, ':', &host) && (!port.size || is_number(port)) &&
           (text_is_any_case(host, "localhost") || text_is(host, "127.0.0.1"));
}

static bool is_extension(Text origin) {
    for (size_t i = 0; i < COUNT_OF(extension_schemes); i++) {
        if (text_starts_with(origin, extension_schemes[i])) {
            return true;
        }
    }
    return false;
}

static void read_header(Text name, Text value, Head *head) {
    if (text_is_any_case(name, "Host")) {
        head->has_host = true;
        head->has_foreign_host |= !is_this_machine(value);
    } else if (text_is_any_case(name, "Origin")) {
        head->has_page_origin |= !is_extension(value);
    } else if (text_is_any_case(name, "Content-Type")) {
        head->is_json = text_is_any_case(text_trim(text_until(value, ";")), "application/json");
    } else if (text_is_any_case(name, "Content-Length")) {
        head->length = value;
        head->length_count++;
    } else if (text_is_any_case(name, "Transfer-Encoding")) {
        head->is_chunked = true;
    }
}

static Request refusal(int status, const char *reason) {
    return (Request){.status = status, .reason = reason};
}

static Request judge_head(Text lines, int64_t *length) {
    bool is_post = text_starts_with(lines, "POST ");
    Head head = {0};
    for (Text line, name; text_split(&lines, '\n', &line);) {
        if (text_split(&line, ':', &name)) {
            read_header(name, text_trim(line), &head);
        }
    }
    if (head.has_page_origin) {
        return refusal(HTTP_FORBIDDEN, "it comes from a web page, and not from an extension");
    }
    if (!head.has_host || head.has_foreign_host) {
        return refusal(HTTP_FORBIDDEN, "its Host is not localhost");
    }
    if (!is_post) {
        return refusal(HTTP_METHOD_NOT_ALLOWED, "it is not a POST");
    }
    if (!head.is_json) {
        return refusal(HTTP_UNSUPPORTED_TYPE, "its Content-Type is not application/json");
    }
    if (head.is_chunked || head.length_count != 1 || !is_number(head.length)) {
        return refusal(HTTP_LENGTH_REQUIRED, "it does not have one Content-Length");
    }
    if (!number_to_integer(head.length, length) || *length > REQUEST_BODY_LIMIT) {
        return refusal(HTTP_TOO_LARGE, "its body is larger than 16 MB");
    }
    return (Request){.status = HTTP_OK};
}

Request request_read(Text bytes) {
    const char *gap = text_find(text_head(bytes, REQUEST_HEAD_LIMIT), "\r\n\r\n");
    if (!gap) {
        return bytes.size < REQUEST_HEAD_LIMIT
                   ? (Request){.status = REQUEST_INCOMPLETE}
                   : refusal(HTTP_TOO_LARGE, "its headers are larger than 16 KB");
    }
    int64_t length = 0;
    Request request = judge_head(text_between(bytes.data, gap), &length);
    if (request.status == HTTP_OK) {
        Text body = text_between(gap + strlen("\r\n\r\n"), text_end(bytes));
        request.body = text_head(body, (size_t)length);
        request.status = body.size < (size_t)length ? REQUEST_INCOMPLETE : HTTP_OK;
    }
    return request;
}

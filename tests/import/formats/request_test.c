#include "import/formats/request.h"

#include "base/buffer.h"
#include "support/unit.h"

#define POST "POST / HTTP/1.1\r\n"
#define HOST "Host: localhost:10043\r\n"
#define JSON "Content-Type: application/json\r\n"
#define BODY "Content-Length: 2\r\n\r\n{}"

static const struct {
    const char *bytes;
    int status;
} requests[] = {
    {POST HOST JSON BODY, HTTP_OK},
    {POST HOST JSON "Origin: chrome-extension://abc\r\n" BODY, HTTP_OK},
    {POST HOST JSON "origin: moz-extension://abc\r\n" BODY, HTTP_OK},
    {POST "host: 127.0.0.1\r\ncontent-type: Application/JSON; charset=utf-8\r\n" BODY, HTTP_OK},
    {POST HOST JSON "Origin: https://example.org\r\n" BODY, HTTP_FORBIDDEN},
    {POST HOST JSON "Origin: http://localhost:8000\r\n" BODY, HTTP_FORBIDDEN},
    {POST HOST JSON "Origin: null\r\n" BODY, HTTP_FORBIDDEN},
    {POST "Host: localhost.example.org\r\n" JSON BODY, HTTP_FORBIDDEN},
    {POST "Host: example.org\r\n" HOST JSON BODY, HTTP_FORBIDDEN},
    {POST JSON BODY, HTTP_FORBIDDEN},
    {POST HOST "Content-Type: text/plain; application/json\r\n" BODY, HTTP_UNSUPPORTED_TYPE},
    {POST HOST BODY, HTTP_UNSUPPORTED_TYPE},
    {"OPTIONS / HTTP/1.1\r\n" HOST "\r\n", HTTP_METHOD_NOT_ALLOWED},
    {POST HOST JSON "\r\n", HTTP_LENGTH_REQUIRED},
    {POST HOST JSON "Content-Length: -1\r\n\r\n", HTTP_LENGTH_REQUIRED},
    {POST HOST JSON "Transfer-Encoding: chunked\r\n" BODY, HTTP_LENGTH_REQUIRED},
    {POST HOST JSON "Content-Length: 16777217\r\n\r\n", HTTP_TOO_LARGE},
    {POST HOST JSON "Content-Length: 99999999999999999999\r\n\r\n", HTTP_TOO_LARGE},
};

START_TEST(only_json_from_an_extension_or_a_program_is_taken) {
    ck_assert_int_eq(request_read(text_of(requests[_i].bytes)).status, requests[_i].status);
}
END_TEST

START_TEST(a_request_is_incomplete_until_its_last_byte) {
    Text whole = text_of(POST HOST JSON BODY);
    for (size_t size = 0; size < whole.size; size++) {
        ck_assert_int_eq(request_read(text_head(whole, size)).status, REQUEST_INCOMPLETE);
    }
    ASSERT_TEXT(request_read(whole).body, "{}");
}
END_TEST

START_TEST(headers_cannot_go_on_for_ever) {
    Buffer bytes = {.arena = arena};
    buffer_add_repeated(&bytes, 'x', REQUEST_HEAD_LIMIT);
    ck_assert_int_eq(request_read(buffer_text(&bytes)).status, HTTP_TOO_LARGE);
}
END_TEST

void add_tests(TCase *tests) {
    ADD_TABLE_TEST(tests, only_json_from_an_extension_or_a_program_is_taken, requests);
    tcase_add_test(tests, a_request_is_incomplete_until_its_last_byte);
    tcase_add_test(tests, headers_cannot_go_on_for_ever);
}

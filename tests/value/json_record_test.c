#include "value/json_record.h"

#include <stdint.h>

#include "support/unit.h"

enum {
    MACHINE_FAULT = 3
};

/* cJSON prints 15 digits, and that is why a seed has no more. */
START_TEST(fifteen_digits_and_any_bytes_are_printed_as_json) {
    record_prepare();
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "seed", 999999999999999.0);
    record_add_string(record, "controls", "\x1b\"é");
    record_add_string(record, "bytes", "\xff");
    Buffer printed = {.arena = arena};
    record_print(&printed, record);
    ASSERT_TEXT(buffer_text(&printed),
                "{\"seed\":999999999999999,\"controls\":\"\\u001b\\\"é\",\"bytes\":\"\\\\xff\"}");
}

/* AddressSanitizer itself ends a program that asks for so much. */
#ifndef __SANITIZE_ADDRESS__
START_TEST(running_out_of_memory_drops_no_field) {
    record_prepare();
    ck_assert_ptr_nonnull(cJSON_malloc(SIZE_MAX / 2));
}
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, fifteen_digits_and_any_bytes_are_printed_as_json);
#ifndef __SANITIZE_ADDRESS__
    tcase_add_exit_test(tests, running_out_of_memory_drops_no_field, MACHINE_FAULT);
#endif
}

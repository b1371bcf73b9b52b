/* Turns the number or the date of an attempt into a number that grows with time. */
#pragma once

#include <stdint.h>

#include "base/text.h"

enum {
    ATTEMPT_UNREADABLE = -1
};

/* Reads "12", "2026-10-02-13-15-00", "Oct 2, 2026 115 PM" and "2 October 2026 13:15". A month in
 * another language is ATTEMPT_UNREADABLE, and the empty text is 0. */
int64_t attempt_number_of(Text attempt);

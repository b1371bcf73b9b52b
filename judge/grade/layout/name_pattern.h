/* Matches one name of a path against a pattern such as "{student}_{attempt}_*". A `*` takes as much
 * as it can, and a placeholder as little. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "grade/layout/name_keys.h"

/* The texts that the placeholders matched. One that the pattern lacks is empty. */
typedef struct NameFields {
    Text student;
    Text id;
    Text problem;
    Text attempt;
    Text file_name;
} NameFields;

typedef struct NameMatcher {
    const ProblemKeys *problems; /* {problem} takes only one of these */
    const Strings *known_keys;   /* sorted; where {student} can take one of these, it does */
} NameMatcher;

/* Sets the fields that the pattern has, and leaves the others. A failure changes none. */
bool name_pattern_match(const NameMatcher *matcher, Text pattern, const char *name,
                        NameFields *fields);

/* Checks a pattern that a user wrote, which may have several names between slashes. */
bool name_pattern_check(const char *pattern, Error *error);

enum {
    ATTEMPT_UNREADABLE = -1
};

/* Turns the number or the date of an attempt into a number that grows with time. It reads "12",
 * "2026-10-02-13-15-00", "Oct 2, 2026 115 PM" and "2 October 2026 13:15". A month in another
 * language gives ATTEMPT_UNREADABLE, and the empty text gives 0. */
int64_t attempt_number_of(Text attempt);

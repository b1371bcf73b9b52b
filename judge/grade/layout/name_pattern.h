/* Matches one name of a path against a pattern such as "{student}_{attempt}_*". A `*` takes as much
 * as it can, and a placeholder as little. */
#pragma once

#include "base/error.h"
#include "grade/layout/name_keys.h"

/* What the placeholders took. One that the pattern lacks has no data. */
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

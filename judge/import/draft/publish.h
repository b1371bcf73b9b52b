/* Moves a staged problem into the suite, so that other commands see all of it or none, even if
 * this process is killed.
 *
 * A problem's folder and its cases lie apart, and either alone counts as a problem. So the cases
 * travel inside the folder, and a link to them is laid first. That link leads nowhere, and is not
 * seen, until one rename brings the folder in. The cases then move to their own place. */
#pragma once

#include "base/error.h"
#include "base/string_list.h"

typedef struct Delivery {
    Arena *arena;
    const char *root;
    const char *stage; /* laid out like the suite, and on its file system */
    const char *id;
    const char *folder; /* these two parts are relative to either: problems/ID */
    const char *cases;  /* testcases/ID.json, or testcases/ID */
    Error *error;
} Delivery;

/* `parts` are one or both of them. On failure the suite has neither. */
bool publish(const Delivery *delivery, const Strings *parts);

/* Clears up after a publish that was killed. True if that put the cases in their place. */
bool publish_resume(const Delivery *delivery);

/* A problem's settings, from the command line, its problem.json and judge.json's "defaults".
 * setting_keys.h has the keys. */
#pragma once

#include "suite/json_file.h"
#include "suite/suite.h"

/* The keys that one file sets. */
typedef struct Settings Settings;

/* `key` is still a JSON string. */
bool settings_has_key(Text key);

/* Reads and checks judge.json's "defaults". */
bool settings_read_defaults(const JsonFile *file, Text object, const Settings **defaults);

/* Fills in all of `problem` but its id and its cases. The overrides come first, then the
 * problem.json of the suite's problem `id`, then the suite's defaults. `id` may be NULL. */
bool settings_load(Arena *arena, const Suite *suite, const char *id, const Overrides *overrides,
                   Problem *problem, Error *error);

/* The real paths of the problem's tools and support files; none if its settings are at fault. */
Strings settings_tool_paths(Arena *arena, const Suite *suite, const char *id);

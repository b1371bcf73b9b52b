/* A problem's settings. Each one comes from the command line if it is given there, or else from the
 * problem's problem.json, or else from "defaults" in judge.json.
 *
 * To add a key, give Problem a field and add a row to `setting_keys` in settings.c. */
#pragma once

#include "suite/json_file.h"
#include "suite/suite.h"

/* The keys that one file sets, still as JSON. */
typedef struct SettingsFile SettingsFile;

/* Whether problem.json has this key, which is still a JSON string. */
bool settings_has_key(Text key);

/* Reads and checks judge.json's "defaults". */
const SettingsFile *settings_read_defaults(const JsonFile *file, Text object);

/* Fills in all of `problem` except its id and its cases. With a NULL `id`, no problem.json is
 * read. */
bool settings_load(Arena *arena, const Suite *suite, const char *id, const Overrides *overrides,
                   Problem *problem, Error *error);

/* Returns the real paths of the problem's tools and support files, or none if its settings do not
 * load. */
Strings settings_tool_paths(Arena *arena, const Suite *suite, const char *id);

/* Returns a problem's settings, or a zeroed problem if they do not load. */
Problem settings_peek(Arena *arena, const Suite *suite, const char *id);

/* Returns each key that applies to the problem, with its value as JSON. */
NamedFiles settings_values(Arena *arena, const Suite *suite, const char *id);

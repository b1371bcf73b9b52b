/* The key "languages" of judge.json. Each of its members becomes a Language, the same row that a
 * built-in language has. Its tools have no probe, so nothing that it names is ever run outside a
 * sandbox. */
#pragma once

#include "suite/json_file.h"

/* Reads the key, which may be left out, and makes its rows the process's added languages, of which
 * it must have none. After a fault it still has none. `root` is the suite's. No other thread may be
 * running. */
void suite_languages_define(const JsonFile *file, Text value, const char *root);

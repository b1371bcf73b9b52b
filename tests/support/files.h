/* For tests that need files: each runs in a new, empty working directory. */
#pragma once

#include "support/unit.h"

/* Call it in add_tests. */
void run_each_in_a_new_folder(TCase *tests);

/* These make the missing folders on the way. */
void put_file(const char *path, const char *content);
void put_bytes(const char *path, Text content);
void put_link(const char *path, const char *target);

/* Empty files, or folders for names that end in a slash. `paths` are separated by '|'. */
void put_files(const char *paths);

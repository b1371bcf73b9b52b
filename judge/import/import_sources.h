/* From a path to what importers are offered. */
#pragma once

#include "import/importer.h"

/* Reads a file, or standard input for "-". A folder is only named. */
bool offer_open(Arena *arena, const char *path, const char *name, Offer *offer, Error *error);

/* For a text that is already in memory. Fails if it is meant as JSON and is not. */
bool offer_of_text(Arena *arena, const char *name, Text bytes, Offer *offer, Error *error);

/* Whether the file is an archive, by its name or its first bytes. */
bool is_archive(const char *path);

/* The path itself, or for a folder that is no source, the sources below it. Statements count only
 * where there is nothing else, since other sources have their own beside them.
 * `left_out` gets the links, and the files that would be statements but for other sources. */
Strings sources_at(Arena *arena, const char *path, Strings *left_out);

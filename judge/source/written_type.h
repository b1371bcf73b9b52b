/* From a type as any of the languages writes it to a Type, by the dialect's table of words. */
#pragma once

#include "source/reader.h"

/* It follows the file's aliases, so it is for after the whole file has been read. */
Type written_type_map(Reader *reader, WrittenType written);

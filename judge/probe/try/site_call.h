/* The sites' inputs may spell something other than a function's arguments: a cycle by a position, a
 * shared tail, a random pointer, a node by its value, or a value for two functions that undo each
 * other. A problem's signature says so with roles. This finds such a signature for a file that has
 * no problem. */
#pragma once

#include "probe/declared_calls.h"

/* Returns NULL unless the file and the input have one of those forms. */
const Signature *site_call_of(Arena *arena, const DeclaredCalls *declared, Text input);

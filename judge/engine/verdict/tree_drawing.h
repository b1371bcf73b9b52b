/* Draws a small binary tree as lines of text.
 *
 *     ┌──1─┐
 *     2─┐  3
 *       4
 */
#pragma once

#include "base/text.h"

/* `value` may be any text. Returns NULL unless it is a small tree in level order. */
const char *tree_draw(Arena *arena, Text value);

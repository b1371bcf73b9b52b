/* Draws a small binary tree as lines of text. Pure.
 *
 *     ┌──1─┐
 *     2─┐  3
 *       4
 */
#pragma once

#include "base/text.h"

/* `value` is any text. NULL unless it is a tree in level order that is small enough to take in. */
const char *tree_draw(Arena *arena, Text value);

/* The characters that web pages and editors put in place of plain ones: invisible marks, special
 * spaces, curly quotes and dashes. In a statement's words they are layout. In a quoted string they
 * are data, and stay unless a function says otherwise. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/string_list.h"

/* Follows a text, one character at a time, to tell what is inside a quoted string. A string ends
 * with its line at the latest. A zeroed Scanner is at the start of a line. */
typedef struct Scanner {
    int32_t quote; /* the one that opened the current string, or 0 */
    bool is_escaped;
    bool follows_letter;
    bool follows_word; /* or a number, or a closing bracket */
} Scanner;

/* Takes the next character. Returns whether it lies between a string's quotes. */
bool scanner_step(Scanner *scanner, int32_t c);

/* Takes the next character. Returns it as it reads: itself, a plain space, or 0 for nothing. */
int32_t scanner_read(Scanner *scanner, int32_t c);

/* Valid UTF-8 with LF line ends and no NUL. */
Text characters_unify(Arena *arena, Text text);

/* With plain spaces and no invisible characters. */
Text characters_tidy(Arena *arena, Text text);

/* With straight quotes, minus signs and commas. */
Text characters_straighten(Arena *arena, Text text);

/* A sample's text as a program should get it. Lines of numbers are made plain, and so are the
 * no-break spaces of a text that is otherwise ASCII. `changed` gets each character that was
 * dropped or replaced, as "U+00A0". */
Text characters_of_sample(Arena *arena, Text sample, Strings *changed);

/* Editors of HTML keep a run of spaces from collapsing by making some of them no-break spaces. This
 * makes such mixed runs plain, in strings too, and adds to `changed` as above. */
Text characters_mend_runs(Arena *arena, Text text, Strings *changed);

/* Adds to `names` each character of the text that cannot be seen or looks like a plain space. */
void characters_list_unseen(Arena *arena, Text text, Strings *names);

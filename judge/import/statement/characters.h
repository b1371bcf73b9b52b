/* Web pages and editors put look-alike characters into a statement: invisible marks, special
 * spaces, curly quotes and dashes. In prose they are only layout, and these functions replace them
 * with ASCII. Inside a quoted string they may be an example's data, so there they stay unless a
 * function says otherwise.
 *
 * All text here is valid UTF-8 without NUL, as a Document is. A character is reported by its code
 * point, as "U+00A0". */
#pragma once

#include <stdint.h>

#include "base/buffer.h"
#include "base/string_list.h"

/* Follows a text one character at a time, to tell what lies inside a quoted string. A string ends
 * with its line at the latest. A zeroed scanner is at the start of a line. */
typedef struct QuoteScanner {
    int32_t quote; /* the character that opened the current string, or 0 */
    bool is_escaped;
    bool follows_letter;
    bool follows_word; /* it follows a letter, a digit or a closing bracket */
} QuoteScanner;

/* Takes the next character, and returns whether it lies between a string's quotes. */
bool quote_scanner_step(QuoteScanner *scanner, int32_t c);

/* Takes the next character, and returns what a reader sees: itself, a space, or 0 for nothing. */
int32_t quote_scanner_read(QuoteScanner *scanner, int32_t c);

/* Makes special spaces plain, and drops invisible characters. */
Text characters_plain_spaces(Arena *arena, Text text);

/* Makes curly quotes, dashes and full-width commas plain, except inside a word. */
Text characters_plain_punctuation(Arena *arena, Text text);

/* Returns a sample as a program should read it. Lines of numbers are made plain, and so are
 * no-break spaces in a text that is otherwise ASCII. Adds to `changed` each character that was
 * dropped or replaced. */
Text characters_plain_sample(Arena *arena, Text sample, Strings *changed);

/* HTML editors keep a run of spaces from collapsing by making some of them no-break spaces. This
 * makes such mixed runs plain, even inside strings, and adds to `changed` as above. */
Text characters_plain_space_runs(Arena *arena, Text text, Strings *changed);

/* Adds to `names` each character of the text that is invisible or looks like a plain space. */
void characters_list_invisible(Arena *arena, Text text, Strings *names);

/* A starter is the file that `judge new` gives a solver to start from. It is made from the text in
 * the language's own starter.tmpl, and no language has code for it.
 *
 * A template is a list of named texts. "%KEY = TEXT" gives one line, a "%KEY" alone gives the lines
 * below it, and "%%" starts a comment. In a text, `$word` is a blank to fill. A blank of several
 * lines repeats on each of them what stands before it. An empty blank takes the space before it
 * away or, at the end of a line, that whole line.
 *
 * A language that runs programs only needs no template, or one with the first key alone.
 *
 *   program             $body is a comment
 *   function            $name $parameters $result $body $notes
 *   constructor         the same, $class, and $prefix, which is $class with a small first letter
 *   method, destructor  likewise; a class with a method `free` gets no destructor
 *   class end           the line after the last method
 *   type NAME           "SPELLING; VALUE" for each type of a signature, `node` and `array` ($item).
 *                       An array such as `int[]` may have its own.
 *                       A body returns the value, which may have $type, until it is written
 *   node, node imports  the definition to show for a shape, and the lines that its use needs. These
 *                       and `type node` are for shape_fill, and may have the variants "boxed ...",
 *                       "listed ..." for a shape with a list of links, and "nested ..."
 *   round trip          if set, two functions that undo each other are not put in a class
 *   parameter *         $name $type, and $length and $rows, which are new names
 *   length, rows        those two names, from $name
 *   answer parameter *  in place of `parameter`, for the one that is changed in place
 *   result parameter *  what follows the parameters, by the result's type
 *   no parameters       in place of an empty list
 *   receiver +          the first parameter; $class
 *   result, no result   $type; by default the type alone, and nothing
 *   statement *         the end of a body; $zero is the type's value
 *   no statement        the same where there is no result
 *   note                a parameter's line of $notes; $name $type
 *   reserved +          words that cannot be names
 *   names               `snake_case` or `CapitalizedMethods`
 *   deepest result      the most levels of arrays that a function can return
 *   needs WORDS         a line that a strict solver needs at its top if it has one of the words
 *
 * A key with * may have variants for a type: "KEY node", "KEY array", and "KEY matrix" for an array
 * of arrays. A key with + may have the variant "KEY method". */
#pragma once

#include "language/language.h"

/* Returns why the language cannot declare the signatures, as a clause to follow its name; NULL if
 * it can.
 */
const char *starter_obstacle(Arena *arena, const Language *language, const Signatures *signatures,
                             bool is_design);

/* These two need signatures that have no obstacle. `answer` names the parameter that holds the
 * answer; with NULL, the signature decides. */
Text starter_function(Arena *arena, const Language *language, const Signature *whole,
                      const char *answer);
Text starter_class(Arena *arena, const Language *language, const Signatures *signatures);

/* Returns the function or class with the imports that a practice site would supply to it. `words`
 * are its identifiers. */
Text starter_with_prerequisites(Arena *arena, const Language *language, Text declaration,
                                const Strings *words);

/* Returns a program whose body is a comment of these lines. */
Text starter_program(Arena *arena, const Language *language, const Strings *advice);

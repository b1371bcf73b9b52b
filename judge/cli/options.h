/* Reads a command line by the table in commands.h. */
#pragma once

#include "cli/commands.h"

/* `arguments` starts with the program's name. Flags may stand anywhere before `--`, and are written
 * `--name VALUE`, `--name=VALUE`, `-j 4`, `-j4` or `-vj4`. The first other word is the command;
 * there may be none. */
bool options_parse(Arena *arena, const Strings *arguments, Options *options, Error *error);

/* What may follow the start of a command line. */
typedef struct LineEnd {
    const Flag *awaited; /* the flag whose value comes next, or NULL */
    bool takes_flags;    /* there has been no `--` */
} LineEnd;

/* Reads a line that is still being typed, as far as its first fault. */
LineEnd options_parse_start(Arena *arena, const Strings *arguments, Options *options);

/* By its name or alias: the command's own row, else the first. `command` may be NULL. */
const Flag *flag_named(Text name, const Command *command);

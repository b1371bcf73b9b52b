/* Parses a command line by the tables in commands.h, and turns its flags into the settings of the
 * engine and of the reports. */
#pragma once

#include <stdint.h>

#include "cli/commands.h"
#include "engine/engine.h"
#include "report/format.h"
#include "report/terminal/text_report.h"

/* `arguments` starts with the program's name. Flags may stand anywhere before `--`, and are written
 * `--name VALUE`, `--name=VALUE`, `-j 4`, `-j4` or `-vj4`. The first other word is the command;
 * there may be none. */
bool options_parse(Arena *arena, const Strings *arguments, Options *options, Error *error);

/* Whether the flag's value is a language. A suite may add those, so parsing takes any name, and
 * options_check_language checks it once the working directory is the one that -C names. */
bool flag_takes_a_language(const Flag *flag);
bool options_check_language(Arena *arena, Options *options, Error *error);

/* Says what may come next on an unfinished command line. */
typedef struct LineEnd {
    const Flag *awaited; /* the flag whose value comes next, or NULL */
    bool takes_flags;    /* there has been no `--` */
} LineEnd;

/* Parses a line that is still being typed, up to its first error. */
LineEnd options_parse_start(Arena *arena, const Strings *arguments, Options *options);

/* Finds a flag by its name or alias, and prefers the row that applies to `command`, which may be
 * NULL. Returns NULL if there is none. */
const Flag *flag_named(Text name, const Command *command);

EngineOptions engine_options(const Options *options);

/* Reads --seed. Without that flag, `seed` stays as it is. */
bool options_seed(const Options *options, uint64_t *seed, Error *error);

/* Returns --count, or its default. */
size_t options_input_count(const Options *options);

/* Returns a text report for standard output, which shows no rerun commands. */
TextReport options_text_report(const Console *console, const Options *options);

const Format *options_format(const Options *options);

/* This is for a command whose only formats are text and JSON. */
bool options_want_json(const Options *options);

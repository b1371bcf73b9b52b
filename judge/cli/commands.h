/* The tables of commands and flags. Parsing, help, the man page and completion are driven by them,
 * and know no command or flag by name. A new command is a row in commands.c, and a file with its
 * function. */
#pragma once

#include "cli/console.h"

/* A parsed command line. A flag that was not given leaves its field zero. */
typedef struct Options {
    const char *program; /* as it was typed */
    const struct Command *command;
    Strings words; /* what follows the command, apart from flags */
    Strings kept;  /* the flags, with their values, that a rerun command repeats */

    Strings directories;
    const char *case_glob;
    const char *language;
    const char *cases_path;
    const char *shard; /* for shard_parse */
    int slurm_shards;
    int workers;
    bool fail_fast;
    bool watch;
    const char *baseline;
    bool skip_missing;
    int time_limit_ms;
    int memory_limit_mb;
    const char *signature;
    Strings signatures;
    const char *mode;
    bool debug;
    bool fresh;
    bool no_sandbox;
    const char *against;
    const char *expect;
    const char *tool;
    const char *seed;
    const char *since;
    int count;
    bool save;
    const char *id;
    const char *solver;
    bool listen;
    const char *student;
    const char *out;
    const char *roster;
    const char *column;
    Strings layouts;
    Strings added;
    const char *adjust;
    const char *late;
    const char *format;
    Strings reports;
    bool verbose;
    bool quiet;
    const char *encoding;
    const char *color;
    bool help;
    bool version;
} Options;

/* Each flag is in one group, and each command takes some groups. */
typedef enum FlagGroup {
    /* Several commands share these. */
    FLAGS_GENERAL = 1 << 0,
    FLAGS_LANGUAGE = 1 << 1,
    FLAGS_FORMAT = 1 << 2,
    FLAGS_REPORT_FILES = 1 << 3,
    FLAGS_VERBOSITY = 1 << 4,
    FLAGS_SOLVING = 1 << 5, /* how solvers are run */
    FLAGS_SKIPPING = 1 << 6,
    FLAGS_SHARD = 1 << 7,
    FLAGS_GENERATING = 1 << 8,
    FLAGS_CLASS_FILES = 1 << 9,

    /* Each of these belongs to one command. */
    FLAGS_RUN = 1 << 10,
    FLAGS_STRESS = 1 << 11,
    FLAGS_REGRESS = 1 << 12,
    FLAGS_IMPORT = 1 << 13,
    FLAGS_NEW = 1 << 14,
    FLAGS_GRADE = 1 << 15,
    FLAGS_REPORT = 1 << 16,
    FLAGS_TRY = 1 << 17,
    FLAGS_GENERATE = 1 << 18,
    FLAGS_KIT = 1 << 19,
} FlagGroup;

/* Says what value a flag takes, and so which type its field has. */
typedef enum FlagKind {
    FLAG_SWITCH, /* bool */
    FLAG_NUMBER, /* int, from 1 to `most` */
    FLAG_STRING, /* const char *; the last one given counts */
    FLAG_SINGLE, /* const char *; giving it twice is an error */
    FLAG_LIST,   /* Strings */
} FlagKind;

/* Two rows may share a name, if commands need different help or a different field for it. */
typedef struct Flag {
    const char *name;  /* "--time-limit" */
    const char *alias; /* "-j", or NULL */
    const char *value; /* "MS", or NULL for a switch; FILE, PATH and DIR complete as paths */
    const char *help;  /* NULL if `describe` makes it */
    unsigned group;
    FlagKind kind;
    size_t field;                     /* its offset in Options */
    Strings (*choices)(Arena *arena); /* the only values allowed; optional */
    const char *(*describe)(Arena *arena);
    int most;
    bool is_kept; /* it can change a verdict, so a rerun command repeats it */
} Flag;

/* A row of help, such as a command line or a flag, and what it means. */
typedef struct Example {
    const char *line;
    const char *meaning;
} Example;

typedef ExitCode CommandFunction(Arena *arena, Console *console, const Options *options);

typedef struct Command {
    const char *name;
    const char *operands; /* "[ID...]", or NULL where it takes none */
    const char *summary;
    const char *description;
    const Example *examples; /* ends with an empty one */
    unsigned flag_groups;
    CommandFunction *function;
    bool is_hidden; /* it is for scripts, so no list of commands has it */
} Command;

/* Each table ends with a row that has no name. */
extern const Command commands[];
extern const Flag flags[];

/* Returns the flag's choices in a command with these groups. A command that takes no --report has
 * only the formats "text" and "json". */
Strings flag_choices(Arena *arena, const Flag *flag, unsigned groups);

/* Returns the flag's line of help. */
const char *flag_help(Arena *arena, const Flag *flag);

/* Returns the name and the summary of each command that is not hidden, and then an empty row. */
const Example *command_summaries(Arena *arena);

/* Prints the help of one command, or of the whole program if `command` is NULL. */
void help_print(Console *console, const Command *command);

/* If there is no such command, it returns NULL, and the error suggests one. */
const Command *command_named(const char *name, Error *error);

CommandFunction command_run;
CommandFunction command_try;
CommandFunction command_stress;
CommandFunction command_generate;
CommandFunction command_bench;
CommandFunction command_regress;
CommandFunction command_check;
CommandFunction command_kit;
CommandFunction command_grade;
CommandFunction command_import;
CommandFunction command_new;
CommandFunction command_report;
CommandFunction command_list;
CommandFunction command_doctor;
CommandFunction command_help;
CommandFunction command_manual;
CommandFunction command_complete;

/* `judge manual`: the man page, drawn from the table in commands.h. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli/help.h"
#include "language/language.h"

static const Example verdicts[] = {
    {"AC, WA", "passed; wrong answer"},
    {"TLE, MLE, OLE", "over the time, memory or output limit"},
    {"RE", "crashed, threw, or exited with a failure"},
    {"CE", "did not compile, or has nothing to call that fits the problem"},
    {"JE", "a fault of the machine or of the problem's tools"},
    {"SK", "not run; the message says why"},
    {"UNSURE", "judge cannot tell; the message gives the reason and the remedy"},
    {0},
};

static const Example variables[] = {
    {"JUDGE_CACHE", "the build cache; else $XDG_CACHE_HOME/judge, else ~/.cache/judge"},
    {"JUDGE_CACHE_MB", "the most that the cache may hold"},
    {"JUDGE_DATA", "where helper libraries and toolchains were installed"},
    {"JUDGE_WITHOUT", "layers of containment to turn off"},
    {"TMPDIR", "where scratch folders are made"},
    {"NO_COLOR", "no colour"},
    {0},
};

static const Example files[] = {
    {"problems/ID/", "a problem; every source file directly in it is a solver"},
    {"problems/ID/problem.json", "its signature, its limits and how to compare; optional"},
    {"testcases/ID.json", "its cases: [{\"input\": [1, 2], \"expected\": 3}]"},
    {"testcases/ID/", "more cases, as JSON or as NAME.in with NAME.ans"},
    {"judge.json", "the suite's defaults, and where else its solvers are; optional"},
    {0},
};

static const Example exit_codes[] = {
    {"0", "all is well"},
    {"1", "a solver failed, or a counterexample, a regression or an unsound problem was found"},
    {"2", "bad usage, a file that does not load, a problem with no cases, or nothing to run"},
    {"3", "a JE, or output that could not be written"},
    {"4", "nothing failed, and something is UNSURE"},
    {0},
};

/* What roff would read as its own, or turn into a character that no shell takes. */
static const char *const escapes[][2] = {
    {"\\", "\\e"},  {"-", "\\-"},   {"'", "\\(aq"},  {"`", "\\(ga"},
    {"~", "\\(ti"}, {"^", "\\(ha"}, {"\"", "\\(dq"},
};

enum {
    SOURCE_COLUMNS = 78
};

static const char *escaped(Arena *arena, const char *words) {
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        words = text_replace(arena, text_of(words), escapes[i][0], escapes[i][1]);
    }
    return words;
}

static void add_prose(Buffer *page, const char *prose) {
    Text rest = text_of(text_replace(page->arena, text_of(prose), "\n", " "));
    size_t column = 0;
    for (Text word; text_split(&rest, ' ', &word);) {
        const char *shown = escaped(page->arena, text_copy(page->arena, word));
        if (column && column + strlen(shown) >= SOURCE_COLUMNS) {
            buffer_add_char(page, '\n');
            column = 0;
        }
        const char *before = column ? " " : shown[0] == '.' ? "\\&" : "";
        buffer_printf(page, "%s%s", before, shown);
        column += strlen(before) + strlen(shown);
    }
    buffer_add_char(page, '\n');
}

static void add_row(Buffer *page, Example row) {
    Text line = text_trim(text_of(row.line));
    buffer_printf(page, ".TP\n.B \"%s\"\n", escaped(page->arena, text_copy(page->arena, line)));
    add_prose(page, row.meaning);
}

static void add_rows(Buffer *page, const Example *rows) {
    for (; rows->line; rows++) {
        add_row(page, *rows);
    }
}

static void add_flags(Buffer *page, unsigned groups) {
    for (const Flag *flag = flags; flag->name; flag++) {
        if (flag->group & groups) {
            add_row(page, help_flag_row(page->arena, flag, groups));
        }
    }
}

static void add_command(Buffer *page, const Command *command) {
    const char *usage =
        string_printf(page->arena, "judge %s%s%s", command->name, command->operands ? " " : "",
                      command->operands ? command->operands : "");
    buffer_printf(page, ".SS \"%s\"\n", escaped(page->arena, usage));
    add_prose(page, command->description);
    add_rows(page, command->examples);
    unsigned own_groups = command->flag_groups & ~(unsigned)FLAGS_GENERAL;
    if (own_groups) {
        buffer_add_string(page, ".PP\nFlags:\n.RS 4\n");
        add_flags(page, own_groups);
        buffer_add_string(page, ".RE\n");
    }
}

/* SOURCE_DATE_EPOCH lets a package be built again to the same bytes. */
static void add_title(Buffer *page) {
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    time_t moment = epoch ? (time_t)strtoll(epoch, NULL, 10) : time(NULL);
    struct tm day = {0};
    gmtime_r(&moment, &day);
    buffer_printf(page, ".TH JUDGE 1 %04d-%02d-%02d \"judge " JUDGE_VERSION "\"\n.nh\n.ad l\n",
                  day.tm_year + 1900, day.tm_mon + 1, day.tm_mday);
}

static void add_introduction(Buffer *page) {
    buffer_add_string(page, ".SH NAME\n"
                            "judge \\- judge solutions to programming problems, offline\n"
                            ".SH SYNOPSIS\n"
                            ".B judge\n"
                            ".I COMMAND\n"
                            ".RI [ FLAGS ]\n"
                            ".RI [ OPERANDS ]\n"
                            ".SH DESCRIPTION\n");
    add_prose(page, "judge runs functions and programs against their test cases, each case fresh, "
                    "contained and measured. It uses the nearest suite at or above the working "
                    "directory: a folder with problems/, testcases/ or judge.json.");
    for (const Command *command = commands; command->name; command++) {
        if (!command->is_hidden) {
            add_row(page, (Example){command->name, command->summary});
        }
    }
}

static void add_tool_variables(Buffer *page) {
    Strings names = {0};
    for (const Language *const *language = languages; *language; language++) {
        for (size_t i = 0; i < TOOLS_PER_LANGUAGE && (*language)->tools[i]; i++) {
            strings_add_once(page->arena, &names, (*language)->tools[i]->variable);
        }
    }
    add_row(page,
            (Example){strings_join(page->arena, &names, ", "), "the compiler or interpreter"});
}

static void add_table(Buffer *page, const char *heading, const Example *rows) {
    buffer_printf(page, ".SH \"%s\"\n", heading);
    add_rows(page, rows);
}

ExitCode command_manual(Arena *arena, Console *console, const Options *options) {
    (void)options;
    Buffer page = {.arena = arena};
    add_title(&page);
    add_introduction(&page);
    buffer_add_string(&page, ".SH OPTIONS\n");
    add_prose(&page, "Flags may stand anywhere before --. Every command takes these.");
    add_flags(&page, FLAGS_GENERAL);
    buffer_add_string(&page, ".SH COMMANDS\n");
    for (const Command *command = commands; command->name; command++) {
        if (!command->is_hidden) {
            add_command(&page, command);
        }
    }
    add_table(&page, "VERDICTS", verdicts);
    add_table(&page, "EXIT STATUS", exit_codes);
    add_table(&page, "ENVIRONMENT", variables);
    add_tool_variables(&page);
    add_table(&page, "FILES", files);
    buffer_add_string(&page, ".SH \"SEE ALSO\"\n");
    add_prose(&page, "The whole manual is in share/doc/judge/, beside the bin/ that holds judge.");
    console_print(console, buffer_text(&page));
    return EXIT_ALL_WELL;
}

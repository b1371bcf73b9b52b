/* `judge help` and `judge manual` print the tables of commands.h, for a terminal and as a man page.
 * Both are made of sections of rows, and an array of rows ends with an empty one. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli/commands.h"
#include "language/language.h"

static Example flag_row(Arena *arena, const Flag *flag, unsigned groups) {
    const char *line = string_printf(arena, "%s%s%s%s%s", flag->alias ? flag->alias : "  ",
                                     flag->alias ? ", " : "  ", flag->name, flag->value ? " " : "",
                                     flag->value ? flag->value : "");
    if (!flag->choices) {
        return (Example){line, flag_help(arena, flag)};
    }
    Strings choices = flag_choices(arena, flag, groups);
    const char *listed = strings_join(arena, &choices, ", ");
    return (Example){line, string_printf(arena, "%s: %s", flag_help(arena, flag), listed)};
}

static const Example *flag_rows(Arena *arena, unsigned groups) {
    LIST_OF(Example) rows = {0};
    for (const Flag *flag = flags; flag->name; flag++) {
        if (flag->group & groups) {
            LIST_PUSH(arena, &rows, flag_row(arena, flag, groups));
        }
    }
    LIST_PUSH(arena, &rows, {0});
    return rows.items;
}

static void add_section(const Terminal *terminal, Buffer *text, const char *heading,
                        const Example *rows) {
    size_t width = 0;
    for (const Example *row = rows; row->line; row++) {
        width = strlen(row->line) > width ? strlen(row->line) : width;
    }
    buffer_add_char(text, '\n');
    terminal_add(terminal, text, STYLE_BOLD, heading);
    buffer_add_char(text, '\n');
    for (const Example *row = rows; row->line; row++) {
        buffer_printf(text, "  %-*s  ", (int)width, row->line);
        terminal_add_prose(terminal, text, text_of(row->meaning), width + 4);
    }
}

void help_print(Console *console, const Command *command) {
    SCOPED_ARENA(scratch);
    Buffer text = {.arena = &scratch};
    const Terminal *terminal = &console->out;
    terminal_add(terminal, &text, STYLE_BOLD, "Usage:");
    if (command) {
        buffer_printf(&text, " judge %s [FLAGS]%s%s\n\n", command->name,
                      command->operands ? " " : "", command->operands ? command->operands : "");
        terminal_add_prose(terminal, &text, text_of(command->description), 0);
        add_section(terminal, &text, "Examples:", command->examples);
        add_section(terminal, &text, "Flags:", flag_rows(&scratch, command->flag_groups));
    } else {
        buffer_add_string(&text, " judge COMMAND [FLAGS]\n\nJudges solutions to programming "
                                 "problems against their test cases, offline.\n");
        add_section(terminal, &text, "Commands:", command_summaries(&scratch));
        add_section(terminal, &text, "Examples:", commands[0].examples);
        add_section(terminal, &text, "Flags:", flag_rows(&scratch, FLAGS_GENERAL));
        buffer_add_string(&text, "\n`judge help COMMAND` shows a command's own flags.\n");
    }
    console_print(console, buffer_text(&text));
}

ExitCode command_help(Arena *arena, Console *console, const Options *options) {
    if (options->words.count == 0) {
        help_print(console, NULL);
    }
    FOR_EACH(name, &options->words) {
        Error error = {.arena = arena};
        const Command *command = command_named(*name, &error);
        if (!command) {
            return console_fail(console, &error, EXIT_BAD_INPUT);
        }
        help_print(console, command);
    }
    return EXIT_ALL_WELL;
}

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

/* roff would take these characters as commands, or print them as look-alikes that a shell rejects.
 */
static const char *const escapes[][2] = {
    {"\\", "\\e"},  {"-", "\\-"},   {"'", "\\(aq"},  {"`", "\\(ga"},
    {"~", "\\(ti"}, {"^", "\\(ha"}, {"\"", "\\(dq"},
};

enum {
    SOURCE_COLUMNS = 78
};

static const char *roff_escape(Arena *arena, const char *words) {
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        words = text_replace(arena, text_of(words), escapes[i][0], escapes[i][1]);
    }
    return words;
}

static void roff_add_prose(Buffer *page, const char *prose) {
    Text rest = text_of(text_replace(page->arena, text_of(prose), "\n", " "));
    size_t column = 0;
    for (Text word; text_split(&rest, ' ', &word);) {
        const char *shown = roff_escape(page->arena, text_copy(page->arena, word));
        if (column && column + strlen(shown) >= SOURCE_COLUMNS) {
            buffer_add_char(page, '\n');
            column = 0;
        }
        const char *line_start = shown[0] == '.' ? "\\&" : "";
        const char *before = column ? " " : line_start;
        buffer_printf(page, "%s%s", before, shown);
        column += strlen(before) + strlen(shown);
    }
    buffer_add_char(page, '\n');
}

static void roff_add_row(Buffer *page, Example row) {
    Text line = text_trim(text_of(row.line));
    buffer_printf(page, ".TP\n.B \"%s\"\n", roff_escape(page->arena, text_copy(page->arena, line)));
    roff_add_prose(page, row.meaning);
}

static void roff_add_rows(Buffer *page, const Example *rows) {
    for (; rows->line; rows++) {
        roff_add_row(page, *rows);
    }
}

static void roff_add_command(Buffer *page, const Command *command) {
    const char *usage =
        string_printf(page->arena, "judge %s%s%s", command->name, command->operands ? " " : "",
                      command->operands ? command->operands : "");
    buffer_printf(page, ".SS \"%s\"\n", roff_escape(page->arena, usage));
    roff_add_prose(page, command->description);
    roff_add_rows(page, command->examples);
    unsigned own_groups = command->flag_groups & ~(unsigned)FLAGS_GENERAL;
    if (own_groups) {
        buffer_add_string(page, ".PP\nFlags:\n.RS 4\n");
        roff_add_rows(page, flag_rows(page->arena, own_groups));
        buffer_add_string(page, ".RE\n");
    }
}

/* SOURCE_DATE_EPOCH lets a package be built again to the same bytes. */
static void roff_add_title(Buffer *page) {
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    time_t moment = epoch ? (time_t)strtoll(epoch, NULL, 10) : time(NULL);
    struct tm day = {0};
    gmtime_r(&moment, &day);
    buffer_printf(page, ".TH JUDGE 1 %04d-%02d-%02d \"judge " JUDGE_VERSION "\"\n.nh\n.ad l\n",
                  day.tm_year + 1900, day.tm_mon + 1, day.tm_mday);
}

static void roff_add_introduction(Buffer *page) {
    buffer_add_string(page, ".SH NAME\n"
                            "judge \\- judge solutions to programming problems, offline\n"
                            ".SH SYNOPSIS\n"
                            ".B judge\n"
                            ".I COMMAND\n"
                            ".RI [ FLAGS ]\n"
                            ".RI [ OPERANDS ]\n"
                            ".SH DESCRIPTION\n");
    roff_add_prose(page,
                   "judge runs functions and programs against their test cases, each case fresh, "
                   "contained and measured. It uses the nearest suite at or above the working "
                   "directory: a folder with problems/, testcases/ or judge.json.");
    roff_add_rows(page, command_summaries(page->arena));
}

static void roff_add_tool_variables(Buffer *page) {
    Strings names = {0};
    for (const Language *const *language = languages; *language; language++) {
        for (size_t i = 0; i < TOOLS_PER_LANGUAGE && (*language)->tools[i]; i++) {
            strings_add_once(page->arena, &names, (*language)->tools[i]->variable);
        }
    }
    roff_add_row(page,
                 (Example){strings_join(page->arena, &names, ", "), "the compiler or interpreter"});
}

static void roff_add_table(Buffer *page, const char *heading, const Example *rows) {
    buffer_printf(page, ".SH \"%s\"\n", heading);
    roff_add_rows(page, rows);
}

ExitCode command_manual(Arena *arena, Console *console, const Options *options) {
    (void)options;
    Buffer page = {.arena = arena};
    roff_add_title(&page);
    roff_add_introduction(&page);
    buffer_add_string(&page, ".SH OPTIONS\n");
    roff_add_prose(&page, "Flags may stand anywhere before --. Every command takes these.");
    roff_add_rows(&page, flag_rows(arena, FLAGS_GENERAL));
    buffer_add_string(&page, ".SH COMMANDS\n");
    for (const Command *command = commands; command->name; command++) {
        if (!command->is_hidden) {
            roff_add_command(&page, command);
        }
    }
    roff_add_table(&page, "VERDICTS", verdicts);
    roff_add_table(&page, "EXIT STATUS", exit_codes);
    roff_add_table(&page, "ENVIRONMENT", variables);
    roff_add_tool_variables(&page);
    roff_add_table(&page, "FILES", files);
    buffer_add_string(&page, ".SH \"SEE ALSO\"\n");
    roff_add_prose(&page,
                   "The whole manual is in share/doc/judge/, beside the bin/ that holds judge.");
    console_print(console, buffer_text(&page));
    return EXIT_ALL_WELL;
}

#include "cli/help.h"

#include <string.h>

typedef struct Page {
    Arena *arena;
    Buffer text;
    const Terminal *terminal;
} Page;

/* Two columns under a heading. */
typedef LIST_OF(Example) Rows;

static void add_section(Page *page, const char *heading, const Rows *rows) {
    size_t width = 0;
    FOR_EACH(row, rows) {
        width = strlen(row->line) > width ? strlen(row->line) : width;
    }
    buffer_add_char(&page->text, '\n');
    terminal_add(page->terminal, &page->text, STYLE_BOLD, heading);
    buffer_add_char(&page->text, '\n');
    FOR_EACH(row, rows) {
        buffer_printf(&page->text, "  %-*s  ", (int)width, row->line);
        terminal_add_prose(page->terminal, &page->text, text_of(row->meaning), width + 4);
    }
}

Example help_flag_row(Arena *arena, const Flag *flag, unsigned groups) {
    const char *line = string_printf(arena, "%s%s%s%s%s", flag->alias ? flag->alias : "  ",
                                     flag->alias ? ", " : "  ", flag->name, flag->value ? " " : "",
                                     flag->value ? flag->value : "");
    if (!flag->choices) {
        return (Example){line, flag->help};
    }
    Strings choices = flag_choices(arena, flag, groups);
    const char *listed = strings_join(arena, &choices, ", ");
    return (Example){line, string_printf(arena, "%s: %s", flag->help, listed)};
}

static void add_flags(Page *page, unsigned groups) {
    Rows rows = {0};
    for (const Flag *flag = flags; flag->name; flag++) {
        if (flag->group & groups) {
            LIST_PUSH(page->arena, &rows, help_flag_row(page->arena, flag, groups));
        }
    }
    add_section(page, "Flags:", &rows);
}

static void add_examples(Page *page, const Command *command) {
    Rows rows = {0};
    for (const Example *example = command->examples; example->line; example++) {
        LIST_PUSH(page->arena, &rows, *example);
    }
    add_section(page, "Examples:", &rows);
}

static void add_usage(Page *page, const char *command, const char *operands) {
    terminal_add(page->terminal, &page->text, STYLE_BOLD, "Usage:");
    buffer_printf(&page->text, " judge %s [FLAGS]%s%s\n\n", command, operands ? " " : "",
                  operands ? operands : "");
}

static void add_command_page(Page *page, const Command *command) {
    add_usage(page, command->name, command->operands);
    terminal_add_prose(page->terminal, &page->text, text_of(command->description), 0);
    add_examples(page, command);
    add_flags(page, command->flag_groups);
}

static void add_program_page(Page *page) {
    add_usage(page, "COMMAND", NULL);
    buffer_add_string(&page->text, "Judges solutions to programming problems against their test "
                                   "cases, offline.\n");
    Rows rows = {0};
    for (const Command *command = commands; command->name; command++) {
        if (!command->is_hidden) {
            LIST_PUSH(page->arena, &rows, (Example){command->name, command->summary});
        }
    }
    add_section(page, "Commands:", &rows);
    add_examples(page, &commands[0]);
    add_flags(page, FLAGS_GENERAL);
    buffer_add_string(&page->text, "\n`judge help COMMAND` shows a command's own flags.\n");
}

void help_print(Console *console, const Command *command) {
    SCOPED_ARENA(scratch);
    Page page = {.arena = &scratch, .text = {.arena = &scratch}, .terminal = &console->out};
    if (command) {
        add_command_page(&page, command);
    } else {
        add_program_page(&page);
    }
    console_print(console, buffer_text(&page.text));
}

ExitCode command_help(Arena *arena, Console *console, const Options *options) {
    if (options->words.count == 0) {
        help_print(console, NULL);
    }
    FOR_EACH(name, &options->words) {
        Error error = {.arena = arena};
        const Command *command = command_named(*name, &error);
        if (!command) {
            console_print_error(console, &error);
            return EXIT_BAD_INPUT;
        }
        help_print(console, command);
    }
    return EXIT_ALL_WELL;
}

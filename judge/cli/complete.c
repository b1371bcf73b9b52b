/* `judge complete -- WORD...`: what the last word of a command line may become. The scripts in
 * scripts/completions/ only pass their shell's words here, and show the lines that come back: a
 * whole word, a tab, and what it means. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/unicode.h"
#include "cli/options.h"
#include "suite/layout.h"
#include "suite/suite.h"

typedef struct Completion {
    Arena *arena;
    Options options;   /* the words before the last */
    const char *start; /* "--flag=" where the last word has a flag's value joined to it */
    const char *typed; /* the rest of that word */
    bool is_in_place;  /* each -C could be followed */
    Buffer lines;
} Completion;

typedef bool NameFilter(const char *name);

/* A word with a control character could not be put on a line, nor safely on a terminal. */
static void offer(Completion *completion, const char *word, const char *meaning) {
    if (text_starts_with(text_of(word), completion->typed) &&
        strcmp(word, printable_line(completion->arena, word)) == 0) {
        buffer_printf(&completion->lines, "%s%s\t%s\n", completion->start, word, meaning);
    }
}

static void offer_all(Completion *completion, Strings words) {
    FOR_EACH(word, &words) {
        offer(completion, *word, "");
    }
}

static void offer_commands(Completion *completion) {
    for (const Command *command = commands; command->name; command++) {
        if (!command->is_hidden) {
            offer(completion, command->name, command->summary);
        }
    }
}

static void offer_flags(Completion *completion, unsigned groups) {
    for (const Flag *flag = flags; flag->name; flag++) {
        if (flag->group & groups) {
            offer(completion, flag->name, flag->help);
        }
        if (flag->group & groups && flag->alias) {
            offer(completion, flag->alias, flag->help);
        }
    }
}

static void offer_ids(Completion *completion) {
    Suite suite;
    /* The root is found even if its judge.json is at fault. */
    suite_find(completion->arena, &suite, &(Error){.arena = completion->arena});
    if (suite.root && completion->is_in_place) {
        offer_all(completion, layout_ids(completion->arena, suite.root));
    }
}

/* The shell has not yet done this to the words. */
static const char *expand_home(Arena *arena, const char *path) {
    const char *home = getenv("HOME");
    const char *below = path_below("~", path);
    return home && below ? path_join(arena, home, below) : path;
}

/* Every folder, and the files that `accepts`; with NULL, no files. */
static void offer_paths(Completion *completion, NameFilter *accepts) {
    Arena *arena = completion->arena;
    const char *typed_name = path_name(completion->typed);
    const char *typed_folder = text_copy(arena, text_between(completion->typed, typed_name));
    const char *folder = typed_folder[0] ? expand_home(arena, typed_folder) : ".";
    Strings names;
    if (!completion->is_in_place || !folder_list(arena, folder, &names, &(Error){.arena = arena})) {
        return;
    }
    STRINGS_ADD(arena, &names, "..");
    FOR_EACH(name, &names) {
        bool is_hidden = (*name)[0] == '.' && typed_name[0] != '.';
        if (is_hidden || !text_starts_with(text_of(*name), typed_name)) {
            continue;
        }
        if (path_is_folder(path_join(arena, folder, *name))) {
            offer(completion, string_printf(arena, "%s%s/", typed_folder, *name), "");
        } else if (accepts && accepts(*name)) {
            offer(completion, string_printf(arena, "%s%s", typed_folder, *name), "");
        }
    }
}

static bool is_any_name(const char *name) {
    return name[0] != '\0';
}

static unsigned groups_of(const Command *command) {
    return command ? command->flag_groups : FLAGS_GENERAL;
}

/* What help calls a flag's value says what kind it is. */
static void offer_values(Completion *completion, const Flag *flag) {
    Text kind = text_of(flag->value);
    if (flag->choices) {
        unsigned groups = groups_of(completion->options.command);
        offer_all(completion, flag_choices(completion->arena, flag, groups));
    } else if (text_is(kind, "DIR")) {
        offer_paths(completion, NULL);
    } else if (text_find(kind, "FILE") || text_find(kind, "PATH") || text_find(kind, ".")) {
        offer_paths(completion, is_any_name);
    }
}

/* Likewise for an operand, such as "[ID...]". */
static void offer_operand(Completion *completion, Text operand) {
    if (text_find(operand, "COMMAND")) {
        offer_commands(completion);
    } else if (text_find(operand, "ID")) {
        offer_ids(completion);
    } else {
        offer_paths(completion, text_find(operand, "FILE") ? layout_is_solver_name : is_any_name);
    }
}

static void offer_operands(Completion *completion) {
    Text rest = text_of(completion->options.command->operands);
    size_t earlier = completion->options.words.count;
    size_t required = 0; /* the words that must come before the operand */
    size_t position = 0;
    for (Text operand; text_split(&rest, ' ', &operand); position++) {
        if (earlier >= required && (earlier <= position || text_find(operand, "..."))) {
            offer_operand(completion, operand);
        }
        required += !text_starts_with(operand, "[");
    }
}

static void offer_for_flag(Completion *completion) {
    const char *equals = strchr(completion->typed, '=');
    if (!equals) {
        offer_flags(completion, groups_of(completion->options.command));
        return;
    }
    const Flag *flag =
        flag_named(text_between(completion->typed, equals), completion->options.command);
    completion->start = text_copy(completion->arena, text_between(completion->typed, equals + 1));
    completion->typed = equals + 1;
    if (flag) {
        offer_values(completion, flag);
    }
}

ExitCode command_complete(Arena *arena, Console *console, const Options *options) {
    Strings line = {0};
    STRINGS_ADD(arena, &line, options->program);
    strings_add_all(arena, &line, &options->words);
    Completion completion = {arena, .start = "", .is_in_place = true, .lines = {.arena = arena}};
    completion.typed = line.count > 1 ? line.items[--line.count] : "";
    LineEnd end = options_parse_start(arena, &line, &completion.options);
    FOR_EACH(directory, &completion.options.directories) {
        completion.is_in_place &= chdir(expand_home(arena, *directory)) == 0;
    }
    if (end.awaited) {
        offer_values(&completion, end.awaited);
    } else if (end.takes_flags && completion.typed[0] == '-') {
        offer_for_flag(&completion);
    } else if (completion.options.command) {
        offer_operands(&completion);
    } else {
        offer_commands(&completion);
    }
    console_print(console, buffer_text(&completion.lines));
    return EXIT_ALL_WELL;
}

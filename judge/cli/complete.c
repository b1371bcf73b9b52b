/* `judge complete -- WORD...` prints what the last word of a command line may become. The scripts
 * in scripts/completions/ only pass their shell's words here, and show the lines that come back.
 * Each line has a whole word, a tab, and what the word means. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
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

/* A word with a control character is skipped, since it would break the line or control the
 * terminal. */
static void suggest(Completion *completion, const char *word, const char *meaning) {
    if (text_starts_with(text_of(word), completion->typed) &&
        strcmp(word, printable_line(completion->arena, word)) == 0) {
        buffer_printf(&completion->lines, "%s%s\t%s\n", completion->start, word, meaning);
    }
}

static void suggest_all(Completion *completion, Strings words) {
    FOR_EACH(word, &words) {
        suggest(completion, *word, "");
    }
}

static void suggest_commands(Completion *completion) {
    for (const Example *row = command_summaries(completion->arena); row->line; row++) {
        suggest(completion, row->line, row->meaning);
    }
}

static void suggest_flags(Completion *completion, unsigned groups) {
    for (const Flag *flag = flags; flag->name; flag++) {
        if (flag->group & groups) {
            suggest(completion, flag->name, flag_help(completion->arena, flag));
        }
        if (flag->group & groups && flag->alias) {
            suggest(completion, flag->alias, flag_help(completion->arena, flag));
        }
    }
}

static void suggest_ids(Completion *completion) {
    Suite suite;
    /* The root is found even if its judge.json is at fault. */
    suite_find(completion->arena, &suite, &(Error){.arena = completion->arena});
    if (suite.root && completion->is_in_place) {
        suggest_all(completion, layout_ids(completion->arena, suite.root));
    }
}

/* Suggests every folder, and the files that `accepts` takes. If that is NULL, it suggests no files.
 */
static void suggest_paths(Completion *completion, NameFilter *accepts) {
    Arena *arena = completion->arena;
    const char *typed_name = path_name(completion->typed);
    const char *typed_folder = text_copy(arena, text_between(completion->typed, typed_name));
    const char *folder = typed_folder[0] ? path_expand_home(arena, typed_folder) : ".";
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
            suggest(completion, string_printf(arena, "%s%s/", typed_folder, *name), "");
        } else if (accepts && accepts(*name)) {
            suggest(completion, string_printf(arena, "%s%s", typed_folder, *name), "");
        }
    }
}

static bool is_any_name(const char *name) {
    return name[0] != '\0';
}

static unsigned groups_of(const Command *command) {
    return command ? command->flag_groups : FLAGS_GENERAL;
}

/* The name that help gives to a flag's value, such as DIR, says what to suggest. */
static void suggest_values(Completion *completion, const Flag *flag) {
    Text kind = text_of(flag->value);
    if (flag->choices) {
        if (flag_takes_a_language(flag)) {
            suite_find(completion->arena, &(Suite){0}, &(Error){.arena = completion->arena});
        }
        unsigned groups = groups_of(completion->options.command);
        suggest_all(completion, flag_choices(completion->arena, flag, groups));
    } else if (text_is(kind, "DIR")) {
        suggest_paths(completion, NULL);
    } else if (text_find(kind, "FILE") || text_find(kind, "PATH") || text_find(kind, ".")) {
        suggest_paths(completion, is_any_name);
    }
}

/* An operand's name in the usage line, such as "[ID...]", says what to suggest. */
static void suggest_operand(Completion *completion, Text operand) {
    if (text_find(operand, "COMMAND")) {
        suggest_commands(completion);
    } else if (text_find(operand, "ID")) {
        suggest_ids(completion);
    } else if (!text_find(operand, "ARGUMENT")) {
        suggest_paths(completion, text_find(operand, "FILE") ? layout_is_solver_name : is_any_name);
    }
}

static void suggest_operands(Completion *completion) {
    Text rest = text_of(completion->options.command->operands);
    size_t earlier = completion->options.words.count;
    size_t required = 0; /* the words that must come before the operand */
    size_t position = 0;
    for (Text operand; text_split(&rest, ' ', &operand); position++) {
        if (earlier >= required && (earlier <= position || text_find(operand, "..."))) {
            suggest_operand(completion, operand);
        }
        required += !text_starts_with(operand, "[");
    }
}

static void suggest_for_flag(Completion *completion) {
    const char *equals = strchr(completion->typed, '=');
    if (!equals) {
        suggest_flags(completion, groups_of(completion->options.command));
        return;
    }
    const Flag *flag =
        flag_named(text_between(completion->typed, equals), completion->options.command);
    completion->start = text_copy(completion->arena, text_between(completion->typed, equals + 1));
    completion->typed = equals + 1;
    if (flag) {
        suggest_values(completion, flag);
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
        completion.is_in_place &= chdir(path_expand_home(arena, *directory)) == 0;
    }
    if (end.awaited) {
        suggest_values(&completion, end.awaited);
    } else if (end.takes_flags && completion.typed[0] == '-') {
        suggest_for_flag(&completion);
    } else if (completion.options.command) {
        suggest_operands(&completion);
    } else {
        suggest_commands(&completion);
    }
    console_print(console, buffer_text(&completion.lines));
    return EXIT_ALL_WELL;
}

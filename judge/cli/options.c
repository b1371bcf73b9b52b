#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

#include "probe/stress/stress_run.h"
#include "value/number.h"

typedef struct OptionParser {
    Arena *arena;
    const Strings *arguments;
    size_t next;
    Options *options;
    const Command *command; /* known ahead, as flags may stand before it; or NULL */
    LIST_OF(const Flag *) given;
    LineEnd end;
    Error *error;
} OptionParser;

static bool refuse_unknown_flag(Text name, Error *error) {
    Strings names = {0};
    for (const Flag *flag = flags; flag->name; flag++) {
        LIST_PUSH(error->arena, &names, flag->name);
    }
    const char *nearest = strings_nearest(&names, name);
    for (const Flag *flag = flags; flag->name && !nearest; flag++) {
        if (name.size > 2 && text_equal(text_head(text_of(flag->name), name.size), name)) {
            nearest = flag->name;
        }
    }
    if (nearest) {
        return error_set(error, "unknown flag %.*s; did you mean %s?", TEXT_FORMAT(name), nearest);
    }
    return error_set(error, "unknown flag %.*s; `judge help COMMAND` lists the flags",
                     TEXT_FORMAT(name));
}

const Flag *flag_named(Text name, const Command *command) {
    const Flag *found = NULL;
    for (const Flag *flag = flags; flag->name; flag++) {
        bool is_named = text_is(name, flag->name) || (flag->alias && text_is(name, flag->alias));
        if (is_named && (!found || (command && flag->group & command->flag_groups))) {
            found = flag;
        }
    }
    return found;
}

static const char *usual_name(const Flag *flag) {
    return flag->alias ? flag->alias : flag->name;
}

/* Replaces `value` with the choice's own spelling. */
static bool match_choice(const Flag *flag, const char **value, Error *error) {
    Strings choices = flag->choices(error->arena);
    FOR_EACH(choice, &choices) {
        if (text_is_any_case(text_of(*value), *choice)) {
            *value = *choice;
            return true;
        }
    }
    const char *nearest = strings_nearest(&choices, text_of(*value));
    if (nearest) {
        return error_set(error, "%s cannot be \"%s\"; did you mean \"%s\"?", flag->name, *value,
                         nearest);
    }
    return error_set(error, "%s cannot be \"%s\"; it must be one of: %s", flag->name, *value,
                     strings_join(error->arena, &choices, ", "));
}

bool flag_takes_a_language(const Flag *flag) {
    return flag->choices == language_names;
}

bool options_check_language(Arena *arena, Options *options, Error *error) {
    return !options->language ||
           ((language_named(text_of(options->language)) || suite_find(arena, &(Suite){0}, error)) &&
            match_choice(flag_named(text_of("--language"), options->command), &options->language,
                         error));
}

static bool read_number(const Flag *flag, const char *value, int *number, Error *error) {
    char *end = NULL;
    long read = strtol(value, &end, 10);
    if (!is_digit(value[0]) || *end || read < 1 || read > flag->most) {
        return error_set(error, "%s %s takes a whole number from 1 to %d, not \"%s\"",
                         usual_name(flag), flag->value, flag->most, value);
    }
    *number = (int)read;
    return true;
}

static bool store(OptionParser *parser, const Flag *flag, const char *value) {
    void *field = (char *)parser->options + flag->field;
    switch (flag->kind) {
    case FLAG_SWITCH:
        *(bool *)field = true;
        break;
    case FLAG_NUMBER:
        return read_number(flag, value, field, parser->error);
    case FLAG_LIST:
        LIST_PUSH(parser->arena, (Strings *)field, value);
        break;
    case FLAG_SINGLE:
    case FLAG_STRING:
        if (flag->kind == FLAG_SINGLE && *(const char **)field) {
            return error_set(parser->error, "%s can be given only once", flag->name);
        }
        *(const char **)field = value;
        break;
    }
    return true;
}

static const char *take_argument(OptionParser *parser) {
    return parser->next < parser->arguments->count ? parser->arguments->items[parser->next++]
                                                   : NULL;
}

/* `value` is the one that was joined to the flag, or NULL. */
static bool apply(OptionParser *parser, const Flag *flag, const char *value) {
    if (flag->kind == FLAG_SWITCH && value) {
        return error_set(parser->error, "%s takes no value", flag->name);
    }
    if (flag->kind != FLAG_SWITCH) {
        value = value ? value : take_argument(parser);
        parser->end.awaited = value ? NULL : flag;
        if (!value || !value[0]) {
            return error_set(parser->error, "%s needs a value: %s %s", usual_name(flag),
                             usual_name(flag), flag->value);
        }
        if (flag->choices && !flag_takes_a_language(flag) &&
            !match_choice(flag, &value, parser->error)) {
            return false;
        }
    }
    LIST_PUSH(parser->arena, &parser->given, flag);
    if (flag->is_kept) {
        STRINGS_ADD(parser->arena, &parser->options->kept, flag->name, value);
    }
    return store(parser, flag, value);
}

static bool parse_long_flag(OptionParser *parser, const char *word) {
    const char *equals = strchr(word, '=');
    Text name = equals ? text_between(word, equals) : text_of(word);
    const Flag *flag = flag_named(name, parser->command);
    return flag ? apply(parser, flag, equals ? equals + 1 : NULL)
                : refuse_unknown_flag(name, parser->error);
}

static bool parse_short_flags(OptionParser *parser, const char *word) {
    for (const char *letter = word + 1; *letter; letter++) {
        const Flag *flag = flag_named((Text){(const char[]){'-', *letter}, 2}, parser->command);
        if (!flag) {
            return refuse_unknown_flag(text_of(word), parser->error);
        }
        if (flag->kind != FLAG_SWITCH) {
            const char *joined = letter + 1 + (letter[1] == '=');
            return apply(parser, flag, letter[1] ? joined : NULL);
        }
        if (!apply(parser, flag, NULL)) {
            return false;
        }
    }
    return true;
}

static bool parse_word(OptionParser *parser, const char *word) {
    Options *options = parser->options;
    if (!options->command) {
        options->command = command_named(word, parser->error);
        return options->command != NULL;
    }
    if (!options->command->operands) {
        return error_set(parser->error, "`judge %s` takes only flags, but was given \"%s\"",
                         options->command->name, word);
    }
    LIST_PUSH(parser->arena, &options->words, word);
    return true;
}

static bool parse_argument(OptionParser *parser, const char *word) {
    const Command *command = parser->options->command;
    bool is_negative_number = word[0] == '-' && (is_digit(word[1]) || word[1] == '.') && command &&
                              text_find(text_of(command->operands), "ARGUMENT");
    if (word[0] != '-' || word[1] == '\0' || is_negative_number) {
        return parse_word(parser, word);
    }
    return word[1] == '-' ? parse_long_flag(parser, word) : parse_short_flags(parser, word);
}

/* This runs after parsing, because the command, which may narrow the choices, can follow the flag.
 */
static bool check_choice(const OptionParser *parser, const Flag *flag) {
    const Command *command = parser->options->command;
    const char *value = *(const char **)((char *)parser->options + flag->field);
    Strings choices = flag_choices(parser->arena, flag, command->flag_groups);
    return strings_contain(&choices, value) ||
           error_set(parser->error, "`judge %s` has no %s %s; it must be one of: %s", command->name,
                     flag->name, value, strings_join(parser->arena, &choices, ", "));
}

static bool check_flags(const OptionParser *parser) {
    const Command *command = parser->options->command;
    FOR_EACH(flag, &parser->given) {
        if (command && !((*flag)->group & command->flag_groups)) {
            return error_set(parser->error, "%s does not apply to `judge %s`", usual_name(*flag),
                             command->name);
        }
        if (command && (*flag)->choices && !flag_takes_a_language(*flag) &&
            !check_choice(parser, *flag)) {
            return false;
        }
    }
    if (parser->options->verbose && parser->options->quiet) {
        return error_set(parser->error, "-v and -q contradict each other; give one of them");
    }
    return true;
}

static bool parse_all(OptionParser *parser) {
    *parser->options = (Options){.program = take_argument(parser)};
    parser->end.takes_flags = true;
    for (const char *word = take_argument(parser); word; word = take_argument(parser)) {
        bool takes_flags = parser->end.takes_flags;
        if (takes_flags && strcmp(word, "--") == 0) {
            parser->end.takes_flags = false;
        } else if (!(takes_flags ? parse_argument(parser, word) : parse_word(parser, word))) {
            return false;
        }
    }
    return check_flags(parser);
}

/* A first pass finds the command, which decides what a flag's name means. */
static OptionParser make_parser(Arena *arena, const Strings *arguments, Options *options,
                                Error *error) {
    OptionParser parser = {
        .arena = arena, .arguments = arguments, .options = options, .error = error};
    OptionParser first = parser;
    first.error = &(Error){.arena = arena};
    parse_all(&first);
    parser.command = options->command;
    return parser;
}

bool options_parse(Arena *arena, const Strings *arguments, Options *options, Error *error) {
    OptionParser parser = make_parser(arena, arguments, options, error);
    return parse_all(&parser);
}

LineEnd options_parse_start(Arena *arena, const Strings *arguments, Options *options) {
    Error ignored = {.arena = arena};
    OptionParser parser = make_parser(arena, arguments, options, &ignored);
    parse_all(&parser);
    return parser.end;
}

#define LARGEST_SEED INT64_C(999999999999999)

EngineOptions engine_options(const Options *options) {
    Mode named_mode = text_is(text_of(options->mode), "program") ? MODE_PROGRAM : MODE_FUNCTION;
    return (EngineOptions){
        .workers = options->workers,
        .case_glob = options->case_glob,
        .overrides.time_limit_ms = options->time_limit_ms,
        .overrides.memory_limit_mb = options->memory_limit_mb,
        .overrides.signature = options->signature,
        .overrides.mode = options->mode ? named_mode : MODE_GUESS,
        .fail_fast = options->fail_fast,
        .fresh = options->fresh,
        .no_sandbox = options->no_sandbox,
        .debug = options->debug,
        .skip_missing = options->skip_missing,
    };
}

bool options_seed(const Options *options, uint64_t *seed, Error *error) {
    Text written = text_of(options->seed);
    int64_t number = (int64_t)*seed;
    if (written.size && (!number_is_decimal(written) || !number_to_integer(written, &number) ||
                         number < 0 || number > LARGEST_SEED)) {
        return error_set(error, "--seed N takes a whole number of up to 15 digits, not \"%s\"",
                         written.data);
    }
    *seed = (uint64_t)number;
    return true;
}

size_t options_input_count(const Options *options) {
    return options->count ? (size_t)options->count : DEFAULT_STRESS_COUNT;
}

TextReport options_text_report(const Console *console, const Options *options) {
    Verbosity unless_quiet = options->verbose ? VERBOSITY_VERBOSE : VERBOSITY_NORMAL;
    return (TextReport){console->out, .verbosity = options->quiet ? VERBOSITY_QUIET : unless_quiet};
}

const Format *options_format(const Options *options) {
    return format_named(options->format ? options->format : "text");
}

bool options_want_json(const Options *options) {
    return text_is(text_of(options->format), "json");
}

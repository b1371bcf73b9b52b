/* Sets the keys that describe a problem's inputs: "constraints", and for a program "input_format"
 * and "case_format". The statement's list of constraints is completed from its prose, which is
 * where the names in that list are often defined. All of this is checked against the examples, and
 * nothing is kept that one of them contradicts. */
#include <string.h>
#include <sys/param.h>

#include "import/statement/statement.h"
#include "import/text_search.h"
#include "inputs/constraints.h"
#include "inputs/parse/promises.h"
#include "value/json.h"

enum {
    MOST_ADDED_LINES = 20
};

typedef struct InputKeys {
    Arena *arena;
    const Statement *statement;
    InputLayout layout; /* has no lines for a function */
    Texts inputs;       /* of the examples */
    Strings lines;
} InputKeys;

static const Constraints *parse(const InputKeys *keys, const Strings *lines, Error *error) {
    const Statement *statement = keys->statement;
    return keys->layout.lines.count
               ? constraints_parse_layout(keys->arena, &keys->layout, lines, error)
               : constraints_parse(keys->arena, &statement->signatures,
                                   statement->kind == EXAMPLE_DESIGN, lines, error);
}

/* Returns why an example does not obey the constraints, or NULL. */
static const char *find_violation(const InputKeys *keys, const Constraints *constraints) {
    for (size_t i = 0; i < keys->inputs.count; i++) {
        Violation violation;
        if (!constraints_check(keys->arena, constraints, keys->inputs.items[i], &violation)) {
            return string_printf(keys->arena, "in example %zu, %s",
                                 keys->statement->examples.items[i].number, violation.message);
        }
    }
    return NULL;
}

/* Returns why the lines cannot all be kept, or NULL. */
static const char *find_conflict(const InputKeys *keys, const Strings *lines) {
    const Constraints *constraints = parse(keys, lines, &(Error){.arena = keys->arena});
    if (!constraints) {
        return keys->layout.lines.count ? "it contradicts the other lines or the format"
                                        : "it contradicts the other lines or the signature";
    }
    const char *violation = find_violation(keys, constraints);
    return violation ? string_printf(keys->arena, "%s, so one of the two has a mistake", violation)
                     : NULL;
}

/* Returns whether it kept them all. */
static bool keep_sound_lines(InputKeys *keys) {
    Strings all = keys->lines;
    bool all_hold = !find_conflict(keys, &all);
    keys->lines = (Strings){0};
    FOR_EACH(line, &all) {
        LIST_PUSH(keys->arena, &keys->lines, *line);
        const char *why = all_hold ? NULL : find_conflict(keys, &keys->lines);
        if (why) {
            keys->lines.count--;
            draft_note(keys->statement->draft, "left out the constraint \"%s\": %s", *line, why);
        }
    }
    return keys->lines.count == all.count;
}

/* Counts what the lines leave open. Returns SIZE_MAX if they cannot be kept. */
static size_t count_gaps(const InputKeys *keys, const Strings *lines) {
    const Constraints *constraints = parse(keys, lines, &(Error){.arena = keys->arena});
    if (!constraints || find_violation(keys, constraints)) {
        return SIZE_MAX;
    }
    const ConstraintGaps *gaps = constraints_gaps(constraints);
    return gaps->unread.count + gaps->guesses.count + gaps->defaulted.count;
}

/* Adds the lines if that closes a gap. With `is_promise`, it is enough that they are understood. */
static void try_adding(InputKeys *keys, Strings added, bool is_promise) {
    Strings lines = STRINGS_FROM(keys->arena, line, &keys->lines, *line);
    FOR_EACH(line, &added) {
        strings_add_once(keys->arena, &lines, *line);
    }
    if (lines.count > keys->statement->constraints.count + MOST_ADDED_LINES ||
        lines.count == keys->lines.count) {
        return;
    }
    size_t gaps = count_gaps(keys, &lines);
    const Constraints *constraints =
        gaps == SIZE_MAX ? NULL : parse(keys, &lines, &(Error){.arena = keys->arena});
    if (constraints && gaps + !is_promise <= count_gaps(keys, &keys->lines) &&
        !LIST_ANY(line, &added, strings_contain(&constraints_gaps(constraints)->unread, *line))) {
        keys->lines = lines;
    }
}

/* Definitions in the prose. */

#define NAME "([A-Za-z][A-Za-z0-9_]*)"
#define SIZE "([a-z]|[a-z] [-+] 1|2 ?\\*? ?[a-z])"
#define ADJECTIVES "( [a-z0-9-]+){0,3}"

/* Each form has a line or two, in which `\1` stands for a group. A definition that only gives a
 * name is of use only if some constraint needs that name. */
static const struct {
    const char *pattern;
    const char *lines[2];
} definitions[] = {
    {NAME "(\\[[ij]\\])? ==? [[(]([A-Za-z][A-Za-z0-9_]*(, ?[A-Za-z][A-Za-z0-9_]*)+)[])]",
     {"\\1\\2 = [\\3]"}},
    {NAME "(,| is)? (of|with) (length|size) " SIZE "([,.]| [a-z]{2}|$)", {"\\1.length == \\5"}},
    {"array of " SIZE ADJECTIVES " (integers|strings|numbers) " NAME, {"\\4.length == \\1"}},
    {"\\b([a-z]) [x*] ([a-z])" ADJECTIVES " (matrix|grid|board|array),? " NAME,
     {"\\5.length == \\1", "\\5[i].length == \\2"}},
    {"\\b([a-z]) [x*] ([a-z])" ADJECTIVES " (matrix|grid|board)\\b",
     {"\\4.length == \\1", "\\4[i].length == \\2"}},
    {NAME " of size ([a-z]) [x*] ([a-z])\\b", {"\\1.length == \\2", "\\1[i].length == \\3"}},
    {"list of length ([a-z])\\b", {"the number of nodes is \\1"}},
    {"(given |^|- )an? (weighted |undirected )*tree with|\\bforms? a tree\\b",
     {"The graph is a tree."}},
    {"given an? (weighted |connected |undirected )*simple (weighted |connected |undirected )*graph",
     {"The graph is simple."}},
    {"\\b(root) of an? (valid )?binary search tree", {"\\1 is a binary search tree."}},
};

static const char *fill_in(Arena *arena, const char *form, const RegexMatch *match) {
    Buffer line = {.arena = arena};
    for (; *form; form++) {
        buffer_add(&line, *form == '\\' ? match->groups[*++form - '0'] : (Text){form, 1});
    }
    return buffer_string(&line);
}

static bool is_parameter(const InputKeys *keys, Text name) {
    return LIST_ANY(signature, &keys->statement->signatures,
                    LIST_ANY(each, &signature->parameters, text_is(name, each->name)));
}

static void add_definitions(InputKeys *keys, const char *sentence) {
    FOR_EACH_ROW(definition, definitions) {
        RegexMatch match;
        for (const char *rest = sentence; regex_capture(rest, definition->pattern, &match);
             rest = text_end(match.groups[0])) {
            Strings lines = STRINGS_OF(
                keys->arena, fill_in(keys->arena, definition->lines[0], &match),
                definition->lines[1] ? fill_in(keys->arena, definition->lines[1], &match) : NULL);
            /* The statement's own list may have the sentence in other words. */
            Text claim = text_until(text_past(text_of(lines.items[0]), " is "), ".");
            if (text_ends_with(text_of(lines.items[0]), ".") &&
                LIST_ANY(line, &keys->lines,
                         text_find(text_of(*line), text_copy(keys->arena, claim)))) {
                continue;
            }
            /* A sentence, or a length that is a parameter, is a promise whether or not it is
             * needed. */
            try_adding(keys, lines,
                       text_ends_with(text_of(lines.items[0]), ".") ||
                           is_parameter(
                               keys, text_leading_word(text_past(text_of(lines.items[0]), "== "))));
        }
    }
}

/* Names that a statement gets wrong. */

/* Replaces a name wherever it is a whole word. */
static const char *renamed(Arena *arena, const char *line, Text name, const char *replacement) {
    Buffer result = {.arena = arena};
    for (Text rest = text_of(line); rest.size;) {
        Text word = text_leading_word(rest);
        word = word.size ? word : text_head(rest, 1);
        buffer_add(&result, text_equal(word, name) ? text_of(replacement) : word);
        rest = text_skip(rest, word.size);
    }
    return buffer_string(&result);
}

/* Returns the parameter that a word is a slip for, or NULL: one that is spelled nearly the same,
 * one of which it is a start or an extension, or for an array the only one that no line mentions.
 */
static const char *meant_parameter(const InputKeys *keys, Text word, bool is_array) {
    Arena *arena = keys->arena;
    Strings all = {0};
    Strings unmentioned = {0};
    FOR_EACH(signature, &keys->statement->signatures) {
        FOR_EACH(parameter, &signature->parameters) {
            strings_add_once(arena, &all, parameter->name);
            if (LIST_ALL(line, &keys->lines,
                         !strcmp(*line, renamed(arena, *line, text_of(parameter->name), "")))) {
                strings_add_once(arena, &unmentioned, parameter->name);
            }
        }
    }
    const char **alike = LIST_FIND(name, is_array ? &all : &unmentioned,
                                   text_starts_with(word, *name) ||
                                       text_starts_with(text_of(*name), text_copy(arena, word)));
    const char *near = word.size > 3 && is_array ? strings_nearest(&all, word) : NULL;
    if (near || alike) {
        return near ? near : *alike;
    }
    return is_array && unmentioned.count == 1 ? unmentioned.items[0] : NULL;
}

/* Corrects the names in a comparison that is not understood, if that closes a gap. */
static void correct_names(InputKeys *keys, const char *line) {
    Arena *arena = keys->arena;
    Strings lines = keys->lines;
    Strings changes = {0};
    RegexMatch match;
    for (; regex_capture(line, "(^|[<=] )([A-Za-z]{2,})(\\[|\\.length| <|$)", &match);
         line = text_end(match.groups[2])) {
        Text word = match.groups[2];
        const char *meant =
            is_parameter(keys, word)
                ? NULL
                : meant_parameter(keys, word, text_starts_with_any(match.groups[3], "[|."));
        if (meant) {
            Strings before = lines;
            lines = STRINGS_FROM(arena, each, &before, renamed(arena, *each, word, meant));
            strings_printf(arena, &changes, "%.*s as %s", TEXT_FORMAT(word), meant);
        }
    }
    if (changes.count && count_gaps(keys, &lines) < count_gaps(keys, &keys->lines)) {
        keys->lines = lines;
        draft_note(keys->statement->draft,
                   "the constraints use names that the input does not have, and read %s",
                   strings_join(arena, &changes, ", "));
    }
}

static void complete_from_prose(InputKeys *keys) {
    Error ignored = {.arena = keys->arena};
    Strings unread = constraints_gaps(parse(keys, &keys->lines, &ignored))->unread;
    FOR_EACH(line, &unread) {
        correct_names(keys, *line);
    }
    Strings promises = promises_in_prose(keys->arena, parse(keys, &keys->lines, &ignored),
                                         &keys->lines, keys->statement->draft->statement);
    FOR_EACH(promise, &promises) {
        try_adding(keys,
                   STRINGS_OF(keys->arena, text_replace(keys->arena, text_of(*promise), "`", "")),
                   true);
    }
}

/* A program's format. */

/* Reads the section "Input". Its first run of lines that are not prose is the format, and the
 * second is that of a test. */
static void find_format(InputKeys *keys) {
    const StatementLines *lines = &keys->statement->description;
    size_t start = LINES_NEXT(line, lines, 0,
                              label_of_line(line).kind == LABEL_INPUT ||
                                  label_of_line(line).kind == LABEL_FORMAT);
    StatementLines section = lines_between(lines, MIN(start + 1, lines->count),
                                           label_next(lines, MIN(start + 1, lines->count)));
    bool has_code = LIST_ANY(line, &section, line->kind == LINE_CODE);
    Strings *block = &keys->layout.lines;
    FOR_EACH(line, &section) {
        const char *text = text_copy(keys->arena, text_trim(line->text));
        bool is_prose =
            has_code
                ? line->kind != LINE_CODE
                : regex_matches(text, "(^| )[a-z]{2,} [a-z]{2,} [a-z]{2,}|[a-z]{2}[.:]$|。|：");
        if (!is_prose && *text && !line_is_copy_button(line)) {
            LIST_PUSH(keys->arena, block, text_replace(keys->arena, text_of(text), "$", ""));
        } else if (is_prose && block->count) {
            if (block == &keys->layout.test_lines ||
                !LIST_ANY(each, block, layout_line_is_test(*each))) {
                return;
            }
            block = &keys->layout.test_lines;
        }
    }
}

/* Sets the format's keys if the statement has one that reads every example exactly. */
static bool take_format(InputKeys *keys) {
    Draft *draft = keys->statement->draft;
    Error error = {.arena = keys->arena, .cause = "the statement does not lay it out"};
    find_format(keys);
    const Constraints *constraints =
        keys->layout.lines.count ? parse(keys, &keys->lines, &error) : NULL;
    const char *why = constraints ? find_violation(keys, constraints) : error.cause;
    /* A line such as "S consists of digits" may be needed to read the examples. */
    if (why && constraints && !find_conflict(keys, &keys->statement->constraints)) {
        why = NULL;
    }
    if (why) {
        draft_note(draft,
                   "the input's format was not taken, as %s. For `judge stress` and `judge "
                   "generate`, add it to problem.json "
                   "with its constraints, as in " INPUT_FORMAT_EXAMPLE,
                   why);
        return false;
    }
    draft_set_strings(draft, "input_format", &keys->layout.lines);
    if (keys->layout.test_lines.count) {
        draft_set_strings(draft, "case_format", &keys->layout.test_lines);
    }
    return true;
}

void statement_set_input_keys(const Statement *statement) {
    InputKeys keys = {statement->arena, .statement = statement};
    FOR_EACH(example, &statement->examples) {
        Text input = example_input(statement, example);
        LIST_PUSH(keys.arena, &keys.inputs,
                  statement->kind == EXAMPLE_TEXT ? json_decode_string(keys.arena, input) : input);
    }
    keys.layout.samples = keys.inputs;
    if (statement->signatures.count ? !parse(&keys, &keys.lines, &(Error){.arena = keys.arena})
                                    : !take_format(&keys)) {
        return;
    }
    /* Without its definitions, a line may be misread and seem to contradict an example. */
    strings_add_all(keys.arena, &keys.lines, &statement->constraints);
    FOR_EACH(sentence, &statement->sentences) {
        if (keys.lines.count) {
            add_definitions(&keys, text_replace(keys.arena, text_of(*sentence), "$", ""));
        }
    }
    if (keep_sound_lines(&keys) && keys.lines.count) {
        complete_from_prose(&keys);
    }
    if (keys.lines.count) {
        draft_set_strings(statement->draft, "constraints", &keys.lines);
    }
}

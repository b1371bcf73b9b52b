/* Turns a statement's list of constraints into the "constraints" of problem.json.
 *
 * Copying from a web page flattens superscripts, so that 10^5 arrives as 105. The first half of
 * this file puts those exponents back. The second makes each line plain, and keeps those that agree
 * with each other and with the examples. */
#include <ctype.h>
#include <string.h>

#include "import/statement/characters.h"
#include "import/statement/statement.h"
#include "import/statement/statement_markdown.h"
#include "import/text_search.h"
#include "inputs/constraints.h"

enum {
    MOST_LINES = 100,
    LONGEST_LINE = 600,
};

/* The ways to write a power. A text that has one has had none flattened. */
#define POWER_MARKS "10^|2^|10 ^|10**|10²|10³|10⁰|10⁴|10⁵|10⁶|10⁷|10⁸|10⁹|10⁺|10⁻|10ⁿ"

/* The flattened powers of two that bounds use. Others, such as 210, are more likely to be
 * numbers. */
#define POWERS_OF_TWO "215 216 230 231 232 253 263 264"

/* These rewrite the Korean phrases of the site Programmers as comparisons. `\1` stands for a
 * group. */
#define KOREAN_NAME "([A-Za-z_][][A-Za-z_0-9.]*)"
#define KOREAN_NUMBER "(-?[0-9][0-9,^]*)"

static const char *const rewordings[][2] = {
    {"^(.*)의 (길이|크기|원소의 개수)(.*)$", "\\1.length\\3"},
    {"^(.*)의 (모든 |각 )?원소( ≤.*| <.*|는.*)$", "\\1[i]\\3"},
    {KOREAN_NAME " ?(은|는) " KOREAN_NUMBER " ?이상,? " KOREAN_NUMBER
                 " ?이하(입니다|(의|인) (자연수|정수)입니다)\\.?$",
     "\\3 <= \\1 <= \\4"},
};

static bool states_a_bound(Text line) {
    return text_contains_any(line, "<|>|≤|≥|range|t most|between|exceed");
}

/* Whether the digits could be 10^2 to 10^18, flattened. */
static bool is_power_of_ten(Text number) {
    const char *digits = number.data;
    return text_starts_with(number, "10") &&
           ((number.size == 3 && digits[2] >= '2') ||
            (number.size == 4 && digits[2] == '1' && digits[3] <= '8'));
}

static bool is_followed_by(Text after, char sign, char digit) {
    after = text_trim(text_head(after, strlen(" + 70")));
    Text term = text_trim(text_skip(after, 1));
    return after.size && after.data[0] == sign && term.size && term.data[0] == digit &&
           (term.size == 1 || !is_digit(term.data[1]));
}

/* Returns how many of the digits are the base of a power, or 0 if they are a plain number. */
static size_t base_size(Text number, Text after, bool is_bound, bool is_about_error) {
    bool goes_on = after.size > 1 && strchr(".,", after.data[0]) && is_digit(after.data[1]);
    if (goes_on) {
        return 0;
    }
    if (is_power_of_ten(number) && (is_bound || is_followed_by(after, '+', '7'))) {
        return 2;
    }
    if (text_is_one_of(number, POWERS_OF_TWO) && (is_bound || is_followed_by(after, '-', '1'))) {
        return 1;
    }
    bool is_small = after.size > 1 && after.data[0] == '-' && is_digit(after.data[1]);
    return is_about_error && is_small && text_is(number, "10") ? 2 : 0;
}

/* Takes a name, a number with its fraction or thousands separators, or else one byte. */
static Text take_word(Text *rest) {
    size_t size = 0;
    while (size < rest->size && (isalnum((unsigned char)rest->data[size]) ||
                                 (size && size + 1 < rest->size && strchr(".,", rest->data[size]) &&
                                  is_digit(rest->data[size + 1])))) {
        size++;
    }
    Text word = text_head(*rest, size ? size : 1);
    *rest = text_skip(*rest, word.size);
    return word;
}

/* Puts back the `^` of 109 + 7, 231 - 1 and 10-5, and in a bound also that of any 105. `guesses`
 * gets "105 as 10^5" for each. */
static Text restore_in_line(Arena *arena, Text line, bool is_bound, Strings *guesses) {
    bool is_about_error = text_contains_any(line, "within|error|differ");
    Buffer restored = {.arena = arena};
    while (line.size) {
        if (text_move_quoted(&line, &restored)) {
            continue;
        }
        Text word = take_word(&line);
        bool is_number = is_digit(text_end(word)[-1]);
        size_t base = is_number ? base_size(word, line, is_bound, is_about_error) : 0;
        if (base == 0) {
            buffer_add(&restored, word);
            continue;
        }
        if (base == word.size) {
            line = text_skip(line, 1);
            word = text_between(word.data, text_end(take_word(&line)));
        }
        const char *power = string_printf(arena, "%.*s^%.*s", TEXT_FORMAT(text_head(word, base)),
                                          TEXT_FORMAT(text_skip(word, base)));
        buffer_add_string(&restored, power);
        strings_add_once(arena, guesses,
                         string_printf(arena, "%.*s as %s", TEXT_FORMAT(word), power));
    }
    return text_of(buffer_string(&restored));
}

static void restore_in_lines(Arena *arena, const StatementLines *lines, bool are_constraints,
                             Strings *guesses) {
    FOR_EACH(line, lines) {
        bool has_bound = are_constraints || text_find(line->text, "<=");
        line->text = restore_in_line(arena, line->text, has_bound, guesses);
        line->markdown = markdown_escape(arena, text_trim(line->text));
    }
}

static void restore_exponents(Statement *statement) {
    Arena *arena = statement->arena;
    if (!statement->is_plain ||
        text_contains_any(lines_join(arena, &statement->body), POWER_MARKS)) {
        return;
    }
    Strings guesses = {0};
    if (statement->description.count < statement->body.count) {
        restore_in_lines(arena, &statement->description, false, &guesses);
    }
    restore_in_lines(arena, &statement->constraint_lines, true, &guesses);
    if (guesses.count) {
        draft_note(statement->draft, "guessed that the paste flattened exponents, and read %s",
                   strings_join(arena, &guesses, ", "));
    }
}

static const char *reworded(Arena *arena, const char *line, const char *pattern, const char *form) {
    RegexMatch match;
    if (!regex_capture(line, pattern, &match)) {
        return line;
    }
    Buffer result = {.arena = arena};
    for (; *form; form++) {
        buffer_add(&result, *form == '\\' ? match.groups[*++form - '0'] : (Text){form, 1});
    }
    return buffer_string(&result);
}

/* Returns the line without its label or bullet, and with plain punctuation. */
static const char *plain_constraint(Arena *arena, Text text) {
    Label label = label_of(text);
    text = text_trim(label.kind == LABEL_CONSTRAINTS ? label.rest : text);
    for (Text bullets = text_of("- |* |• |· |◦ "), bullet; text_split(&bullets, '|', &bullet);) {
        text = text_skip(text, text_equal(text_head(text, bullet.size), bullet) ? bullet.size : 0);
    }
    /* TeX writes 100,000 as 100\,000. */
    text = markdown_unescape_formulas(arena, text);
    const char *line = characters_plain_punctuation(arena, text).data;
    bool is_korean = strstr(line, "의") || strstr(line, "이상");
    for (size_t i = 0; is_korean && i < COUNT_OF(rewordings); i++) {
        bool may_apply =
            i + 1 == COUNT_OF(rewordings) || states_a_bound(text) || strstr(line, "이상");
        line = may_apply ? reworded(arena, line, rewordings[i][0], rewordings[i][1]) : line;
    }
    return is_korean && !states_a_bound(text_of(line)) ? text_copy(arena, text) : line;
}

void statement_read_constraints(Statement *statement) {
    if (statement->examples.count) {
        restore_exponents(statement);
    }
    FOR_EACH(line, &statement->constraint_lines) {
        if (line_is_blank(line)) {
            continue;
        }
        if (statement->constraints.count == MOST_LINES || line->text.size > LONGEST_LINE) {
            draft_note(statement->draft,
                       "constraints past %d lines, or of over %d bytes, are only in statement.md",
                       MOST_LINES, LONGEST_LINE);
        } else {
            strings_add_once(statement->arena, &statement->constraints,
                             plain_constraint(statement->arena, line->text));
        }
    }
}

void statement_widen_integers(Statement *statement) {
    Arena *arena = statement->arena;
    Signature *signature = statement->signatures.items;
    Signature wide = {.name = signature->name, .result = signature->result};
    LIST_ADD_ALL(arena, &wide.parameters, &signature->parameters);
    FOR_EACH(parameter, &wide.parameters) {
        parameter->type.base = parameter->type.base == TYPE_INT ? TYPE_LONG : parameter->type.base;
    }
    Signatures signatures = {&wide, 1};
    const Constraints *constraints = constraints_parse(
        arena, &signatures, false, &statement->constraints, &(Error){.arena = arena});
    FOR_EACH(parameter, &signature->parameters) {
        if (constraints && parameter->type.base == TYPE_INT &&
            constraints_need_long(constraints, parameter->name)) {
            parameter->type.base = TYPE_LONG;
        }
    }
}

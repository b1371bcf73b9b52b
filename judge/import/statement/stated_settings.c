/* Reads what a statement says about judging, other than order: the tolerance for real numbers, and
 * for a program its time and memory limits, and whether letter case and white space count. */
#include <string.h>

#include "import/statement/statement.h"
#include "import/text_search.h"
#include "suite/problem.h"
#include "value/number.h"

#define ANY_CASE                                                                                   \
    "\\bin any (letter )?case *\\(|(output|print).* in any (letter "                               \
    ")?case|(output|answer|judge|checker|print).*case[ -]insensitive"
#define SURELY_ABOUT_ERROR "(absolute|relative) (error|difference|tolerance)|오차|誤差|误差"
#define ABOUT_ERROR                                                                                \
    SURELY_ABOUT_ERROR                                                                             \
    "|相差|tolerance|precision|(answer|output|result|solution|accept|correct).*"                 \
    "(within|error|differ|accura)|(within|error|differ).*(answer|accept|correct|pass)"
#define RELATIVE_ERROR "\\brelative|percent|%|max ?\\( ?1|상대|相対|相对"
#define POWER                                                                                      \
    "\\b(([1-9]) ?(\\*|x|×|·|\\\\cdot|\\\\times) ?)?(10 ?\\^ ?[({]? ?|10\\*\\*)- "               \
    "?([1-9][0-9]?)\\b"
#define DECIMAL "\\b(0\\.0+[1-9]|[1-9]e-[1-9][0-9]?)\\b"
#define PLACES                                                                                     \
    "(accurate|correct|precise|precision|accuracy) (to|up to|of) (at least )?([1-9]) "             \
    "(decimal|digits after)"

/* The headings of Codeforces and AtCoder, whose judges read an output as words. */
#define TOKEN_JUDGES "time limit per test|time limit: .* / memory limit|実行時間制限"

/* Rewrites each negative power as 10^-N, however the paste has left it. */
static const char *with_plain_powers(Arena *arena, const char *sentence) {
    static const char *const powers[] = {"⁻¹", "⁻²", "⁻³", "⁻⁴", "⁻⁵", "⁻⁶", "⁻⁷", "⁻⁸", "⁻⁹"};
    const char *plain = text_replace(arena, text_of(sentence), "−", "-");
    for (size_t i = 0; i < COUNT_OF(powers) && strstr(plain, "⁻"); i++) {
        plain =
            text_replace(arena, text_of(plain), powers[i], string_printf(arena, "^-%zu", i + 1));
    }
    if (strstr(plain, "-") && regex_matches(plain, SURELY_ABOUT_ERROR "|\\banswers? within")) {
        plain = text_replace(arena, text_of(plain), "10 -", "10^-");
        plain = text_replace(arena, text_of(plain), "10-", "10^-");
    }
    return plain;
}

/* Returns the error that one of the sentences allows, as a JSON number, or NULL. */
static const char *find_tolerance(Arena *arena, const Strings *sentences) {
    RegexMatch match;
    if (sentences_capture(*sentences, POWER, &match)) {
        Text factor = match.groups[2].size ? match.groups[2] : text_of("1");
        return string_printf(arena, "%.*se-%.*s", TEXT_FORMAT(factor),
                             TEXT_FORMAT(match.groups[5]));
    }
    if (sentences_capture(*sentences, DECIMAL, &match)) {
        return text_copy(arena, match.groups[1]);
    }
    return NULL;
}

/* Sites print a function's real answer to five decimals, whatever error they allow. */
static bool has_rounded_answers(const Statement *statement) {
    return LIST_ANY(
        example, &statement->examples,
        statement->kind != EXAMPLE_TEXT &&
            regex_matches(text_copy(statement->arena, example->expected), "\\.[0-9]{4}[1-9]\\b"));
}

/* An absolute tolerance is below 1, so it cannot confuse two integers. A relative one could, so a
 * program or a class, which may give counts beside its real numbers, also gets "exact_integers". */
static void set_tolerance(const Statement *statement, const char *tolerance, bool is_relative) {
    if (number_to_double(text_of(tolerance)) < 1e-5 && has_rounded_answers(statement)) {
        draft_note(statement->draft,
                   "the examples are rounded to five decimals, so \"tolerance\" is 1e-5, not %s",
                   tolerance);
        tolerance = "1e-5";
    }
    draft_set_json(statement->draft, "tolerance", tolerance);
    if (!is_relative) {
        draft_set_json(statement->draft, "relative_error", "false");
    } else if (statement->kind != EXAMPLE_CALL) {
        draft_set_json(statement->draft, "exact_integers", "true");
    }
}

static void apply_tolerance(const Statement *statement, const Strings *all) {
    Arena *arena = statement->arena;
    Strings about_error = {0};
    RegexMatch match;
    for (Strings rest = *all;
         sentences_take(&rest, ABOUT_ERROR, "^(input|explanation):", &match);) {
        LIST_PUSH(arena, &about_error, with_plain_powers(arena, match.sentence));
    }
    const char *tolerance = find_tolerance(arena, &about_error);
    if (!tolerance && sentences_capture(*all, PLACES, &match)) {
        tolerance = string_printf(arena, "1e-%.*s", TEXT_FORMAT(match.groups[4]));
    }
    if (tolerance) {
        set_tolerance(statement, tolerance, sentences_have(&about_error, RELATIVE_ERROR));
    } else if (statement->kind == EXAMPLE_TEXT &&
               LIST_ANY(example, &statement->examples, text_find(example->expected, ".")) &&
               sentences_capture(*all, SURELY_ABOUT_ERROR, &match)) {
        statement_allow_several_answers(statement, match.sentence);
        draft_note(statement->draft,
                   "no tolerance could be read: set \"tolerance\" in place of \"several_answers\"");
    }
}

/* Returns the first amount of `unit` near `heading`, or 0. It may stand on a later line, as in a
 * table. */
static double amount_after(const Statement *statement, const char *heading, const char *unit) {
    Buffer opening = {.arena = statement->arena};
    FOR_EACH(sentence, &statement->sentences) {
        if (opening.size || strcasestr(*sentence, heading)) {
            buffer_printf(&opening, "%s ", *sentence);
        }
        if (opening.size > 200) {
            break;
        }
    }
    const char *pattern = string_printf(statement->arena, "([0-9]+(\\.[0-9]+)?) ?(%s)", unit);
    RegexMatch match;
    return regex_capture(buffer_string(&opening), pattern, &match)
               ? number_to_double(match.groups[1])
               : 0;
}

static void apply_limits(const Statement *statement) {
    static const char *const headings[][2] = {
        {"time limit", "memory limit"}, {"시간 제한", "메모리 제한"}, {"時間制限", "メモリ制限"}};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        double seconds = amount_after(statement, headings[i][0], "sec|s\\b|초");
        double megabytes = amount_after(statement, headings[i][1], "megabyte|mi?b\\b");
        if (seconds > 0) {
            draft_set_limit(statement->draft, "time_limit_ms", seconds * 1000,
                            LARGEST_TIME_LIMIT_MS);
        }
        if (megabytes > 0) {
            draft_set_limit(statement->draft, "memory_limit_mb", megabytes,
                            LARGEST_MEMORY_LIMIT_MB);
        }
    }
}

void statement_set_stated_keys(const Statement *statement, const Strings *sentences) {
    if (statement->kind == EXAMPLE_TEXT ||
        LIST_ANY(signature, &statement->signatures, signature->result.base == TYPE_DOUBLE)) {
        apply_tolerance(statement, sentences);
    }
    if (statement->kind != EXAMPLE_TEXT) {
        return;
    }
    apply_limits(statement);
    const char *any_case = sentences_find(sentences, ANY_CASE, NULL);
    if (any_case) {
        draft_set_json(statement->draft, "ignore_case", "true");
        draft_note_quoting(statement->draft, "guessed that letter case does not count", any_case);
    }
    if (sentences_have(&statement->sentences, TOKEN_JUDGES)) {
        draft_set_string(statement->draft, "whitespace", "tokens");
    }
}

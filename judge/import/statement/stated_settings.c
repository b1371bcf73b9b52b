#include "import/statement/stated_settings.h"

#include <string.h>

#include "import/statement/several_answers.h"
#include "import/statement/text_search.h"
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

static bool has_real_answers(const Study *study) {
    bool has_them = false;
    FOR_EACH(signature, &study->signatures) {
        has_them |= signature->result.base == TYPE_DOUBLE;
    }
    return has_them || study->examples.kind == EXAMPLE_TEXT;
}

static bool prints_fractions(const Study *study) {
    FOR_EACH(example, &study->examples) {
        if (text_find(example->expected, ".")) {
            return true;
        }
    }
    return false;
}

/* With each negative power written as 10^-N, however the paste left it. */
static const char *with_plain_powers(Arena *arena, const char *sentence) {
    static const char *const powers[] = {"⁻¹", "⁻²", "⁻³", "⁻⁴", "⁻⁵", "⁻⁶", "⁻⁷", "⁻⁸", "⁻⁹"};
    const char *plain = text_replace(arena, text_of(sentence), "−", "-");
    for (size_t i = 0; i < COUNT_OF(powers) && strstr(plain, "⁻"); i++) {
        plain =
            text_replace(arena, text_of(plain), powers[i], string_printf(arena, "^-%zu", i + 1));
    }
    if (strstr(plain, "-") &&
        wording_matches(plain, SURELY_ABOUT_ERROR "|\\banswers? within", NULL)) {
        plain = text_replace(arena, text_of(plain), "10 -", "10^-");
        plain = text_replace(arena, text_of(plain), "10-", "10^-");
    }
    return plain;
}

/* NULL, or the error that one of the sentences allows, as JSON. */
static const char *find_tolerance(Arena *arena, const Strings *sentences) {
    Match match;
    if (wording_find(sentences, POWER, NULL, &match)) {
        Text factor = match.groups[2].size ? match.groups[2] : text_of("1");
        return string_printf(arena, "%.*se-%.*s", TEXT_FORMAT(factor),
                             TEXT_FORMAT(match.groups[5]));
    }
    if (wording_find(sentences, DECIMAL, NULL, &match)) {
        return text_copy(arena, match.groups[1]);
    }
    return NULL;
}

/* Sites print a function's real answer to five decimals, whatever error they allow. */
static bool has_rounded_answers(const Study *study) {
    FOR_EACH(example, &study->examples) {
        if (study->examples.kind != EXAMPLE_TEXT &&
            wording_matches(text_copy(study->arena, example->expected), "\\.[0-9]{4}[1-9]\\b",
                            NULL)) {
            return true;
        }
    }
    return false;
}

/* An absolute tolerance is below 1, so it keeps integers apart by itself. A relative one must not
 * cover the counts and sums that a program or a class gives beside its real numbers. */
static void set_tolerance(const Study *study, const char *tolerance, bool is_relative) {
    Arena *arena = study->arena;
    if (number_to_double(text_of(tolerance)) < 1e-5 && has_rounded_answers(study)) {
        draft_note(arena, study->draft,
                   "the examples are rounded to five decimals, so \"tolerance\" is 1e-5, not %s",
                   tolerance);
        tolerance = "1e-5";
    }
    draft_set_json(arena, study->draft, "tolerance", text_of(tolerance));
    if (!is_relative) {
        draft_set_json(arena, study->draft, "relative_error", text_of("false"));
    } else if (study->examples.kind != EXAMPLE_CALL) {
        draft_set_json(arena, study->draft, "exact_integers", text_of("true"));
    }
}

static void apply_tolerance(const Study *study, const Strings *all) {
    Arena *arena = study->arena;
    Strings about_error = {0};
    Match match;
    for (Strings rest = *all; wording_find(&rest, ABOUT_ERROR, "^(input|explanation):", &match);) {
        LIST_PUSH(arena, &about_error, with_plain_powers(arena, match.sentence));
        rest = wording_after(&rest, match.sentence);
    }
    const char *tolerance = find_tolerance(arena, &about_error);
    if (!tolerance && wording_find(all, PLACES, NULL, &match)) {
        tolerance = string_printf(arena, "1e-%.*s", TEXT_FORMAT(match.groups[4]));
    }
    if (tolerance) {
        set_tolerance(study, tolerance, wording_has(&about_error, RELATIVE_ERROR));
    } else if (study->examples.kind == EXAMPLE_TEXT && prints_fractions(study) &&
               wording_find(all, SURELY_ABOUT_ERROR, NULL, &match)) {
        answers_mark_several(study, match.sentence);
        draft_note(arena, study->draft,
                   "no tolerance could be read: set \"tolerance\" in place of \"several_answers\"");
    }
}

/* The amount may stand on a later line, as under a table's headings. */
static double amount_after(const Study *study, const char *heading, const char *unit) {
    Buffer opening = {.arena = study->arena};
    FOR_EACH(sentence, &study->sentences) {
        if (opening.size || strcasestr(*sentence, heading)) {
            buffer_printf(&opening, "%s ", *sentence);
        }
        if (opening.size > 200) {
            break;
        }
    }
    const char *pattern = string_printf(study->arena, "([0-9]+(\\.[0-9]+)?) ?(%s)", unit);
    Match match;
    return wording_matches(buffer_string(&opening), pattern, &match)
               ? number_to_double(match.groups[1])
               : 0;
}

static void apply_limits(const Study *study) {
    static const char *const headings[][2] = {
        {"time limit", "memory limit"}, {"시간 제한", "메모리 제한"}, {"時間制限", "メモリ制限"}};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        double seconds = amount_after(study, headings[i][0], "sec|s\\b|초");
        double megabytes = amount_after(study, headings[i][1], "megabyte|mi?b\\b");
        if (seconds > 0) {
            draft_set_limit(study->arena, study->draft, "time_limit_ms", seconds * 1000,
                            LARGEST_TIME_LIMIT_MS);
        }
        if (megabytes > 0) {
            draft_set_limit(study->arena, study->draft, "memory_limit_mb", megabytes,
                            LARGEST_MEMORY_LIMIT_MB);
        }
    }
}

static void apply_letter_case(const Study *study, const Strings *all) {
    Match match;
    if (wording_find(all, ANY_CASE, NULL, &match)) {
        draft_set_json(study->arena, study->draft, "ignore_case", text_of("true"));
        study_note(study, "guessed that letter case does not count", match.sentence);
    }
}

void remarks_apply(const Study *study) {
    Strings all = wording_sentences(study->arena, &study->sections.body);
    if (study->sections.title) {
        /* A first line with no full stop is taken for the title, whatever it says. */
        LIST_PUSH(study->arena, &all, study->sections.title);
    }
    answers_apply(study, &all);
    if (has_real_answers(study)) {
        apply_tolerance(study, &all);
    }
    if (study->examples.kind != EXAMPLE_TEXT) {
        return;
    }
    apply_limits(study);
    apply_letter_case(study, &all);
    if (wording_has(&study->sentences, TOKEN_JUDGES)) {
        draft_set_string(study->arena, study->draft, "whitespace", text_of("tokens"));
    }
}

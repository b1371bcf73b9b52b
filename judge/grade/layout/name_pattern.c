#include "grade/layout/name_pattern.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* This is longer than a disk allows, so only an archive can hold such a name. */
    LONGEST_NAME = 1024,
    LONGEST_NUMBER = 18,
    UNKEPT = -1,
    DATE_DIGITS = 14, /* YYYYMMDDhhmmss */
    DATE_NUMBERS = 5, /* day, year, hour, minute, second */
};

typedef struct PatternMatch {
    const NameMatcher *matcher;
    bool wants_known_student;
    NameFields fields;
} PatternMatch;

static bool is_all(Text text, int (*is_kind)(int)) {
    for (size_t i = 0; i < text.size; i++) {
        if (!is_kind((unsigned char)text.data[i])) {
            return false;
        }
    }
    return true;
}

static bool fits_glob(Text text, const char *glob) {
    SCOPED_ARENA(scratch);
    return fnmatch(glob, text_copy(&scratch, text), FNM_EXTMATCH) == 0;
}

static bool is_not_blank(Text text) {
    return text_trim(text).size > 0;
}

static bool is_word(Text text) {
    return is_all(text, isalnum);
}

static bool is_number(Text text) {
    return text.size <= LONGEST_NUMBER && is_all(text, isdigit);
}

static bool is_site_id(Text text) {
    return *text.data != '0' && is_number(text);
}

#define TWO_DIGITS "[0-9][0-9]"
#define ISO_DATE "20" TWO_DIGITS "-" TWO_DIGITS "-" TWO_DIGITS

/* An attempt is a number, or a date such as 2026-10-02 or 2026-10-02-13-15-00. */
static bool is_attempt(Text text) {
    static const char date[] =
        ISO_DATE "?([-_T ]" TWO_DIGITS "?([-:.])" TWO_DIGITS "?(?([-:.])" TWO_DIGITS "))";
    return is_number(text) || (is_digit(*text.data) && fits_glob(text, date));
}

static bool is_written_date(Text text) {
    return !text_find(text, "- ") && fits_glob(text, "?(*[ ,])20" TWO_DIGITS "[!0-9]*");
}

static bool is_anonymous(Text text) {
    return fits_glob(text, "anon_?????") && !is_number(text_past(text, "_"));
}

static bool is_typed_page(Text text) {
    return text_is_one_of(text, "text.html link.html");
}

typedef struct Placeholder {
    const char *name;
    bool (*has_form)(Text text); /* NULL allows any text; the text is never empty */
    int field;                   /* an offset in NameFields, or UNKEPT */
    bool is_for_users;
} Placeholder;

static const Placeholder placeholders[] = {
    {"{student}", is_not_blank, offsetof(NameFields, student), true},
    {"{id}", is_word, offsetof(NameFields, id), true},
    {"{problem}", NULL, offsetof(NameFields, problem), true},
    {"{attempt}", is_attempt, offsetof(NameFields, attempt), true},
    {"{anonymous}", is_anonymous, offsetof(NameFields, student), false},
    {"{user}", is_site_id, offsetof(NameFields, id), false},
    {"{date}", is_written_date, offsetof(NameFields, attempt), false},
    {"{file}", NULL, offsetof(NameFields, file_name), false},
    {"{page}", is_typed_page, offsetof(NameFields, file_name), false},
    {"{number}", is_number, UNKEPT, false},
    {"{word}", is_word, UNKEPT, false},
};

static const Placeholder *placeholder_at(Text pattern) {
    return ROW_FIND(row, placeholders, text_starts_with(pattern, row->name));
}

static bool accepts(const PatternMatch *match, const Placeholder *placeholder, Text text) {
    SCOPED_ARENA(scratch);
    const NameMatcher *matcher = match->matcher;
    if (placeholder->field == offsetof(NameFields, problem)) {
        return name_mention(&scratch, matcher->problems, text_copy(&scratch, text)).is_exact;
    }
    if (placeholder->field == offsetof(NameFields, student) && match->wants_known_student) {
        return strings_search(matcher->known_keys, name_key(&scratch, text_copy(&scratch, text)));
    }
    return !placeholder->has_form || placeholder->has_form(text);
}

static bool match_rest(PatternMatch *match, Text pattern, Text name);

/* Rules most lengths out before a placeholder has to look at its text. */
static bool may_follow(Text pattern, Text name) {
    if (!pattern.size) {
        return !name.size;
    }
    return strchr("*{", *pattern.data) || (name.size && *name.data == *pattern.data);
}

static bool match_placeholder(PatternMatch *match, const Placeholder *placeholder, Text after,
                              Text name) {
    for (size_t size = 1; size <= name.size; size++) {
        Text taken = text_head(name, size);
        Text rest = text_skip(name, size);
        if (may_follow(after, rest) && accepts(match, placeholder, taken) &&
            match_rest(match, after, rest)) {
            if (placeholder->field != UNKEPT) {
                *(Text *)((char *)&match->fields + placeholder->field) = text_trim(taken);
            }
            return true;
        }
    }
    return false;
}

static bool match_star(PatternMatch *match, Text after, Text name) {
    for (size_t left = 0; left <= name.size; left++) {
        if (match_rest(match, after, text_skip(name, name.size - left))) {
            return true;
        }
    }
    return false;
}

static bool match_rest(PatternMatch *match, Text pattern, Text name) {
    for (; pattern.size; pattern = text_skip(pattern, 1), name = text_skip(name, 1)) {
        const Placeholder *placeholder = *pattern.data == '{' ? placeholder_at(pattern) : NULL;
        if (placeholder) {
            Text after = text_skip(pattern, strlen(placeholder->name));
            return match_placeholder(match, placeholder, after, name);
        }
        if (*pattern.data == '*') {
            return match_star(match, text_skip(pattern, 1), name);
        }
        if (!name.size || *name.data != *pattern.data) {
            return false;
        }
    }
    return !name.size;
}

bool name_pattern_match(const NameMatcher *matcher, Text pattern, const char *name,
                        NameFields *fields) {
    PatternMatch any = {matcher, .fields = *fields};
    PatternMatch known = {matcher, .wants_known_student = true, .fields = *fields};
    if (strlen(name) > LONGEST_NAME || !match_rest(&any, pattern, text_of(name))) {
        return false;
    }
    bool is_known = matcher->known_keys && match_rest(&known, pattern, text_of(name));
    *fields = is_known ? known.fields : any.fields;
    return true;
}

bool name_pattern_check(const char *pattern, Error *error) {
    for (const char *at = strchr(pattern, '{'); at; at = strchr(at + 1, '{')) {
        const Placeholder *placeholder = placeholder_at(text_of(at));
        if (!placeholder || !placeholder->is_for_users) {
            return error_set(error,
                             "--layout %s: a pattern may have {student}, {id}, {problem}, "
                             "{attempt} and *, but not %.*s",
                             pattern, (int)strcspn(at, "}") + 1, at);
        }
        if (strstr(at + 1, placeholder->name)) {
            return error_set(error, "--layout %s: it has %s twice", pattern, placeholder->name);
        }
    }
    if (*pattern == '/' || strstr(pattern, "//") || strstr(pattern, "**")) {
        return error_set(error,
                         "--layout %s: write the path from inside the submissions, with one * or "
                         "one name for each folder, as in '*/{student}'",
                         pattern);
    }
    return true;
}

/* Returns 1 for "jan", "janu" or "january", and 0 for a word that is no month's. */
static int month_of(const char *word) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    const char *const *month = ROW_FIND(each, months, text_starts_with(text_of(*each), word));
    return month && strlen(word) >= strlen("jan") ? (int)(month - months) + 1 : 0;
}

/* The time comes as "1:15", or as "115" where the colon was dropped to make a file's name. */
static int64_t number_of_written_date(const Strings *words) {
    int64_t numbers[DATE_NUMBERS] = {0};
    size_t count = 0;
    int month = 0;
    FOR_EACH(word, words) {
        month = month ? month : month_of(*word);
        if (is_digit(**word) && count < DATE_NUMBERS && strlen(*word) <= strlen("2026")) {
            numbers[count++] = strtol(*word, NULL, 10);
        }
    }
    if (!month || count < 3 || numbers[0] > 31 || numbers[1] < 2000) {
        return ATTEMPT_UNREADABLE;
    }
    int64_t time = count == 3 ? numbers[2] : numbers[2] * 100 + numbers[3];
    bool is_afternoon = strings_contain(words, "pm") || strings_contain(words, "p");
    if (is_afternoon || strings_contain(words, "am") || strings_contain(words, "a")) {
        time = time % 1200 + (is_afternoon ? 1200 : 0);
    }
    int64_t day = (numbers[1] * 100 + month) * 100 + numbers[0];
    return (day * 10000 + time) * 100 + numbers[4];
}

int64_t attempt_number_of(Text attempt) {
    SCOPED_ARENA(scratch);
    const char *text = text_copy(&scratch, attempt);
    if (is_all(attempt, isdigit)) {
        return strtoll(text, NULL, 10);
    }
    if (!fits_glob(attempt, ISO_DATE "*([-0-9_T :.])")) {
        Strings words = name_words(&scratch, text);
        return number_of_written_date(&words);
    }
    int64_t number = 0;
    for (int digits = 0; digits < DATE_DIGITS; digits++) {
        text += strcspn(text, "0123456789");
        number = number * 10 + (*text ? *text++ - '0' : 0);
    }
    return number;
}

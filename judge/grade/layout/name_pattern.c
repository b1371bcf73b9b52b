#include "grade/layout/name_pattern.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stddef.h>
#include <string.h>

enum {
    /* Longer than a disk allows. Only an archive can hold such a name. */
    LONGEST_NAME = 1024,
    LONGEST_NUMBER = 18,
    UNKEPT = -1,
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

static bool is_anything(const PatternMatch *match, Text text) {
    (void)match, (void)text;
    return true;
}

static bool is_student(const PatternMatch *match, Text text) {
    SCOPED_ARENA(scratch);
    const Strings *known = match->matcher->known_keys;
    return match->wants_known_student
               ? strings_search(known, name_key(&scratch, text_copy(&scratch, text)))
               : text_trim(text).size > 0;
}

static bool is_problem(const PatternMatch *match, Text text) {
    SCOPED_ARENA(scratch);
    return name_mention(&scratch, match->matcher->problems, text_copy(&scratch, text)).is_exact;
}

static bool is_word(const PatternMatch *match, Text text) {
    (void)match;
    return is_all(text, isalnum);
}

static bool is_number(const PatternMatch *match, Text text) {
    (void)match;
    return text.size <= LONGEST_NUMBER && is_all(text, isdigit);
}

static bool is_site_id(const PatternMatch *match, Text text) {
    return *text.data != '0' && is_number(match, text);
}

#define TWO_DIGITS "[0-9][0-9]"

/* A number, or a date such as 2026-10-02 or 2026-10-02-13-15-00. */
static bool is_attempt(const PatternMatch *match, Text text) {
    static const char date[] = "20" TWO_DIGITS "-" TWO_DIGITS "-" TWO_DIGITS "?([-_T ]" TWO_DIGITS
                               "?([-:.])" TWO_DIGITS "?(?([-:.])" TWO_DIGITS "))";
    return is_number(match, text) || (is_digit(*text.data) && fits_glob(text, date));
}

static bool is_written_date(const PatternMatch *match, Text text) {
    (void)match;
    return !text_find(text, "- ") && fits_glob(text, "?(*[ ,])20" TWO_DIGITS "[!0-9]*");
}

static bool is_anonymous(const PatternMatch *match, Text text) {
    return fits_glob(text, "anon_?????") && !is_number(match, text_past(text, "_"));
}

static bool is_typed_page(const PatternMatch *match, Text text) {
    (void)match;
    return text_is_one_of(text, "text.html link.html");
}

typedef struct Placeholder {
    const char *name;
    bool (*accepts)(const PatternMatch *match, Text text); /* the text is never empty */
    int field;                                             /* an offset in NameFields, or UNKEPT */
    bool is_for_users;
} Placeholder;

static const Placeholder placeholders[] = {
    {"{student}", is_student, offsetof(NameFields, student), true},
    {"{id}", is_word, offsetof(NameFields, id), true},
    {"{problem}", is_problem, offsetof(NameFields, problem), true},
    {"{attempt}", is_attempt, offsetof(NameFields, attempt), true},
    {"{anonymous}", is_anonymous, offsetof(NameFields, student), false},
    {"{user}", is_site_id, offsetof(NameFields, id), false},
    {"{date}", is_written_date, offsetof(NameFields, attempt), false},
    {"{file}", is_anything, offsetof(NameFields, file_name), false},
    {"{page}", is_typed_page, offsetof(NameFields, file_name), false},
    {"{number}", is_number, UNKEPT, false},
    {"{word}", is_word, UNKEPT, false},
};

static const Placeholder *placeholder_at(Text pattern) {
    for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
        if (text_starts_with(pattern, placeholders[i].name)) {
            return &placeholders[i];
        }
    }
    return NULL;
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
        if (may_follow(after, rest) && placeholder->accepts(match, taken) &&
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

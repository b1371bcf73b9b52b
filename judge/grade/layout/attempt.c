#include "grade/layout/attempt.h"

#include <stdlib.h>
#include <string.h>

#include "grade/layout/name_keys.h"

enum {
    DATE_DIGITS = 14, /* YYYYMMDDhhmmss */
    MOST_NUMBERS = 5, /* day, year, hour, minute, second */
};

static int month_of(const char *word) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    for (size_t i = 0; strlen(word) >= strlen("jan") && i < COUNT_OF(months); i++) {
        if (text_starts_with(text_of(months[i]), word)) {
            return (int)i + 1;
        }
    }
    return 0;
}

/* The time comes as "1:15", or as "115" where the colon was dropped to make a file's name. */
static int64_t number_of_written_date(Text date) {
    SCOPED_ARENA(scratch);
    Strings words = name_words(&scratch, text_copy(&scratch, date));
    int64_t numbers[MOST_NUMBERS] = {0};
    size_t count = 0;
    int month = 0;
    FOR_EACH(word, &words) {
        month = month ? month : month_of(*word);
        if (is_digit(**word) && count < MOST_NUMBERS && strlen(*word) <= strlen("2026")) {
            numbers[count++] = strtol(*word, NULL, 10);
        }
    }
    if (!month || count < 3 || numbers[0] > 31 || numbers[1] < 2000) {
        return ATTEMPT_UNREADABLE;
    }
    int64_t time = count == 3 ? numbers[2] : numbers[2] * 100 + numbers[3];
    bool is_afternoon = strings_contain(&words, "pm") || strings_contain(&words, "p");
    if (is_afternoon || strings_contain(&words, "am") || strings_contain(&words, "a")) {
        time = time % 1200 + (is_afternoon ? 1200 : 0);
    }
    int64_t day = (numbers[1] * 100 + month) * 100 + numbers[0];
    return (day * 10000 + time) * 100 + numbers[4];
}

int64_t attempt_number_of(Text attempt) {
    SCOPED_ARENA(scratch);
    const char *text = text_copy(&scratch, attempt);
    bool is_number = strspn(text, "0123456789") == attempt.size;
    bool is_iso_date = name_fits(text, "20[0-9][0-9]-[0-9][0-9]-[0-9][0-9]*") &&
                       strspn(text, "0123456789-_T :.") == attempt.size;
    if (is_number) {
        return strtoll(text, NULL, 10);
    }
    if (!is_iso_date) {
        return number_of_written_date(attempt);
    }
    int64_t attempt_number = 0;
    for (int digits = 0; digits < DATE_DIGITS; digits++) {
        text += strcspn(text, "0123456789");
        attempt_number = attempt_number * 10 + (*text ? *text++ - '0' : 0);
    }
    return attempt_number;
}

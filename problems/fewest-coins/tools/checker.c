// Called as `checker INPUT OUTPUT ANSWER`. As in testlib, the exit code is the verdict, and the
// message goes to standard error.
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX_VALUE 5000

typedef enum {
    ACCEPTED = 0,
    WRONG_ANSWER = 1,
    CHECKER_FAILED = 3,
} Verdict;

static _Noreturn void quit(Verdict verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    exit(verdict);
}

// `blame` is the verdict if there is no such number.
static long readNumber(FILE *file, long least, long most, Verdict blame) {
    char word[32];
    if (!file || fscanf(file, "%31s", word) != 1) {
        quit(blame, "a number is missing");
    }
    char *end;
    long number = strtol(word, &end, 10);
    if (end == word || *end || number < least || number > most) {
        quit(blame, "expected a number from %ld to %ld, got %s", least, most, word);
    }
    return number;
}

// Returns the number of coins in a valid payment, or -1 where the file says that there is none.
static long readPayment(FILE *file, const bool *isCoin, long amount, Verdict blame) {
    long count = readNumber(file, -1, MAX_VALUE, blame);
    long paid = 0;
    for (long i = 0; i < count; i++) {
        long value = readNumber(file, 1, MAX_VALUE, blame);
        if (!isCoin[value]) {
            quit(blame, "no coin is worth %ld", value);
        }
        paid += value;
    }
    if (count >= 0 && paid != amount) {
        quit(blame, "the coins add up to %ld, not %ld", paid, amount);
    }
    char extra;
    if (fscanf(file, " %c", &extra) == 1) {
        quit(blame, "there is more text after the answer");
    }
    return count;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        quit(CHECKER_FAILED, "usage: checker INPUT OUTPUT ANSWER");
    }
    FILE *input = fopen(argv[1], "r");
    long kinds = readNumber(input, 1, MAX_VALUE, CHECKER_FAILED);
    long amount = readNumber(input, 1, MAX_VALUE, CHECKER_FAILED);
    bool isCoin[MAX_VALUE + 1] = {false};
    for (long i = 0; i < kinds; i++) {
        isCoin[readNumber(input, 1, MAX_VALUE, CHECKER_FAILED)] = true;
    }
    long fewest = readPayment(fopen(argv[3], "r"), isCoin, amount, CHECKER_FAILED);
    long used = readPayment(fopen(argv[2], "r"), isCoin, amount, WRONG_ANSWER);
    if (used == fewest) {
        return ACCEPTED;
    }
    if (used < 0) {
        quit(WRONG_ANSWER, "the amount can be paid");
    }
    if (fewest < 0 || used < fewest) {
        quit(CHECKER_FAILED, "the output is better than the expected answer");
    }
    quit(WRONG_ANSWER, "%ld coins were used, but %ld are enough", used, fewest);
}

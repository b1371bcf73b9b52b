#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MAX_LENGTH 1000

static bool isBalanced(const char *line) {
    static const char opening[] = "([{";
    static const char closing[] = ")]}";
    char awaited[MAX_LENGTH];
    int depth = 0;
    for (; *line; line++) {
        const char *opener = strchr(opening, *line);
        if (opener) {
            awaited[depth++] = closing[opener - opening];
        } else if (depth == 0 || awaited[--depth] != *line) {
            return false;
        }
    }
    return depth == 0;
}

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    char line[MAX_LENGTH + 1];
    while (count-- > 0 && scanf("%1000s", line) == 1) {
        puts(isBalanced(line) ? "YES" : "NO");
    }
    return 0;
}

// Keeps the sums in 32 bits.
#include <stdio.h>

int main(void) {
    static unsigned prefix[1001];
    int count, queries;
    if (scanf("%d %d", &count, &queries) != 2) {
        return 1;
    }
    for (int at = 1, value; at <= count && scanf("%d", &value) == 1; at++) {
        prefix[at] = prefix[at - 1] + value;
    }
    for (int left, right; scanf("%d %d", &left, &right) == 2;) {
        printf("%d\n", (int)(prefix[right] - prefix[left - 1]));
    }
    return 0;
}

#include <stdio.h>

#define MAX_COUNT 1000

int main(void) {
    int count;
    int queries;
    if (scanf("%d %d", &count, &queries) != 2) {
        return 1;
    }
    long long prefix[MAX_COUNT + 1] = {0};
    for (int i = 1; i <= count && scanf("%lld", &prefix[i]) == 1; i++) {
        prefix[i] += prefix[i - 1];
    }
    int left;
    int right;
    while (queries-- > 0 && scanf("%d %d", &left, &right) == 2) {
        printf("%lld\n", prefix[right] - prefix[left - 1]);
    }
    return 0;
}

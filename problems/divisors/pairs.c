// Each divisor up to the square root has a partner beyond it.
long long *divisors(long long n, int *returnSize) {
    long long *found = malloc(2 * ((size_t)sqrt(n) + 1) * sizeof *found);
    int count = 0;
    for (long long divisor = 1; divisor * divisor <= n; divisor++) {
        if (n % divisor != 0) {
            continue;
        }
        found[count++] = divisor;
        if (divisor * divisor != n) {
            found[count++] = n / divisor;
        }
    }
    *returnSize = count;
    return found;
}

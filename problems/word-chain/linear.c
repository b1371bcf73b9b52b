// Keeps the words said so far in a hash table with open addressing.
static bool addIfNew(const char **table, size_t slots, const char *word) {
    size_t hash = 0;
    for (const char *letter = word; *letter; letter++) {
        hash = hash * 31 + *letter;
    }
    size_t slot = hash % slots;
    while (table[slot]) {
        if (strcmp(table[slot], word) == 0) {
            return false;
        }
        slot = (slot + 1) % slots;
    }
    table[slot] = word;
    return true;
}

int *solution(int n, const char *words[], size_t words_len) {
    int *answer = calloc(2, sizeof(int));
    size_t slots = 2 * words_len + 1;
    const char **said = calloc(slots, sizeof *said);
    char initial = words[0][0];
    for (size_t at = 0; at < words_len; at++) {
        if (words[at][0] != initial || !addIfNew(said, slots, words[at])) {
            answer[0] = at % n + 1;
            answer[1] = at / n + 1;
            break;
        }
        initial = words[at][strlen(words[at]) - 1];
    }
    free(said);
    return answer;
}

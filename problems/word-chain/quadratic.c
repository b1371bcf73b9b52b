// Looks for each word among all the words before it.
static bool wasSaid(const char *words[], size_t at) {
    for (size_t earlier = 0; earlier < at; earlier++) {
        if (strcmp(words[earlier], words[at]) == 0) {
            return true;
        }
    }
    return false;
}

int *solution(int n, const char *words[], size_t words_len) {
    int *answer = calloc(2, sizeof(int));
    for (size_t at = 1; at < words_len; at++) {
        const char *previous = words[at - 1];
        if (words[at][0] != previous[strlen(previous) - 1] || wasSaid(words, at)) {
            answer[0] = at % n + 1;
            answer[1] = at / n + 1;
            break;
        }
    }
    return answer;
}

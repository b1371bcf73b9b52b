// Looks for each word among all the words before it.
vector<int> solution(int n, vector<string> words) {
    for (int at = 1; at < (int)words.size(); at++) {
        bool wasSaid = count(words.begin(), words.begin() + at, words[at]) > 0;
        if (wasSaid || words[at].front() != words[at - 1].back()) {
            return {at % n + 1, at / n + 1};
        }
    }
    return {0, 0};
}

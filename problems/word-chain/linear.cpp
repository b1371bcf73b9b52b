// Keeps the words said so far in a hash set.
vector<int> solution(int n, vector<string> words) {
    unordered_set<string> said = {words[0]};
    for (int at = 1; at < (int)words.size(); at++) {
        bool isNew = said.insert(words[at]).second;
        if (!isNew || words[at].front() != words[at - 1].back()) {
            return {at % n + 1, at / n + 1};
        }
    }
    return {0, 0};
}

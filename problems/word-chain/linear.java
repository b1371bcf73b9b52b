// Keeps the words said so far in a hash set.
class Solution {
    public int[] solution(int n, String[] words) {
        Set<String> said = new HashSet<>();
        char initial = words[0].charAt(0);
        for (int at = 0; at < words.length; at++) {
            if (words[at].charAt(0) != initial || !said.add(words[at])) {
                return new int[] {at % n + 1, at / n + 1};
            }
            initial = words[at].charAt(words[at].length() - 1);
        }
        return new int[] {0, 0};
    }
}

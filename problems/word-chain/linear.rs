// Keeps the words said so far in a hash set.
use std::collections::HashSet;

impl Solution {
    pub fn solution(n: i32, words: Vec<String>) -> Vec<i32> {
        let mut said = HashSet::new();
        for (at, word) in words.iter().enumerate() {
            let follows = at == 0 || words[at - 1].ends_with(&word[..1]);
            if !follows || !said.insert(word) {
                return vec![at as i32 % n + 1, at as i32 / n + 1];
            }
        }
        vec![0, 0]
    }
}

// Plays each game through, counting down the doubled turns that a strike earns.
use std::cmp::Ordering;

impl Solution {
    pub fn is_winner(player1: Vec<i32>, player2: Vec<i32>) -> i32 {
        match Self::score(&player1).cmp(&Self::score(&player2)) {
            Ordering::Greater => 1,
            Ordering::Less => 2,
            Ordering::Equal => 0,
        }
    }

    fn score(game: &[i32]) -> i32 {
        let mut total = 0;
        let mut doubled_turns = 0;
        for &pins in game {
            total += if doubled_turns > 0 { 2 * pins } else { pins };
            doubled_turns = if pins == 10 { 2 } else { doubled_turns - 1 };
        }
        total
    }
}

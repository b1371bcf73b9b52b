# Plays each game through, counting down the doubled turns that a strike earns.
class Solution:
    def isWinner(self, player1: list[int], player2: list[int]) -> int:
        first = self.score(player1)
        second = self.score(player2)
        if first == second:
            return 0
        return 1 if first > second else 2

    def score(self, game: list[int]) -> int:
        total = 0
        doubled_turns = 0
        for pins in game:
            total += 2 * pins if doubled_turns > 0 else pins
            doubled_turns = 2 if pins == 10 else doubled_turns - 1
        return total

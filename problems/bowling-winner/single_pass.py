# Follows the first player's lead through one loop over both games.
class Solution:
    def isWinner(self, player1: list[int], player2: list[int]) -> int:
        lead = 0
        for turn in range(len(player1)):
            lead += self.turnValue(player1, turn) - self.turnValue(player2, turn)
        if lead == 0:
            return 0
        return 1 if lead > 0 else 2

    def turnValue(self, pins: list[int], turn: int) -> int:
        doubled = 10 in pins[max(turn - 2, 0) : turn]
        return 2 * pins[turn] if doubled else pins[turn]

# Adds a second strike's two turns to those that the first has left.
def score(game: list[int]) -> int:
    total = 0
    doubled_turns = 0
    for pins in game:
        total += 2 * pins if doubled_turns else pins
        doubled_turns = max(doubled_turns - 1, 0) + (2 if pins == 10 else 0)
    return total


def isWinner(player1: list[int], player2: list[int]) -> int:
    lead = score(player1) - score(player2)
    return (lead > 0) + 2 * (lead < 0)

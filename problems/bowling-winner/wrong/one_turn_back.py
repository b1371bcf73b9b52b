# Forgets that a strike also doubles the turn after next.
def isWinner(player1: list[int], player2: list[int]) -> int:
    first, second = (
        sum(game) + sum(pins for before, pins in pairwise(game) if before == 10)
        for game in (player1, player2)
    )
    if first == second:
        return 0
    return 1 if first > second else 2

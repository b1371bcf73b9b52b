// Follows the first player's lead through one loop over both games.
static int turnValue(const int *pins, int turn) {
    bool doubled = (turn >= 1 && pins[turn - 1] == 10) || (turn >= 2 && pins[turn - 2] == 10);
    return doubled ? 2 * pins[turn] : pins[turn];
}

int isWinner(int *player1, int player1Size, int *player2, int player2Size) {
    int lead = 0;
    for (int turn = 0; turn < player1Size; turn++) {
        lead += turnValue(player1, turn) - turnValue(player2, turn);
    }
    if (lead == 0) {
        return 0;
    }
    return lead > 0 ? 1 : 2;
}

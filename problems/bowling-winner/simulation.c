// Plays each game through, counting down the doubled turns that a strike earns.
static int score(const int *pins, int turns) {
    int total = 0;
    int doubledTurns = 0;
    for (int turn = 0; turn < turns; turn++) {
        total += doubledTurns > 0 ? 2 * pins[turn] : pins[turn];
        doubledTurns = pins[turn] == 10 ? 2 : doubledTurns - 1;
    }
    return total;
}

int isWinner(int *player1, int player1Size, int *player2, int player2Size) {
    int first = score(player1, player1Size);
    int second = score(player2, player2Size);
    if (first == second) {
        return 0;
    }
    return first > second ? 1 : 2;
}

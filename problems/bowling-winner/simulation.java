// Plays each game through, counting down the doubled turns that a strike earns.
class Solution {
    public int isWinner(int[] player1, int[] player2) {
        int first = score(player1);
        int second = score(player2);
        if (first == second) {
            return 0;
        }
        return first > second ? 1 : 2;
    }

    private int score(int[] game) {
        int total = 0;
        int doubledTurns = 0;
        for (int pins : game) {
            total += doubledTurns > 0 ? 2 * pins : pins;
            doubledTurns = pins == 10 ? 2 : doubledTurns - 1;
        }
        return total;
    }
}

// Follows the first player's lead through one loop over both games.
class Solution {
  public:
    int isWinner(vector<int> &player1, vector<int> &player2) {
        int lead = 0;
        for (size_t turn = 0; turn < player1.size(); turn++) {
            lead += turnValue(player1, turn) - turnValue(player2, turn);
        }
        if (lead == 0) {
            return 0;
        }
        return lead > 0 ? 1 : 2;
    }

  private:
    static int turnValue(const vector<int> &pins, size_t turn) {
        bool doubled = (turn >= 1 && pins[turn - 1] == 10) || (turn >= 2 && pins[turn - 2] == 10);
        return doubled ? 2 * pins[turn] : pins[turn];
    }
};

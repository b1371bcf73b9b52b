/**
 * Follows the first player's lead through one loop over both games.
 * @param {number[]} player1
 * @param {number[]} player2
 * @return {number}
 */
var isWinner = function (player1, player2) {
    let lead = 0;
    for (let turn = 0; turn < player1.length; turn++) {
        lead += turnValue(player1, turn) - turnValue(player2, turn);
    }
    if (lead === 0) {
        return 0;
    }
    return lead > 0 ? 1 : 2;
};

/**
 * @param {number[]} pins
 * @param {number} turn
 * @return {number}
 */
function turnValue(pins, turn) {
    const doubled = pins[turn - 1] === 10 || pins[turn - 2] === 10;
    return doubled ? 2 * pins[turn] : pins[turn];
}

/**
 * Plays each game through, counting down the doubled turns that a strike earns.
 * @param {number[]} player1
 * @param {number[]} player2
 * @return {number}
 */
var isWinner = function (player1, player2) {
    const first = score(player1);
    const second = score(player2);
    if (first === second) {
        return 0;
    }
    return first > second ? 1 : 2;
};

/**
 * @param {number[]} game
 * @return {number}
 */
function score(game) {
    let total = 0;
    let doubledTurns = 0;
    for (const pins of game) {
        total += doubledTurns > 0 ? 2 * pins : pins;
        doubledTurns = pins === 10 ? 2 : doubledTurns - 1;
    }
    return total;
}

// Follows the first player's lead through one loop over both games.
function isWinner(player1: number[], player2: number[]): number {
    let lead = 0;
    for (let turn = 0; turn < player1.length; turn++) {
        lead += turnValue(player1, turn) - turnValue(player2, turn);
    }
    if (lead === 0) {
        return 0;
    }
    return lead > 0 ? 1 : 2;
}

function turnValue(pins: number[], turn: number): number {
    const doubled = pins[turn - 1] === 10 || pins[turn - 2] === 10;
    return doubled ? 2 * pins[turn] : pins[turn];
}

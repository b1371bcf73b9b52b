// Follows the first player's lead through one loop over both games.
func isWinner(player1 []int, player2 []int) int {
	lead := 0
	for turn := range player1 {
		lead += turnValue(player1, turn) - turnValue(player2, turn)
	}
	switch {
	case lead > 0:
		return 1
	case lead < 0:
		return 2
	default:
		return 0
	}
}

func turnValue(pins []int, turn int) int {
	if (turn >= 1 && pins[turn-1] == 10) || (turn >= 2 && pins[turn-2] == 10) {
		return 2 * pins[turn]
	}
	return pins[turn]
}

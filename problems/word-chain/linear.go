// Keeps the words said so far in a map.
func solution(n int, words []string) []int {
	said := map[string]bool{}
	initial := words[0][0]
	for at, word := range words {
		if said[word] || word[0] != initial {
			return []int{at%n + 1, at/n + 1}
		}
		said[word] = true
		initial = word[len(word)-1]
	}
	return []int{0, 0}
}

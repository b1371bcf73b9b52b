# Keeps the words said so far in a set.
def solution(n: int, words: list[str]) -> list[int]:
    said: set[str] = set()
    initial = words[0][0]
    for at, word in enumerate(words):
        if word in said or word[0] != initial:
            return [at % n + 1, at // n + 1]
        said.add(word)
        initial = word[-1]
    return [0, 0]

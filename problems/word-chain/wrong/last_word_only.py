# Looks for a repeat only in the word before.
def solution(n: int, words: list[str]) -> list[int]:
    for at in range(1, len(words)):
        if words[at] == words[at - 1] or words[at][0] != words[at - 1][-1]:
            return [at % n + 1, at // n + 1]
    return [0, 0]

# Looks for each word among all the words before it.
def solution(n: int, words: list[str]) -> list[int]:
    for at in range(1, len(words)):
        if words[at] in words[:at] or words[at][0] != words[at - 1][-1]:
            return [at % n + 1, at // n + 1]
    return [0, 0]

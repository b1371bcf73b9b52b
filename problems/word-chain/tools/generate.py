"""Called as `generate SEED SIZE`. Prints a game of SIZE words, as far as the limits allow.

A short game may break a rule anywhere. A long one holds until its last word, so that a solver has
to read all of it.
"""
import json
import random
import sys
from string import ascii_lowercase

MOST_PLAYERS = 10
MOST_WORDS = 3000
LONGEST_WORD = 50
LONGEST_SHORT_GAME = 15


def make_word(initial: str, letters: str, longest: int) -> str:
    return initial + "".join(random.choices(letters, k=random.randint(1, longest - 1)))


def make_chain(length: int, letters: str, longest: int) -> list[str]:
    words = [make_word(random.choice(letters), letters, longest)]
    said = set(words)
    while len(words) < length:
        word = make_word(words[-1][-1], letters, longest)
        if word not in said:
            said.add(word)
            words.append(word)
    return words


def break_rule(words: list[str], at: int) -> None:
    """Repeats a word that would follow on, or else changes the first letter."""
    repeats = [word for word in words[:at] if word[0] == words[at][0]]
    if repeats and random.random() < 0.7:
        words[at] = random.choice(repeats)
    else:
        words[at] = random.choice(ascii_lowercase) + words[at][1:]


def make_words(length: int) -> list[str]:
    if length > LONGEST_SHORT_GAME:
        words = make_chain(length, ascii_lowercase, LONGEST_WORD)
        faults = [length - 1] * random.randint(0, 1)
    else:
        words = make_chain(length, "abc", 4)
        faults = random.choices(range(1, length), k=random.randint(0, 2))
    for at in faults:
        break_rule(words, at)
    return words


def main() -> None:
    seed, size = map(int, sys.argv[1:])
    random.seed(seed)
    words = make_words(min(max(size, 2), MOST_WORDS))
    print(json.dumps({"n": random.randint(2, min(len(words), MOST_PLAYERS)), "words": words}))


if __name__ == "__main__":
    main()

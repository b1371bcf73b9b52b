"""Called as `generate SEED SIZE`. Prints balanced lines of SIZE pairs, and spoils some."""
import random
import sys

MOST_LINES = 20
MOST_PAIRS = 500


def make_line(pairs: int) -> str:
    line = ""
    for _ in range(pairs):
        at = random.randint(0, len(line))
        line = line[:at] + random.choice(["()", "[]", "{}"]) + line[at:]
    at = random.randrange(len(line) - 1)
    swapped = line[:at] + line[at + 1] + line[at] + line[at + 2 :]
    shortened = line[:at] + line[at + 1 :]
    return random.choice([line, line, swapped, shortened])


seed, size = map(int, sys.argv[1:])
random.seed(seed)
count = min(size, MOST_LINES)
print(count)
for _ in range(count):
    print(make_line(min(size, MOST_PAIRS)))

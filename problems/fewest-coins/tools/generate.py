"""Called as `generate SEED SIZE`. Prints an amount that grows with SIZE, and coins around it."""
import random
import sys

MOST_KINDS = 12
LARGEST = 5000

seed, size = map(int, sys.argv[1:])
random.seed(seed)
amount = min(random.randint(size, 2 * size + 4), LARGEST)
highest = min(random.choice([amount + 1, amount // 4 + 2]), LARGEST)
kinds = random.randint(1, min(size + 1, highest, MOST_KINDS))
print(kinds, amount)
print(*random.sample(range(1, highest + 1), kinds))

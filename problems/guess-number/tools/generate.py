"""Called as `generate SEED SIZE`. Prints a range that grows with SIZE, and a secret in it."""
import random
import sys

LARGEST = 10**6

seed, size = map(int, sys.argv[1:])
random.seed(seed)
limit = min(size * size, LARGEST)
print(limit, random.choice([1, limit, random.randint(1, limit), random.randint(1, limit)]))

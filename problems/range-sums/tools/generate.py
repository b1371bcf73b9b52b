"""Called as `generate SEED SIZE`. Prints SIZE integers, small or huge, and SIZE ranges."""
import random
import sys

LONGEST = 1000
LARGEST = 10**9

seed, size = map(int, sys.argv[1:])
random.seed(seed)
count = min(size, LONGEST)
low, high = random.choice([(-9, 9), (-LARGEST, LARGEST), (LARGEST, LARGEST), (-LARGEST, 0)])
print(count, count)
print(*(random.randint(low, high) for _ in range(count)))
for _ in range(count):
    print(*sorted(random.choices(range(1, count + 1), k=2)))

"""Prints a tree of up to SIZE different values, and two of those values."""
import json
import random
import sys

random.seed(sys.argv[1])
values = random.sample(range(1000), random.randint(1, max(1, min(int(sys.argv[2]), 500))))
root = values[:1]
open_links = 2
for value in values[1:]:
    while open_links > 1 and random.random() < 0.3:
        root.append(None)
        open_links -= 1
    root.append(value)
    open_links += 1
print(json.dumps({"root": root, "p": random.choice(values), "q": random.choice(values)}))

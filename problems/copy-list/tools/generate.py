"""Prints a list of up to SIZE nodes, some of which have shortcuts."""
import json
import random
import sys

random.seed(sys.argv[1])
length = random.randint(0, min(int(sys.argv[2]), 500))
ends = [None, *range(length)]
print(json.dumps({"head": [[random.randint(-9, 9), random.choice(ends)] for _ in range(length)]}))

"""Prints a list of up to SIZE nodes, and the index that its last node links to."""
import json
import random
import sys

random.seed(sys.argv[1])
length = random.randint(0, min(int(sys.argv[2]), 1000))
head = [random.randint(-9, 9) for _ in range(length)]
print(json.dumps({"head": head, "pos": random.randrange(-1, length)}))

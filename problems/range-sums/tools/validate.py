"""Exits with 0 if standard input is within the statement's limits."""
import sys

(count, queries), values, *ranges = ([int(word) for word in line.split()] for line in sys.stdin)
if not 1 <= count == len(values) <= 1000:
    sys.exit("n must be from 1 to 1000, and n integers must follow")
if not 1 <= queries == len(ranges) <= 1000:
    sys.exit("q must be from 1 to 1000, and q ranges must follow")
if max(map(abs, values)) > 10**9:
    sys.exit("the integers must be from -10^9 to 10^9")
for number, (left, right) in enumerate(ranges, 3):
    if not 1 <= left <= right <= count:
        sys.exit(f"line {number} breaks 1 <= l <= r <= n")

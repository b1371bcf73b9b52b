"""Exits with 0 if standard input is within the statement's limits."""
import sys

(kinds, amount), values = ([int(word) for word in line.split()] for line in sys.stdin)
if not 1 <= kinds == len(values) <= 12:
    sys.exit("n must be from 1 to 12, and n values must follow")
if not all(1 <= number <= 5000 for number in (amount, *values)):
    sys.exit("the amount and the values must be from 1 to 5000")
if len(set(values)) < kinds:
    sys.exit("the values must be different")

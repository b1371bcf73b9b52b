"""Exits with 0 if standard input is within the statement's limits."""
import re
import sys

count, *lines = sys.stdin.read().splitlines()
if not 1 <= int(count) == len(lines) <= 20:
    sys.exit("t must be from 1 to 20, and t lines must follow")
for number, line in enumerate(lines, 2):
    if not re.fullmatch(r"[()\[\]{}]{1,1000}", line):
        sys.exit(f"line {number} must have from 1 to 1000 brackets, and nothing else")

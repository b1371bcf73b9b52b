"""Exits with 0 if standard input is within the statement's limits."""
import sys

limit, secret = map(int, sys.stdin.read().split())
if not 1 <= secret <= limit <= 10**6:
    sys.exit("n must be at most 10^6, and the secret from 1 to n")

import sys

words = sys.stdin.read().split()
print(sorted(words, key=len, reverse=True)[0])

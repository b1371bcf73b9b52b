import sys

print(max(sys.stdin.read().split(), key=len))

"""Checks the length of the list. The signature has already checked its shortcuts."""
import json
import sys

if len(json.load(sys.stdin)["head"]) > 500:
    sys.exit("the list has more than 500 nodes")

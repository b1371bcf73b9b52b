"""Prints the names that a Python solver takes for granted, for flake8's --builtins."""
from importlib import import_module

MODULES = "bisect collections functools heapq itertools math operator random string typing".split()
OTHERS = ["ListNode", "TreeNode", "Node", "SortedDict", "SortedList", "SortedSet"]

members = [name for module in MODULES for name in dir(import_module(module))]
print(",".join([*MODULES, *OTHERS, *members]))

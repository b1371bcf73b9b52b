# Counts each kind of bracket on its own, so "([)]" passes for balanced.
for _ in range(int(input())):
    line = input()
    is_even = all(line.count(left) == line.count(right) for left, right in ("()", "[]", "{}"))
    print("YES" if is_even else "NO")

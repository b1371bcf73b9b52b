CLOSING = {"(": ")", "[": "]", "{": "}"}


def is_balanced(line: str) -> bool:
    awaited: list[str] = []
    for bracket in line:
        if bracket in CLOSING:
            awaited.append(CLOSING[bracket])
        elif not awaited or awaited.pop() != bracket:
            return False
    return not awaited


for _ in range(int(input())):
    print("Yes" if is_balanced(input()) else "No")

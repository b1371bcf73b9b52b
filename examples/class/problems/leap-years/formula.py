def up_to(year: int) -> int:
    return year // 4 - year // 100 + year // 400


def leap_years(first: int, last: int) -> int:
    return up_to(last) - up_to(first - 1)

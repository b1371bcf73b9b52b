def leap_years(first, last):
    return last // 4 - (first - 1) // 4

import calendar


def leap_years(first, last):
    return calendar.leapdays(first, last + 1)

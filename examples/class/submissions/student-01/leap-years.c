static int up_to(int year) {
    return year / 4 - year / 100 + year / 400;
}

int leap_years(int first, int last) {
    return up_to(last) - up_to(first - 1);
}

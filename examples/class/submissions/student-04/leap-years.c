int leap_years(int first, int last) {
    return last / 4 - last / 100 + last / 400 - before;
}

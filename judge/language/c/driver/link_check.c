/* Linking this shows that the toolchain has its libraries, so that a failure to link a solver is
 * the solver's. */
int main(void) {
    return 0;
}

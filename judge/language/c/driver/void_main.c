/* Linked into a program whose `main` is void, to give it the exit code 0. */
void __real_main(int count, char **arguments, char **environment);
int __wrap_main(int count, char **arguments, char **environment);

int __wrap_main(int count, char **arguments, char **environment) {
    __real_main(count, arguments, environment);
    return 0;
}

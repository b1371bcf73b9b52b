#include <stdio.h>
#include <stdlib.h>

static void write_reversed(FILE *file) {
    char *line = NULL;
    size_t capacity = 0;
    if (getline(&line, &capacity, stdin) > 0) {
        write_reversed(file);
        fputs(line, file);
    }
    free(line);
}

int main(void) {
    FILE *file = fopen("reversed.txt", "w");
    write_reversed(file);
    return fclose(file);
}

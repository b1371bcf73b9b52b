#include <stdio.h>

int main(void) {
    static char lines[100][100];
    int count = 0;
    while (count < 100 && fgets(lines[count], sizeof lines[count], stdin)) {
        count++;
    }
    FILE *file = fopen("reversed.txt", "w");
    while (count > 0) {
        fputs(lines[--count], file);
    }
    return fclose(file);
}

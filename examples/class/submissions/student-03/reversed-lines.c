#include <stdio.h>
#include <string.h>

int main(void) {
    char *kept[100];
    char line[100];
    FILE *out = fopen("reversed.txt", "w");
    int last = -1;
    for (; last < 99 && fgets(line, 100, stdin) != NULL; last++) {
        kept[last + 1] = strdup(line);
    }
    for (int i = last; i >= 0; i--) {
        fprintf(out, "%s", kept[i]);
    }
    fclose(out);
}

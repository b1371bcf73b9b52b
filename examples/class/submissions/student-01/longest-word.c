#include <stdio.h>
#include <string.h>

int main(void) {
    char word[101];
    char longest[101] = "";
    printf("Type some text: ");
    while (scanf("%100s", word) == 1) {
        if (strlen(word) > strlen(longest)) {
            strcpy(longest, word);
        }
    }
    puts(longest);
    return 0;
}

#include "import/text_search.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

bool text_contains_any(Text text, const char *choices) {
    for (Text rest = text_of(choices), choice; text.size && text_split(&rest, '|', &choice);) {
        if (memmem(text.data, text.size, choice.data, choice.size)) {
            return true;
        }
    }
    return false;
}

bool text_starts_with_any(Text text, const char *choices) {
    for (Text rest = text_of(choices), choice; text_split(&rest, '|', &choice);) {
        if (text_equal(text_head(text, choice.size), choice)) {
            return true;
        }
    }
    return false;
}

bool text_equals_any(Text text, const char *choices) {
    for (Text rest = text_of(choices), choice; text_split(&rest, '|', &choice);) {
        if (choice.size == text.size && strncasecmp(text.data, choice.data, choice.size) == 0) {
            return true;
        }
    }
    return false;
}

Text text_leading(Text text, const char *characters) {
    size_t size = 0;
    while (size < text.size && strchr(characters, text.data[size])) {
        size++;
    }
    return text_head(text, size);
}

Text text_skip_leading(Text text, const char *characters) {
    return text_skip(text, text_leading(text, characters).size);
}

Text text_leading_identifier(Text text) {
    return text_leading(text, text_leading(text, DECIMAL_DIGITS).size ? "" : NAME_CHARACTERS);
}

bool sentences_take(Strings *rest, const char *pattern, const char *unless, RegexMatch *match) {
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_ICASE | (match ? 0 : REG_NOSUB)) != 0) {
        abort();
    }
    regmatch_t groups[REGEX_GROUP_COUNT];
    size_t group_count = match ? REGEX_GROUP_COUNT : 0;
    const char **found = LIST_FIND(each, rest,
                                   regexec(&regex, *each, group_count, groups, 0) == 0 &&
                                       !(unless && regex_matches(*each, unless)));
    regfree(&regex);
    if (!found) {
        return false;
    }
    for (size_t i = 0; i < group_count; i++) {
        match->sentence = *found;
        match->groups[i] = groups[i].rm_so < 0
                               ? text_of("")
                               : text_between(*found + groups[i].rm_so, *found + groups[i].rm_eo);
    }
    *rest = (Strings){found + 1, rest->count - (size_t)(found + 1 - rest->items)};
    return true;
}

const char *sentences_find(const Strings *sentences, const char *pattern, const char *unless) {
    Strings rest = *sentences;
    return sentences_take(&rest, pattern, unless, NULL) ? rest.items[-1] : NULL;
}

bool sentences_have(const Strings *sentences, const char *pattern) {
    return sentences_find(sentences, pattern, NULL) != NULL;
}

bool sentences_capture(Strings sentences, const char *pattern, RegexMatch *match) {
    return sentences_take(&sentences, pattern, NULL, match);
}

bool regex_capture(const char *string, const char *pattern, RegexMatch *match) {
    return sentences_take(&(Strings){&string, 1}, pattern, NULL, match);
}

bool regex_matches(const char *string, const char *pattern) {
    return regex_capture(string, pattern, NULL);
}

bool text_move_quoted(Text *rest, Buffer *buffer) {
    if (!text_starts_with(*rest, "\"")) {
        return false;
    }
    size_t size = 1;
    while (size < rest->size && rest->data[size] != '"' && rest->data[size] != '\n') {
        size += rest->data[size] == '\\' ? 2 : 1;
    }
    buffer_add(buffer, text_head(*rest, size + 1));
    *rest = text_skip(*rest, size + 1);
    return true;
}

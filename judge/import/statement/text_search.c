#include "import/statement/text_search.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

enum {
    MOST_SENTENCES = 1000,
    LONGEST_SENTENCE = 600,
};

static Text first_sentence(Text text) {
    for (Text rest = text; rest.size; rest = text_skip(rest, 1)) {
        if (text_starts_with(rest, ". ") || text_starts_with(rest, "。")) {
            return text_between(text.data, rest.data + (rest.data[0] == '.' ? 1 : strlen("。")));
        }
    }
    return text;
}

static void add_sentences(Arena *arena, Strings *sentences, Text rest) {
    while (rest.size && sentences->count < MOST_SENTENCES) {
        Text sentence = first_sentence(rest);
        rest = text_skip(rest, sentence.size);
        if (sentence.size <= LONGEST_SENTENCE) {
            LIST_PUSH(arena, sentences, text_copy(arena, text_trim(sentence)));
        }
    }
}

/* Where a paragraph was wrapped, the next line starts with a small letter, or with an exponent. */
static bool goes_on(const Line *before, const Line *line) {
    Text text = text_trim(line->text);
    return before->kind == LINE_PROSE && line->kind == LINE_PROSE && text.size &&
           ((text.data[0] >= 'a' && text.data[0] <= 'z') || text_starts_with(text, "−") ||
            !line->opens_block);
}

Strings wording_sentences(Arena *arena, const Lines *lines) {
    Strings sentences = {0};
    Buffer paragraph = {.arena = arena};
    FOR_EACH(line, lines) {
        buffer_add(&paragraph, text_trim(line->text));
        buffer_add_char(&paragraph, ' ');
        if (line + 1 == lines->items + lines->count || !goes_on(line, line + 1) ||
            paragraph.size > LONGEST_SENTENCE) {
            add_sentences(arena, &sentences, text_trim(buffer_text(&paragraph)));
            paragraph.size = 0;
        }
    }
    return sentences;
}

Strings wording_lines(Arena *arena, const Lines *lines) {
    Strings texts = {0};
    for (size_t i = 0; i < lines->count && i < MOST_SENTENCES; i++) {
        Text start = utf8_head(text_trim(lines->items[i].text), LONGEST_SENTENCE);
        LIST_PUSH(arena, &texts, text_copy(arena, start));
    }
    return texts;
}

Strings wording_after(const Strings *sentences, const char *sentence) {
    size_t count = 1;
    while (sentences->items[count - 1] != sentence) {
        count++;
    }
    return (Strings){sentences->items + count, sentences->count - count};
}

static void compile(regex_t *regex, const char *pattern, int flags) {
    if (regcomp(regex, pattern, REG_EXTENDED | REG_ICASE | flags) != 0) {
        abort();
    }
}

static bool matches(const regex_t *regex, const char *sentence, Match *match) {
    regmatch_t groups[WORDING_GROUPS];
    if (regexec(regex, sentence, match ? WORDING_GROUPS : 0, groups, 0) != 0) {
        return false;
    }
    for (size_t i = 0; match && i < WORDING_GROUPS; i++) {
        match->sentence = sentence;
        match->groups[i] = groups[i].rm_so < 0 ? text_of("")
                                               : text_between(sentence + groups[i].rm_so,
                                                              sentence + groups[i].rm_eo);
    }
    return true;
}

bool wording_find(const Strings *sentences, const char *pattern, const char *unless, Match *match) {
    regex_t regex;
    compile(&regex, pattern, match ? 0 : REG_NOSUB);
    bool is_found = false;
    for (size_t i = 0; i < sentences->count && !is_found; i++) {
        const char *sentence = sentences->items[i];
        is_found = matches(&regex, sentence, match) &&
                   !(unless && wording_matches(sentence, unless, NULL));
    }
    regfree(&regex);
    return is_found;
}

bool wording_has(const Strings *sentences, const char *pattern) {
    return wording_find(sentences, pattern, NULL, NULL);
}

bool wording_matches(const char *string, const char *pattern, Match *match) {
    return wording_find(&(Strings){&string, 1}, pattern, NULL, match);
}

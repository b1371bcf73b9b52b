#include "probe/corpus.h"

#include <sys/param.h>

enum {
    KEPT_PER_SIZE = 4,
    LONGEST_TOLD_APART = 8, /* words that are longer count as alike */
};

static unsigned bit_length(size_t number) {
    return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

/* Numbers differ by sign, by being 0 or 1, and by the bit length of their number of digits. Other
 * words differ by length, which tells `true` from `false` and "Yes" from "No". */
static unsigned word_kind(Text word) {
    bool is_negative = text_starts_with(word, "-");
    Text digits = text_skip(word, is_negative);
    if (!digits.size || !is_digit(digits.data[0])) {
        return (unsigned)MIN(word.size, LONGEST_TOLD_APART);
    }
    unsigned size = text_is_one_of(digits, "0 1") ? (unsigned)text_is(digits, "1")
                                                  : 1 + bit_length(digits.size);
    return 1 + LONGEST_TOLD_APART + 2 * MIN(size, LONGEST_TOLD_APART) + is_negative;
}

static bool parts_words(char c) {
    return is_space(c) || c == ',' || c == '[' || c == ']';
}

uint64_t answer_kind(Text answer) {
    uint64_t kinds = 0;
    size_t count = 0;
    for (size_t start = 0, end; start < answer.size; start = end + 1) {
        for (end = start; end < answer.size && !parts_words(answer.data[end]);) {
            end++;
        }
        if (end > start) {
            kinds |= (uint64_t)1 << word_kind((Text){answer.data + start, end - start});
            count++;
        }
    }
    return hash_mix(kinds, bit_length(count)) | 1;
}

void corpus_add(Corpus *corpus, Text input, size_t index, uint64_t kind) {
    CorpusView all = {corpus->entries, corpus->count};
    if (corpus->count == CORPUS_CAPACITY || input.size > MOST_MUTATED_BYTES ||
        LIST_ANY(each, &all, text_equal(each->input, input)) ||
        LIST_COUNT(each, &all,
                   each->kind == kind && bit_length(each->input.size * each->input.size) ==
                                             bit_length(input.size * input.size)) >=
            KEPT_PER_SIZE) {
        return;
    }
    corpus->entries[corpus->count++] = (CorpusEntry){{text_copy(corpus->arena, input), input.size},
                                                     index,
                                                     kind,
                                                     !LIST_ANY(each, &all, each->kind == kind)};
}

CorpusView corpus_view(const Corpus *corpus, size_t index) {
    CorpusView view = {corpus->entries, corpus->count};
    while (view.count && view.items[view.count - 1].index + CORPUS_LAG > index) {
        view.count--;
    }
    return view;
}

Text corpus_pick(CorpusView view, Random *random) {
    if (view.count == 0) {
        return (Text){0};
    }
    size_t skipped = random_below(random, LIST_COUNT(each, &view, each->is_first));
    const CorpusEntry *first = LIST_FIND(each, &view, each->is_first && skipped-- == 0);
    skipped = random_below(random, LIST_COUNT(each, &view, each->kind == first->kind));
    const CorpusEntry *picked = LIST_FIND(each, &view, each->kind == first->kind && skipped-- == 0);
    return picked ? picked->input : (Text){0};
}

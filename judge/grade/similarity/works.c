#include "grade/similarity/works.h"

#include <string.h>
#include <sys/param.h>

enum {
    /* So few students are never "most of the class". */
    SMALL_GROUP = 3,
};

/* It stands for the code that the class was given, and sorts after every work. */
#define GIVEN UINT32_MAX

static Fingerprints fingerprints_of_run(Arena *arena, const Run *run) {
    const Language *language = language_named(text_of(run->language));
    return language ? fingerprints_of(arena, language, text_of(run_whole_source(arena, run)))
                    : (Fingerprints){0};
}

static void add_postings(Arena *arena, Works *works, const Fingerprints *prints, uint32_t work) {
    FOR_EACH(print, prints) {
        if (print == prints->items || print->hash != print[-1].hash) {
            LIST_PUSH(arena, &works->postings, {print->hash, work, 0});
        }
    }
}

static int compare_postings(const void *left, const void *right) {
    const Posting *a = left;
    const Posting *b = right;
    int order = (a->hash > b->hash) - (a->hash < b->hash);
    return order ? order : (a->work > b->work) - (a->work < b->work);
}

static void keep_what_counts(Arena *arena, Works *works) {
    Posting *postings = works->postings.items;
    size_t most_holders = MAX(works->all.count / 2, SMALL_GROUP);
    for (size_t start = 0, end = 0; start < works->postings.count; start = end) {
        while (end < works->postings.count && postings[end].hash == postings[start].hash) {
            end++;
        }
        bool counts = postings[end - 1].work < works->all.count && end - start <= most_holders;
        for (size_t i = start; counts && i < end; i++) {
            postings[i].holders = (uint32_t)(end - start);
            LIST_PUSH(arena, &works->all.items[postings[i].work].postings, i);
        }
    }
}

Works works_of(Arena *arena, const Results *results, const char *problem) {
    Works works = {0};
    FOR_EACH(run, &results->runs) {
        if (run->student && run->source && strcmp(run->problem, problem) == 0) {
            SCOPED_ARENA(scratch);
            Fingerprints prints = fingerprints_of_run(&scratch, run);
            add_postings(arena, &works, &prints, (uint32_t)works.all.count);
            LIST_PUSH(arena, &works.all, {.run = run});
        }
    }
    FOR_EACH(given, &results->given_code) {
        SCOPED_ARENA(scratch);
        const Language *language = language_of_file(given->name);
        language = language ? language : language_of_header(given->name);
        if (language && strcmp(given->problem, problem) == 0) {
            Fingerprints prints = fingerprints_of(&scratch, language, text_of(given->text));
            add_postings(arena, &works, &prints, GIVEN);
        }
    }
    LIST_SORT(&works.postings, compare_postings);
    keep_what_counts(arena, &works);
    return works;
}

static uint64_t hash_at(const Works *works, const Work *work, size_t index) {
    return works->postings.items[work->postings.items[index]].hash;
}

double works_share(const Works *works, const Work *a, const Work *b) {
    size_t fewer = MIN(a->postings.count, b->postings.count);
    size_t common = 0;
    for (size_t i = 0, k = 0; i < a->postings.count && k < b->postings.count;) {
        uint64_t first = hash_at(works, a, i);
        uint64_t second = hash_at(works, b, k);
        common += first == second;
        i += first <= second;
        k += second <= first;
    }
    return fewer ? (double)common / (double)fewer : 0;
}

static int compare_ranges(const void *a, const void *b) {
    return ((const LineRange *)a)->first - ((const LineRange *)b)->first;
}

LineRanges works_shared_lines(Arena *arena, const Works *works, const Work *own,
                              const Work *other) {
    SCOPED_ARENA(scratch);
    Fingerprints prints = fingerprints_of_run(&scratch, own->run);
    LineRanges found = {0};
    size_t at = 0;
    FOR_EACH(print, &prints) {
        while (at < other->postings.count && hash_at(works, other, at) < print->hash) {
            at++;
        }
        if (at < other->postings.count && hash_at(works, other, at) == print->hash) {
            LIST_PUSH(&scratch, &found, {(int)print->first_line, (int)print->last_line});
        }
    }
    LIST_SORT(&found, compare_ranges);
    LineRanges joined = {0};
    FOR_EACH(range, &found) {
        LineRange *last = joined.count ? &joined.items[joined.count - 1] : NULL;
        if (last && range->first <= last->last + 1) {
            last->last = MAX(last->last, range->last);
        } else {
            LIST_PUSH(arena, &joined, *range);
        }
    }
    return joined;
}

/* Comparing all pairs would grow with the square of the class. So each work is compared only with
 * the few that it meets most often among the holders of its fingerprints, where a rare fingerprint
 * weighs more. */
#include "grade/similarity/similar_pairs.h"

#include <math.h>
#include <string.h>

#include "base/digest.h"
#include "grade/similarity/works.h"
#include "suite/settings.h"

enum {
    NEIGHBOURS = 8, /* of the holders of one fingerprint, so many on each side are met */
    RIVALS = 6,
    LEAST_FINGERPRINTS = 30, /* shorter programs are alike by chance */
    LEAST_PERCENT = 60,
    MOST_PAIRS = 200, /* for each problem */
    DIGEST_DIGITS = 32,
};

typedef struct WorkPair {
    size_t first;
    size_t second;
    double share;
} WorkPair;

typedef LIST_OF(WorkPair) WorkPairs;

typedef struct PairSearch {
    Arena *arena;
    Works works;
    double *votes; /* for each work; zeroed between works */
    WorkPairs pairs;
} PairSearch;

typedef LIST_OF(size_t) Indexes;

static bool is_short(const Work *work) {
    return work->postings.count < LEAST_FINGERPRINTS;
}

static Indexes vote_for_neighbours(Arena *arena, PairSearch *search, const Work *work) {
    const Works *works = &search->works;
    Indexes met = {0};
    FOR_EACH(index, &work->postings) {
        const Posting *own = &works->postings.items[*index];
        for (size_t i = *index > NEIGHBOURS ? *index - NEIGHBOURS : 0;
             i <= *index + NEIGHBOURS && i < works->postings.count; i++) {
            const Posting *other = &works->postings.items[i];
            if (other == own || other->hash != own->hash ||
                is_short(&works->all.items[other->work])) {
                continue;
            }
            if (search->votes[other->work] == 0) {
                LIST_PUSH(arena, &met, other->work);
            }
            search->votes[other->work] += 1.0 / own->holders;
        }
    }
    return met;
}

static void add_pairs_of(PairSearch *search, size_t own) {
    SCOPED_ARENA(scratch);
    const Work *works = search->works.all.items;
    Indexes met = vote_for_neighbours(&scratch, search, &works[own]);
    for (size_t taken = 0; taken < RIVALS && taken < met.count; taken++) {
        size_t best = met.items[0];
        FOR_EACH(other, &met) {
            best = search->votes[*other] > search->votes[best] ? *other : best;
        }
        search->votes[best] = 0;
        double share = works_share(&search->works, &works[own], &works[best]);
        if (share * 100 >= LEAST_PERCENT) {
            LIST_PUSH(search->arena, &search->pairs,
                      {own < best ? own : best, own < best ? best : own, share});
        }
    }
    FOR_EACH(other, &met) {
        search->votes[*other] = 0;
    }
}

static int compare_work_pairs(const void *left, const void *right) {
    const WorkPair *a = left;
    const WorkPair *b = right;
    int order = (a->share < b->share) - (a->share > b->share);
    order = order ? order : (a->first > b->first) - (a->first < b->first);
    return order ? order : (a->second > b->second) - (a->second < b->second);
}

static SimilarPair describe_pair(Arena *arena, const Works *works, const WorkPair *pair) {
    const Work *first = &works->all.items[pair->first];
    const Work *second = &works->all.items[pair->second];
    return (SimilarPair){
        .problem = first->run->problem,
        .students = STRINGS_OF(arena, first->run->student, second->run->student),
        .share = floor(pair->share * 1000) / 1000,
        .first_lines = works_shared_lines(arena, works, first, second),
        .second_lines = works_shared_lines(arena, works, second, first),
    };
}

static void add_problem(Arena *arena, Results *results, const char *problem) {
    SCOPED_ARENA(scratch);
    PairSearch search = {&scratch, .works = works_of(&scratch, results, problem)};
    search.votes = arena_alloc(&scratch, search.works.all.count * sizeof(double));
    for (size_t i = 0; i < search.works.all.count; i++) {
        if (!is_short(&search.works.all.items[i])) {
            add_pairs_of(&search, i);
        }
    }
    LIST_SORT(&search.pairs, compare_work_pairs);
    size_t end = results->similar.count + MOST_PAIRS;
    FOR_EACH(pair, &search.pairs) {
        if (results->similar.count < end &&
            (pair == search.pairs.items || compare_work_pairs(pair, pair - 1) != 0)) {
            LIST_PUSH(arena, &results->similar, describe_pair(arena, &search.works, pair));
        }
    }
}

static const char *digest_of_sources(Arena *arena, const Results *results, const char *problem) {
    Digest digest = digest_start();
    FOR_EACH(run, &results->runs) {
        if (strcmp(run->problem, problem) == 0) {
            digest_add_string(&digest, run->source);
        }
    }
    return digest_finish(arena, &digest, DIGEST_DIGITS);
}

static int compare_pairs(const void *left, const void *right) {
    const SimilarPair *a = left;
    const SimilarPair *b = right;
    int order = (a->share < b->share) - (a->share > b->share);
    order = order ? order : natural_compare(a->problem, b->problem);
    order = order ? order : natural_compare(a->students.items[0], b->students.items[0]);
    return order ? order : natural_compare(a->students.items[1], b->students.items[1]);
}

/* Problems that share a file have the same pairs, which are listed under the first of them. */
void similar_pairs_find(Arena *arena, Results *results) {
    SCOPED_ARENA(scratch);
    Strings problems = {0};
    Strings digests = {0};
    FOR_EACH(run, &results->runs) {
        strings_add_once(&scratch, &problems, run->problem);
    }
    results->similar = (SimilarPairs){0};
    FOR_EACH(problem, &problems) {
        const char *digest =
            problems.count > 1 ? digest_of_sources(&scratch, results, *problem) : "";
        if (!strings_contain(&digests, digest)) {
            LIST_PUSH(&scratch, &digests, digest);
            add_problem(arena, results, *problem);
        }
    }
    LIST_SORT(&results->similar, compare_pairs);
}

static void note_files(Arena *arena, const SupportFiles *files, const char *problem,
                       Results *results) {
    FOR_EACH(file, files) {
        SCOPED_ARENA(scratch);
        Document document = {0};
        size_t room = SHOWN_SOURCE_BYTES;
        document_read_source(&scratch, file->path, file->name, &document,
                             &(Error){.arena = &scratch});
        LIST_PUSH(arena, &results->given_code,
                  {problem, string_copy(arena, file->name),
                   source_as_shown(arena, document.text, &room)});
    }
}

void similar_pairs_note_given_code(Arena *arena, const Suite *suite, const Targets *targets,
                                   Results *results) {
    FOR_EACH(target, targets) {
        SCOPED_ARENA(scratch);
        Problem settings = settings_peek(&scratch, suite, target->id);
        note_files(arena, &settings.starters, target->id, results);
        note_files(arena, &settings.support, target->id, results);
    }
}

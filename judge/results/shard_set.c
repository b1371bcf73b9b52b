#include "results/shard_set.h"

#include <stdlib.h>
#include <string.h>

#include "results/shard.h"

enum {
    MOST_NAMED = 20
};

/* For a part whose shard is known to parse. */
static Shard shard_of(const ResultsPart *part) {
    Shard shard;
    shard_parse(part->results.shard, &shard, NULL);
    return shard;
}

static int compare_parts(const void *a, const void *b) {
    int order = shard_of(a).number - shard_of(b).number;
    return order ? order : strcmp(((const ResultsPart *)a)->name, ((const ResultsPart *)b)->name);
}

static bool are_all_shards(const ResultsParts *parts, const ResultsPart *model, Error *error) {
    FOR_EACH(part, parts) {
        Shard shard;
        if (!part->results.shard) {
            return error_set(error, "%s is no shard, so it cannot be merged with shard %s in %s",
                             part->name, model->results.shard, model->name);
        }
        if (!shard_parse(part->results.shard, &shard, error)) {
            error->place = part->name;
            return false;
        }
    }
    return true;
}

static bool is_same_work(const ResultsPart *a, const ResultsPart *b) {
    return shard_of(a).count == shard_of(b).count &&
           text_equal(text_of(a->results.shard_digest), text_of(b->results.shard_digest));
}

/* One of the majority, where there is one (Boyer and Moore's vote), and else the first. */
static const ResultsPart *most_usual(const ResultsParts *parts) {
    const ResultsPart *leader = parts->items;
    size_t lead = 0;
    FOR_EACH(part, parts) {
        leader = lead ? leader : part;
        lead = is_same_work(leader, part) ? lead + 1 : lead - 1;
    }
    size_t votes = 0;
    FOR_EACH(part, parts) {
        votes += is_same_work(leader, part);
    }
    return 2 * votes > parts->count ? leader : parts->items;
}

static const char *explain_stranger(Arena *arena, const ResultsPart *part,
                                    const ResultsPart *model) {
    const char *why = shard_of(part).count == shard_of(model).count
                          ? "was made from other cases, settings, solvers or students"
                          : "is of another number of shards";
    return string_printf(arena, "shard %s in %s %s than shard %s in %s", part->results.shard,
                         part->name, why, model->results.shard, model->name);
}

/* Each shard's part, by its number; NULL where none was given. */
static const ResultsPart **place_parts(Arena *arena, const ResultsParts *parts,
                                       const ResultsPart *model, Strings *faults) {
    int count = shard_of(model).count;
    const ResultsPart **placed = arena_alloc(arena, (count + 1UL) * sizeof(const ResultsPart *));
    FOR_EACH(part, parts) {
        Shard shard = shard_of(part);
        if (!is_same_work(part, model)) {
            LIST_PUSH(arena, faults, explain_stranger(arena, part, model));
        } else if (placed[shard.number]) {
            LIST_PUSH(arena, faults,
                      string_printf(arena, "shard %s is given twice, in %s and in %s",
                                    part->results.shard, placed[shard.number]->name, part->name));
        }
        if (shard.count == count) {
            placed[shard.number] = part;
        }
    }
    return placed;
}

static const char *join_some(Arena *arena, Strings all, const char *separator) {
    if (all.count <= MOST_NAMED) {
        return strings_join(arena, &all, separator);
    }
    Strings first = {all.items, MOST_NAMED};
    return string_printf(arena, "%s%sand %zu more", strings_join(arena, &first, separator),
                         separator, all.count - MOST_NAMED);
}

static void note_missing(Arena *arena, const ResultsPart **placed, int count, Strings *faults) {
    Strings missing = {0};
    for (int number = 1; number <= count; number++) {
        if (!placed[number]) {
            LIST_PUSH(arena, &missing, shard_name(arena, (Shard){number, count}));
        }
    }
    if (missing.count) {
        bool is_one = missing.count == 1;
        LIST_PUSH(arena, faults,
                  string_printf(arena, "%s %s %s missing", is_one ? "shard" : "shards",
                                join_some(arena, missing, ", "), is_one ? "is" : "are"));
    }
}

bool shard_set_check(ResultsParts *parts, Error *error) {
    const ResultsPart *model = NULL;
    FOR_EACH(part, parts) {
        model = !model && part->results.shard ? part : model;
    }
    if (!model) {
        return true;
    }
    if (!are_all_shards(parts, model, error)) {
        return false;
    }
    qsort(parts->items, parts->count, sizeof *parts->items, compare_parts);
    model = most_usual(parts);

    SCOPED_ARENA(scratch);
    Strings faults = {0};
    const ResultsPart **placed = place_parts(&scratch, parts, model, &faults);
    note_missing(&scratch, placed, shard_of(model).count, &faults);
    return faults.count == 0 || error_set(error, "%s", join_some(&scratch, faults, "; "));
}

#include "results/merge.h"

#include <string.h>

#include "results/baseline.h"
#include "results/shard.h"

enum {
    MOST_NAMED = 20
};

/* The part's shard must be known to parse. */
static Shard shard_of(const ResultsPart *part) {
    Shard shard;
    shard_parse(part->results.shard, &shard, NULL);
    return shard;
}

static int compare_shards(const void *a, const void *b) {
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

/* Returns a part whose work is that of more than half of the parts, or else the first part. The
 * others are compared with it, so that a message blames the odd one out. */
static const ResultsPart *most_usual(const ResultsParts *parts) {
    /* This is Boyer and Moore's majority vote. */
    const ResultsPart *leader = parts->items;
    size_t lead = 0;
    FOR_EACH(part, parts) {
        leader = lead ? leader : part;
        lead = is_same_work(leader, part) ? lead + 1 : lead - 1;
    }
    size_t votes = LIST_COUNT(part, parts, is_same_work(leader, part));
    return 2 * votes > parts->count ? leader : parts->items;
}

static const char *explain_other_work(Arena *arena, const ResultsPart *part,
                                      const ResultsPart *model) {
    const char *why = shard_of(part).count == shard_of(model).count
                          ? "was made from other cases, settings, solvers or students"
                          : "is of another number of shards";
    return string_printf(arena, "shard %s in %s %s than shard %s in %s", part->results.shard,
                         part->name, why, model->results.shard, model->name);
}

/* Returns each shard's part, indexed by its number, with NULL for one that is missing. */
static const ResultsPart **place_parts(Arena *arena, const ResultsParts *parts,
                                       const ResultsPart *model, Strings *faults) {
    int count = shard_of(model).count;
    const ResultsPart **placed = arena_alloc(arena, (count + 1UL) * sizeof(const ResultsPart *));
    FOR_EACH(part, parts) {
        Shard shard = shard_of(part);
        if (!is_same_work(part, model)) {
            LIST_PUSH(arena, faults, explain_other_work(arena, part, model));
        } else if (placed[shard.number]) {
            strings_printf(arena, faults, "shard %s is given twice, in %s and in %s",
                           part->results.shard, placed[shard.number]->name, part->name);
        }
        if (shard.count == count) {
            placed[shard.number] = part;
        }
    }
    return placed;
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
        strings_printf(arena, faults, "%s %s %s missing", is_one ? "shard" : "shards",
                       strings_join_some(arena, &missing, ", ", MOST_NAMED), is_one ? "is" : "are");
    }
}

/* Checks that the parts hold each shard of one command once, and sorts them by their number. Parts
 * of which none is a shard pass too. */
static bool check_shards(ResultsParts *parts, Error *error) {
    const ResultsPart *model = LIST_FIND(part, parts, part->results.shard);
    if (!model) {
        return true;
    }
    if (!are_all_shards(parts, model, error)) {
        return false;
    }
    LIST_SORT(parts, compare_shards);
    model = most_usual(parts);

    SCOPED_ARENA(scratch);
    Strings faults = {0};
    const ResultsPart **placed = place_parts(&scratch, parts, model, &faults);
    note_missing(&scratch, placed, shard_of(model).count, &faults);
    return faults.count == 0 ||
           error_set(error, "%s", strings_join_some(&scratch, &faults, "; ", MOST_NAMED));
}

/* A run, an error or a student, with the part that it came from. The records of one part lie in one
 * array, so their addresses keep that part's order. */
typedef struct PartRecord {
    const void *record;
    const ResultsPart *part;
} PartRecord;

typedef LIST_OF(PartRecord) PartRecords;

#define GATHER(arena, entries, parts, list)                                                        \
    FOR_EACH(part, parts) {                                                                        \
        FOR_EACH(record, &part->results.list) {                                                    \
            LIST_PUSH(arena, entries, (PartRecord){record, part});                                 \
        }                                                                                          \
    }

static int compare_names(const char *a, const char *b) {
    return natural_compare(a ? a : "", b ? b : "");
}

static int compare_origins(const PartRecord *a, const PartRecord *b) {
    if (a->part != b->part) {
        return a->part > b->part ? 1 : -1;
    }
    return (a->record > b->record) - (a->record < b->record);
}

static const Run *run_of(const void *entry) {
    return ((const PartRecord *)entry)->record;
}

/* Two runs are of the same thing if they have the same student and problem, or outside a class the
 * same problem and solver. */
static int compare_subjects(const Run *a, const Run *b) {
    int order = compare_names(a->student, b->student);
    order = order ? order : compare_names(a->problem, b->problem);
    return order || a->student ? order : compare_names(a->solver, b->solver);
}

static int compare_separate_runs(const void *a, const void *b) {
    int order = compare_subjects(run_of(a), run_of(b));
    return order ? order : compare_origins(a, b);
}

static int compare_sharded_runs(const void *a, const void *b) {
    int order = compare_names(run_of(a)->student, run_of(b)->student);
    order = order ? order : run_of(a)->position - run_of(b)->position;
    return order ? order : compare_origins(a, b);
}

static bool is_blank(const Run *run) {
    return !run->solver && !run->adjustment;
}

static bool refuse_repeat(const PartRecord *first, const PartRecord *second, Error *error) {
    const Run *run = run_of(first);
    return error_set(error, "%s and %s both have a run of %s on %s, so they cannot be merged",
                     first->part->name, second->part->name,
                     run->student ? run->student : run->solver, run->problem);
}

/* If a submission is missing in one part and present in another, the present one counts, unless the
 * teacher has adjusted the missing one. */
static bool merge_runs(Arena *arena, const ResultsParts *parts, Results *merged, Error *error) {
    SCOPED_ARENA(scratch);
    PartRecords entries = {0};
    GATHER(&scratch, &entries, parts, runs)
    bool are_shards = LIST_ANY(part, parts, part->results.shard);
    LIST_SORT(&entries, are_shards ? compare_sharded_runs : compare_separate_runs);
    const PartRecord *kept = NULL;
    FOR_EACH(entry, &entries) {
        Run run = *run_of(entry);
        run.position = 0;
        if (!kept || compare_subjects(run_of(kept), &run) != 0) {
            LIST_PUSH(arena, &merged->runs, run);
            kept = entry;
        } else if (is_blank(run_of(kept))) {
            merged->runs.items[merged->runs.count - 1] = run;
            kept = entry;
        } else if (!is_blank(&run)) {
            return refuse_repeat(kept, entry, error);
        }
    }
    return true;
}

static const LoadError *error_of(const void *entry) {
    return ((const PartRecord *)entry)->record;
}

static int compare_errors(const void *a, const void *b) {
    int order = compare_names(error_of(a)->problem, error_of(b)->problem);
    return order ? order : strcmp(error_of(a)->message, error_of(b)->message);
}

/* Every shard with a solver of a broken problem has the same error. */
static void merge_errors(Arena *arena, const ResultsParts *parts, Results *merged) {
    SCOPED_ARENA(scratch);
    PartRecords entries = {0};
    GATHER(&scratch, &entries, parts, errors)
    LIST_SORT(&entries, compare_errors);
    FOR_EACH(entry, &entries) {
        if (entry == entries.items || compare_errors(entry - 1, entry) != 0) {
            LIST_PUSH(arena, &merged->errors, *error_of(entry));
        }
    }
}

/* Adds those of `more` that `strings` did not have before. */
static void add_new(Arena *arena, Strings *strings, const Strings *more) {
    SCOPED_ARENA(scratch);
    Strings known = {0};
    strings_add_all(&scratch, &known, strings);
    strings_sort(&known);
    FOR_EACH(string, more) {
        if (!strings_search(&known, *string)) {
            LIST_PUSH(arena, strings, *string);
        }
    }
}

static const Student *student_of(const void *entry) {
    return ((const PartRecord *)entry)->record;
}

static int compare_students(const void *a, const void *b) {
    int order = compare_names(student_of(a)->name, student_of(b)->name);
    return order ? order : compare_origins(a, b);
}

/* Returns the student's cell in column `index` of the merged roster, or "" if the student's own
 * roster had no such column. */
static const char *detail_of(const PartRecord *entry, const Strings *columns, size_t index) {
    const Strings *own = &entry->part->results.roster_columns;
    const Strings *details = &student_of(entry)->details;
    for (size_t step = 0; step < own->count; step++) {
        size_t at = (index + step) % own->count;
        if (at < details->count && strcmp(own->items[at], columns->items[index]) == 0) {
            return details->items[at];
        }
    }
    return "";
}

static void fill_student(Arena *arena, const PartRecord *entry, const Strings *columns,
                         Student *student) {
    add_new(arena, &student->notes, &student_of(entry)->notes);
    if (!student->feedback_name) {
        student->feedback_name = student_of(entry)->feedback_name;
    }
    add_new(arena, &student->minor_notes, &student_of(entry)->minor_notes);
    for (size_t i = 0; i < columns->count; i++) {
        if (i == student->details.count) {
            LIST_PUSH(arena, &student->details, "");
        }
        if (!student->details.items[i][0]) {
            student->details.items[i] = detail_of(entry, columns, i);
        }
    }
}

static void merge_class(Arena *arena, const ResultsParts *parts, Results *merged) {
    FOR_EACH(part, parts) {
        merged->layouts = part->results.layouts.count ? part->results.layouts : merged->layouts;
        add_new(arena, &merged->roster_columns, &part->results.roster_columns);
        add_new(arena, &merged->notes, &part->results.notes);
        FOR_EACH(given, &part->results.given_code) {
            if (!LIST_ANY(known, &merged->given_code,
                          !strcmp(known->problem, given->problem) &&
                              !strcmp(known->text, given->text))) {
                LIST_PUSH(arena, &merged->given_code, *given);
            }
        }
    }
    SCOPED_ARENA(scratch);
    PartRecords entries = {0};
    GATHER(&scratch, &entries, parts, students)
    LIST_SORT(&entries, compare_students);
    FOR_EACH(entry, &entries) {
        const char *name = student_of(entry)->name;
        if (entry == entries.items || strcmp(student_of(entry - 1)->name, name) != 0) {
            LIST_PUSH(arena, &merged->students, (Student){.name = name});
        }
        fill_student(arena, entry, &merged->roster_columns,
                     &merged->students.items[merged->students.count - 1]);
    }
}

/* The merged results get the latest time of grading. Times in UTC sort as strings. */
static void merge_grading(const Results *part, Results *merged) {
    if (part->graded_at && (!merged->graded_at || strcmp(part->graded_at, merged->graded_at) > 0)) {
        merged->graded_at = part->graded_at;
    }
    if (!merged->adjust_file) {
        merged->adjust_file = part->adjust_file;
    }
    if (part->late_percent > merged->late_percent) {
        merged->late_percent = part->late_percent;
    }
}

/* Returns the layers that were on in every part that ran anything. */
static Strings common_containment(Arena *arena, const ResultsParts *parts) {
    const ResultsPart *first = LIST_FIND(part, parts, part->results.runs.count);
    Strings common = {0};
    strings_add_all(arena, &common,
                    &(first ? first : &parts->items[parts->count - 1])->results.containment);
    FOR_EACH(part, parts) {
        const Results *own = &part->results;
        LIST_KEEP(layer, &common, !own->runs.count || strings_contain(&own->containment, *layer));
    }
    return common;
}

static void add_changes(Arena *arena, Changes *all, const Changes *more) {
    all->baseline_name = more->baseline_name;
    all->known_failures += more->known_failures;
    for (ChangeKind kind = 0; kind <= CHANGE_GONE; kind++) {
        LIST_ADD_ALL(arena, &all->of_kind[kind], &more->of_kind[kind]);
    }
    LIST_ADD_ALL(arena, &all->times, &more->times);
}

/* Returns NULL unless every part has a baseline, since a new failure might otherwise be missing. */
static const Changes *merge_changes(Arena *arena, const ResultsParts *parts) {
    Changes *all = ARENA_NEW(arena, Changes);
    FOR_EACH(part, parts) {
        if (!part->results.changes) {
            return NULL;
        }
        add_changes(arena, all, part->results.changes);
    }
    return all;
}

static int compare_tasks(const void *a, const void *b) {
    return natural_compare(((const TaskTally *)a)->problem, ((const TaskTally *)b)->problem);
}

/* Parts that are not shards of one batch could count the same samples twice. */
static bool merge_tasks(Arena *arena, const ResultsParts *parts, Results *merged, Error *error) {
    merged->is_of_samples = LIST_ANY(part, parts, part->results.is_of_samples);
    FOR_EACH(part, parts) {
        if (merged->is_of_samples && !(part->results.is_of_samples && part->results.shard)) {
            return error_set(
                error, "%s is no shard of the batch of samples, so it cannot be merged with it",
                part->name);
        }
        LIST_ADD_ALL(arena, &merged->tasks, &part->results.tasks);
    }
    LIST_SORT(&merged->tasks, compare_tasks);
    return true;
}

/* No report can show both a class and the solvers of a suite. */
static bool are_of_one_kind(const ResultsParts *parts, Error *error) {
    const char *of_class = NULL;
    const char *of_suite = NULL;
    FOR_EACH(part, parts) {
        FOR_EACH(run, &part->results.runs) {
            *(run->student ? &of_class : &of_suite) = part->name;
        }
    }
    return !of_class || !of_suite ||
           error_set(error,
                     "%s is from `judge grade` and %s from `judge run`, so they cannot be merged",
                     of_class, of_suite);
}

static int compare_part_names(const void *a, const void *b) {
    return natural_compare(((const ResultsPart *)a)->name, ((const ResultsPart *)b)->name);
}

bool results_merge(Arena *arena, const ResultsParts *parts, Results *merged, Error *error) {
    if (parts->count == 1 && !parts->items->results.shard) {
        *merged = parts->items->results;
        return true;
    }
    SCOPED_ARENA(scratch);
    ResultsParts sorted = {0};
    LIST_ADD_ALL(&scratch, &sorted, parts);
    LIST_SORT(&sorted, compare_part_names);
    if (!check_shards(&sorted, error) || !are_of_one_kind(&sorted, error)) {
        return false;
    }
    *merged = (Results){
        .containment = common_containment(arena, &sorted),
        .changes = merge_changes(arena, &sorted),
    };
    FOR_EACH(part, &sorted) {
        merged->was_interrupted |= part->results.was_interrupted;
        merge_grading(&part->results, merged);
    }
    merge_errors(arena, &sorted, merged);
    merge_class(arena, &sorted, merged);
    return merge_tasks(arena, &sorted, merged, error) && merge_runs(arena, &sorted, merged, error);
}

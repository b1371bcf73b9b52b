#include "results/merge.h"

#include <stdlib.h>
#include <string.h>

#include "results/baseline.h"
#include "results/shard_set.h"

/* A record, and where it came from. Records of one part lie in one array, so their addresses keep
 * that part's order. */
typedef struct Entry {
    const void *record;
    const ResultsPart *part;
} Entry;

typedef LIST_OF(Entry) Entries;

#define GATHER(arena, entries, parts, list)                                                        \
    FOR_EACH(part, parts) {                                                                        \
        FOR_EACH(record, &part->results.list) {                                                    \
            LIST_PUSH(arena, entries, (Entry){record, part});                                      \
        }                                                                                          \
    }

static int compare_names(const char *a, const char *b) {
    return natural_compare(a ? a : "", b ? b : "");
}

static int compare_origins(const Entry *a, const Entry *b) {
    if (a->part != b->part) {
        return a->part > b->part ? 1 : -1;
    }
    return (a->record > b->record) - (a->record < b->record);
}

static void sort_entries(Entries *entries, int (*compare)(const void *, const void *)) {
    if (entries->count) {
        qsort(entries->items, entries->count, sizeof(Entry), compare);
    }
}

static const Run *run_of(const void *entry) {
    return ((const Entry *)entry)->record;
}

/* A student has one run of each problem, and a suite one for each solver. */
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

static bool refuse_repeat(const Entry *first, const Entry *second, Error *error) {
    const Run *run = run_of(first);
    return error_set(error, "%s and %s both have a run of %s on %s, so they cannot be merged",
                     first->part->name, second->part->name,
                     run->student ? run->student : run->solver, run->problem);
}

/* A submission that is missing in one part gives way to one that came late, unless the teacher has
 * adjusted the missing one. */
static bool merge_runs(Arena *arena, const ResultsParts *parts, Results *merged, Error *error) {
    SCOPED_ARENA(scratch);
    Entries entries = {0};
    GATHER(&scratch, &entries, parts, runs)
    sort_entries(&entries,
                 parts->items->results.shard ? compare_sharded_runs : compare_separate_runs);
    const Entry *kept = NULL;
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
    return ((const Entry *)entry)->record;
}

static int compare_errors(const void *a, const void *b) {
    int order = compare_names(error_of(a)->problem, error_of(b)->problem);
    return order ? order : strcmp(error_of(a)->message, error_of(b)->message);
}

/* Every shard with a solver of a broken problem has the same error. */
static void merge_errors(Arena *arena, const ResultsParts *parts, Results *merged) {
    SCOPED_ARENA(scratch);
    Entries entries = {0};
    GATHER(&scratch, &entries, parts, errors)
    sort_entries(&entries, compare_errors);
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
    return ((const Entry *)entry)->record;
}

static int compare_students(const void *a, const void *b) {
    int order = compare_names(student_of(a)->name, student_of(b)->name);
    return order ? order : compare_origins(a, b);
}

/* The entry's cell in the merged results' column `index`; "" if its roster had no such column. */
static const char *detail_of(const Entry *entry, const Strings *columns, size_t index) {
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

static void fill_student(Arena *arena, const Entry *entry, const Strings *columns,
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
    }
    SCOPED_ARENA(scratch);
    Entries entries = {0};
    GATHER(&scratch, &entries, parts, students)
    sort_entries(&entries, compare_students);
    FOR_EACH(entry, &entries) {
        const char *name = student_of(entry)->name;
        if (entry == entries.items || strcmp(student_of(entry - 1)->name, name) != 0) {
            LIST_PUSH(arena, &merged->students, (Student){.name = name});
        }
        fill_student(arena, entry, &merged->roster_columns,
                     &merged->students.items[merged->students.count - 1]);
    }
}

/* The whole was graded when its last part was. Times in UTC sort as strings. */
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

/* The layers that were on in every part that ran anything. */
static Strings common_containment(Arena *arena, const ResultsParts *parts) {
    const Results *model = &parts->items->results;
    FOR_EACH(part, parts) {
        model = model->runs.count ? model : &part->results;
    }
    Strings common = {0};
    FOR_EACH(layer, &model->containment) {
        bool is_common = true;
        FOR_EACH(part, parts) {
            is_common &= part->results.runs.count == 0 ||
                         strings_contain(&part->results.containment, *layer);
        }
        if (is_common) {
            LIST_PUSH(arena, &common, *layer);
        }
    }
    return common;
}

static void add_changes(Arena *arena, Changes *all, const Changes *more) {
    all->baseline_name = more->baseline_name;
    all->known_failures += more->known_failures;
    for (ChangeKind kind = 0; kind <= CHANGE_GONE; kind++) {
        FOR_EACH(change, &more->of_kind[kind]) {
            LIST_PUSH(arena, &all->of_kind[kind], *change);
        }
    }
    FOR_EACH(hint, &more->times) {
        LIST_PUSH(arena, &all->times, *hint);
    }
}

/* NULL unless every part was held to a baseline: else a failure might be missing from them. */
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

/* No report has a place for both. */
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
    ResultsParts sorted = {arena_alloc(&scratch, parts->count * sizeof(ResultsPart)), parts->count};
    memcpy(sorted.items, parts->items, parts->count * sizeof(ResultsPart));
    qsort(sorted.items, sorted.count, sizeof(ResultsPart), compare_part_names);
    if (!shard_set_check(&sorted, error) || !are_of_one_kind(&sorted, error)) {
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
    return merge_runs(arena, &sorted, merged, error);
}

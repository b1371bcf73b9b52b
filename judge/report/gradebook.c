#include "report/gradebook.h"

#include <stdlib.h>
#include <string.h>

static Strings list_problems(Arena *arena, const Results *results) {
    Strings problems = {0};
    FOR_EACH(run, &results->runs) {
        if (run->student) {
            strings_add_once(arena, &problems, run->problem);
        }
    }
    FOR_EACH(error, &results->errors) {
        if (error->problem) {
            strings_add_once(arena, &problems, error->problem);
        }
    }
    return problems;
}

static int compare_rows(const void *a, const void *b) {
    return natural_compare(((const GradebookRow *)a)->student->name,
                           ((const GradebookRow *)b)->student->name);
}

/* A results file need not list the students whose runs it has, so both give names. */
static void add_rows(Arena *arena, const Results *results, Gradebook *book) {
    Strings names = {0};
    FOR_EACH(student, &results->students) {
        LIST_PUSH(arena, &names, student->name);
    }
    FOR_EACH(run, &results->runs) {
        STRINGS_ADD(arena, &names, run->student);
    }
    strings_sort_unique(&names);
    FOR_EACH(name, &names) {
        Student *student = ARENA_NEW(arena, Student);
        student->name = *name;
        const Run **runs = arena_alloc(arena, book->problems.count * sizeof(const Run *));
        LIST_PUSH(arena, &book->rows, (GradebookRow){.student = student, .runs = runs});
    }
}

static GradebookRow *row_of(const Gradebook *book, const char *name) {
    GradebookRow wanted = {.student = &(Student){.name = name}};
    return bsearch(&wanted, book->rows.items, book->rows.count, sizeof wanted, compare_rows);
}

static void add_up(GradebookRow *row, size_t columns) {
    for (size_t i = 0; i < columns; i++) {
        if (row->runs[i]) {
            total_add(&row->total, row->runs[i]);
        } else {
            row->total.ungraded++;
        }
    }
}

Gradebook gradebook_of(Arena *arena, const Results *results) {
    Gradebook book = {.problems = list_problems(arena, results)};
    add_rows(arena, results, &book);
    if (!book.rows.items) {
        return book;
    }
    FOR_EACH(student, &results->students) {
        row_of(&book, student->name)->student = student;
    }
    FOR_EACH(run, &results->runs) {
        if (run->student) {
            const char **column = LIST_FIND(id, &book.problems, strcmp(*id, run->problem) == 0);
            row_of(&book, run->student)->runs[column - book.problems.items] = run;
        }
    }
    FOR_EACH(row, &book.rows) {
        add_up(row, book.problems.count);
    }
    return book;
}

const char *gradebook_cell(Arena *arena, const Run *run) {
    if (!run || run_is_ungraded(run)) {
        return "ungraded";
    }
    return points_text(arena, score_round(run->score, run->max_score));
}

const char *gradebook_total(Arena *arena, const GradebookRow *row) {
    return row->total.ungraded ? "ungraded" : points_text(arena, row->total.score);
}

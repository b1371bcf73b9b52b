#include "grade/outbox.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/tree.h"
#include "report/csv.h"
#include "report/html.h"
#include "report/html_student.h"
#include "results/results_file.h"
#include "suite/layout.h"

#define LEDGER OUTBOX_STATE "/runs"
#define SCRATCH OUTBOX_STATE "/scratch"
#define STAGING OUTBOX_STATE "/staging"
#define PAGE_LIST OUTBOX_STATE "/pages"

static const char about[] = "`judge grade` keeps finished work here, to resume and to regrade.\n"
                            "Remove this folder to have everything run again.\n";

/* The grades come last, so new grades never stand beside old pages. */
static const struct {
    const char *name;
    void (*write)(Buffer *buffer, const Results *results);
} reports[] = {
    {OUTBOX_INDEX, html_write},
    {OUTBOX_GRADES, csv_write},
};

static bool lies_in(Arena *arena, const char *place, const char *parent, const char *name) {
    return place && parent &&
           path_below(path_resolve(arena, path_join(arena, parent, name)),
                      path_resolve(arena, place));
}

bool outbox_check_place(const char *name, const char *suite_root, const char *submissions,
                        const char *roster, Error *error) {
    SCOPED_ARENA(scratch);
    const char *folder = path_resolve(&scratch, path_normal(&scratch, name));
    const char *harm = NULL;
    if (path_exists(folder) && !path_is_folder(folder)) {
        harm = "it is a file";
    } else if (lies_in(&scratch, folder, suite_root, PROBLEMS_FOLDER) ||
               lies_in(&scratch, folder, suite_root, CASES_FOLDER)) {
        harm = "the reports would be taken for a part of a problem";
    } else if (strcmp(folder, path_resolve(&scratch, submissions)) == 0 ||
               lies_in(&scratch, submissions, folder, HTML_STUDENTS_FOLDER) ||
               lies_in(&scratch, submissions, folder, OUTBOX_STATE)) {
        harm = "the reports would be written among the submissions";
    } else if (lies_in(&scratch, roster, folder, OUTBOX_GRADES)) {
        harm = "its " OUTBOX_GRADES " is the roster, which would be lost";
    }
    return !harm || error_set(error, "--out cannot be %s: %s; name another folder", name, harm);
}

bool outbox_is_at(const char *folder) {
    SCOPED_ARENA(scratch);
    return path_is_folder(path_join(&scratch, folder, LEDGER));
}

static void remove_folder(const char *path) {
    SCOPED_FD folder = tree_open(AT_FDCWD, path);
    if (folder >= 0 && tree_clear(folder)) {
        rmdir(path);
    }
}

static bool make_private(const char *path, Error *error) {
    return mkdir(path, S_IRWXU) == 0 || (errno == EEXIST && path_is_folder(path)) ||
           error_from_errno(error, "cannot make the folder %s", path);
}

/* A file system that has no locks is no reason not to grade. */
static bool take_lock(Arena *arena, Outbox *outbox, ExitCode *code, Error *error) {
    const char *path = path_join(arena, outbox->folder, OUTBOX_STATE "/lock");
    outbox->lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (outbox->lock < 0) {
        return error_from_errno(error, "cannot write in %s", outbox->name);
    }
    if (flock(outbox->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
        return true;
    }
    *code = EXIT_BAD_INPUT;
    fd_close(&outbox->lock);
    return error_set(error,
                     "another `judge grade` is writing to %s; wait for it, or name another folder "
                     "with --out",
                     outbox->name);
}

bool outbox_renew_folder(const char *path, Error *error) {
    remove_folder(path);
    return make_private(path, error);
}

static void name_parts(Arena *arena, Outbox *outbox) {
    outbox->ledger = path_join(arena, outbox->folder, LEDGER);
    outbox->scratch = path_join(arena, outbox->folder, SCRATCH);
    outbox->witness = path_join(arena, outbox->folder, OUTBOX_STATE "/README");
}

static bool furnish(Arena *arena, Outbox *outbox, Error *error) {
    name_parts(arena, outbox);
    remove_folder(outbox->scratch);
    remove_folder(path_join(arena, outbox->folder, STAGING));
    return make_private(outbox->ledger, error) && make_private(outbox->scratch, error) &&
           (path_exists(outbox->witness) || file_write(outbox->witness, text_of(about), error));
}

bool outbox_open(Arena *arena, const char *name, Outbox *outbox, ExitCode *code, Error *error) {
    *outbox = (Outbox){.name = path_normal(arena, name), .is_new = !path_exists(name), .lock = -1};
    *code = EXIT_JUDGE_FAULT;
    if (!folder_make(path_join(arena, outbox->name, OUTBOX_STATE), error)) {
        return false;
    }
    outbox->folder = path_resolve(arena, outbox->name);
    if (!take_lock(arena, outbox, code, error)) {
        return false;
    }
    if (!furnish(arena, outbox, error)) {
        outbox_close(outbox);
        return false;
    }
    return true;
}

bool outbox_join(Arena *arena, const char *name, const char *scratch, Outbox *outbox,
                 Error *error) {
    *outbox =
        (Outbox){.name = path_normal(arena, name), .folder = path_resolve(arena, name), .lock = -1};
    name_parts(arena, outbox);
    outbox->scratch = scratch;
    return outbox_renew_folder(scratch, error);
}

void outbox_close(Outbox *outbox) {
    remove_folder(outbox->scratch);
    fd_close(&outbox->lock);
}

/* Files that are written, and wait to take their places. Each is named by its number. */
typedef struct Staging {
    Arena *arena;
    const Outbox *outbox;
    const char *folder;
    Strings destinations;
    Error *error;
} Staging;

static const char *staged_path(Arena *arena, const Staging *staging, size_t number) {
    return string_printf(arena, "%s/%zu", staging->folder, number);
}

/* Negative, with errno, on failure. */
static int start_file(Staging *staging, const char *destination) {
    if (path_is_folder(destination)) {
        errno = EISDIR;
        return -1;
    }
    const char *path = staged_path(staging->arena, staging, staging->destinations.count);
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

static bool end_file(Staging *staging, const char *destination, int fd, bool is_written) {
    if (!is_written) {
        fd_close(&fd);
    }
    if (!is_written || close(fd) != 0) {
        return error_in_file(staging->error, destination, "cannot write it: %s", strerror(errno));
    }
    LIST_PUSH(staging->arena, &staging->destinations, destination);
    return true;
}

static bool holds(const char *path, Text content) {
    SCOPED_ARENA(scratch);
    struct stat status;
    Error ignored = {.arena = &scratch};
    Text old;
    return stat(path, &status) == 0 && (size_t)status.st_size == content.size &&
           file_read(&scratch, path, &old, &ignored) && text_equal(old, content);
}

/* A file that would not change is left alone: replacing many small files is slow. */
static bool stage(Staging *staging, const char *name, Text content) {
    const char *path = path_join(staging->arena, staging->outbox->name, name);
    if (holds(path, content)) {
        return true;
    }
    int fd = start_file(staging, path);
    return end_file(staging, path, fd, fd >= 0 && fd_write(fd, content));
}

static bool stage_results(Staging *staging, const Results *results) {
    const char *path = path_join(staging->arena, staging->outbox->name, OUTBOX_RESULTS);
    int fd = start_file(staging, path);
    return end_file(staging, path, fd, fd >= 0 && results_stream_json(fd, results));
}

static bool stage_page(Staging *staging, const Results *results, const Gradebook *book,
                       const GradebookRow *row) {
    SCOPED_ARENA(scratch);
    const char *name = html_student_file_name(&scratch, row->student->name);
    Buffer page = {.arena = &scratch};
    html_write_student(&page, results, book, row);
    return stage(staging, path_join(&scratch, HTML_STUDENTS_FOLDER, name), buffer_text(&page));
}

static bool stage_reports(Staging *staging, const Results *results, const Gradebook *book) {
    FOR_EACH(row, &book->rows) {
        if (!stage_page(staging, results, book, row)) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        SCOPED_ARENA(scratch);
        Buffer content = {.arena = &scratch};
        reports[i].write(&content, results);
        if (!stage(staging, reports[i].name, buffer_text(&content))) {
            return false;
        }
    }
    return true;
}

static bool stage_page_list(Staging *staging, const Strings *pages) {
    return stage(staging, PAGE_LIST, text_of(strings_join(staging->arena, pages, "\n")));
}

static bool move_into_place(Staging *staging) {
    for (size_t i = 0; i < staging->destinations.count; i++) {
        const char *path = staging->destinations.items[i];
        if (rename(staged_path(staging->arena, staging, i), path) != 0) {
            return error_in_file(staging->error, path, "cannot write it: %s", strerror(errno));
        }
    }
    return true;
}

/* Before the list is replaced, so that no page is ever left that it does not name. */
static void remove_stale_pages(Arena *arena, const Outbox *outbox, const Strings *pages) {
    Strings current = {0};
    strings_add_all(arena, &current, pages);
    strings_sort(&current);
    Error ignored = {.arena = arena};
    Text list = {0};
    file_read(arena, path_join(arena, outbox->folder, PAGE_LIST), &list, &ignored);
    const char *folder = path_join(arena, outbox->folder, HTML_STUDENTS_FOLDER);
    for (Text line; text_split(&list, '\n', &line);) {
        const char *name = path_name(text_copy(arena, line));
        if (!strings_search(&current, name)) {
            unlink(path_join(arena, folder, name));
        }
    }
}

bool outbox_publish(const Outbox *outbox, const Results *results, Error *error) {
    SCOPED_ARENA(scratch);
    Staging staging = {&scratch, outbox, path_join(&scratch, outbox->folder, STAGING), {0}, error};
    Strings pages = {0};
    Gradebook book = gradebook_of(&scratch, results);
    FOR_EACH(row, &book.rows) {
        LIST_PUSH(&scratch, &pages, html_student_file_name(&scratch, row->student->name));
    }
    bool is_staged = make_private(staging.folder, error) && stage_page_list(&staging, &pages) &&
                     stage_results(&staging, results) && stage_reports(&staging, results, &book) &&
                     folder_make(path_join(&scratch, outbox->name, HTML_STUDENTS_FOLDER), error);
    if (is_staged) {
        remove_stale_pages(&scratch, outbox, &pages);
    }
    bool is_published = is_staged && move_into_place(&staging);
    remove_folder(staging.folder);
    if (!is_published && error->place) {
        error->place = text_copy(error->arena, text_of(error->place));
    }
    return is_published;
}

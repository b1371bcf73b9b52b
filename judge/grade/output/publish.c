#include "grade/output/publish.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "grade/output/output_manifest.h"
#include "report/export/csv.h"
#include "report/html/html.h"
#include "report/html/html_student.h"
#include "results/results_file.h"

#define MANIFEST OUTPUT_STATE "/manifest"
/* A folder that version 0.1.0 wrote has no manifest, only this list of its pages. */
#define PAGE_LIST OUTPUT_STATE "/pages"

enum {
    MOST_KEPT_NAMED = 5
};

/* Files that are written, and wait to take their places. Each is named by its number. */
typedef struct Staging {
    Arena *arena;
    Publication *publication;
    const char *folder;
    Strings names;
    OutputManifest earlier;
    OutputManifest current; /* the staged files, and those that need no change */
    Strings stale;          /* earlier files that are to go */
    Error *error;
} Staging;

static const char *place_of(const Staging *staging, const char *name) {
    return path_join(staging->arena, staging->publication->output_dir->name, name);
}

static const char *staged_path(const Staging *staging, size_t number) {
    return string_printf(staging->arena, "%s/%zu", staging->folder, number);
}

static bool cannot_write(const Staging *staging, const char *name) {
    const char *reason = strerror(errno);
    const char *place = string_copy(staging->error->arena, place_of(staging, name));
    return error_in_file(staging->error, place, "cannot write it: %s", reason);
}

/* Negative, with errno, on failure. */
static int start_file(const Staging *staging, const char *name) {
    if (path_is_folder(place_of(staging, name))) {
        errno = EISDIR;
        return -1;
    }
    const char *path = staged_path(staging, staging->names.count);
    return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
}

static bool end_file(Staging *staging, const char *name, int fd, bool is_written) {
    if (!is_written) {
        fd_close(&fd);
    }
    if (!is_written || close(fd) != 0) {
        return cannot_write(staging, name);
    }
    manifest_add(staging->arena, &staging->current, name,
                 staged_path(staging, staging->names.count));
    LIST_PUSH(staging->arena, &staging->names, string_copy(staging->arena, name));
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
    const char *place = place_of(staging, name);
    if (holds(place, content)) {
        manifest_add(staging->arena, &staging->current, name, place);
        return true;
    }
    int fd = start_file(staging, name);
    return end_file(staging, name, fd, fd >= 0 && fd_write(fd, content));
}

static bool stage_results(Staging *staging, const Results *results) {
    int fd = start_file(staging, OUTPUT_RESULTS);
    return end_file(staging, OUTPUT_RESULTS, fd, fd >= 0 && results_stream_json(fd, results));
}

static bool stage_pages(Staging *staging, const Results *results) {
    Gradebook book = gradebook_of(staging->arena, results);
    FOR_EACH(row, &book.rows) {
        SCOPED_ARENA(scratch);
        const char *name = html_student_file_name(&scratch, row->student->name);
        Buffer page = {.arena = &scratch};
        html_write_student(&page, results, &book, row);
        if (!stage(staging, path_join(&scratch, HTML_STUDENTS_FOLDER, name), buffer_text(&page))) {
            return false;
        }
    }
    return true;
}

static bool stage_report(Staging *staging, const char *name,
                         void (*write)(Buffer *buffer, const Results *results),
                         const Results *results) {
    SCOPED_ARENA(scratch);
    Buffer content = {.arena = &scratch};
    write(&content, results);
    return stage(staging, name, buffer_text(&content));
}

static bool stage_extra(Staging *staging) {
    return !LIST_ANY(file, &staging->publication->extra,
                     file->content.data && !stage(staging, file->name, file->content));
}

static OutputManifest read_earlier(const Staging *staging) {
    Arena *arena = staging->arena;
    OutputManifest manifest = manifest_read(arena, place_of(staging, MANIFEST));
    Text pages = {0};
    file_read(arena, place_of(staging, PAGE_LIST), &pages, &(Error){.arena = arena});
    for (Text line; text_split(&pages, '\n', &line);) {
        const char *name = path_join(arena, HTML_STUDENTS_FOLDER, text_copy(arena, line));
        LIST_PUSH(arena, &manifest, (OutputManifestEntry){name, ""});
    }
    return manifest;
}

/* Whether it would mislead beside newer grades, and so goes when a grade does not write it. */
static bool expires(Arena *arena, const char *name) {
    return strcmp(path_folder(arena, name), HTML_STUDENTS_FOLDER) == 0 ||
           text_is_one_of(text_of(name), OUTPUT_UPLOAD " " OUTPUT_FEEDBACK);
}

static void find_stale(Staging *staging) {
    FOR_EACH(entry, &staging->earlier) {
        if (expires(staging->arena, entry->name) &&
            !manifest_has_name(&staging->current, entry->name) &&
            !path_is_folder(place_of(staging, entry->name))) {
            strings_add_once(staging->arena, &staging->stale, entry->name);
        }
    }
}

static bool make_kept_folder(Publication *publication, Error *error) {
    char name[sizeof "kept-2026-10-01-090000"] = "kept";
    struct tm now;
    localtime_r(&(time_t){time(NULL)}, &now);
    (void)strftime(name, sizeof name, "kept-%Y-%m-%d-%H%M%S", &now);
    const char *first = path_join(publication->arena, publication->output_dir->name, name);
    const char *folder = first;
    for (int number = 2; mkdir(folder, 0777) != 0; number++) {
        if (errno != EEXIST) {
            return error_from_errno(error, "cannot make the folder %s", folder);
        }
        folder = string_printf(publication->arena, "%s-%d", first, number);
    }
    publication->kept_folder = folder;
    return true;
}

static bool keep(const Staging *staging, const char *name) {
    Publication *publication = staging->publication;
    if (!publication->kept_folder && !make_kept_folder(publication, staging->error)) {
        return false;
    }
    const char *place = place_of(staging, name);
    const char *new_place = path_join(staging->arena, publication->kept_folder, name);
    if (!folder_make(path_folder(staging->error->arena, new_place), staging->error)) {
        return false;
    }
    if (rename(place, new_place) != 0) {
        return error_from_errno(staging->error, "cannot move %s to %s", place, new_place);
    }
    LIST_PUSH(publication->arena, &publication->kept, string_copy(publication->arena, name));
    return true;
}

static bool must_keep(const Staging *staging, const char *name) {
    const char *place = place_of(staging, name);
    if (path_below(OUTPUT_STATE, name) || path_is_absent(place) ||
        strings_contain(&staging->publication->kept, name)) {
        return false;
    }
    bool is_grades = text_is_one_of(text_of(name), OUTPUT_RESULTS " " OUTPUT_GRADES);
    return (is_grades && staging->publication->keeps_grades) ||
           !manifest_matches(&staging->earlier, name, place);
}

static bool keep_teachers_files(const Staging *staging, const Strings *names) {
    return !LIST_ANY(name, names, must_keep(staging, *name) && !keep(staging, *name));
}

/* The current files, and the earlier ones that are still there. While files are being replaced,
 * any earlier one may still be there. */
static Text next_manifest(const Staging *staging, bool is_replacing) {
    OutputManifest next = {0};
    FOR_EACH(entry, &staging->current) {
        LIST_PUSH(staging->arena, &next, *entry);
    }
    FOR_EACH(entry, &staging->earlier) {
        if (is_replacing || (!manifest_has_name(&staging->current, entry->name) &&
                             !strings_contain(&staging->stale, entry->name))) {
            LIST_PUSH(staging->arena, &next, *entry);
        }
    }
    return manifest_text(staging->arena, &next);
}

/* Whatever needs room on the disk is done before the first file is replaced. */
static bool replace_files(const Staging *staging) {
    const char *manifest = place_of(staging, MANIFEST);
    const char *last_manifest = path_join(staging->arena, staging->folder, "manifest");
    if (!file_write(last_manifest, next_manifest(staging, false), staging->error) ||
        !file_write(manifest, next_manifest(staging, true), staging->error)) {
        return cannot_write(staging, MANIFEST);
    }
    if (!keep_teachers_files(staging, &staging->names) ||
        !keep_teachers_files(staging, &staging->stale)) {
        return false;
    }
    FOR_EACH(name, &staging->stale) {
        unlink(place_of(staging, *name));
    }
    for (size_t i = 0; i < staging->names.count; i++) {
        if (rename(staged_path(staging, i), place_of(staging, staging->names.items[i])) != 0) {
            return cannot_write(staging, staging->names.items[i]);
        }
    }
    unlink(place_of(staging, PAGE_LIST));
    return rename(last_manifest, manifest) == 0 || cannot_write(staging, MANIFEST);
}

static Staging staging_of(Arena *arena, Publication *publication, Error *error) {
    Staging staging = {
        .arena = arena,
        .publication = publication,
        .folder = publication->output_dir->staging,
        .error = error,
    };
    staging.earlier = read_earlier(&staging);
    return staging;
}

/* The grades come last, so new grades never stand beside old pages. */
bool publish_reports(Publication *publication, const Results *results, Error *error) {
    SCOPED_ARENA(scratch);
    Staging staging = staging_of(&scratch, publication, error);
    bool is_staged =
        output_dir_renew_folder(staging.folder, error) && stage_results(&staging, results) &&
        stage_pages(&staging, results) && stage_extra(&staging) &&
        stage_report(&staging, OUTPUT_INDEX, html_write, results) &&
        stage_report(&staging, OUTPUT_GRADES, csv_report_write, results) &&
        folder_make(path_join(error->arena, publication->output_dir->name, HTML_STUDENTS_FOLDER),
                    error);
    find_stale(&staging);
    return is_staged && replace_files(&staging);
}

bool publish_file(Publication *publication, OutputFile file, Error *error) {
    SCOPED_ARENA(scratch);
    Staging staging = staging_of(&scratch, publication, error);
    return output_dir_renew_folder(staging.folder, error) &&
           stage(&staging, file.name, file.content) && replace_files(&staging);
}

const char *publication_kept_text(const Publication *publication) {
    Arena *arena = publication->arena;
    if (publication->kept.count == 0) {
        return NULL;
    }
    const char *reason = "they were edited, or judge has no record of writing them";
    if (publication->keeps_grades) {
        reason = "they have work that this grade leaves out, or were edited";
    }
    return string_printf(arena, "the earlier files are kept in %s/, because %s: %s",
                         publication->kept_folder, reason,
                         strings_join_some(arena, &publication->kept, ", ", MOST_KEPT_NAMED));
}

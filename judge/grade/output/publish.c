/* The *manifest* tells judge's own files from those that a teacher put or edited in the folder. It
 * has a line "DIGEST NAME" for each file that judge wrote, and a name may be on several lines. If
 * it cannot be read, every file counts as the teacher's. */
#include "grade/output/publish.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "report/format.h"
#include "report/html/html.h"
#include "results/results_file.h"

#define MANIFEST OUTPUT_STATE "/manifest"
/* A folder that version 0.1.0 wrote has no manifest, only this list of its pages. */
#define PAGE_LIST OUTPUT_STATE "/pages"

enum {
    MOST_KEPT_NAMED = 5,
    DIGEST_DIGITS = 32,
    DIGEST_PIECE_BYTES = 64 << 10, /* saved digests depend on it */
};

/* Files that are written, and wait to take their places. Each is named by its number. */
typedef struct Staging {
    Arena *arena;
    Publication *publication;
    Error *error;
    Strings names;
    Strings earlier; /* the lines of the manifest */
    Strings current; /* likewise, for the staged files and those that need no change */
    Strings stale;   /* the names of earlier files that are to go */
} Staging;

/* Returns the manifest's line for the file at `path`. Its digest is empty unless that is a plain
 * file that can be read. The results may be large, so it reads pieces. */
static const char *manifest_line(Arena *arena, const char *name, const char *path) {
    FILE *file = path_is_file(path) && !path_is_link(path) ? fopen(path, "rbe") : NULL;
    Digest digest = digest_start();
    char piece[DIGEST_PIECE_BYTES];
    while (file && !feof(file) && !ferror(file)) {
        digest_add(&digest, (Text){piece, fread(piece, 1, sizeof piece, file)});
    }
    bool is_whole = file && !ferror(file);
    if (file) {
        (void)fclose(file);
    }
    return string_printf(arena, "%s %s",
                         is_whole ? digest_finish(arena, &digest, DIGEST_DIGITS) : "", name);
}

static const char *name_in_line(const char *line) {
    const char *space = strchr(line, ' ');
    return space ? space + 1 : "";
}

static bool is_current(const Staging *staging, const char *name) {
    return LIST_ANY(line, &staging->current, strcmp(name_in_line(*line), name) == 0);
}

static const char *place_of(const Staging *staging, const char *name) {
    return path_join(staging->arena, staging->publication->output_dir->name, name);
}

static const char *staged_path(const Staging *staging, size_t number) {
    return string_printf(staging->arena, "%s/%zu", staging->publication->output_dir->staging,
                         number);
}

static bool cannot_write(const Staging *staging, const char *name) {
    const char *reason = strerror(errno);
    return error_in_file(staging->error, place_of(staging, name), "cannot write it: %s", reason);
}

static bool holds(const char *path, Text content) {
    SCOPED_ARENA(scratch);
    struct stat status;
    Error ignored = {.arena = &scratch};
    Text old;
    return stat(path, &status) == 0 && (size_t)status.st_size == content.size &&
           file_read(&scratch, path, &old, &ignored) && text_equal(old, content);
}

/* Writes the results as JSON if they are given, and otherwise the content. */
static bool write_staged(Staging *staging, const char *name, Text content, const Results *results) {
    Arena *arena = staging->arena;
    if (path_is_folder(place_of(staging, name))) {
        errno = EISDIR;
        return cannot_write(staging, name);
    }
    const char *path = staged_path(staging, staging->names.count);
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0 || !(results ? results_stream_json(fd, results) : fd_write(fd, content))) {
        fd_close(&fd);
        return cannot_write(staging, name);
    }
    if (close(fd) != 0) {
        return cannot_write(staging, name);
    }
    LIST_PUSH(arena, &staging->current, manifest_line(arena, name, path));
    LIST_PUSH(arena, &staging->names, string_copy(arena, name));
    return true;
}

/* A file that would not change is left alone: replacing many small files is slow. */
static bool stage(Staging *staging, const char *name, Text content) {
    const char *place = place_of(staging, name);
    if (!holds(place, content)) {
        return write_staged(staging, name, content, NULL);
    }
    LIST_PUSH(staging->arena, &staging->current, manifest_line(staging->arena, name, place));
    return true;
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

/* Adds each line of a file in the folder to the earlier manifest, after a prefix. */
static void read_earlier(Staging *staging, const char *name, const char *prefix) {
    Arena *arena = staging->arena;
    Text rest = {0};
    file_read(arena, place_of(staging, name), &rest, &(Error){.arena = arena});
    for (Text line; text_split(&rest, '\n', &line);) {
        strings_printf(arena, &staging->earlier, "%s%.*s", prefix, TEXT_FORMAT(line));
    }
}

static bool start_staging(Staging *staging) {
    read_earlier(staging, MANIFEST, "");
    read_earlier(staging, PAGE_LIST, " " HTML_STUDENTS_FOLDER "/");
    return output_dir_renew_folder(staging->publication->output_dir->staging, staging->error);
}

/* An old page or file for a course site would mislead beside newer grades. */
static void find_stale(Staging *staging) {
    FOR_EACH(line, &staging->earlier) {
        const char *name = name_in_line(*line);
        bool expires = strcmp(path_folder(staging->arena, name), HTML_STUDENTS_FOLDER) == 0 ||
                       text_is_one_of(text_of(name), OUTPUT_UPLOAD " " OUTPUT_FEEDBACK);
        if (expires && !is_current(staging, name) && !path_is_folder(place_of(staging, name))) {
            strings_add_once(staging->arena, &staging->stale, name);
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
    if (is_grades && staging->publication->keeps_grades) {
        return true;
    }
    const char *line = manifest_line(staging->arena, name, place);
    return *line == ' ' || !strings_contain(&staging->earlier, line);
}

static bool keep_teachers_files(const Staging *staging, const Strings *names) {
    return !LIST_ANY(name, names, must_keep(staging, *name) && !keep(staging, *name));
}

/* Lists the current files, and the earlier ones that are still there. While files are being
 * replaced, any earlier one may still be there. */
static Text next_manifest(const Staging *staging, bool is_replacing) {
    Buffer text = {.arena = staging->arena};
    FOR_EACH(line, &staging->current) {
        buffer_printf(&text, "%s\n", *line);
    }
    FOR_EACH(line, &staging->earlier) {
        const char *name = name_in_line(*line);
        if (is_replacing ||
            (!is_current(staging, name) && !strings_contain(&staging->stale, name))) {
            buffer_printf(&text, "%s\n", *line);
        }
    }
    return buffer_text(&text);
}

/* Whatever needs room on the disk is done before the first file is replaced. */
static bool replace_files(const Staging *staging) {
    const char *manifest = place_of(staging, MANIFEST);
    const char *last_manifest = staged_path(staging, staging->names.count);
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

/* The grades come last, so new grades never stand beside old pages. */
bool publish_reports(Publication *publication, const Results *results, Error *error) {
    SCOPED_ARENA(scratch);
    Staging staging = {&scratch, publication, .error = error};
    bool is_staged = start_staging(&staging) &&
                     write_staged(&staging, OUTPUT_RESULTS, (Text){0}, results) &&
                     stage_pages(&staging, results) &&
                     LIST_ALL(file, &publication->extra,
                              !file->content.data || stage(&staging, file->name, file->content)) &&
                     stage_report(&staging, OUTPUT_INDEX, html_write, results) &&
                     stage_report(&staging, OUTPUT_GRADES, csv_report_write, results) &&
                     folder_make(place_of(&staging, HTML_STUDENTS_FOLDER), error);
    find_stale(&staging);
    return is_staged && replace_files(&staging);
}

bool publish_file(Publication *publication, OutputFile file, Error *error) {
    SCOPED_ARENA(scratch);
    Staging staging = {&scratch, publication, .error = error};
    return start_staging(&staging) && stage(&staging, file.name, file.content) &&
           replace_files(&staging);
}

bool publish_moved_file(Publication *publication, const char *name, const char *path,
                        Error *error) {
    SCOPED_ARENA(scratch);
    Staging staging = {&scratch, publication, .error = error};
    if (!start_staging(&staging)) {
        return false;
    }
    LIST_PUSH(&scratch, &staging.current, manifest_line(&scratch, name, path));
    LIST_PUSH(&scratch, &staging.names, name);
    return rename(path, staged_path(&staging, 0)) == 0 ? replace_files(&staging)
                                                       : cannot_write(&staging, name);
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

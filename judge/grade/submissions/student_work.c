#include "grade/submissions/student_work.h"

#include <string.h>

#include "base/archive.h"
#include "base/document.h"
#include "base/path.h"
#include "suite/layout.h"

enum {
    SOURCE_COUNT_LIMIT = 500,
    SOURCE_TOTAL_LIMIT_MB = 16,
    ARCHIVE_COUNT_LIMIT = 32,
    ARCHIVE_NESTING_LIMIT = 3,
};

/* Adds a folder's name, or the file's own stem, to the file's plain path. */
static ProblemMention add_step(const StudentWork *work, StudentFile *file, const char *name) {
    ProblemMention mention = name_mention(work->arena, work->problems, name);
    file->version += mention.version;
    file->plain_path = path_join(work->arena, file->plain_path, mention.stem);
    if (mention.v_number) {
        file->v_number = mention.v_number;
        file->series = file->plain_path;
    }
    return mention;
}

static StudentFile student_file_of(const StudentWork *work, const Upload *upload) {
    Arena *arena = work->arena;
    StudentFile file = {*upload, .plain_path = "", .language = language_of_file(upload->path)};
    Text folders = text_between(upload->path, path_name(upload->path));
    for (Text step; text_split(&folders, '/', &step);) {
        ProblemMention mention = add_step(work, &file, text_copy(arena, step));
        file.part_number += mention.key || mention.v_number ? 0 : mention.version;
        if (mention.key && (mention.is_exact || !file.folder_mention.is_exact)) {
            file.folder_mention = mention;
            file.root = file.plain_path;
        }
    }
    file.file_mention = add_step(work, &file, path_stem(arena, upload->path));
    file.part_number += file.file_mention.key ? 0 : file.file_mention.version;
    file.plain_path = string_printf(arena, "%s%s", file.plain_path, path_extension(upload->path));
    file.names_problem = file.file_mention.key || file.folder_mention.key;
    file.is_source = layout_is_source(upload->path);
    if (!file.names_problem &&
        name_mention(arena, work->problems, path_stem(arena, upload->shown)).is_exact) {
        file.why_unused = "its name was read as the student's, and not as a problem's";
    }
    return file;
}

static void add_upload(StudentWork *work, Upload upload, int nesting);

/* The archive's name stays as a folder's, so that PROBLEM.zip is like PROBLEM/. */
static void add_archive(StudentWork *work, Upload *archive, int nesting) {
    Arena *arena = work->arena;
    Uploads inside = {0};
    if (nesting >= ARCHIVE_NESTING_LIMIT || ++work->archives > ARCHIVE_COUNT_LIMIT) {
        archive->refusal = "there are too many archives";
    } else {
        inside = uploads_list_archive(work->store, arena, archive, ARCHIVE_FROM_STUDENT);
    }
    Text folder = {archive->path, strlen(archive->path) - archive_ending_size(archive->path)};
    LIST_KEEP(upload, &inside, !upload->is_folder || upload->refusal);
    FOR_EACH(upload, &inside) {
        upload->shown = path_join(arena, archive->shown, upload->path);
        upload->path = string_printf(arena, "%.*s/%s", TEXT_FORMAT(folder), upload->path);
        upload->batch = archive->batch;
        upload->attempt_number = archive->attempt_number;
        upload->is_late = archive->is_late;
        add_upload(work, *upload, nesting + 1);
    }
    if (!inside.count) {
        archive->refusal = archive->refusal ? archive->refusal : "it is empty";
        add_upload(work, *archive, nesting);
    }
}

static void add_upload(StudentWork *work, Upload upload, int nesting) {
    if (upload.refusal || (!upload.is_folder && !archive_is_named(upload.path))) {
        StudentFile file = student_file_of(work, &upload);
        LIST_PUSH(work->arena, file.is_source && !upload.refusal ? &work->sources : &work->others,
                  file);
    } else if (!upload.is_folder) {
        add_archive(work, &upload, nesting);
    }
}

int student_file_compare_attempts(const StudentWork *work, const StudentFile *a,
                                  const StudentFile *b) {
    return work->site == SITE_CANVAS ? a->upload.batch - b->upload.batch
                                     : upload_compare_attempts(&a->upload, &b->upload);
}

int student_file_compare_versions(const StudentFile *a, const StudentFile *b) {
    int order = upload_compare_attempts(&a->upload, &b->upload);
    return order ? order : a->version - b->version;
}

bool student_files_are_unordered(const StudentWork *work, const StudentFile *a,
                                 const StudentFile *b) {
    return a->is_draft != b->is_draft && student_file_compare_attempts(work, a, b) == 0;
}

static int depth_of(const char *path) {
    int depth = 0;
    for (; *path; path++) {
        depth += *path == '/';
    }
    return depth;
}

/* The deepest come last, so that they are the ones past SOURCE_COUNT_LIMIT. */
static int compare_files(const void *a_item, const void *b_item) {
    const StudentFile *a = a_item;
    const StudentFile *b = b_item;
    int order = depth_of(a->plain_path) - depth_of(b->plain_path);
    order = order ? order : strcmp(a->plain_path, b->plain_path);
    order = order ? order : student_file_compare_versions(b, a);
    order = order ? order : strcmp(a->upload.shown, b->upload.shown);
    return order ? order
                 : (a->upload.offset < b->upload.offset) - (a->upload.offset > b->upload.offset);
}

/* The two files have one plain path. A number is a version only after a problem's name, since
 * "part-1" and "part-2" may be two exercises. Canvas's upload numbers do not settle that, as
 * it numbers each file of one attempt. */
static bool is_later_version(const StudentWork *work, const StudentFile *later,
                             const StudentFile *file) {
    if (student_file_compare_versions(later, file) <= 0) {
        return false;
    }
    bool is_named = file->names_problem && file->part_number == later->part_number;
    bool are_numbered_apart = file->version && later->version && file->version != later->version;
    return is_named || student_file_compare_attempts(work, later, file) > 0 ||
           (later->upload.attempt_number > file->upload.attempt_number && !are_numbered_apart);
}

/* A blank file replaces no code. */
static bool may_replace(StudentWork *work, StudentFile *later, StudentFile *file) {
    return !student_file_is_blank(work, later) || student_file_is_blank(work, file);
}

static bool starts_series_of(const StudentFile *first, const StudentFile *file) {
    return first->series && file->series && first->v_number == 1 &&
           strcmp(first->series, file->series) == 0;
}

/* A tar file may hold one path twice, and then its later entry replaces the earlier. */
static void link_versions(StudentWork *work) {
    StudentFile *latest = NULL;
    FOR_EACH(file, &work->sources) {
        file->is_draft = LIST_ANY(other, &work->sources, starts_series_of(other, file));
        if (!latest || strcmp(file->plain_path, latest->plain_path) != 0 ||
            !may_replace(work, latest, file)) {
            latest = file;
        }
        StudentFiles before = {latest, (size_t)(file - latest)};
        const StudentFile *later = LIST_FIND(each, &before,
                                             !student_files_are_unordered(work, each, file) &&
                                                 may_replace(work, each, file));
        if (later && (is_later_version(work, later, file) ||
                      strcmp(file->upload.shown, file[-1].upload.shown) == 0)) {
            file->newer = later;
        }
    }
}

/* ".C" is C++ on Unix, and C on Windows. Only C++ has headers such as <vector>. */
static bool is_cpp_in_capital_c(StudentWork *work, StudentFile *file) {
    if (strcmp(path_extension(file->upload.path), ".C") != 0) {
        return false;
    }
    const Outline *outline = student_file_outline(work, file, file->language);
    return LIST_ANY(import, &outline->imports,
                    **import == '<' && (!strchr(*import, '.') || strstr(*import, "c++")));
}

void student_work_gather(StudentWork *work, const Submitter *submitter) {
    work->site = submitter->site;
    FOR_EACH(upload, &submitter->uploads) {
        add_upload(work, *upload, 0);
    }
    LIST_SORT(&work->sources, compare_files);
    while (work->sources.count > SOURCE_COUNT_LIMIT) {
        StudentFile file = work->sources.items[--work->sources.count];
        file.upload.refusal = string_printf(
            work->arena, "there are more than %d source files, the limit", SOURCE_COUNT_LIMIT);
        LIST_PUSH(work->arena, &work->others, file);
    }
    link_versions(work);
    FOR_EACH(file, &work->sources) {
        if (is_cpp_in_capital_c(work, file)) {
            file->language = language_of_alias(file->upload.path);
        }
    }
}

bool student_file_read(StudentWork *work, StudentFile *file) {
    Upload *upload = &file->upload;
    if (file->text.data || upload->refusal) {
        return !upload->refusal;
    }
    Text bytes;
    if (work->source_bytes > (int64_t)SOURCE_TOTAL_LIMIT_MB << 20) {
        upload->refusal = string_printf(work->arena, "the sources are over %d MB in all, the limit",
                                        SOURCE_TOTAL_LIMIT_MB);
    } else if (upload_read(work->store, work->arena, upload, &bytes)) {
        work->source_bytes += upload->bytes;
        file->text = document_decode_source(work->arena, bytes);
    }
    return !upload->refusal;
}

bool student_file_is_blank(StudentWork *work, StudentFile *file) {
    return student_file_read(work, file) && text_trim(file->text).size == 0;
}

const Outline *student_file_outline(StudentWork *work, StudentFile *file,
                                    const Language *language) {
    if (file->outline_language != language && student_file_read(work, file)) {
        file->outline_language = language;
        file->outline = language_outline(work->arena, language, file->text);
    }
    return &file->outline;
}

#include "grade/submissions/student_work.h"

#include <stdlib.h>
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

static void add_folder_step(Work *work, Piece *piece, const char *name) {
    Mention mention = name_mention(work->arena, work->problems, name);
    piece->version += mention.version;
    piece->plain_path = path_join(work->arena, piece->plain_path, mention.stem);
    if (mention.key && (mention.is_exact || !piece->around.is_exact)) {
        piece->around = mention;
        piece->root = piece->plain_path;
    }
}

static Piece piece_of(Work *work, const Upload *upload) {
    Arena *arena = work->arena;
    Piece piece = {*upload, .plain_path = "", .language = language_of_file(upload->path)};
    Text folders = text_between(upload->path, path_name(upload->path));
    for (Text step; text_split(&folders, '/', &step);) {
        add_folder_step(work, &piece, text_copy(arena, step));
    }
    piece.own = name_mention(arena, work->problems, path_stem(arena, upload->path));
    piece.version += piece.own.version;
    const char *name = string_printf(arena, "%s%s", piece.own.stem, path_extension(upload->path));
    piece.plain_path = path_join(arena, piece.plain_path, name);
    return piece;
}

static bool add_upload(Work *work, Upload upload, int nesting);

/* Its name stays as a folder's, so that PROBLEM.zip is like PROBLEM/. */
static bool add_archive(Work *work, Upload *archive, int nesting) {
    Arena *arena = work->arena;
    Uploads inside = {0};
    if (nesting >= ARCHIVE_NESTING_LIMIT || ++work->archives > ARCHIVE_COUNT_LIMIT) {
        archive->refusal = "there are too many archives";
    } else if (!pile_open(work->pile, arena, archive, TRUST_STUDENT, &inside)) {
        return false;
    }
    Text folder = text_of(archive->path);
    folder.size -= archive_ending_size(archive->path);
    size_t before = work->pieces.count + work->others.count;
    FOR_EACH(upload, &inside) {
        upload->shown = path_join(arena, archive->shown, upload->path);
        upload->path = string_printf(arena, "%.*s/%s", TEXT_FORMAT(folder), upload->path);
        upload->batch = archive->batch;
        upload->serial = archive->serial;
        upload->is_late = archive->is_late;
        if (!add_upload(work, *upload, nesting + 1)) {
            return false;
        }
    }
    if (work->pieces.count + work->others.count == before) {
        archive->refusal = archive->refusal ? archive->refusal : "it is empty";
        LIST_PUSH(arena, &work->others, piece_of(work, archive));
    }
    return true;
}

static bool add_upload(Work *work, Upload upload, int nesting) {
    if (upload.is_folder && !upload.refusal) {
        return true;
    }
    if (!upload.refusal && archive_is_named(upload.path)) {
        return add_archive(work, &upload, nesting);
    }
    bool is_source = !upload.refusal && layout_is_source(upload.path);
    LIST_PUSH(work->arena, is_source ? &work->pieces : &work->others, piece_of(work, &upload));
    return true;
}

static int compare_numbers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

int piece_compare_attempts(const Work *work, const Piece *a, const Piece *b) {
    int order = compare_numbers(a->upload.batch, b->upload.batch);
    if (order || work->site == SITE_CANVAS) {
        return order;
    }
    return compare_numbers(a->upload.serial, b->upload.serial);
}

int piece_compare_versions(const Piece *a, const Piece *b) {
    int order = compare_numbers(a->upload.batch, b->upload.batch);
    order = order ? order : compare_numbers(a->upload.serial, b->upload.serial);
    return order ? order : compare_numbers(a->version, b->version);
}

static int64_t depth_of(const char *path) {
    int64_t depth = 0;
    for (; *path; path++) {
        depth += *path == '/';
    }
    return depth;
}

/* The deepest come last, so that they are the ones past SOURCE_COUNT_LIMIT. */
static int compare_pieces(const void *a_item, const void *b_item) {
    const Piece *a = a_item;
    const Piece *b = b_item;
    int order = compare_numbers(depth_of(a->plain_path), depth_of(b->plain_path));
    order = order ? order : strcmp(a->plain_path, b->plain_path);
    order = order ? order : piece_compare_versions(b, a);
    order = order ? order : strcmp(a->upload.shown, b->upload.shown);
    return order ? order : compare_numbers(b->upload.offset, a->upload.offset);
}

static void put_in_order(Work *work) {
    Piece *pieces = work->pieces.items;
    if (pieces) {
        qsort(pieces, work->pieces.count, sizeof *pieces, compare_pieces);
    }
    while (pieces && work->pieces.count > SOURCE_COUNT_LIMIT) {
        Piece piece = pieces[--work->pieces.count];
        piece.upload.refusal = string_printf(
            work->arena, "there are more than %d source files, the limit", SOURCE_COUNT_LIMIT);
        LIST_PUSH(work->arena, &work->others, piece);
    }
}

/* For two pieces of one plain path. A number is a version only after a problem's name, since
 * "part-1.py" and "part-2.py" may be two exercises. Canvas's upload numbers do not settle that, as
 * it numbers each file of one attempt. */
static bool is_later_version(const Work *work, const Piece *later, const Piece *piece) {
    if (piece_compare_versions(later, piece) <= 0) {
        return false;
    }
    bool is_named =
        piece->own.key || (piece->around.key && piece->own.version == later->own.version);
    bool are_numbered_apart = piece->version && later->version && piece->version != later->version;
    return is_named || piece_compare_attempts(work, later, piece) > 0 ||
           (later->upload.serial > piece->upload.serial && !are_numbered_apart);
}

/* A blank file replaces no code. A tar file may hold one path twice, and then its later entry
 * replaces the earlier. */
static void link_versions(Work *work) {
    Piece *latest = NULL;
    FOR_EACH(piece, &work->pieces) {
        if (!latest || strcmp(piece->plain_path, latest->plain_path) != 0 ||
            (piece_is_blank(work, latest) && !piece_is_blank(work, piece))) {
            latest = piece;
        } else if (is_later_version(work, latest, piece) ||
                   strcmp(piece->upload.shown, piece[-1].upload.shown) == 0) {
            piece->newer = latest;
        }
    }
}

/* ".C" is C++ on Unix, and C on Windows. Only C++ has headers such as <vector>. */
static void settle_language(Work *work, Piece *piece) {
    if (strcmp(path_extension(piece->upload.path), ".C") != 0) {
        return;
    }
    const Outline *outline = piece_outline(work, piece, piece->language);
    FOR_EACH(import, &outline->imports) {
        if (**import == '<' && (!strchr(*import, '.') || strstr(*import, "c++"))) {
            piece->language = language_of_file("any.cpp");
        }
    }
}

bool work_gather(Work *work, const Uploads *uploads) {
    FOR_EACH(upload, uploads) {
        if (!add_upload(work, *upload, 0)) {
            return false;
        }
    }
    put_in_order(work);
    link_versions(work);
    FOR_EACH(piece, &work->pieces) {
        settle_language(work, piece);
    }
    return true;
}

bool piece_read(Work *work, Piece *piece) {
    Upload *upload = &piece->upload;
    if (piece->text.data || upload->refusal) {
        return !upload->refusal;
    }
    Text bytes;
    if (work->source_bytes > (int64_t)SOURCE_TOTAL_LIMIT_MB << 20) {
        upload->refusal = string_printf(work->arena, "the sources are over %d MB in all, the limit",
                                        SOURCE_TOTAL_LIMIT_MB);
    } else if (pile_read(work->pile, work->arena, upload, &bytes)) {
        work->source_bytes += upload->bytes;
        piece->text = source_decode(work->arena, bytes);
    }
    return !upload->refusal;
}

bool piece_is_blank(Work *work, Piece *piece) {
    return piece_read(work, piece) && text_trim(piece->text).size == 0;
}

const Outline *piece_outline(Work *work, Piece *piece, const Language *language) {
    if (piece->outline_language != language && piece_read(work, piece)) {
        piece->outline_language = language;
        piece->outline = language->read_outline(work->arena, piece->text);
    }
    return &piece->outline;
}

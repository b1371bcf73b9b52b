#include "grade/submissions/unused_files.h"

#include "base/archive.h"
#include "base/path.h"
#include "base/terminal.h"
#include "suite/layout.h"

enum {
    /* Of one student, and of each kind of note. */
    LISTED_FILE_LIMIT = 200,
    /* In one reason for review. */
    NAMED_FILE_LIMIT = 3,
};

/* These cannot hold a solver. A file of a kind that is in none of these lists may. */
static const char project_files[] =
    ".*rc|.clang*|.classpath|.project|.editorconfig|.env|.git*|.python-version|.replit|"
    "README|README*.md|README*.txt|README.rst|LICENSE*|COPYING|AUTHORS*|CHANGELOG*|requirements*."
    "txt|"
    "*Makefile|*.mk|CMakeLists.txt|CMakeCache.txt|*.cmake|Dockerfile|*.gradle|*.gradle.kts|"
    "gradlew*|mvnw*|go.mod|go.sum|*.xml|*.json|*.toml|*.yml|*.yaml|*.ini|*.cfg|*.lock|*.prefs|"
    "*.properties|*.iml|*.sln|*.*proj|*.filters|*.user|*.cbp|*.log|*.in|*.ans|*.csv|*.tsv|*.dat|"
    "NOTES|NOTES.txt|NOTES.md|TODO|TODO.txt|TODO.md|"
    "input*.txt|output*.txt|expected*.txt|Makefile.*|run.sh|build.sh|compile.sh|*.bat";

/* These suggest that the wrong file was handed in, but only where they are for the problem. */
static const char by_products[] = "*.o|*.d|*.gch|*.pdb|*.obj|*.out|*.exe|*.class|*.jar|*.pyc|*.png|"
                                  "*.jpg|*.jpeg|*.gif|*.heic|*.svg";

/* These matter only to a problem that has no solver. */
static const char documents[] =
    "*.pdf|*.doc|*.docx|*.odt|*.rtf|*.md|*.txt|*.html|*.tex|*.hwp|*.pages|*.pptx|*.xlsx";

static bool is_source(const Piece *piece) {
    return layout_is_source(piece->upload.path);
}

/* Whether its name suggests code in some language, as "add.py.txt" and "add.ipynb" do. */
static bool may_be_code(Arena *arena, const Piece *piece) {
    const char *name = path_name(piece->plain_path);
    if (!*path_extension(name) || name_fits(name, by_products)) {
        return false;
    }
    return !name_fits(name, documents) || language_of_file(path_stem(arena, name));
}

/* Whether it would have been read, if it had not been refused. */
static bool is_refused_work(const Piece *piece) {
    const Upload *upload = &piece->upload;
    return upload->refusal && !upload->is_tools &&
           (is_source(piece) || archive_is_named(upload->path) || upload->is_folder);
}

/* It is so whichever problem is asked about. */
static bool holds_no_solver(Work *work, const Assignments *assignments, Piece *piece) {
    if (piece->upload.is_tools || piece->is_copy) {
        return true;
    }
    FOR_EACH(assignment, assignments) {
        if (assignment_supplies(assignment, piece->plain_path)) {
            return true;
        }
    }
    if (!is_source(piece)) {
        return !is_refused_work(piece) && name_fits(path_name(piece->plain_path), project_files);
    }
    return piece_is_blank(work, piece);
}

static bool may_hold_solver(Work *work, const Assignment *assignment, Piece *piece) {
    bool is_claimed = assignment_claim(assignment, piece) != CLAIM_NONE;
    if (!is_claimed && (piece->own.key || piece->around.key)) {
        return false;
    }
    if (piece->language && piece_read(work, piece)) {
        return !assignment_is_tested_by(assignment, work, piece);
    }
    bool is_header = is_source(piece) && !piece->language;
    return is_claimed || !(is_header || name_fits(piece->plain_path, by_products));
}

static const char *why_unused(Arena *arena, const Assignments *assignments, const Piece *piece) {
    if (piece->upload.refusal) {
        return piece->upload.refusal;
    }
    if (!is_source(piece)) {
        bool is_code =
            may_be_code(arena, piece) && !name_fits(path_name(piece->plain_path), project_files);
        return is_code ? "its ending is not that of a language that judge knows"
                       : "it is not a source file";
    }
    if (piece->newer) {
        return string_printf(arena, "%s is a later version", piece->newer->upload.shown);
    }
    bool names_problem = piece->own.key || piece->around.key;
    bool is_graded = false;
    FOR_EACH(assignment, assignments) {
        is_graded |= assignment_is_mentioned(assignment, piece->own) ||
                     assignment_is_mentioned(assignment, piece->around);
        if (assignment_supplies(assignment, piece->plain_path)) {
            return "the problem has its own file of this name";
        }
    }
    if (piece->why_unused) {
        return piece->why_unused;
    }
    if (names_problem && !is_graded) {
        return "it is for a problem that is not being graded";
    }
    return piece->language && !names_problem
               ? "it is not named after a problem, and no solver uses it"
               : "no solver uses it";
}

static const char *note_on(Arena *arena, const Assignments *assignments, const Piece *piece) {
    const Upload *upload = &piece->upload;
    const char *what = upload->refusal && !upload->is_folder ? "refused" : "not used";
    return printable_line(arena, string_printf(arena, "%s was %s: %s", upload->shown, what,
                                               why_unused(arena, assignments, piece)));
}

typedef LIST_OF(Piece *) PieceList;

static PieceList unused_pieces(Work *work) {
    PieceList unused = {0};
    FOR_EACH(piece, &work->pieces) {
        if (!piece->is_used) {
            LIST_PUSH(work->arena, &unused, piece);
        }
    }
    FOR_EACH(piece, &work->others) {
        LIST_PUSH(work->arena, &unused, piece);
    }
    return unused;
}

static bool may_replace_solver(const Assignment *assignment, const Choice *choice,
                               const Piece *piece) {
    if (!choice->picks.count) {
        return false;
    }
    const Upload *solver = &choice->picks.items[0].parts.items[0].piece->upload;
    const Upload *upload = &piece->upload;
    if (is_refused_work(piece)) {
        return upload->batch > solver->batch ||
               (upload->batch == solver->batch && upload->serial > solver->serial);
    }
    return upload->batch > solver->batch && !is_source(piece) &&
           assignment_claim(assignment, piece) != CLAIM_NONE;
}

/* Whether it came in a later batch or attempt than a solver, and so may be its correction. */
static bool follows_solver(const Work *work, const Choice *choice, const Piece *piece) {
    FOR_EACH(pick, &choice->picks) {
        if (!pick->why_aside &&
            piece_compare_attempts(work, piece, pick->parts.items[0].piece) > 0) {
            return piece->own.key || may_be_code(work->arena, piece);
        }
    }
    return false;
}

static const char *reason_of(Arena *arena, Strings notes) {
    SCOPED_ARENA(scratch);
    size_t count = notes.count;
    notes.count = count < NAMED_FILE_LIMIT ? count : NAMED_FILE_LIMIT;
    const char *rest =
        count > notes.count ? string_printf(&scratch, "; and %zu more", count - notes.count) : "";
    return string_printf(arena, "the work may be in a file that was not judged: %s%s",
                         strings_join(&scratch, &notes, "; "), rest);
}

UnusedWork unused_work_find(Arena *arena, Work *work, const Assignments *assignments,
                            const Assignment *assignment, const Choice *choice) {
    UnusedWork found = {0};
    Strings notes = {0};
    PieceList unused = unused_pieces(work);
    FOR_EACH(item, &unused) {
        Piece *piece = *item;
        bool is_blank_attempt = piece == choice->blank_attempt;
        if (!is_blank_attempt && (piece->newer || holds_no_solver(work, assignments, piece) ||
                                  !may_hold_solver(work, assignment, piece))) {
            continue;
        }
        bool is_later = is_blank_attempt || may_replace_solver(assignment, choice, piece);
        bool is_named_code = piece->own.key && !is_source(piece) && may_be_code(work->arena, piece);
        if (!choice->is_unlikely && !is_refused_work(piece) && !is_named_code && !is_later &&
            !follows_solver(work, choice, piece)) {
            continue;
        }
        const char *note = note_on(work->arena, assignments, piece);
        LIST_PUSH(work->arena, &notes, note);
        piece->is_in_review = true;
        found.is_later |= is_later;
        if (piece->upload.refusal && !found.refusal) {
            found.refusal = string_copy(arena, note);
        }
    }
    found.reason = notes.count ? reason_of(arena, notes) : NULL;
    return found;
}

static void add_listed(Arena *arena, Strings *notes, const char *kind, Strings *list) {
    strings_sort_unique(notes);
    for (size_t i = 0; i < notes->count && i < LISTED_FILE_LIMIT; i++) {
        LIST_PUSH(arena, list, string_copy(arena, notes->items[i]));
    }
    if (notes->count > LISTED_FILE_LIMIT) {
        size_t rest = notes->count - LISTED_FILE_LIMIT;
        LIST_PUSH(arena, list, string_printf(arena, "%zu more %s were not used", rest, kind));
    }
}

static bool can_change_a_grade(Work *work, const Assignments *assignments, Piece *piece) {
    if (holds_no_solver(work, assignments, piece)) {
        return piece->is_in_review;
    }
    bool is_code = is_refused_work(piece) || may_be_code(work->arena, piece);
    FOR_EACH(assignment, assignments) {
        if (is_code && may_hold_solver(work, assignment, piece)) {
            return true;
        }
    }
    return piece->is_in_review;
}

void unused_files_note(Arena *arena, Work *work, const Assignments *assignments, Student *student) {
    Arena *scratch = work->arena;
    Strings major = {0};
    Strings minor = {0};
    FOR_EACH(piece, &work->pieces) {
        if (piece->upload.has_raw_name) {
            LIST_PUSH(scratch, &major,
                      string_printf(scratch,
                                    "the name %s is not UTF-8: --encoding names its encoding",
                                    printable_line(scratch, piece->upload.shown)));
        }
    }
    PieceList unused = unused_pieces(work);
    FOR_EACH(piece, &unused) {
        Strings *notes = can_change_a_grade(work, assignments, *piece) ? &major : &minor;
        LIST_PUSH(scratch, notes, note_on(scratch, assignments, *piece));
    }
    add_listed(arena, &major, "files", &student->notes);
    add_listed(arena, &minor, "files that cannot change a grade", &student->minor_notes);
    strings_add_all(arena, &student->notes, &student->minor_notes);
}

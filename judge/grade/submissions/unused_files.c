#include "grade/submissions/unused_files.h"

#include "base/archive.h"
#include "base/path.h"
#include "base/terminal.h"

enum {
    /* This many files of one student are listed in each kind of note. */
    LISTED_FILE_LIMIT = 200,
    /* This many are named in one reason for review. */
    NAMED_FILE_LIMIT = 3,
};

/* These cannot hold a solver. A file of a kind that is in none of these lists may. */
static const char project_files[] =
    ".*rc|.clang*|.classpath|.project|.editorconfig|.env|.git*|.python-version|.replit|"
    "README|README*.md|README*.txt|README.rst|LICENSE*|COPYING|AUTHORS*|CHANGELOG*|"
    "*Makefile|*.mk|CMakeLists.txt|CMakeCache.txt|*.cmake|Dockerfile|*.gradle|*.gradle.kts|"
    "gradlew*|mvnw*|go.mod|go.sum|*.xml|*.json|*.toml|*.yml|*.yaml|*.ini|*.cfg|*.lock|*.prefs|"
    "*.properties|*.iml|*.sln|*.*proj|*.filters|*.user|*.cbp|*.log|*.in|*.ans|*.csv|*.tsv|*.dat|"
    "NOTES|NOTES.txt|NOTES.md|TODO|TODO.txt|TODO.md|requirements*.txt|"
    "input*.txt|output*.txt|expected*.txt|Makefile.*|run.sh|build.sh|compile.sh|*.bat";

/* These suggest that the wrong file was handed in, but only where they are for the problem. */
static const char by_products[] = "*.o|*.d|*.gch|*.pdb|*.obj|*.out|*.exe|*.class|*.jar|*.pyc|*.png|"
                                  "*.jpg|*.jpeg|*.gif|*.heic|*.svg";

/* These matter only to a problem that has no solver. */
static const char documents[] =
    "*.pdf|*.doc|*.docx|*.odt|*.rtf|*.md|*.txt|*.html|*.tex|*.hwp|*.pages|*.pptx|*.xlsx";

/* Whether its name suggests code in some language, as "add.py.txt" and "add.ipynb" do. */
static bool may_be_code(Arena *arena, const StudentFile *file) {
    const char *name = path_name(file->plain_path);
    if (!*path_extension(name) || name_fits(name, by_products)) {
        return false;
    }
    return !name_fits(name, documents) || language_of_file(path_stem(arena, name));
}

/* Whether it would have been read, if it had not been refused. */
static bool is_refused_work(const StudentFile *file) {
    const Upload *upload = &file->upload;
    return upload->refusal && !upload->is_generated &&
           (file->is_source || archive_is_named(upload->path) || upload->is_folder);
}

static bool is_supplied(const Assignments *assignments, const StudentFile *file) {
    return LIST_ANY(each, assignments, assignment_supplies(each, file->plain_path));
}

/* Whether the file cannot hold the solver of any problem. */
static bool holds_no_solver(StudentWork *work, const Assignments *assignments, StudentFile *file) {
    if (file->upload.is_generated || file->is_copy || is_supplied(assignments, file)) {
        return true;
    }
    if (!file->is_source) {
        return !is_refused_work(file) && name_fits(path_name(file->plain_path), project_files);
    }
    return student_file_is_blank(work, file);
}

static bool may_hold_solver(StudentWork *work, const Assignment *assignment, StudentFile *file) {
    bool is_relevant = assignment_relevance(assignment, file) != RELEVANCE_NONE;
    if (!is_relevant && file->names_problem) {
        return false;
    }
    if (file->language && student_file_read(work, file)) {
        return !assignment_is_tested_by(assignment, work, file);
    }
    bool is_header = file->is_source && !file->language;
    return is_relevant || !(is_header || name_fits(file->plain_path, by_products));
}

static const char *why_unused(Arena *arena, const Assignments *assignments,
                              const StudentFile *file) {
    if (file->upload.refusal) {
        return file->upload.refusal;
    }
    if (!file->is_source) {
        bool is_code =
            may_be_code(arena, file) && !name_fits(path_name(file->plain_path), project_files);
        return is_code ? "its ending is not that of a language that judge knows"
                       : "it is not a source file";
    }
    if (file->newer) {
        return string_printf(arena, "%s is a later version", file->newer->upload.shown);
    }
    if (is_supplied(assignments, file)) {
        return "the problem has its own file of this name";
    }
    if (file->why_unused) {
        return file->why_unused;
    }
    if (!file->names_problem && file->language) {
        return "it is not named after a problem, and no solver uses it";
    }
    bool is_graded = LIST_ANY(each, assignments,
                              assignment_is_mentioned(each, file->file_mention) ||
                                  assignment_is_mentioned(each, file->folder_mention));
    return file->names_problem && !is_graded ? "it is for a problem that is not being graded"
                                             : "no solver uses it";
}

static const char *note_on(Arena *arena, const Assignments *assignments, const StudentFile *file) {
    const Upload *upload = &file->upload;
    const char *what = upload->refusal && !upload->is_folder ? "refused" : "not used";
    return printable_line(arena, string_printf(arena, "%s was %s: %s", upload->shown, what,
                                               why_unused(arena, assignments, file)));
}

typedef LIST_OF(StudentFile *) StudentFileList;

static StudentFileList unused_files(StudentWork *work) {
    StudentFileList unused = {0};
    FOR_EACH(file, &work->sources) {
        if (!file->is_used) {
            LIST_PUSH(work->arena, &unused, file);
        }
    }
    FOR_EACH(file, &work->others) {
        LIST_PUSH(work->arena, &unused, file);
    }
    return unused;
}

static bool may_replace_solver(const Assignment *assignment, const CandidateSet *set,
                               const StudentFile *file) {
    if (!set->candidates.count) {
        return false;
    }
    const Upload *solver = &set->candidates.items[0].parts.items[0].file->upload;
    const Upload *upload = &file->upload;
    if (is_refused_work(file)) {
        return upload_compare_attempts(upload, solver) > 0;
    }
    return upload->batch > solver->batch && !file->is_source &&
           assignment_relevance(assignment, file) != RELEVANCE_NONE;
}

/* Whether it came in a later batch or attempt than a solver, and so may be its correction. */
static bool follows_solver(const StudentWork *work, const CandidateSet *set,
                           const StudentFile *file) {
    return LIST_ANY(each, &set->candidates,
                    !each->why_aside &&
                        student_file_compare_attempts(work, file, each->parts.items[0].file) > 0) &&
           (file->file_mention.key || may_be_code(work->arena, file));
}

UnusedWork unused_work_find(Arena *arena, StudentWork *work, const Assignments *assignments,
                            const Assignment *assignment, const CandidateSet *set) {
    UnusedWork found = {0};
    Strings notes = {0};
    StudentFileList unused = unused_files(work);
    FOR_EACH(item, &unused) {
        StudentFile *file = *item;
        bool is_blank_attempt = file == set->blank_attempt;
        if (!is_blank_attempt && (file->newer || holds_no_solver(work, assignments, file) ||
                                  !may_hold_solver(work, assignment, file))) {
            continue;
        }
        bool is_later = is_blank_attempt || may_replace_solver(assignment, set, file);
        bool is_unreadable_code = !file->is_source && may_be_code(work->arena, file);
        if (!set->is_unlikely && !is_refused_work(file) && !is_unreadable_code && !is_later &&
            !follows_solver(work, set, file)) {
            continue;
        }
        const char *note = note_on(work->arena, assignments, file);
        LIST_PUSH(work->arena, &notes, note);
        file->is_in_review = true;
        found.is_later |= is_later;
        if (file->upload.refusal && !found.refusal) {
            found.refusal = string_copy(arena, note);
        }
    }
    if (notes.count) {
        found.reason =
            string_printf(arena, "the work may be in a file that was not judged: %s",
                          strings_join_some(work->arena, &notes, "; ", NAMED_FILE_LIMIT));
    }
    return found;
}

static void add_listed(Arena *arena, Strings *notes, const char *kind, Strings *list) {
    strings_sort_unique(notes);
    for (size_t i = 0; i < notes->count && i < LISTED_FILE_LIMIT; i++) {
        LIST_PUSH(arena, list, string_copy(arena, notes->items[i]));
    }
    if (notes->count > LISTED_FILE_LIMIT) {
        size_t rest = notes->count - LISTED_FILE_LIMIT;
        strings_printf(arena, list, "%zu more %s were not used", rest, kind);
    }
}

static bool can_change_a_grade(StudentWork *work, const Assignments *assignments,
                               StudentFile *file) {
    return file->is_in_review ||
           (!holds_no_solver(work, assignments, file) &&
            (is_refused_work(file) || may_be_code(work->arena, file)) &&
            LIST_ANY(assignment, assignments, may_hold_solver(work, assignment, file)));
}

void unused_files_note(Arena *arena, StudentWork *work, const Assignments *assignments,
                       Student *student) {
    Arena *scratch = work->arena;
    Strings major = {0};
    Strings minor = {0};
    FOR_EACH(file, &work->sources) {
        if (file->upload.has_raw_name) {
            strings_printf(scratch, &major,
                           "the name %s is not UTF-8: --encoding names its encoding",
                           printable_line(scratch, file->upload.shown));
        }
    }
    StudentFileList unused = unused_files(work);
    FOR_EACH(file, &unused) {
        Strings *notes = can_change_a_grade(work, assignments, *file) ? &major : &minor;
        LIST_PUSH(scratch, notes, note_on(scratch, assignments, *file));
    }
    add_listed(arena, &major, "files", &student->notes);
    add_listed(arena, &minor, "files that cannot change a grade", &student->minor_notes);
    strings_add_all(arena, &student->notes, &student->minor_notes);
}

#include "grade/submissions/candidate_search.h"

#include <string.h>

#include "base/path.h"

enum {
    /* How many parts are gathered in all, to learn which files use which. It is slow. */
    GATHER_LIMIT = 500
};

/* A source that may be the solver's main file. */
typedef struct MainFile {
    StudentFile *file;
    Relevance relevance;
    bool fits;
    bool is_test;
    SolverParts needed; /* empty until they are asked for */
    const char *why_aside;
} MainFile;

typedef LIST_OF(MainFile) MainFiles;

typedef struct CandidateSearch {
    StudentWork *work;
    const Assignment *assignment;
    MainFiles main_files; /* the most relevant first */
    size_t gathered;
} CandidateSearch;

static MainFile main_file_of(const CandidateSearch *search, StudentFile *file,
                             Relevance relevance) {
    return (MainFile){
        .file = file,
        .relevance = relevance,
        .fits = assignment_fits(search->assignment, search->work, file),
        .is_test = assignment_is_tested_by(search->assignment, search->work, file),
    };
}

static bool uses(CandidateSearch *search, MainFile *user, const MainFile *used) {
    if (user->file == used->file || user->file->language != used->file->language) {
        return false;
    }
    if (!user->needed.count && search->gathered < GATHER_LIMIT) {
        user->needed = solver_parts_needed(search->work, search->assignment, user->file);
        search->gathered += user->needed.count;
    }
    return LIST_ANY(part, &user->needed, part->file == used->file);
}

static bool is_usable(const CandidateSearch *search, StudentFile *file) {
    return file->language && !file->newer && student_file_read(search->work, file);
}

static void add_relevant_files(CandidateSearch *search) {
    for (Relevance relevance = RELEVANCE_SURE; relevance > RELEVANCE_NONE; relevance--) {
        FOR_EACH(file, &search->work->sources) {
            if (assignment_relevance(search->assignment, file) == relevance &&
                is_usable(search, file)) {
                LIST_PUSH(search->work->arena, &search->main_files,
                          main_file_of(search, file, relevance));
            }
        }
    }
}

static bool has_fitting_file(const CandidateSearch *search) {
    return LIST_ANY(main_file, &search->main_files, main_file->fits && !main_file->is_test);
}

/* A file named after the problem may be a library, which a main.py beside it uses. */
static void add_programs_that_use_them(CandidateSearch *search) {
    size_t relevant = search->main_files.count;
    FOR_EACH(file, &search->work->sources) {
        if (file->file_mention.key || file->folder_mention.key || !is_usable(search, file) ||
            !assignment_wants_main(search->assignment, file->language)) {
            continue;
        }
        MainFile program = main_file_of(search, file, RELEVANCE_NONE);
        for (size_t i = 0; program.fits && !program.relevance && i < relevant; i++) {
            const MainFile *library = &search->main_files.items[i];
            program.relevance =
                uses(search, &program, library) ? library->relevance : RELEVANCE_NONE;
        }
        if (program.relevance) {
            LIST_PUSH(search->work->arena, &search->main_files, program);
        }
    }
}

/* A test or a helper that is handed in later adds to the earlier attempt, and replaces nothing. */
static bool is_an_attempt(CandidateSearch *search, const MainFile *main_file) {
    if (main_file->is_test || main_file->relevance == RELEVANCE_MISPLACED) {
        return false;
    }
    return !LIST_ANY(other, &search->main_files,
                     !main_file->fits && other->fits && uses(search, other, main_file));
}

/* Whether both are named after the problem, side by side, and `a` has the higher version number,
 * as "add_v2/" has beside "Add.java". */
static bool has_higher_version(const MainFile *a, const MainFile *b) {
    const StudentFile *one = a->file;
    const StudentFile *other = b->file;
    int version =
        one->file_mention.is_exact ? one->file_mention.version : one->folder_mention.version;
    int other_version =
        other->file_mention.is_exact ? other->file_mention.version : other->folder_mention.version;
    const char *path = one->file_mention.is_exact ? one->plain_path : one->root;
    const char *other_path = other->file_mention.is_exact ? other->plain_path : other->root;
    return a->relevance == RELEVANCE_SURE && b->relevance == RELEVANCE_SURE &&
           version > other_version && path && other_path &&
           one->upload.attempt_number == other->upload.attempt_number &&
           text_equal(text_between(path, path_name(path)),
                      text_between(other_path, path_name(other_path)));
}

static bool is_later(const CandidateSearch *search, const MainFile *a, const MainFile *b) {
    int order = student_file_compare_attempts(search->work, a->file, b->file);
    return order ? order > 0 : has_higher_version(a, b);
}

/* Whether it is a blank file that would take the place of code, as a failed upload does. */
static bool is_blank_attempt(const CandidateSearch *search, const MainFile *main_file) {
    StudentFile *file = main_file->file;
    if (!student_file_is_blank(search->work, file)) {
        return false;
    }
    FOR_EACH(other, &search->main_files) {
        bool replaces = strcmp(file->plain_path, other->file->plain_path) == 0
                            ? student_file_compare_versions(file, other->file) > 0
                            : is_later(search, main_file, other);
        if (replaces && !student_file_is_blank(search->work, other->file)) {
            return true;
        }
    }
    return false;
}

static void drop_blank_attempts(CandidateSearch *search, CandidateSet *set) {
    MainFiles kept = {0};
    FOR_EACH(main_file, &search->main_files) {
        StudentFile *file = main_file->file;
        if (!is_blank_attempt(search, main_file)) {
            LIST_PUSH(search->work->arena, &kept, *main_file);
        } else if (strcmp(file->file_mention.stem, "__init__") != 0) {
            file->why_unused = "it came last, but is empty";
            set->blank_attempt = file;
        }
    }
    search->main_files = kept;
}

static const MainFile *later_attempt(CandidateSearch *search, const MainFile *main_file) {
    return LIST_FIND(other, &search->main_files,
                     is_later(search, other, main_file) && is_an_attempt(search, other));
}

static void keep_last_attempt(CandidateSearch *search) {
    Arena *arena = search->work->arena;
    MainFiles kept = {0};
    FOR_EACH(main_file, &search->main_files) {
        const MainFile *later = later_attempt(search, main_file);
        if (later) {
            main_file->file->why_unused =
                string_printf(arena, "%s is a later attempt", later->file->upload.shown);
        } else {
            LIST_PUSH(arena, &kept, *main_file);
        }
    }
    search->main_files = kept;
}

static bool has_forbidden_language(CandidateSearch *search, MainFile *main_file) {
    return !assignment_allows(search->assignment, main_file->file->language);
}

static bool is_supplied(CandidateSearch *search, MainFile *main_file) {
    return assignment_supplies(search->assignment, main_file->file->plain_path);
}

static bool is_misplaced(CandidateSearch *search, MainFile *main_file) {
    (void)search;
    return main_file->relevance == RELEVANCE_MISPLACED;
}

static bool is_test(CandidateSearch *search, MainFile *main_file) {
    (void)search;
    return main_file->is_test;
}

static bool is_unfit(CandidateSearch *search, MainFile *main_file) {
    (void)search;
    return !main_file->fits;
}

/* Whether a file that `user` imports is a whole solver, and not a helper with a test of its own. */
static bool is_whole_solver(const CandidateSearch *search, const MainFile *used,
                            const MainFile *user) {
    const StudentFile *file = used->file;
    if (!assignment_wants_main(search->assignment, file->language)) {
        return used->fits && file->file_mention.is_exact && !search->assignment->is_program;
    }
    return used->fits && file->outline.reads_input &&
           (file->file_mention.is_exact || !user->file->outline.reads_input);
}

static bool only_calls_a_solver(CandidateSearch *search, MainFile *main_file) {
    return LIST_ANY(other, &search->main_files,
                    !other->why_aside && is_whole_solver(search, other, main_file) &&
                        uses(search, main_file, other));
}

static bool is_helper(CandidateSearch *search, MainFile *main_file) {
    return LIST_ANY(other, &search->main_files,
                    !other->why_aside && uses(search, other, main_file) &&
                        !uses(search, main_file, other));
}

typedef struct SetAsideRule {
    bool (*applies)(CandidateSearch *search, MainFile *main_file);
    const char *reason;
} SetAsideRule;

static const SetAsideRule rules[] = {
    {has_forbidden_language, "the problem does not allow its language"},
    {is_supplied, "the problem has its own file of this name"},
    {is_misplaced, "its name and its folder name different problems"},
    {is_test, "it is a test"},
    {is_unfit, "it lacks the entry point that the problem asks for"},
    {only_calls_a_solver, "it calls another file that is a whole solver"},
    {is_helper, "it is a part of another file's solver"},
};

static size_t count_remaining(const CandidateSearch *search) {
    size_t count = 0;
    FOR_EACH(main_file, &search->main_files) {
        count += !main_file->why_aside;
    }
    return count;
}

/* A rule that would leave nothing is not applied. */
static void set_aside(CandidateSearch *search, const SetAsideRule *rule) {
    size_t remaining = count_remaining(search);
    LIST_OF(MainFile *) found = {0};
    FOR_EACH(main_file, &search->main_files) {
        if (remaining > 1 && !main_file->why_aside && rule->applies(search, main_file)) {
            LIST_PUSH(search->work->arena, &found, main_file);
        }
    }
    for (size_t i = 0; found.count < remaining && i < found.count; i++) {
        found.items[i]->why_aside = rule->reason;
    }
}

static bool have_same_code(const SolverParts *a, const SolverParts *b) {
    bool is_same = a->count == b->count;
    for (size_t i = 0; is_same && i < a->count; i++) {
        const StudentFile *one = a->items[i].file;
        const StudentFile *other = b->items[i].file;
        is_same = one->language == other->language && text_equal(one->text, other->text) &&
                  (i == 0 || strcmp(a->items[i].name, b->items[i].name) == 0);
    }
    return is_same;
}

static void note_copies(Arena *arena, const SolverParts *copies, const SolverParts *originals) {
    for (size_t i = 0; i < copies->count; i++) {
        StudentFile *copy = copies->items[i].file;
        copy->is_copy = true;
        copy->why_unused =
            string_printf(arena, "it is the same as %s", originals->items[i].file->upload.shown);
    }
}

static bool have_same_files(const SolverParts *a, const SolverParts *b) {
    size_t shared = 0;
    FOR_EACH(one, a) {
        FOR_EACH(other, b) {
            shared += one->file == other->file;
        }
    }
    return shared == a->count && shared == b->count;
}

/* False if the limit leaves no room for it. */
static bool add_candidate(const CandidateSearch *search, CandidateSet *set,
                          CandidateFiles candidate_files) {
    Arena *arena = search->work->arena;
    const Assignment *assignment = search->assignment;
    /* Where the problem supplies the `main`, it does not matter which file comes first. */
    bool is_driven =
        assignment->is_program &&
        !assignment_wants_main(assignment, candidate_files.parts.items[0].file->language);
    FOR_EACH(known, &set->candidates) {
        if (is_driven && have_same_files(&candidate_files.parts, &known->parts)) {
            return true;
        }
        if (have_same_code(&candidate_files.parts, &known->parts)) {
            note_copies(arena, &candidate_files.parts, &known->parts);
            return true;
        }
    }
    if (set->candidates.count == CANDIDATE_LIMIT) {
        return false;
    }
    FOR_EACH(part, &candidate_files.parts) {
        part->file->is_used = true;
    }
    LIST_PUSH(arena, &set->candidates, candidate_files);
    return true;
}

/* False if the limit leaves no room for all of them. */
static bool add_candidates_of(CandidateSearch *search, MainFile *main_file, CandidateSet *set) {
    SolverPartsList ways =
        solver_parts_gather(search->work, search->assignment, main_file->file, CANDIDATE_LIMIT + 1);
    FOR_EACH(parts, &ways) {
        CandidateFiles candidate_files = {*parts, main_file->why_aside,
                                          .is_guess = main_file->relevance != RELEVANCE_SURE};
        if (!add_candidate(search, set, candidate_files)) {
            return false;
        }
    }
    return true;
}

static bool is_likely_solver(const CandidateSearch *search, const MainFile *main_file) {
    const Outline *outline = &main_file->file->outline;
    bool may_be_called = !search->assignment->is_program && outline->functions.count;
    return !main_file->is_test && (main_file->fits || may_be_called);
}

static void add_remaining(CandidateSearch *search, CandidateSet *set) {
    set->is_unlikely = true;
    FOR_EACH(main_file, &search->main_files) {
        if (main_file->why_aside) {
            continue;
        }
        set->is_unlikely &= !is_likely_solver(search, main_file);
        set->is_cut_short = set->is_cut_short || !add_candidates_of(search, main_file, set);
        if (set->is_cut_short) {
            main_file->file->why_unused = string_printf(
                search->work->arena, "more than %d files, the limit, could be the solver for %s",
                CANDIDATE_LIMIT, search->assignment->id);
        }
    }
}

/* A part of a fitting solver that has no entry point itself is not worth judging alone. */
static bool is_plain_part(CandidateSearch *search, const MainFile *main_file) {
    return LIST_ANY(other, &search->main_files,
                    !main_file->fits && !other->why_aside && other->fits &&
                        uses(search, other, main_file));
}

static void add_reserves(CandidateSearch *search, CandidateSet *set) {
    FOR_EACH(main_file, &search->main_files) {
        if (!main_file->why_aside) {
            continue;
        }
        main_file->file->why_unused = main_file->why_aside;
        if (set->candidates.count < CANDIDATE_LIMIT && !is_plain_part(search, main_file)) {
            add_candidates_of(search, main_file, set);
        }
    }
}

CandidateSet candidates_find(StudentWork *work, const Assignment *assignment) {
    CandidateSearch search = {.work = work, .assignment = assignment};
    add_relevant_files(&search);
    if (search.main_files.count && !assignment->is_alone && !has_fitting_file(&search)) {
        add_programs_that_use_them(&search);
    }
    CandidateSet set = {0};
    drop_blank_attempts(&search, &set);
    keep_last_attempt(&search);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        set_aside(&search, &rules[i]);
    }
    add_remaining(&search, &set);
    add_reserves(&search, &set);
    return set;
}

#include "grade/submissions/candidate_search.h"

#include <string.h>

#include "base/path.h"

enum {
    /* Learning which files use which is slow, so it stops once this many parts are gathered. */
    GATHER_LIMIT = 500
};

/* A source that may be the solver's main file. */
typedef struct MainFile {
    StudentFile *file;
    Relevance relevance;
    bool fits;
    bool is_test;
    bool is_dropped;    /* it is about to leave the list, or to be set aside */
    SolverParts needed; /* empty until they are asked for */
    const char *why_aside;
} MainFile;

typedef LIST_OF(MainFile) MainFiles;

typedef struct CandidateSearch {
    StudentWork *work;
    const Assignment *assignment;
    MainFiles main_files; /* the most relevant first */
    size_t gathered;
    CandidateSet set;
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

/* A file named after the problem may be a library, which a main.py beside it uses. */
static void add_programs_that_use_them(CandidateSearch *search) {
    size_t relevant = search->main_files.count;
    FOR_EACH(file, &search->work->sources) {
        if (file->names_problem || !is_usable(search, file) ||
            !assignment_wants_main(search->assignment, file->language)) {
            continue;
        }
        MainFile program = main_file_of(search, file, RELEVANCE_NONE);
        MainFiles libraries = {search->main_files.items, relevant};
        const MainFile *library =
            LIST_FIND(each, &libraries, program.fits && uses(search, &program, each));
        if (library) {
            program.relevance = library->relevance;
            LIST_PUSH(search->work->arena, &search->main_files, program);
        }
    }
}

/* Whether it has no entry point, and is a part of a solver that has one and is not set aside. */
static bool is_only_a_part(CandidateSearch *search, const MainFile *main_file) {
    return !main_file->fits &&
           LIST_ANY(other, &search->main_files,
                    !other->why_aside && other->fits && uses(search, other, main_file));
}

/* A test or a helper that is handed in later adds to the earlier attempt, and replaces nothing. */
static bool is_an_attempt(CandidateSearch *search, const MainFile *main_file) {
    return !main_file->is_test && main_file->relevance != RELEVANCE_MISPLACED &&
           !is_only_a_part(search, main_file);
}

/* Whether both are named after the problem, side by side, and `a` has the higher version number,
 * as "add_v2/" has beside "Add.java". */
static bool has_higher_version(const StudentFile *a, const StudentFile *b) {
    int a_version = (a->file_mention.is_exact ? a->file_mention : a->folder_mention).version;
    int b_version = (b->file_mention.is_exact ? b->file_mention : b->folder_mention).version;
    const char *a_path = a->file_mention.is_exact ? a->plain_path : a->root;
    const char *b_path = b->file_mention.is_exact ? b->plain_path : b->root;
    return a_version > b_version && a_path && b_path &&
           a->upload.attempt_number == b->upload.attempt_number &&
           text_equal(text_between(a_path, path_name(a_path)),
                      text_between(b_path, path_name(b_path)));
}

static bool is_later(const CandidateSearch *search, const MainFile *a, const MainFile *b) {
    int order = student_file_compare_attempts(search->work, a->file, b->file);
    if (order || a->relevance != RELEVANCE_SURE || b->relevance != RELEVANCE_SURE) {
        return order > 0;
    }
    return has_higher_version(a->file, b->file) &&
           !student_files_are_unordered(search->work, a->file, b->file);
}

/* Whether `blank` would take the place of the other file's code, as a failed upload does. */
static bool would_blank_out(const CandidateSearch *search, const MainFile *blank,
                            const MainFile *other) {
    bool replaces = strcmp(blank->file->plain_path, other->file->plain_path) == 0
                        ? student_file_compare_versions(blank->file, other->file) > 0
                        : is_later(search, blank, other);
    return replaces && !student_files_are_unordered(search->work, blank->file, other->file) &&
           !student_file_is_blank(search->work, other->file);
}

/* Drops the blank files that came after code, and then all that a later attempt replaces. */
static void keep_last_attempt(CandidateSearch *search) {
    MainFiles *files = &search->main_files;
    FOR_EACH(each, files) {
        each->is_dropped = student_file_is_blank(search->work, each->file) &&
                           LIST_ANY(other, files, would_blank_out(search, each, other));
        if (each->is_dropped && strcmp(each->file->file_mention.stem, "__init__") != 0) {
            each->file->why_unused = "it came last, but is empty";
            search->set.blank_attempt = each->file;
        }
    }
    LIST_KEEP(each, files, !each->is_dropped);
    FOR_EACH(each, files) {
        const MainFile *later =
            LIST_FIND(other, files, is_later(search, other, each) && is_an_attempt(search, other));
        if (later) {
            each->is_dropped = true;
            each->file->why_unused = string_printf(search->work->arena, "%s is a later attempt",
                                                   later->file->upload.shown);
        }
    }
    LIST_KEEP(each, files, !each->is_dropped);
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

/* The rules that set a file aside, in the order in which they are applied. */
typedef enum AsideRule {
    ASIDE_LANGUAGE,
    ASIDE_SUPPLIED,
    ASIDE_MISPLACED,
    ASIDE_TEST,
    ASIDE_UNFIT,
    ASIDE_CALLER,
    ASIDE_HELPER,
} AsideRule;

static const char *const aside_reasons[] = {
    [ASIDE_LANGUAGE] = "the problem does not allow its language",
    [ASIDE_SUPPLIED] = "the problem has its own file of this name",
    [ASIDE_MISPLACED] = "its name and its folder name different problems",
    [ASIDE_TEST] = "it is a test",
    [ASIDE_UNFIT] = "it lacks the entry point that the problem asks for",
    [ASIDE_CALLER] = "it calls another file that is a whole solver",
    [ASIDE_HELPER] = "it is a part of another file's solver",
};

static bool rule_applies(CandidateSearch *search, AsideRule rule, MainFile *main_file) {
    switch (rule) {
    case ASIDE_LANGUAGE:
        return !assignment_allows(search->assignment, main_file->file->language);
    case ASIDE_SUPPLIED:
        return assignment_supplies(search->assignment, main_file->file->plain_path);
    case ASIDE_MISPLACED:
        return main_file->relevance == RELEVANCE_MISPLACED;
    case ASIDE_TEST:
        return main_file->is_test;
    case ASIDE_UNFIT:
        return !main_file->fits;
    case ASIDE_CALLER:
        return LIST_ANY(other, &search->main_files,
                        !other->why_aside && is_whole_solver(search, other, main_file) &&
                            uses(search, main_file, other));
    default:
        return LIST_ANY(other, &search->main_files,
                        !other->why_aside && uses(search, other, main_file) &&
                            !uses(search, main_file, other));
    }
}

/* A rule that would leave nothing is not applied. */
static void set_aside(CandidateSearch *search, AsideRule rule) {
    MainFiles *files = &search->main_files;
    size_t remaining = LIST_COUNT(each, files, !each->why_aside);
    FOR_EACH(each, files) {
        each->is_dropped = remaining > 1 && !each->why_aside && rule_applies(search, rule, each);
    }
    bool leaves_some = LIST_ANY(each, files, !each->why_aside && !each->is_dropped);
    FOR_EACH(each, files) {
        if (each->is_dropped && leaves_some) {
            each->why_aside = aside_reasons[rule];
        }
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
        shared += LIST_COUNT(other, b, one->file == other->file);
    }
    return shared == a->count && shared == b->count;
}

/* Returns false if the limit leaves no room for it. */
static bool add_candidate(CandidateSearch *search, const MainFile *main_file,
                          const SolverParts *parts) {
    const Assignment *assignment = search->assignment;
    /* Where the problem supplies the `main`, it does not matter which file comes first. */
    bool is_driven =
        assignment->is_program && !assignment_wants_main(assignment, main_file->file->language);
    bool is_unnamed = main_file->relevance == RELEVANCE_NONE;
    FOR_EACH(known, &search->set.candidates) {
        if ((is_driven && have_same_files(parts, &known->parts)) ||
            (is_unnamed && have_same_code(parts, &known->parts))) {
            return true;
        }
        if (have_same_code(parts, &known->parts)) {
            note_copies(search->work->arena, parts, &known->parts);
            return true;
        }
    }
    if (search->set.candidates.count == CANDIDATE_LIMIT) {
        return false;
    }
    FOR_EACH(part, parts) {
        part->file->is_used |= !is_unnamed;
    }
    bool is_guess = main_file->relevance != RELEVANCE_SURE && !assignment->is_alone;
    LIST_PUSH(search->work->arena, &search->set.candidates,
              (CandidateFiles){*parts, main_file->why_aside, is_guess, is_unnamed});
    return true;
}

/* Returns false if the limit leaves no room for all of them. */
static bool add_candidates_of(CandidateSearch *search, const MainFile *main_file) {
    SolverPartsList ways =
        solver_parts_gather(search->work, search->assignment, main_file->file, CANDIDATE_LIMIT + 1);
    return LIST_ALL(parts, &ways, add_candidate(search, main_file, parts));
}

static void add_remaining(CandidateSearch *search, const MainFile *main_file) {
    CandidateSet *set = &search->set;
    bool may_be_called =
        !search->assignment->is_program && main_file->file->outline.functions.count;
    set->is_unlikely &= main_file->is_test || !(main_file->fits || may_be_called);
    if (set->is_cut_short || !add_candidates_of(search, main_file)) {
        set->is_cut_short = true;
        main_file->file->why_unused = string_printf(
            search->work->arena, "more than %d files, the limit, could be the solver for %s",
            CANDIDATE_LIMIT, search->assignment->id);
    }
}

static void add_reserve(CandidateSearch *search, const MainFile *main_file) {
    main_file->file->why_unused = main_file->why_aside;
    if (search->set.candidates.count < CANDIDATE_LIMIT && !is_only_a_part(search, main_file)) {
        add_candidates_of(search, main_file);
    }
}

/* A file of an earlier attempt than the solver is left out, because the last attempt counts. */
static void add_unnamed_reserves(CandidateSearch *search) {
    const StudentFile *solver = search->set.candidates.items[0].parts.items[0].file;
    FOR_EACH(file, &search->work->sources) {
        if (file->names_problem || search->set.candidates.count == CANDIDATE_LIMIT ||
            student_file_compare_attempts(search->work, file, solver) < 0 ||
            !is_usable(search, file)) {
            continue;
        }
        MainFile reserve = main_file_of(search, file, RELEVANCE_NONE);
        reserve.why_aside = "it is not named after the problem";
        bool wants_main = assignment_wants_main(search->assignment, file->language);
        if (reserve.fits && !reserve.is_test && (!wants_main || file->outline.reads_input) &&
            !rule_applies(search, ASIDE_LANGUAGE, &reserve) &&
            !rule_applies(search, ASIDE_SUPPLIED, &reserve)) {
            file->why_unused =
                file->why_unused ? file->why_unused : "it is not named after a problem";
            add_candidates_of(search, &reserve);
        }
    }
}

CandidateSet candidates_find(StudentWork *work, const Assignment *assignment) {
    CandidateSearch search = {.work = work, .assignment = assignment, .set.is_unlikely = true};
    const MainFiles *files = &search.main_files;
    add_relevant_files(&search);
    if (files->count && !assignment->is_alone &&
        !LIST_ANY(each, files, each->fits && !each->is_test)) {
        add_programs_that_use_them(&search);
    }
    keep_last_attempt(&search);
    for (AsideRule rule = 0; rule < COUNT_OF(aside_reasons); rule++) {
        set_aside(&search, rule);
    }
    FOR_EACH(main_file, files) {
        if (!main_file->why_aside) {
            add_remaining(&search, main_file);
        }
    }
    FOR_EACH(main_file, files) {
        if (main_file->why_aside) {
            add_reserve(&search, main_file);
        }
    }
    if (search.set.candidates.count && !assignment->is_alone) {
        add_unnamed_reserves(&search);
    }
    return search.set;
}

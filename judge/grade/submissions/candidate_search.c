#include "grade/submissions/candidate_search.h"

#include <string.h>

#include "base/path.h"

enum {
    /* How many parts are gathered in all, to learn which files use which. It is slow. */
    GATHER_LIMIT = 500
};

/* A source that may be the solver's main file. */
typedef struct Prospect {
    Piece *piece;
    Claim claim;
    bool fits;
    bool is_test;
    Parts needed; /* empty until they are asked for */
    const char *why_aside;
} Prospect;

typedef LIST_OF(Prospect) Prospects;

typedef struct Search {
    Work *work;
    const Assignment *assignment;
    Prospects prospects; /* the plainest claims first */
    size_t gathered;
} Search;

static Prospect prospect_of(const Search *search, Piece *piece, Claim claim) {
    return (Prospect){
        .piece = piece,
        .claim = claim,
        .fits = assignment_fits(search->assignment, search->work, piece),
        .is_test = assignment_is_tested_by(search->assignment, search->work, piece),
    };
}

static bool uses(Search *search, Prospect *user, const Prospect *used) {
    if (user->piece == used->piece || user->piece->language != used->piece->language) {
        return false;
    }
    if (!user->needed.count && search->gathered < GATHER_LIMIT) {
        user->needed = parts_needed(search->work, search->assignment, user->piece);
        search->gathered += user->needed.count;
    }
    FOR_EACH(part, &user->needed) {
        if (part->piece == used->piece) {
            return true;
        }
    }
    return false;
}

static bool is_usable(const Search *search, Piece *piece) {
    return piece->language && !piece->newer && piece_read(search->work, piece);
}

static void add_claimed_files(Search *search) {
    for (Claim claim = CLAIM_SURE; claim > CLAIM_NONE; claim--) {
        FOR_EACH(piece, &search->work->pieces) {
            if (assignment_claim(search->assignment, piece) == claim && is_usable(search, piece)) {
                LIST_PUSH(search->work->arena, &search->prospects,
                          prospect_of(search, piece, claim));
            }
        }
    }
}

static bool has_fitting_file(const Search *search) {
    FOR_EACH(prospect, &search->prospects) {
        if (prospect->fits && !prospect->is_test) {
            return true;
        }
    }
    return false;
}

/* A file named after the problem may be a library, which a main.py beside it uses. */
static void add_programs_that_use_them(Search *search) {
    size_t claimed = search->prospects.count;
    FOR_EACH(piece, &search->work->pieces) {
        if (piece->own.key || piece->around.key || !is_usable(search, piece) ||
            !assignment_wants_main(search->assignment, piece->language)) {
            continue;
        }
        Prospect program = prospect_of(search, piece, CLAIM_NONE);
        for (size_t i = 0; program.fits && !program.claim && i < claimed; i++) {
            const Prospect *library = &search->prospects.items[i];
            program.claim = uses(search, &program, library) ? library->claim : CLAIM_NONE;
        }
        if (program.claim) {
            LIST_PUSH(search->work->arena, &search->prospects, program);
        }
    }
}

/* A test or a helper that is handed in later adds to the earlier attempt, and replaces nothing. */
static bool is_an_attempt(Search *search, const Prospect *prospect) {
    if (prospect->is_test || prospect->claim == CLAIM_MISPLACED) {
        return false;
    }
    FOR_EACH(other, &search->prospects) {
        if (!prospect->fits && other->fits && uses(search, other, prospect)) {
            return false;
        }
    }
    return true;
}

/* Whether both are named after the problem, side by side, and `a` has the higher version number,
 * as "add_v2/" has beside "Add.java". */
static bool has_higher_version(const Prospect *a, const Prospect *b) {
    const Piece *one = a->piece;
    const Piece *other = b->piece;
    int version = one->own.is_exact ? one->own.version : one->around.version;
    int other_version = other->own.is_exact ? other->own.version : other->around.version;
    const char *path = one->own.is_exact ? one->plain_path : one->root;
    const char *other_path = other->own.is_exact ? other->plain_path : other->root;
    return a->claim == CLAIM_SURE && b->claim == CLAIM_SURE && version > other_version && path &&
           other_path && one->upload.serial == other->upload.serial &&
           text_equal(text_between(path, path_name(path)),
                      text_between(other_path, path_name(other_path)));
}

static bool is_later(const Search *search, const Prospect *a, const Prospect *b) {
    int order = piece_compare_attempts(search->work, a->piece, b->piece);
    return order ? order > 0 : has_higher_version(a, b);
}

/* Whether it is a blank file that would take the place of code, as a failed upload does. */
static bool is_blank_attempt(const Search *search, const Prospect *prospect) {
    Piece *piece = prospect->piece;
    if (!piece_is_blank(search->work, piece)) {
        return false;
    }
    FOR_EACH(other, &search->prospects) {
        bool replaces = strcmp(piece->plain_path, other->piece->plain_path) == 0
                            ? piece_compare_versions(piece, other->piece) > 0
                            : is_later(search, prospect, other);
        if (replaces && !piece_is_blank(search->work, other->piece)) {
            return true;
        }
    }
    return false;
}

static void drop_blank_attempts(Search *search, Choice *choice) {
    Prospects kept = {0};
    FOR_EACH(prospect, &search->prospects) {
        Piece *piece = prospect->piece;
        if (!is_blank_attempt(search, prospect)) {
            LIST_PUSH(search->work->arena, &kept, *prospect);
        } else if (strcmp(piece->own.stem, "__init__") != 0) {
            piece->why_unused = "it came last, but is empty";
            choice->blank_attempt = piece;
        }
    }
    search->prospects = kept;
}

static const Prospect *later_attempt(Search *search, const Prospect *prospect) {
    FOR_EACH(other, &search->prospects) {
        if (is_later(search, other, prospect) && is_an_attempt(search, other)) {
            return other;
        }
    }
    return NULL;
}

static void keep_last_attempt(Search *search) {
    Arena *arena = search->work->arena;
    Prospects kept = {0};
    FOR_EACH(prospect, &search->prospects) {
        const Prospect *later = later_attempt(search, prospect);
        if (later) {
            prospect->piece->why_unused =
                string_printf(arena, "%s is a later attempt", later->piece->upload.shown);
        } else {
            LIST_PUSH(arena, &kept, *prospect);
        }
    }
    search->prospects = kept;
}

static bool has_forbidden_language(Search *search, Prospect *prospect) {
    return !assignment_allows(search->assignment, prospect->piece->language);
}

static bool is_supplied(Search *search, Prospect *prospect) {
    return assignment_supplies(search->assignment, prospect->piece->plain_path);
}

static bool is_misplaced(Search *search, Prospect *prospect) {
    (void)search;
    return prospect->claim == CLAIM_MISPLACED;
}

static bool is_test(Search *search, Prospect *prospect) {
    (void)search;
    return prospect->is_test;
}

static bool is_unfit(Search *search, Prospect *prospect) {
    (void)search;
    return !prospect->fits;
}

/* Whether a file that `user` imports is a whole solver, and not a helper with a test of its own. */
static bool is_whole_solver(const Search *search, const Prospect *used, const Prospect *user) {
    const Piece *piece = used->piece;
    if (!assignment_wants_main(search->assignment, piece->language)) {
        return used->fits && piece->own.is_exact && !search->assignment->is_program;
    }
    return used->fits && piece->outline.reads_input &&
           (piece->own.is_exact || !user->piece->outline.reads_input);
}

static bool only_calls_a_solver(Search *search, Prospect *prospect) {
    FOR_EACH(other, &search->prospects) {
        if (!other->why_aside && is_whole_solver(search, other, prospect) &&
            uses(search, prospect, other)) {
            return true;
        }
    }
    return false;
}

static bool is_helper(Search *search, Prospect *prospect) {
    FOR_EACH(other, &search->prospects) {
        if (!other->why_aside && uses(search, other, prospect) && !uses(search, prospect, other)) {
            return true;
        }
    }
    return false;
}

typedef struct Rule {
    bool (*applies)(Search *search, Prospect *prospect);
    const char *reason;
} Rule;

static const Rule rules[] = {
    {has_forbidden_language, "the problem does not allow its language"},
    {is_supplied, "the problem has its own file of this name"},
    {is_misplaced, "its name and its folder name different problems"},
    {is_test, "it is a test"},
    {is_unfit, "it lacks the entry point that the problem asks for"},
    {only_calls_a_solver, "it calls another file that is a whole solver"},
    {is_helper, "it is a part of another file's solver"},
};

static size_t count_remaining(const Search *search) {
    size_t count = 0;
    FOR_EACH(prospect, &search->prospects) {
        count += !prospect->why_aside;
    }
    return count;
}

/* A rule that would leave nothing is not applied. */
static void set_aside(Search *search, const Rule *rule) {
    size_t remaining = count_remaining(search);
    LIST_OF(Prospect *) found = {0};
    FOR_EACH(prospect, &search->prospects) {
        if (remaining > 1 && !prospect->why_aside && rule->applies(search, prospect)) {
            LIST_PUSH(search->work->arena, &found, prospect);
        }
    }
    for (size_t i = 0; found.count < remaining && i < found.count; i++) {
        found.items[i]->why_aside = rule->reason;
    }
}

static bool have_same_code(const Parts *a, const Parts *b) {
    bool is_same = a->count == b->count;
    for (size_t i = 0; is_same && i < a->count; i++) {
        const Piece *one = a->items[i].piece;
        const Piece *other = b->items[i].piece;
        is_same = one->language == other->language && text_equal(one->text, other->text) &&
                  (i == 0 || strcmp(a->items[i].name, b->items[i].name) == 0);
    }
    return is_same;
}

static void note_copies(Arena *arena, const Parts *copies, const Parts *originals) {
    for (size_t i = 0; i < copies->count; i++) {
        Piece *copy = copies->items[i].piece;
        copy->is_copy = true;
        copy->why_unused =
            string_printf(arena, "it is the same as %s", originals->items[i].piece->upload.shown);
    }
}

static bool have_same_files(const Parts *a, const Parts *b) {
    size_t shared = 0;
    FOR_EACH(one, a) {
        FOR_EACH(other, b) {
            shared += one->piece == other->piece;
        }
    }
    return shared == a->count && shared == b->count;
}

/* False if the limit leaves no room for it. */
static bool add_pick(const Search *search, Choice *choice, Pick pick) {
    Arena *arena = search->work->arena;
    const Assignment *assignment = search->assignment;
    /* Where the problem supplies the `main`, it does not matter which file comes first. */
    bool is_driven = assignment->is_program &&
                     !assignment_wants_main(assignment, pick.parts.items[0].piece->language);
    FOR_EACH(known, &choice->picks) {
        if (is_driven && have_same_files(&pick.parts, &known->parts)) {
            return true;
        }
        if (have_same_code(&pick.parts, &known->parts)) {
            note_copies(arena, &pick.parts, &known->parts);
            return true;
        }
    }
    if (choice->picks.count == CANDIDATE_LIMIT) {
        return false;
    }
    FOR_EACH(part, &pick.parts) {
        part->piece->is_used = true;
    }
    LIST_PUSH(arena, &choice->picks, pick);
    return true;
}

/* False if the limit leaves no room for all of them. */
static bool add_picks(Search *search, Prospect *prospect, Choice *choice) {
    PartsList ways =
        parts_gather(search->work, search->assignment, prospect->piece, CANDIDATE_LIMIT + 1);
    FOR_EACH(parts, &ways) {
        Pick pick = {*parts, prospect->why_aside, .is_guess = prospect->claim != CLAIM_SURE};
        if (!add_pick(search, choice, pick)) {
            return false;
        }
    }
    return true;
}

static bool is_likely_solver(const Search *search, const Prospect *prospect) {
    const Outline *outline = &prospect->piece->outline;
    bool may_be_called = !search->assignment->is_program && outline->functions.count;
    return !prospect->is_test && (prospect->fits || may_be_called);
}

static void pick_remaining(Search *search, Choice *choice) {
    choice->is_unlikely = true;
    FOR_EACH(prospect, &search->prospects) {
        if (prospect->why_aside) {
            continue;
        }
        choice->is_unlikely &= !is_likely_solver(search, prospect);
        choice->is_cut_short = choice->is_cut_short || !add_picks(search, prospect, choice);
        if (choice->is_cut_short) {
            prospect->piece->why_unused = string_printf(
                search->work->arena, "more than %d files, the limit, could be the solver for %s",
                CANDIDATE_LIMIT, search->assignment->id);
        }
    }
}

/* A part of a fitting solver that has no entry point itself is not worth judging alone. */
static bool is_plain_part(Search *search, const Prospect *prospect) {
    FOR_EACH(other, &search->prospects) {
        if (!prospect->fits && !other->why_aside && other->fits && uses(search, other, prospect)) {
            return true;
        }
    }
    return false;
}

static void pick_reserves(Search *search, Choice *choice) {
    FOR_EACH(prospect, &search->prospects) {
        if (!prospect->why_aside) {
            continue;
        }
        prospect->piece->why_unused = prospect->why_aside;
        if (choice->picks.count < CANDIDATE_LIMIT && !is_plain_part(search, prospect)) {
            add_picks(search, prospect, choice);
        }
    }
}

Choice choice_make(Work *work, const Assignment *assignment) {
    Search search = {.work = work, .assignment = assignment};
    add_claimed_files(&search);
    if (search.prospects.count && !assignment->is_alone && !has_fitting_file(&search)) {
        add_programs_that_use_them(&search);
    }
    Choice choice = {0};
    drop_blank_attempts(&search, &choice);
    keep_last_attempt(&search);
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        set_aside(&search, &rules[i]);
    }
    pick_remaining(&search, &choice);
    pick_reserves(&search, &choice);
    return choice;
}

#include "grade/choice.h"

#include <string.h>

#include "base/path.h"

/* How plainly a file's path says that it is for a problem. */
typedef enum Claim {
    CLAIM_NONE,
    CLAIM_MISPLACED, /* its name and its folder name different problems */
    CLAIM_LIKELY,    /* it has the problem among its words, or there is no other problem */
    CLAIM_SURE,
} Claim;

/* What makes one file a better solver than another, weightiest first. */
typedef enum Merit {
    MERIT_ALLOWED,
    MERIT_NOT_TEACHERS,
    MERIT_CLAIM,
    MERIT_FIT,
    MERIT_NAME,
    MERIT_USUAL_NAME,
    MERIT_PROGRAM,
    MERIT_SERIAL,
    MERIT_VERSION,
    MERIT_COUNT,
} Merit;

typedef struct Candidate {
    Piece *piece;
    int64_t merits[MERIT_COUNT];
} Candidate;

typedef LIST_OF(Candidate) Candidates;

static Claim claim_of(const Piece *piece, const Assignment *assignment) {
    bool is_named = assignment_is_mentioned(assignment, piece->own);
    bool is_inside = assignment_is_mentioned(assignment, piece->around);
    if (piece->own.is_exact && piece->around.is_exact && is_named != is_inside) {
        return CLAIM_MISPLACED;
    }
    if (piece->own.is_exact || piece->around.is_exact) {
        return (piece->own.is_exact ? is_named : is_inside) ? CLAIM_SURE : CLAIM_NONE;
    }
    if (piece->own.key || piece->around.key) {
        return (piece->own.key ? is_named : is_inside) ? CLAIM_LIKELY : CLAIM_NONE;
    }
    return assignment->is_alone ? CLAIM_LIKELY : CLAIM_NONE;
}

static bool has_entry(const Outline *outline, const char *wanted) {
    FOR_EACH(function, &outline->functions) {
        const char *owner = function->owner ? function->owner : "";
        if (names_match(text_of(function->name), text_of(wanted)) || strcmp(owner, wanted) == 0 ||
            strcmp(function->name, "solution") == 0 || strcmp(owner, "Solution") == 0) {
            return true;
        }
    }
    return false;
}

static bool fits(const Piece *piece, const Assignment *assignment) {
    if (assignment->is_program) {
        return piece->outline.is_program == assignment_wants_main(assignment, piece->language);
    }
    return assignment->entry && has_entry(&piece->outline, assignment->entry);
}

static void weigh(Work *work, const Assignment *assignment, Candidate *candidate) {
    Piece *piece = candidate->piece;
    const Outline *outline = piece_outline(work, piece, piece->language);
    int64_t *merits = candidate->merits;
    merits[MERIT_ALLOWED] = assignment_allows(assignment, piece->language);
    merits[MERIT_NOT_TEACHERS] = !assignment_supplies(assignment, piece->plain_path);
    merits[MERIT_FIT] = fits(piece, assignment);
    merits[MERIT_NAME] = assignment_is_mentioned(assignment, piece->own) + piece->own.is_exact;
    merits[MERIT_USUAL_NAME] = name_fits(piece->own.stem, "main|__main__|solution|index|app");
    merits[MERIT_PROGRAM] = outline->is_program;
    merits[MERIT_SERIAL] = piece->upload.serial;
    merits[MERIT_VERSION] = piece->version;
}

static bool is_better(const Candidate *a, const Candidate *b) {
    for (size_t i = 0; i < MERIT_COUNT; i++) {
        if (a->merits[i] != b->merits[i]) {
            return a->merits[i] > b->merits[i];
        }
    }
    return false;
}

static Candidates candidates_of(Work *work, const Assignment *assignment) {
    Candidates candidates = {0};
    FOR_EACH(piece, &work->pieces) {
        Claim claim = piece->language && !piece->newer ? claim_of(piece, assignment) : CLAIM_NONE;
        if (claim != CLAIM_NONE) {
            LIST_PUSH(work->arena, &candidates, (Candidate){piece, {[MERIT_CLAIM] = claim}});
        }
    }
    return candidates;
}

static const Candidate *best_of(Work *work, const Assignment *assignment, Candidates *candidates) {
    const Candidate *best = candidates->items;
    for (size_t i = 0; candidates->count > 1 && i < candidates->count; i++) {
        weigh(work, assignment, &candidates->items[i]);
        best = is_better(&candidates->items[i], best) ? &candidates->items[i] : best;
    }
    return best;
}

/* A file named after the problem may be a library, which a main.py beside it uses. */
static Parts parts_from_entry(Work *work, const Assignment *assignment, Piece *chosen) {
    Parts parts = parts_gather(work, assignment, chosen);
    if (parts.count == 1 || !assignment_wants_main(assignment, chosen->language) ||
        chosen->outline.is_program) {
        return parts;
    }
    FOR_EACH(part, &parts) {
        if (part->piece->language == chosen->language && part->piece->outline.is_program) {
            return parts_gather(work, assignment, part->piece);
        }
    }
    return parts;
}

Choice choice_make(Work *work, const Assignment *assignment) {
    Candidates candidates = candidates_of(work, assignment);
    const Candidate *best = best_of(work, assignment, &candidates);
    if (!best || !piece_read(work, best->piece)) {
        return (Choice){.unfit = best ? best->piece : NULL};
    }
    Choice choice = {.parts = parts_from_entry(work, assignment, best->piece)};
    choice.is_guess = best->merits[MERIT_CLAIM] != CLAIM_SURE;
    FOR_EACH(part, &choice.parts) {
        part->piece->is_used = true;
    }
    const char *why = string_printf(
        work->arena, "it is ambiguous which file is the solver for %s, and %s was graded",
        assignment->id, choice.parts.items[0].piece->upload.shown);
    FOR_EACH(rival, &candidates) {
        rival->piece->why_unused = why;
    }
    return choice;
}

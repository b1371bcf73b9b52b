#include "grade/owners.h"

#include <stdlib.h>
#include <string.h>

#include "base/archive.h"
#include "base/path.h"
#include "base/terminal.h"
#include "grade/level.h"
#include "language/language.h"

/* An item, and whose it is. */
typedef struct Claim {
    SiteName whose; /* the student is NULL where it is no one's */
    const Item *item;
    bool is_weak; /* it is no work, so it makes a student only where each student is one file */
} Claim;

typedef LIST_OF(Claim) Claims;

void owners_note_stray(Census *census, const Upload *upload) {
    const char *reason = upload->refusal ? upload->refusal : "it is no student's";
    if (upload->refusal || !upload->is_folder) {
        const char *note =
            string_printf(census->arena, "%s was not used: %s", upload->path, reason);
        LIST_PUSH(census->arena, &census->notes, printable_line(census->arena, note));
    }
}

static bool is_on_roster(const Census *census, const char *name) {
    SCOPED_ARENA(scratch);
    return strings_search(&census->roster_keys, name_key(&scratch, name));
}

/* The student of "STUDENT_PROBLEM" or "PROBLEM-STUDENT", or NULL. */
static const char *name_beside_problem(const Census *census, const char *stem) {
    SCOPED_ARENA(scratch);
    for (const char *at = strpbrk(stem, "-_ ."); at; at = strpbrk(at + 1, "-_ .")) {
        Text sides[] = {text_between(stem, at), text_of(at + strspn(at, "-_ ."))};
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            const char *other = text_copy(&scratch, sides[1 - i]);
            if (sides[i].size && name_mention(&scratch, census->problems, other).is_exact) {
                return text_copy(census->arena, sides[i]);
            }
        }
    }
    return NULL;
}

/* "a-2" is a resubmission only beside an "a": it may as well be the second of the students. */
static const char *without_version(const Census *census, const char *stem, const Strings *stems) {
    Text rest = text_of(stem);
    if (!name_take_version(&rest) || is_on_roster(census, stem)) {
        return stem;
    }
    const char *shorter = text_copy(census->arena, rest);
    bool is_sure = text_ends_with(text_of(stem), ")") || is_on_roster(census, shorter);
    return is_sure || strings_search(stems, shorter) ? shorter : stem;
}

static Claim claim_of_file(const Census *census, const Item *item, const Strings *stems) {
    const char *stem = item_stem(census->arena, item);
    const char *beside = is_on_roster(census, stem) ? NULL : name_beside_problem(census, stem);
    const char *name = beside ? beside : stem;
    bool is_solver = language_of_file(item->name) && (census->has_one_problem || beside);
    bool may_be_folder = item->uploads.items[0].refusal && !*path_extension(item->name);
    Claim claim = {
        .whose = {without_version(census, name, stems), .id = "", .file = item->name},
        .item = item,
        .is_weak = !is_solver && !archive_is_named(item->name) && !may_be_folder,
    };
    if (beside) {
        claim.whose.serial = name_take_version(&(Text){name, strlen(name)});
    } else if (!is_on_roster(census, stem) &&
               strings_search(&census->problems->sorted, name_key(census->arena, stem))) {
        claim.whose.student = NULL;
    }
    return claim;
}

static Claim claim_of(const Census *census, const Item *item, const Strings *stems) {
    Claim claim = {.item = item};
    if (item_is_no_ones(item) ||
        name_from_site(census->arena, item->name, item->is_folder, &claim.whose)) {
        return claim;
    }
    claim.whose = (SiteName){item->name, .id = "", .file = ""};
    return item->is_folder ? claim : claim_of_file(census, item, stems);
}

static Claims claims_of(const Census *census, const Items *items) {
    Strings stems = {0};
    FOR_EACH(item, items) {
        LIST_PUSH(census->arena, &stems, item_stem(census->arena, item));
    }
    strings_sort(&stems);
    Claims claims = {0};
    FOR_EACH(item, items) {
        LIST_PUSH(census->arena, &claims, claim_of(census, item, &stems));
    }
    return claims;
}

/* Where each student is one file, a student who sent a PDF still gets a row. */
static void settle_weak_claims(const Census *census, Claims *claims) {
    Strings names = {0};
    size_t files = 0;
    FOR_EACH(claim, claims) {
        if (claim->whose.student && !claim->is_weak) {
            LIST_PUSH(census->arena, &names, claim->whose.student);
            files += !claim->item->is_folder && !*claim->whose.id;
        }
    }
    strings_sort(&names);
    FOR_EACH(claim, claims) {
        const char *name = claim->whose.student;
        if (!name || !claim->is_weak || strings_search(&names, name) ||
            is_on_roster(census, name)) {
            continue;
        }
        bool is_teachers = name_fits(claim->item->name, "*.csv|*.tsv|*.xls*|*.json|*.h|*.hpp");
        if (files * 2 <= names.count || is_teachers || name_is_impersonal(name)) {
            claim->whose.student = NULL;
        }
    }
}

static int compare_claims(const void *a_item, const void *b_item) {
    const Claim *a = a_item;
    const Claim *b = b_item;
    int order = strcmp(a->whose.student, b->whose.student);
    order = order ? order : strcmp(a->whose.id, b->whose.id);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

static Claims sorted_claims(Census *census, const Items *items) {
    Claims all = claims_of(census, items);
    settle_weak_claims(census, &all);
    Claims kept = {0};
    FOR_EACH(claim, &all) {
        if (claim->whose.student) {
            LIST_PUSH(census->arena, &kept, *claim);
            continue;
        }
        FOR_EACH(upload, &claim->item->uploads) {
            owners_note_stray(census, upload);
        }
    }
    if (kept.count) {
        qsort(kept.items, kept.count, sizeof *kept.items, compare_claims);
    }
    return kept;
}

static void add_claim(Arena *arena, Owner *owner, const Claim *claim) {
    owner->is_late |= claim->whose.is_late;
    FOR_EACH(upload, &claim->item->uploads) {
        Upload own = *upload;
        const char *below = path_below(claim->item->name, upload->path);
        own.shown = upload->path;
        own.path = *below ? path_join(arena, claim->whose.file, below) : claim->whose.file;
        own.serial = claim->whose.serial;
        LIST_PUSH(arena, &owner->uploads, own);
    }
}

/* Namesakes on a course site are told apart by their ids. */
static void add_namesakes(Arena *arena, const Claim *first, const Claim *end, Owners *owners) {
    bool is_shared = strcmp(first->whose.id, end[-1].whose.id) != 0;
    for (const Claim *claim = first; claim < end; claim++) {
        const SiteName *whose = &claim->whose;
        if (claim == first || strcmp(whose->id, claim[-1].whose.id) != 0) {
            Owner owner = {whose->student, .site_id = whose->is_lasting_id ? whose->id : NULL};
            if (is_shared && *whose->id) {
                owner.name = string_printf(arena, "%s (%s)", whose->student, whose->id);
            }
            LIST_PUSH(arena, owners, owner);
        }
        add_claim(arena, &owners->items[owners->count - 1], claim);
    }
}

bool owners_find(Census *census, Uploads uploads, Owners *owners) {
    Items items;
    if (!level_of_students(census, uploads, &items)) {
        return false;
    }
    Claims claims = sorted_claims(census, &items);
    *owners = (Owners){0};
    for (size_t first = 0, end = 0; first < claims.count; first = end) {
        const char *name = claims.items[first].whose.student;
        while (end < claims.count && strcmp(claims.items[end].whose.student, name) == 0) {
            end++;
        }
        add_namesakes(census->arena, claims.items + first, claims.items + end, owners);
    }
    return true;
}

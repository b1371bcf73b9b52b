#include "grade/owners.h"

#include <stdlib.h>
#include <string.h>

#include "base/archive.h"
#include "base/path.h"
#include "grade/level.h"
#include "language/language.h"

/* An item, and whose it is. */
typedef struct Claim {
    SiteName whose; /* the student is NULL where it is no one's */
    const Level *level;
    const Item *item;
    bool is_weak; /* it is no work, so it makes a student only where each student is one file */
} Claim;

typedef LIST_OF(Claim) Claims;

/* The student of "STUDENT_PROBLEM" or "PROBLEM-STUDENT", or NULL. */
static const char *name_beside_problem(const Census *census, const char *stem) {
    SCOPED_ARENA(scratch);
    for (const char *at = strpbrk(stem, "-_ ."); at; at = strpbrk(at + 1, "-_ .")) {
        Text sides[] = {text_between(stem, at), text_of(at + strspn(at, "-_ ."))};
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            const char *other = text_copy(&scratch, sides[1 - i]);
            if (sides[i].size && census_is_problem(census, other)) {
                return text_copy(census->arena, sides[i]);
            }
        }
    }
    return NULL;
}

/* "a-2" is a resubmission only beside an "a": it may as well be the second of the students. */
static const char *without_version(const Census *census, const char *stem, const Strings *stems) {
    Text rest = text_of(stem);
    if (!name_take_version(&rest) || census_is_on_roster(census, stem)) {
        return stem;
    }
    const char *shorter = text_copy(census->arena, rest);
    bool is_sure = text_ends_with(text_of(stem), ")") || census_is_on_roster(census, shorter);
    return is_sure || strings_search(stems, shorter) ? shorter : stem;
}

static Claim claim_of_file(const Census *census, const Level *level, const Item *item,
                           const Strings *stems) {
    const char *stem = item_stem(census->arena, item);
    const char *beside =
        census_is_on_roster(census, stem) ? NULL : name_beside_problem(census, stem);
    const char *name = beside ? beside : stem;
    bool has_problem = census->has_one_problem || level->problem || beside;
    bool is_solver = language_of_file(item->name) && has_problem;
    bool may_be_folder = item->uploads.items[0].refusal && !*path_extension(item->name);
    Claim claim = {
        .whose = {without_version(census, name, stems), .id = "", .file = item->name},
        .level = level,
        .item = item,
        .is_weak = !is_solver && !archive_is_named(item->name) && !may_be_folder,
    };
    if (beside) {
        claim.whose.serial = name_take_version(&(Text){name, strlen(name)});
    } else if (!census_is_on_roster(census, stem) &&
               strings_search(&census->problems->sorted, name_key(census->arena, stem))) {
        claim.whose.student = NULL;
    }
    return claim;
}

static Claim claim_of(const Census *census, const Level *level, const Item *item,
                      const Strings *stems) {
    Claim claim = {.level = level, .item = item};
    if (item_is_no_ones(item) ||
        name_from_site(census->arena, item->name, item->is_folder, &claim.whose)) {
        return claim;
    }
    claim.whose = (SiteName){item->name, .id = "", .file = ""};
    return item->is_folder ? claim : claim_of_file(census, level, item, stems);
}

static Claims claims_of(const Census *census, const Level *level) {
    const Items *items = &level->items;
    Strings stems = {0};
    FOR_EACH(item, items) {
        LIST_PUSH(census->arena, &stems, item_stem(census->arena, item));
    }
    strings_sort(&stems);
    Claims claims = {0};
    FOR_EACH(item, items) {
        LIST_PUSH(census->arena, &claims, claim_of(census, level, item, &stems));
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
            census_is_on_roster(census, name)) {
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
    order = order ? order : (a->level > b->level) - (a->level < b->level);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

static void sort_claims(Claims *claims) {
    if (claims->count) {
        qsort(claims->items, claims->count, sizeof *claims->items, compare_claims);
    }
}

/* Takes the claims that bear the first one's name off sorted claims. */
static bool take_namesakes(Claims *rest, Claims *namesakes) {
    *namesakes = (Claims){rest->items, 0};
    while (rest->count &&
           strcmp(rest->items->whose.student, namesakes->items->whose.student) == 0) {
        rest->items++;
        rest->count--;
        namesakes->count++;
    }
    return namesakes->count > 0;
}

static bool are_several(const Claims *namesakes) {
    const Claim *last = &namesakes->items[namesakes->count - 1];
    return strcmp(namesakes->items->whose.id, last->whose.id) != 0;
}

/* Moodle gives a student another id for each assignment, so in a problem's folder that id only
 * tells namesakes apart. */
static void settle_ids(const Level *level, Claims rest) {
    for (Claims namesakes; take_namesakes(&rest, &namesakes);) {
        bool needs_id = !level->problem || are_several(&namesakes);
        FOR_EACH(claim, &namesakes) {
            if (!claim->whose.is_lasting_id && !(needs_id && *claim->whose.id)) {
                claim->whose.id = level->section ? level->section : "";
            }
        }
    }
}

static Claims students_claims(Census *census, const Level *level) {
    Claims all = claims_of(census, level);
    settle_weak_claims(census, &all);
    Claims kept = {0};
    FOR_EACH(claim, &all) {
        if (claim->whose.student) {
            LIST_PUSH(census->arena, &kept, *claim);
        } else {
            census_note_stray(census, level, claim->item);
        }
    }
    sort_claims(&kept);
    settle_ids(level, kept);
    return kept;
}

static void add_claim(Arena *arena, Owner *owner, const Claim *claim) {
    const char *problem = claim->level->problem;
    owner->is_late |= claim->whose.is_late;
    FOR_EACH(upload, &claim->item->uploads) {
        Upload own = *upload;
        const char *below = path_below(claim->item->name, upload->path);
        own.shown = path_join(arena, claim->level->folder, upload->path);
        own.path = *below ? path_join(arena, claim->whose.file, below) : claim->whose.file;
        own.path = problem ? string_printf(arena, "%s/%s", problem, own.path) : own.path;
        own.serial = claim->whose.serial;
        own.is_late = claim->whose.is_late;
        LIST_PUSH(arena, &owner->uploads, own);
    }
}

static Owner owner_of(Arena *arena, const Claim *claim) {
    const char *name = claim->item->name;
    Owner owner = {claim->whose.student, .plain_name = claim->whose.student};
    SiteName site;
    if (!name_from_site(arena, name, claim->item->is_folder, &site)) {
        return owner;
    }
    owner.site = strstr(name, "_assignsubmission_") ? SITE_MOODLE : SITE_CANVAS;
    owner.site_id = *site.id ? site.id : NULL;
    owner.site_prefix =
        owner.site == SITE_MOODLE
            ? string_printf(arena, "%s_%s_assignsubmission_file", site.student, site.id)
            : string_printf(arena, "%s%s_%s", site.student, site.is_late ? "_LATE" : "", site.id);
    return owner;
}

/* Namesakes are told apart by their ids on the course site, or by their sections. */
static void add_namesakes(Arena *arena, const Claims *namesakes, Owners *owners) {
    bool is_shared = are_several(namesakes);
    FOR_EACH(claim, namesakes) {
        const SiteName *whose = &claim->whose;
        if (claim == namesakes->items || strcmp(whose->id, claim[-1].whose.id) != 0) {
            Owner owner = owner_of(arena, claim);
            if (is_shared && *whose->id) {
                owner.name = string_printf(arena, "%s (%s)", whose->student, whose->id);
            }
            LIST_PUSH(arena, owners, owner);
        }
        add_claim(arena, &owners->items[owners->count - 1], claim);
    }
}

bool owners_find(Census *census, Uploads uploads, Owners *owners) {
    Levels levels;
    if (!levels_find(census, uploads, &levels)) {
        return false;
    }
    Claims all = {0};
    FOR_EACH(level, &levels) {
        Claims claims = students_claims(census, level);
        FOR_EACH(claim, &claims) {
            LIST_PUSH(census->arena, &all, *claim);
        }
    }
    sort_claims(&all);
    *owners = (Owners){0};
    for (Claims namesakes; take_namesakes(&all, &namesakes);) {
        add_namesakes(census->arena, &namesakes, owners);
    }
    return true;
}

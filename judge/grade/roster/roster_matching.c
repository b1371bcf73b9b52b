/* Each way turns every row and every owner into some texts, its forms. A row and an owner are alike
 * if they share a form, which sorting the forms finds for a class of any size. */
#include "grade/roster/roster_matching.h"

#include <stdlib.h>
#include <string.h>

#include "grade/layout/name_keys.h"

enum {
    LONGEST_NAME_WORDS = 6
};

typedef enum Way {
    WAY_SITE_ID,
    WAY_OTHER_ID, /* the owner's id is in a column of ids that may be of another kind */
    WAY_SPELLING,
    WAY_KEY,
    WAY_NAMED_BY_ID,   /* a folder or a file is named after a login or a number */
    WAY_SITE_SPELLING, /* Canvas's "lastfirst", and "First Last" for a site's "Last, First" */
    WAY_NO_ACCENTS,    /* from here on, a match is loose */
    WAY_ANY_WORD_FIRST,
    WAY_COUNT,
} Way;

/* A form of one row's or one owner's name. */
typedef struct Form {
    const char *text;
    bool is_row;
    size_t index;
} Form;

typedef LIST_OF(Form) Forms;

typedef struct Likeness {
    size_t others; /* 0, 1, or 2 for more */
    size_t other;
} Likeness;

/* What is known so far of one row or one owner. */
typedef struct Side {
    bool is_paired;
    bool is_ambiguous; /* its name fits several, so no looser way may pair it */
    bool is_paired_by_other_id;
    size_t row; /* of an owner that is paired */
} Side;

/* The kinds of id by which some owner of any batch has been paired. */
typedef struct IdMatches {
    bool by_site_id;
    bool by_other_id;
} IdMatches;

/* One batch, while it is paired. */
typedef struct Matching {
    Arena *arena;
    const Roster *roster;
    const Owners *owners;
    Pairings pairings; /* they start with one for each row */
    Side *row_sides;
    Side *owner_sides;
    IdMatches *id_matches;
} Matching;

/* Whether the owner's id and the rows' site ids are numbers of one kind. */
static bool shares_site(const Roster *roster, const Owner *owner) {
    RosterKind kind = roster->shape.kind;
    return owner->site_id && ((owner->site == SITE_CANVAS && kind == ROSTER_CANVAS) ||
                              (owner->site == SITE_MOODLE && kind == ROSTER_MOODLE_WORKSHEET));
}

/* The key of the name with each of its words first. A name with a digit is no person's. */
static Strings rotations_of(Arena *arena, const char *name) {
    Strings words = name_words(arena, name);
    Strings twice = {0};
    Strings keys = {0};
    strings_add_all(arena, &twice, &words);
    strings_add_all(arena, &twice, &words);
    LIST_PUSH(arena, &keys, name_key(arena, name));
    bool is_persons = words.count <= LONGEST_NAME_WORDS && !strpbrk(name, "0123456789");
    for (size_t first = 1; is_persons && first < words.count; first++) {
        LIST_PUSH(arena, &keys, words_key(arena, twice.items + first, words.count));
    }
    return keys;
}

/* A form that only owners of this site have. */
static const char *site_form(Arena *arena, Site site, const char *name) {
    Site spelling = site == SITE_NONE || site == SITE_CANVAS ? site : SITE_MOODLE;
    return string_printf(arena, "%d %s", spelling, name_key(arena, name));
}

static Strings site_spellings(Arena *arena, const Roster *roster, const RosterRow *row) {
    Strings forms = {0};
    Strings sortable = {0};
    STRINGS_ADD(arena, &sortable, row->plain_name, row->reversed_name);
    if (!row->reversed_name) {
        sortable = rotations_of(arena, row->plain_name);
    }
    FOR_EACH(name, &sortable) {
        LIST_PUSH(arena, &forms, site_form(arena, SITE_CANVAS, *name));
    }
    LIST_PUSH(arena, &forms, site_form(arena, SITE_MOODLE, row->plain_name));
    LIST_PUSH(arena, &forms, site_form(arena, SITE_NONE, row->plain_name));
    if (row->reversed_name) {
        LIST_PUSH(arena, &forms, site_form(arena, SITE_MOODLE, row->reversed_name));
    }
    if (row->reversed_name && roster->shape.kind == ROSTER_CANVAS) {
        LIST_PUSH(arena, &forms, site_form(arena, SITE_NONE, row->reversed_name));
    }
    return forms;
}

static Strings id_keys(Arena *arena, const RosterRow *row) {
    Strings keys = {0};
    FOR_EACH(id, &row->other_ids) {
        LIST_PUSH(arena, &keys, name_key(arena, *id));
    }
    if (row->site_id) {
        LIST_PUSH(arena, &keys, name_key(arena, row->site_id));
    }
    return keys;
}

static Strings row_forms(Arena *arena, const Roster *roster, const RosterRow *row, Way way) {
    Strings forms = {0};
    switch (way) {
    case WAY_SITE_ID:
        STRINGS_ADD(arena, &forms, name_key(arena, row->site_id ? row->site_id : row->student));
        return forms;
    case WAY_OTHER_ID:
    case WAY_NAMED_BY_ID:
        return id_keys(arena, row);
    case WAY_SPELLING:
        STRINGS_ADD(arena, &forms, row->student);
        return forms;
    case WAY_KEY:
        STRINGS_ADD(arena, &forms, name_key(arena, row->student));
        return forms;
    case WAY_SITE_SPELLING:
        return site_spellings(arena, roster, row);
    case WAY_NO_ACCENTS:
        STRINGS_ADD(arena, &forms, name_key(arena, name_without_accents(arena, row->plain_name)));
        return forms;
    default:
        return rotations_of(arena, name_without_accents(arena, row->plain_name));
    }
}

/* Moodle's participant number holds for one assignment, so only its worksheet can know it. */
static const char *lasting_id(const Owner *owner) {
    return owner->site == SITE_MOODLE ? NULL : owner->site_id;
}

/* NULL where the way does not apply to the owner. */
static const char *owner_form(Arena *arena, const Roster *roster, const Owner *owner, Way way) {
    bool is_of_site = shares_site(roster, owner);
    bool has_lasting_id = lasting_id(owner) && !is_of_site;
    switch (way) {
    case WAY_SITE_ID:
        return is_of_site || (has_lasting_id && roster->shape.kind == ROSTER_PLAIN)
                   ? name_key(arena, owner->site_id)
                   : NULL;
    case WAY_OTHER_ID:
        return has_lasting_id && (owner->site == SITE_NONE || roster->shape.kind == ROSTER_PLAIN)
                   ? name_key(arena, owner->site_id)
                   : NULL;
    case WAY_SPELLING:
        return owner->name;
    case WAY_KEY:
        /* Canvas's "kimmin" is no more "Kim Min" than it is "Min Kim". */
        return owner->site == SITE_CANVAS ? NULL : name_key(arena, owner->name);
    case WAY_NAMED_BY_ID:
        return owner->site == SITE_NONE ? name_key(arena, owner->name) : NULL;
    case WAY_SITE_SPELLING:
        return site_form(arena, owner->site, owner->plain_name);
    default:
        return name_key(arena, name_without_accents(arena, owner->plain_name));
    }
}

static int compare_forms(const void *a_item, const void *b_item) {
    const Form *a = a_item;
    const Form *b = b_item;
    int order = strcmp(a->text, b->text);
    order = order ? order : a->is_row - b->is_row;
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* `first` to `last` are the forms on the other side that are the same as one of this side's. */
static void add_alike(Likeness *likeness, const Form *first, const Form *last) {
    bool is_one =
        first->index == last->index && (!likeness->others || likeness->other == last->index);
    *likeness = (Likeness){is_one && likeness->others < 2 ? 1 : 2, last->index};
}

static void find_likenesses(const Forms *forms, Likeness *of_owners, Likeness *of_rows) {
    for (size_t first = 0, end = 0; first < forms->count; first = end) {
        const Form *all = forms->items;
        size_t rows = first;
        for (; end < forms->count && strcmp(all[end].text, all[first].text) == 0; end++) {
            rows += !all[end].is_row;
        }
        for (size_t i = first; first < rows && rows < end && i < end; i++) {
            if (all[i].is_row) {
                add_alike(&of_rows[all[i].index], &all[first], &all[rows - 1]);
            } else {
                add_alike(&of_owners[all[i].index], &all[rows], &all[end - 1]);
            }
        }
    }
}

typedef struct Likenesses {
    Likeness *of_owners;
    Likeness *of_rows;
} Likenesses;

static Likenesses likenesses_by(Arena *arena, const Matching *matching, Way way,
                                bool skips_paired_owners) {
    const Roster *roster = matching->roster;
    const Owners *owners = matching->owners;
    Forms forms = {0};
    for (size_t i = 0; i < owners->count; i++) {
        const char *text = owner_form(arena, roster, &owners->items[i], way);
        if (text && !(skips_paired_owners && matching->owner_sides[i].is_paired)) {
            LIST_PUSH(arena, &forms, (Form){text, false, i});
        }
    }
    for (size_t i = 0; forms.count && i < roster->rows.count; i++) {
        Strings texts = row_forms(arena, roster, &roster->rows.items[i], way);
        FOR_EACH(text, &texts) {
            LIST_PUSH(arena, &forms, (Form){*text, true, i});
        }
    }
    if (forms.count) {
        qsort(forms.items, forms.count, sizeof *forms.items, compare_forms);
    }
    Likenesses likenesses = {arena_alloc(arena, owners->count * sizeof(Likeness)),
                             arena_alloc(arena, roster->rows.count * sizeof(Likeness))};
    find_likenesses(&forms, likenesses.of_owners, likenesses.of_rows);
    return likenesses;
}

static bool name_ends_with(const char *name, const char *ending) {
    SCOPED_ARENA(scratch);
    return text_ends_with(text_of(name_key(&scratch, name)), name_key(&scratch, ending));
}

/* Why a match by this way may be wrong, or NULL. */
static const char *doubt_of(const Matching *matching, Way way, const RosterRow *row,
                            const Owner *owner) {
    const RosterShape *shape = &matching->roster->shape;
    if (way == WAY_SITE_ID) {
        /* A group's number is no participant's, and a translated worksheet may have groups. */
        bool may_be_group = (shape->is_translated || *row->group) &&
                            shape->name != shape->site_id &&
                            !name_ends_with(owner->plain_name, row->plain_name);
        return may_be_group ? "which has this student's number and another name" : NULL;
    }
    if (shares_site(matching->roster, owner) && matching->id_matches->by_site_id) {
        return "under a participant number that is not on the roster";
    }
    if (way > WAY_OTHER_ID && matching->id_matches->by_other_id && lasting_id(owner) &&
        row->other_ids.count) {
        return "under an id that the roster does not give this student";
    }
    bool lacks_rows_id = way == WAY_SITE_SPELLING && strcmp(row->student, row->plain_name) != 0;
    return way >= WAY_NO_ACCENTS || lacks_rows_id ? "which is not exactly the roster's name" : NULL;
}

static void cast_doubt(Matching *matching, size_t row, const char *doubt) {
    Pairing *pairing = &matching->pairings.items[row];
    pairing->is_loose = true;
    pairing->doubt = string_printf(matching->arena, "the work was handed in as %s, %s",
                                   pairing->owner->name, doubt);
}

static void pair(Matching *matching, Way way, size_t row, size_t owner) {
    Pairing *pairing = &matching->pairings.items[row];
    pairing->owner = &matching->owners->items[owner];
    const char *doubt = doubt_of(matching, way, pairing->row, pairing->owner);
    if (doubt) {
        cast_doubt(matching, row, doubt);
    }
    matching->row_sides[row].is_paired = true;
    matching->owner_sides[owner] =
        (Side){.is_paired = true, .is_paired_by_other_id = way == WAY_OTHER_ID, .row = row};
    matching->id_matches->by_site_id |= way == WAY_SITE_ID;
    matching->id_matches->by_other_id |= way == WAY_OTHER_ID;
}

static bool is_free(const Side *side) {
    return !side->is_paired && !side->is_ambiguous;
}

/* Someone whose Canvas id is on no row of Canvas's roster is not on it, whatever their name. */
static bool may_pair(const Matching *matching, Way way, size_t row, size_t owner) {
    const Owner *candidate = &matching->owners->items[owner];
    bool has_only_id = shares_site(matching->roster, candidate) && lasting_id(candidate);
    return is_free(&matching->row_sides[row]) && is_free(&matching->owner_sides[owner]) &&
           (way == WAY_SITE_ID || !has_only_id);
}

static void note_name_likenesses(Matching *matching, const Likenesses *likenesses) {
    for (size_t i = 0; i < matching->roster->rows.count; i++) {
        matching->row_sides[i].is_ambiguous |= likenesses->of_rows[i].others > 1;
    }
    for (size_t i = 0; i < matching->owners->count; i++) {
        Side *side = &matching->owner_sides[i];
        Likeness likeness = likenesses->of_owners[i];
        side->is_ambiguous |= likeness.others > 1;
        if (side->is_paired_by_other_id && likeness.others == 1 && likeness.other != side->row) {
            cast_doubt(matching, side->row, "which has this student's id and another's name");
        }
        side->is_paired_by_other_id &= likeness.others == 0;
    }
}

/* A folder may have one student's name and another's login. */
static void doubt_names_that_are_ids(Matching *matching, const Likenesses *likenesses) {
    for (size_t i = 0; i < matching->owners->count; i++) {
        const Side *side = &matching->owner_sides[i];
        Likeness likeness = likenesses->of_owners[i];
        if (side->is_paired && likeness.others == 1 && likeness.other != side->row) {
            cast_doubt(matching, side->row, "which is also another student's id or login");
            Pairing *other = &matching->pairings.items[likeness.other];
            other->may_lack_work = true;
            other->doubt = string_printf(
                matching->arena, "the work handed in as %s went to %s, and may be this student's",
                matching->owners->items[i].name, matching->pairings.items[side->row].student);
        }
    }
}

static void pair_by(Matching *matching, Way way) {
    SCOPED_ARENA(scratch);
    Likenesses likenesses = likenesses_by(&scratch, matching, way, false);
    for (size_t row = 0; row < matching->roster->rows.count; row++) {
        size_t owner = likenesses.of_rows[row].other;
        if (likenesses.of_rows[row].others == 1 && likenesses.of_owners[owner].others == 1 &&
            may_pair(matching, way, row, owner)) {
            pair(matching, way, row, owner);
        }
    }
    if (way == WAY_NAMED_BY_ID) {
        doubt_names_that_are_ids(matching, &likenesses);
    }
    if (way >= WAY_SPELLING) {
        note_name_likenesses(matching, &likenesses);
    }
}

/* Moodle names a group's work after the group, with a number that is no participant's. */
static void pair_groups(Matching *matching) {
    SCOPED_ARENA(scratch);
    Strings keys = {0};
    FOR_EACH(row, &matching->roster->rows) {
        LIST_PUSH(&scratch, &keys, *row->group ? name_key(&scratch, row->group) : "");
    }
    for (size_t owner = 0; owner < matching->owners->count; owner++) {
        const Owner *group = &matching->owners->items[owner];
        const char *key = name_key(&scratch, group->name);
        for (size_t row = 0; group->site == SITE_MOODLE && row < keys.count; row++) {
            if (strcmp(keys.items[row], key) == 0) {
                matching->pairings.items[row].owner = group;
                matching->pairings.items[row].is_group = true;
                matching->row_sides[row].is_paired = true;
                matching->owner_sides[owner].is_paired = true;
            }
        }
    }
}

/* A row is in doubt if work that went to nobody bears its name, unless the row has work and the
 * other has an id of its own. */
static void mark_rows_like_strays(Matching *matching, Way way) {
    SCOPED_ARENA(scratch);
    Likenesses likenesses = likenesses_by(&scratch, matching, way, true);
    for (size_t row = 0; row < matching->roster->rows.count; row++) {
        Pairing *pairing = &matching->pairings.items[row];
        Likeness likeness = likenesses.of_rows[row];
        const Owner *stray = likeness.others ? &matching->owners->items[likeness.other] : NULL;
        if (stray && !pairing->doubt && !(pairing->owner && stray->site_id)) {
            pairing->may_lack_work = true;
            pairing->doubt = string_printf(
                matching->arena,
                "the work handed in as %s went to nobody, and may be this student's", stray->name);
        }
    }
}

static Pairing stray_pairing(const Matching *matching, size_t index) {
    const Owner *owner = &matching->owners->items[index];
    Pairing pairing = {.student = owner->name, .owner = owner};
    if (shares_site(matching->roster, owner)) {
        pairing.doubt =
            string_printf(matching->arena, "no row of the roster has the id %s", owner->site_id);
    } else if (matching->owner_sides[index].is_ambiguous) {
        pairing.doubt =
            "several rows of the roster fit this name, so the work went to none of them";
    } else if (matching->roster->path) {
        pairing.doubt = "the work went to no row of the roster";
    }
    return pairing;
}

static Matching matching_of(Arena *arena, const Roster *roster, const Owners *owners,
                            IdMatches *id_matches) {
    Matching matching = {
        .arena = arena,
        .roster = roster,
        .owners = owners,
        .row_sides = arena_alloc(arena, roster->rows.count * sizeof(Side)),
        .owner_sides = arena_alloc(arena, owners->count * sizeof(Side)),
        .id_matches = id_matches,
    };
    FOR_EACH(row, &roster->rows) {
        LIST_PUSH(arena, &matching.pairings, (Pairing){.student = row->student, .row = row});
    }
    if (matching.pairings.items && roster->shape.group != CSV_NO_COLUMN) {
        pair_groups(&matching);
    }
    return matching;
}

static Pairings with_strays(Matching *matching) {
    for (Way way = 0; matching->pairings.items && way < WAY_COUNT; way++) {
        mark_rows_like_strays(matching, way);
    }
    for (size_t i = 0; i < matching->owners->count; i++) {
        if (!matching->owner_sides[i].is_paired) {
            LIST_PUSH(matching->arena, &matching->pairings, stray_pairing(matching, i));
        }
    }
    return matching->pairings;
}

Pairings *roster_pair(Arena *arena, const Roster *roster, const OwnersByBatch *batches) {
    IdMatches id_matches = {0};
    LIST_OF(Matching) matchings = {0};
    FOR_EACH(batch, batches) {
        LIST_PUSH(arena, &matchings, matching_of(arena, roster, &batch->owners, &id_matches));
    }
    for (Way way = 0; way < WAY_COUNT; way++) {
        FOR_EACH(matching, &matchings) {
            if (matching->pairings.items) {
                pair_by(matching, way);
            }
        }
    }
    Pairings *lists = arena_alloc(arena, batches->count * sizeof *lists);
    for (size_t i = 0; i < matchings.count; i++) {
        lists[i] = with_strays(&matchings.items[i]);
    }
    return lists;
}

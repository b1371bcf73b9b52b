/* Each rule gives every row and every submitter some keys. A row and a submitter match if they
 * share a key. Sorting the keys finds the matches quickly for a class of any size. */
#include "grade/roster/roster_matching.h"

#include <stdlib.h>
#include <string.h>

#include "grade/layout/name_keys.h"

typedef enum MatchRule {
    MATCH_SITE_ID,
    MATCH_OTHER_ID, /* the submitter's id is in a column of ids that may be of another kind */
    MATCH_SPELLING,
    MATCH_KEY,
    MATCH_NAMED_BY_ID,   /* a folder or a file is named after a login or a number */
    MATCH_SITE_SPELLING, /* Canvas's "lastfirst", and "First Last" for a site's "Last, First" */
    MATCH_NO_ACCENTS,    /* from here on, a match is loose */
    MATCH_ANY_WORD_FIRST,
    MATCH_RULE_COUNT,
} MatchRule;

/* A key of one row's or one submitter's name. */
typedef struct JoinKey {
    const char *text;
    bool is_row;
    size_t index;
} JoinKey;

typedef LIST_OF(JoinKey) JoinKeys;

/* What shares a key with one row or one submitter. `other` is the index of one of them. */
typedef struct KeyMatch {
    size_t others; /* 0, 1, or 2 for more */
    size_t other;
} KeyMatch;

/* What is known so far of one row or one submitter. */
typedef struct PairingState {
    bool is_paired;
    bool is_ambiguous; /* its name fits several, so no looser rule may pair it */
    bool is_paired_by_other_id;
    size_t row; /* of a submitter that is paired */
} PairingState;

/* The kinds of id by which some submitter of any batch has been paired. */
typedef struct IdMatches {
    bool by_site_id;
    bool by_other_id;
} IdMatches;

/* One batch, while it is paired. */
typedef struct RosterMatching {
    Arena *arena;
    const Roster *roster;
    const Submitters *submitters;
    Pairings pairings; /* they start with one for each row */
    PairingState *row_states;
    PairingState *submitter_states;
    IdMatches *id_matches;
} RosterMatching;

/* Whether the submitter's id and the rows' site ids are numbers of one kind. */
static bool shares_site(const Roster *roster, const Submitter *submitter) {
    RosterKind kind = roster->shape.kind;
    return submitter->site_id &&
           ((submitter->site == SITE_CANVAS && kind == ROSTER_CANVAS) ||
            (submitter->site == SITE_MOODLE && kind == ROSTER_MOODLE_WORKSHEET));
}

/* A key that only submitters of this site have. */
static const char *site_key(Arena *arena, CourseSite site, const char *name) {
    CourseSite spelling = site == SITE_NONE || site == SITE_CANVAS ? site : SITE_MOODLE;
    return string_printf(arena, "%d %s", spelling, name_key(arena, name));
}

static Strings site_spellings(Arena *arena, const Roster *roster, const RosterRow *row) {
    Strings keys = {0};
    Strings sortable = {0};
    STRINGS_ADD(arena, &sortable, row->plain_name, row->reversed_name);
    if (!row->reversed_name) {
        sortable = name_rotations(arena, row->plain_name);
    }
    FOR_EACH(name, &sortable) {
        LIST_PUSH(arena, &keys, site_key(arena, SITE_CANVAS, *name));
    }
    LIST_PUSH(arena, &keys, site_key(arena, SITE_MOODLE, row->plain_name));
    LIST_PUSH(arena, &keys, site_key(arena, SITE_NONE, row->plain_name));
    if (row->reversed_name) {
        LIST_PUSH(arena, &keys, site_key(arena, SITE_MOODLE, row->reversed_name));
    }
    if (row->reversed_name && roster->shape.kind == ROSTER_CANVAS) {
        LIST_PUSH(arena, &keys, site_key(arena, SITE_NONE, row->reversed_name));
    }
    return keys;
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

static Strings row_keys(Arena *arena, const Roster *roster, const RosterRow *row, MatchRule rule) {
    Strings keys = {0};
    switch (rule) {
    case MATCH_SITE_ID:
        STRINGS_ADD(arena, &keys, name_key(arena, row->site_id ? row->site_id : row->student));
        return keys;
    case MATCH_OTHER_ID:
    case MATCH_NAMED_BY_ID:
        return id_keys(arena, row);
    case MATCH_SPELLING:
        STRINGS_ADD(arena, &keys, row->student);
        return keys;
    case MATCH_KEY:
        STRINGS_ADD(arena, &keys, name_key(arena, row->student));
        return keys;
    case MATCH_SITE_SPELLING:
        return site_spellings(arena, roster, row);
    case MATCH_NO_ACCENTS:
        STRINGS_ADD(arena, &keys, name_key(arena, name_without_accents(arena, row->plain_name)));
        return keys;
    default:
        return name_rotations(arena, name_without_accents(arena, row->plain_name));
    }
}

/* Moodle's participant number holds for one assignment, so only its worksheet can know it. */
static const char *lasting_id(const Submitter *submitter) {
    return submitter->site == SITE_MOODLE ? NULL : submitter->site_id;
}

/* NULL where the rule does not apply to the submitter. */
static const char *submitter_key(Arena *arena, const Roster *roster, const Submitter *submitter,
                                 MatchRule rule) {
    bool is_of_site = shares_site(roster, submitter);
    bool has_lasting_id = lasting_id(submitter) && !is_of_site;
    switch (rule) {
    case MATCH_SITE_ID:
        return is_of_site || (has_lasting_id && roster->shape.kind == ROSTER_PLAIN)
                   ? name_key(arena, submitter->site_id)
                   : NULL;
    case MATCH_OTHER_ID:
        return has_lasting_id &&
                       (submitter->site == SITE_NONE || roster->shape.kind == ROSTER_PLAIN)
                   ? name_key(arena, submitter->site_id)
                   : NULL;
    case MATCH_SPELLING:
        return submitter->name;
    case MATCH_KEY:
        /* Canvas's "kimmin" is no more "Kim Min" than it is "Min Kim". */
        return submitter->site == SITE_CANVAS ? NULL : name_key(arena, submitter->name);
    case MATCH_NAMED_BY_ID:
        return submitter->site == SITE_NONE ? name_key(arena, submitter->name) : NULL;
    case MATCH_SITE_SPELLING:
        return site_key(arena, submitter->site, submitter->plain_name);
    default:
        return name_key(arena, name_without_accents(arena, submitter->plain_name));
    }
}

static int compare_keys(const void *a_item, const void *b_item) {
    const JoinKey *a = a_item;
    const JoinKey *b = b_item;
    int order = strcmp(a->text, b->text);
    order = order ? order : a->is_row - b->is_row;
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

/* `first` to `last` are the keys on the other side that are the same as one of this side's. */
static void add_match(KeyMatch *match, const JoinKey *first, const JoinKey *last) {
    bool is_one = first->index == last->index && (!match->others || match->other == last->index);
    *match = (KeyMatch){is_one && match->others < 2 ? 1 : 2, last->index};
}

static void find_matches(const JoinKeys *keys, KeyMatch *of_submitters, KeyMatch *of_rows) {
    for (size_t first = 0, end = 0; first < keys->count; first = end) {
        const JoinKey *all = keys->items;
        size_t rows = first;
        for (; end < keys->count && strcmp(all[end].text, all[first].text) == 0; end++) {
            rows += !all[end].is_row;
        }
        for (size_t i = first; first < rows && rows < end && i < end; i++) {
            if (all[i].is_row) {
                add_match(&of_rows[all[i].index], &all[first], &all[rows - 1]);
            } else {
                add_match(&of_submitters[all[i].index], &all[rows], &all[end - 1]);
            }
        }
    }
}

typedef struct KeyMatches {
    KeyMatch *of_submitters;
    KeyMatch *of_rows;
} KeyMatches;

static KeyMatches matches_by(Arena *arena, const RosterMatching *matching, MatchRule rule,
                             bool skips_paired) {
    const Roster *roster = matching->roster;
    const Submitters *submitters = matching->submitters;
    JoinKeys keys = {0};
    for (size_t i = 0; i < submitters->count; i++) {
        const char *text = submitter_key(arena, roster, &submitters->items[i], rule);
        if (text && !(skips_paired && matching->submitter_states[i].is_paired)) {
            LIST_PUSH(arena, &keys, (JoinKey){text, false, i});
        }
    }
    for (size_t i = 0; keys.count && i < roster->rows.count; i++) {
        Strings texts = row_keys(arena, roster, &roster->rows.items[i], rule);
        FOR_EACH(text, &texts) {
            LIST_PUSH(arena, &keys, (JoinKey){*text, true, i});
        }
    }
    LIST_SORT(&keys, compare_keys);
    KeyMatches matches = {arena_alloc(arena, submitters->count * sizeof(KeyMatch)),
                          arena_alloc(arena, roster->rows.count * sizeof(KeyMatch))};
    find_matches(&keys, matches.of_submitters, matches.of_rows);
    return matches;
}

static bool name_ends_with(const char *name, const char *ending) {
    SCOPED_ARENA(scratch);
    return text_ends_with(text_of(name_key(&scratch, name)), name_key(&scratch, ending));
}

/* Why a match by this rule may be wrong, or NULL. */
static const char *doubt_of(const RosterMatching *matching, MatchRule rule, const RosterRow *row,
                            const Submitter *submitter) {
    const RosterShape *shape = &matching->roster->shape;
    if (rule == MATCH_SITE_ID) {
        /* A group's number is no participant's, and a translated worksheet may have groups. */
        bool may_be_group = (shape->is_translated || *row->group) &&
                            shape->name != shape->site_id &&
                            !name_ends_with(submitter->plain_name, row->plain_name);
        return may_be_group ? "which has this student's number and another name" : NULL;
    }
    if (shares_site(matching->roster, submitter) && matching->id_matches->by_site_id) {
        return "under a participant number that is not on the roster";
    }
    if (rule > MATCH_OTHER_ID && matching->id_matches->by_other_id && lasting_id(submitter) &&
        row->other_ids.count) {
        return "under an id that the roster does not give this student";
    }
    bool lacks_rows_id = rule == MATCH_SITE_SPELLING && strcmp(row->student, row->plain_name) != 0;
    return rule >= MATCH_NO_ACCENTS || lacks_rows_id ? "which is not exactly the roster's name"
                                                     : NULL;
}

static void mark_doubtful(RosterMatching *matching, size_t row, const char *doubt) {
    Pairing *pairing = &matching->pairings.items[row];
    pairing->is_loose = true;
    pairing->doubt = string_printf(matching->arena, "the work was handed in as %s, %s",
                                   pairing->submitter->name, doubt);
}

static void pair(RosterMatching *matching, MatchRule rule, size_t row, size_t submitter) {
    Pairing *pairing = &matching->pairings.items[row];
    pairing->submitter = &matching->submitters->items[submitter];
    const char *doubt = doubt_of(matching, rule, pairing->row, pairing->submitter);
    if (doubt) {
        mark_doubtful(matching, row, doubt);
    }
    matching->row_states[row].is_paired = true;
    matching->submitter_states[submitter] = (PairingState){
        .is_paired = true, .is_paired_by_other_id = rule == MATCH_OTHER_ID, .row = row};
    matching->id_matches->by_site_id |= rule == MATCH_SITE_ID;
    matching->id_matches->by_other_id |= rule == MATCH_OTHER_ID;
}

static bool is_free(const PairingState *state) {
    return !state->is_paired && !state->is_ambiguous;
}

/* Someone whose Canvas id is on no row of Canvas's roster is not on it, whatever their name. */
static bool may_pair(const RosterMatching *matching, MatchRule rule, size_t row, size_t submitter) {
    const Submitter *candidate = &matching->submitters->items[submitter];
    bool has_only_id = shares_site(matching->roster, candidate) && lasting_id(candidate);
    return is_free(&matching->row_states[row]) && is_free(&matching->submitter_states[submitter]) &&
           (rule == MATCH_SITE_ID || !has_only_id);
}

static void note_name_matches(RosterMatching *matching, const KeyMatches *matches) {
    for (size_t i = 0; i < matching->roster->rows.count; i++) {
        matching->row_states[i].is_ambiguous |= matches->of_rows[i].others > 1;
    }
    for (size_t i = 0; i < matching->submitters->count; i++) {
        PairingState *state = &matching->submitter_states[i];
        KeyMatch match = matches->of_submitters[i];
        state->is_ambiguous |= match.others > 1;
        if (state->is_paired_by_other_id && match.others == 1 && match.other != state->row) {
            mark_doubtful(matching, state->row, "which has this student's id and another's name");
        }
        state->is_paired_by_other_id &= match.others == 0;
    }
}

/* A folder may have one student's name and another's login. */
static void doubt_names_that_are_ids(RosterMatching *matching, const KeyMatches *matches) {
    for (size_t i = 0; i < matching->submitters->count; i++) {
        const PairingState *state = &matching->submitter_states[i];
        KeyMatch match = matches->of_submitters[i];
        if (state->is_paired && match.others == 1 && match.other != state->row) {
            mark_doubtful(matching, state->row, "which is also another student's id or login");
            Pairing *other = &matching->pairings.items[match.other];
            other->may_lack_work = true;
            other->doubt = string_printf(
                matching->arena, "the work handed in as %s went to %s, and may be this student's",
                matching->submitters->items[i].name, matching->pairings.items[state->row].student);
        }
    }
}

static void pair_by(RosterMatching *matching, MatchRule rule) {
    SCOPED_ARENA(scratch);
    KeyMatches matches = matches_by(&scratch, matching, rule, false);
    for (size_t row = 0; row < matching->roster->rows.count; row++) {
        size_t submitter = matches.of_rows[row].other;
        if (matches.of_rows[row].others == 1 && matches.of_submitters[submitter].others == 1 &&
            may_pair(matching, rule, row, submitter)) {
            pair(matching, rule, row, submitter);
        }
    }
    if (rule == MATCH_NAMED_BY_ID) {
        doubt_names_that_are_ids(matching, &matches);
    }
    if (rule >= MATCH_SPELLING) {
        note_name_matches(matching, &matches);
    }
}

/* Moodle names a group's work after the group, with a number that is no participant's. */
static void pair_groups(RosterMatching *matching) {
    SCOPED_ARENA(scratch);
    Strings keys = {0};
    FOR_EACH(row, &matching->roster->rows) {
        LIST_PUSH(&scratch, &keys, *row->group ? name_key(&scratch, row->group) : "");
    }
    for (size_t submitter = 0; submitter < matching->submitters->count; submitter++) {
        const Submitter *group = &matching->submitters->items[submitter];
        const char *key = name_key(&scratch, group->name);
        for (size_t row = 0; group->site == SITE_MOODLE && row < keys.count; row++) {
            if (strcmp(keys.items[row], key) == 0) {
                matching->pairings.items[row].submitter = group;
                matching->pairings.items[row].is_group = true;
                matching->row_states[row].is_paired = true;
                matching->submitter_states[submitter].is_paired = true;
            }
        }
    }
}

/* A row is in doubt if work that went to nobody bears its name, unless the row has work and the
 * other has an id of its own. */
static void mark_rows_like_unpaired(RosterMatching *matching, MatchRule rule) {
    SCOPED_ARENA(scratch);
    KeyMatches matches = matches_by(&scratch, matching, rule, true);
    for (size_t row = 0; row < matching->roster->rows.count; row++) {
        Pairing *pairing = &matching->pairings.items[row];
        KeyMatch match = matches.of_rows[row];
        const Submitter *unpaired = match.others ? &matching->submitters->items[match.other] : NULL;
        if (unpaired && !pairing->doubt && !(pairing->submitter && unpaired->site_id)) {
            pairing->may_lack_work = true;
            pairing->doubt =
                string_printf(matching->arena,
                              "the work handed in as %s went to nobody, and may be this student's",
                              unpaired->name);
        }
    }
}

static Pairing unpaired_pairing(const RosterMatching *matching, size_t index) {
    const Submitter *submitter = &matching->submitters->items[index];
    Pairing pairing = {.student = submitter->name, .submitter = submitter};
    if (shares_site(matching->roster, submitter)) {
        pairing.doubt = string_printf(matching->arena, "no row of the roster has the id %s",
                                      submitter->site_id);
    } else if (matching->submitter_states[index].is_ambiguous) {
        pairing.doubt =
            "several rows of the roster fit this name, so the work went to none of them";
    } else if (matching->roster->path) {
        pairing.doubt = "the work went to no row of the roster";
    }
    return pairing;
}

static RosterMatching matching_of(Arena *arena, const Roster *roster, const Submitters *submitters,
                                  IdMatches *id_matches) {
    RosterMatching matching = {
        .arena = arena,
        .roster = roster,
        .submitters = submitters,
        .row_states = arena_alloc(arena, roster->rows.count * sizeof(PairingState)),
        .submitter_states = arena_alloc(arena, submitters->count * sizeof(PairingState)),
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

static Pairings with_unpaired(RosterMatching *matching) {
    for (MatchRule rule = 0; matching->pairings.items && rule < MATCH_RULE_COUNT; rule++) {
        mark_rows_like_unpaired(matching, rule);
    }
    for (size_t i = 0; i < matching->submitters->count; i++) {
        if (!matching->submitter_states[i].is_paired) {
            LIST_PUSH(matching->arena, &matching->pairings, unpaired_pairing(matching, i));
        }
    }
    return matching->pairings;
}

Pairings *roster_pair(Arena *arena, const Roster *roster, const SubmittersByBatch *batches) {
    IdMatches id_matches = {0};
    LIST_OF(RosterMatching) matchings = {0};
    FOR_EACH(batch, batches) {
        LIST_PUSH(arena, &matchings, matching_of(arena, roster, &batch->submitters, &id_matches));
    }
    for (MatchRule rule = 0; rule < MATCH_RULE_COUNT; rule++) {
        FOR_EACH(matching, &matchings) {
            if (matching->pairings.items) {
                pair_by(matching, rule);
            }
        }
    }
    Pairings *lists = arena_alloc(arena, batches->count * sizeof *lists);
    for (size_t i = 0; i < matchings.count; i++) {
        lists[i] = with_unpaired(&matchings.items[i]);
    }
    return lists;
}

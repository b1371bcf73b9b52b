/* Each rule gives every row and every submitter some keys. A row and a submitter match if they
 * share a key. Sorting the keys finds the matches quickly for a class of any size. */
#include "grade/roster/roster_matching.h"

#include <string.h>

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

/* One row of the roster, or one submitter. A party's matches are on the other side. */
typedef struct Party {
    Pairing pairing;       /* a submitter's is used only if they stay unpaired */
    struct Party *partner; /* NULL until it is paired */
    bool is_paired_by_other_id;
    bool is_ambiguous; /* its name fits several, so no looser rule may pair it */

    LIST_OF(struct Party *) matches; /* those that share a key with it */
} Party;

typedef LIST_OF(Party) Parties;

typedef struct PartyKey {
    const char *text;
    Party *party;
} PartyKey;

/* The kinds of id by which some submitter of any batch has been paired. */
typedef struct IdMatches {
    bool by_site_id;
    bool by_other_id;
} IdMatches;

/* One batch, while it is paired. */
typedef struct RosterMatching {
    Arena *arena;
    const Roster *roster;
    Parties rows;
    Parties submitters;
    IdMatches *id_matches;
} RosterMatching;

/* Whether the submitter's id and the rows' site ids are numbers of one kind. */
static bool shares_site(const Roster *roster, const Submitter *submitter) {
    RosterKind kind = roster->format.kind;
    return submitter->site_id &&
           ((submitter->site == SITE_CANVAS && kind == ROSTER_CANVAS) ||
            (submitter->site == SITE_MOODLE && kind == ROSTER_MOODLE_WORKSHEET));
}

/* Returns a key that only the submitters of sites which spell names in this way have. */
static const char *site_key(Arena *arena, CourseSite site, const char *name) {
    CourseSite spelling = site == SITE_NONE || site == SITE_CANVAS ? site : SITE_MOODLE;
    return string_printf(arena, "%d %s", spelling, name_key(arena, name));
}

static Strings site_spellings(Arena *arena, const Roster *roster, const RosterRow *row) {
    Strings spellings = {0};
    STRINGS_ADD(arena, &spellings, row->plain_name, row->reversed_name);
    Strings sortable = row->reversed_name ? spellings : name_rotations(arena, row->plain_name);
    Strings keys = STRINGS_FROM(arena, name, &sortable, site_key(arena, SITE_CANVAS, *name));
    FOR_EACH(name, &spellings) {
        LIST_PUSH(arena, &keys, site_key(arena, SITE_MOODLE, *name));
        if (*name == row->plain_name || roster->format.kind == ROSTER_CANVAS) {
            LIST_PUSH(arena, &keys, site_key(arena, SITE_NONE, *name));
        }
    }
    return keys;
}

static Strings row_keys(Arena *arena, const Roster *roster, const RosterRow *row, MatchRule rule) {
    Strings names = {0};
    switch (rule) {
    case MATCH_SITE_ID:
        STRINGS_ADD(arena, &names, row->site_id ? row->site_id : row->student);
        break;
    case MATCH_OTHER_ID:
    case MATCH_NAMED_BY_ID:
        strings_add_all(arena, &names, &row->other_ids);
        STRINGS_ADD(arena, &names, row->site_id);
        break;
    case MATCH_SPELLING:
        STRINGS_ADD(arena, &names, row->student);
        return names;
    case MATCH_KEY:
        STRINGS_ADD(arena, &names, row->student);
        break;
    case MATCH_SITE_SPELLING:
        return site_spellings(arena, roster, row);
    case MATCH_NO_ACCENTS:
        STRINGS_ADD(arena, &names, name_without_accents(arena, row->plain_name));
        break;
    default:
        return name_rotations(arena, name_without_accents(arena, row->plain_name));
    }
    return STRINGS_FROM(arena, name, &names, name_key(arena, *name));
}

/* Moodle's participant number holds for one assignment, so only its worksheet can know it. */
static const char *lasting_id(const Submitter *submitter) {
    return submitter->site == SITE_MOODLE ? NULL : submitter->site_id;
}

/* Returns NULL where the rule does not apply to the submitter. */
static const char *submitter_key(Arena *arena, const Roster *roster, const Submitter *submitter,
                                 MatchRule rule) {
    bool is_of_site = shares_site(roster, submitter);
    bool is_plain = roster->format.kind == ROSTER_PLAIN;
    const char *id = submitter->site_id ? name_key(arena, submitter->site_id) : NULL;
    switch (rule) {
    case MATCH_SITE_ID:
        return is_of_site || (lasting_id(submitter) && is_plain) ? id : NULL;
    case MATCH_OTHER_ID:
        return lasting_id(submitter) && (submitter->site == SITE_NONE || is_plain) ? id : NULL;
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

/* Among equal keys, the submitters' come first, in their order. */
static int compare_keys(const void *a_item, const void *b_item) {
    const PartyKey *a = a_item;
    const PartyKey *b = b_item;
    int order = strcmp(a->text, b->text);
    order = order ? order : !b->party->pairing.row - !a->party->pairing.row;
    return order ? order : (a->party > b->party) - (a->party < b->party);
}

static void add_match(Arena *arena, Party *party, Party *other) {
    if (!LIST_ANY(match, &party->matches, *match == other)) {
        LIST_PUSH(arena, &party->matches, other);
    }
}

/* Adds to every party's matches by one rule. */
static void find_matches(RosterMatching *matching, MatchRule rule, bool skips_paired_submitters) {
    SCOPED_ARENA(scratch);
    LIST_OF(PartyKey) keys = {0};
    FOR_EACH(party, &matching->submitters) {
        const char *text =
            submitter_key(&scratch, matching->roster, party->pairing.submitter, rule);
        if (text && !(skips_paired_submitters && party->partner)) {
            LIST_PUSH(&scratch, &keys, (PartyKey){text, party});
        }
    }
    FOR_EACH(party, &matching->rows) {
        Strings texts = keys.count ? row_keys(&scratch, matching->roster, party->pairing.row, rule)
                                   : (Strings){0};
        FOR_EACH(text, &texts) {
            LIST_PUSH(&scratch, &keys, (PartyKey){*text, party});
        }
    }
    LIST_SORT(&keys, compare_keys);
    FOR_EACH(key, &keys) {
        const PartyKey *end = key->party->pairing.row ? key : keys.items + keys.count;
        for (const PartyKey *same = key; same < end && strcmp(same->text, key->text) == 0; same++) {
            if (same->party->pairing.row) {
                add_match(matching->arena, key->party, same->party);
                add_match(matching->arena, same->party, key->party);
            }
        }
    }
}

static Party *only_match(const Party *party) {
    return party->matches.count == 1 ? party->matches.items[0] : NULL;
}

static bool name_ends_with(const char *name, const char *ending) {
    SCOPED_ARENA(scratch);
    return text_ends_with(text_of(name_key(&scratch, name)), name_key(&scratch, ending));
}

/* Returns why a match by this rule may be wrong, or NULL. */
static const char *doubt_of(const RosterMatching *matching, MatchRule rule, const RosterRow *row,
                            const Submitter *submitter) {
    const RosterFormat *format = &matching->roster->format;
    if (rule == MATCH_SITE_ID) {
        /* A group's number is no participant's, and a translated worksheet may have groups. */
        bool may_be_group = (format->is_translated || *row->group) &&
                            format->name != format->site_id &&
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

static void mark_doubtful(Arena *arena, Pairing *pairing, const char *doubt) {
    pairing->is_loose = true;
    pairing->doubt =
        string_printf(arena, "the work was handed in as %s, %s", pairing->submitter->name, doubt);
}

static void pair(Party *row, Party *submitter) {
    row->pairing.submitter = submitter->pairing.submitter;
    row->partner = submitter;
    submitter->partner = row;
}

static bool is_free(const Party *party) {
    return !party->partner && !party->is_ambiguous && party->matches.count == 1;
}

/* Someone whose Canvas id is on no row of Canvas's roster is not on it, whatever their name. */
static void pair_if_sure(RosterMatching *matching, MatchRule rule, Party *row) {
    Party *match = only_match(row);
    if (!match || !is_free(row) || !is_free(match)) {
        return;
    }
    const Submitter *submitter = match->pairing.submitter;
    if (rule != MATCH_SITE_ID && shares_site(matching->roster, submitter) &&
        lasting_id(submitter)) {
        return;
    }
    pair(row, match);
    const char *doubt = doubt_of(matching, rule, row->pairing.row, submitter);
    if (doubt) {
        mark_doubtful(matching->arena, &row->pairing, doubt);
    }
    match->is_paired_by_other_id = rule == MATCH_OTHER_ID;
    matching->id_matches->by_site_id |= rule == MATCH_SITE_ID;
    matching->id_matches->by_other_id |= rule == MATCH_OTHER_ID;
}

/* Whether the submitter is paired with one row, and the current rule gives only another. */
static bool is_contradicted(const Party *submitter) {
    return submitter->partner && only_match(submitter) &&
           only_match(submitter) != submitter->partner;
}

/* A folder may have one student's name and another's login. */
static void doubt_name_that_is_id(Arena *arena, const Party *submitter) {
    Pairing *pairing = &submitter->partner->pairing;
    Pairing *other = &only_match(submitter)->pairing;
    mark_doubtful(arena, pairing, "which is also another student's id or login");
    other->may_lack_work = true;
    other->doubt =
        string_printf(arena, "the work handed in as %s went to %s, and may be this student's",
                      submitter->pairing.student, pairing->student);
}

static void pair_by(RosterMatching *matching, MatchRule rule) {
    bool is_by_name = rule >= MATCH_SPELLING;
    find_matches(matching, rule, false);
    FOR_EACH(row, &matching->rows) {
        pair_if_sure(matching, rule, row);
        row->is_ambiguous |= is_by_name && row->matches.count > 1;
        row->matches.count = 0;
    }
    FOR_EACH(submitter, &matching->submitters) {
        if (rule == MATCH_NAMED_BY_ID && is_contradicted(submitter)) {
            doubt_name_that_is_id(matching->arena, submitter);
        }
    }
    FOR_EACH(submitter, &matching->submitters) {
        if (is_by_name && submitter->is_paired_by_other_id && is_contradicted(submitter)) {
            mark_doubtful(matching->arena, &submitter->partner->pairing,
                          "which has this student's id and another's name");
        }
        submitter->is_ambiguous |= is_by_name && submitter->matches.count > 1;
        submitter->is_paired_by_other_id &= !is_by_name || !submitter->matches.count;
        submitter->matches.count = 0;
    }
}

/* Moodle names a group's work after the group, with a number that is no participant's. */
static void pair_groups(RosterMatching *matching) {
    SCOPED_ARENA(scratch);
    const char **keys = arena_alloc(&scratch, matching->rows.count * sizeof *keys);
    FOR_EACH(row, &matching->rows) {
        keys[row - matching->rows.items] = name_key(&scratch, row->pairing.row->group);
    }
    FOR_EACH(group, &matching->submitters) {
        const char *key = name_key(&scratch, group->pairing.student);
        bool is_from_moodle = group->pairing.submitter->site == SITE_MOODLE;
        FOR_EACH(row, &matching->rows) {
            if (is_from_moodle && strcmp(keys[row - matching->rows.items], key) == 0) {
                pair(row, group);
                row->pairing.is_group = true;
            }
        }
    }
}

/* A row is in doubt if work that went to nobody bears its name, unless the row has work and the
 * other has an id of its own. */
static void mark_if_like_unpaired(Arena *arena, Party *row) {
    LIST_KEEP(other, &row->matches, !row->partner || !(*other)->pairing.submitter->site_id);
    Strings names = STRINGS_FROM(arena, other, &row->matches, (*other)->pairing.student);
    if (names.count && !row->pairing.doubt) {
        row->pairing.may_lack_work = true;
        row->pairing.doubt = string_printf(
            arena, "the work handed in as %s went to nobody, and may be this student's",
            strings_join(arena, &names, " and as "));
    }
}

static Pairings pairings_of(RosterMatching *matching) {
    Arena *arena = matching->arena;
    for (MatchRule rule = 0; matching->rows.count && rule < MATCH_RULE_COUNT; rule++) {
        find_matches(matching, rule, true);
    }
    Pairings pairings = {0};
    FOR_EACH(row, &matching->rows) {
        mark_if_like_unpaired(arena, row);
        LIST_PUSH(arena, &pairings, row->pairing);
    }
    FOR_EACH(party, &matching->submitters) {
        Pairing pairing = party->pairing;
        if (party->partner) {
            continue;
        }
        if (shares_site(matching->roster, pairing.submitter)) {
            pairing.doubt = string_printf(arena, "no row of the roster has the id %s",
                                          pairing.submitter->site_id);
        } else if (party->is_ambiguous) {
            pairing.doubt =
                "several rows of the roster fit this name, so the work went to none of them";
        } else if (matching->roster->path) {
            pairing.doubt = "the work went to no row of the roster";
        }
        LIST_PUSH(arena, &pairings, pairing);
    }
    return pairings;
}

Pairings *roster_pair(Arena *arena, const Roster *roster, const SubmittersByBatch *batches) {
    IdMatches id_matches = {0};
    LIST_OF(RosterMatching) matchings = {0};
    FOR_EACH(batch, batches) {
        RosterMatching matching = {arena, roster, .id_matches = &id_matches};
        FOR_EACH(row, &roster->rows) {
            LIST_PUSH(arena, &matching.rows, (Party){.pairing = {row->student, .row = row}});
        }
        FOR_EACH(each, &batch->submitters) {
            LIST_PUSH(arena, &matching.submitters,
                      (Party){.pairing = {each->name, NULL, .submitter = each}});
        }
        if (roster->rows.count && roster->format.group != CSV_NO_COLUMN) {
            pair_groups(&matching);
        }
        LIST_PUSH(arena, &matchings, matching);
    }
    for (MatchRule rule = 0; roster->rows.count && rule < MATCH_RULE_COUNT; rule++) {
        FOR_EACH(matching, &matchings) {
            pair_by(matching, rule);
        }
    }
    Pairings *lists = arena_alloc(arena, batches->count * sizeof *lists);
    for (size_t i = 0; i < matchings.count; i++) {
        lists[i] = pairings_of(&matchings.items[i]);
    }
    return lists;
}

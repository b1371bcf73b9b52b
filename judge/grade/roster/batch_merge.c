#include "grade/roster/batch_merge.h"

#include <string.h>
#include <strings.h>

#include "base/terminal.h"
#include "grade/submissions/people.h"

/* A student, with their work from the batches so far. */
typedef struct Person {
    Pairing pairing;   /* its `owner` is NULL if there is no work yet */
    Owner owner;       /* all of the work */
    Strings spellings; /* the key of the owner's name, and its keys with each other word first */
    size_t batch;      /* the first with work */
} Person;

typedef LIST_OF(Person) People;

static Strings spellings_of(Arena *arena, const char *name) {
    Strings words = name_words(arena, name);
    Strings twice = {0};
    strings_add_all(arena, &twice, &words);
    strings_add_all(arena, &twice, &words);
    Strings spellings = {0};
    LIST_PUSH(arena, &spellings, name_key(arena, name));
    for (size_t first = 1; first < words.count; first++) {
        LIST_PUSH(arena, &spellings, words_key(arena, twice.items + first, words.count));
    }
    return spellings;
}

static void add_doubt(Arena *arena, Pairing *pairing, const char *doubt) {
    if (!pairing->doubt) {
        pairing->doubt = doubt;
    } else if (doubt && !strstr(pairing->doubt, doubt)) {
        pairing->doubt = string_printf(arena, "%s; %s", pairing->doubt, doubt);
    }
}

/* The uploads are copied, since the rows of a group share one owner. */
static Person person_of(Arena *arena, const Pairing *pairing, size_t batch) {
    Person person = {*pairing, .batch = batch};
    if (pairing->owner) {
        person.owner = *pairing->owner;
        person.owner.uploads = (Uploads){0};
        FOR_EACH(upload, &pairing->owner->uploads) {
            LIST_PUSH(arena, &person.owner.uploads, *upload);
        }
        add_doubt(arena, &person.pairing, person.owner.doubt);
        person.spellings = spellings_of(arena, person.owner.plain_name);
    }
    return person;
}

static void join(Arena *arena, Person *earlier, const Person *later) {
    Owner *owner = &earlier->owner;
    FOR_EACH(upload, &later->owner.uploads) {
        LIST_PUSH(arena, &owner->uploads, *upload);
    }
    owner->is_late |= later->owner.is_late;
    if (!owner->site_id && later->owner.site_id) {
        owner->site = later->owner.site;
        owner->site_id = later->owner.site_id;
        owner->site_prefix = later->owner.site_prefix;
    }
    owner->tag = *owner->tag ? owner->tag : later->owner.tag;
}

static bool have_ids_of_one_site(const Owner *a, const Owner *b) {
    return a->site_id && b->site_id && a->site == b->site;
}

static bool have_same_id(const Owner *a, const Owner *b) {
    return have_ids_of_one_site(a, b) && strcmp(a->site_id, b->site_id) == 0;
}

/* `later` is the same row's pairing in a later batch. */
static void join_by_row(Arena *arena, Person *person, const Person *later) {
    Pairing *pairing = &person->pairing;
    if (later->pairing.owner && !pairing->owner) {
        Pairing without_work = *pairing;
        *person = *later;
        pairing->may_lack_work |= without_work.may_lack_work;
        add_doubt(arena, pairing, without_work.doubt);
        return;
    }
    pairing->may_lack_work |= later->pairing.may_lack_work;
    add_doubt(arena, pairing, later->pairing.doubt);
    if (!later->pairing.owner) {
        return;
    }
    bool has_group = pairing->is_group || later->pairing.is_group;
    if (!has_group && have_ids_of_one_site(&person->owner, &later->owner) &&
        !have_same_id(&person->owner, &later->owner)) {
        pairing->is_loose = true;
        add_doubt(arena, pairing,
                  string_printf(arena, "the work has the ids %s and %s, and may be two students'",
                                person->owner.site_id, later->owner.site_id));
    }
    if (later->pairing.is_loose) {
        pairing->is_loose = true;
        person->owner.name = later->owner.name;
    }
    pairing->is_group = has_group;
    join(arena, person, later);
}

/* How surely a person of a later batch is one of an earlier batch. */
typedef enum Sameness {
    SAME_NOT,
    SAME_BUT_FOR_SPELLING,
    SAME_BUT_FOR_CASE,
    SAME_NAME,
    SAME_NAME_AND_TAG,
    SAME_ID,
} Sameness;

/* Letter case and punctuation do not count, and Canvas writes "Ana Lim" as "limana". */
static bool is_spelling_of(const Person *person, const Person *other) {
    const char *key = person->spellings.items[0];
    return person->owner.site == SITE_CANVAS ? strings_contain(&other->spellings, key)
                                             : strcmp(other->spellings.items[0], key) == 0;
}

static bool are_spelt_alike(const Person *a, const Person *b) {
    return is_spelling_of(a, b) || is_spelling_of(b, a);
}

static Sameness sameness_of(const Person *earlier, const Person *later) {
    const Owner *a = &earlier->owner;
    const Owner *b = &later->owner;
    bool is_same_name = strcmp(a->plain_name, b->plain_name) == 0;
    if (have_same_id(a, b)) {
        /* A name on these sites may change, or be spelt another way in a quiz's download. */
        bool is_lasting = a->site == SITE_CANVAS || a->site == SITE_BRIGHTSPACE;
        return is_same_name ? SAME_ID : is_lasting ? SAME_NAME_AND_TAG : SAME_NOT;
    }
    if (*a->tag && *b->tag && strcmp(a->tag, b->tag) != 0) {
        return SAME_NOT;
    }
    if (is_same_name) {
        return *a->tag && *b->tag ? SAME_NAME_AND_TAG : SAME_NAME;
    }
    if (strcmp(a->name, b->plain_name) == 0) {
        return SAME_NAME_AND_TAG;
    }
    if (strcasecmp(a->plain_name, b->plain_name) == 0) {
        return SAME_BUT_FOR_CASE;
    }
    return are_spelt_alike(earlier, later) ? SAME_BUT_FOR_SPELLING : SAME_NOT;
}

/* The names of those of `people` who are as like `person` as `sameness` says; `found` is the last.
 * `is_later` says that `person` is of the later batch. */
static Strings people_alike(Arena *arena, const People *people, const Person *person, bool is_later,
                            Sameness sameness, Person **found) {
    Strings names = {0};
    FOR_EACH(other, people) {
        if ((is_later ? sameness_of(other, person) : sameness_of(person, other)) >= sameness) {
            LIST_PUSH(arena, &names, other->owner.name);
            *found = other;
        }
    }
    return names;
}

/* The names of the earlier people whom `person` may be. `same` is set only if that is one, whom no
 * other of the later batch is as like. */
static Strings find_earlier(Arena *arena, const People *earlier, const People *later,
                            const Person *person, Person **same) {
    for (Sameness sameness = SAME_ID; sameness > SAME_NOT; sameness--) {
        Person *found = NULL;
        Strings names = people_alike(arena, earlier, person, true, sameness, &found);
        if (found) {
            Strings rivals = people_alike(arena, later, found, false, sameness, &(Person *){0});
            *same = names.count == 1 && rivals.count == 1 ? found : NULL;
            return names;
        }
    }
    return (Strings){0};
}

static void join_by_name(Arena *arena, Person *earlier, const Person *later) {
    if (sameness_of(earlier, later) == SAME_BUT_FOR_SPELLING) {
        earlier->pairing.is_loose = true;
        add_doubt(arena, &earlier->pairing,
                  string_printf(arena, "later work was handed in as %s, which is not exactly %s",
                                later->owner.name, earlier->owner.name));
    }
    join(arena, earlier, later);
}

static void tell_apart(Arena *arena, People *people) {
    Owners owners = {0};
    FOR_EACH(person, people) {
        LIST_PUSH(arena, &owners, person->owner);
    }
    people_tell_apart(arena, &owners);
    FOR_EACH(person, people) {
        person->owner.name = owners.items[person - people->items].name;
    }
}

/* `all` and `later` are on no row of the roster. */
static bool add_strays(Arena *arena, People *all, const People *later, const char *source,
                       Error *error) {
    Person **same = arena_alloc(arena, later->count * sizeof(Person *));
    for (size_t i = 0; i < later->count; i++) {
        Strings names = find_earlier(arena, all, later, &later->items[i], &same[i]);
        if (names.count > 1) {
            return error_in_file(error, source,
                                 "%s may be any of %s, so nothing was graded; put the work in a "
                                 "folder with the whole name of one of them",
                                 printable_line(arena, later->items[i].owner.name),
                                 batch_some_names(arena, &names));
        }
    }
    for (size_t i = 0; i < later->count; i++) {
        if (same[i]) {
            join_by_name(arena, same[i], &later->items[i]);
        }
    }
    for (size_t i = 0; i < later->count; i++) {
        if (!same[i]) {
            LIST_PUSH(arena, all, later->items[i]);
        }
    }
    tell_apart(arena, all);
    return true;
}

/* "di_hw1" extends "di". */
static bool extends(const char *name, const char *start) {
    size_t size = strlen(start);
    return strncasecmp(name, start, size) == 0 && name[size] && strchr("-_ .", name[size]);
}

/* Moodle's ids hold for one assignment, and a later batch may be another's. */
static bool may_be_one_student(const Person *one, const Person *another) {
    const Owner *a = &one->owner;
    const Owner *b = &another->owner;
    if (have_ids_of_one_site(a, b) && (a->site != SITE_MOODLE || one->batch == another->batch)) {
        return have_same_id(a, b);
    }
    return are_spelt_alike(one, another) || extends(a->plain_name, b->plain_name) ||
           extends(b->plain_name, a->plain_name);
}

/* Two rows of the roster are two students, however alike their names. */
static void mark_if_split(Arena *arena, Person *person, const People *all) {
    Pairing *pairing = &person->pairing;
    Strings names = {0};
    FOR_EACH(other, all) {
        if (other != person && pairing->owner && !other->pairing.row &&
            may_be_one_student(person, other)) {
            LIST_PUSH(arena, &names, other->pairing.student);
        }
    }
    if (names.count && !pairing->may_lack_work) {
        pairing->may_lack_work = true;
        add_doubt(arena, pairing,
                  string_printf(arena, "the work of %s may be this student's too",
                                batch_some_names(arena, &names)));
    }
}

/* A folder may be named just as a namesake's tag makes another student's name. */
static bool check_names_differ(Arena *arena, const Pairings *pairings, Error *error) {
    Strings names = {0};
    FOR_EACH(pairing, pairings) {
        LIST_PUSH(arena, &names, pairing->student);
    }
    strings_sort(&names);
    for (size_t i = 1; i < names.count; i++) {
        if (strcmp(names.items[i - 1], names.items[i]) == 0) {
            return error_set(error, "two students would both be called %s; rename one's files",
                             printable_line(arena, names.items[i]));
        }
    }
    return true;
}

/* The people of the roster's rows, and then the others. */
static bool join_batches(Arena *arena, const Roster *roster, const OwnersByBatch *batches,
                         People *all, Error *error) {
    const Pairings *lists = roster_pair(arena, roster, batches);
    People strays = {0};
    for (size_t batch = 0; batch < batches->count; batch++) {
        People later = {0};
        for (size_t i = 0; i < lists[batch].count; i++) {
            Person person = person_of(arena, &lists[batch].items[i], batch);
            if (i < all->count) {
                join_by_row(arena, &all->items[i], &person);
            } else if (person.pairing.row) {
                LIST_PUSH(arena, all, person);
            } else {
                LIST_PUSH(arena, &later, person);
            }
        }
        if (!add_strays(arena, &strays, &later, batches->items[batch].source, error)) {
            return false;
        }
    }
    FOR_EACH(stray, &strays) {
        const char *name = stray->owner.name;
        stray->pairing.student =
            roster_find(roster, name) ? string_printf(arena, "%s (not on the roster)", name) : name;
        LIST_PUSH(arena, all, *stray);
    }
    return true;
}

bool joining_pair(Arena *arena, const Roster *roster, const OwnersByBatch *batches,
                  Pairings *pairings, Error *error) {
    People all = {0};
    *pairings = (Pairings){0};
    if (!join_batches(arena, roster, batches, &all, error)) {
        return false;
    }
    FOR_EACH(person, &all) {
        mark_if_split(arena, person, &all);
        Pairing pairing = person->pairing;
        pairing.owner = pairing.owner ? &person->owner : NULL;
        if (pairing.owner || !pairing.row->is_test_student) {
            LIST_PUSH(arena, pairings, pairing);
        }
    }
    return check_names_differ(arena, pairings, error);
}

#include "grade/people.h"

#include <string.h>

#include "base/path.h"
#include "base/terminal.h"
#include "grade/attempt.h"

/* Moodle gives a student another id for each assignment, so in a problem's folder that id only
 * tells apart namesakes of that folder. */
static bool is_told_by_id(const Claims *claims, const Claim *claim) {
    if (claim->site != SITE_MOODLE || !claim->level.problem) {
        return true;
    }
    FOR_EACH(other, claims) {
        if (other->id && strcmp(other->student, claim->student) == 0 &&
            strcmp(other->level.folder, claim->level.folder) == 0 &&
            strcmp(other->id, claim->id) != 0) {
            return true;
        }
    }
    return false;
}

static const char *tag_of(const Claims *claims, const Claim *claim) {
    if (claim->id && is_told_by_id(claims, claim)) {
        return claim->id;
    }
    return claim->level.section ? claim->level.section : "";
}

/* The sources directly in a folder with a tool's name count only if it is the student's own. */
static bool is_handed_in(const Claim *claim, const Upload *upload) {
    const char *below = path_below(claim->item.name, upload->path);
    if (upload->is_in_tools) {
        return !*claim->path && !strchr(below, '/');
    }
    return !upload->is_tools || *below || *claim->path;
}

static void add_uploads(const Batch *batch, int index, const Claim *claim, Owner *owner) {
    Arena *arena = batch->arena;
    const char *problem = claim->level.problem;
    const char *source = index ? path_name(path_normal(arena, batch->source)) : "";
    const char *folder =
        *claim->level.folder ? path_join(arena, source, claim->level.folder) : source;
    owner->is_late |= claim->is_late;
    FOR_EACH(upload, &claim->item.uploads) {
        Upload own = *upload;
        const char *below = path_below(claim->item.name, upload->path);
        own.shown = path_join(arena, path_normal(arena, folder), upload->path);
        own.path = *below ? path_join(arena, claim->path, below) : claim->path;
        own.path = problem ? string_printf(arena, "%s/%s", problem, own.path) : own.path;
        own.serial = claim->serial;
        own.is_late = claim->is_late;
        own.batch = index;
        if (is_handed_in(claim, upload)) {
            LIST_PUSH(arena, &owner->uploads, own);
        }
    }
}

/* If the date of one attempt cannot be read, it is not known which is the last. */
static void forget_unsure_order(Uploads *uploads) {
    bool is_unsure = false;
    FOR_EACH(upload, uploads) {
        is_unsure |= upload->serial == ATTEMPT_UNREADABLE;
    }
    FOR_EACH(upload, uploads) {
        upload->serial = is_unsure ? 0 : upload->serial;
    }
}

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

static Person *person_for(Arena *arena, People *people, const Claim *claim, const char *tag) {
    FOR_EACH(person, people) {
        if (strcmp(person->owner.plain_name, claim->student) == 0 &&
            strcmp(person->tag, tag) == 0) {
            return person;
        }
    }
    Owner owner = {.plain_name = claim->student};
    LIST_PUSH(arena, people, (Person){owner, spellings_of(arena, claim->student), tag});
    return &people->items[people->count - 1];
}

static People people_of(const Batch *batch, int index) {
    People people = {0};
    FOR_EACH(claim, &batch->claims) {
        Person *person = person_for(batch->arena, &people, claim, tag_of(&batch->claims, claim));
        Owner *owner = &person->owner;
        if (!owner->site_id && (claim->id || claim->site != SITE_NONE)) {
            owner->site = claim->site;
            owner->site_id = claim->id;
            owner->site_prefix = claim->prefix;
        }
        add_uploads(batch, index, claim, owner);
    }
    FOR_EACH(person, &people) {
        forget_unsure_order(&person->owner.uploads);
    }
    return people;
}

static void name_people(Arena *arena, People *people) {
    FOR_EACH(person, people) {
        const char *name = person->owner.plain_name;
        bool is_shared = false;
        FOR_EACH(other, people) {
            is_shared |= other != person && strcmp(other->owner.plain_name, name) == 0;
        }
        bool is_tagged = is_shared && *person->tag;
        person->owner.name = is_tagged ? string_printf(arena, "%s (%s)", name, person->tag) : name;
    }
}

/* How surely a person of a later batch is one of an earlier batch. */
typedef enum Sameness {
    SAME_NOT,
    SAME_BUT_FOR_SPELLING,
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

static Sameness sameness_of(const Person *earlier, const Person *later) {
    const Owner *a = &earlier->owner;
    const Owner *b = &later->owner;
    bool is_same_name = strcmp(a->plain_name, b->plain_name) == 0;
    if (a->site_id && b->site_id && a->site == b->site && strcmp(a->site_id, b->site_id) == 0) {
        /* A name on these sites may change, or be spelt another way in a quiz's download. */
        bool is_lasting = a->site == SITE_CANVAS || a->site == SITE_BRIGHTSPACE;
        return is_same_name ? SAME_ID : is_lasting ? SAME_NAME_AND_TAG : SAME_NOT;
    }
    if (*earlier->tag && *later->tag && strcmp(earlier->tag, later->tag) != 0) {
        return SAME_NOT;
    }
    if (is_same_name) {
        return *earlier->tag && *later->tag ? SAME_NAME_AND_TAG : SAME_NAME;
    }
    if (strcmp(a->name, b->plain_name) == 0) {
        return SAME_NAME_AND_TAG;
    }
    bool is_alike = is_spelling_of(earlier, later) || is_spelling_of(later, earlier);
    return is_alike ? SAME_BUT_FOR_SPELLING : SAME_NOT;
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
    earlier->tag = *earlier->tag ? earlier->tag : later->tag;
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

/* Leaves `same` NULL for a new student. It is an error if the two batches leave it open. */
static bool find_earlier(const Batch *batch, const People *earlier, const People *later,
                         const Person *person, Person **same) {
    Arena *arena = batch->arena;
    for (Sameness sameness = SAME_ID; sameness > SAME_NOT && !*same; sameness--) {
        Strings names = people_alike(arena, earlier, person, true, sameness, same);
        if (names.count > 1) {
            return error_in_file(batch->search->pile->error, batch->source,
                                 "%s may be any of %s, so nothing was graded; put the work in a "
                                 "folder with the whole name of one of them",
                                 printable_line(arena, person->owner.name),
                                 batch_some_names(arena, &names));
        }
        if (*same && people_alike(arena, later, *same, false, sameness, &(Person *){0}).count > 1) {
            *same = NULL;
            break;
        }
    }
    return true;
}

bool people_add_batch(People *all, const Batch *batch, int index) {
    People people = people_of(batch, index);
    People *later = &people;
    Arena *arena = batch->arena;
    name_people(arena, later);
    Person **same = arena_alloc(arena, later->count * sizeof(Person *));
    for (size_t i = 0; i < later->count; i++) {
        if (!find_earlier(batch, all, later, &later->items[i], &same[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < later->count; i++) {
        if (same[i]) {
            join(arena, same[i], &later->items[i]);
        }
    }
    for (size_t i = 0; i < later->count; i++) {
        if (!same[i]) {
            LIST_PUSH(arena, all, later->items[i]);
        }
    }
    name_people(arena, all);
    return true;
}

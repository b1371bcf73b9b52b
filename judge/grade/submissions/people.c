#include "grade/submissions/people.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "grade/layout/attempt.h"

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

/* The key of the problem that a student's own file is for, or NULL. */
static const char *problem_of_file(const Batch *batch, const Claim *claim) {
    if (claim->item.is_folder || claim->site != SITE_NONE) {
        return NULL;
    }
    const char *name = claim->level.problem ? claim->level.problem : claim->path;
    return name_mention(batch->arena, batch->search->problems, name).key;
}

static bool are_files_for_different_problems(const Batch *batch, const Claim *a, const Claim *b) {
    const char *of_a = problem_of_file(batch, a);
    const char *of_b = problem_of_file(batch, b);
    return of_a && of_b && strcmp(of_a, of_b) != 0;
}

static bool differ_only_in_case(const char *a, const char *b) {
    return strcasecmp(a, b) == 0 && strcmp(a, b) != 0;
}

/* "bo_add.py" and "Bo_rev.py" are one student's, who gets the spelling that sorts first. Spellings
 * that have work for the same problem may be two students. */
static const char *usual_spelling(const Batch *batch, const Claim *claim) {
    const char *first = claim->student;
    FOR_EACH(one, &batch->claims) {
        if (!differ_only_in_case(one->student, claim->student)) {
            continue;
        }
        FOR_EACH(other, &batch->claims) {
            if (differ_only_in_case(one->student, other->student) &&
                !are_files_for_different_problems(batch, one, other)) {
                return claim->student;
            }
        }
        first = strcmp(one->student, first) < 0 ? one->student : first;
    }
    return first;
}

/* "cy_add_final.py" and "cy_rev_new.py" give two students, who may both be cy. They are surely two
 * if they have files for the same problem, as "hw_add_al.py" and "hw_add_bo.py" do. */
static const char *split_name_doubt(const Batch *batch, const Claim *claim) {
    const Claim *alike = NULL;
    FOR_EACH(other, &batch->claims) {
        if (claim->name_start && other->name_start && strcmp(other->student, claim->student) != 0 &&
            strcmp(other->name_start, claim->name_start) == 0) {
            if (!are_files_for_different_problems(batch, claim, other)) {
                return NULL;
            }
            alike = other;
        }
    }
    return alike ? string_printf(batch->arena, "the work of %s may be this student's too",
                                 alike->student)
                 : NULL;
}

static Owner *owner_for(Arena *arena, Owners *owners, const char *name, const char *tag) {
    FOR_EACH(owner, owners) {
        if (strcmp(owner->plain_name, name) == 0 && strcmp(owner->tag, tag) == 0) {
            return owner;
        }
    }
    LIST_PUSH(arena, owners, (Owner){.name = name, .plain_name = name, .tag = tag});
    return &owners->items[owners->count - 1];
}

void people_tell_apart(Arena *arena, Owners *owners) {
    FOR_EACH(owner, owners) {
        bool is_shared = false;
        FOR_EACH(other, owners) {
            is_shared |= other != owner && strcmp(other->plain_name, owner->plain_name) == 0;
        }
        if (is_shared && *owner->tag) {
            owner->name = string_printf(arena, "%s (%s)", owner->plain_name, owner->tag);
        }
    }
}

static int compare_owners(const void *a, const void *b) {
    return strcmp(((const Owner *)a)->name, ((const Owner *)b)->name);
}

Owners people_of(const Batch *batch, int index) {
    Owners owners = {0};
    FOR_EACH(claim, &batch->claims) {
        Owner *owner = owner_for(batch->arena, &owners, usual_spelling(batch, claim),
                                 tag_of(&batch->claims, claim));
        if (!owner->site_id && (claim->id || claim->site != SITE_NONE)) {
            owner->site = claim->site;
            owner->site_id = claim->id;
            owner->site_prefix = claim->prefix;
        }
        if (!owner->doubt) {
            owner->doubt = batch->doubt ? batch->doubt : split_name_doubt(batch, claim);
        }
        add_uploads(batch, index, claim, owner);
    }
    FOR_EACH(owner, &owners) {
        forget_unsure_order(&owner->uploads);
    }
    people_tell_apart(batch->arena, &owners);
    if (owners.count) {
        qsort(owners.items, owners.count, sizeof(Owner), compare_owners);
    }
    return owners;
}

#include "grade/submissions/unmatched.h"

#include "grade/layout/batch.h"

const char *unmatched_doubt(Arena *arena, const Strings *paths) {
    if (!paths->count) {
        return NULL;
    }
    return string_printf(arena, "the work may be in a file that --layout does not fit: %s",
                         batch_some_names(arena, paths));
}

static Strings names_of(Arena *arena, const Pairing *pairing) {
    Strings names = {0};
    const RosterRow *row = pairing->row;
    if (row) {
        STRINGS_ADD(arena, &names, row->plain_name, row->reversed_name, row->site_id);
        strings_add_all(arena, &names, &row->other_ids);
    }
    if (pairing->owner) {
        STRINGS_ADD(arena, &names, pairing->owner->plain_name, pairing->owner->site_id);
    }
    return names;
}

/* The words with a space around each, so that one such text is found in another by whole words. */
static const char *spaced_words(Arena *arena, const char *name) {
    Strings words = name_words(arena, name);
    return string_printf(arena, " %s ", strings_join(arena, &words, " "));
}

Strings unmatched_naming(Arena *arena, const Strings *paths, const Pairing *pairing) {
    SCOPED_ARENA(scratch);
    Strings names = names_of(&scratch, pairing);
    FOR_EACH(name, &names) {
        *name = spaced_words(&scratch, *name);
    }
    Strings naming = {0};
    FOR_EACH(path, paths) {
        Text words = text_of(spaced_words(&scratch, *path));
        bool is_named = false;
        FOR_EACH(name, &names) {
            is_named |= text_find(words, *name) != NULL;
        }
        if (is_named) {
            LIST_PUSH(arena, &naming, *path);
        }
    }
    return naming;
}

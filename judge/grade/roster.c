#include "grade/roster.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME_WORDS = 6
};

typedef enum Way {
    WAY_SPELLING,
    WAY_KEY,
    WAY_NO_ACCENTS,
    WAY_ANY_WORD_FIRST, /* "Last, First" and Canvas's "lastfirst" for "First Last" */
    WAY_SITE_ID,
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

static void add_rotations(Arena *arena, Forms *forms, Form form) {
    Strings words = name_words(arena, name_without_accents(arena, form.text));
    Strings twice = {0};
    strings_add_all(arena, &twice, &words);
    strings_add_all(arena, &twice, &words);
    bool is_persons = words.count <= LONGEST_NAME_WORDS && !strpbrk(form.text, "0123456789");
    for (size_t first = 0; is_persons && first < (form.is_row ? words.count : 1); first++) {
        form.text = words.count ? words_key(arena, twice.items + first, words.count) : form.text;
        LIST_PUSH(arena, forms, form);
    }
}

static void add_forms(Arena *arena, Forms *forms, Form form, Way way) {
    if (way == WAY_ANY_WORD_FIRST) {
        add_rotations(arena, forms, form);
        return;
    }
    form.text = way == WAY_NO_ACCENTS ? name_without_accents(arena, form.text) : form.text;
    form.text = way == WAY_SPELLING ? form.text : name_key(arena, form.text);
    LIST_PUSH(arena, forms, form);
}

static int compare_forms(const void *a_item, const void *b_item) {
    const Form *a = a_item;
    const Form *b = b_item;
    int order = strcmp(a->text, b->text);
    order = order ? order : a->is_row - b->is_row;
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static Forms forms_of(Arena *arena, const Roster *roster, const Owners *owners, Way way) {
    Forms forms = {0};
    for (size_t i = 0; i < roster->rows.count; i++) {
        add_forms(arena, &forms, (Form){roster->rows.items[i].student, true, i}, way);
    }
    for (size_t i = 0; i < owners->count; i++) {
        const Owner *owner = &owners->items[i];
        const char *id = owner->site == SITE_CANVAS ? owner->site_id : NULL;
        const char *name = way == WAY_SITE_ID ? id : owner->name;
        if (name) {
            add_forms(arena, &forms, (Form){name, false, i}, way);
        }
    }
    if (forms.count) {
        qsort(forms.items, forms.count, sizeof *forms.items, compare_forms);
    }
    return forms;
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

/* `pairings` has one for each row. */
static void pair_by(Way way, const Roster *roster, const Owners *owners, Pairing *pairings,
                    bool *is_paired) {
    SCOPED_ARENA(scratch);
    Forms forms = forms_of(&scratch, roster, owners, way);
    Likeness *of_owners = arena_alloc(&scratch, owners->count * sizeof *of_owners);
    Likeness *of_rows = arena_alloc(&scratch, roster->rows.count * sizeof *of_rows);
    find_likenesses(&forms, of_owners, of_rows);
    for (size_t i = 0; i < roster->rows.count; i++) {
        size_t owner = of_rows[i].other;
        if (of_rows[i].others == 1 && of_owners[owner].others == 1 && !is_paired[owner] &&
            !pairings[i].owner) {
            is_paired[owner] = true;
            pairings[i].owner = &owners->items[owner];
            pairings[i].is_loose = way > WAY_KEY;
        }
    }
}

Pairings roster_pair(Arena *arena, const Roster *roster, const Owners *owners) {
    Pairings pairings = {0};
    FOR_EACH(row, &roster->rows) {
        LIST_PUSH(arena, &pairings, (Pairing){.row = row});
    }
    bool *is_paired = arena_alloc(arena, owners->count * sizeof *is_paired);
    for (Way way = 0; pairings.items && way < WAY_COUNT; way++) {
        pair_by(way, roster, owners, pairings.items, is_paired);
    }
    for (size_t i = 0; i < owners->count; i++) {
        if (!is_paired[i]) {
            LIST_PUSH(arena, &pairings, (Pairing){.owner = &owners->items[i]});
        }
    }
    return pairings;
}

#include "grade/parts.h"

#include <string.h>
#include <strings.h>

#include "base/path.h"

typedef struct Importer {
    Strings imports;
    const char *folder;
} Importer;

typedef struct Gathering {
    Work *work;
    Arena *arena;
    const Assignment *assignment;
    const Piece *first;
    const char *folder; /* the main file's */
    Parts parts;
    LIST_OF(Importer) unfollowed;
    Strings words;    /* of the parts and the problem's own files; sorted */
    Strings provided; /* likewise */
    bool has_program;
} Gathering;

/* A name that a file gives to others: "name", or "name owner". Overloads share one. */
static const char *mark_of(Arena *arena, const Function *function) {
    return function->owner ? string_printf(arena, "%s %s", function->name, function->owner)
                           : function->name;
}

static const Outline *outline_of(const Gathering *gathering, Piece *piece) {
    return piece_outline(gathering->work, piece, gathering->first->language);
}

static bool has_piece(const Gathering *gathering, const Piece *piece) {
    FOR_EACH(part, &gathering->parts) {
        if (part->piece == piece) {
            return true;
        }
    }
    return false;
}

/* A file cannot also be another's folder. */
static bool is_taken(const Gathering *gathering, const char *name) {
    FOR_EACH(part, &gathering->parts) {
        if (path_below(part->name, name) || path_below(name, part->name)) {
            return true;
        }
    }
    return false;
}

static void take_in(Gathering *gathering, const Outline *outline, const char *name) {
    Arena *arena = gathering->arena;
    LIST_PUSH(arena, &gathering->unfollowed,
              (Importer){outline->imports, path_folder(arena, name)});
    strings_add_all(arena, &gathering->words, &outline->words);
    strings_add_all(arena, &gathering->provided, &outline->classes);
    FOR_EACH(function, &outline->functions) {
        LIST_PUSH(arena, &gathering->provided, mark_of(arena, function));
    }
    strings_sort_unique(&gathering->words);
    strings_sort_unique(&gathering->provided);
    gathering->has_program |= outline->is_program;
}

static void add_part(Gathering *gathering, Piece *piece, const char *name) {
    LIST_PUSH(gathering->arena, &gathering->parts, (Part){piece, name});
    take_in(gathering, outline_of(gathering, piece), name);
}

static bool is_for_another_problem(const Gathering *gathering, const Piece *piece) {
    Mention mention = piece->around.is_exact || !piece->own.key ? piece->around : piece->own;
    return mention.key && !assignment_is_mentioned(gathering->assignment, mention);
}

/* How well a piece stands for an imported path; 0 if it does not. A header may be in any letter
 * case, as on Windows, and in any folder, as with -Iinclude. */
static int closeness(const Gathering *gathering, const Piece *piece, const char *name) {
    const char *folder = gathering->folder;
    const char *below = *folder ? path_below(folder, piece->plain_path) : piece->plain_path;
    size_t own_name = strlen(path_name(piece->plain_path));
    size_t folders = (size_t)(path_name(name) - name);
    if (below && strcmp(below, name) == 0) {
        return piece->newer ? 0 : 4;
    }
    if (below && strlen(below) - own_name == folders && strncmp(below, name, folders) == 0 &&
        strcmp(path_name(piece->upload.path), name + folders) == 0) {
        return 3;
    }
    bool is_namesake = strcasecmp(path_name(piece->plain_path), name + folders) == 0;
    if (piece->language || piece->newer || !is_namesake) {
        return 0;
    }
    return is_for_another_problem(gathering, piece) ? 1 : 2;
}

static void add_import(Gathering *gathering, const char *path) {
    const char *name = path_normal(gathering->arena, path);
    if (name[0] == '/' || path_below("..", name) || is_taken(gathering, name) ||
        assignment_supplies(gathering->assignment, name)) {
        return;
    }
    Piece *best = NULL;
    int best_closeness = 0;
    FOR_EACH(piece, &gathering->work->pieces) {
        int found = closeness(gathering, piece, name);
        best = found > best_closeness ? piece : best;
        best_closeness = found > best_closeness ? found : best_closeness;
    }
    if (best && piece_read(gathering->work, best)) {
        add_part(gathering, best, name);
    }
}

static void follow_imports(Gathering *gathering) {
    Arena *arena = gathering->arena;
    const Language *language = gathering->first->language;
    while (gathering->unfollowed.count) {
        Importer importer = gathering->unfollowed.items[--gathering->unfollowed.count];
        const char *folder = importer.folder;
        FOR_EACH(import, &importer.imports) {
            Strings candidates = language->local_candidates(arena, *import);
            FOR_EACH(candidate, &candidates) {
                add_import(gathering, path_join(arena, folder, *candidate));
                if (strcmp(folder, ".") != 0) {
                    add_import(gathering, *candidate);
                }
            }
        }
    }
}

static bool is_lacking(const Gathering *gathering, const char *name, const char *mark) {
    return strings_search(&gathering->words, name) && !strings_search(&gathering->provided, mark);
}

static bool defines_what_is_lacking(const Gathering *gathering, const Outline *outline) {
    FOR_EACH(function, &outline->functions) {
        bool is_in_reach = !function->owner || strings_search(&gathering->words, function->owner);
        if (function->is_public && is_in_reach &&
            is_lacking(gathering, function->name, mark_of(gathering->arena, function))) {
            return true;
        }
    }
    return false;
}

static bool has_its_header(const Gathering *gathering, const Piece *piece) {
    FOR_EACH(part, &gathering->parts) {
        if (!part->piece->language && strcasecmp(part->piece->own.stem, piece->own.stem) == 0) {
            return true;
        }
    }
    return false;
}

static bool clashes(const Gathering *gathering, const Outline *outline) {
    FOR_EACH(function, &outline->functions) {
        if (function->is_public &&
            strings_search(&gathering->provided, mark_of(gathering->arena, function))) {
            return true;
        }
    }
    return false;
}

static bool is_the_missing_main(const Gathering *gathering, const Outline *outline) {
    if (!assignment_wants_main(gathering->assignment, gathering->first->language) ||
        gathering->has_program) {
        return false;
    }
    FOR_EACH(word, &outline->words) {
        if (strings_search(&gathering->provided, *word)) {
            return !clashes(gathering, outline);
        }
    }
    return false;
}

typedef bool Reason(const Gathering *gathering, const Piece *piece, const Outline *outline);

static bool is_needed(const Gathering *gathering, const Piece *piece, const Outline *outline) {
    if (outline->is_program) {
        return is_the_missing_main(gathering, outline);
    }
    return !clashes(gathering, outline) && (defines_what_is_lacking(gathering, outline) ||
                                            (!piece->newer && has_its_header(gathering, piece)));
}

static bool is_in_its_folder(const Gathering *gathering, const Piece *piece,
                             const Outline *outline) {
    const Piece *first = gathering->first;
    bool shares_root = first->around.is_exact && piece->root && !strcmp(first->root, piece->root);
    bool is_another =
        piece->own.is_exact && !assignment_is_mentioned(gathering->assignment, piece->own);
    return shares_root && !is_another && !piece->newer && !outline->is_program &&
           !clashes(gathering, outline);
}

/* One outside the main file's folder comes to lie beside it. */
static const char *free_name_for(const Gathering *gathering, const Piece *piece) {
    const char *folder = gathering->folder;
    const char *below = *folder ? path_below(folder, piece->plain_path) : piece->plain_path;
    const char *name = below && *below ? below : path_name(piece->plain_path);
    name = is_taken(gathering, name) ? path_name(piece->upload.path) : name;
    return is_taken(gathering, name) ? NULL : name;
}

static bool add_all_that(Gathering *gathering, Reason *belongs) {
    size_t before = gathering->parts.count;
    FOR_EACH(piece, &gathering->work->pieces) {
        if (piece->language != gathering->first->language || has_piece(gathering, piece) ||
            is_for_another_problem(gathering, piece) ||
            assignment_supplies(gathering->assignment, piece->plain_path) ||
            !piece_read(gathering->work, piece)) {
            continue;
        }
        const char *name = free_name_for(gathering, piece);
        if (name && belongs(gathering, piece, outline_of(gathering, piece))) {
            add_part(gathering, piece, name);
            follow_imports(gathering);
        }
    }
    return gathering->parts.count > before;
}

Parts parts_gather(Work *work, const Assignment *assignment, Piece *first) {
    Arena *arena = work->arena;
    const char *name = path_name(first->plain_path);
    const char *folder = name == first->plain_path ? "" : path_folder(arena, first->plain_path);
    Gathering gathering = {work, arena, assignment, first, .folder = folder};
    FOR_EACH(given, &assignment->given) {
        if (!given->language || given->language == first->language) {
            take_in(&gathering, &given->outline, given->name);
        }
    }
    add_part(&gathering, first, name);
    follow_imports(&gathering);
    for (bool has_grown = true; has_grown;) {
        has_grown =
            add_all_that(&gathering, is_needed) || add_all_that(&gathering, is_in_its_folder);
    }
    return gathering.parts;
}

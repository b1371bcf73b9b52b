#include "grade/submissions/solver_parts.h"

#include <string.h>
#include <strings.h>

#include "base/path.h"

typedef struct Importer {
    Strings imports;
    const char *folder;
} Importer;

/* A place where several files could be the next part. */
typedef struct Fork {
    size_t taken;
    size_t count;
} Fork;

typedef LIST_OF(Fork) Forks;
typedef LIST_OF(Piece *) Options;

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
    Forks *forks;     /* which option to take at each; it grows where a new one is met */
    size_t forks_passed;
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
}

static void add_part(Gathering *gathering, Piece *piece, const char *name, bool has_rival) {
    LIST_PUSH(gathering->arena, &gathering->parts, (Part){piece, name, has_rival});
    take_in(gathering, outline_of(gathering, piece), name);
}

static bool is_for_another_problem(const Gathering *gathering, const Piece *piece) {
    Mention mention = piece->around.is_exact || !piece->own.key ? piece->around : piece->own;
    return mention.key && !assignment_is_mentioned(gathering->assignment, mention);
}

static bool has_its_header(const Gathering *gathering, const Piece *piece) {
    FOR_EACH(part, &gathering->parts) {
        if (!part->piece->language && strcasecmp(part->piece->own.stem, piece->own.stem) == 0) {
            return true;
        }
    }
    return false;
}

/* It grows with each folder that the piece shares with the main file, and by one beside it. */
static int nearness(const Gathering *gathering, const Piece *piece) {
    const char *own = gathering->first->plain_path;
    const char *other = piece->plain_path;
    int shared = 0;
    for (; *own && *own == *other; own++, other++) {
        shared += *own == '/';
    }
    return 2 * shared + (!strchr(own, '/') && !strchr(other, '/'));
}

/* Whether the piece's folders have the main file's numbers, which plain paths leave out. */
static bool shares_folder_number(const Gathering *gathering, const Piece *piece) {
    const Piece *first = gathering->first;
    return piece->version - piece->own.version == first->version - first->own.version;
}

/* Positive if `a` is more surely a part than `b`, and 0 if nothing tells them apart. */
static int compare_options(const Gathering *gathering, const Piece *a, const Piece *b) {
    int order = !a->newer - !b->newer;
    order = order ? order : nearness(gathering, a) - nearness(gathering, b);
    order = order ? order : piece_compare_attempts(gathering->work, a, b);
    order = order ? order : shares_folder_number(gathering, a) - shares_folder_number(gathering, b);
    return order ? order : has_its_header(gathering, a) - has_its_header(gathering, b);
}

/* Keeps the surest options, and one of any that have the same text. */
static void offer(const Gathering *gathering, Options *options, Piece *piece) {
    int order = options->count ? compare_options(gathering, piece, options->items[0]) : 0;
    if (order < 0 || !piece_read(gathering->work, piece)) {
        return;
    }
    if (order > 0) {
        options->count = 0;
    }
    FOR_EACH(option, options) {
        if (text_equal((*option)->text, piece->text)) {
            return;
        }
    }
    LIST_PUSH(gathering->arena, options, piece);
}

static Piece *take_option(Gathering *gathering, const Options *options) {
    if (options->count == 1) {
        return options->items[0];
    }
    if (gathering->forks_passed == gathering->forks->count) {
        LIST_PUSH(gathering->arena, gathering->forks, (Fork){.count = options->count});
    }
    size_t taken = gathering->forks->items[gathering->forks_passed++].taken;
    /* There are fewer options than before if a file has since been refused. */
    return options->items[taken < options->count ? taken : 0];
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

/* Whether `name` is the piece's path from a folder above the main file's. An IDE and `python -m`
 * look for packages in the project's folder, so src/main.py may import src.util. */
static bool is_in_package_above(const Gathering *gathering, const Piece *piece, const char *name) {
    Text root = text_of(piece->plain_path);
    if (piece->newer || !strchr(name, '/') || !text_ends_with(root, name) ||
        is_for_another_problem(gathering, piece)) {
        return false;
    }
    root.size -= strlen(name);
    return (!root.size || text_ends_with(root, "/")) &&
           strncmp(gathering->first->plain_path, root.data, root.size) == 0;
}

static void add_import(Gathering *gathering, const char *path, bool may_be_above) {
    const char *name = path_normal(gathering->arena, path);
    if (name[0] == '/' || path_below("..", name) || is_taken(gathering, name) ||
        assignment_supplies(gathering->assignment, name)) {
        return;
    }
    Options options = {0};
    int best = 1;
    FOR_EACH(piece, &gathering->work->pieces) {
        int found = closeness(gathering, piece, name);
        if (!found && may_be_above && is_in_package_above(gathering, piece, name)) {
            found = 1;
        }
        if (found > best) {
            best = found;
            options = (Options){0};
        }
        if (found == best) {
            offer(gathering, &options, piece);
        }
    }
    if (options.count) {
        add_part(gathering, take_option(gathering, &options), name, options.count > 1);
    }
}

static void follow_imports(Gathering *gathering) {
    Arena *arena = gathering->arena;
    const Language *language = gathering->first->language;
    while (gathering->unfollowed.count) {
        Importer importer = gathering->unfollowed.items[--gathering->unfollowed.count];
        const char *folder = importer.folder;
        bool is_nested = strcmp(folder, ".") != 0;
        FOR_EACH(import, &importer.imports) {
            Strings candidates = language->local_candidates(arena, *import);
            bool may_be_above = language->is_dynamic && (is_nested || **import != '.');
            FOR_EACH(candidate, &candidates) {
                add_import(gathering, path_join(arena, folder, *candidate), may_be_above);
                if (is_nested) {
                    add_import(gathering, *candidate, may_be_above);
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

static bool clashes(const Gathering *gathering, const Outline *outline) {
    FOR_EACH(function, &outline->functions) {
        if (function->is_public &&
            strings_search(&gathering->provided, mark_of(gathering->arena, function))) {
            return true;
        }
    }
    return false;
}

typedef bool Reason(const Gathering *gathering, const Piece *piece, const Outline *outline);

static bool is_needed(const Gathering *gathering, const Piece *piece, const Outline *outline) {
    return !outline->is_program && !clashes(gathering, outline) &&
           (defines_what_is_lacking(gathering, outline) ||
            (!piece->newer && has_its_header(gathering, piece)));
}

static bool is_in_its_folder(const Gathering *gathering, const Piece *piece,
                             const Outline *outline) {
    const Piece *first = gathering->first;
    bool shares_root = first->around.is_exact && piece->root && !strcmp(first->root, piece->root);
    bool is_another =
        piece->own.is_exact && !assignment_is_mentioned(gathering->assignment, piece->own);
    bool is_outdated = piece->newer || piece_compare_attempts(gathering->work, piece, first) < 0;
    return shares_root && !is_another && !is_outdated && !outline->is_program &&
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

static bool can_join(const Gathering *gathering, Piece *piece, Reason *belongs) {
    return piece->language == gathering->first->language && !has_piece(gathering, piece) &&
           !is_for_another_problem(gathering, piece) &&
           !assignment_supplies(gathering->assignment, piece->plain_path) &&
           piece_read(gathering->work, piece) && free_name_for(gathering, piece) &&
           belongs(gathering, piece, outline_of(gathering, piece));
}

static bool share_a_function(const Outline *a, const Outline *b) {
    FOR_EACH(one, &a->functions) {
        FOR_EACH(other, &b->functions) {
            if (one->is_public && other->is_public && strcmp(one->name, other->name) == 0 &&
                strcmp(one->owner ? one->owner : "", other->owner ? other->owner : "") == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The piece, or those that would keep it out by defining the same function. An interpreter loads
 * only what is imported, so there it does not matter which of them is copied. */
static Options options_for(const Gathering *gathering, Piece *piece, Reason *belongs) {
    Options options = {0};
    LIST_PUSH(gathering->arena, &options, piece);
    if (piece->language->is_dynamic) {
        return options;
    }
    FOR_EACH(other, &gathering->work->pieces) {
        if (other != piece && other->language == piece->language &&
            share_a_function(outline_of(gathering, piece), outline_of(gathering, other)) &&
            can_join(gathering, other, belongs)) {
            offer(gathering, &options, other);
        }
    }
    return options;
}

static bool add_all_that(Gathering *gathering, Reason *belongs) {
    size_t before = gathering->parts.count;
    FOR_EACH(piece, &gathering->work->pieces) {
        if (can_join(gathering, piece, belongs)) {
            Options options = options_for(gathering, piece, belongs);
            Piece *taken = take_option(gathering, &options);
            add_part(gathering, taken, free_name_for(gathering, taken), options.count > 1);
            follow_imports(gathering);
        }
    }
    return gathering->parts.count > before;
}

static Gathering gather_needed(Work *work, const Assignment *assignment, Piece *first,
                               Forks *forks) {
    Arena *arena = work->arena;
    const char *name = path_name(first->plain_path);
    const char *folder = name == first->plain_path ? "" : path_folder(arena, first->plain_path);
    Gathering gathering = {work, arena, assignment, first, .folder = folder, .forks = forks};
    FOR_EACH(given, &assignment->given) {
        if (!given->language || given->language == first->language) {
            take_in(&gathering, &given->outline, given->name);
        }
    }
    add_part(&gathering, first, name, false);
    follow_imports(&gathering);
    for (bool has_grown = true; has_grown;) {
        has_grown = add_all_that(&gathering, is_needed);
    }
    return gathering;
}

Parts parts_needed(Work *work, const Assignment *assignment, Piece *first) {
    return gather_needed(work, assignment, first, &(Forks){0}).parts;
}

static Parts gather_one_way(Work *work, const Assignment *assignment, Piece *first, Forks *forks) {
    Gathering gathering = gather_needed(work, assignment, first, forks);
    for (bool has_grown = true; has_grown;) {
        has_grown = add_all_that(&gathering, is_in_its_folder);
        has_grown |= add_all_that(&gathering, is_needed);
    }
    return gathering.parts;
}

/* Moves to the next way through the forks, as an odometer does. False after the last. */
static bool advance(Forks *forks) {
    for (; forks->count; forks->count--) {
        Fork *last = &forks->items[forks->count - 1];
        if (++last->taken < last->count) {
            return true;
        }
    }
    return false;
}

PartsList parts_gather(Work *work, const Assignment *assignment, Piece *first, size_t most) {
    PartsList ways = {0};
    Forks forks = {0};
    do {
        LIST_PUSH(work->arena, &ways, gather_one_way(work, assignment, first, &forks));
    } while (ways.count < most && advance(&forks));
    return ways;
}

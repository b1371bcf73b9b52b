#include "grade/submissions/solver_parts.h"

#include <string.h>
#include <strings.h>

#include "base/path.h"

typedef struct ImportingFile {
    Strings imports;
    const char *folder;
} ImportingFile;

/* A place where several files could be the next part. */
typedef struct BranchPoint {
    size_t taken;
    size_t count;
} BranchPoint;

typedef LIST_OF(BranchPoint) BranchPoints;
typedef LIST_OF(StudentFile *) PartOptions;

typedef struct PartSearch {
    StudentWork *work;
    Arena *arena;
    const Assignment *assignment;
    const StudentFile *first;
    const char *folder; /* the main file's */
    SolverParts parts;
    LIST_OF(ImportingFile) unfollowed;
    Strings words;          /* of the parts and the problem's own files; sorted */
    Strings provided;       /* likewise */
    BranchPoints *branches; /* which option to take at each; it grows where a new one is met */
    size_t branches_passed;
} PartSearch;

/* Returns the name that a function gives to others: "name", or "name owner". Overloads share one.
 */
static const char *symbol_of(Arena *arena, const Function *function) {
    return function->owner ? string_printf(arena, "%s %s", function->name, function->owner)
                           : function->name;
}

static const Outline *outline_of(const PartSearch *search, StudentFile *file) {
    return student_file_outline(search->work, file, search->first->language);
}

/* Whether a part has this name, or one of the two paths lies inside the other. */
static bool is_taken(const PartSearch *search, const char *name) {
    return LIST_ANY(part, &search->parts,
                    path_below(part->name, name) || path_below(name, part->name));
}

static void add_outline(PartSearch *search, const Outline *outline, const char *name) {
    Arena *arena = search->arena;
    LIST_PUSH(arena, &search->unfollowed,
              (ImportingFile){outline->imports, path_folder(arena, name)});
    strings_add_all(arena, &search->words, &outline->words);
    strings_add_all(arena, &search->provided, &outline->classes);
    FOR_EACH(function, &outline->functions) {
        LIST_PUSH(arena, &search->provided, symbol_of(arena, function));
    }
    strings_sort_unique(&search->words);
    strings_sort_unique(&search->provided);
}

static void add_part(PartSearch *search, StudentFile *file, const char *name, bool has_rival) {
    LIST_PUSH(search->arena, &search->parts, (SolverPart){file, name, has_rival});
    add_outline(search, outline_of(search, file), name);
}

static bool is_for_another_problem(const PartSearch *search, const StudentFile *file) {
    ProblemMention mention = file->folder_mention.is_exact || !file->file_mention.key
                                 ? file->folder_mention
                                 : file->file_mention;
    return mention.key && !assignment_is_mentioned(search->assignment, mention);
}

static bool has_its_header(const PartSearch *search, const StudentFile *file) {
    return LIST_ANY(part, &search->parts,
                    !part->file->language &&
                        strcasecmp(part->file->file_mention.stem, file->file_mention.stem) == 0);
}

/* Scores 2 for each folder that the file shares with the main file, and 1 for lying beside it. */
static int nearness(const PartSearch *search, const StudentFile *file) {
    const char *own = search->first->plain_path;
    const char *other = file->plain_path;
    int shared = 0;
    for (; *own && *own == *other; own++, other++) {
        shared += *own == '/';
    }
    return 2 * shared + (!strchr(own, '/') && !strchr(other, '/'));
}

/* Whether the file's folders have the main file's numbers, which plain paths leave out. */
static bool shares_folder_number(const PartSearch *search, const StudentFile *file) {
    const StudentFile *first = search->first;
    return file->version - file->file_mention.version ==
           first->version - first->file_mention.version;
}

/* The greater file is more surely a part. Returns 0 if nothing tells them apart. */
static int compare_options(const PartSearch *search, const StudentFile *a, const StudentFile *b) {
    int order = !a->newer - !b->newer;
    order = order ? order : nearness(search, a) - nearness(search, b);
    order = order ? order : student_file_compare_attempts(search->work, a, b);
    order = order ? order : shares_folder_number(search, a) - shares_folder_number(search, b);
    return order ? order : has_its_header(search, a) - has_its_header(search, b);
}

/* Keeps the surest options, and one of any that have the same text. */
static void add_option(const PartSearch *search, PartOptions *options, StudentFile *file) {
    int order = options->count ? compare_options(search, file, options->items[0]) : 0;
    if (order < 0 || !student_file_read(search->work, file)) {
        return;
    }
    if (order > 0) {
        options->count = 0;
    }
    if (!LIST_ANY(option, options, text_equal((*option)->text, file->text))) {
        LIST_PUSH(search->arena, options, file);
    }
}

static StudentFile *take_option(PartSearch *search, const PartOptions *options) {
    if (options->count == 1) {
        return options->items[0];
    }
    if (search->branches_passed == search->branches->count) {
        LIST_PUSH(search->arena, search->branches, (BranchPoint){.count = options->count});
    }
    size_t taken = search->branches->items[search->branches_passed++].taken;
    /* There are fewer options than before if a file has since been refused. */
    return options->items[taken < options->count ? taken : 0];
}

/* Returns the file's path from the main file's folder, or NULL if it lies elsewhere. */
static const char *path_from_main(const PartSearch *search, const StudentFile *file) {
    return *search->folder ? path_below(search->folder, file->plain_path) : file->plain_path;
}

/* Whether `name` is the file's path from a folder above the main file's. An IDE and `python -m`
 * look for packages in the project's folder, so src/main.py may import src.util. */
static bool is_in_package_above(const PartSearch *search, const StudentFile *file,
                                const char *name) {
    Text root = text_of(file->plain_path);
    if (file->newer || !strchr(name, '/') || !text_ends_with(root, name) ||
        is_for_another_problem(search, file)) {
        return false;
    }
    root.size -= strlen(name);
    return (!root.size || text_ends_with(root, "/")) &&
           strncmp(search->first->plain_path, root.data, root.size) == 0;
}

/* Scores how well a file stands for an imported path, from 0 if it does not up to 4. A header may
 * be in any letter case, as on Windows, and in any folder, as with -Iinclude. */
static int closeness(const PartSearch *search, const StudentFile *file, const char *name,
                     bool may_be_above) {
    const char *below = path_from_main(search, file);
    const char *wanted = path_name(name);
    if (below && strcmp(below, name) == 0) {
        return file->newer ? 0 : 4;
    }
    if (below && *below &&
        text_equal(text_between(below, path_name(below)), text_between(name, wanted)) &&
        strcmp(path_name(file->upload.path), wanted) == 0) {
        return 3;
    }
    if (!file->language && !file->newer && strcasecmp(path_name(file->plain_path), wanted) == 0) {
        return is_for_another_problem(search, file) ? 1 : 2;
    }
    return may_be_above && is_in_package_above(search, file, name);
}

static void add_import(PartSearch *search, const char *path, bool may_be_above) {
    const char *name = path_normal(search->arena, path);
    if (name[0] == '/' || path_below("..", name) || is_taken(search, name) ||
        assignment_supplies(search->assignment, name)) {
        return;
    }
    PartOptions options = {0};
    int best = 1;
    FOR_EACH(file, &search->work->sources) {
        int found = closeness(search, file, name, may_be_above);
        if (found > best) {
            best = found;
            options = (PartOptions){0};
        }
        if (found == best) {
            add_option(search, &options, file);
        }
    }
    if (options.count) {
        add_part(search, take_option(search, &options), name, options.count > 1);
    }
}

static void follow_imports(PartSearch *search) {
    Arena *arena = search->arena;
    const Language *language = search->first->language;
    while (search->unfollowed.count) {
        ImportingFile importer = search->unfollowed.items[--search->unfollowed.count];
        const char *folder = importer.folder;
        bool is_nested = strcmp(folder, ".") != 0;
        FOR_EACH(import, &importer.imports) {
            Strings candidates = language_import_paths(arena, language, *import);
            bool may_be_above = language->is_dynamic && (is_nested || **import != '.');
            FOR_EACH(candidate, &candidates) {
                add_import(search, path_join(arena, folder, *candidate), may_be_above);
                if (is_nested) {
                    add_import(search, *candidate, may_be_above);
                }
            }
        }
    }
}

/* Whether the parts so far use a function that none of them defines. */
static bool is_lacking(const PartSearch *search, const Function *function) {
    bool is_in_reach = !function->owner || strings_search(&search->words, function->owner);
    return function->is_public && is_in_reach && strings_search(&search->words, function->name) &&
           !strings_search(&search->provided, symbol_of(search->arena, function));
}

static bool clashes(const PartSearch *search, const Outline *outline) {
    return LIST_ANY(function, &outline->functions,
                    function->is_public &&
                        strings_search(&search->provided, symbol_of(search->arena, function)));
}

typedef bool PartTest(const PartSearch *search, const StudentFile *file, const Outline *outline);

static bool is_needed(const PartSearch *search, const StudentFile *file, const Outline *outline) {
    return !outline->is_program && !clashes(search, outline) &&
           (LIST_ANY(function, &outline->functions, is_lacking(search, function)) ||
            (!file->newer && has_its_header(search, file)));
}

static bool is_in_its_folder(const PartSearch *search, const StudentFile *file,
                             const Outline *outline) {
    const StudentFile *first = search->first;
    bool shares_root =
        first->folder_mention.is_exact && file->root && !strcmp(first->root, file->root);
    bool is_another = file->file_mention.is_exact &&
                      !assignment_is_mentioned(search->assignment, file->file_mention);
    bool is_outdated = file->newer || student_file_compare_attempts(search->work, file, first) < 0;
    return shares_root && !is_another && !is_outdated && !outline->is_program &&
           !clashes(search, outline);
}

/* Returns the name under which a file is copied, or NULL if it is taken. A file from outside the
 * main file's folder is put beside the main file. */
static const char *free_name_for(const PartSearch *search, const StudentFile *file) {
    const char *below = path_from_main(search, file);
    const char *name = below && *below ? below : path_name(file->plain_path);
    name = is_taken(search, name) ? path_name(file->upload.path) : name;
    return is_taken(search, name) ? NULL : name;
}

static bool can_join(const PartSearch *search, StudentFile *file, PartTest *belongs) {
    return file->language == search->first->language &&
           !LIST_ANY(part, &search->parts, part->file == file) &&
           !is_for_another_problem(search, file) &&
           !assignment_supplies(search->assignment, file->plain_path) &&
           student_file_read(search->work, file) && free_name_for(search, file) &&
           belongs(search, file, outline_of(search, file));
}

static bool defines(const Outline *outline, const Function *function) {
    return LIST_ANY(own, &outline->functions,
                    own->is_public && strcmp(own->name, function->name) == 0 &&
                        text_equal(text_of(own->owner), text_of(function->owner)));
}

static bool share_a_function(const Outline *a, const Outline *b) {
    return LIST_ANY(function, &a->functions, function->is_public && defines(b, function));
}

/* Returns the file and its rivals, which would keep it out by defining the same function. An
 * interpreter loads only what is imported, so there it does not matter which of them is copied. */
static PartOptions options_for(const PartSearch *search, StudentFile *file, PartTest *belongs) {
    PartOptions options = {0};
    LIST_PUSH(search->arena, &options, file);
    FOR_EACH(other, &search->work->sources) {
        if (!file->language->is_dynamic && other != file && other->language == file->language &&
            share_a_function(outline_of(search, file), outline_of(search, other)) &&
            can_join(search, other, belongs)) {
            add_option(search, &options, other);
        }
    }
    return options;
}

static bool add_all_that(PartSearch *search, PartTest *belongs) {
    size_t before = search->parts.count;
    FOR_EACH(file, &search->work->sources) {
        if (can_join(search, file, belongs)) {
            PartOptions options = options_for(search, file, belongs);
            StudentFile *taken = take_option(search, &options);
            add_part(search, taken, free_name_for(search, taken), options.count > 1);
            follow_imports(search);
        }
    }
    return search->parts.count > before;
}

static PartSearch gather_needed(StudentWork *work, const Assignment *assignment, StudentFile *first,
                                BranchPoints *branches) {
    Arena *arena = work->arena;
    const char *name = path_name(first->plain_path);
    const char *folder = name == first->plain_path ? "" : path_folder(arena, first->plain_path);
    PartSearch search = {work, arena, assignment, first, .folder = folder, .branches = branches};
    FOR_EACH(support, &assignment->support) {
        if (!support->language || support->language == first->language) {
            add_outline(&search, &support->outline, support->name);
        }
    }
    add_part(&search, first, name, false);
    follow_imports(&search);
    for (bool has_grown = true; has_grown;) {
        has_grown = add_all_that(&search, is_needed);
    }
    return search;
}

SolverParts solver_parts_needed(StudentWork *work, const Assignment *assignment,
                                StudentFile *first) {
    return gather_needed(work, assignment, first, &(BranchPoints){0}).parts;
}

/* Moves to the next way through the branch points, as an odometer does, if there is one. */
static bool advance(BranchPoints *branches) {
    for (; branches->count; branches->count--) {
        BranchPoint *last = &branches->items[branches->count - 1];
        if (++last->taken < last->count) {
            return true;
        }
    }
    return false;
}

SolverPartsList solver_parts_gather(StudentWork *work, const Assignment *assignment,
                                    StudentFile *first, size_t most) {
    SolverPartsList ways = {0};
    BranchPoints branches = {0};
    do {
        PartSearch search = gather_needed(work, assignment, first, &branches);
        for (bool has_grown = true; has_grown;) {
            has_grown = add_all_that(&search, is_in_its_folder);
            has_grown |= add_all_that(&search, is_needed);
        }
        LIST_PUSH(work->arena, &ways, search.parts);
    } while (ways.count < most && advance(&branches));
    return ways;
}

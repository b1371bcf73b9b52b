#include "suite/pattern.h"

#include <fnmatch.h>
#include <string.h>

#include "base/path.h"
#include "suite/layout.h"

static const char id_mark[] = "{id}";
static const char special_characters[] = "*?[\\";

static bool is_any_folders(const char *part) {
    return strcmp(part, "**") == 0;
}

static Strings split_path(Arena *arena, const char *path) {
    Strings parts = {0};
    Text rest = text_of(path);
    for (Text part; text_split(&rest, '/', &part);) {
        if (part.size && !text_is(part, ".")) {
            LIST_PUSH(arena, &parts, text_copy(arena, part));
        }
    }
    return parts;
}

static void add_part(Arena *arena, PathPattern *pattern, const char *part) {
    Strings *parts = &pattern->parts;
    if (!is_any_folders(part) || !parts->count || !is_any_folders(parts->items[parts->count - 1])) {
        LIST_PUSH(arena, parts, part);
    }
}

static bool check_written(const char *written, PatternUse use, Error *error) {
    SCOPED_ARENA(scratch);
    Strings parts = split_path(&scratch, written);
    if (written[0] == '/' || strings_contain(&parts, "..")) {
        return error_set(error,
                         "a pattern cannot leave the suite: start it at judge.json's folder");
    }
    if (strchr(text_replace(&scratch, text_of(written), id_mark, ""), '{')) {
        return error_set(error, "the only braces in a pattern are {id}; for a choice such as "
                                "{c,py}, write one pattern each");
    }
    if (strchr(written, '\\')) {
        return error_set(error, "a pattern takes no backslash: write / between folders");
    }
    if (use == PATTERN_SOLVERS && !strstr(written, id_mark)) {
        return error_set(error, "a solvers' pattern needs {id} where the problem's id is, as in "
                                "\"src/{id}/*\" or \"python/{id}.py\"");
    }
    return true;
}

bool pattern_parse(Arena *arena, const char *written, PatternUse use, PathPattern *pattern,
                   Error *error) {
    if (!check_written(written, use, error)) {
        return false;
    }
    *pattern = (PathPattern){0};
    Strings parts = split_path(arena, written);
    if (use == PATTERN_EXCLUDE && parts.count == 1 && !text_starts_with(text_of(written), "./")) {
        add_part(arena, pattern, "**");
    }
    FOR_EACH(part, &parts) {
        add_part(arena, pattern, *part);
    }
    if (use == PATTERN_EXCLUDE) {
        add_part(arena, pattern, "**");
    } else if (text_ends_with(text_of(written), "/") || text_ends_with(text_of(written), "/**")) {
        add_part(arena, pattern, "*");
    }
    return true;
}

/* Returns the part as fnmatch takes it, with the id's own characters escaped. */
static const char *part_glob(Arena *arena, Text part, const char *id) {
    Buffer escaped = {.arena = arena};
    buffer_add_string(&escaped, id ? "" : "?*");
    for (const char *c = id; c && *c; c++) {
        buffer_add_string(&escaped, strchr(special_characters, *c) ? "\\" : "");
        buffer_add_char(&escaped, *c);
    }
    return text_replace(arena, part, id_mark, buffer_string(&escaped));
}

static bool part_matches(Text part, const char *id, Text name) {
    SCOPED_ARENA(scratch);
    return fnmatch(part_glob(&scratch, part, id), text_copy(&scratch, name), 0) == 0;
}

/* On a mismatch only the latest `**` takes one more name, which keeps the cost polynomial. */
static bool parts_match(const Strings *parts, const char *id, const Strings *names) {
    size_t part = 0;
    size_t name = 0;
    size_t retry_part = 0;
    size_t retry_name = 0;
    while (name < names->count) {
        if (part < parts->count && is_any_folders(parts->items[part])) {
            retry_part = ++part;
            retry_name = name;
        } else if (part < parts->count &&
                   part_matches(text_of(parts->items[part]), id, text_of(names->items[name]))) {
            part++;
            name++;
        } else if (retry_part) {
            part = retry_part;
            name = ++retry_name;
        } else {
            return false;
        }
    }
    return part == parts->count || (part + 1 == parts->count && is_any_folders(parts->items[part]));
}

bool pattern_matches(const PathPattern *pattern, const char *id, const char *path) {
    SCOPED_ARENA(scratch);
    Strings names = split_path(&scratch, path);
    return parts_match(&pattern->parts, id, &names);
}

/* Adds each piece of `name` that the first {id} in `part` could stand for. */
static void add_pieces(Arena *arena, Text part, Text name, Strings *pieces) {
    const char *mark = text_find(part, id_mark);
    Text before = text_between(part.data, mark);
    Text after = text_between(mark + strlen(id_mark), text_end(part));
    LIST_OF(size_t) ends = {0};
    for (size_t end = 1; end <= name.size; end++) {
        if (part_matches(after, NULL, text_skip(name, end))) {
            LIST_PUSH(arena, &ends, end);
        }
    }
    for (size_t start = 0; ends.count && start < name.size; start++) {
        if (!part_matches(before, NULL, text_head(name, start))) {
            continue;
        }
        FOR_EACH(end, &ends) {
            if (*end > start) {
                LIST_PUSH(arena, pieces, text_copy(arena, text_skip(text_head(name, *end), start)));
            }
        }
    }
}

Strings pattern_ids(Arena *arena, const PathPattern *pattern, const char *path) {
    SCOPED_ARENA(scratch);
    Strings ids = {0};
    Strings names = split_path(&scratch, path);
    const char *const *with_id = LIST_FIND(each, &pattern->parts, strstr(*each, id_mark));
    if (!with_id || !parts_match(&pattern->parts, NULL, &names)) {
        return ids;
    }
    Text part = text_of(*with_id);
    Strings pieces = {0};
    FOR_EACH(name, &names) {
        if (part_matches(part, NULL, text_of(*name))) {
            add_pieces(&scratch, part, text_of(*name), &pieces);
        }
    }
    FOR_EACH(piece, &pieces) {
        if (parts_match(&pattern->parts, *piece, &names)) {
            LIST_PUSH(arena, &ids, string_copy(arena, *piece));
        }
    }
    return ids;
}

typedef struct PatternSearch {
    Arena *arena;
    const Strings *parts;
    const char *id;
    const char *root;
    Strings *paths;
} PatternSearch;

/* Returns the one name that the part matches, or NULL if there may be several. */
static const char *literal_name(Arena *arena, const char *part, const char *id) {
    if (strpbrk(part, special_characters) || (!id && strstr(part, id_mark))) {
        return NULL;
    }
    return text_replace(arena, text_of(part), id_mark, id ? id : "");
}

/* `path` matches the parts before `index`. */
static void search_below(const PatternSearch *search, const char *path, size_t index) {
    if (index == search->parts->count) {
        LIST_PUSH(search->arena, search->paths, string_copy(search->arena, path));
        return;
    }
    SCOPED_ARENA(scratch);
    const char *part = search->parts->items[index];
    const char *literal = literal_name(&scratch, part, search->id);
    if (literal) {
        search_below(search, path_join(&scratch, path, literal), index + 1);
        return;
    }
    if (is_any_folders(part)) {
        search_below(search, path, index + 1);
    }
    const char *folder = path_join(&scratch, search->root, path);
    const char *glob = part_glob(&scratch, text_of(part), search->id);
    Strings names = layout_names_in(&scratch, folder);
    FOR_EACH(name, &names) {
        const char *whole = path_join(&scratch, folder, *name);
        if (is_any_folders(part) && path_is_folder(whole) && !path_is_link(whole)) {
            search_below(search, path_join(&scratch, path, *name), index);
        } else if (!is_any_folders(part) && fnmatch(glob, *name, 0) == 0) {
            search_below(search, path_join(&scratch, path, *name), index + 1);
        }
    }
}

void pattern_add_paths(Arena *arena, const PathPattern *pattern, const char *id, const char *root,
                       Strings *paths) {
    PatternSearch search = {arena, &pattern->parts, id, root, paths};
    search_below(&search, "", 0);
}

#include "import/draft/draft_names.h"

#include <string.h>
#include <utf8proc.h>

#include "base/archive.h"
#include "base/path.h"
#include "base/unicode.h"
#include "suite/layout.h"

enum {
    MADE_ID_BYTES = 72,
    NAME_BYTES = 200,
};

/* File names that say nothing about the problem. */
#define GENERIC_NAMES                                                                              \
    "readme readme-en statement problem description index page test tests samples sample data "    \
    "canonical-data"

/* A combining mark counts as a letter, unless it is invisible, as an emoji's variation is. */
static bool is_letter_or_digit(int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    int category = property->category;
    return category == UTF8PROC_CATEGORY_ND ||
           (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_MC &&
            !property->ignorable);
}

/* Returns the name's letters and digits, of any script, in lower case and with a hyphen between
 * words. The result may be empty. */
static const char *id_from_name(Arena *arena, const char *name) {
    Buffer id = {.arena = arena};
    bool is_after_gap = false;
    for (Text rest = text_of(name); rest.size && id.size < MADE_ID_BYTES;) {
        int32_t character = utf8proc_tolower(utf8_take(&rest));
        if (is_letter_or_digit(character)) {
            buffer_add_string(&id, is_after_gap && id.size ? "-" : "");
            utf8_add(&id, (uint32_t)character);
            is_after_gap = false;
        } else if (character != '\'' && character != u'’') {
            is_after_gap = true;
        }
    }
    return buffer_string(&id);
}

static bool is_generic(Arena *arena, const char *name) {
    Text id = text_of(id_from_name(arena, name));
    return id.size == 0 || text_is_one_of(id, GENERIC_NAMES);
}

/* Returns the file's stem, or its folder's name if the stem is generic, as in README.md. It is
 * empty for standard input. */
static const char *name_of_source(Arena *arena, const char *path) {
    if (strcmp(path, "-") == 0) {
        return "";
    }
    const char *here = path_real(arena, ".");
    const char *whole = path_normal(arena, path_join(arena, here ? here : ".", path));
    Text stem = text_of(path_is_folder(whole) ? path_name(whole) : path_stem(arena, whole));
    if (archive_is_named(whole)) {
        stem = text_head(text_of(path_name(whole)),
                         strlen(path_name(whole)) - archive_ending_size(whole));
    }
    const char *name = text_copy(arena, stem);
    return is_generic(arena, name) ? path_name(path_folder(arena, whole)) : name;
}

const char *draft_id(const Draft *draft, const char *source, const char *chosen) {
    Arena *arena = draft->arena;
    const char *id = chosen;
    if (!id) {
        bool is_stem = text_is(text_of(draft->name), path_stem(arena, source));
        bool is_named =
            id_from_name(arena, draft->name)[0] && !(is_stem && is_generic(arena, draft->name));
        id = id_from_name(arena, is_named ? draft->name : name_of_source(arena, source));
        id = id[0] ? id : "problem";
    }
    const char *part = id_from_name(arena, draft->part);
    return part[0] ? string_printf(arena, "%s-%s", id, part) : id;
}

bool draft_check_id(const char *id, Error *error) {
    Text text = text_of(id);
    bool is_plain = text_is(text, text_printable(error->arena, text)) && !strpbrk(id, "/\\\n\t");
    if (is_plain && id[0] && id[0] != '-' && text.size <= NAME_BYTES && !layout_ignores(id) &&
        layout_role(id) != ROLE_JSON) {
        return true;
    }
    const char *example = id_from_name(error->arena, id);
    return error_set(error, "\"%s\" cannot be a problem's id, which names a folder: try \"%s\"", id,
                     example[0] ? example : "two-sum");
}

const char *safe_file_name(Arena *arena, const char *name) {
    Buffer safe = {.arena = arena};
    for (Text rest = utf8_tail(text_of(name), NAME_BYTES); rest.size;) {
        int32_t character = utf8_take(&rest);
        bool is_inner_mark =
            safe.size && character > 0 && character < 0x80 && strchr(".-+", character) != NULL;
        utf8_add(&safe, is_letter_or_digit(character) || is_inner_mark ? (uint32_t)character : '_');
    }
    const char *made = buffer_string(&safe);
    return made[0] && !layout_ignores(made) ? made : string_printf(arena, "_%s", made);
}

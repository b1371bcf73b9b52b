#include "import/draft/draft.h"

#include <math.h>
#include <string.h>

#include "base/embedded.h"
#include "base/path.h"
#include "base/unicode.h"
#include "value/json.h"

enum {
    EXCERPT_BYTES = 80
};

const char *json_of_string(Arena *arena, const char *string) {
    Buffer json = {.arena = arena};
    json_add_string(&json, text_of(string));
    return buffer_string(&json);
}

const char *json_of_strings(Arena *arena, const Strings *strings) {
    Strings items = STRINGS_FROM(arena, string, strings, json_of_string(arena, *string));
    return string_printf(arena, "[%s]", strings_join(arena, &items, ", "));
}

Strings signatures_format(Arena *arena, const Signatures *signatures) {
    return STRINGS_FROM(arena, signature, signatures, signature_format(arena, signature));
}

bool signature_is_writable(Arena *arena, const Signature *signature) {
    return signature_parse(arena, text_of(signature_format(arena, signature)), &(Signature){0},
                           &(Text){0}, &(Error){.arena = arena});
}

void draft_set_json(Draft *draft, const char *key, const char *json) {
    DraftSetting *earlier = LIST_FIND(setting, &draft->settings, strcmp(setting->key, key) == 0);
    if (earlier) {
        earlier->json = text_of(json);
    } else {
        LIST_PUSH(draft->arena, &draft->settings, {key, text_of(json)});
    }
}

void draft_set_string(Draft *draft, const char *key, const char *string) {
    draft_set_json(draft, key, json_of_string(draft->arena, string));
}

void draft_set_strings(Draft *draft, const char *key, const Strings *strings) {
    draft_set_json(draft, key, json_of_strings(draft->arena, strings));
}

void draft_set_signatures(Draft *draft, const Signatures *signatures, bool is_design) {
    Strings written = signatures_format(draft->arena, signatures);
    if (is_design) {
        draft_set_strings(draft, "signature", &written);
    } else if (written.count) {
        draft_set_string(draft, "signature", written.items[0]);
    }
}

void draft_note(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    strings_add_once(draft->arena, &draft->notes, string_vprintf(draft->arena, format, arguments));
    va_end(arguments);
}

const char *note_excerpt(Arena *arena, Text text) {
    Text line = text_until(text_trim(text), "\n");
    Text shown = utf8_head(line, EXCERPT_BYTES);
    return string_printf(arena, "%.*s%s", TEXT_FORMAT(shown), shown.size < line.size ? "…" : "");
}

void draft_note_quoting(Draft *draft, const char *remark, const char *quote) {
    draft_note(draft, "%s: \"%s\"", remark, note_excerpt(draft->arena, text_of(quote)));
}

void draft_note_left_out(Draft *draft, const Strings *things, const char *reason) {
    if (things->count) {
        draft_note(draft, "left out, as %s: %s", reason, strings_join(draft->arena, things, ", "));
    }
}

void draft_note_other_keys(Draft *draft, Text object, const char *known) {
    Strings others = {0};
    Text rest = json_inside(object);
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        if (!text_is_one_of(json_inside(key), known)) {
            LIST_PUSH(draft->arena, &others, text_copy(draft->arena, key));
        }
    }
    draft_note_left_out(draft, &others, "judge does not use this key");
}

void draft_note_left_out_items(Draft *draft, const LeftOutItems *items) {
    Strings reasons = {0};
    FOR_EACH(item, items) {
        strings_add_once(draft->arena, &reasons, item->reason);
    }
    FOR_EACH(reason, &reasons) {
        Strings names = STRINGS_FROM(draft->arena, item, items,
                                     strcmp(item->reason, *reason) == 0 ? item->name : NULL);
        draft_note_left_out(draft, &names, *reason);
    }
}

void draft_set_limit(Draft *draft, const char *key, double amount, int largest) {
    /* The margin keeps 1.1 seconds, which no double holds exactly, from becoming 1101 ms. */
    double whole = fmax(1, ceil(amount - 1e-6));
    if (whole > largest) {
        draft_note(draft, "%s is %d, the most that judge allows, and not %.0f", key, largest,
                   whole);
    }
    draft_set_json(draft, key, string_printf(draft->arena, "%.0f", fmin(whole, largest)));
}

bool draft_has_file(const Draft *draft, const char *path) {
    return LIST_ANY(file, &draft->files, strcmp(file->path, path) == 0);
}

const char *draft_add_file(Draft *draft, DraftFile file) {
    const char *extension = path_extension(file.path);
    Text stem = text_between(file.path, extension);
    for (size_t copy = 2; draft_has_file(draft, file.path); copy++) {
        file.path = string_printf(draft->arena, "%.*s-%zu%s", TEXT_FORMAT(stem), copy, extension);
    }
    LIST_PUSH(draft->arena, &draft->files, file);
    return file.path;
}

const char *draft_add_copy(Draft *draft, const char *path, const char *original) {
    return draft_add_file(draft, (DraftFile){.path = path, .copy_of = original});
}

void draft_add_case_files(Draft *draft, const char *name, const char *input, const char *answer) {
    Arena *arena = draft->arena;
    LIST_PUSH(arena, &draft->case_files, {string_printf(arena, "%s.in", name), .copy_of = input});
    if (answer) {
        LIST_PUSH(arena, &draft->case_files,
                  {string_printf(arena, "%s.ans", name), .copy_of = answer});
    }
}

void draft_add_checker(Draft *draft, const char *name) {
    DraftFile checker = {
        .path = path_join(draft->arena, "tools", name),
        .content = embedded_text(path_join(draft->arena, "import/tools", name)),
    };
    draft_set_string(draft, "checker", draft_add_file(draft, checker));
}

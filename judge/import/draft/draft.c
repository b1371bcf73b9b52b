#include "import/draft/draft.h"

#include <math.h>
#include <string.h>

#include "base/embedded.h"
#include "base/path.h"
#include "value/json.h"

void draft_set_json(Arena *arena, Draft *draft, const char *key, Text json) {
    FOR_EACH(setting, &draft->settings) {
        if (strcmp(setting->key, key) == 0) {
            setting->json = json;
            return;
        }
    }
    LIST_PUSH(arena, &draft->settings, {key, json});
}

void draft_set_string(Arena *arena, Draft *draft, const char *key, Text string) {
    Buffer json = {.arena = arena};
    json_add_string(&json, string);
    draft_set_json(arena, draft, key, buffer_text(&json));
}

Text json_of_strings(Arena *arena, const Strings *strings) {
    Buffer json = {.arena = arena};
    buffer_add_char(&json, '[');
    FOR_EACH(string, strings) {
        buffer_add_string(&json, string == strings->items ? "" : ", ");
        json_add_string(&json, text_of(*string));
    }
    buffer_add_char(&json, ']');
    return buffer_text(&json);
}

void draft_set_strings(Arena *arena, Draft *draft, const char *key, const Strings *strings) {
    draft_set_json(arena, draft, key, json_of_strings(arena, strings));
}

Strings signatures_format(Arena *arena, const Signatures *signatures) {
    Strings written = {0};
    FOR_EACH(signature, signatures) {
        LIST_PUSH(arena, &written, signature_format(arena, signature));
    }
    return written;
}

void draft_set_signatures(Arena *arena, Draft *draft, const Signatures *signatures,
                          bool is_design) {
    Strings written = signatures_format(arena, signatures);
    if (is_design) {
        draft_set_strings(arena, draft, "signature", &written);
    } else if (written.count) {
        draft_set_string(arena, draft, "signature", text_of(written.items[0]));
    }
}

void draft_note(Arena *arena, Draft *draft, const char *format, ...) {
    Buffer note = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&note, format, arguments);
    va_end(arguments);
    strings_add_once(arena, &draft->notes, buffer_string(&note));
}

void draft_note_left_out(Arena *arena, Draft *draft, const Strings *things, const char *reason) {
    if (things->count) {
        draft_note(arena, draft, "left out, as %s: %s", reason, strings_join(arena, things, ", "));
    }
}

void draft_note_other_keys(Arena *arena, Draft *draft, Text object, const char *known) {
    Strings others = {0};
    Text rest = json_inside(object);
    for (Text key, value; json_take_member(&rest, &key, &value);) {
        if (!text_is_one_of(json_inside(key), known)) {
            LIST_PUSH(arena, &others, text_copy(arena, key));
        }
    }
    draft_note_left_out(arena, draft, &others, "judge does not use this key");
}

void omissions_add(Arena *arena, Omissions *omissions, const char *thing, const char *reason) {
    FOR_EACH(known, omissions) {
        if (strcmp(known->reason, reason) == 0) {
            LIST_PUSH(arena, &known->things, thing);
            return;
        }
    }
    Omission first = {.reason = reason};
    LIST_PUSH(arena, &first.things, thing);
    LIST_PUSH(arena, omissions, first);
}

void draft_note_omissions(Arena *arena, Draft *draft, const Omissions *omissions) {
    FOR_EACH(omission, omissions) {
        draft_note_left_out(arena, draft, &omission->things, omission->reason);
    }
}

void draft_set_limit(Arena *arena, Draft *draft, const char *key, double amount, int largest) {
    /* So that 1.1 seconds, which no double holds, are 1100 ms. */
    double whole = fmax(1, ceil(amount - 1e-6));
    if (whole > largest) {
        draft_note(arena, draft, "%s is %d, the most that judge allows, and not %.0f", key, largest,
                   whole);
    }
    draft_set_json(arena, draft, key, text_of(string_printf(arena, "%.0f", fmin(whole, largest))));
}

bool draft_has_file(const DraftFiles *files, const char *path) {
    FOR_EACH(file, files) {
        if (strcmp(file->path, path) == 0) {
            return true;
        }
    }
    return false;
}

const char *draft_add_file(Arena *arena, DraftFiles *files, DraftFile file) {
    const char *extension = path_extension(file.path);
    Text stem = text_between(file.path, extension);
    for (size_t copy = 2; draft_has_file(files, file.path); copy++) {
        file.path = string_printf(arena, "%.*s-%zu%s", TEXT_FORMAT(stem), copy, extension);
    }
    LIST_PUSH(arena, files, file);
    return file.path;
}

const char *draft_add_copy(Arena *arena, DraftFiles *files, const char *path,
                           const char *original) {
    return draft_add_file(arena, files, (DraftFile){.path = path, .copy_of = original});
}

void draft_add_case_files(Arena *arena, Draft *draft, const char *name, const char *input,
                          const char *answer) {
    LIST_PUSH(arena, &draft->case_files,
              (DraftFile){.path = string_printf(arena, "%s.in", name), .copy_of = input});
    if (answer) {
        LIST_PUSH(arena, &draft->case_files,
                  (DraftFile){.path = string_printf(arena, "%s.ans", name), .copy_of = answer});
    }
}

void draft_add_checker(Arena *arena, Draft *draft, const char *name) {
    DraftFile checker = {
        .path = path_join(arena, "tools", name),
        .content = embedded_text(path_join(arena, "import/tools", name)),
    };
    draft_set_string(arena, draft, "checker",
                     text_of(draft_add_file(arena, &draft->files, checker)));
}

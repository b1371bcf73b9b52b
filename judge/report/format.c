#include "report/format.h"

#include "base/path.h"
#include "results/results_file.h"

static const Format formats[] = {
    {"text", NULL, NULL},
    {"json", ".json", results_write_json},
};

Strings format_names(Arena *arena) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        LIST_PUSH(arena, &names, formats[i].name);
    }
    return names;
}

const Format *format_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_is_any_case(text_of(name), formats[i].name)) {
            return &formats[i];
        }
    }
    return NULL;
}

const Format *format_of_file(const char *path, Error *error) {
    Strings known = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!formats[i].extension) {
            continue;
        }
        if (text_is_any_case(text_of(path_extension(path)), formats[i].extension)) {
            return &formats[i];
        }
        LIST_PUSH(error->arena, &known, formats[i].extension);
    }
    error_set(error, "cannot write the report %s: its name must end in %s", path,
              strings_join(error->arena, &known, " or "));
    return NULL;
}

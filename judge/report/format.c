#include "report/format.h"

#include "base/file.h"
#include "base/path.h"

#define FORMAT_OF_ROW(format_name, ...) {.name = format_name, __VA_ARGS__},
static const Format formats[] = {{.name = "text"}, REPORT_FORMATS(FORMAT_OF_ROW)};

Strings format_names(Arena *arena) {
    Strings names = {0};
    FOR_EACH_ROW(format, formats) {
        LIST_PUSH(arena, &names, format->name);
    }
    return names;
}

const Format *format_named(const char *name) {
    return ROW_FIND(format, formats, text_is_any_case(text_of(name), format->name));
}

Strings format_extensions(Arena *arena) {
    Strings extensions = {0};
    FOR_EACH_ROW(format, formats) {
        STRINGS_ADD(arena, &extensions, format->extension);
    }
    return extensions;
}

static const Format *format_of_file(const char *path) {
    Text extension = text_of(path_extension(path));
    return ROW_FIND(format, formats,
                    format->extension && text_is_any_case(extension, format->extension));
}

bool report_path_check(const char *path, Error *error) {
    if (!format_of_file(path)) {
        Strings known = format_extensions(error->arena);
        return error_set(error, "cannot write the report %s: its name must end in one of: %s", path,
                         strings_join(error->arena, &known, ", "));
    }
    const char *folder = path_folder(error->arena, path);
    if (!path_is_folder(folder)) {
        return error_set(error, "cannot write the report %s: there is no folder %s", path, folder);
    }
    return !path_is_folder(path) ||
           error_set(error, "cannot write the report %s: it is a folder", path);
}

Text report_text(Arena *arena, const char *path, const Results *results) {
    Buffer content = {.arena = arena};
    format_of_file(path)->write(&content, results);
    return buffer_text(&content);
}

bool report_write(const char *path, const Results *results, Error *error) {
    SCOPED_ARENA(scratch);
    return file_write(path, report_text(&scratch, path, results), error);
}

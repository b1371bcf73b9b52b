#include "language/argv.h"

#include <string.h>

#include "base/path.h"
#include "language/language.h"

/* Returns NULL if the name is no placeholder's. */
static const char *placeholder_value(const Argv *argv, const char *name) {
    Arena *arena = argv->arena;
    const Job *job = argv->job;
    Strings folders = libraries_folders(arena, &job->libraries);
    const char *const values[][2] = {
        {"library_path", strings_join(arena, &folders, ":")},
        {"tool", job->tools[0].path},
        {"tool2", job->tools[1].path},
        {"source", path_join(arena, argv->folder, job->language->staged_name)},
        {"program", path_join(arena, argv->folder, PROGRAM_NAME)},
        {"prebuilt", job->prebuilt},
        {"built", job->built},
        {"memory_bytes", string_printf(arena, "%lld", (long long)job->memory_limit_mb << 20)},
    };
    const char *const(*value)[2] = ROW_FIND(row, values, strcmp((*row)[0], name) == 0);
    return value ? (*value)[1] : tool_fact(job->tools, name);
}

static void add_sources(Argv *argv) {
    const char *staged_name = argv->job->language->staged_name;
    argv_printf(argv, "%s/%s", argv->folder, staged_name);
    FOR_EACH(local, &argv->job->source->locals) {
        if (strcmp(path_extension(local->name), path_extension(staged_name)) == 0) {
            argv_printf(argv, "%s/%s", argv->folder, local->name);
        }
    }
}

/* `library` is what {libraries} stands for, or NULL. */
static const char *fill_word(const Argv *argv, Text word, const char *library) {
    Buffer filled = {.arena = argv->arena};
    for (const char *brace; (brace = text_find(word, "{"));) {
        Text name = text_inside(word, "{", "}");
        bool is_closed = text_end(name) < text_end(word);
        const char *value =
            is_closed ? placeholder_value(argv, text_copy(argv->arena, name)) : NULL;
        value = is_closed && text_is(name, "libraries") ? library : value;
        buffer_add(&filled, text_until(word, "{"));
        buffer_add_string(&filled, value ? value : "{");
        word = text_from(word, (value ? text_end(name) : brace) + 1);
    }
    buffer_add(&filled, word);
    return buffer_string(&filled);
}

static void add_word(Argv *argv, Text word) {
    if (text_is(word, "{flags}")) {
        argv_add_all(argv, argv->job->flags);
    } else if (text_is(word, "{sources}")) {
        add_sources(argv);
    } else if (text_find(word, "{libraries}")) {
        FOR_EACH(library, &argv->job->libraries) {
            LIST_PUSH(argv->arena, &argv->words, fill_word(argv, word, library->path));
        }
    } else {
        LIST_PUSH(argv->arena, &argv->words, fill_word(argv, word, NULL));
    }
}

Argv argv_start(Arena *arena, const Job *job, const char *words) {
    Argv argv = {arena, job, .folder = "."};
    argv_add(&argv, words);
    return argv;
}

void argv_add(Argv *argv, const char *words) {
    for (Text rest = text_of(words), word; text_split(&rest, ' ', &word);) {
        add_word(argv, word);
    }
}

void argv_add_if(Argv *argv, bool applies, const char *words) {
    argv_add(argv, applies ? words : "");
}

void argv_add_array(Argv *argv, const char *const *array) {
    for (; array && *array; array++) {
        add_word(argv, text_of(*array));
    }
}

void argv_printf(Argv *argv, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(argv->arena, &argv->words, string_vprintf(argv->arena, format, arguments));
    va_end(arguments);
}

void argv_add_all(Argv *argv, Strings words) {
    strings_add_all(argv->arena, &argv->words, &words);
}

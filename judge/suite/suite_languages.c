#include "suite/suite_languages.h"

#include <string.h>

#include "base/path.h"
#include "language/language.h"
#include "suite/layout.h"

enum {
    LONGEST_NAME = 32
};

enum {
    SLOT_EXTENSIONS,
    SLOT_BUILD,
    SLOT_RUN,
    SLOT_ENVIRONMENT,
    SLOT_READABLE,
    SLOT_SELF_TEST,
    SLOT_LINE_COMMENT,
    SLOT_IMPORT_WORDS,
    SLOT_INPUT_WORDS,
    SLOT_OUT_OF_MEMORY,
    SLOT_COMMENT,
    SLOT_COUNT,
};

static const JsonKey language_keys[] = {
    {"extensions", SLOT_EXTENSIONS},
    {"build", SLOT_BUILD},
    {"run", SLOT_RUN},
    {"environment", SLOT_ENVIRONMENT},
    {"readable", SLOT_READABLE},
    {"self_test", SLOT_SELF_TEST},
    {"line_comment", SLOT_LINE_COMMENT},
    {"import_words", SLOT_IMPORT_WORDS},
    {"input_words", SLOT_INPUT_WORDS},
    {"out_of_memory", SLOT_OUT_OF_MEMORY},
    {"comment", SLOT_COMMENT},
};

#define BUILD_PLACEHOLDERS "source sources program flags libraries library_path"
#define RUN_PLACEHOLDERS BUILD_PLACEHOLDERS " built memory_bytes"
#define EXAMPLE "{\"extensions\": [\".pl\"], \"run\": [\"perl\", \"{source}\"]}"

typedef struct LanguageReader {
    const JsonFile *file;
    const char *root;
    LanguageRows rows; /* those that are read so far */
    JsonMember members[SLOT_COUNT];
    Language *row;
} LanguageReader;

static const char *const *array_of(const LanguageReader *reader, Strings strings) {
    return strings.count ? (const char *const *)strings_to_array(reader->file->arena, &strings)
                         : NULL;
}

static Strings strings_in(const LanguageReader *reader, int slot) {
    return json_file_strings(reader->file, reader->members[slot].value, language_keys[slot].name);
}

static const char *string_in(const LanguageReader *reader, int slot) {
    return json_file_string(reader->file, reader->members[slot].value, language_keys[slot].name);
}

/* Returns the array's words with spaces between them, or NULL if it has none. */
static const char *words_in(const LanguageReader *reader, int slot) {
    Strings words = strings_in(reader, slot);
    return words.count ? strings_join(reader->file->arena, &words, " ") : NULL;
}

/* Returns the place of an array's item, for an error. */
static Text item_in(const LanguageReader *reader, int slot, size_t index) {
    return json_items(reader->file->arena, reader->members[slot].value).items[index];
}

static bool is_plain_word(const char *word) {
    return *word && strlen(word) <= LONGEST_NAME &&
           !word[strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_+-")];
}

static const char *read_name(const LanguageReader *reader, Text key) {
    const JsonFile *file = reader->file;
    const char *name = text_copy(file->arena, json_inside(key));
    if (!is_plain_word(name) || *name < 'a') {
        json_file_fail(file, key,
                       "a language's name must start with a small letter, and have up to %d small "
                       "letters, digits and the signs _ + -",
                       LONGEST_NAME);
    } else if (language_named(text_of(name))) {
        json_file_fail(file, key,
                       "%s is built in: to change its flags, use \"compile\" in \"defaults\"",
                       name);
    } else if (LIST_ANY(row, &reader->rows, strcmp((*row)->name, name) == 0)) {
        json_file_fail(file, key, "%s is defined twice: remove one", name);
    }
    return name;
}

/* Returns why no new language may have the extension, or NULL. A solver may import any source file
 * beside it, so the extensions of cases and notes stay closed. */
static const char *extension_fault(const LanguageReader *reader, const char *extension) {
    Arena *arena = reader->file->arena;
    Text letters = text_skip(text_of(extension), 1);
    if (*extension != '.' || !letters.size || text_leading_word(letters).size < letters.size) {
        return "an extension is a dot and then letters or digits, such as \".pl\"";
    }
    const char *name = string_printf(arena, "a%s", extension);
    const Language *owner =
        language_of_file(name) ? language_of_file(name) : language_of_header(name);
    FOR_EACH(row, &reader->rows) {
        owner = language_has_file(*row, name) ? *row : owner;
    }
    if (owner) {
        return string_printf(arena, "%s already has this extension", owner->name);
    }
    return layout_role(name) != ROLE_NONE || layout_is_note(name)
               ? "files with this extension are cases or notes, so it cannot be a language's"
               : NULL;
}

static void read_extensions(const LanguageReader *reader) {
    Strings extensions = strings_in(reader, SLOT_EXTENSIONS);
    for (size_t i = 0; i < extensions.count && json_file_is_sound(reader->file); i++) {
        const char *fault = extension_fault(reader, extensions.items[i]);
        if (fault) {
            json_file_fail(reader->file, item_in(reader, SLOT_EXTENSIONS, i), "%s", fault);
        }
    }
    reader->row->extensions = array_of(reader, extensions);
}

/* Braces around one small word are taken for a placeholder, unless they are a shell's ${name}. */
static void check_placeholders(const LanguageReader *reader, int slot, const Strings *words) {
    const char *known = slot == SLOT_BUILD ? BUILD_PLACEHOLDERS : RUN_PLACEHOLDERS;
    for (size_t i = 0; i < words->count && json_file_is_sound(reader->file); i++) {
        const char *word = words->items[i];
        for (const char *brace = word; (brace = strchr(brace, '{')); brace++) {
            Text name = {brace + 1, strspn(brace + 1, "abcdefghijklmnopqrstuvwxyz_")};
            if (!name.size || *text_end(name) != '}' || (brace > word && brace[-1] == '$')) {
                continue;
            }
            if (!text_is_one_of(name, known)) {
                json_file_fail(reader->file, item_in(reader, slot, i),
                               "\"%s\" has no placeholder {%.*s}: it has {%s}",
                               language_keys[slot].name, TEXT_FORMAT(name),
                               text_replace(reader->file->arena, text_of(known), " ", "}, {"));
            } else if (text_is_one_of(name, "flags sources") && strlen(word) > name.size + 2) {
                json_file_fail(reader->file, item_in(reader, slot, i),
                               "{%.*s} stands for several words, so it must be a string by itself",
                               TEXT_FORMAT(name));
            }
        }
    }
}

static Strings read_readable(const LanguageReader *reader) {
    Arena *arena = reader->file->arena;
    Strings paths = strings_in(reader, SLOT_READABLE);
    for (size_t i = 0; i < paths.count && json_file_is_sound(reader->file); i++) {
        const char *path = paths.items[i] = path_expand_home(arena, paths.items[i]);
        const char *real = path_resolve(arena, path);
        if (*path != '/' || path_below(reader->root, real) || path_below(real, reader->root)) {
            json_file_fail(reader->file, item_in(reader, SLOT_READABLE, i),
                           "a \"readable\" path must start with / or ~, and must neither hold the "
                           "suite nor lie in it: give the suite's own code as \"libraries\"");
        }
    }
    return paths;
}

/* A tool also needs its own settings, as fpc needs /etc/fpc.cfg. */
static Strings paths_for_tool(const LanguageReader *reader, const char *command) {
    Arena *arena = reader->file->arena;
    Strings paths = read_readable(reader);
    Strings names = layout_names_in(arena, "/etc");
    FOR_EACH(name, &names) {
        if (text_is(text_until(text_of(*name), "."), command)) {
            LIST_PUSH(arena, &paths, path_join(arena, "/etc", *name));
        }
    }
    return paths;
}

/* Adds a tool to the row unless it has it already, and returns the tool's placeholder. */
static const char *add_tool(const LanguageReader *reader, const char *command) {
    Arena *arena = reader->file->arena;
    const ToolSpec **tools = reader->row->tools;
    command = path_expand_home(arena, command);
    command = strchr(command, '/') ? path_join(arena, reader->root, command) : command;
    size_t index = tools[0] && strcmp(tools[0]->commands[0], command) != 0;
    ToolSpec *tool = ARENA_NEW(arena, ToolSpec);
    *tool = (ToolSpec){
        .commands = array_of(reader, STRINGS_OF(arena, command)),
        .remedy = string_printf(arena, "install it, or change the language %s in " SUITE_FILE,
                                reader->row->name),
        .readable = array_of(reader, paths_for_tool(reader, command)),
    };
    tools[index] = tool;
    return index ? "{tool2}" : "{tool}";
}

/* A command starts with a tool, or with a file that the build made. */
static const char *const *read_command(const LanguageReader *reader, int slot) {
    const JsonFile *file = reader->file;
    Strings words = strings_in(reader, slot);
    check_placeholders(reader, slot, &words);
    if (words.count == 0 || !json_file_is_sound(file)) {
        return NULL;
    }
    Text first = text_of(words.items[0]);
    bool is_built = text_is(first, "{program}") || text_starts_with(first, "{built}/");
    if (is_built && !reader->row->build) {
        json_file_fail(file, item_in(reader, slot, 0),
                       "nothing has made this program: give a \"build\" that starts with the "
                       "compiler, and writes it");
    } else if (!is_built &&
               (text_find(first, "{") || (words.count == 1 && text_find(first, " ")))) {
        json_file_fail(file, item_in(reader, slot, 0),
                       "a command must start with its program, and have one string for each "
                       "word, as in [\"perl\", \"{source}\"]");
    } else if (!is_built) {
        words.items[0] = add_tool(reader, words.items[0]);
    }
    return array_of(reader, words);
}

static void read_environment(const LanguageReader *reader) {
    Strings variables = strings_in(reader, SLOT_ENVIRONMENT);
    check_placeholders(reader, SLOT_ENVIRONMENT, &variables);
    for (size_t i = 0; i < variables.count && json_file_is_sound(reader->file); i++) {
        Text name = text_leading_word(text_of(variables.items[i]));
        if (!name.size || *text_end(name) != '=') {
            json_file_fail(reader->file, item_in(reader, SLOT_ENVIRONMENT, i),
                           "a variable is written as \"NAME=value\"");
        }
    }
    reader->row->environment = array_of(reader, variables);
}

static bool mentions(const char *const *words, const char *placeholder) {
    while (words && *words && !strstr(*words, placeholder)) {
        words++;
    }
    return words && *words;
}

static void check_is_whole(const LanguageReader *reader, Text key) {
    const Language *row = reader->row;
    if (!row->extensions || !row->run) {
        json_file_fail(reader->file, key, "%s needs \"%s\" with at least one string, as in %s",
                       row->name, row->extensions ? "run" : "extensions", EXAMPLE);
    } else if (!row->build && !mentions(row->run, "{source") && !mentions(row->run, "{built}")) {
        json_file_fail(reader->file, reader->members[SLOT_RUN].value,
                       "this never runs the solver: put \"{source}\" where its file goes");
    }
}

static void read_language(LanguageReader *reader, Text key, Text value) {
    const JsonFile *file = reader->file;
    Language *row = reader->row = ARENA_NEW(file->arena, Language);
    row->name = read_name(reader, key);
    row->definition = text_copy(file->arena, value);
    memset(reader->members, 0, sizeof reader->members);
    JsonKeyTable table = {.keys = language_keys, .count = COUNT_OF(language_keys)};
    if (!json_file_expect(file, value, JSON_OBJECT, row->name, "an object, such as " EXAMPLE) ||
        !json_file_members(file, value, &table, reader->members)) {
        return;
    }
    read_extensions(reader);
    row->build = read_command(reader, SLOT_BUILD);
    row->run = read_command(reader, SLOT_RUN);
    read_environment(reader);
    row->self_test = string_in(reader, SLOT_SELF_TEST);
    row->line_comment = string_in(reader, SLOT_LINE_COMMENT);
    row->import_keyword = words_in(reader, SLOT_IMPORT_WORDS);
    row->input_words = words_in(reader, SLOT_INPUT_WORDS);
    row->out_of_memory = array_of(reader, strings_in(reader, SLOT_OUT_OF_MEMORY));
    check_is_whole(reader, key);
    if (row->extensions && json_file_is_sound(file)) {
        row->staged_name = string_printf(file->arena, "judge_solver%s", row->extensions[0]);
        LIST_PUSH(file->arena, &reader->rows, row);
    }
}

static LanguageRows read_languages(const JsonFile *file, Text value, const char *root) {
    LanguageReader reader = {file, root, .rows = {0}};
    Text rest = json_inside(value);
    for (Text key, member; json_file_is_sound(file) && json_take_member(&rest, &key, &member);) {
        if (reader.rows.count == MOST_ADDED_LANGUAGES) {
            json_file_fail(file, key, "a suite may add at most %d languages", MOST_ADDED_LANGUAGES);
        }
        read_language(&reader, key, member);
    }
    return reader.rows;
}

/* Records may point at a row for as long as the process runs, so rows are never freed. --watch
 * reads the file again and again, and only a changed key makes new ones. */
static LanguageRows lasting_rows(const JsonFile *file, Text value, const char *root) {
    static Arena arena;
    static const char *last_key;
    static LanguageRows rows;
    const char *key = string_printf(file->arena, "%s %.*s", root, TEXT_FORMAT(value));
    if (!text_is(text_of(last_key), key)) {
        JsonFile lasting = *file;
        lasting.arena = &arena;
        last_key = string_copy(&arena, key);
        rows = read_languages(&lasting, value, root);
    }
    return rows;
}

void suite_languages_define(const JsonFile *file, Text value, const char *root) {
    if (value.size && json_kind(value) == JSON_ARRAY) {
        json_file_fail(file, value,
                       "here, \"languages\" defines new ones, as in {\"perl\": %s}; to allow only "
                       "some in every problem, put this array inside \"defaults\": {...}",
                       EXAMPLE);
    }
    if (!json_file_expect(file, value, JSON_OBJECT, "languages",
                          "an object, such as {\"perl\": " EXAMPLE "}")) {
        return;
    }
    read_languages(file, value, root);
    if (json_file_is_sound(file)) {
        LanguageRows rows = lasting_rows(file, value, root);
        languages_set_added(&rows);
    }
}

#include "suite/case_setup.h"

#include <limits.h>
#include <nettle/base64.h>
#include <string.h>

#include "base/path.h"
#include "base/unicode.h"
#include "suite/case_overrides.h"
#include "value/json.h"
#include "value/number.h"

/* These limits leave most of a command line, and of the working directory's space, to the solver.
 */
enum {
    ARGV_LIMIT_KB = 64,
    MOST_FILES = 1000,
    FILES_LIMIT_MB = 32,
    MOST_NAME_STEPS = 8,
    LARGEST_EXIT_CODE = 255,
};

/* An argument or a file's content may also be written as a number. */
static Text read_text(const JsonFile *file, Text value, const char *what) {
    if (json_kind(value) == JSON_NUMBER) {
        return text_of(text_copy(file->arena, value));
    }
    bool is_string = json_file_expect(file, value, JSON_STRING, what, "a string");
    return is_string ? json_decode_string(file->arena, value) : text_of("");
}

static Strings read_argv(const JsonFile *file, Text value) {
    Strings argv = {0};
    size_t bytes = 0;
    Texts items = json_file_items(
        file, value, "argv", "an array with a string for each argument, as in [\"-n\", \"3\"]");
    FOR_EACH(item, &items) {
        const char *place = string_printf(file->arena, "argv[%zu]", argv.count);
        Text argument = read_text(file, *item, place);
        bytes += argument.size + 1;
        if (strlen(argument.data) < argument.size) {
            json_file_refuse(file, *item, place, "a string without \\u0000");
        } else if (bytes > ARGV_LIMIT_KB << 10) {
            json_file_fail(file, *item,
                           "the arguments pass %d KB here: give so much as input or in \"files\"",
                           ARGV_LIMIT_KB);
        }
        LIST_PUSH(file->arena, &argv, argument.data);
    }
    return argv;
}

/* Returns why the name cannot be a file in the working directory, or NULL. `normal` is the name
 * after path_normal. */
static const char *fault_of_name(Text name, const char *normal) {
    if (name.size == 0 || strlen(name.data) < name.size || text_ends_with(name, "/")) {
        return "this is no name for a file";
    }
    if (text_starts_with(name, "/")) {
        return "a file lies in the program's working directory, so its name cannot start with /";
    }
    size_t steps = 0;
    for (Text step; text_split(&name, '/', &step);) {
        if (text_is(step, "..")) {
            return "a file lies in the program's working directory, so its name cannot have ..";
        }
        if (step.size > NAME_MAX || ++steps > MOST_NAME_STEPS) {
            return "this name is too long: it may have 8 parts of 255 bytes each";
        }
    }
    bool is_taken = strcmp(normal, ".") == 0 || path_below(ARGUMENTS_FILE, normal);
    return is_taken ? "this name is taken: choose another" : NULL;
}

static Text read_content(const JsonFile *file, Text value, const char *what) {
    if (json_kind(value) != JSON_OBJECT) {
        return read_text(file, value, what);
    }
    SCOPED_ARENA(scratch);
    Text string = json_member(value, "base64");
    if (json_count(value) == 1 && text_starts_with(string, "\"")) {
        Text encoded = json_decode_string(&scratch, string);
        size_t size = BASE64_DECODE_LENGTH(encoded.size);
        char *decoded = arena_alloc(file->arena, size + 1);
        struct base64_decode_ctx state;
        base64_decode_init(&state);
        if (base64_decode_update(&state, &size, (uint8_t *)decoded, encoded.size, encoded.data) &&
            base64_decode_final(&state)) {
            return (Text){decoded, size};
        }
    }
    json_file_refuse(file, value, what, "a string, or {\"base64\": \"...\"} with valid Base64");
    return (Text){0};
}

static int compare_names(const void *a, const void *b) {
    return compare_lexicographically(((const NamedFile *)a)->name, ((const NamedFile *)b)->name);
}

static NamedFiles read_files(const JsonFile *file, Text object, const char *what) {
    NamedFiles files = {0};
    size_t bytes = 0;
    if (!json_file_expect(file, object, JSON_OBJECT, what,
                          "an object of names and contents, as in {\"data.txt\": \"3 4\"}")) {
        return files;
    }
    for (Text rest = json_inside(object), key, value; json_take_member(&rest, &key, &value);) {
        Text name = json_decode_string(file->arena, key);
        NamedFile named = {.name = path_normal(file->arena, name.data)};
        const char *fault = fault_of_name(name, named.name);
        if (fault) {
            json_file_fail(file, key, "%s", fault);
        }
        named.content = read_content(file, value, json_key_shown(file->arena, key));
        LIST_PUSH(file->arena, &files, named);
        bytes += named.content.size;
        if (files.count > MOST_FILES || bytes > (size_t)FILES_LIMIT_MB << 20) {
            json_file_fail(file, key, "a case may have at most %d files, of %d MB in all",
                           MOST_FILES, FILES_LIMIT_MB);
        }
    }
    LIST_SORT(&files, compare_names);
    for (size_t i = 1; i < files.count; i++) {
        const char *below = path_below(files.items[i - 1].name, files.items[i].name);
        if (below) {
            json_file_fail(file, object, "\"%s\" is %s", files.items[i - 1].name,
                           *below ? "both a file and a folder" : "given twice");
        }
    }
    return files;
}

static int read_exit_code(const JsonFile *file, Text value) {
    int64_t code = 0;
    if (value.size && (json_kind(value) != JSON_NUMBER || !number_to_integer(value, &code) ||
                       code < 0 || code > LARGEST_EXIT_CODE)) {
        json_file_refuse(file, value, "exit_code", "a whole number from 0 to 255");
    }
    return (int)code;
}

const CaseSetup *case_setup_read(const JsonFile *file, Text argv, Text files, Text expected_files,
                                 Text exit_code) {
    CaseSetup setup = {.argv = read_argv(file, argv)};
    setup.files = read_files(file, files, "files");
    setup.expected_files = read_files(file, expected_files, "expected_files");
    setup.exit_code = read_exit_code(file, exit_code);
    if (!setup.argv.count && !setup.files.count && !setup.expected_files.count &&
        !setup.exit_code) {
        return NULL;
    }
    return memcpy(ARENA_NEW(file->arena, CaseSetup), &setup, sizeof setup);
}

static void add_content(Buffer *json, Text content) {
    if (utf8_is_valid(content)) {
        json_add_string(json, content);
        return;
    }
    SCOPED_ARENA(scratch);
    char *encoded = arena_alloc(&scratch, BASE64_ENCODE_RAW_LENGTH(content.size) + 1);
    base64_encode_raw(encoded, content.size, (const uint8_t *)content.data);
    buffer_printf(json, "{\"base64\": \"%s\"}", encoded);
}

static void add_files(Buffer *json, const char *key, const NamedFiles *files,
                      const char *separator) {
    if (files->count == 0) {
        return;
    }
    buffer_printf(json, "%s\"%s\": {", separator, key);
    FOR_EACH(named, files) {
        buffer_add_string(json, named == files->items ? "" : ", ");
        json_add_string(json, text_of(named->name));
        buffer_add_string(json, ": ");
        add_content(json, named->content);
    }
    buffer_add_char(json, '}');
}

void case_setup_add_json(Buffer *json, const CaseSetup *setup, const char *separator) {
    if (setup->argv.count) {
        buffer_printf(json, "%s\"argv\": ", separator);
        json_add_strings(json, &setup->argv);
    }
    add_files(json, "files", &setup->files, separator);
    add_files(json, "expected_files", &setup->expected_files, separator);
    if (setup->exit_code) {
        buffer_printf(json, "%s\"exit_code\": %d", separator, setup->exit_code);
    }
}

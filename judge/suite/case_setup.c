#include "suite/case_setup.h"

#include <limits.h>
#include <nettle/base64.h>
#include <stdlib.h>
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
static bool read_text(const JsonFile *file, Text value, const char *what, Text *text) {
    if (json_kind(value) == JSON_NUMBER) {
        *text = text_of(text_copy(file->arena, value));
        return true;
    }
    if (json_kind(value) != JSON_STRING) {
        return json_file_refuse(file, value, what, "a string");
    }
    *text = json_decode_string(file->arena, value);
    return true;
}

static bool read_argv(const JsonFile *file, Text value, CaseSetup *setup) {
    if (json_kind(value) != JSON_ARRAY) {
        return json_file_refuse(file, value, "argv",
                                "an array with a string for each argument, as in [\"-n\", \"3\"]");
    }
    size_t bytes = 0;
    Text rest = json_inside(value);
    for (Text item; json_take_value(&rest, &item);) {
        const char *place = string_printf(file->arena, "argv[%zu]", setup->argv.count);
        Text argument = text_of("");
        if (!read_text(file, item, place, &argument)) {
            return false;
        }
        if (strlen(argument.data) < argument.size) {
            return json_file_refuse(file, item, place, "a string without \\u0000");
        }
        bytes += argument.size + 1;
        if (bytes > ARGV_LIMIT_KB << 10) {
            return json_file_fail(
                file, item, "the arguments pass %d KB here: give so much as input or in \"files\"",
                ARGV_LIMIT_KB);
        }
        LIST_PUSH(file->arena, &setup->argv, argument.data);
    }
    return true;
}

/* Returns why the name cannot be a file in the working directory, or NULL. */
static const char *fault_of_name(Text name) {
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
    return NULL;
}

static bool read_base64(const JsonFile *file, JsonMember member, Text *bytes) {
    SCOPED_ARENA(scratch);
    Text value = json_member(member.value, "base64");
    if (json_count(member.value) == 1 && text_starts_with(value, "\"")) {
        Text encoded = json_decode_string(&scratch, value);
        char *decoded = arena_alloc(file->arena, BASE64_DECODE_LENGTH(encoded.size) + 1);
        struct base64_decode_ctx state;
        base64_decode_init(&state);
        *bytes = (Text){decoded, BASE64_DECODE_LENGTH(encoded.size)};
        if (base64_decode_update(&state, &bytes->size, (uint8_t *)decoded, encoded.size,
                                 encoded.data) &&
            base64_decode_final(&state)) {
            return true;
        }
    }
    return json_file_refuse(file, member.value, json_key_shown(file->arena, member.key),
                            "a string, or {\"base64\": \"...\"} with valid Base64");
}

static bool read_file(const JsonFile *file, JsonMember member, NamedFile *named) {
    Text name = json_decode_string(file->arena, member.key);
    const char *fault = fault_of_name(name);
    named->name = path_normal(file->arena, name.data);
    if (!fault && (strcmp(named->name, ".") == 0 || path_below(ARGUMENTS_FILE, named->name))) {
        fault = "this name is taken: choose another";
    }
    if (fault) {
        return json_file_fail(file, member.key, "%s", fault);
    }
    if (json_kind(member.value) == JSON_OBJECT) {
        return read_base64(file, member, &named->content);
    }
    return read_text(file, member.value, json_key_shown(file->arena, member.key), &named->content);
}

static int compare_names(const void *a, const void *b) {
    return compare_lexicographically(((const NamedFile *)a)->name, ((const NamedFile *)b)->name);
}

static bool check_no_clash(const JsonFile *file, Text value, NamedFiles *files) {
    LIST_SORT(files, compare_names);
    for (size_t i = 1; i < files->count; i++) {
        const char *name = files->items[i - 1].name;
        const char *rest = path_below(name, files->items[i].name);
        if (rest) {
            return json_file_fail(file, value, "\"%s\" is %s", name,
                                  *rest ? "both a file and a folder" : "given twice");
        }
    }
    return true;
}

static bool read_files(const JsonFile *file, Text value, CaseSetup *setup) {
    if (json_kind(value) != JSON_OBJECT) {
        return json_file_refuse(file, value, "files",
                                "an object of names and contents, as in {\"data.txt\": \"3 4\"}");
    }
    size_t bytes = 0;
    Text rest = json_inside(value);
    for (JsonMember member; json_take_member(&rest, &member.key, &member.value);) {
        NamedFile named = {0};
        if (!read_file(file, member, &named)) {
            return false;
        }
        LIST_PUSH(file->arena, &setup->files, named);
        bytes += named.content.size;
        if (setup->files.count > MOST_FILES || bytes > (size_t)FILES_LIMIT_MB << 20) {
            return json_file_fail(file, member.key,
                                  "a case may have at most %d files, of %d MB in all", MOST_FILES,
                                  FILES_LIMIT_MB);
        }
    }
    return check_no_clash(file, value, &setup->files);
}

static bool read_exit_code(const JsonFile *file, Text value, CaseSetup *setup) {
    int64_t code = 0;
    if (json_kind(value) != JSON_NUMBER || !number_to_integer(value, &code) || code < 0 ||
        code > LARGEST_EXIT_CODE) {
        return json_file_refuse(file, value, "exit_code", "a whole number from 0 to 255");
    }
    setup->exit_code = (int)code;
    return true;
}

bool case_setup_read(const JsonFile *file, JsonMember argv, JsonMember files, JsonMember exit_code,
                     const CaseSetup **setup) {
    CaseSetup read = {0};
    if ((json_member_is_set(argv) && !read_argv(file, argv.value, &read)) ||
        (json_member_is_set(files) && !read_files(file, files.value, &read)) ||
        (json_member_is_set(exit_code) && !read_exit_code(file, exit_code.value, &read))) {
        return false;
    }
    if (read.argv.count || read.files.count || read.exit_code) {
        CaseSetup *kept = ARENA_NEW(file->arena, CaseSetup);
        *kept = read;
        *setup = kept;
    }
    return true;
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

void case_setup_add_json(Buffer *json, const CaseSetup *setup, const char *separator) {
    buffer_printf(json, "%s\"argv\": [", separator);
    FOR_EACH(argument, &setup->argv) {
        buffer_add_string(json, argument == setup->argv.items ? "" : ", ");
        json_add_string(json, text_of(*argument));
    }
    buffer_printf(json, "]%s\"files\": {", separator);
    FOR_EACH(named, &setup->files) {
        buffer_add_string(json, named == setup->files.items ? "" : ", ");
        json_add_string(json, text_of(named->name));
        buffer_add_string(json, ": ");
        add_content(json, named->content);
    }
    buffer_add_char(json, '}');
}

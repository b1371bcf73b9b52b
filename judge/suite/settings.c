#include "suite/settings.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "base/path.h"
#include "suite/case_overrides.h"
#include "suite/layout.h"
#include "suite/libraries.h"
#include "suite/signature_key.h"
#include "value/json.h"
#include "value/number.h"

enum {
    DEFAULT_TIME_LIMIT_MS = 2000,
    DEFAULT_MEMORY_LIMIT_MB = 256,
    DEFAULT_OUTPUT_LIMIT_MB = 64,
};

typedef struct GivenSetting GivenSetting;

/* A key of problem.json, and how to read it. */
typedef struct SettingKey {
    const char *name;
    void (*read)(const GivenSetting *setting);
    size_t offset;     /* of its field in Problem, for the readers that several keys share */
    const char *words; /* a limit's unit, or the names of a choice's values between spaces */
    int number;        /* a limit's largest value, or the value of a choice's first name */
} SettingKey;

/* One key's value on its way into a problem. */
struct GivenSetting {
    JsonFile file;
    const SettingKey *key;
    Text value;
    Problem *problem;
    const Suite *suite;
    Strings folders; /* where in the suite a tool's path may start; none while only defaults are
                        checked */
};

static void *field_of(const GivenSetting *setting) {
    return (char *)setting->problem + setting->key->offset;
}

static void refuse(const GivenSetting *setting, const char *wanted) {
    json_file_refuse(&setting->file, setting->value, setting->key->name, wanted);
}

static Texts items_of(const GivenSetting *setting, const char *wanted) {
    return json_file_items(&setting->file, setting->value, setting->key->name, wanted);
}

static bool flag_of(const GivenSetting *setting) {
    return json_file_flag(&setting->file, setting->value, setting->key->name);
}

static void read_flag(const GivenSetting *setting) {
    *(bool *)field_of(setting) = flag_of(setting);
}

static void read_string(const GivenSetting *setting) {
    const char **field = field_of(setting);
    *field = json_file_string(&setting->file, setting->value, setting->key->name);
}

static void read_strings(const GivenSetting *setting) {
    Strings *field = field_of(setting);
    *field = json_file_strings(&setting->file, setting->value, setting->key->name);
}

static int choose(const GivenSetting *setting) {
    return json_file_choice(&setting->file, setting->value, setting->key->name,
                            setting->key->words);
}

/* The field is an enum, whose values are in the order of the key's names for them. */
static void read_choice(const GivenSetting *setting) {
    *(int *)field_of(setting) = setting->key->number + choose(setting);
}

static void read_limit(const GivenSetting *setting) {
    const SettingKey *key = setting->key;
    int64_t number = 0;
    if (json_kind(setting->value) != JSON_NUMBER || !number_to_integer(setting->value, &number) ||
        number < 1 || number > key->number) {
        refuse(setting, string_printf(setting->file.arena, "a whole number of %s from 1 to %d",
                                      key->words, key->number));
    }
    *(int *)field_of(setting) = (int)number;
}

/* Looks for the file whose path is `written`, which is the string `value`. The result has a NULL
 * path if the file is missing, and while the defaults alone are checked. */
static SourceFile find_file(const GivenSetting *setting, Text value, const char *written,
                            const char *what, bool (*exists)(const char *path)) {
    Arena *arena = setting->file.arena;
    FOR_EACH(folder, &setting->folders) {
        const char *name = path_normal(arena, path_join(arena, *folder, written));
        const char *path = path_join(arena, setting->suite->root, name);
        if (exists(path)) {
            return (SourceFile){path, name, .language = language_of_file(written)};
        }
    }
    if (setting->folders.count) {
        json_file_fail(
            &setting->file, value,
            "the %s is missing: there is no file %s (the path starts at the problem's folder)",
            what, path_join(arena, setting->folders.items[0], written));
    }
    return (SourceFile){0};
}

static void read_tool(const GivenSetting *setting) {
    const char *key = setting->key->name;
    const char *written = json_file_string(&setting->file, setting->value, key);
    if (!language_of_file(written)) {
        json_file_fail(
            &setting->file, setting->value,
            "the %s must be a source file, which judge builds: its name must end in one of %s", key,
            layout_extensions(setting->file.arena));
    }
    SourceFile *tool = field_of(setting);
    *tool = find_file(setting, setting->value, written, key, path_is_file);
}

static void read_title(const GivenSetting *setting) {
    if (!text_is(setting->value, "\"\"")) {
        read_string(setting);
    }
}

/* --signature is read first, and replaces the key. */
static void read_signature(const GivenSetting *setting) {
    if (setting->problem->signatures.count == 0) {
        signature_key_read(&setting->file, setting->value, setting->problem);
    }
}

static void read_answer(const GivenSetting *setting) {
    answer_key_read(&setting->file, setting->value, setting->problem);
}

static void read_order(const GivenSetting *setting) {
    static const Order orders[] = {ORDER_EXACT, ORDER_ANY, ORDER_ANY_DEEP, ORDER_EXACT, ORDER_ANY};
    int chosen = choose(setting);
    setting->problem->comparison.is_order_unstated = chosen > ORDER_ANY_DEEP;
    setting->problem->comparison.order = orders[chosen];
}

static void read_tolerance(const GivenSetting *setting) {
    Comparison *comparison = &setting->problem->comparison;
    bool is_number = json_kind(setting->value) == JSON_NUMBER;
    comparison->has_tolerance = true;
    comparison->tolerance = is_number ? number_to_double(setting->value) : -1;
    if (comparison->tolerance < 0 || !isfinite(comparison->tolerance)) {
        refuse(setting, "a number that is 0 or more, such as 1e-6");
    }
}

static void read_relative_error(const GivenSetting *setting) {
    setting->problem->comparison.is_tolerance_absolute = !flag_of(setting);
}

static void read_ignore_case(const GivenSetting *setting) {
    /* These are in the order of the enum LetterCase. */
    static const char *const values[] = {"false", "true", "\"ascii\""};
    const char *const *found = ROW_FIND(value, values, text_is(setting->value, *value));
    if (found) {
        setting->problem->comparison.ignore_case = (LetterCase)(found - values);
    } else {
        refuse(setting, "true or false, or \"ascii\"");
    }
}

static void read_strict(const GivenSetting *setting) {
    setting->problem->strict = flag_of(setting) ? STRICT_ON : STRICT_OFF;
}

/* Returns NULL, with an error, if no language has that name. */
static const Language *read_language(const JsonFile *file, Text name) {
    bool is_string = json_kind(name) == JSON_STRING;
    const Language *language =
        is_string ? language_named(json_decode_string(file->arena, name)) : NULL;
    if (!language) {
        Strings names = language_names(file->arena);
        json_file_fail(file, name, "there is no such language: the languages are %s",
                       strings_join(file->arena, &names, ", "));
    }
    return language;
}

static void read_languages(const GivenSetting *setting) {
    const JsonFile *file = &setting->file;
    Texts names =
        items_of(setting, "an array of the languages allowed, such as [\"c\", \"python\"]");
    FOR_EACH(name, &names) {
        const Language *language = read_language(file, *name);
        if (language) {
            strings_add_once(file->arena, &setting->problem->languages, language->name);
        }
    }
    if (names.count == 0) {
        json_file_fail(file, setting->value,
                       "this allows no language: name some, or remove the key");
    }
}

static void add_support_file(const JsonFile *file, Text written, SupportFile given,
                             SupportFiles *support) {
    if (LIST_ANY(earlier, support, strcmp(earlier->name, given.name) == 0)) {
        json_file_fail(file, written, "there would be two files named %s: remove or rename one",
                       given.name);
    } else if (support->count == LOCAL_FILE_LIMIT) {
        json_file_fail(file, written, "a problem may have at most %d support files",
                       LOCAL_FILE_LIMIT);
    } else {
        LIST_PUSH(file->arena, support, given);
    }
}

/* Adds the file at `path`, or the source files below it if it is a folder. `written` is its string
 * in the settings. */
static void add_support(const JsonFile *file, Text written, const char *path,
                        SupportFiles *support) {
    Arena *arena = file->arena;
    if (path_is_folder(path)) {
        Strings names = layout_sources_below(arena, path);
        FOR_EACH(name, &names) {
            SupportFile given = {path_join(arena, path_name(path), *name),
                                 path_join(arena, path, *name)};
            add_support_file(file, written, given, support);
        }
        if (names.count == 0) {
            json_file_fail(file, written, "this folder has no source files");
        }
    } else if (layout_is_source(path)) {
        add_support_file(file, written, (SupportFile){path_name(path), path}, support);
    } else {
        json_file_fail(file, written,
                       "a support file must be a source file or a header; to give a program data, "
                       "put it in its cases' \"files\"");
    }
}

/* Reads a path or an array of them. The key's `words` are an example. */
static void read_sources(const GivenSetting *setting) {
    const JsonFile *file = &setting->file;
    const char *key = setting->key->name;
    Text value = setting->value;
    Texts items =
        json_kind(value) == JSON_STRING
            ? (Texts){&value, 1}
            : items_of(setting, string_printf(file->arena, "an array of paths, such as [\"%s\"]",
                                              setting->key->words));
    FOR_EACH(item, &items) {
        const char *written = json_file_string(file, *item, key);
        const char *what = string_printf(file->arena, "%s file", key);
        const char *path = find_file(setting, *item, written, what, path_exists).path;
        if (path && json_file_is_sound(file)) {
            add_support(file, *item, path, field_of(setting));
        }
    }
}

static void read_tests(const GivenSetting *setting) {
    read_sources(setting);
    const Problem *problem = setting->problem;
    FOR_EACH(given, (const SupportFiles *)field_of(setting)) {
        const Language *language = language_of_file(given->name);
        if (!language || !language->runs_tests) {
            json_file_fail(&setting->file, setting->value,
                           "%s is no Python file, and tests are for pytest or unittest",
                           given->name);
        } else if (LIST_ANY(other, &problem->tests,
                            other != given && !strcmp(other->name, given->name))) {
            json_file_fail(&setting->file, setting->value,
                           "%s is also the name of a file in \"tests\": remove or rename one",
                           given->name);
        }
    }
}

static void read_file_stem(const GivenSetting *setting) {
    const char *name = json_file_string(&setting->file, setting->value, setting->key->name);
    if (strchr(name, '/') || *name == '.') {
        refuse(setting, "a file's name without its folder, such as \"hw1\"");
    }
    setting->problem->file = language_of_file(name) ? path_stem(setting->file.arena, name) : name;
}

/* Unlike a tool's, even a problem's own path may start at the suite's root. */
static void read_libraries(const GivenSetting *setting) {
    Arena *arena = setting->file.arena;
    Strings folders = {0};
    if (setting->folders.count) {
        STRINGS_ADD(arena, &folders, setting->folders.items[0], ".");
    }
    setting->problem->library_keys =
        libraries_read_key(&setting->file, setting->value, setting->suite, &folders);
}

static void read_compile(const GivenSetting *setting) {
    const JsonFile *file = &setting->file;
    if (json_kind(setting->value) != JSON_OBJECT) {
        refuse(setting, "an object of flags by language, such as {\"c\": [\"-std=c99\"]}");
        return;
    }
    Text rest = json_inside(setting->value);
    for (Text key, flags; json_take_member(&rest, &key, &flags);) {
        const Language *language = read_language(file, key);
        if (LIST_ANY(earlier, &setting->problem->compile, earlier->language == language)) {
            json_file_fail(file, key, "\"%s\" is given twice: put all its flags in one array",
                           language->name);
        } else if (language) {
            LIST_PUSH(file->arena, &setting->problem->compile,
                      {language, json_file_strings(file, flags, language->name)});
        }
    }
}

/* The key's `words` are an example of a line. */
static void read_lines(const GivenSetting *setting) {
    const JsonFile *file = &setting->file;
    Texts lines =
        items_of(setting, string_printf(file->arena, "an array of lines, such as [\"%s\"]",
                                        setting->key->words));
    FOR_EACH(line, &lines) {
        LIST_PUSH(file->arena, (WrittenLines *)field_of(setting),
                  {json_file_string(file, *line, setting->key->name), file->document, *line});
    }
}

static void read_format(const GivenSetting *setting) {
    read_lines(setting);
    const Problem *problem = setting->problem;
    if (problem->signatures.count) {
        json_file_fail(
            &setting->file, setting->value,
            "a format is for a program, and a \"signature\" is for a function: remove one");
    } else if (problem->case_format.count && !problem->input_format.count &&
               setting->folders.count) {
        json_file_fail(&setting->file, setting->value,
                       "\"case_format\" needs an \"input_format\", such as [\"T\", \"case_1\", "
                       "\"...\", \"case_T\"]");
    }
}

static void read_groups(const GivenSetting *setting) {
    scheme_read_groups(&setting->file, setting->value, &setting->problem->scheme);
}

static void read_points(const GivenSetting *setting) {
    scheme_read_points(&setting->file, setting->value, &setting->problem->scheme);
}

static void read_case_order(const GivenSetting *setting) {
    setting->problem->has_lexicographic_cases = choose(setting) == 1;
}

static void read_case_overrides(const GivenSetting *setting) {
    case_overrides_read(&setting->file, setting->value, setting->problem);
}

#define FIELD(name) .offset = offsetof(Problem, name)

/* The keys are read in this order, whatever their order in the file. */
static const SettingKey setting_keys[] = {
    {"title", read_title, FIELD(title)},
    {"file", .read = read_file_stem},
    {"task_id", read_string, FIELD(task_id)},
    {"prompt", read_string, FIELD(prompt)},
    {"signature", .read = read_signature},
    {"answer", .read = read_answer},
    {"order", read_order, .words = "exact any any-deep unstated unstated-inner"},
    {"tolerance", .read = read_tolerance},
    {"relative_error", .read = read_relative_error},
    {"exact_integers", read_flag, FIELD(comparison.has_exact_integers)},
    {"whitespace", read_choice, FIELD(comparison.whitespace), "lines tokens exact",
     WHITESPACE_LINES},
    {"ignore_case", .read = read_ignore_case},
    {"match", read_choice, FIELD(comparison.match), "whole ending numbers", MATCH_WHOLE},
    {"several_answers", read_flag, FIELD(has_several_answers)},
    {"strict", .read = read_strict},
    {"unsupported", read_string, FIELD(unsupported)},
    {"time_limit_ms", read_limit, FIELD(time_limit_ms), "milliseconds", LARGEST_TIME_LIMIT_MS},
    {"memory_limit_mb", read_limit, FIELD(memory_limit_mb), "megabytes", LARGEST_MEMORY_LIMIT_MB},
    {"output_limit_mb", read_limit, FIELD(output_limit_mb), "megabytes", LARGEST_OUTPUT_LIMIT_MB},
    {"mode", read_choice, FIELD(mode), "function program", MODE_FUNCTION},
    {"compile", .read = read_compile},
    {"languages", .read = read_languages},
    {"forbid", read_strings, FIELD(forbidden_names)},
    {"forbid_leaks", read_flag, FIELD(forbids_leaks)},
    {"support", read_sources, FIELD(support), "tools/main.c"},
    {"starter", read_sources, FIELD(starters), "tools/hw1.py"},
    {"tests", read_tests, FIELD(tests), "tools/test_hw1.py"},
    {"hidden_tests", read_tests, FIELD(hidden_tests), "tools/test_hidden.py"},
    {"checker", read_tool, FIELD(checker)},
    {"interactor", read_tool, FIELD(interactor)},
    {"protocol", read_choice, FIELD(protocol), "testlib kattis", PROTOCOL_TESTLIB},
    {"checker_args", read_strings, FIELD(checker_arguments)},
    {"checker_time_limit_ms", read_limit, FIELD(checker_time_limit_ms), "milliseconds",
     LARGEST_TIME_LIMIT_MS},
    {"first_failure_decides", read_flag, FIELD(first_failure_decides)},
    {"reference", read_tool, FIELD(reference)},
    {"constraints", read_lines, FIELD(constraints), "1 <= nums.length <= 10^5"},
    {"input_format", read_format, FIELD(input_format), "N\", \"a_1 ... a_N"},
    {"case_format", read_format, FIELD(case_format), "N\", \"a_1 ... a_N"},
    {"generator", read_tool, FIELD(generator)},
    {"validator", read_tool, FIELD(validator)},
    {"libraries", .read = read_libraries},
    {"groups", .read = read_groups},
    {"points", .read = read_points},
    {"case_order", read_case_order, .words = "natural lexicographic"},
    {"case_overrides", .read = read_case_overrides},
    {"comment", .read = NULL},
    {"url", .read = NULL},
    {"$schema", .read = NULL},
};

struct SettingsFile {
    const Document *document;
    JsonMember members[COUNT_OF(setting_keys)];
};

bool settings_has_key(Text key) {
    return ROW_FIND(row, setting_keys, text_is(json_inside(key), row->name)) != NULL;
}

static bool read_members(const JsonFile *file, Text object, SettingsFile *settings) {
    JsonKey keys[COUNT_OF(setting_keys) + 1];
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++) {
        keys[i] = (JsonKey){setting_keys[i].name, (int)i};
    }
    keys[COUNT_OF(setting_keys)] = (JsonKey){"format", JSON_SLOT_FORMAT};
    settings->document = file->document;
    return json_file_members(file, object, &(JsonKeyTable){keys, .count = COUNT_OF(keys)},
                             settings->members);
}

/* A key in `own` hides the same key in `defaults`, so null there undoes a default. */
static const SettingsFile *source_of_key(const SettingsFile *own, const SettingsFile *defaults,
                                         size_t key) {
    return own->members[key].key.size || !defaults ? own : defaults;
}

/* Reads every key into the problem. */
static bool apply_keys(const GivenSetting *start, const SettingsFile *own,
                       const SettingsFile *defaults) {
    for (size_t i = 0; i < COUNT_OF(setting_keys) && json_file_is_sound(&start->file); i++) {
        const SettingsFile *source = source_of_key(own, defaults, i);
        GivenSetting setting = *start;
        setting.file.document = source->document;
        setting.key = &setting_keys[i];
        setting.value = source->members[i].value;
        /* The last folder is the suite's root, where only a default's path may start. */
        setting.folders.count -= source == own && setting.folders.count > 1;
        if (setting.value.size && setting.key->read) {
            setting.key->read(&setting);
        }
    }
    return json_file_is_sound(&start->file);
}

const SettingsFile *settings_read_defaults(const JsonFile *file, Text object) {
    SettingsFile *defaults = ARENA_NEW(file->arena, SettingsFile);
    GivenSetting trial = {.file = *file, .problem = &(Problem){0}};
    if (json_file_expect(file, object, JSON_OBJECT, "defaults",
                         "an object with keys of problem.json") &&
        read_members(file, object, defaults)) {
        apply_keys(&trial, defaults, NULL);
    }
    return object.size ? defaults : NULL;
}

static void apply_overrides(const Overrides *overrides, Problem *problem) {
    problem->own = (Overrides){
        .time_limit_ms = problem->time_limit_ms,
        .memory_limit_mb = problem->memory_limit_mb,
        .mode = problem->mode,
    };
    if (overrides->time_limit_ms) {
        problem->time_limit_ms = overrides->time_limit_ms;
    }
    if (overrides->memory_limit_mb) {
        problem->memory_limit_mb = overrides->memory_limit_mb;
    }
    if (overrides->mode != MODE_GUESS) {
        problem->mode = overrides->mode;
    }
}

static bool read_problem_file(Arena *arena, const Suite *suite, const char *id,
                              SettingsFile *settings, Error *error) {
    const char *name = path_join(arena, layout_problem_folder(arena, id), PROBLEM_FILE);
    const char *path = path_join(arena, suite->root, name);
    JsonFile file;
    Text object;
    return path_is_absent(path) ||
           (json_file_read_object(arena, path, name, &file, &object, error) &&
            read_members(&file, object, settings));
}

bool settings_load(Arena *arena, const Suite *suite, const char *id, const Overrides *overrides,
                   Problem *problem, Error *error) {
    *problem = (Problem){
        .time_limit_ms = DEFAULT_TIME_LIMIT_MS,
        .memory_limit_mb = DEFAULT_MEMORY_LIMIT_MB,
        .output_limit_mb = DEFAULT_OUTPUT_LIMIT_MB,
        .scheme.points = DEFAULT_POINTS,
    };
    GivenSetting start = {json_file_of(arena, NULL, error), .problem = problem, .suite = suite};
    STRINGS_ADD(arena, &start.folders, id ? layout_problem_folder(arena, id) : NULL);
    STRINGS_ADD(arena, &start.folders, ".");
    SettingsFile own = {0};
    if ((id && !read_problem_file(arena, suite, id, &own, error)) ||
        (overrides->signature &&
         !signature_flag_read(arena, overrides->signature, problem, error)) ||
        !apply_keys(&start, &own, suite->defaults)) {
        return false;
    }
    apply_overrides(overrides, problem);
    return true;
}

Strings settings_tool_paths(Arena *arena, const Suite *suite, const char *id) {
    SCOPED_ARENA(scratch);
    Problem problem = settings_peek(&scratch, suite, id);
    Strings paths = {0};
    SupportFiles files = problem_judging_files(&scratch, &problem);
    LIST_ADD_ALL(&scratch, &files, &problem.starters);
    FOR_EACH(given, &files) {
        STRINGS_ADD(arena, &paths, path_real(arena, given->path));
    }
    const char *tools[] = {problem.checker.path, problem.interactor.path, problem.generator.path,
                           problem.validator.path};
    FOR_EACH_ROW(tool, tools) {
        STRINGS_ADD(arena, &paths, *tool ? path_real(arena, *tool) : NULL);
    }
    return paths;
}

Problem settings_peek(Arena *arena, const Suite *suite, const char *id) {
    Problem problem;
    bool is_loaded = suite->root && settings_load(arena, suite, id, &(Overrides){0}, &problem,
                                                  &(Error){.arena = arena});
    return is_loaded ? problem : (Problem){0};
}

NamedFiles settings_values(Arena *arena, const Suite *suite, const char *id) {
    SettingsFile own = {0};
    NamedFiles values = {0};
    read_problem_file(arena, suite, id, &own, &(Error){.arena = arena});
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++) {
        Text value = source_of_key(&own, suite->defaults, i)->members[i].value;
        if (value.size) {
            LIST_PUSH(arena, &values, {setting_keys[i].name, value});
        }
    }
    return values;
}

#include "suite/settings.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "base/path.h"
#include "suite/case_overrides.h"
#include "suite/layout.h"
#include "suite/signature_key.h"
#include "value/json.h"
#include "value/number.h"

enum {
    DEFAULT_TIME_LIMIT_MS = 2000,
    DEFAULT_MEMORY_LIMIT_MB = 256,
    DEFAULT_OUTPUT_LIMIT_MB = 64,
};

struct SettingsFile {
    const Document *document;
    JsonMember *members; /* one for each of setting_keys; NULL where there is no file */
};

typedef struct GivenSetting GivenSetting;

/* A key of problem.json, and how to read it. */
typedef struct SettingKey {
    const char *name;
    bool (*read)(const GivenSetting *setting);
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
    const Overrides *overrides;
    const Suite *suite; /* NULL while the defaults alone are checked */
    Strings folders;    /* where a tool's path may start, relative to the suite */
};

static void *field_of(const GivenSetting *setting) {
    return (char *)setting->problem + setting->key->offset;
}

static bool refuse(const GivenSetting *setting, const char *wanted) {
    return json_file_refuse(&setting->file, setting->value, setting->key->name, wanted);
}

static bool read_flag(const GivenSetting *setting) {
    return json_file_bool(&setting->file, setting->value, setting->key->name, field_of(setting));
}

static bool read_string(const GivenSetting *setting) {
    return json_file_string(&setting->file, setting->value, setting->key->name, field_of(setting));
}

static bool read_strings(const GivenSetting *setting) {
    return json_file_strings(&setting->file, setting->value, setting->key->name, field_of(setting));
}

static bool choose(const GivenSetting *setting, int *chosen) {
    return json_file_choice(&setting->file, setting->value, setting->key->name, setting->key->words,
                            chosen);
}

/* The field is an enum, whose values are in the order of the key's names for them. */
static bool read_choice(const GivenSetting *setting) {
    int *field = field_of(setting);
    bool is_read = choose(setting, field);
    *field += setting->key->number;
    return is_read;
}

static bool read_limit(const GivenSetting *setting) {
    const SettingKey *key = setting->key;
    int64_t number = 0;
    if (json_kind(setting->value) != JSON_NUMBER || !number_to_integer(setting->value, &number) ||
        number < 1 || number > key->number) {
        return refuse(setting,
                      string_printf(setting->file.arena, "a whole number of %s from 1 to %d",
                                    key->words, key->number));
    }
    *(int *)field_of(setting) = (int)number;
    return true;
}

static bool fail_tool(const GivenSetting *setting, const char *cause) {
    return json_file_fail(&setting->file, setting->value, "the %s %s", setting->key->name, cause);
}

static bool find_file(const GivenSetting *setting, const char *written,
                      bool (*exists)(const char *path), SourceFile *found) {
    Arena *arena = setting->file.arena;
    FOR_EACH(folder, &setting->folders) {
        found->name = path_normal(arena, path_join(arena, *folder, written));
        found->path = path_join(arena, setting->suite->root, found->name);
        if (exists(found->path)) {
            return true;
        }
    }
    return fail_tool(setting,
                     string_printf(arena,
                                   "is missing: there is no file %s (the path starts at the "
                                   "problem's folder)",
                                   path_join(arena, setting->folders.items[0], written)));
}

static bool read_tool(const GivenSetting *setting) {
    SourceFile *tool = field_of(setting);
    Arena *arena = setting->file.arena;
    const char *written = NULL;
    if (!json_file_string(&setting->file, setting->value, setting->key->name, &written)) {
        return false;
    }
    tool->language = language_of_file(written);
    if (!tool->language) {
        return fail_tool(setting,
                         string_printf(arena,
                                       "must be a source file, which judge builds: its name must "
                                       "end in one of %s",
                                       layout_extensions(arena)));
    }
    return !setting->suite || find_file(setting, written, path_is_file, tool);
}

static bool read_title(const GivenSetting *setting) {
    return text_is(setting->value, "\"\"") || read_string(setting);
}

static bool read_signature(const GivenSetting *setting) {
    return setting->overrides->signature ||
           signature_key_read(&setting->file, setting->value, setting->problem);
}

static bool read_answer(const GivenSetting *setting) {
    return answer_key_read(&setting->file, setting->value, setting->problem);
}

static bool read_order(const GivenSetting *setting) {

    static const Order orders[] = {ORDER_EXACT, ORDER_ANY, ORDER_ANY_DEEP, ORDER_EXACT, ORDER_ANY};
    int chosen = 0;
    if (!choose(setting, &chosen)) {
        return false;
    }
    Comparison *comparison = &setting->problem->comparison;
    comparison->is_order_unstated = chosen > ORDER_ANY_DEEP;
    comparison->order = orders[chosen];
    return true;
}

static bool read_tolerance(const GivenSetting *setting) {
    Comparison *comparison = &setting->problem->comparison;
    bool is_number = json_kind(setting->value) == JSON_NUMBER;
    comparison->has_tolerance = true;
    comparison->tolerance = is_number ? number_to_double(setting->value) : -1;
    return (comparison->tolerance >= 0 && isfinite(comparison->tolerance)) ||
           refuse(setting, "a number that is 0 or more, such as 1e-6");
}

static bool read_relative_error(const GivenSetting *setting) {
    bool is_allowed = true;
    bool is_read = json_file_bool(&setting->file, setting->value, setting->key->name, &is_allowed);
    setting->problem->comparison.is_tolerance_absolute = !is_allowed;
    return is_read;
}

static bool read_ignore_case(const GivenSetting *setting) {
    /* These are in the order of the enum LetterCase. */
    static const char *const values[] = {"false", "true", "\"ascii\""};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (text_is(setting->value, values[i])) {
            setting->problem->comparison.ignore_case = (LetterCase)i;
            return true;
        }
    }
    return refuse(setting, "true or false, or \"ascii\"");
}

static bool read_strict(const GivenSetting *setting) {
    bool is_strict = false;
    bool is_read = json_file_bool(&setting->file, setting->value, setting->key->name, &is_strict);
    setting->problem->strict = is_strict ? STRICT_ON : STRICT_OFF;
    return is_read;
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

static bool read_languages(const GivenSetting *setting) {
    if (json_kind(setting->value) != JSON_ARRAY) {
        return refuse(setting, "an array of the languages allowed, such as [\"c\", \"python\"]");
    }
    Strings *allowed = &setting->problem->languages;
    Text rest = json_inside(setting->value);
    for (Text name; json_take_value(&rest, &name);) {
        const Language *language = read_language(&setting->file, name);
        if (!language) {
            return false;
        }
        strings_add_once(setting->file.arena, allowed, language->name);
    }
    return allowed->count ||
           json_file_fail(&setting->file, setting->value,
                          "this allows no language: name some, or remove the key");
}

static bool add_support_file(const JsonFile *file, Text written, SupportFile given,
                             SupportFiles *support) {
    FOR_EACH(earlier, support) {
        if (strcmp(earlier->name, given.name) == 0) {
            return json_file_fail(file, written,
                                  "solvers would get two files named %s: remove or rename one",
                                  given.name);
        }
    }
    if (support->count == LOCAL_FILE_LIMIT) {
        return json_file_fail(file, written, "a problem may have at most %d support files",
                              LOCAL_FILE_LIMIT);
    }
    LIST_PUSH(file->arena, support, given);
    return true;
}

static bool add_support_folder(const JsonFile *file, Text written, const char *folder,
                               SupportFiles *support) {
    Arena *arena = file->arena;
    Strings names = layout_sources_below(arena, folder);
    FOR_EACH(name, &names) {
        SupportFile given = {
            .name = path_join(arena, path_name(folder), *name),
            .path = path_join(arena, folder, *name),
        };
        if (!add_support_file(file, written, given, support)) {
            return false;
        }
    }
    return names.count || json_file_fail(file, written, "this folder has no source files");
}

/* Adds the file at `path`, or the source files below it if it is a folder. `written` is its string
 * in the settings. */
static bool add_support(const JsonFile *file, Text written, const char *path,
                        SupportFiles *support) {
    if (path_is_folder(path)) {
        return add_support_folder(file, written, path, support);
    }
    if (!layout_is_source(path)) {
        return json_file_fail(file, written,
                              "a support file must be a source file or a header; to give a program "
                              "data, put it in its cases' \"files\"");
    }
    return add_support_file(file, written, (SupportFile){path_name(path), path}, support);
}

static bool read_support(const GivenSetting *setting) {
    if (json_kind(setting->value) != JSON_ARRAY) {
        return refuse(setting, "an array of paths, such as [\"tools/main.c\"]");
    }
    GivenSetting item = *setting;
    item.key = &(SettingKey){.name = "support file"};
    Text rest = json_inside(setting->value);
    while (json_take_value(&rest, &item.value)) {
        const char *written = NULL;
        SourceFile found = {0};
        if (!json_file_string(&item.file, item.value, setting->key->name, &written)) {
            return false;
        }
        if (setting->suite &&
            (!find_file(&item, written, path_exists, &found) ||
             !add_support(&item.file, item.value, found.path, &setting->problem->support))) {
            return false;
        }
    }
    return true;
}

static bool add_compile_flags(const JsonFile *file, JsonMember member, Problem *problem) {
    CompileFlags entry = {.language = read_language(file, member.key)};
    if (!entry.language) {
        return false;
    }
    FOR_EACH(earlier, &problem->compile) {
        if (earlier->language == entry.language) {
            return json_file_fail(file, member.key,
                                  "\"%s\" is given twice: put all its flags in one array",
                                  entry.language->name);
        }
    }
    if (!json_file_strings(file, member.value, entry.language->name, &entry.flags)) {
        return false;
    }
    LIST_PUSH(file->arena, &problem->compile, entry);
    return true;
}

static bool read_compile(const GivenSetting *setting) {
    if (json_kind(setting->value) != JSON_OBJECT) {
        return refuse(setting, "an object of flags by language, such as {\"c\": [\"-std=c99\"]}");
    }
    Text rest = json_inside(setting->value);
    for (JsonMember member; json_take_member(&rest, &member.key, &member.value);) {
        if (!add_compile_flags(&setting->file, member, setting->problem)) {
            return false;
        }
    }
    return true;
}

static bool read_constraints(const GivenSetting *setting) {
    if (json_kind(setting->value) != JSON_ARRAY) {
        return refuse(setting, "an array of lines, such as [\"1 <= nums.length <= 10^5\"]");
    }
    Text rest = json_inside(setting->value);
    for (Text span; json_take_value(&rest, &span);) {
        WrittenConstraint line = {.document = setting->file.document, .span = span};
        if (!json_file_string(&setting->file, span, setting->key->name, &line.text)) {
            return false;
        }
        LIST_PUSH(setting->file.arena, &setting->problem->constraints, line);
    }
    return true;
}

static bool read_groups(const GivenSetting *setting) {
    return scheme_read_groups(&setting->file, setting->value, &setting->problem->scheme);
}

static bool read_points(const GivenSetting *setting) {
    return scheme_read_points(&setting->file, setting->value, &setting->problem->scheme);
}

static bool read_case_order(const GivenSetting *setting) {

    int chosen = 0;
    bool is_read = choose(setting, &chosen);
    setting->problem->has_lexicographic_cases = chosen == 1;
    return is_read;
}

static bool read_case_overrides(const GivenSetting *setting) {
    return case_overrides_read(&setting->file, setting->value, setting->problem);
}

#define FIELD(name) .offset = offsetof(Problem, name)

/* The keys are read in this order, whatever their order in the file. */
static const SettingKey setting_keys[] = {
    {"title", read_title, FIELD(title)},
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
    {"support", .read = read_support},
    {"checker", read_tool, FIELD(checker)},
    {"interactor", read_tool, FIELD(interactor)},
    {"protocol", read_choice, FIELD(protocol), "testlib kattis", PROTOCOL_TESTLIB},
    {"checker_args", read_strings, FIELD(checker_arguments)},
    {"checker_time_limit_ms", read_limit, FIELD(checker_time_limit_ms), "milliseconds",
     LARGEST_TIME_LIMIT_MS},
    {"first_failure_decides", read_flag, FIELD(first_failure_decides)},
    {"reference", read_tool, FIELD(reference)},
    {"constraints", .read = read_constraints},
    {"generator", read_tool, FIELD(generator)},
    {"validator", read_tool, FIELD(validator)},
    {"groups", .read = read_groups},
    {"points", .read = read_points},
    {"case_order", read_case_order, .words = "natural lexicographic"},
    {"case_overrides", .read = read_case_overrides},
    {"comment", .read = NULL},
    {"url", .read = NULL},
    {"$schema", .read = NULL},
};

bool settings_has_key(Text key) {
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++) {
        if (text_is(json_inside(key), setting_keys[i].name)) {
            return true;
        }
    }
    return false;
}

static bool read_members(const JsonFile *file, Text object, SettingsFile *settings) {
    SCOPED_ARENA(scratch);
    LIST_OF(JsonKey) spellings = {0};
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++) {
        LIST_PUSH(&scratch, &spellings, (JsonKey){setting_keys[i].name, (int)i});
    }
    LIST_PUSH(&scratch, &spellings, (JsonKey){"format", JSON_SLOT_FORMAT});
    JsonKeyTable table = {.keys = spellings.items, .count = spellings.count};
    settings->document = file->document;
    settings->members = arena_alloc(file->arena, COUNT_OF(setting_keys) * sizeof(JsonMember));
    return json_file_members(file, object, &table, settings->members);
}

static JsonMember member_at(const SettingsFile *settings, size_t index) {
    return settings->members ? settings->members[index] : (JsonMember){0};
}

/* Reads every key into the problem. A key in `own` hides the same key in `defaults`, so null there
 * undoes a default. */
static bool apply_keys(const GivenSetting *start, const SettingsFile *own,
                       const SettingsFile *defaults) {
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++) {
        const SettingsFile *source = member_at(own, i).key.size || !defaults ? own : defaults;
        JsonMember member = member_at(source, i);
        GivenSetting setting = *start;
        setting.file.document = source->document;
        setting.key = &setting_keys[i];
        setting.value = member.value;
        /* The last folder is the suite's root, where only a default's path may start. */
        setting.folders.count -= source == own && setting.folders.count > 1;
        if (json_member_is_set(member) && setting.key->read && !setting.key->read(&setting)) {
            return false;
        }
    }
    return true;
}

bool settings_read_defaults(const JsonFile *file, Text object, const SettingsFile **defaults) {
    if (json_kind(object) != JSON_OBJECT) {
        return json_file_refuse(file, object, "defaults", "an object with keys of problem.json");
    }
    SettingsFile *settings = ARENA_NEW(file->arena, SettingsFile);
    *defaults = settings;
    GivenSetting trial = {.file = *file, .problem = &(Problem){0}, .overrides = &(Overrides){0}};
    return read_members(file, object, settings) && apply_keys(&trial, settings, NULL);
}

static bool read_problem_file(Arena *arena, const Suite *suite, const char *folder,
                              SettingsFile *settings, Error *error) {
    const char *name = path_join(arena, folder, PROBLEM_FILE);
    const char *path = path_join(arena, suite->root, name);
    if (path_is_absent(path)) {
        return true;
    }
    JsonFile file;
    Text object;
    return json_file_read_object(arena, path, name, &file, &object, error) &&
           read_members(&file, object, settings);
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

bool settings_load(Arena *arena, const Suite *suite, const char *id, const Overrides *overrides,
                   Problem *problem, Error *error) {
    *problem = (Problem){
        .time_limit_ms = DEFAULT_TIME_LIMIT_MS,
        .memory_limit_mb = DEFAULT_MEMORY_LIMIT_MB,
        .output_limit_mb = DEFAULT_OUTPUT_LIMIT_MB,
        .scheme.points = DEFAULT_POINTS,
    };
    GivenSetting start = {
        .file = {.arena = arena, .error = error},
        .problem = problem,
        .overrides = overrides,
        .suite = suite,
    };
    SettingsFile own = {0};
    if (id) {
        LIST_PUSH(arena, &start.folders, layout_problem_folder(arena, id));
        if (!read_problem_file(arena, suite, start.folders.items[0], &own, error)) {
            return false;
        }
    }
    LIST_PUSH(arena, &start.folders, ".");
    if (overrides->signature && !signature_flag_read(arena, overrides->signature, problem, error)) {
        return false;
    }
    if (!apply_keys(&start, &own, suite->defaults)) {
        return false;
    }
    apply_overrides(overrides, problem);
    return true;
}

Strings settings_tool_paths(Arena *arena, const Suite *suite, const char *id) {
    SCOPED_ARENA(scratch);
    Error ignored = {.arena = &scratch};
    Problem problem;
    Strings paths = {0};
    if (!settings_load(&scratch, suite, id, &(Overrides){0}, &problem, &ignored)) {
        return paths;
    }
    Strings tools = {0};
    FOR_EACH(given, &problem.support) {
        LIST_PUSH(&scratch, &tools, given->path);
    }
    const SourceFile *others[] = {&problem.checker, &problem.interactor, &problem.generator,
                                  &problem.validator};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        STRINGS_ADD(&scratch, &tools, others[i]->path);
    }
    FOR_EACH(tool, &tools) {
        const char *real = path_real(arena, *tool);
        if (real) {
            LIST_PUSH(arena, &paths, real);
        }
    }
    return paths;
}

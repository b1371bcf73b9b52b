#include "suite/settings.h"

#include <math.h>
#include <string.h>

#include "base/path.h"
#include "suite/layout.h"
#include "suite/signature_key.h"
#include "suite/suite_settings.h"
#include "suite/support.h"
#include "value/json.h"
#include "value/number.h"

enum {
    DEFAULT_TIME_LIMIT_MS = 2000,
    DEFAULT_MEMORY_LIMIT_MB = 256,
    DEFAULT_OUTPUT_LIMIT_MB = 64,
};

/* One key's value on its way into a problem. */
typedef struct Setting {
    JsonFile file;
    const char *key;
    Text value;
    Problem *problem;
    const Overrides *overrides;
    const Suite *suite; /* NULL while the defaults alone are checked */
    Strings folders;    /* where a tool's path may start, relative to the suite */
} Setting;

static bool refuse(const Setting *setting, const char *wanted) {
    return json_file_refuse(&setting->file, setting->value, setting->key, wanted);
}

static bool read_choice(const Setting *setting, const char *const *names, int *chosen) {
    return json_file_choice(&setting->file, setting->value, setting->key, names, chosen);
}

static bool read_limit(const Setting *setting, int largest, const char *unit, int *limit) {
    int64_t number = 0;
    if (json_kind(setting->value) != JSON_NUMBER || !number_to_integer(setting->value, &number) ||
        number < 1 || number > largest) {
        return refuse(setting, string_printf(setting->file.arena,
                                             "a whole number of %s from 1 to %d", unit, largest));
    }
    *limit = (int)number;
    return true;
}

static bool fail_tool(const Setting *setting, const char *cause) {
    return error_at(setting->file.error, setting->file.document, setting->value, "the %s %s",
                    setting->key, cause);
}

static bool find_file(const Setting *setting, const char *written, bool (*exists)(const char *path),
                      SourceFile *found) {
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

static bool read_tool(const Setting *setting, SourceFile *tool) {
    Arena *arena = setting->file.arena;
    const char *written = NULL;
    if (!json_file_string(&setting->file, setting->value, setting->key, &written)) {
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

static bool read_nothing(const Setting *setting) {
    (void)setting;
    return true;
}

static bool read_title(const Setting *setting) {
    return text_is(setting->value, "\"\"") ||
           json_file_string(&setting->file, setting->value, "title", &setting->problem->title);
}

static bool read_signature(const Setting *setting) {
    return setting->overrides->signature ||
           signature_key_read(&setting->file, setting->value, setting->problem);
}

static bool read_answer(const Setting *setting) {
    return answer_key_read(&setting->file, setting->value, setting->problem);
}

static bool read_order(const Setting *setting) {
    static const char *const names[] = {"exact", "any", "any-deep", NULL};
    int chosen = 0;
    bool is_read = read_choice(setting, names, &chosen);
    setting->problem->comparison.order = (Order)(ORDER_EXACT + chosen);
    return is_read;
}

static bool read_tolerance(const Setting *setting) {
    Comparison *comparison = &setting->problem->comparison;
    bool is_number = json_kind(setting->value) == JSON_NUMBER;
    comparison->has_tolerance = true;
    comparison->tolerance = is_number ? number_to_double(setting->value) : -1;
    return (comparison->tolerance >= 0 && isfinite(comparison->tolerance)) ||
           refuse(setting, "a number that is 0 or more, such as 1e-6");
}

static bool read_whitespace(const Setting *setting) {
    static const char *const names[] = {"lines", "tokens", "exact", NULL};
    int chosen = 0;
    bool is_read = read_choice(setting, names, &chosen);
    setting->problem->comparison.whitespace = (Whitespace)(WHITESPACE_LINES + chosen);
    return is_read;
}

static bool read_ignore_case(const Setting *setting) {
    return json_file_bool(&setting->file, setting->value, setting->key,
                          &setting->problem->comparison.ignore_case);
}

static bool read_match(const Setting *setting) {
    static const char *const names[] = {"whole", "ending", "numbers", NULL};
    int chosen = 0;
    bool is_read = read_choice(setting, names, &chosen);
    setting->problem->comparison.match = (TextMatch)(MATCH_WHOLE + chosen);
    return is_read;
}

static bool read_time_limit(const Setting *setting) {
    return read_limit(setting, LARGEST_TIME_LIMIT_MS, "milliseconds",
                      &setting->problem->time_limit_ms);
}

static bool read_memory_limit(const Setting *setting) {
    return read_limit(setting, LARGEST_MEMORY_LIMIT_MB, "megabytes",
                      &setting->problem->memory_limit_mb);
}

static bool read_output_limit(const Setting *setting) {
    return read_limit(setting, LARGEST_OUTPUT_LIMIT_MB, "megabytes",
                      &setting->problem->output_limit_mb);
}

static bool read_mode(const Setting *setting) {
    static const char *const names[] = {"function", "program", NULL};
    int chosen = 0;
    bool is_read = read_choice(setting, names, &chosen);
    setting->problem->mode = (Mode)(MODE_FUNCTION + chosen);
    return is_read;
}

/* NULL, with an error, if there is none of that name. */
static const Language *read_language(const JsonFile *file, Text name) {
    bool is_string = json_kind(name) == JSON_STRING;
    const Language *language =
        is_string ? language_named(json_decode_string(file->arena, name)) : NULL;
    if (!language) {
        Strings names = language_names(file->arena);
        error_at(file->error, file->document, name,
                 "there is no such language: the languages are %s",
                 strings_join(file->arena, &names, ", "));
    }
    return language;
}

static bool read_languages(const Setting *setting) {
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
    return allowed->count || error_at(setting->file.error, setting->file.document, setting->value,
                                      "this allows no language: name some, or remove the key");
}

static bool read_support(const Setting *setting) {
    if (json_kind(setting->value) != JSON_ARRAY) {
        return refuse(setting, "an array of paths, such as [\"tools/main.c\"]");
    }
    Setting item = *setting;
    item.key = "support file";
    Text rest = json_inside(setting->value);
    while (json_take_value(&rest, &item.value)) {
        const char *written = NULL;
        SourceFile found = {0};
        if (!json_file_string(&item.file, item.value, setting->key, &written)) {
            return false;
        }
        if (setting->suite &&
            (!find_file(&item, written, path_exists, &found) ||
             !support_add(&item.file, item.value, found.path, &setting->problem->support))) {
            return false;
        }
    }
    return true;
}

static bool add_compile_flags(const JsonFile *file, Member member, Problem *problem) {
    CompileFlags entry = {.language = read_language(file, member.key)};
    if (!entry.language) {
        return false;
    }
    FOR_EACH(earlier, &problem->compile) {
        if (earlier->language == entry.language) {
            return error_at(file->error, file->document, member.key,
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

static bool read_compile(const Setting *setting) {
    if (json_kind(setting->value) != JSON_OBJECT) {
        return refuse(setting, "an object of flags by language, such as {\"c\": [\"-std=c99\"]}");
    }
    Text rest = json_inside(setting->value);
    for (Member member; json_take_member(&rest, &member.key, &member.value);) {
        if (!add_compile_flags(&setting->file, member, setting->problem)) {
            return false;
        }
    }
    return true;
}

static bool read_checker(const Setting *setting) {
    return read_tool(setting, &setting->problem->checker);
}

static bool read_interactor(const Setting *setting) {
    return read_tool(setting, &setting->problem->interactor);
}

static bool read_reference(const Setting *setting) {
    return read_tool(setting, &setting->problem->reference);
}

static bool read_generator(const Setting *setting) {
    return read_tool(setting, &setting->problem->generator);
}

static bool read_validator(const Setting *setting) {
    return read_tool(setting, &setting->problem->validator);
}

static bool read_constraints(const Setting *setting) {
    if (json_kind(setting->value) != JSON_ARRAY) {
        return refuse(setting, "an array of lines, such as [\"1 <= nums.length <= 10^5\"]");
    }
    Text rest = json_inside(setting->value);
    for (Text span; json_take_value(&rest, &span);) {
        WrittenConstraint line = {.document = setting->file.document, .span = span};
        if (!json_file_string(&setting->file, span, setting->key, &line.text)) {
            return false;
        }
        LIST_PUSH(setting->file.arena, &setting->problem->constraints, line);
    }
    return true;
}

static bool read_checker_arguments(const Setting *setting) {
    return json_file_strings(&setting->file, setting->value, setting->key,
                             &setting->problem->checker_arguments);
}

static bool read_first_failure_decides(const Setting *setting) {
    return json_file_bool(&setting->file, setting->value, setting->key,
                          &setting->problem->first_failure_decides);
}

static bool read_protocol(const Setting *setting) {
    static const char *const names[] = {"testlib", "kattis", NULL};
    int chosen = 0;
    bool is_read = read_choice(setting, names, &chosen);
    setting->problem->protocol = (Protocol)(PROTOCOL_TESTLIB + chosen);
    return is_read;
}

static bool read_groups(const Setting *setting) {
    return scheme_read_groups(&setting->file, setting->value, &setting->problem->scheme);
}

static bool read_points(const Setting *setting) {
    return scheme_read_points(&setting->file, setting->value, &setting->problem->scheme);
}

/* Read in this order, whatever the file's. */
static const struct {
    const char *name;
    bool (*read)(const Setting *setting);
} keys[] = {
    {"title", read_title},
    {"signature", read_signature},
    {"answer", read_answer},
    {"order", read_order},
    {"tolerance", read_tolerance},
    {"whitespace", read_whitespace},
    {"ignore_case", read_ignore_case},
    {"match", read_match},
    {"time_limit_ms", read_time_limit},
    {"memory_limit_mb", read_memory_limit},
    {"output_limit_mb", read_output_limit},
    {"mode", read_mode},
    {"compile", read_compile},
    {"languages", read_languages},
    {"support", read_support},
    {"checker", read_checker},
    {"interactor", read_interactor},
    {"protocol", read_protocol},
    {"checker_args", read_checker_arguments},
    {"first_failure_decides", read_first_failure_decides},
    {"reference", read_reference},
    {"constraints", read_constraints},
    {"generator", read_generator},
    {"validator", read_validator},
    {"groups", read_groups},
    {"points", read_points},
    {"comment", read_nothing},
    {"url", read_nothing},
    {"$schema", read_nothing},
};

struct Settings {
    const Document *document;
    Member members[COUNT_OF(keys)];
};

bool settings_has_key(Text key) {
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (text_is(json_inside(key), keys[i].name)) {
            return true;
        }
    }
    return false;
}

static bool read_members(const JsonFile *file, Text object, Settings *settings) {
    Key spellings[COUNT_OF(keys) + 1];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        spellings[i] = (Key){keys[i].name, (int)i};
    }
    spellings[COUNT_OF(keys)] = (Key){"format", KEY_FORMAT};
    KeyTable table = {.keys = spellings, .count = COUNT_OF(spellings)};
    settings->document = file->document;
    return members_sort(file, object, &table, settings->members);
}

/* A key of `own` hides the same key of `defaults`, so a null there undoes a default. */
static bool apply(const Setting *start, const Settings *own, const Settings *defaults) {
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Settings *source = own->members[i].key.size || !defaults ? own : defaults;
        Setting setting = *start;
        setting.file.document = source->document;
        setting.key = keys[i].name;
        setting.value = source->members[i].value;
        /* Only a default's path may also start at the suite's root, which is the last folder. */
        setting.folders.count -= source == own && setting.folders.count > 1;
        if (member_is_set(source->members[i]) && !keys[i].read(&setting)) {
            return false;
        }
    }
    return true;
}

bool settings_read_defaults(const JsonFile *file, Text object, const Settings **defaults) {
    if (json_kind(object) != JSON_OBJECT) {
        return json_file_refuse(file, object, "defaults", "an object with keys of problem.json");
    }
    Settings *settings = ARENA_NEW(file->arena, Settings);
    *defaults = settings;
    Setting trial = {.file = *file, .problem = &(Problem){0}, .overrides = &(Overrides){0}};
    return read_members(file, object, settings) && apply(&trial, settings, NULL);
}

static bool read_problem_file(Arena *arena, const Suite *suite, const char *folder,
                              Settings *settings, Error *error) {
    const char *name = path_join(arena, folder, "problem.json");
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
    Setting start = {
        .file = {.arena = arena, .error = error},
        .problem = problem,
        .overrides = overrides,
        .suite = suite,
    };
    Settings own = {0};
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
    if (!apply(&start, &own, suite->settings ? suite->settings->defaults : NULL)) {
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

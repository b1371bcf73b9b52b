#include "suite/setting_keys.h"

#include <math.h>

#include "base/path.h"
#include "suite/case_overrides.h"
#include "suite/layout.h"
#include "suite/signature_key.h"
#include "suite/support.h"
#include "value/json.h"
#include "value/number.h"

static bool refuse(const GivenSetting *setting, const char *wanted) {
    return json_file_refuse(&setting->file, setting->value, setting->key, wanted);
}

static bool read_choice(const GivenSetting *setting, const char *const *names, int *chosen) {
    return json_file_choice(&setting->file, setting->value, setting->key, names, chosen);
}

static bool read_limit(const GivenSetting *setting, int largest, const char *unit, int *limit) {
    int64_t number = 0;
    if (json_kind(setting->value) != JSON_NUMBER || !number_to_integer(setting->value, &number) ||
        number < 1 || number > largest) {
        return refuse(setting, string_printf(setting->file.arena,
                                             "a whole number of %s from 1 to %d", unit, largest));
    }
    *limit = (int)number;
    return true;
}

static bool fail_tool(const GivenSetting *setting, const char *cause) {
    return error_at(setting->file.error, setting->file.document, setting->value, "the %s %s",
                    setting->key, cause);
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

static bool read_tool(const GivenSetting *setting, SourceFile *tool) {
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

static bool read_nothing(const GivenSetting *setting) {
    (void)setting;
    return true;
}

static bool read_title(const GivenSetting *setting) {
    return text_is(setting->value, "\"\"") ||
           json_file_string(&setting->file, setting->value, "title", &setting->problem->title);
}

static bool read_signature(const GivenSetting *setting) {
    return setting->overrides->signature ||
           signature_key_read(&setting->file, setting->value, setting->problem);
}

static bool read_answer(const GivenSetting *setting) {
    return answer_key_read(&setting->file, setting->value, setting->problem);
}

static bool read_order(const GivenSetting *setting) {
    static const char *const names[] = {"exact",          "any", "any-deep", "unstated",
                                        "unstated-inner", NULL};
    static const Order orders[] = {ORDER_EXACT, ORDER_ANY, ORDER_ANY_DEEP, ORDER_EXACT, ORDER_ANY};
    int chosen = 0;
    if (!read_choice(setting, names, &chosen)) {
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
    bool is_read = json_file_bool(&setting->file, setting->value, setting->key, &is_allowed);
    setting->problem->comparison.is_tolerance_absolute = !is_allowed;
    return is_read;
}

static bool read_exact_integers(const GivenSetting *setting) {
    return json_file_bool(&setting->file, setting->value, setting->key,
                          &setting->problem->comparison.has_exact_integers);
}

static bool read_whitespace(const GivenSetting *setting) {
    static const char *const names[] = {"lines", "tokens", "exact", NULL};
    int chosen = 0;
    bool is_read = read_choice(setting, names, &chosen);
    setting->problem->comparison.whitespace = (Whitespace)(WHITESPACE_LINES + chosen);
    return is_read;
}

static bool read_ignore_case(const GivenSetting *setting) {
    /* In the order of LetterCase. */
    static const char *const values[] = {"false", "true", "\"ascii\""};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (text_is(setting->value, values[i])) {
            setting->problem->comparison.ignore_case = (LetterCase)i;
            return true;
        }
    }
    return refuse(setting, "true or false, or \"ascii\"");
}

static bool read_match(const GivenSetting *setting) {
    static const char *const names[] = {"whole", "ending", "numbers", NULL};
    int chosen = 0;
    bool is_read = read_choice(setting, names, &chosen);
    setting->problem->comparison.match = (TextMatch)(MATCH_WHOLE + chosen);
    return is_read;
}

static bool read_several_answers(const GivenSetting *setting) {
    return json_file_bool(&setting->file, setting->value, setting->key,
                          &setting->problem->has_several_answers);
}

static bool read_strict(const GivenSetting *setting) {
    bool is_strict = false;
    bool is_read = json_file_bool(&setting->file, setting->value, setting->key, &is_strict);
    setting->problem->strict = is_strict ? STRICT_ON : STRICT_OFF;
    return is_read;
}

static bool read_unsupported(const GivenSetting *setting) {
    return json_file_string(&setting->file, setting->value, setting->key,
                            &setting->problem->unsupported);
}

static bool read_time_limit(const GivenSetting *setting) {
    return read_limit(setting, LARGEST_TIME_LIMIT_MS, "milliseconds",
                      &setting->problem->time_limit_ms);
}

static bool read_memory_limit(const GivenSetting *setting) {
    return read_limit(setting, LARGEST_MEMORY_LIMIT_MB, "megabytes",
                      &setting->problem->memory_limit_mb);
}

static bool read_output_limit(const GivenSetting *setting) {
    return read_limit(setting, LARGEST_OUTPUT_LIMIT_MB, "megabytes",
                      &setting->problem->output_limit_mb);
}

static bool read_mode(const GivenSetting *setting) {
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
    return allowed->count || error_at(setting->file.error, setting->file.document, setting->value,
                                      "this allows no language: name some, or remove the key");
}

static bool read_support(const GivenSetting *setting) {
    if (json_kind(setting->value) != JSON_ARRAY) {
        return refuse(setting, "an array of paths, such as [\"tools/main.c\"]");
    }
    GivenSetting item = *setting;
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

static bool read_compile(const GivenSetting *setting) {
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

static bool read_checker(const GivenSetting *setting) {
    return read_tool(setting, &setting->problem->checker);
}

static bool read_interactor(const GivenSetting *setting) {
    return read_tool(setting, &setting->problem->interactor);
}

static bool read_reference(const GivenSetting *setting) {
    return read_tool(setting, &setting->problem->reference);
}

static bool read_generator(const GivenSetting *setting) {
    return read_tool(setting, &setting->problem->generator);
}

static bool read_validator(const GivenSetting *setting) {
    return read_tool(setting, &setting->problem->validator);
}

static bool read_constraints(const GivenSetting *setting) {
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

static bool read_checker_arguments(const GivenSetting *setting) {
    return json_file_strings(&setting->file, setting->value, setting->key,
                             &setting->problem->checker_arguments);
}

static bool read_checker_time_limit(const GivenSetting *setting) {
    return read_limit(setting, LARGEST_TIME_LIMIT_MS, "milliseconds",
                      &setting->problem->checker_time_limit_ms);
}

static bool read_first_failure_decides(const GivenSetting *setting) {
    return json_file_bool(&setting->file, setting->value, setting->key,
                          &setting->problem->first_failure_decides);
}

static bool read_protocol(const GivenSetting *setting) {
    static const char *const names[] = {"testlib", "kattis", NULL};
    int chosen = 0;
    bool is_read = read_choice(setting, names, &chosen);
    setting->problem->protocol = (Protocol)(PROTOCOL_TESTLIB + chosen);
    return is_read;
}

static bool read_groups(const GivenSetting *setting) {
    return scheme_read_groups(&setting->file, setting->value, &setting->problem->scheme);
}

static bool read_points(const GivenSetting *setting) {
    return scheme_read_points(&setting->file, setting->value, &setting->problem->scheme);
}

static bool read_case_order(const GivenSetting *setting) {
    static const char *const names[] = {"natural", "lexicographic", NULL};
    int chosen = 0;
    bool is_read = read_choice(setting, names, &chosen);
    setting->problem->has_lexicographic_cases = chosen == 1;
    return is_read;
}

static bool read_case_overrides(const GivenSetting *setting) {
    return case_overrides_read(&setting->file, setting->value, setting->problem);
}

const SettingKey setting_keys[] = {
    {"title", read_title},
    {"signature", read_signature},
    {"answer", read_answer},
    {"order", read_order},
    {"tolerance", read_tolerance},
    {"relative_error", read_relative_error},
    {"exact_integers", read_exact_integers},
    {"whitespace", read_whitespace},
    {"ignore_case", read_ignore_case},
    {"match", read_match},
    {"several_answers", read_several_answers},
    {"strict", read_strict},
    {"unsupported", read_unsupported},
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
    {"checker_time_limit_ms", read_checker_time_limit},
    {"first_failure_decides", read_first_failure_decides},
    {"reference", read_reference},
    {"constraints", read_constraints},
    {"generator", read_generator},
    {"validator", read_validator},
    {"groups", read_groups},
    {"points", read_points},
    {"case_order", read_case_order},
    {"case_overrides", read_case_overrides},
    {"comment", read_nothing},
    {"url", read_nothing},
    {"$schema", read_nothing},
};

const size_t setting_key_count = COUNT_OF(setting_keys);

/* Writes a problem's visible cases into the kit. Each is written whole, so it needs neither the
 * reference nor the generator there. */
#include "base/path.h"
#include "kit/kit.h"
#include "suite/case_setup.h"
#include "suite/layout.h"
#include "value/json.h"

bool kit_shows_case(const Case *test) {
    const CaseOverride *override = test->override;
    return !test->is_hidden && !(override && (override->shown_input || override->shown_expected));
}

static void add_value(Buffer *json, const char *key, const Case *test, Text value) {
    buffer_printf(json, ",\n   \"%s\": ", key);
    if (test->is_text) {
        json_add_string(json, value);
    } else {
        json_add_compact(json, value);
    }
}

static void add_json_case(Buffer *json, const Case *test, const CaseData *data) {
    buffer_add_string(json, json->size ? ",\n  {\"name\": " : "[\n  {\"name\": ");
    json_add_string(json, text_of(test->name));
    if (test->group) {
        buffer_add_string(json, ", \"group\": ");
        json_add_string(json, text_of(test->group));
    }
    if (test->has_points) {
        buffer_printf(json, ", \"points\": %.15g", test->points);
    }
    add_value(json, "input", test, data->input);
    if (test->setup) {
        case_setup_add_json(json, test->setup, ",\n   ");
    }
    if (test->raises.count) {
        buffer_add_string(json, ",\n   \"raises\": ");
        json_add_strings(json, &test->raises);
    } else if (case_tests_only_limits(test)) {
        buffer_add_string(json, ",\n   \"any_answer\": true");
    } else if (test->has_expected) {
        add_value(json, "expected", test, data->expected);
    }
    if (test->also_accepted.size) {
        add_value(json, "also_accepted", test, test->also_accepted);
    }
    buffer_add_char(json, '}');
}

static bool add_case(Kit *kit, Runners *runners, const Case *given, Buffer *json, Error *error) {
    SCOPED_ARENA(scratch);
    CaseData data;
    if (!case_read(&scratch, given, &data, error)) {
        return false;
    }
    Case test = *given;
    Finding fault = {0};
    if (runners_lack_answer(runners, given)) {
        fault = runners_find_answer(runners, given, &data.expected);
        test.has_expected = true;
    }
    if (fault.message) {
        return case_fail(given, error, "%s%s%s", fault.message, fault.detail ? "\n" : "",
                         fault.detail ? fault.detail : "");
    }
    if (!test.input_path) {
        add_json_case(json, &test, &data);
        return true;
    }
    const char *stem =
        string_printf(&scratch, CASES_FOLDER "/%s/%s", runners->problem->id, test.name);
    kit_add(kit, string_printf(&scratch, "%s.in", stem), data.input);
    if (test.has_expected) {
        kit_add(kit, string_printf(&scratch, "%s.ans", stem), data.expected);
    }
    return true;
}

bool kit_add_cases(Kit *kit, LoadedProblem *loaded, Error *error) {
    SCOPED_ARENA(scratch);
    const Problem *problem = &loaded->problem;
    Buffer json = {.arena = &scratch};
    Runners runners = loaded_problem_runners(loaded, NULL);
    bool are_added = LIST_ALL(test, &problem->cases,
                              !kit_shows_case(test) || test->is_test ||
                                  add_case(kit, &runners, test, &json, error));
    runners_close(&runners);
    if (json.size) {
        buffer_add_string(&json, "\n]\n");
        kit_add(kit, string_printf(&scratch, CASES_FOLDER "/%s.json", problem->id),
                buffer_text(&json));
    }
    size_t shown = LIST_COUNT(test, &problem->cases, kit_shows_case(test));
    if (!shown) {
        strings_printf(kit->arena, &kit->notes, "%s has no visible case, so students cannot run it",
                       problem->id);
    }
    kit->case_count += shown;
    return are_added;
}

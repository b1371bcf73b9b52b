/* Writes a problem's settings for the kit. The suite's defaults are written into it, and the keys
 * that name files, groups or cases are made anew from what is visible. */
#include "base/path.h"
#include "kit/kit.h"
#include "suite/layout.h"
#include "suite/settings.h"
#include "value/json.h"

/* These keys hold no secret and no path. A key that is not listed stays out of the kit. */
#define PLAIN_KEYS                                                                                 \
    "title file signature answer order tolerance relative_error exact_integers whitespace "        \
    "ignore_case match several_answers strict unsupported time_limit_ms memory_limit_mb "          \
    "output_limit_mb mode compile languages forbid forbid_leaks protocol checker_args "            \
    "checker_time_limit_ms first_failure_decides constraints input_format case_format case_order"

typedef struct KitProblem {
    Kit *kit;
    const Problem *problem;
    const char *folder; /* in the kit */
    Buffer json;
    Error *error;
} KitProblem;

static void add_key(KitProblem *made, const char *key) {
    buffer_printf(&made->json, "%s\n  \"%s\": ", made->json.size > 1 ? "," : "", key);
}

static void add_paths(KitProblem *made, const char *key, const Strings *paths) {
    if (paths->count) {
        add_key(made, key);
        json_add_strings(&made->json, paths);
    }
}

/* A file that came from a folder is named through that folder, so that it keeps its name. */
static bool add_sources(KitProblem *made, const char *key, const SupportFiles *files) {
    Arena *arena = made->json.arena;
    Strings paths = {0};
    FOR_EACH(given, files) {
        const char *path = string_printf(arena, "tools/%s/%s", key, given->name);
        strings_add_once(arena, &paths,
                         string_printf(arena, "tools/%s/%.*s", key,
                                       TEXT_FORMAT(text_until(text_of(given->name), "/"))));
        if (!kit_copy(made->kit, path_join(arena, made->folder, path), given->path, made->error)) {
            return false;
        }
    }
    add_paths(made, key, &paths);
    return true;
}

static bool add_tool(KitProblem *made, const char *key, const Solver *tool) {
    Arena *arena = made->json.arena;
    const char *path = tool->file.path;
    if (!path) {
        return true;
    }
    const char *folder = string_printf(arena, "%s/tools/%s", made->folder, key);
    add_key(made, key);
    json_add_string(&made->json,
                    text_of(string_printf(arena, "tools/%s/%s", key, path_name(path))));
    strings_printf(made->kit->arena, &made->kit->notes,
                   "students can read the %s of %s, as its verdicts need it", key,
                   made->problem->id);
    return kit_copy(made->kit, path_join(arena, folder, path_name(path)), path, made->error) &&
           LIST_ALL(local, &tool->source.locals,
                    kit_copy(made->kit, path_join(arena, folder, local->name),
                             path_join(arena, path_folder(arena, path), local->name), made->error));
}

static bool add_libraries(KitProblem *made) {
    Arena *arena = made->json.arena;
    Strings paths = {0};
    FOR_EACH(library, &made->problem->library_keys) {
        const char *path = string_printf(arena, "libraries/%s/%zu/%s", made->problem->id,
                                         paths.count + 1, path_name(library->path));
        LIST_PUSH(arena, &paths, path);
        strings_printf(made->kit->arena, &made->kit->notes,
                       "students can read the library %s of %s", library->name, made->problem->id);
        if (!kit_copy(made->kit, path, library->path, made->error)) {
            return false;
        }
    }
    add_paths(made, "libraries", &paths);
    return true;
}

/* Returns the weight of the group's visible cases, or of all visible cases for NULL. */
static double shown_weight(const Problem *problem, const Group *group) {
    double weight = 0;
    FOR_EACH(test, &problem->cases) {
        bool is_in = !group || text_is(text_of(test->group), group->name);
        weight += is_in && kit_shows_case(test) ? case_weight(test) : 0;
    }
    return weight;
}

static bool shows_group(const Problem *problem, const Group *group) {
    return LIST_ANY(test, &problem->cases,
                    kit_shows_case(test) && text_is(text_of(test->group), group->name));
}

static void add_group(KitProblem *made, const Group *group) {
    const Problem *problem = made->problem;
    const Group *groups = problem->scheme.groups.items;
    Buffer *json = &made->json;
    Strings required =
        STRINGS_FROM(json->arena, index, &group->requirements,
                     shows_group(problem, &groups[*index]) ? groups[*index].name : NULL);
    double share = group->case_weight > 0 ? shown_weight(problem, group) / group->case_weight : 1;
    buffer_add_string(json, "\n    {\"name\": ");
    json_add_string(json, text_of(group->name));
    buffer_printf(json,
                  ", \"points\": %.15g, \"full_score\": %.15g, \"scoring\": \"%s\", \"must_pass\": "
                  "%s, \"requires\": ",
                  points_round(group->points * share), group->full_score,
                  group->is_all_or_nothing ? "all" : "each", group->must_pass ? "true" : "false");
    json_add_strings(json, &required);
    buffer_add_char(json, '}');
}

/* Each visible case is worth what it is under `grade`. */
static void add_scheme(KitProblem *made) {
    const Problem *problem = made->problem;
    const Scheme *scheme = &problem->scheme;
    size_t count = 0;
    FOR_EACH(group, &scheme->groups) {
        if (!shows_group(problem, group)) {
            continue;
        }
        if (count++ == 0) {
            add_key(made, "groups");
        }
        buffer_add_char(&made->json, count == 1 ? '[' : ',');
        add_group(made, group);
    }
    buffer_add_string(&made->json, count ? "\n  ]" : "");
    double whole = 0;
    FOR_EACH(test, &problem->cases) {
        whole += case_weight(test);
    }
    if (scheme->is_set && !scheme->groups.count && whole > 0) {
        add_key(made, "points");
        buffer_printf(&made->json, "%.15g",
                      points_round(scheme->points * shown_weight(problem, NULL) / whole));
    }
}

static void add_overrides(KitProblem *made) {
    size_t count = 0;
    FOR_EACH(override, &made->problem->case_overrides) {
        if (!override->sets_checker_arguments ||
            !LIST_ANY(test, &made->problem->cases,
                      test->override == override && kit_shows_case(test))) {
            continue;
        }
        if (count++ == 0) {
            add_key(made, "case_overrides");
        }
        buffer_printf(&made->json, "%c\n    %.*s: %.*s", count == 1 ? '{' : ',',
                      TEXT_FORMAT(override->key), TEXT_FORMAT(override->json));
    }
    buffer_add_string(&made->json, count ? "\n  }" : "");
}

bool kit_add_settings(Kit *kit, const LoadedProblem *loaded, Error *error) {
    SCOPED_ARENA(scratch);
    const Problem *problem = &loaded->problem;
    KitProblem made = {
        kit, problem, layout_problem_folder(&scratch, problem->id), {.arena = &scratch}, error};
    buffer_add_char(&made.json, '{');
    NamedFiles values = settings_values(&scratch, kit->suite, problem->id);
    FOR_EACH(value, &values) {
        if (text_is_one_of(text_of(value->name), PLAIN_KEYS)) {
            add_key(&made, value->name);
            buffer_add(&made.json, value->content);
        }
    }
    add_scheme(&made);
    add_overrides(&made);
    bool has_files = add_sources(&made, "support", &problem->support) &&
                     add_sources(&made, "tests", &problem->tests) &&
                     add_tool(&made, "checker", &loaded->tools[TOOL_CHECKER]) &&
                     add_tool(&made, "interactor", &loaded->tools[TOOL_INTERACTOR]) &&
                     add_libraries(&made);
    buffer_add_string(&made.json, "\n}\n");
    kit_add(kit, path_join(&scratch, made.folder, PROBLEM_FILE), buffer_text(&made.json));
    return has_files;
}

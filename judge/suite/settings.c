#include "suite/settings.h"

#include "base/path.h"
#include "suite/layout.h"
#include "suite/setting_keys.h"
#include "suite/signature_key.h"
#include "suite/suite_settings.h"
#include "value/json.h"

enum {
    DEFAULT_TIME_LIMIT_MS = 2000,
    DEFAULT_MEMORY_LIMIT_MB = 256,
    DEFAULT_OUTPUT_LIMIT_MB = 64,
};

struct Settings {
    const Document *document;
    Member *members; /* one for each of setting_keys; NULL where there is no file */
};

bool settings_has_key(Text key) {
    for (size_t i = 0; i < setting_key_count; i++) {
        if (text_is(json_inside(key), setting_keys[i].name)) {
            return true;
        }
    }
    return false;
}

static bool read_members(const JsonFile *file, Text object, Settings *settings) {
    SCOPED_ARENA(scratch);
    LIST_OF(Key) spellings = {0};
    for (size_t i = 0; i < setting_key_count; i++) {
        LIST_PUSH(&scratch, &spellings, (Key){setting_keys[i].name, (int)i});
    }
    LIST_PUSH(&scratch, &spellings, (Key){"format", KEY_FORMAT});
    KeyTable table = {.keys = spellings.items, .count = spellings.count};
    settings->document = file->document;
    settings->members = arena_alloc(file->arena, setting_key_count * sizeof(Member));
    return members_sort(file, object, &table, settings->members);
}

static Member member_at(const Settings *settings, size_t index) {
    return settings->members ? settings->members[index] : (Member){0};
}

/* A key of `own` hides the same key of `defaults`, so a null there undoes a default. */
static bool apply(const GivenSetting *start, const Settings *own, const Settings *defaults) {
    for (size_t i = 0; i < setting_key_count; i++) {
        const Settings *source = member_at(own, i).key.size || !defaults ? own : defaults;
        Member member = member_at(source, i);
        GivenSetting setting = *start;
        setting.file.document = source->document;
        setting.key = setting_keys[i].name;
        setting.value = member.value;
        /* Only a default's path may also start at the suite's root, which is the last folder. */
        setting.folders.count -= source == own && setting.folders.count > 1;
        if (member_is_set(member) && !setting_keys[i].read(&setting)) {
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
    GivenSetting trial = {.file = *file, .problem = &(Problem){0}, .overrides = &(Overrides){0}};
    return read_members(file, object, settings) && apply(&trial, settings, NULL);
}

static bool read_problem_file(Arena *arena, const Suite *suite, const char *folder,
                              Settings *settings, Error *error) {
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

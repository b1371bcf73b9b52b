/* Imports a package's programs. Each one is a single file, or a folder of files with one main file.
 *
 * The output validator becomes the checker or the interactor. Without one, the flags of Kattis's
 * default validator are translated into keys of problem.json. One input validator becomes the
 * "validator", and the code in include/ becomes "support". Accepted submissions become solvers, and
 * those that must fail go into wrong/. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/path.h"
#include "import/draft/draft_names.h"
#include "import/kattis/kattis_package.h"
#include "suite/layout.h"
#include "suite/problem.h"

enum {
    PROGRAM_DEPTH_LIMIT = 4,
    PROGRAM_FILE_LIMIT = 500,
    USUAL_VALIDATION_SECONDS = 60,
};

/* The folders of submissions/ whose programs must fail. */
#define WRONG_FOLDERS                                                                              \
    "wrong_answer time_limit_exceeded run_time_error memory_limit_exceeded partially_accepted "    \
    "rejected brute_force"

typedef struct PackageProgram {
    const char *folder; /* its files' names are relative to this */
    Strings files;
    Strings sources;      /* the files in a language that judge has */
    const char *entry;    /* the main file */
    Text text;            /* the main file's text */
    const char *obstacle; /* why judge cannot build it, or NULL */
} PackageProgram;

static const char *with_our_extension(Arena *arena, const char *path) {
    const Language *language = language_of_alias(path);
    if (!language) {
        return path;
    }
    Text stem = text_between(path, path_extension(path));
    return string_printf(arena, "%.*s%s", TEXT_FORMAT(stem), language->extensions[0]);
}

static const Language *language_of(Arena *arena, const char *path) {
    return language_of_file(with_our_extension(arena, path));
}

static void list_files(Package *package, const char *path, int depth, PackageProgram *program) {
    if (package_file(package, path)) {
        bool is_source = language_of(package->arena, path) != NULL;
        STRINGS_ADD(package->arena, &program->files, path);
        STRINGS_ADD(package->arena, &program->sources, is_source ? path : NULL);
        return;
    }
    Strings paths = depth < PROGRAM_DEPTH_LIMIT ? package_list(package, path) : (Strings){0};
    for (size_t i = 0; i < paths.count && program->files.count <= PROGRAM_FILE_LIMIT; i++) {
        list_files(package, paths.items[i], depth + 1, program);
    }
}

/* Finds the main file: the one named "main", or the only source, or the only one that is a
 * program. */
static void find_entry(Package *package, PackageProgram *program) {
    size_t entry_count = 0;
    FOR_EACH(source, &program->sources) {
        SCOPED_ARENA(scratch);
        Text text = package_read(package, *source);
        Text stem = text_of(path_stem(&scratch, *source));
        bool is_named = text_is(stem, "__main__") || text_is_any_case(stem, "main");
        if (is_named || program->sources.count == 1 ||
            language_outline(&scratch, language_of(&scratch, *source), text).is_program) {
            program->entry = *source;
            program->text = text;
            entry_count++;
        }
        if (is_named) {
            return;
        }
    }
    program->obstacle = entry_count == 1 ? NULL : "its main file cannot be identified";
}

static PackageProgram open_program(Package *package, const char *path) {
    bool is_folder = package_has_folder(package, path);
    PackageProgram program = {.folder = is_folder ? path : path_folder(package->arena, path)};
    list_files(package, path, 0, &program);
    find_entry(package, &program);
    Text first_line = text_until(program.text, "\n");
    if (!program.sources.count) {
        program.obstacle = "it is in no language that judge has";
    } else if (text_starts_with(first_line, "#!") && text_find(first_line, "python2")) {
        program.obstacle = "it is in Python 2";
    }
    return program;
}

/* judge compiles a single file, so a C or C++ main file gets an #include for each other source. */
static Text entry_with_sources(Package *package, const PackageProgram *program) {
    Arena *arena = package->arena;
    Text language = text_of(language_of(arena, program->entry)->name);
    bool is_c = text_is_one_of(language, "c cpp");
    const char *folder = path_folder(arena, program->entry);
    Buffer text = {.arena = arena};
    buffer_add(&text, program->text);
    FOR_EACH(source, &program->sources) {
        const char *name = path_below(folder, *source);
        const char *include = string_printf(arena, "\"%s\"", name ? name : "");
        if (is_c && name && *source != program->entry && !text_find(program->text, include) &&
            language_of_file(name) == language_of_file(program->entry)) {
            buffer_printf(&text, "\n#include %s\n", include);
        }
    }
    return buffer_text(&text);
}

/* Copies the program's other sources. They keep their names, since its files refer to each
 * other. */
static void add_other_files(Package *package, const PackageProgram *program,
                            const char *destination) {
    Arena *arena = package->arena;
    Strings unused = {0};
    FOR_EACH(file, &program->files) {
        if (*file == program->entry) {
            continue;
        }
        if (!layout_is_source(*file)) {
            LIST_PUSH(arena, &unused, *file);
            continue;
        }
        DraftFile copy = {path_join(arena, destination, path_below(program->folder, *file)),
                          .content = package_read(package, *file)};
        if (!draft_has_file(package->draft, copy.path)) {
            draft_add_file(package->draft, copy);
        }
    }
    draft_note_left_out(package->draft, &unused, "judge builds from source files alone");
}

static const char *add_entry(Package *package, const char *folder, const char *name, Text text) {
    Arena *arena = package->arena;
    const char *file = safe_file_name(arena, with_our_extension(arena, name));
    DraftFile entry = {.path = path_join(arena, folder, file), .content = text};
    return draft_add_file(package->draft, entry);
}

/* Copies the program at `path` into tools/, makes it the value of `key`, and returns NULL. If judge
 * cannot build it, it copies nothing and returns the reason. */
static const char *add_tool(Package *package, const char *path, const char *key) {
    Arena *arena = package->arena;
    PackageProgram program = open_program(package, path);
    if (program.obstacle) {
        return program.obstacle;
    }
    const char *folder = program.files.count > 1 ? path_join(arena, "tools", key) : "tools";
    const char *inner = path_folder(arena, path_below(program.folder, program.entry));
    const char *added = add_entry(package, path_normal(arena, path_join(arena, folder, inner)),
                                  path_name(program.entry), entry_with_sources(package, &program));
    draft_set_string(package->draft, key, added);
    if (package_file(package, path_join(arena, path, "run"))) {
        draft_note(package->draft,
                   "the package starts its %s through a run script, but judge starts %s itself: "
                   "check that the script did no more",
                   key, added);
    }
    add_other_files(package, &program, folder);
    return NULL;
}

static void add_input_validator(Package *package) {
    Strings paths = package_list(
        package, package_use_folder(package, "input_validators", "input_format_validators"));
    for (size_t i = 1; i < paths.count; i++) {
        const char *path = paths.items[i];
        /* Of several, the one with the plain name is likeliest to check the whole format. */
        if (text_starts_with(text_of(path_name(path)), "validat")) {
            paths.items[i] = paths.items[0];
            paths.items[0] = path;
        }
    }
    const char *reason =
        package->has_input_flags ? "judge gives an input validator no flags or files" : NULL;
    FOR_EACH(path, &paths) {
        const char *obstacle = reason ? reason : add_tool(package, *path, "validator");
        if (obstacle) {
            draft_note_left_out(package->draft, &(Strings){path, 1}, obstacle);
        } else {
            draft_set_string(package->draft, "protocol", "kattis");
            reason = "a problem has one input validator";
        }
    }
}

/* A reference should be quick. A language that runs programs only comes last, since it starts anew
 * for each case and is the least likely to be installed. */
static int reference_rank(const char *path) {
    const Language *language = language_of_file(path);
    return language_calls_functions(language) ? language->is_dynamic : 2;
}

/* A submission of several sources is left out, because each would be taken for a solver. */
static void add_submission(Package *package, const char *path, bool is_accepted,
                           LeftOutItems *left_out) {
    Arena *arena = package->arena;
    PackageProgram program = open_program(package, path);
    if (program.obstacle || program.sources.count > 1) {
        LIST_PUSH(arena, left_out,
                  {path_below("submissions", path),
                   program.obstacle ? program.obstacle : "it has several source files"});
        return;
    }
    const char *name = path_name(path);
    if (strcmp(program.entry, path) != 0) {
        name = string_printf(arena, "%s%s", name, path_extension(program.entry));
    }
    const char *destination = is_accepted ? "" : "wrong";
    const char *added = add_entry(package, destination, name, program.text);
    STRINGS_ADD(arena, &package->draft->time_rule.solvers, is_accepted ? added : NULL);
    add_other_files(package, &program, destination);
}

static void add_submissions(Package *package) {
    LeftOutItems left_out = {0};
    Strings folders = package_list(package, package_use_folder(package, "submissions", NULL));
    FOR_EACH(folder, &folders) {
        Text name = text_of(path_name(*folder));
        if (!text_is_one_of(name, "accepted " WRONG_FOLDERS)) {
            LIST_PUSH(package->arena, &left_out,
                      {*folder, "only the usual folders say what must pass or fail"});
            continue;
        }
        Strings paths = package_list(package, *folder);
        FOR_EACH(path, &paths) {
            add_submission(package, *path, text_is(name, "accepted"), &left_out);
        }
    }
    draft_note_left_out_items(package->draft, &left_out);
    const char *reference = NULL;
    FOR_EACH(solver, &package->draft->time_rule.solvers) {
        if (!reference || reference_rank(*solver) < reference_rank(reference)) {
            reference = *solver;
            draft_set_string(package->draft, "reference", reference);
        }
    }
}

/* A language that has a folder of its own gets none of the default files. */
static Strings included_files(Package *package, Strings *unused) {
    const char *top = package_use_folder(package, "include", NULL);
    Strings folders = package_list(package, top);
    Strings files = {0};
    Strings served = {0};
    FOR_EACH(folder, &folders) {
        const Language *language = kattis_language(path_name(*folder));
        if (language) {
            LIST_PUSH(package->arena, &served, language->name);
            Strings more = package_list(package, *folder);
            strings_add_all(package->arena, &files, &more);
        } else if (strcmp(*folder, "include/default") != 0) {
            LIST_PUSH(package->arena, unused, *folder);
        }
    }
    Strings defaults = package_list(package, "include/default");
    FOR_EACH(file, &defaults) {
        const Language *language = language_of_file(*file);
        if (!language || !strings_contain(&served, language->name)) {
            LIST_PUSH(package->arena, &files, *file);
        }
    }
    return files;
}

static void add_included_code(Package *package) {
    Arena *arena = package->arena;
    Strings support = {0};
    Strings unused = {0};
    Strings files = included_files(package, &unused);
    FOR_EACH(file, &files) {
        const char *path = path_join(arena, "tools/include", path_name(*file));
        if (package_file(package, *file) && layout_is_source(*file) &&
            !strings_contain(&support, path)) {
            DraftFile copy = {path, .content = package_read(package, *file)};
            LIST_PUSH(arena, &support, draft_add_file(package->draft, copy));
        } else {
            LIST_PUSH(arena, &unused, *file);
        }
    }
    if (support.count) {
        draft_set_strings(package->draft, "support", &support);
    }
    draft_note_left_out(package->draft, &unused,
                        "\"support\" takes one source file of each name, in judge's languages");
}

typedef struct ValidatorFlags {
    bool is_case_sensitive;
    bool is_space_sensitive;
    double absolute; /* the tolerances are negative if they are not set */
    double relative;
} ValidatorFlags;

static void add_checker_flags(Package *package, const Strings *flags) {
    draft_set_string(package->draft, "protocol", "kattis");
    if (flags->count) {
        draft_set_strings(package->draft, "checker_args", flags);
    }
}

static ValidatorFlags read_flags(Package *package, const Strings *flags) {
    ValidatorFlags rule = {.absolute = -1, .relative = -1};
    for (size_t i = 0; i < flags->count; i++) {
        Text flag = text_of(flags->items[i]);
        bool is_absolute = text_is_one_of(flag, "float_tolerance float_absolute_tolerance");
        bool is_relative = text_is_one_of(flag, "float_tolerance float_relative_tolerance");
        if (is_absolute || is_relative) {
            double tolerance = kattis_number(++i < flags->count ? flags->items[i] : NULL, -1);
            rule.absolute = is_absolute ? tolerance : rule.absolute;
            rule.relative = is_relative ? tolerance : rule.relative;
            if (tolerance < 0 || !isfinite(tolerance)) {
                package_fail(package, NULL,
                             "its validator flag %s needs a number that is 0 or more", flag.data);
            }
        } else if (text_is(flag, "case_sensitive")) {
            rule.is_case_sensitive = true;
        } else if (text_is(flag, "space_change_sensitive")) {
            rule.is_space_sensitive = true;
        } else {
            package_fail(package, NULL, "the default output validator has no flag \"%s\"",
                         flag.data);
        }
    }
    return rule;
}

/* Returns why the keys of problem.json cannot express the flags, or NULL. With a tolerance, Kattis
 * reads numbers as doubles, so even a tolerance of 0 forgives the digits that a double drops. */
static const char *obstacle_to(const Package *package, const ValidatorFlags *rule,
                               const Strings *flags) {
    if (!LIST_ALL(test, &package->cases, package_flags_equal(&test->flags, flags))) {
        return "its cases give the output validator different flags";
    }
    if (rule->absolute != rule->relative ||
        (rule->absolute >= 0 && (rule->absolute < DBL_EPSILON || rule->is_space_sensitive))) {
        return string_printf(package->arena, "\"tolerance\" cannot say \"%s\"",
                             strings_join(package->arena, flags, " "));
    }
    return NULL;
}

static void add_default_comparison(Package *package, const Strings *flags) {
    Draft *draft = package->draft;
    bool is_exact = false;
    FOR_EACH(test, &package->cases) {
        is_exact |= read_flags(package, &test->flags).is_space_sensitive;
    }
    draft_set_string(draft, "whitespace", is_exact ? "exact" : "tokens");
    ValidatorFlags rule = read_flags(package, flags);
    const char *obstacle = obstacle_to(package, &rule, flags);
    if (obstacle) {
        draft_add_checker(draft, "compare_tokens.py");
        add_checker_flags(package, flags);
        draft_note(draft, "%s, so a checker in tools/ compares", obstacle);
        return;
    }
    if (!rule.is_case_sensitive) {
        draft_set_string(draft, "ignore_case", "ascii");
    }
    if (rule.absolute >= 0) {
        draft_set_json(draft, "tolerance", string_printf(package->arena, "%.15g", rule.absolute));
    }
}

/* Returns the paths of the output validators. In the current format the folder itself is the
 * program; earlier formats put one or more programs inside it. */
static Strings output_validators(Package *package) {
    const char *folder = package_use_folder(package, "output_validator", "output_validators");
    Strings paths = package_list(package, folder);
    size_t program_count =
        LIST_COUNT(path, &paths, language_of_file(*path) || package_has_folder(package, *path));
    bool holds_several = program_count > 1 && text_ends_with(text_of(folder), "validators");
    if (paths.count > 1 && !holds_several) {
        paths.items[0] = folder;
        paths.count = 1;
    }
    return paths;
}

static void add_output_validator(Package *package, const char *path, const Strings *flags) {
    bool is_interactive = package_is(package, "interactive");
    const char *obstacle = add_tool(package, path, is_interactive ? "interactor" : "checker");
    if (obstacle) {
        package_fail(package, path, "the problem cannot be judged without this validator, and %s",
                     obstacle);
    }
    add_checker_flags(package, flags);
    if (is_interactive) {
        draft_set_json(package->draft, "first_failure_decides", "true");
    }
    double seconds = package_amount(package, yaml_member(package->metadata, "limits"),
                                    "validation_time", USUAL_VALIDATION_SECONDS);
    draft_set_limit(package->draft, "checker_time_limit_ms", 1000 * seconds, LARGEST_TIME_LIMIT_MS);
}

void kattis_add_programs(Package *package) {
    const Strings *flags = package_usual_flags(package);
    Strings validators = output_validators(package);
    bool is_custom = package_is(package, "custom") || package_is(package, "interactive") ||
                     (!package->is_legacy && validators.count);
    if (!is_custom) {
        draft_note_left_out(package->draft, &validators,
                            "problem.yaml does not say \"validation: custom\"");
        add_default_comparison(package, flags);
    } else if (validators.count == 1) {
        add_output_validator(package, validators.items[0], flags);
    } else {
        package_fail(package, NULL, "it needs one output validator, but has %zu", validators.count);
    }
    add_input_validator(package);
    add_included_code(package);
    add_submissions(package);
}

/* A package's programs: validators, submissions, and the code included with those. A program is a
 * file, or a folder of them. */
#include <string.h>

#include "base/path.h"
#include "import/draft/draft_names.h"
#include "import/kattis/kattis_package.h"
#include "suite/layout.h"

enum {
    PROGRAM_DEPTH_LIMIT = 4,
    PROGRAM_FILE_LIMIT = 500,
};

/* The folders of submissions/ that must fail. */
#define WRONG_FOLDERS                                                                              \
    "wrong_answer time_limit_exceeded run_time_error memory_limit_exceeded partially_accepted "    \
    "rejected brute_force"

/* Endings that Kattis knows and judge does not. */
static const struct {
    const char *theirs;
    const char *ours;
} other_extensions[] = {{".C", ".cpp"}, {".c++", ".cpp"}, {".py3", ".py"}};

typedef struct Program {
    const char *folder;   /* that its files' names start from */
    Strings files;        /* all of them */
    Strings sources;      /* those in a language of judge */
    const char *entry;    /* the source that starts it */
    Text text;            /* the entry's */
    const char *obstacle; /* why judge cannot build it, or NULL */
} Program;

static const char *with_our_extension(Arena *arena, const char *path) {
    for (size_t i = 0; i < COUNT_OF(other_extensions); i++) {
        if (strcmp(path_extension(path), other_extensions[i].theirs) == 0) {
            Text stem = text_between(path, path_extension(path));
            return string_printf(arena, "%.*s%s", TEXT_FORMAT(stem), other_extensions[i].ours);
        }
    }
    return path;
}

static const Language *language_of(Arena *arena, const char *path) {
    return language_of_file(with_our_extension(arena, path));
}

static void list_files(Package *package, const char *path, int depth, Program *program) {
    if (package_has_file(package, path)) {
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

static bool find_entry(Package *package, Program *program) {
    size_t entry_count = 0;
    FOR_EACH(source, &program->sources) {
        Text text = {0};
        if (!package_read(package, *source, &text)) {
            return false;
        }
        SCOPED_ARENA(scratch);
        Text stem = text_of(path_stem(&scratch, *source));
        bool is_named = text_is(stem, "__main__") || text_is_any_case(stem, "main");
        if (is_named || program->sources.count == 1 ||
            language_of(&scratch, *source)->read_outline(&scratch, text).is_program) {
            program->entry = *source;
            program->text = text;
            entry_count = is_named ? 1 : entry_count + 1;
        }
        if (is_named) {
            break;
        }
    }
    program->obstacle = entry_count == 1 ? NULL : "it has no one main file";
    return true;
}

static bool open_program(Package *package, const char *path, Program *program) {
    bool is_folder = package_has_folder(package, path);
    *program = (Program){.folder = is_folder ? path : path_folder(package->arena, path)};
    list_files(package, path, 0, program);
    if (!program->sources.count) {
        program->obstacle = "it is in no language that judge has";
        return true;
    }
    if (!find_entry(package, program)) {
        return false;
    }
    Text first_line = text_until(program->text, "\n");
    if (text_starts_with(first_line, "#!") && text_find(first_line, "python2")) {
        program->obstacle = "it is in Python 2";
    }
    return true;
}

/* judge compiles one file, so in C and C++ the entry includes the others. */
static Text entry_with_sources(Package *package, const Program *program) {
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

/* Other files refer to these by name, so names stay as they are. */
static bool add_other_files(Package *package, const Program *program, const char *destination) {
    Arena *arena = package->arena;
    Strings unused = {0};
    FOR_EACH(file, &program->files) {
        const char *path = path_join(arena, destination, path_below(program->folder, *file));
        Text text = {0};
        if (*file == program->entry) {
            continue;
        }
        if (!layout_is_source(*file)) {
            LIST_PUSH(arena, &unused, *file);
        } else if (!package_read(package, *file, &text)) {
            return false;
        } else if (!draft_has_file(&package->draft.files, path)) {
            LIST_PUSH(arena, &package->draft.files, {path, text, NULL});
        }
    }
    draft_note_left_out(arena, &package->draft, &unused, "judge builds from source files alone");
    return true;
}

static const char *add_entry(Package *package, const char *folder, const char *name, Text text) {
    Arena *arena = package->arena;
    const char *file = safe_file_name(arena, with_our_extension(arena, name));
    DraftFile entry = {.path = path_join(arena, folder, file), .content = text};
    return draft_add_file(arena, &package->draft.files, entry);
}

bool kattis_add_tool(Package *package, const char *path, const char *key, const char **obstacle) {
    Arena *arena = package->arena;
    Program program;
    if (!open_program(package, path, &program)) {
        return false;
    }
    *obstacle = program.obstacle;
    if (program.obstacle) {
        return true;
    }
    const char *folder = program.files.count > 1 ? path_join(arena, "tools", key) : "tools";
    const char *inner = path_folder(arena, path_below(program.folder, program.entry));
    const char *added = add_entry(package, path_normal(arena, path_join(arena, folder, inner)),
                                  path_name(program.entry), entry_with_sources(package, &program));
    draft_set_string(arena, &package->draft, key, text_of(added));
    if (package_has_file(package, path_join(arena, path, "run"))) {
        draft_note(arena, &package->draft,
                   "the package starts its %s through a run script, but judge starts %s itself: "
                   "check that the script did no more",
                   key, added);
    }
    return add_other_files(package, &program, folder);
}

static bool add_input_validator(Package *package) {
    static const char *const folders[] = {"input_validators", "input_format_validators", NULL};
    Strings paths = package_list(package, package_use_folder(package, folders));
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
        const char *obstacle = reason;
        if (!reason && !kattis_add_tool(package, *path, "validator", &obstacle)) {
            return false;
        }
        if (obstacle) {
            draft_note_left_out(package->arena, &package->draft, &(Strings){path, 1}, obstacle);
        } else {
            draft_set_string(package->arena, &package->draft, "protocol", text_of("kattis"));
            reason = "a problem has one input validator";
        }
    }
    return true;
}

typedef struct Submissions {
    Omissions left_out;
    const char *reference;
} Submissions;

/* Beside the solvers, a second source file would be taken for another. */
static bool add_submission(Package *package, const char *path, const char *destination,
                           Submissions *all) {
    Arena *arena = package->arena;
    Program program;
    if (!open_program(package, path, &program)) {
        return false;
    }
    if (program.obstacle || program.sources.count > 1) {
        omissions_add(arena, &all->left_out, path_below("submissions", path),
                      program.obstacle ? program.obstacle : "it has several source files");
        return true;
    }
    const char *name = path_name(path);
    if (strcmp(program.entry, path) != 0) {
        name = string_printf(arena, "%s%s", name, path_extension(program.entry));
    }
    const char *added = add_entry(package, destination, name, program.text);
    STRINGS_ADD(arena, &package->draft.time_rule.solvers, destination[0] ? NULL : added);
    bool is_quicker = !all->reference || (language_of_file(all->reference)->is_dynamic &&
                                          !language_of_file(added)->is_dynamic);
    all->reference = !destination[0] && is_quicker ? added : all->reference;
    return add_other_files(package, &program, destination);
}

static const char *destination_of(const char *folder) {
    Text name = text_of(path_name(folder));
    if (text_is(name, "accepted")) {
        return "";
    }
    return text_is_one_of(name, WRONG_FOLDERS) ? "wrong" : NULL;
}

static bool add_submissions(Package *package) {
    Arena *arena = package->arena;
    Submissions all = {0};
    const char *top = package_use_folder(package, (const char *[]){"submissions", NULL});
    Strings folders = package_list(package, top);
    FOR_EACH(folder, &folders) {
        const char *destination = destination_of(*folder);
        Strings paths = destination ? package_list(package, *folder) : (Strings){0};
        if (!destination) {
            omissions_add(arena, &all.left_out, *folder,
                          "only the usual folders say what must pass or fail");
        }
        FOR_EACH(path, &paths) {
            if (!add_submission(package, *path, destination, &all)) {
                return false;
            }
        }
    }
    draft_note_omissions(arena, &package->draft, &all.left_out);
    if (all.reference) {
        draft_set_string(arena, &package->draft, "reference", text_of(all.reference));
    }
    return true;
}

/* A language that has a folder of its own gets none of the default files. */
static Strings included_files(Package *package, Strings *unused) {
    const char *top = package_use_folder(package, (const char *[]){"include", NULL});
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

static bool add_included_code(Package *package) {
    Arena *arena = package->arena;
    Strings support = {0};
    Strings unused = {0};
    Strings files = included_files(package, &unused);
    FOR_EACH(file, &files) {
        DraftFile copy = {.path = path_join(arena, "tools/include", path_name(*file))};
        if (!package_has_file(package, *file) || !layout_is_source(*file) ||
            strings_contain(&support, copy.path)) {
            LIST_PUSH(arena, &unused, *file);
            continue;
        }
        if (!package_read(package, *file, &copy.content)) {
            return false;
        }
        LIST_PUSH(arena, &support, draft_add_file(arena, &package->draft.files, copy));
    }
    if (support.count) {
        draft_set_strings(arena, &package->draft, "support", &support);
    }
    draft_note_left_out(arena, &package->draft, &unused,
                        "\"support\" takes one source file of each name, in judge's languages");
    return true;
}

bool kattis_add_programs(Package *package) {
    return add_input_validator(package) && add_included_code(package) && add_submissions(package);
}

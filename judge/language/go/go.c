/* Go. A solver is built by the compiler and the linker alone, against the prebuilt packages, since
 * `go build` would want a build cache that it can write to. */
#include <string.h>

#include "base/path.h"
#include "language/byte_readings.h"
#include "language/go/go_glue.h"
#include "language/go/go_outline.h"
#include "language/panic.h"
#include "language/shape_template.h"

#define STAGED_NAME "judge_solver.go"

/* The collector works harder from this share of the memory limit. The rest is for what it does not
 * count, and for what is allocated while it runs. */
enum {
    COLLECT_AT_PERCENT = 75,
    LARGEST_DATA_MB = 2000000000 >> 20
};

/* The probe prints Go's root, the folder of its compiler and linker, and its version. */
static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_starts_with(line, "/")) {
            const char *name = tool->facts.count ? "tools" : "root";
            strings_printf(arena, &tool->facts, "%s %.*s", name, TEXT_FORMAT(line));
        } else if (text_starts_with(line, "go1")) {
            tool->version = string_printf(arena, "go %.*s", TEXT_FORMAT(text_skip(line, 2)));
        }
    }
    if (!tool->version || !tool_fact(tool, "tools")) {
        return error_set(error, "%s does not answer as Go 1.21 or later does", tool->path);
    }
    if (!version_at_least(tool->version, "1.21")) {
        return error_set(error, "%s is too old: judge needs 1.21 or later", tool->version);
    }
    const char *root = tool_fact(tool, "root");
    tool->path = path_join(arena, root, "bin/go");
    STRINGS_ADD(arena, &tool->folders, root);
    tool->libraries = go_packages_folders(arena);
    return true;
}

static const ToolSpec go = {
    .variable = "GO",
    .commands = ARRAY_OF("go"),
    .version_selectors = "$GOROOT $GOENV_VERSION $GOTOOLCHAIN .go-version ~/.goenv/version",
    .probe = ARRAY_OF("env", "GOROOT", "GOTOOLDIR", "GOVERSION"),
    .remedy = "unpack Go 1.21 or later from go.dev, and set GO to its bin/go; judge's "
              "scripts/setup.sh --all-languages installs one where apt or micromamba has it",
    .examine = examine,
};

/* An import may mean a local file that is named after the package, in a folder of that name. The
 * start of its path is ignored. */
static Strings import_paths(Arena *arena, const char *import) {
    const char *name = path_name(import);
    return STRINGS_OF(arena, string_printf(arena, "%s/%s.go", name, name),
                      string_printf(arena, "../%s/%s.go", name, name));
}

static Readings readings(Arena *arena, const Function *function, const char *class_name) {
    (void)class_name;
    return byte_type_readings(arena, function, ARRAY_OF("byte", "rune", "uint8", "int32"));
}

static Strings chosen_flags(Arena *arena, const Job *job) {
    return argv_start(arena, job, job->debug ? "-d=checkptr {flags}" : "{flags}").words;
}

/* One recipe as it is put together. */
typedef struct GoBuild {
    Arena *arena;
    const Job *job;
    Recipe recipe;
    Buffer archives;  /* the -importcfg lines that say where each package is */
    Buffer aliases;   /* and those, for the compiler alone, that say what an import means */
    Strings packages; /* the local ones that are compiled so far */
    Strings main_files;
    Strings defined; /* at the top of package main */
} GoBuild;

/* Returns the file that a package is compiled into. */
static const char *archive_of(Arena *arena, const char *package) {
    return string_printf(arena, "%s.a", text_replace(arena, text_of(package), "/", "%"));
}

static void add_compile(GoBuild *build, const char *package, Strings files) {
    Argv command = argv_start(build->arena, build->job, "{tools}/compile -p");
    argv_printf(&command, "%s", package);
    argv_add(&command, "-complete -pack -dwarf=false -importcfg compile.cfg -o");
    argv_printf(&command, "%s", archive_of(build->arena, package));
    argv_add_all(&command, chosen_flags(build->arena, build->job));
    argv_add_all(&command, files);
    recipe_add_step(build->arena, &build->recipe, command.words);
}

static bool is_test_file(const char *name) {
    return text_ends_with(text_of(name), "_test.go");
}

/* A package's files are the locals in a folder of its name. */
static bool is_in_package(Arena *arena, const NamedFile *file, const char *package) {
    return strcmp(path_name(path_folder(arena, file->name)), path_name(package)) == 0 &&
           !is_test_file(file->name);
}

static void add_local_packages(GoBuild *build, const Strings *imports);

static void add_package(GoBuild *build, const char *package, const NamedFiles *files) {
    Arena *arena = build->arena;
    STRINGS_ADD(arena, &build->packages, package);
    buffer_printf(&build->archives, "packagefile %s=%s\n", package, archive_of(arena, package));
    Strings names = {0};
    FOR_EACH(file, files) {
        Outline outline = go_read_outline(arena, file->content);
        add_local_packages(build, &outline.imports);
        recipe_add_file(arena, &build->recipe, file->name,
                        text_insert(arena, file->content, 0, GO_FIRST_LINE));
        STRINGS_ADD(arena, &names, file_as_argument(arena, file->name));
    }
    add_compile(build, package, names);
}

/* A library's package is imported by its folder's path, which may follow the name of the module in
 * the library's go.mod. */
static Strings library_import_paths(Arena *arena, const Library *library, const char *import) {
    const NamedFile *settings = library_file(library, "go.mod");
    Text declared = text_of(settings ? probe_line(arena, settings->content, "module ") : NULL);
    const char *module = text_copy(arena, text_trim(text_until(declared, "//")));
    const char *inner = *module ? path_below(module, import) : NULL;
    const char *folder = path_normal(arena, inner ? inner : import);
    Strings names = STRINGS_FROM(arena, file, &library->files, file->name);
    LIST_KEEP(name, &names,
              text_ends_with(text_of(*name), ".go") && !is_test_file(*name) &&
                  strcmp(path_folder(arena, *name), folder) == 0);
    return names;
}

/* Compiles the package if one of the libraries has it, and Go itself does not. */
static void add_library_package(GoBuild *build, const char *package) {
    Arena *arena = build->arena;
    FOR_EACH(library, &build->job->libraries) {
        Strings names = library_import_paths(arena, library, package);
        if (names.count == 0 || strings_contain(&build->packages, package) ||
            go_package_is_installed(arena, build->job, package)) {
            continue;
        }
        STRINGS_ADD(arena, &build->packages, package);
        buffer_printf(&build->archives, "packagefile %s=%s\n", package, archive_of(arena, package));
        FOR_EACH(name, &names) {
            Outline outline = go_read_outline(arena, library_file(library, *name)->content);
            FOR_EACH(import, &outline.imports) {
                add_library_package(build, *import);
            }
        }
        add_compile(build, package,
                    STRINGS_FROM(arena, name, &names, path_join(arena, library->path, *name)));
    }
}

/* Compiles the local and library packages among `imports`, each after those that it imports itself.
 */
static void add_local_packages(GoBuild *build, const Strings *imports) {
    Arena *arena = build->arena;
    FOR_EACH(import, imports) {
        NamedFiles files = {0};
        LIST_ADD_ALL(arena, &files, &build->job->source->locals);
        LIST_KEEP(file, &files, is_in_package(arena, file, *import));
        if (files.count == 0) {
            add_library_package(build, *import);
            continue;
        }
        const char *package = path_join(arena, "local", path_name(*import));
        buffer_printf(&build->aliases, "importmap %s=%s\n", *import, package);
        if (!strings_contain(&build->packages, package)) {
            add_package(build, package, &files);
        }
    }
}

static void add_main_file(GoBuild *build, const char *name, Text content) {
    recipe_add_file(build->arena, &build->recipe, name, content);
    STRINGS_ADD(build->arena, &build->main_files, file_as_argument(build->arena, name));
}

/* Package main may have one `main`, so any other gets the blank name. `name` is NULL for the
 * solver's own file. */
static Text with_one_main(Arena *arena, const Source *source, const char *name, Text text) {
    if (text_equal(text_of(name), text_of(source->main_name))) {
        return text;
    }
    return text_of(text_replace(arena, text, "func main()", "func _   ()"));
}

/* A file's imports are its own, and all else that it defines belongs to the package. */
static void add_defined(GoBuild *build, const Outline *outline) {
    FOR_EACH(name, &outline->defined) {
        if (!LIST_ANY(import, &outline->imports, strcmp(path_name(*import), *name) == 0)) {
            LIST_PUSH(build->arena, &build->defined, *name);
        }
    }
}

/* The units beside the solver join package main. */
static void add_locals(GoBuild *build) {
    Arena *arena = build->arena;
    const Source *source = build->job->source;
    add_local_packages(build, &source->imports);
    FOR_EACH(name, &source->units) {
        if (strchr(*name, '/') || is_test_file(*name)) {
            continue;
        }
        Text text =
            with_one_main(arena, source, *name, named_file(&source->locals, *name)->content);
        Outline outline = go_read_outline(arena, text);
        add_main_file(build, *name, go_as_main(arena, text, &outline, &(GoPackages){0}));
        add_defined(build, &outline);
    }
}

static void add_nodes(GoBuild *build) {
    Arena *arena = build->arena;
    FOR_ALL_SHAPES(shape) {
        const char *name = shape->class_name;
        if (job_has_shape(build->job, shape) && job_supplies_type(build->job, name) &&
            strings_contain(&build->job->source->words, name) &&
            !strings_contain(&build->defined, name)) {
            add_main_file(build, string_printf(arena, GLUE_NAME "_%s.go", name),
                          text_of(shape_supplied_class(arena, "go/driver", "go", shape)));
        }
    }
}

/* The glue comes last, so that the solver's own init functions run before the call. */
static Recipe recipe_of(Arena *arena, const Job *job, Text prebuilt_archives, bool supplies) {
    const Source *source = job->source;
    GoBuild build = {.arena = arena, .job = job, .archives.arena = arena, .aliases.arena = arena};
    buffer_add(&build.archives, prebuilt_archives);
    strings_add_all(arena, &build.defined, &source->outline.defined);
    add_locals(&build);
    GoPackages imports = {0};
    if (supplies && !job->strict.is_on) {
        imports = go_packages_implied(arena, job, &build.defined);
    }
    if (supplies) {
        add_nodes(&build);
    }
    Text text = with_one_main(arena, source, NULL, source->text);
    /* The compiler tells a strict solver that its `package` line is missing. */
    if (source->outline.package || !job->strict.is_on) {
        text = go_as_main(arena, text, &source->outline, &imports);
    }
    add_main_file(&build, STAGED_NAME, text);
    add_main_file(&build, GLUE_NAME ".go", go_glue(arena, job));

    buffer_add(&build.aliases, buffer_text(&build.archives));
    recipe_add_file(arena, &build.recipe, "compile.cfg", buffer_text(&build.aliases));
    recipe_add_file(arena, &build.recipe, "link.cfg", buffer_text(&build.archives));
    go_disable_telemetry(arena, &build.recipe);
    add_compile(&build, "main", build.main_files);
    if (job->plan->kind != PLAN_CHECK) {
        const char *link =
            "{tools}/link -s -w -buildmode=exe -importcfg link.cfg -o {program} main.a";
        recipe_add_step(arena, &build.recipe, argv_start(arena, job, link).words);
    }
    STRINGS_ADD(arena, &build.recipe.outputs,
                job->plan->kind == PLAN_CHECK ? "main.a" : PROGRAM_NAME);
    return build.recipe;
}

/* The second recipe supplies nothing, for a file whose own imports bring a name that clashes. */
static bool recipes(Arena *arena, const Job *job, Recipes *choices, Error *error) {
    Buffer archives = {.arena = arena};
    if (!go_packages_configure(&archives, job, error)) {
        return false;
    }
    LIST_PUSH(arena, choices, recipe_of(arena, job, buffer_text(&archives), true));
    if (job->source->imports.count && !job->strict.is_on) {
        LIST_PUSH(arena, choices, recipe_of(arena, job, buffer_text(&archives), false));
    }
    return true;
}

static void extend_launch(Argv *command, Launch *launch) {
    long long collect_at_kb = command->job->memory_limit_mb * 1024LL * COLLECT_AT_PERCENT / 100;
    strings_printf(command->arena, &launch->environment, "GOMEMLIMIT=%lldKiB", collect_at_kb);
}

/* The compiler may follow a place with where it really is in the staged file, as in
 * "a.go:1:8[a.go:2:35]". */
static Text tidy_diagnostics(Arena *arena, Text output) {
    Buffer tidy = {.arena = arena};
    for (; output.size; output = text_past(text_past(output, "[" STAGED_NAME ":"), "]")) {
        buffer_add(&tidy, text_until(output, "[" STAGED_NAME ":"));
    }
    return buffer_text(&tidy);
}

/* The compiler and the linker each refuse more than 2,000,000,000 bytes. */
static int oversized_globals_mb(const Source *source, Text output) {
    (void)source;
    bool is_oversized =
        text_find(output, ": symbol too large (") || text_find(output, "too much data");
    return is_oversized ? LARGEST_DATA_MB : 0;
}

/* Returns (*Cache).Get for "main.(*Cache).Get(0xc000010000, 0x1)", and f for
 * "main.f.func1()". */
static Text go_function(Text line) {
    const char *arguments = text_ends_with(line, ")") ? text_find_last(line, "(") : NULL;
    Text name = arguments ? text_between(line.data, arguments) : text_until(line, " in goroutine ");
    return text_inside(name, ".", ".func");
}

static const char *explain_crash(Arena *arena, Text *log) {
    Text head = text_until(*log, "\n\ngoroutine ");
    const char *panic = text_find_last(head, "panic: ");
    const char *fatal = text_find_last(head, "fatal error: ");
    const char *start = fatal && (!panic || fatal > panic) ? fatal : panic;
    if (!start || head.size == log->size) {
        return NULL;
    }
    Text message = text_between(start, text_end(head));
    message = text_until(text_until(message, "\n[signal "), "\n\n");
    PanicFrames frames =
        panic_frames(arena, text_skip(*log, head.size), "\t", go_function, STAGED_NAME);
    *log = text_between(log->data, start);
    return panic_describe(arena, "", message, &frames);
}

const Language language_go = {
    .name = "go",
    .extensions = ARRAY_OF(".go"),
    .line_comment = "//",
    .tools = {&go},
    .staged_name = STAGED_NAME,
    .run = ARRAY_OF("{program}"),
    /* With one processor, the collector does not spend the solver's CPU time on idle ones. */
    .environment = ARRAY_OF("GOMAXPROCS=1"),
    .is_static = true,
    .self_test = "package main\nfunc f(x int) int { return x + 1 }\n",
    .out_of_memory =
        ARRAY_OF("fatal error: runtime: out of memory", "fatal error: out of memory",
                 "runtime: cannot allocate memory", "runtime: goroutine stack exceeds"),
    .undefined_name = ARRAY_OF("undefined: ", "package ", "could not import"),
    .missing_import_label = "could not import ",
    .import_advice = "a file needs a `package` line, and an import for each package that it uses",
    .read_outline = go_read_outline,
    .code_marks = ARRAY_OF("func "),
    .code_mark_rank = 3,
    .readings = readings,
    .node_features = NODES_ALL,
    .prebuilt = go_packages_prebuilt,
    .linking = LINK_ONE_MAIN,
    .import_paths = import_paths,
    .library_import_paths = library_import_paths,
    .recipes = recipes,
    .extend_launch = extend_launch,
    .shown_flags = chosen_flags,
    .tidy_diagnostics = tidy_diagnostics,
    .oversized_globals_mb = oversized_globals_mb,
    .explain_crash = explain_crash,
    .explain_missing_library = go_packages_explain_missing,
    .advice = go_packages_advice,
};

/* Python has no build: a solver's files are only laid out, and the host compiles them. The kit is
 * the driver, compiled ahead. */
#include <string.h>

#include "base/path.h"
#include "language/missing_import.h"
#include "language/plan_file.h"
#include "language/site_libraries.h"

#define STAGED_NAME "judge_solver.py"
#define DEBIAN_PACKAGES "/usr/lib/python3/dist-packages"

/* Only the memory limit ends recursion. Under --debug, whose limits leave room to unwind a million
 * calls, an error with the line does. */
#define RECURSION_LIMIT "1000000000"
#define DEBUG_RECURSION_LIMIT "1050000"

enum {
    MOST_PARTS = 16 /* of a local module's dotted name */
};

/* One fact a line. It runs under any version, so that one that is too old can be named. A virtual
 * environment gives its base interpreter and its own packages. */
static const char probe[] =
    "import os, site, sys\n"
    "print('version %d.%d.%d' % sys.version_info[:3])\n"
    "print('program ' + os.path.realpath(getattr(sys, '_base_executable', sys.executable)))\n"
    "print('library ' + os.path.dirname(os.__file__))\n"
    "print('user ' + site.getusersitepackages())\n"
    "for folder in site.getsitepackages(): print('site ' + folder)\n"
    "names = [n for d in sys.path[1:] if os.access(d + '/', os.R_OK) for n in os.listdir(d)]\n"
    "names = set(n.split('.')[0] for n in names + list(sys.builtin_module_names))\n"
    "print('modules :%s:' % ':'.join(sorted(n for n in names if n.replace('_', '').isalnum())))\n";

static const char *const driver_modules[] = {
    "judge_failure", "judge_function", "judge_host",         "judge_interpreter", "judge_json",
    "judge_nodes",   "judge_program",  "judge_solver_files", "judge_supplied",    "judge_values",
};

static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    tool->features = probe_lines(arena, output);
    const char *version = tool_fact(tool, "version");
    if (!version) {
        return error_set(error, "%s does not behave like Python", tool->path);
    }
    if (!version_at_least(version, 3, 8) || !tool_fact(tool, "program")) {
        return error_set(error, "%s is Python %s, and 3.8 or later is needed", tool->path, version);
    }
    tool->version = string_printf(arena, "Python %s", version);
    tool->path = tool_fact(tool, "program");
    STRINGS_ADD(arena, &tool->folders, tool_prefix(arena, tool->path), tool_fact(tool, "library"));
    Strings sites = tool_facts(arena, tool, "site");
    tool->libraries = tool_facts(arena, tool, "site");
    STRINGS_ADD(arena, &tool->libraries, DEBIAN_PACKAGES, tool_fact(tool, "user"));
    FOR_EACH(site, &sites) {
        if (path_is_folder(*site)) {
            strings_add_once(arena, &tool->folders, *site);
        }
    }
    return true;
}

static const ToolSpec python = {
    .variable = "PYTHON",
    .commands = (const char *const[]){"python3", NULL},
    .probe = (const char *const[]){"-E", "-c", probe, NULL},
    .remedy = "install it with: apt install python3",
    .examine = examine,
};

/* The package is pure Python, so Debian's serves any interpreter. NULL if there is none. */
static const char *find_sortedcontainers(Arena *arena, const Tool *tool) {
    Strings folders = tool_facts(arena, tool, "site");
    Strings own = tool_facts(arena, tool, "user");
    strings_add_all(arena, &folders, &own);
    STRINGS_ADD(arena, &folders, DEBIAN_PACKAGES);
    FOR_EACH(folder, &folders) {
        const char *package = path_join(arena, *folder, "sortedcontainers");
        if (path_is_folder(package)) {
            return package;
        }
    }
    return NULL;
}

/* Each part of `a.b` may be a package or a module. Each leading dot but one goes up a folder. */
static Strings local_candidates(Arena *arena, const char *import) {
    size_t dots = strspn(import, ".");
    const char *path = ".";
    for (size_t i = 1; i < dots && i < MOST_PARTS; i++) {
        path = path_join(arena, path, "..");
    }
    Strings candidates = {0};
    Text rest = text_of(import + dots);
    Text part;
    for (int i = 0; i < MOST_PARTS && text_split(&rest, '.', &part); i++) {
        path = path_join(arena, path, text_copy(arena, part));
        STRINGS_ADD(arena, &candidates, path_join(arena, path, "__init__.py"),
                    string_printf(arena, "%s.py", path));
    }
    return candidates;
}

static const char *import_line(Arena *arena, const char *name) {
    Text path = text_until(text_until(text_of(name), ".py"), "/__init__");
    return string_printf(arena, "import %s", text_replace(arena, path, "/", "."));
}

static bool is_library(const Tool *tools, const char *import) {
    SCOPED_ARENA(scratch);
    const char *entry = string_printf(&scratch, ":%.*s:", (int)strcspn(import, "."), import);
    return text_find(text_of(tool_fact(tools, "modules")), entry) ||
           strcmp(entry, ":sortedcontainers:") == 0;
}

static Recipe kit(Arena *arena, const Job *job) {
    Recipe recipe = {0};
    for (size_t i = 0; i < COUNT_OF(driver_modules); i++) {
        recipe_add_driver(arena, &recipe,
                          string_printf(arena, "python/driver/%s.py", driver_modules[i]));
        STRINGS_ADD(arena, &recipe.outputs, string_printf(arena, "%s.pyc", driver_modules[i]));
    }
    STRINGS_ADD(arena, &recipe.outputs, "judge_supplied.index");

    Strings compile = {0};
    STRINGS_ADD(arena, &compile, job->tools[0].path, "-SB", "-m", "compileall", "-bql", ".");
    recipe_add_step(arena, &recipe, compile);
    Strings index = {0};
    STRINGS_ADD(arena, &index, job->tools[0].path, "-SB", "judge_supplied.py");
    recipe_add_step(arena, &recipe, index);
    return recipe;
}

static bool recipes(Arena *arena, const Job *job, Recipes *list, Error *error) {
    (void)error;
    Recipe recipe = {0};
    recipe_add_source(arena, &recipe, job->source, STAGED_NAME);
    recipe_add_plan(arena, &recipe, job);
    LIST_PUSH(arena, list, recipe);
    return true;
}

static bool solves_the_same(const Outline *outline, const Plan *plan) {
    if (!plan->entries.count) {
        return outline->is_program;
    }
    const Function *entry = plan->entries.items[0].function;
    const char *owner = plan->class_name ? plan->class_name : entry->owner;
    return strings_contain(&outline->defined, owner ? owner : entry->name);
}

/* A solver's own module comes before the standard library's of that name, as under plain Python.
 * But a `bisect.py` beside it that solves the same problem is not what `import bisect` means. */
static bool has_rival_module(Arena *arena, const Job *job) {
    if (job->source->is_driver) {
        return false;
    }
    FOR_EACH(local, &job->source->locals) {
        Outline outline = outline_python(arena, local->content);
        if (solves_the_same(&outline, job->plan)) {
            return true;
        }
    }
    return false;
}

static void add_setting(Arena *arena, Launch *launch, const char *name, const char *value) {
    STRINGS_ADD(arena, &launch->command, string_printf(arena, "%s=%s", name, value ? value : ""));
}

static Launch launch(Arena *arena, const Job *job) {
    const Tool *tool = &job->tools[0];
    Launch launch = {.mode = job->fresh ? RUN_HOST_ONCE : RUN_HOST_FORKING, .needs_tools = true};
    STRINGS_ADD(arena, &launch.environment, "PYTHONHASHSEED=0");
    STRINGS_ADD(arena, &launch.command, tool->path, "-SB", "-Xutf8");
    if (job->debug) {
        STRINGS_ADD(arena, &launch.command, "-Xdev");
    }
    strings_add_all(arena, &launch.command, &job->flags);
    STRINGS_ADD(arena, &launch.command, path_join(arena, job->kit, "judge_host.pyc"));

    const char *sortedcontainers = find_sortedcontainers(arena, tool);
    STRINGS_ADD(arena, &launch.readable, sortedcontainers);
    Strings sites = tool_facts(arena, tool, "site");
    add_setting(arena, &launch, "mode", job->fresh ? "once" : "forking");
    add_setting(arena, &launch, "solver", path_join(arena, job->built, STAGED_NAME));
    add_setting(arena, &launch, "plan", path_join(arena, job->built, PLAN_FILE_NAME));
    add_setting(arena, &launch, "locals", has_rival_module(arena, job) ? "last" : "first");
    add_setting(arena, &launch, "imports", strings_join(arena, &job->source->imports, " "));
    add_setting(arena, &launch, "site", strings_join(arena, &sites, ":"));
    add_setting(arena, &launch, "sortedcontainers", sortedcontainers);
    add_setting(arena, &launch, "recursion_limit",
                job->debug ? DEBUG_RECURSION_LIMIT : RECURSION_LIMIT);
    STRINGS_ADD(arena, &launch.command, "--");
    return launch;
}

static Strings advice(Arena *arena, const Tool *tools) {
    Strings lines = {0};
    if (!find_sortedcontainers(arena, &tools[0])) {
        STRINGS_ADD(arena, &lines,
                    "sortedcontainers is missing; install it with: "
                    "apt install python3-sortedcontainers");
    }
    return lines;
}

extern const Starter starter_python;

const Language language_python = {
    .name = "python",
    .extensions = (const char *const[]){".py", ".py3", ".pyw", NULL},
    .staged_name = STAGED_NAME,
    .self_test = "language/python/driver/self_test.py",
    .starter = &starter_python,
    .tools = {&python},
    .read_outline = outline_python,
    .is_dynamic = true,
    .out_of_memory = (const char *const[]){"MemoryError", NULL},
    .memory_hint = "if the cause is recursion with no end, --debug shows the line",
    .undefined_name = (const char *const[]){"No module named", NULL},
    .import_line = import_line,
    .local_candidates = local_candidates,
    .is_library = is_library,
    .kit = kit,
    .recipes = recipes,
    .launch = launch,
    .explain_missing_library = python_explain_missing_library,
    .missing_import = python_missing_import,
    .advice = advice,
};

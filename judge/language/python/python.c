/* Python has no build. A solver's files are only copied, and the driver compiles them when it
 * starts. The driver itself is compiled ahead, once for all solvers. */
#include <string.h>

#include "base/path.h"
#include "language/plan_file.h"
#include "language/python/python_outline.h"

#define STAGED_NAME "judge_solver.py"
#define DEBIAN_PACKAGES "/usr/lib/python3/dist-packages"

/* Only the memory limit ends recursion. Under --debug, whose limits leave room to unwind a million
 * calls, an error with the line does. */
#define RECURSION_LIMIT "1000000000"
#define DEBUG_RECURSION_LIMIT "1050000"

enum {
    MOST_PARTS = 16 /* of a local module's dotted name */
};

/* The probe runs under any version, so that one that is too old can be named. A virtual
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

static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    if (!tool_read_facts(arena, output, tool, error)) {
        return false;
    }
    STRINGS_ADD(arena, &tool->libraries, DEBIAN_PACKAGES, tool_fact(tool, "user"));
    return true;
}

static const ToolSpec python = {
    .variable = "PYTHON",
    .commands = ARRAY_OF("python3"),
    .title = "Python",
    .oldest = "3.8",
    .version_selectors = "$PYENV_VERSION $PYENV_ROOT $VIRTUAL_ENV $ASDF_PYTHON_VERSION "
                         ".python-version ~/.pyenv/version",
    .probe = ARRAY_OF("-E", "-c", probe),
    .remedy = "install it with: apt install python3",
    .examine = examine,
};

/* Returns the package's folder, or NULL. It is pure Python, so Debian's copy serves any
 * interpreter. */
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
static Strings import_paths(Arena *arena, const char *import) {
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

static Recipe prebuilt(Arena *arena, const Job *job) {
    Recipe recipe = {0};
    Strings modules = recipe_add_driver_folder(arena, &recipe, "python/driver", ".py", ".");
    FOR_EACH(module, &modules) {
        STRINGS_ADD(arena, &recipe.outputs, string_printf(arena, "%sc", *module));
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
    if (job->source->is_support_main) {
        return false;
    }
    FOR_EACH(local, &job->source->locals) {
        Outline outline = python_read_outline(arena, local->content);
        if (solves_the_same(&outline, job->plan)) {
            return true;
        }
    }
    return false;
}

static void add_setting(Arena *arena, Launch *launch, const char *name, const char *value) {
    STRINGS_ADD(arena, &launch->command, string_printf(arena, "%s=%s", name, value ? value : ""));
}

static void extend_launch(Arena *arena, const Job *job, Launch *launch) {
    const Tool *tool = &job->tools[0];
    launch->mode = job->fresh ? RUN_HOST_ONCE : RUN_HOST_FORKING;
    if (job->debug) {
        STRINGS_ADD(arena, &launch->command, "-Xdev");
    }
    strings_add_all(arena, &launch->command, &job->flags);
    STRINGS_ADD(arena, &launch->command, path_join(arena, job->prebuilt, "judge_host.pyc"));

    const char *sortedcontainers = find_sortedcontainers(arena, tool);
    STRINGS_ADD(arena, &launch->readable, sortedcontainers);
    Strings sites = tool_facts(arena, tool, "site");
    add_setting(arena, launch, "mode", job->fresh ? "once" : "forking");
    add_setting(arena, launch, "solver", path_join(arena, job->built, STAGED_NAME));
    add_setting(arena, launch, "plan", path_join(arena, job->built, PLAN_FILE_NAME));
    add_setting(arena, launch, "locals", has_rival_module(arena, job) ? "last" : "first");
    add_setting(arena, launch, "imports", strings_join(arena, &job->source->imports, " "));
    add_setting(arena, launch, "site", strings_join(arena, &sites, ":"));
    add_setting(arena, launch, "sortedcontainers", sortedcontainers);
    add_setting(arena, launch, "recursion_limit",
                job->debug ? DEBUG_RECURSION_LIMIT : RECURSION_LIMIT);
    STRINGS_ADD(arena, &launch->command, "--");
}

static Text missing_import(Arena *arena, const Source *source, Text failure) {
    (void)arena;
    (void)source;
    Text summary = text_until(failure, "\n");
    if (text_find(summary, ": cannot open shared object")) {
        return text_until(text_past(summary, "ImportError: "), ":");
    }
    /* `import math.sqrt` finds its library, and is wrong on every machine. */
    if (text_find(summary, "is not a package")) {
        return (Text){0};
    }
    return text_until(text_past(summary, "Error: No module named '"), "'");
}

static const SiteLibrary site_libraries[] = {
    {"acl_cpp", "acl-cpp-python"},
    {"atcoder", "ac-library-python"},
    {"bitarray", "bitarray"},
    {"cffi", "cffi"},
    {"cppyy", "cppyy"},
    {"gmpy2", "gmpy2"},
    {"lightgbm", "lightgbm"},
    {"more_itertools", "more-itertools"},
    {"mpmath", "mpmath"},
    {"networkx", "networkx"},
    {"numba", "numba"},
    {"numpy", "numpy"},
    {"ortools", "ortools"},
    {"pandas", "pandas"},
    {"polars", "polars"},
    {"pulp", "PuLP"},
    {"scipy", "scipy"},
    {"shapely", "shapely"},
    {"sklearn", "scikit-learn"},
    {"sympy", "sympy"},
    {"torch", "torch"},
    {"z3", "z3-solver"},
};

static const char *explain_missing_library(Arena *arena, const Job *job, Text output) {
    if (!text_starts_with(output, "ModuleNotFoundError: No module named '")) {
        return NULL;
    }
    Text name = text_leading_word(text_past(output, "'"));
    Text file = text_of(string_printf(arena, "%.*s.py", TEXT_FORMAT(name)));
    Strings sites = tool_facts(arena, job->tools, "site");
    if (!name.size || folders_hold(arena, &sites, name) || folders_hold(arena, &sites, file)) {
        return NULL;
    }
    Strings own = tool_facts(arena, job->tools, "user");
    if (folders_hold(arena, &own, name) || folders_hold(arena, &own, file)) {
        return string_printf(arena,
                             LACKS_LIBRARY
                             "%.*s, which is installed only in your home folder, "
                             "where solvers may not read; install it in a virtual environment, and "
                             "set PYTHON to its python",
                             TEXT_FORMAT(name));
    }
    const SiteLibrary *library = ROW_FIND(row, site_libraries, text_is(name, row->name));
    if (!library) {
        return NULL;
    }
    return library_describe_lack(
        arena, name,
        string_printf(arena,
                      "run `pip install %s` in a virtual environment, and set PYTHON to its python",
                      library->source));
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

const Language language_python = {
    .name = "python",
    .extensions = ARRAY_OF(".py", ".py3", ".pyw"),
    .line_comment = "#",
    .tools = {&python},
    .staged_name = STAGED_NAME,
    .run = ARRAY_OF("{tool}", "-SB", "-Xutf8"),
    .environment = ARRAY_OF("PYTHONHASHSEED=0"),
    .self_test = "def f(x: int) -> int: return x + 1\n",
    .out_of_memory = ARRAY_OF("MemoryError"),
    .undefined_name = ARRAY_OF("No module named"),
    .memory_hint = "if the cause is recursion with no end, --debug shows the line",
    .kattis_names = "python3 python3numpy",
    .alias_extensions = ".py3",
    .read_outline = python_read_outline,
    .is_dynamic = true,
    .code_marks = ARRAY_OF("def "),
    .code_mark_rank = 1,
    .prebuilt = prebuilt,
    .import_paths = import_paths,
    .is_library = is_library,
    .import_line = import_line,
    .extend_launch = extend_launch,
    .missing_import = missing_import,
    .explain_missing_library = explain_missing_library,
    .advice = advice,
};

/* Python has no build. A solver's files are only copied, and the driver compiles them when it
 * starts. The driver itself is compiled ahead, once for all solvers. */
#include <string.h>
#include <sys/param.h>

#include "base/path.h"
#include "language/language.h"
#include "language/python/python_outline.h"

#define DEBIAN_PACKAGES "/usr/lib/python3/dist-packages"

/* The build of tests leaves these files if they need pytest, and if they use unittest.mock. */
#define PYTEST_MARK "judge_uses_pytest"
#define MOCK_MARK "judge_uses_mock"

/* Only the memory limit ends recursion. Under --debug, whose limits leave room to unwind a million
 * calls, an error with the line does. */
#define RECURSION_LIMIT "1000000000"
#define DEBUG_RECURSION_LIMIT "1050000"
/* A course's tests are written for Python's own limit, and some rely on it. */
#define PLAIN_RECURSION_LIMIT "1000"

enum {
    MOST_DOTS = 16,   /* before a relative import */
    PYPY_OWN_MB = 16, /* outside its heap */
};

/* The probe runs under any version, so that one that is too old can be named. A virtual
 * environment gives its base interpreter and its own packages. */
static const char probe[] =
    "import os, site, sys\n"
    "print('version %d.%d.%d' % sys.version_info[:3])\n"
    "print('program ' + os.path.realpath(getattr(sys, '_base_executable', sys.executable)))\n"
    "if hasattr(sys, 'pypy_version_info'): print('pypy %d.%d.%d' % sys.pypy_version_info[:3])\n"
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
    if (tool_fact(tool, "pypy")) {
        tool->version =
            string_printf(arena, "%s (PyPy %s)", tool->version, tool_fact(tool, "pypy"));
    }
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
    STRINGS_ADD(arena, &folders, tool_fact(tool, "user"));
    STRINGS_ADD(arena, &folders, DEBIAN_PACKAGES);
    return folders_find(arena, folders, "sortedcontainers");
}

/* Each part of `a.b` may be a package or a module. Each leading dot but one goes up a folder. */
static Strings import_paths(Arena *arena, const char *import) {
    size_t dots = strspn(import, ".");
    const char *path = ".";
    for (size_t i = 1; i < dots && i < MOST_DOTS; i++) {
        path = path_join(arena, path, "..");
    }
    return dotted_import_paths(arena, path, import + dots, ARRAY_OF("/__init__.py", ".py"));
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

/* PyPy's memory is too large to copy for each case. */
static bool has_zygote(const Job *job) {
    return HAS_SNAPSHOTS && !tool_fact(job->tools, "pypy");
}

static Recipe prebuilt(Arena *arena, const Job *job) {
    Recipe recipe = {0};
    Strings modules = recipe_add_driver_folder(arena, &recipe, "python/driver", ".py", ".");
    recipe.outputs = STRINGS_FROM(arena, module, &modules, string_printf(arena, "%sc", *module));
    STRINGS_ADD(arena, &recipe.outputs, "judge_supplied.index");
    if (has_zygote(job)) {
        recipe_add_driver(arena, &recipe, "snapshot/judge_zygote.so");
        STRINGS_ADD(arena, &recipe.outputs, "judge_zygote.so");
    }
    recipe_add_step(arena, &recipe,
                    argv_start(arena, job, "{tool} -SB -m compileall -bql .").words);
    recipe_add_step(arena, &recipe, argv_start(arena, job, "{tool} -SB judge_supplied.py").words);
    return recipe;
}

static bool solves_the_same(Arena *arena, Text text, const Plan *plan) {
    Outline outline = python_read_outline(arena, text);
    if (!plan->entries.count) {
        return outline.is_program;
    }
    const Function *entry = plan->entries.items[0].function;
    const char *owner = plan->class_name ? plan->class_name : entry->owner;
    return strings_contain(&outline.defined, owner ? owner : entry->name);
}

/* A solver's own module comes before the standard library's of that name, as under plain Python.
 * But a `bisect.py` beside it that solves the same problem is not what `import bisect` means. */
static bool has_rival_module(Arena *arena, const Job *job) {
    return !job->source->is_support_main &&
           LIST_ANY(local, &job->source->locals, solves_the_same(arena, local->content, job->plan));
}

/* pytest is pure Python, so Debian's copy serves an interpreter that has none of its own. Returns
 * that folder if the job needs it, and otherwise NULL. */
static const char *pytest_fallback(Arena *arena, const Job *job) {
    bool is_needed = job->plan->kind == PLAN_TESTS &&
                     !folders_find(arena, tool_facts(arena, job->tools, "site"), "pytest");
    return is_needed && path_is_folder(DEBIAN_PACKAGES "/pytest") ? DEBIAN_PACKAGES : NULL;
}

static const char *search_path(Arena *arena, const Job *job) {
    Strings sites = libraries_folders(arena, &job->libraries);
    Strings installed = tool_facts(arena, job->tools, "site");
    strings_add_all(arena, &sites, &installed);
    STRINGS_ADD(arena, &sites, pytest_fallback(arena, job));
    return strings_join(arena, &sites, ":");
}

/* Tests are built by listing them. */
static void extend_recipe(Arena *arena, const Job *job, Recipe *recipe) {
    if (job->plan->kind != PLAN_TESTS) {
        return;
    }
    Argv step = argv_start(arena, job, "{tool} -SB -Xutf8 {prebuilt}/judge_tests.pyc");
    STRINGS_ADD(arena, &step.words, job->plan->module_name, search_path(arena, job));
    FOR_EACH(file, &job->source->locals) {
        STRINGS_ADD(arena, &step.words, file->name);
    }
    recipe_add_step(arena, recipe, step.words);
    STRINGS_ADD(arena, &recipe->environment, "PYTHONHASHSEED=0");
    STRINGS_ADD(arena, &recipe->readable, pytest_fallback(arena, job));
    STRINGS_ADD(arena, &recipe->outputs, ".");
}

/* `folder` has the solver's build, as the process sees it. */
static Strings host_settings(Arena *arena, const Job *job, const char *folder) {
    const char *sortedcontainers = find_sortedcontainers(arena, job->tools);
    const char *lifted = job->debug ? DEBUG_RECURSION_LIMIT : RECURSION_LIMIT;
    Argv settings = argv_start(arena, job, "");
    argv_printf(&settings, "solver=%s/%s", folder, job->language->staged_name);
    argv_printf(&settings, "plan=%s/" PLAN_FILE_NAME, folder);
    argv_add(&settings, has_rival_module(arena, job) ? "locals=last" : "locals=first");
    argv_printf(&settings, "imports=%s", strings_join(arena, &job->source->imports, " "));
    argv_printf(&settings, "site=%s", search_path(arena, job));
    argv_printf(&settings, "sortedcontainers=%s", sortedcontainers ? sortedcontainers : "");
    argv_printf(&settings, "recursion_limit=%s",
                job->plan->kind == PLAN_MODULE ? PLAIN_RECURSION_LIMIT : lifted);
    return settings.words;
}

/* The hosts of modules and of tests know of no solver, so one of each serves them all. */
static void launch_piped(Argv *command, Launch *launch) {
    Arena *arena = command->arena;
    const Job *job = command->job;
    bool is_tests = job->plan->kind == PLAN_TESTS;
    bool uses_pytest = is_tests && path_is_file(path_join(arena, job->built, PYTEST_MARK));
    launch->mode = RUN_HOST_PIPED;
    FOR_EACH(file, &job->source->locals) {
        STRINGS_ADD(arena, &launch->copied_files, file->name,
                    is_tests && !uses_pytest ? string_printf(arena, "%s.compiled", file->name)
                                             : NULL);
    }
    argv_add(command, "mode=piped");
    if (is_tests) {
        argv_add(command, uses_pytest ? "framework=pytest" : "framework=unittest");
        argv_printf(command, "site=%s", search_path(arena, job));
        strings_printf(arena, &launch->child_arguments, "module=%s", job->plan->module_name);
        STRINGS_ADD(arena, &launch->readable, pytest_fallback(arena, job));
        STRINGS_ADD(arena, &launch->copied_files, uses_pytest ? TEST_LIST_FILE : NULL);
        STRINGS_ADD(arena, &launch->copied_files,
                    path_is_file(path_join(arena, job->built, MOCK_MARK)) ? MOCK_MARK : NULL);
    } else {
        STRINGS_ADD(arena, &launch->copied_files, job->language->staged_name, PLAN_FILE_NAME);
        launch->child_arguments = host_settings(arena, job, ".");
    }
}

static void extend_launch(Argv *command, Launch *launch) {
    Arena *arena = command->arena;
    const Job *job = command->job;
    launch->readable = STRINGS_OF(arena, find_sortedcontainers(arena, job->tools));
    if (tool_fact(job->tools, "pypy")) {
        /* By default the nursery's size follows the processor's cache, and garbage may grow past
         * the limit before it is collected. */
        STRINGS_ADD(arena, &launch->environment, "PYPY_GC_NURSERY=4MB");
        strings_printf(arena, &launch->environment, "PYPY_GC_MAX=%dMB",
                       MAX(job->memory_limit_mb - PYPY_OWN_MB, job->memory_limit_mb * 3 / 4));
    }

    argv_add_if(command, job->debug, "-Xdev");
    argv_add(command, "{flags} {prebuilt}/judge_host.pyc");
    if (job->plan->kind == PLAN_TESTS || (job->plan->kind == PLAN_MODULE && !job->fresh)) {
        launch_piped(command, launch);
    } else if (job->shares && job->is_one_of_many && has_zygote(job) && !job->debug &&
               job->source->locals.count == 0 && job->libraries.count == 0) {
        /* A snapshot could not import another file. */
        launch->mode = RUN_HOST_ZYGOTE;
        launch->child_arguments = host_settings(arena, job, ".");
        launch->copied_files = STRINGS_OF(arena, job->language->staged_name, PLAN_FILE_NAME);
        argv_add(command, "mode=zygote");
    } else {
        launch->mode = job->fresh ? RUN_HOST_ONCE : RUN_HOST_FORKING;
        argv_add(command, job->fresh ? "mode=once" : "mode=forking");
        argv_add_all(command, host_settings(arena, job, job->built));
    }
    argv_add(command, "--");
}

static Text missing_import(Arena *arena, const Source *source, Text failure) {
    (void)arena;
    (void)source;
    Text summary = text_until(failure, "\n");
    if (text_find(summary, ": cannot open shared object")) {
        return text_inside(summary, "ImportError: ", ":");
    }
    /* `import math.sqrt` finds its library, and is wrong on every machine. */
    if (text_find(summary, "is not a package")) {
        return (Text){0};
    }
    return text_inside(summary, "Error: No module named '", "'");
}

/* The libraries that contest sites supply, as "MODULE" or, where pip has another name for one, as
 * "MODULE=PACKAGE". */
static const char site_libraries[] =
    "acl_cpp=acl-cpp-python atcoder=ac-library-python bitarray cffi cppyy gmpy2 lightgbm "
    "more_itertools=more-itertools mpmath networkx numba numpy ortools pandas polars pulp=PuLP "
    "scipy shapely sklearn=scikit-learn sympy torch z3=z3-solver";

/* Returns whether the module is in one of the folders that the tool's `fact` names. */
static bool is_installed(Arena *arena, const Tool *tool, const char *fact, Text module) {
    Strings folders = tool_facts(arena, tool, fact);
    return folders_find(arena, folders, text_copy(arena, module)) ||
           folders_find(arena, folders, string_printf(arena, "%.*s.py", TEXT_FORMAT(module)));
}

static const char *explain_missing_library(Arena *arena, const Job *job, Text output) {
    Text name = text_leading_word(text_past(output, "'"));
    if (!text_starts_with(output, "ModuleNotFoundError: No module named '") || !name.size ||
        is_installed(arena, job->tools, "site", name)) {
        return NULL;
    }
    if (is_installed(arena, job->tools, "user", name)) {
        return string_printf(
            arena,
            LACKS_LIBRARY
            "%.*s, which is installed only in your home folder, where solvers may not read; "
            "install it in a virtual environment, and set PYTHON to its python",
            TEXT_FORMAT(name));
    }
    for (Text rest = text_of(site_libraries), library; text_split(&rest, ' ', &library);) {
        if (text_equal(text_until(library, "="), name)) {
            Text package = library.size > name.size ? text_past(library, "=") : name;
            return library_describe_lack(
                arena, name,
                "run `pip install %.*s` in a virtual environment, and set PYTHON to its python",
                TEXT_FORMAT(package));
        }
    }
    return NULL;
}

static Strings advice(Arena *arena, const Tool *tools) {
    const char *line =
        "sortedcontainers is missing; install it with: apt install python3-sortedcontainers";
    return STRINGS_OF(arena, find_sortedcontainers(arena, tools) ? NULL : line);
}

const Language language_python = {
    .name = "python",
    .reports_exceptions = true,
    .extensions = ARRAY_OF(".py", ".py3", ".pyw"),
    .line_comment = "#",
    .tools = {&python},
    .staged_name = "judge_solver.py",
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
    .node_features = NODES_ALL,
    .code_marks = ARRAY_OF("def "),
    .code_mark_rank = 1,
    .prebuilt = prebuilt,
    .import_paths = import_paths,
    .is_library = is_library,
    .import_line = import_line,
    .runs_tests = true,
    .extend_recipe = extend_recipe,
    .extend_launch = extend_launch,
    .missing_import = missing_import,
    .explain_missing_library = explain_missing_library,
    .advice = advice,
};

#include "language/go/go_packages.h"

#include <string.h>

#include "base/file.h"
#include "base/path.h"

#define GODS "github.com/emirpasic/gods/"
#define GODS_REMEDY "apt install golang-github-emirpasic-gods-dev"
#define DEBIAN_GOPATH "/usr/share/gocode"
#define CACHE_FOLDER "packages"
#define LISTING_FILE "listing"

static const GoPackage supplied[] = {
    {"bufio", "NewReader"},
    {"bytes", "Equal"},
    {"cmp", "Less[int]"},
    {"container/heap", "Init"},
    {"container/list", "New"},
    {"container/ring", "New"},
    {"encoding/binary", "MaxVarintLen64"},
    {"errors", "New"},
    {"fmt", "Sprint"},
    {"io", "EOF"},
    {"io/ioutil", "Discard"},
    {"log", "Ldate"},
    {"maps", "Clone[map[int]int]"},
    {"math", "Pi"},
    {"math/big", "MaxBase"},
    {"math/bits", "UintSize"},
    {"math/cmplx", "Abs"},
    {"math/rand", "Int"},
    {"os", "Exit"},
    {"reflect", "Int"},
    {"regexp", "Compile"},
    {"runtime", "GOOS"},
    {"runtime/debug", "SetGCPercent"},
    {"slices", "Clip[[]int]"},
    {"sort", "Search"},
    {"strconv", "IntSize"},
    {"strings", "Index"},
    {"sync", "NewCond"},
    {"sync/atomic", "AddInt32"},
    {"time", "Second"},
    {"unicode", "MaxRune"},
    {"unicode/utf8", "MaxRune"},
    {"unsafe", "Sizeof(0)"},
    {GODS "lists/arraylist", "New"},
    {GODS "lists/doublylinkedlist", "New"},
    {GODS "lists/singlylinkedlist", "New"},
    {GODS "maps/hashbidimap", "New"},
    {GODS "maps/hashmap", "New"},
    {GODS "maps/linkedhashmap", "New"},
    {GODS "maps/treebidimap", "NewWith"},
    {GODS "maps/treemap", "NewWith"},
    {GODS "queues/arrayqueue", "New"},
    {GODS "queues/circularbuffer", "New"},
    {GODS "queues/linkedlistqueue", "New"},
    {GODS "queues/priorityqueue", "NewWith"},
    {GODS "sets/hashset", "New"},
    {GODS "sets/linkedhashset", "New"},
    {GODS "sets/treeset", "NewWith"},
    {GODS "stacks/arraystack", "New"},
    {GODS "stacks/linkedliststack", "New"},
    {GODS "trees/avltree", "NewWith"},
    {GODS "trees/binaryheap", "NewWith"},
    {GODS "trees/btree", "NewWith"},
    {GODS "trees/redblacktree", "NewWith"},
    {GODS "utils", "IntComparator"},
};

/* Other libraries that the sites supply. A solver imports these by name. */
static const char *const site_modules[] = {
    "github.com/benbjohnson/immutable",
    "github.com/liyue201/gostl",
    "github.com/monkukui/ac-library-go",
    "golang.org/x/exp",
    "gonum.org/v1/gonum",
};

static bool is_from_gods(const char *path) {
    return text_starts_with(text_of(path), GODS);
}

/* Returns the GOPATH that holds the library, or NULL. */
static const char *gopath_of(Arena *arena, const char *library) {
    const char *homes[] = {data_find(arena, "gocode"), DEBIAN_GOPATH};
    const char **home = ROW_FIND(
        each, homes, *each && path_is_folder(string_printf(arena, "%s/src/%s", *each, library)));
    return home ? *home : NULL;
}

static const char *site_module_of(const char *path) {
    const char *const *module = ROW_FIND(each, site_modules, path_below(*each, path));
    return module ? *module : NULL;
}

/* Returns the GOPATH of a package from one of the sites' libraries, or NULL. */
static const char *package_gopath(Arena *arena, const char *path) {
    const char *library = is_from_gods(path) ? GODS : site_module_of(path);
    return library ? gopath_of(arena, library) : NULL;
}

bool go_package_is_installed(Arena *arena, const Job *job, const char *path) {
    const char *home = package_gopath(arena, path);
    home = home ? home : tool_fact(job->tools, "root");
    bool is_plain = is_word_character(path[0]) && !strstr(path, "..");
    return is_plain && path_is_folder(string_printf(arena, "%s/src/%s", home, path));
}

Strings go_packages_folders(Arena *arena) {
    Strings folders = {0};
    for (size_t i = 0; i <= COUNT_OF(site_modules); i++) {
        const char *library = i < COUNT_OF(site_modules) ? site_modules[i] : GODS;
        const char *home = gopath_of(arena, library);
        if (home) {
            strings_printf(arena, &folders, "%s/src/%s", home, library);
        }
    }
    return folders;
}

GoPackages go_packages_implied(Arena *arena, const Job *job, const Strings *defined) {
    const Outline *outline = &job->source->outline;
    GoPackages implied = {0};
    FOR_EACH_ROW(package, supplied) {
        const char *name = path_name(package->path);
        if (strings_contain(&outline->words, name) && !strings_contain(defined, name) &&
            go_package_is_installed(arena, job, package->path)) {
            LIST_PUSH(arena, &implied, *package);
        }
    }
    return implied;
}

static bool output_has(Arena *arena, Text output, const char *before, const char *name,
                       const char *after) {
    return text_find(output, string_printf(arena, "%s%s%s", before, name, after)) != NULL;
}

/* An undefined name may be only a mistyped variable. It counts as a container if the solver
 * calls some New too. */
static bool lacks_gods_package(Arena *arena, const Source *source, Text output, const char *name) {
    bool is_absent = output_has(arena, output, "undefined: ", name, "\n") ||
                     output_has(arena, output, "undefined: ", name, ".New\n");
    bool is_generic = output_has(arena, output, "cannot index ", name, ".New");
    return (is_absent || is_generic) &&
           LIST_ANY(word, &source->words, text_starts_with(text_of(*word), "New"));
}

const char *go_packages_explain_missing(Arena *arena, const Job *job, Text output) {
    const Source *source = job->source;
    FOR_EACH(import, &source->imports) {
        const char *module = site_module_of(*import);
        if (module && !gopath_of(arena, module) &&
            output_has(arena, output, "could not import ", module, "")) {
            const char *home = data_find(arena, "gocode");
            return library_describe_lack(arena, text_of(module), "put its source in %s/src/%s",
                                         home ? home : "~/.local/share/judge/gocode", module);
        }
    }
    const char *missed = text_find(output, "could not import " GODS) ? "a package" : NULL;
    FOR_EACH_ROW(package, supplied) {
        const char *name = path_name(package->path);
        bool is_offered = !job->strict.is_on || strings_contain(&source->imports, package->path);
        if (is_from_gods(package->path) && is_offered &&
            lacks_gods_package(arena, source, output, name)) {
            missed = name;
        }
    }
    const char *cause = gopath_of(arena, GODS)
                            ? ", in a form that the installed version lacks: judge "
                              "has no generic version 2, and Debian 12's has no queues"
                            : "; install that with: " GODS_REMEDY;
    return missed ? string_printf(arena, LACKS_LIBRARY "%s from the gods library%s", missed, cause)
                  : NULL;
}

Strings go_packages_advice(Arena *arena, const Tool *tools) {
    (void)tools;
    const char *line = "solvers that use the gods containers need that library: " GODS_REMEDY;
    return STRINGS_OF(arena, gopath_of(arena, GODS) ? NULL : line);
}

/* Nearly all solvers share one prebuilt folder. One that imports a rarer package gets a prebuilt
 * folder that has it too. */
static Strings prebuilt_packages(Arena *arena, const Job *job) {
    Strings packages = STRINGS_OF(arena, "context", "iter", "math/rand/v2");
    FOR_EACH_ROW(package, supplied) {
        STRINGS_ADD(arena, &packages, package->path);
    }
    if (job->source) {
        strings_add_all(arena, &packages, &job->source->imports);
    }
    strings_sort_unique(&packages);
    LIST_KEEP(path, &packages, go_package_is_installed(arena, job, *path));
    return packages;
}

void go_disable_telemetry(Arena *arena, Recipe *recipe) {
    recipe_add_file(arena, recipe, ".config/go/telemetry/mode", text_of("off"));
}

/* `go list -export` compiles the packages into Go's build cache and says where each one is. */
Recipe go_packages_prebuilt(Arena *arena, const Job *job) {
    Recipe recipe = {0};
    recipe_add_driver_folder(arena, &recipe, "go/driver", ".go", "src/" GO_DRIVER_PACKAGE);
    go_disable_telemetry(arena, &recipe);
    Strings packages = prebuilt_packages(arena, job);
    FOR_EACH(package, &packages) {
        const char *home = package_gopath(arena, *package);
        if (home) {
            strings_add_once(arena, &recipe.readable, home);
        }
    }
    Strings homes = STRINGS_OF(arena, "$PWD");
    strings_add_all(arena, &homes, &recipe.readable);
    Argv variables = argv_start(arena, job, "CGO_ENABLED=0 GO111MODULE=off GOTOOLCHAIN=local");
    argv_add(&variables, "GOMAXPROCS=4 GOCACHE=$PWD/" CACHE_FOLDER " GOROOT={root}");
    argv_printf(&variables, "GOPATH=%s", strings_join(arena, &homes, ":"));
    recipe.environment = variables.words;

    Argv command = argv_start(arena, job, "{tool} list -e -export -deps -gcflags=all=-dwarf=false");
    STRINGS_ADD(arena, &command.words, "-f", "{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}",
                GO_DRIVER_PACKAGE);
    argv_add_all(&command, packages);
    LIST_PUSH(arena, &recipe.steps, (RecipeStep){command.words, .output_file = LISTING_FILE});
    STRINGS_ADD(arena, &recipe.outputs, CACHE_FOLDER, LISTING_FILE);
    return recipe;
}

/* The listing has the paths that the packages had while they were built:
 * "…/packages/3f/3f09…-d". */
bool go_packages_configure(Buffer *configuration, const Job *job, Error *error) {
    Arena *arena = configuration->arena;
    Text listing;
    if (!file_read(arena, path_join(arena, job->prebuilt, LISTING_FILE), &listing, error)) {
        return false;
    }
    for (Text line, package; text_split(&listing, '\n', &line);) {
        if (text_split(&line, '=', &package)) {
            const char *name = path_name(text_copy(arena, line));
            buffer_printf(configuration, "packagefile %.*s=%s/" CACHE_FOLDER "/%.2s/%s\n",
                          TEXT_FORMAT(package), job->prebuilt, name, name);
        }
    }
    return true;
}

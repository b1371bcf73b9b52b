#include "language/site_libraries.h"

#include <string.h>

#include "base/path.h"
#include "language/c/c_compiler.h"
#include "language/missing_import.h"

typedef struct Library {
    const char *name;   /* the first part of what a solver imports */
    const char *source; /* the package to install */
} Library;

static const Library c_libraries[] = {
    {"absl", "apt install libabsl-dev"},
    {"atcoder", "copy the folder atcoder of github.com/atcoder/ac-library into /usr/local/include"},
    {"boost", "apt install libboost-dev"},
    {"Eigen",
     "apt install libeigen3-dev, and link /usr/include/eigen3/Eigen into /usr/local/include"},
    {"gmp.h", "apt install libgmp-dev, and add -lgmp to the problem's \"compile\""},
    {"gmpxx.h", "apt install libgmp-dev, and add -lgmpxx and -lgmp to the problem's \"compile\""},
    {"range", "apt install librange-v3-dev"},
    {"testlib.h", "copy it from github.com/MikeMirzayanov/testlib into /usr/local/include"},
    {"utarray.h", "apt install uthash-dev"},
    {"uthash.h", "apt install uthash-dev"},
    {"utlist.h", "apt install uthash-dev"},
};

static const Library python_libraries[] = {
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

static const char node_libraries[] =
    "ac-library-js data-structure-typed immutable lodash mathjs tstl underscore";

static const char *const java_libraries[] = {
    "ac_library", "com.google.common", "com.google.gson", "org.apache.commons", "org.json",
};

static const char rust_crates[] =
    "ac_library alga amplify argio ascii bitset_fixed bitvec bstr btreemultimap easy_ext either "
    "fixedbitset hashbrown im_rc indexmap itertools itertools_num lazy_static libm maplit memoise "
    "multimap nalgebra ndarray num num_bigint num_complex num_derive num_integer num_iter "
    "num_rational num_traits once_cell ordered_float pathfinding permutohedron petgraph proconio "
    "rand rand_chacha rand_core rand_distr rand_pcg regex rustc_hash smallvec static_assertions "
    "superslice text_io whiteread";

static const Library *find_library(const Library *libraries, size_t count, Text name) {
    for (size_t i = 0; i < count; i++) {
        if (text_is(name, libraries[i].name)) {
            return &libraries[i];
        }
    }
    return NULL;
}

static bool is_in_any(Arena *arena, const Strings *folders, Text name) {
    FOR_EACH(folder, folders) {
        if (path_exists(path_join(arena, *folder, text_copy(arena, name)))) {
            return true;
        }
    }
    return false;
}

static const char *describe_lack(Arena *arena, Text name, const char *remedy) {
    return string_printf(arena, LACKS_LIBRARY "%.*s, a library that is not installed; %s",
                         TEXT_FORMAT(name), remedy);
}

/* LeetCode's compiler is a recent clang, and takes some C++ that a common one does not. */
static const char *explain_compiler_gap(Arena *arena, const Tool *compiler, Text output) {
    bool is_clang = compiler_is_clang(compiler);
    const char *gap = NULL;
    if (text_find(output, "](this auto") &&
        !version_at_least(compiler->version, is_clang ? 18 : 14, 0)) {
        gap = "a lambda with `this auto`; set CXX to g++ 14 or clang++ 18, or a later one";
    } else if (text_find(output, "sorry, unimplemented: capture of variably-modified type")) {
        gap = "a lambda that captures a matrix of variable size; set CXX to clang++";
    }
    return gap ? string_printf(arena, "%s cannot build %s", compiler->version, gap) : NULL;
}

const char *c_explain_missing_library(Arena *arena, const Job *job, Text output) {
    Text header = c_missing_import(arena, job->source, output);
    if (!header.size) {
        return explain_compiler_gap(arena, job->tools, output);
    }
    Text name = text_until(header, "/");
    const Library *library = find_library(c_libraries, COUNT_OF(c_libraries), name);
    if (!library || is_in_any(arena, &job->tools->libraries, name)) {
        return NULL;
    }
    return describe_lack(arena, name, string_printf(arena, "to get it: %s", library->source));
}

const char *python_explain_missing_library(Arena *arena, const Job *job, Text output) {
    if (!text_starts_with(output, "ModuleNotFoundError: No module named '")) {
        return NULL;
    }
    const Tool *python = job->tools;
    Text name = text_leading_word(text_past(output, "'"));
    Text file = text_of(string_printf(arena, "%.*s.py", TEXT_FORMAT(name)));
    Strings sites = tool_facts(arena, python, "site");
    if (!name.size || is_in_any(arena, &sites, name) || is_in_any(arena, &sites, file)) {
        return NULL;
    }
    Strings own = tool_facts(arena, python, "user");
    if (is_in_any(arena, &own, name) || is_in_any(arena, &own, file)) {
        return string_printf(arena,
                             LACKS_LIBRARY
                             "%.*s, which is installed only in your home folder, "
                             "where solvers may not read; install it in a virtual environment, and "
                             "set PYTHON to its python",
                             TEXT_FORMAT(name));
    }
    const Library *library = find_library(python_libraries, COUNT_OF(python_libraries), name);
    if (!library) {
        return NULL;
    }
    return describe_lack(arena, name,
                         string_printf(arena,
                                       "run `pip install %s` in a virtual environment, and set "
                                       "PYTHON to its python",
                                       library->source));
}

const char *node_explain_missing_library(Arena *arena, const Job *job, Text output) {
    Text name = text_until(node_missing_import(arena, job->source, output), "/");
    if (!name.size || !text_is_one_of(name, node_libraries) ||
        is_in_any(arena, &job->tools->libraries, name)) {
        return NULL;
    }
    const char *modules = data_find(arena, "node_modules");
    return describe_lack(
        arena, name,
        string_printf(arena, "install it with: npm install --prefix %s %.*s",
                      modules ? path_folder(arena, modules) : "~/.local/share/judge",
                      TEXT_FORMAT(name)));
}

/* Whether a file of the solver's own is in the package, or below it. */
static bool has_java_sources(Arena *arena, const Source *source, const char *package) {
    const char *folder = text_replace(arena, text_of(package), ".", "/");
    FOR_EACH(local, &source->locals) {
        if (path_below(folder, local->name)) {
            return true;
        }
    }
    return false;
}

const char *java_explain_missing_library(Arena *arena, const Job *job, Text output) {
    for (size_t i = 0; i < COUNT_OF(java_libraries); i++) {
        const char *name = java_libraries[i];
        Text rest = text_past(output, string_printf(arena, ": error: package %s", name));
        if (rest.size && !is_word_character(rest.data[0]) &&
            !has_java_sources(arena, job->source, name)) {
            return describe_lack(arena, text_of(name),
                                 "put its sources in the solver's folder, or in a folder of the "
                                 "problem's \"support\"");
        }
    }
    return NULL;
}

/* rustc's words differ from version to version, but the name always follows one of these. */
static Text missing_crate(Text output) {
    static const char *const openings[] = {"crate `", "crate or module `", "crate for `"};
    for (Text line; text_split(&output, '\n', &line);) {
        for (size_t i = 0; i < COUNT_OF(openings); i++) {
            Text name = text_until(text_past(line, openings[i]), "`");
            if (name.size && text_is_one_of(name, rust_crates) && !text_find(line, " in crate `") &&
                !text_find(line, " in the crate `")) {
                return name;
            }
        }
    }
    return (Text){0};
}

const char *rust_explain_missing_library(Arena *arena, const Job *job, Text output) {
    (void)job;
    Text name = missing_crate(output);
    if (!name.size) {
        return NULL;
    }
    return describe_lack(
        arena, name,
        string_printf(arena,
                      "build the crate with cargo, copy target/release/deps to "
                      "/usr/local/lib/crates, and add \"-L/usr/local/lib/crates\", "
                      "\"--extern=%.*s\" to the problem's \"compile\"",
                      TEXT_FORMAT(name)));
}

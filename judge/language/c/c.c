/* C. A function is given the headers that the sites supply, and uthash if it uses that.
 * c_build.h has the rest of the build, which C++ shares. */
#include "base/file.h"
#include "language/c/c_build.h"
#include "language/c/c_glue.h"
#include "language/c/c_messages.h"
#include "language/c/c_outline.h"
#include "language/c/c_readings.h"

#define SUPPLIED "judge_supplied.h"
#define UTHASH_FOLDER "judge_include"
#define UTHASH_REMEDY "install it with: apt install uthash-dev"

/* gcc takes a precompiled header by itself, where it finds one beside the header. */
static Recipe prebuilt_recipe(Arena *arena, const Job *job) {
    Recipe prebuilt = prebuilt_start(arena, job);
    recipe_add_driver(arena, &prebuilt, "c/driver/" SUPPLIED);
    STRINGS_ADD(arena, &prebuilt.outputs, SUPPLIED);
    if (!compiler_is_clang(job->tools)) {
        prebuilt_add_precompiled(arena, &prebuilt, job, SUPPLIED, SUPPLIED ".gch");
        STRINGS_ADD(arena, &prebuilt.outputs, SUPPLIED ".gch");
    }
    return prebuilt;
}

static const char *find_uthash(Arena *arena, const Tool *compiler) {
    Strings prefixes = {0};
    strings_add_all(arena, &prefixes, &compiler->folders);
    STRINGS_ADD(arena, &prefixes, "/usr/local", "/usr");
    const char *path = folders_find(arena, prefixes, "include/uthash.h");
    return path ? path : data_find(arena, "include/uthash.h");
}

static bool includes_uthash(const Outline *whole) {
    return strings_contain(&whole->imports, "<uthash.h>") ||
           strings_contain(&whole->imports, "uthash.h");
}

/* Leaves `uthash` empty if the solver does not need the header. It is copied into the build, since
 * a compiler that is not the system's does not look in /usr/include. */
static bool read_uthash(Arena *arena, const Job *job, const Outline *whole, Text *uthash,
                        Error *error) {
    bool is_used = includes_uthash(whole) || (c_first_supply(job) == SUPPLY_ALL &&
                                              strings_contain(&whole->words, "UT_hash_handle"));
    if (!is_used || strings_contain(&whole->classes, "UT_hash_handle")) {
        return true;
    }
    const char *path = find_uthash(arena, job->tools);
    return path ? file_read(arena, path, uthash, error)
                : error_set(error, LACKS_LIBRARY "uthash, which is missing; " UTHASH_REMEDY);
}

/* With `are_hidden`, renames the names that the solver defines, so that the supplied headers do
 * not clash with them. Otherwise it undoes that. A keyword that the solver makes a macro of must
 * keep its meaning in the headers. */
static void add_renames(Buffer *prelude, const Outline *whole, bool are_hidden) {
    const char *kept = "int long short char float double signed unsigned const inline register for";
    FOR_EACH(name, &whole->defined) {
        if (**name == '_' || text_is_one_of(text_of(*name), kept) || shape_named(text_of(*name))) {
            continue;
        }
        if (are_hidden) {
            buffer_printf(prelude, "#define %s judge_supplied_%s\n", *name, *name);
        } else {
            buffer_printf(prelude, "#undef %s\n", *name);
        }
    }
}

/* The solver's own _GNU_SOURCE or the like would come too late for the headers. */
static bool sets_features(const Outline *whole) {
    return LIST_ANY(name, &whole->defined,
                    **name == '_' && text_ends_with(text_of(*name), "_SOURCE"));
}

static void add_supplied(CBuildAttempt *attempt, const Outline *whole, Supply supply,
                         bool has_uthash) {
    Buffer *prelude = &attempt->prelude;
    if (sets_features(whole)) {
        buffer_add_string(prelude, "#define _GNU_SOURCE\n");
    } else if (supply == SUPPLY_ALL) {
        /* Only the very first header can be a precompiled one. */
        argv_add(&attempt->options, "-include " SUPPLIED);
    }
    if (supply == SUPPLY_YIELDING) {
        add_renames(prelude, whole, true);
    }
    buffer_add_string(prelude, "#include <" SUPPLIED ">\n");
    if (has_uthash && !includes_uthash(whole)) {
        buffer_add_string(prelude, "#include <uthash.h>\n");
    }
    if (supply == SUPPLY_YIELDING) {
        add_renames(prelude, whole, false);
    }
}

static CBuildAttempt make_attempt(Arena *arena, const Job *job, const Outline *whole, Supply supply,
                                  Text uthash) {
    CBuildAttempt attempt = attempt_start(arena, job);
    buffer_add_string(&attempt.prelude, "#pragma GCC system_header\n#include <judge_runtime.h>\n");
    if (supply != SUPPLY_NOTHING) {
        add_supplied(&attempt, whole, supply, uthash.size > 0);
    }
    prelude_add_nodes(&attempt.prelude, job, whole);
    if (plan_has_calls(job->plan)) {
        c_add_glue(&attempt.glue, job);
    }
    if (uthash.size > 0) {
        argv_add(&attempt.options, "-isystem " UTHASH_FOLDER);
        LIST_PUSH(arena, &attempt.files, (NamedFile){UTHASH_FOLDER "/uthash.h", uthash});
    }
    return attempt;
}

static bool solver_recipes(Arena *arena, const Job *job, Recipes *recipes, Error *error) {
    Outline whole = job_whole_outline(arena, job);
    Text uthash = {0};
    if (!read_uthash(arena, job, &whole, &uthash, error)) {
        return false;
    }
    for (Supply supply = c_first_supply(job); supply <= SUPPLY_NOTHING; supply++) {
        CBuildAttempt attempt = make_attempt(arena, job, &whole, supply, uthash);
        attempt_add_recipes(arena, job, &attempt, recipes);
    }
    return true;
}

static CBuildAttempt make_check(Arena *arena, const Job *job, const Outline *whole, Supply supply) {
    Text uthash = {0};
    read_uthash(arena, job, whole, &uthash, &(Error){.arena = arena});
    CBuildAttempt attempt = make_attempt(arena, job, whole, supply, uthash);
    attempt.options = argv_start(arena, job, "-isystem " UTHASH_FOLDER);
    return attempt;
}

static Recipes warning_checks(Arena *arena, const Job *job) {
    return c_warning_checks(arena, job, make_check);
}

static Strings doctor_advice(Arena *arena, const Tool *tools) {
    return STRINGS_OF(arena,
                      find_uthash(arena, tools) ? NULL : "uthash is missing; " UTHASH_REMEDY);
}

const Language language_c = {
    .name = "c",
    .extensions = ARRAY_OF(".c"),
    .tools = {&c_compiler},
    .staged_name = "judge_solver.c",
    .self_test = "int f(int x) { return x + 1; }\n",
    .import_advice = "a name from the library needs its #include",
    .kattis_names = "cgmp",
    .read_outline = c_read_outline,
    .code_marks = ARRAY_OF("("),
    .code_mark_rank = 8,
    .readings = c_readings,
    .is_member = c_is_member,
    .prebuilt = prebuilt_recipe,
    .recipes = solver_recipes,
    .warning_checks = warning_checks,
    .advice = doctor_advice,
    C_FAMILY_FIELDS,
};

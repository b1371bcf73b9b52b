/* Rust. The solver's file is the root of a crate, so its lines, attributes and modules are as they
 * would be alone. Unless it is a program, one line is added at its end to include the glue. The
 * driver is a library in the prebuilt folder. */
#include <string.h>

#include "base/embedded.h"
#include "base/path.h"
#include "language/byte_readings.h"
#include "language/c/c_messages.h"
#include "language/panic.h"
#include "language/rust/rust_glue.h"
#include "language/rust/rust_outline.h"

#define DRIVER_LIBRARY "libjudge_driver.rlib"
#define STAGED_NAME "judge_solver.rs"
#define USUAL_EDITION "--edition=2021"

enum {
    STATIC_BEYOND_COMPILER_MB = 1024
};

static bool examine_rustc(Arena *arena, Text output, Tool *tool, Error *error) {
    const char *root = probe_line(arena, output, "/");
    const char *version = probe_line(arena, output, "rustc ");
    if (!root || !version) {
        return error_set(error, "%s does not answer as rustc does", tool->path);
    }
    const char *sysroot = string_printf(arena, "/%s", root);
    tool->version = string_printf(arena, "rustc %s", version);
    if (!version_at_least(tool->version, "1.63")) {
        return error_set(error, "%s is too old: judge needs 1.63 or later", tool->version);
    }
    const char *real = path_join(arena, sysroot, "bin/rustc");
    tool->path = path_is_file(real) ? real : tool->path;
    STRINGS_ADD(arena, &tool->folders, tool_prefix(arena, tool->path));
    strings_add_once(arena, &tool->folders, path_join(arena, sysroot, "lib"));
    return true;
}

static bool examine_linker(Arena *arena, Text output, Tool *tool, Error *error) {
    Text line;
    if (!text_split(&output, '\n', &line)) {
        return error_set(error, "%s does not answer as a C compiler does", tool->path);
    }
    tool->version = text_copy(arena, line);
    STRINGS_ADD(arena, &tool->folders, tool_prefix(arena, tool->path));
    return true;
}

static const ToolSpec rustc = {
    .variable = "RUSTC",
    .commands = ARRAY_OF("rustc"),
    .version_selectors =
        "$RUSTUP_TOOLCHAIN $RUSTUP_HOME rust-toolchain rust-toolchain.toml ~/.rustup/settings.toml",
    .probe = ARRAY_OF("--version"),
    .second_probe = ARRAY_OF("--print", "sysroot"),
    .remedy = "install it with: apt install rustc",
    .upgrade = "install a current one with rustup, and put it first on PATH or set RUSTC to it",
    .examine = examine_rustc,
};

static const ToolSpec linker = {
    .variable = "CC",
    .commands = ARRAY_OF("cc", "gcc", "clang"),
    .probe = ARRAY_OF("--version"),
    .remedy = "Rust links with it; install it with: apt install gcc",
    .examine = examine_linker,
};

static Strings import_paths(Arena *arena, const char *import) {
    if (strcmp(path_extension(import), ".rs") == 0) {
        return STRINGS_OF(arena, import);
    }
    if (strchr(import, ':')) {
        return (Strings){0};
    }
    return STRINGS_OF(arena, string_printf(arena, "%s.rs", import),
                      path_join(arena, import, "mod.rs"));
}

static Readings readings(Arena *arena, const Function *function, const char *class_name) {
    (void)class_name;
    return byte_type_readings(arena, function, ARRAY_OF("u8"));
}

/* The driver is built in a folder of the glue's name, so that its frames are not shown either. */
static Recipe prebuilt(Arena *arena, const Job *job) {
    Recipe recipe = {.outputs = STRINGS_OF(arena, DRIVER_LIBRARY)};
    recipe_add_driver_folder(arena, &recipe, "rust/driver", ".rs", GLUE_NAME);
    Argv command = argv_start(arena, job, "{tool} --edition=2021 -Copt-level=2 --crate-type=rlib");
    argv_add(&command, "--crate-name=judge_driver " GLUE_NAME "/driver.rs");
    recipe_add_step(arena, &recipe, command.words);
    return recipe;
}

static bool problem_sets_edition(const Job *job) {
    return LIST_ANY(flag, &job->flags, text_starts_with(text_of(*flag), "--edition"));
}

/* Returns the flags that can change a verdict. */
static Strings chosen_flags(Arena *arena, const Job *job, const char *edition) {
    Argv flags = argv_start(arena, job, problem_sets_edition(job) ? "" : edition);
    argv_add(&flags, job->debug ? "-Copt-level=1" : "-Copt-level=2");
    argv_add_if(&flags, job->debug, "-Cdebuginfo=1 -Cdebug-assertions=yes -Coverflow-checks=yes");
    argv_add(&flags, "{flags}");
    return flags.words;
}

static Strings shown_flags(Arena *arena, const Job *job) {
    return chosen_flags(arena, job, USUAL_EDITION);
}

/* A type of the solver's own hides the supplied one, unless it too arrives through a glob. */
static bool gets_type(const Job *job, const Outline *whole, const char *name) {
    return job_supplies_type(job, name) && strings_contain(&whole->words, name) &&
           !strings_contain(&whole->classes, name);
}

static Text supplied_module(Arena *arena, const Job *job, const Outline *whole) {
    Buffer module = {.arena = arena};
    buffer_add(&module, embedded_text("language/rust/driver/supplied.rs"));
    FOR_ALL_SHAPES(shape) {
        if (!shape_is_site_node(shape) && gets_type(job, whole, shape->class_name)) {
            buffer_add_string(&module, rust_supplied_node(arena, shape));
        }
    }
    return buffer_text(&module);
}

static void add_output_flags(Argv *command) {
    const Job *job = command->job;
    if (job->plan->kind == PLAN_CHECK) {
        /* Metadata is moved into place from another folder, which an old Landlock refuses. */
        argv_add(command, "--emit=mir");
        return;
    }
    argv_add(command, "--emit=link,dep-info=" RECIPE_INPUTS_FILE " -Clinker={tool2}");
    argv_add(command, "-Ctarget-feature=+crt-static -Crelocation-model=static");
    argv_add(command, job->debug ? "-Cstrip=none" : "-Cstrip=symbols");
    argv_add_if(command, plan_has_calls(job->plan),
                "-Clink-arg=-Wl,--wrap=main --extern=judge_driver={prebuilt}/" DRIVER_LIBRARY);
}

/* An unclosed bracket or string would swallow the added line, so the file is first read without
 * it. Asking for the crate's name makes rustc do that and no more. */
static void add_bracket_check(Arena *arena, Recipe *recipe, const Job *job) {
    recipe_add_file(arena, recipe, "as_written/" STAGED_NAME, job->source->text);
    Argv command = argv_start(arena, job, "{tool} " USUAL_EDITION " --print=crate-name");
    argv_add(&command, "--remap-path-prefix=as_written/= as_written/{source}");
    LIST_PUSH(arena, &recipe->steps, (RecipeStep){command.words, .output_file = "crate_name"});
}

/* A library may hold compiled crates, each named libNAME.rlib or libNAME-HASH.rlib. */
static void add_crates(Argv *command) {
    Arena *arena = command->arena;
    const Job *job = command->job;
    Strings crates = libraries_top_files(arena, &job->libraries, ".rlib");
    argv_add_if(command, crates.count, "-L{libraries}");
    FOR_EACH(crate, &crates) {
        const char *name =
            text_copy(arena, text_leading_word(text_past(text_of(path_name(*crate)), "lib")));
        if (strings_contain(&job->source->words, name)) {
            argv_printf(command, "--extern=%s=%s", name, *crate);
        }
    }
}

static Recipe recipe_of(Arena *arena, const Job *job, const char *edition, bool has_library) {
    Recipe recipe = {.outputs = STRINGS_OF(arena, PROGRAM_NAME)};
    Outline whole = job_whole_outline(arena, job);
    bool has_glue = job->plan->kind != PLAN_PROGRAM;
    recipe_add_source(arena, &recipe, job, has_glue ? "\ninclude!(\"" GLUE_NAME ".rs\");\n" : "");
    if (has_glue) {
        recipe_add_file(arena, &recipe, GLUE_NAME ".rs", rust_glue(arena, job));
        recipe_add_file(arena, &recipe, RUST_SUPPLIED ".rs", supplied_module(arena, job, &whole));
    }
    if (job->plan->kind == PLAN_CHECK) {
        add_bracket_check(arena, &recipe, job);
    }

    Argv command = argv_start(arena, job, "{tool} {source} -o {program}");
    /* A problem's flags may make a lint an error, which a cap would undo. */
    argv_add(&command, job->flags.count ? "--allow=warnings" : "--cap-lints=allow");
    argv_add_if(&command, has_library && !job->strict.is_on, "--cfg=judge_library");
    argv_add_if(&command, gets_type(job, &whole, "Solution"), "--cfg=judge_solution");
    add_output_flags(&command);
    add_crates(&command);
    argv_add_all(&command, chosen_flags(arena, job, edition));
    recipe_add_step(arena, &recipe, command.words);
    return recipe;
}

/* rustc says where a lint's level came from. */
static bool fails_on_no_lint(Text output) {
    return !text_find(output, "` implied by `-") &&
           !text_find(output, "requested on the command line");
}

/* An error's place is on the first line after it that starts with an arrow. */
static bool fails_on_lints_in_the_glue(Text output) {
    bool is_lint = !fails_on_no_lint(output) || text_find(output, "overruled by previous forbid");
    bool wants_place = false;
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_starts_with(line, "error")) {
            wants_place = true;
        } else if (wants_place && text_starts_with(text_trim(line), "--> ")) {
            wants_place = false;
            is_lint = is_lint && text_starts_with(text_trim(line), "--> " GLUE_NAME);
        }
    }
    return is_lint;
}

/* LeetCode takes the 2024 edition's syntax too. And a supplied name can clash with one from a glob
 * of the solver's own, such as the Ordering of std::sync::atomic::*. */
static bool recipes(Arena *arena, const Job *job, Recipes *choices, Error *error) {
    (void)error;
    LIST_PUSH(arena, choices, recipe_of(arena, job, USUAL_EDITION, true));
    if (job->flags.count && job->plan->kind != PLAN_PROGRAM) {
        Recipe capped = recipe_of(arena, job, USUAL_EDITION, true);
        STRINGS_ADD(arena, &capped.steps.items[capped.steps.count - 1].command,
                    "--cap-lints=allow");
        capped.applies_after = fails_on_lints_in_the_glue;
        LIST_PUSH(arena, choices, capped);
    }
    if (version_at_least(job->tools->version, "1.85") && !problem_sets_edition(job)) {
        Recipe later = recipe_of(arena, job, "--edition=2024", true);
        later.applies_after = fails_on_no_lint;
        LIST_PUSH(arena, choices, later);
    }
    if (job->plan->kind != PLAN_PROGRAM && !job->strict.is_on &&
        strings_contain(&job->source->words, "use")) {
        LIST_PUSH(arena, choices, recipe_of(arena, job, USUAL_EDITION, false));
    }
    return true;
}

/* rustc's closing lines say nothing of the solver, and its advice on crates assumes Cargo. An old
 * rustc prints the crate's name even when the bracket check fails. */
static Text tidy_diagnostics(Arena *arena, Text output) {
    static const char *const noise[] = {"error: aborting due to", "For more information about",
                                        "Some errors have detailed", "cargo add"};
    Buffer tidy = {.arena = arena};
    for (Text line; text_split(&output, '\n', &line);) {
        if (!text_is(line, path_stem(arena, STAGED_NAME)) &&
            !ROW_FIND(phrase, noise, text_find(line, *phrase))) {
            buffer_printf(&tidy, "%.*s\n", TEXT_FORMAT(line));
        }
    }
    return text_of(text_replace(arena, text_trim(buffer_text(&tidy)), RUST_SUPPLIED "::", ""));
}

static bool has_static_array(Text text) {
    for (Text line; text_split(&text, '\n', &line);) {
        if (text_starts_with(text_trim(text_past(text_past(line, "static "), ":")), "[")) {
            return true;
        }
    }
    return false;
}

/* rustc holds each static in its own memory, and so runs out of that before anything is linked. */
static int oversized_globals_mb(const Source *source, Text output) {
    bool lacked_memory = text_has_any(
        output, ARRAY_OF(" MB of memory, and was stopped", "more memory than available to compiler",
                         "memory allocation of ", "LLVM ERROR: out of memory"));
    if (lacked_memory && has_static_array(source->text)) {
        return STATIC_BEYOND_COMPILER_MB;
    }
    return c_oversized_globals_mb(source, output);
}

/* Returns the `f` of " 4: judge_solver::<impl Solution>::f". */
static Text rust_function(Text line) {
    Text name = text_inside(line, ": ", "::{");
    const char *separator = text_find_last(name, "::");
    return separator ? text_from(name, separator + 2) : name;
}

/* Splits what follows "panicked at ". It is "'message', place" before Rust 1.73, and since then
 * "place:" with the message on the next line. */
static void split_rust_panic(Text report, Text *message, Text *place) {
    const char *quote =
        text_starts_with(report, "'") ? text_find_last(text_skip(report, 1), "', ") : NULL;
    if (quote) {
        *message = text_between(report.data + 1, quote);
        *place = text_trim(text_from(report, quote + strlen("', ")));
    } else {
        *message = text_past(report, ":\n");
        *place = text_until(report, ":\n");
    }
}

/* The first panic is the cause: a later one is a thread that was waiting for it. */
static const char *explain_crash(Arena *arena, Text *log) {
    const char *start = text_find_last(text_until(*log, " panicked at "), "thread '");
    if (!start || !text_find(*log, " panicked at ")) {
        return NULL;
    }
    Text report = text_until(text_inside(*log, " panicked at ", "\nnote: "), "\nthread '");
    Text message;
    Text place;
    split_rust_panic(text_until(report, "\nstack backtrace:"), &message, &place);

    Text trace = text_past(report, "\nstack backtrace:");
    PanicFrames frames = panic_frames(arena, trace, "             at ", rust_function, STAGED_NAME);
    if (!frames.count && panic_place_is_own(place)) {
        LIST_PUSH(arena, &frames, (PanicFrame){.place = place});
    }
    *log = text_between(log->data, start);
    log->size -= text_is(*log, "\n") || text_ends_with(*log, "\n\n");
    return panic_describe(arena, "panic: ", message, &frames);
}

static bool source_has_phrase(Arena *arena, const Source *source, const char *keyword, Text name) {
    const char *phrase = string_printf(arena, "%s %.*s", keyword, TEXT_FORMAT(name));
    return text_find(source->text, phrase) ||
           LIST_ANY(local, &source->locals, text_find(local->content, phrase));
}

/* rustc says the same of the `io` in `io::stdin()`, where only `use std::io` is
 * missing. */
static Text missing_import(Arena *arena, const Source *source, Text failure) {
    static const struct {
        const char *opening;
        const char *keyword;
    } errors[] = {
        {"unresolved import `", "use"}, {"crate or module `", "use"},
        {"unlinked crate `", "use"},    {"missing crate `", "use"},
        {"find crate for `", "crate"},  {"file not found for module `", "mod"},
    };
    for (Text line; text_split(&failure, '\n', &line);) {
        FOR_EACH_ROW(error, errors) {
            Text name = text_inside(line, error->opening, "`");
            if (name.size && !text_find(name, "::") &&
                source_has_phrase(arena, source, error->keyword, name)) {
                return name;
            }
        }
    }
    return (Text){0};
}

/* The crates that contest sites supply. */
static const char site_crates[] =
    "ac_library alga amplify argio ascii bitset_fixed bitvec bstr btreemultimap easy_ext either "
    "fixedbitset hashbrown im_rc indexmap itertools itertools_num lazy_static libm maplit memoise "
    "multimap nalgebra ndarray num num_bigint num_complex num_derive num_integer num_iter "
    "num_rational num_traits once_cell ordered_float pathfinding permutohedron petgraph proconio "
    "rand rand_chacha rand_core rand_distr rand_pcg regex rustc_hash smallvec static_assertions "
    "superslice text_io whiteread";

/* rustc's words differ from version to version, but the name always follows one of these. */
static const char *explain_missing_library(Arena *arena, const Job *job, Text output) {
    (void)job;
    static const char *const openings[] = {"crate `", "crate or module `", "crate for `"};
    for (Text line; text_split(&output, '\n', &line);) {
        const char *const *opening =
            ROW_FIND(each, openings, text_is_one_of(text_inside(line, *each, "`"), site_crates));
        if (opening && !text_find(line, " in crate `") && !text_find(line, " in the crate `")) {
            Text name = text_inside(line, *opening, "`");
            return library_describe_lack(
                arena, name,
                "build the crate with cargo, and name its target/release/deps in \"libraries\"");
        }
    }
    return NULL;
}

const Language language_rust = {
    .name = "rust",
    .extensions = ARRAY_OF(".rs"),
    .line_comment = "//",
    .tools = {&rustc, &linker},
    .staged_name = STAGED_NAME,
    .run = ARRAY_OF("{program}"),
    .debug_environment = ARRAY_OF("RUST_BACKTRACE=1"),
    .is_static = true,
    .self_test = "pub fn f(x: i32) -> i32 { x + 1 }\n",
    .out_of_memory = ARRAY_OF("memory allocation of "),
    .undefined_name =
        ARRAY_OF("cannot find", "unresolved import", "failed to resolve", "file not found"),
    .read_outline = rust_read_outline,
    .code_marks = ARRAY_OF("fn "),
    .code_mark_rank = 2,
    .readings = readings,
    .node_features = NODES_NESTED | NODES_TRACKED | NODES_ROUND_TRIP,
    .prebuilt = prebuilt,
    .nests_modules = true,
    .import_paths = import_paths,
    .staged_library_folder = ".",
    .recipes = recipes,
    .shown_flags = shown_flags,
    .tidy_diagnostics = tidy_diagnostics,
    .oversized_globals_mb = oversized_globals_mb,
    .explain_crash = explain_crash,
    .missing_import = missing_import,
    .explain_missing_library = explain_missing_library,
};

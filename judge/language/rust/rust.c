/* Rust. The solver's file is the root of a crate, so its lines, attributes and modules are as they
 * would be alone. Unless it is a program, one line is added at its end to include the glue. The
 * driver is a library in the kit. */
#include <string.h>

#include "base/embedded.h"
#include "base/path.h"
#include "language/byte_readings.h"
#include "language/c/c_messages.h"
#include "language/missing_import.h"
#include "language/panic.h"
#include "language/rust/rust_glue.h"
#include "language/site_libraries.h"

#define DRIVER_LIBRARY "libjudge_driver.rlib"
#define PROGRAM "solver"

enum {
    RUSTC,
    LINKER
};

enum {
    STATIC_BEYOND_COMPILER_MB = 1024
};

static bool examine_rustc(Arena *arena, Text output, Tool *tool, Error *error) {
    const char *sysroot = NULL;
    for (Text line; text_split(&output, '\n', &line);) {
        if (text_starts_with(line, "/")) {
            sysroot = text_copy(arena, line);
        } else if (text_starts_with(line, "rustc ")) {
            tool->version = text_copy(arena, line);
        }
    }
    if (!sysroot || !tool->version) {
        return error_set(error, "%s does not answer as rustc does", tool->path);
    }
    if (!version_at_least(tool->version, 1, 63)) {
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
    .commands = (const char *const[]){"rustc", NULL},
    .probe = (const char *const[]){"--version", NULL},
    .second_probe = (const char *const[]){"--print", "sysroot", NULL},
    .remedy = "install it with: apt install rustc",
    .upgrade = "install a current one with rustup, and put it first on PATH or set RUSTC to it",
    .examine = examine_rustc,
};

static const ToolSpec linker = {
    .variable = "CC",
    .commands = (const char *const[]){"cc", "gcc", "clang", NULL},
    .probe = (const char *const[]){"--version", NULL},
    .remedy = "Rust links with it; install it with: apt install gcc",
    .examine = examine_linker,
};

static Strings local_candidates(Arena *arena, const char *import) {
    Strings candidates = {0};
    if (strcmp(path_extension(import), ".rs") == 0) {
        STRINGS_ADD(arena, &candidates, import);
    } else if (!strchr(import, ':')) {
        STRINGS_ADD(arena, &candidates, string_printf(arena, "%s.rs", import),
                    path_join(arena, import, "mod.rs"));
    }
    return candidates;
}

static Readings readings(Arena *arena, const Function *function, const char *class_name) {
    (void)class_name;
    return code_readings(arena, function, (const char *const[]){"u8", NULL});
}

/* The driver is built in a folder of the glue's name, so that its frames are not shown either. */
static Recipe kit(Arena *arena, const Job *job) {
    static const char *const sources[] = {"driver", "reader", "decode",
                                          "encode", "nodes",  "stopwatch"};
    Recipe recipe = {0};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const char *path = string_printf(arena, "rust/driver/%s.rs", sources[i]);
        recipe_add_driver_in(arena, &recipe, GLUE_NAME, path);
    }
    Strings command = {0};
    STRINGS_ADD(arena, &command, job->tools[RUSTC].path, "--edition=2021", "-Copt-level=2",
                "--crate-type=rlib", "--crate-name=judge_driver", GLUE_NAME "/driver.rs");
    recipe_add_step(arena, &recipe, command);
    STRINGS_ADD(arena, &recipe.outputs, DRIVER_LIBRARY);
    return recipe;
}

static bool problem_sets_edition(const Job *job) {
    FOR_EACH(flag, &job->flags) {
        if (text_starts_with(text_of(*flag), "--edition")) {
            return true;
        }
    }
    return false;
}

/* The flags that can change a verdict. */
static Strings chosen_flags(Arena *arena, const Job *job, const char *edition) {
    Strings flags = {0};
    if (!problem_sets_edition(job)) {
        STRINGS_ADD(arena, &flags, string_printf(arena, "--edition=%s", edition));
    }
    if (job->debug) {
        STRINGS_ADD(arena, &flags, "-Copt-level=1", "-Cdebuginfo=1", "-Cdebug-assertions=yes",
                    "-Coverflow-checks=yes");
    } else {
        STRINGS_ADD(arena, &flags, "-Copt-level=2");
    }
    strings_add_all(arena, &flags, &job->flags);
    return flags;
}

static const char *describe_flags(Arena *arena, const Job *job) {
    Strings flags = chosen_flags(arena, job, "2021");
    return strings_join(arena, &flags, " ");
}

/* A type of the solver's own hides the supplied one, unless it too arrives through a glob. */
static bool needs_type(Arena *arena, const Source *source, const char *name) {
    bool is_needed = strings_contain(&source->words, name);
    FOR_EACH(local, &source->locals) {
        Outline outline = outline_rust(arena, local->content);
        is_needed &= !strings_contain(&outline.classes, name);
    }
    return is_needed && !strings_contain(&source->outline.classes, name);
}

static void add_supplied_types(Arena *arena, Strings *command, const Job *job) {
    static const struct {
        const char *name;
        const char *flag;
    } types[] = {
        {"Solution", "--cfg=judge_solution"},
        {"ListNode", "--cfg=judge_list"},
        {"TreeNode", "--cfg=judge_tree"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (job_supplies_type(job, types[i].name) &&
            needs_type(arena, job->source, types[i].name)) {
            STRINGS_ADD(arena, command, types[i].flag);
        }
    }
}

static void add_output_flags(Arena *arena, Strings *command, const Job *job) {
    if (job->plan->kind == PLAN_CHECK) {
        /* Metadata is moved into place from another folder, which an old Landlock refuses. */
        STRINGS_ADD(arena, command, "--emit=mir");
        return;
    }
    STRINGS_ADD(arena, command, "--emit=link,dep-info=" RECIPE_INPUTS_FILE);
    STRINGS_ADD(arena, command, string_printf(arena, "-Clinker=%s", job->tools[LINKER].path),
                "-Ctarget-feature=+crt-static", "-Crelocation-model=static",
                job->debug ? "-Cstrip=none" : "-Cstrip=symbols");
    if (job->plan->kind != PLAN_PROGRAM) {
        STRINGS_ADD(arena, command, "-Clink-arg=-Wl,--wrap=main",
                    string_printf(arena, "--extern=judge_driver=%s/" DRIVER_LIBRARY, job->kit));
    }
}

/* An unclosed bracket or string would swallow the added line, so the file is first read without
 * it. Asking for the crate's name makes rustc do that and no more. */
static void add_bracket_check(Arena *arena, Recipe *recipe, const Job *job) {
    recipe_add_file(arena, recipe, "as_written/" RUST_STAGED_NAME, job->source->text);
    Strings command = {0};
    STRINGS_ADD(arena, &command, job->tools[RUSTC].path, "--edition=2021", "--print=crate-name",
                "--remap-path-prefix=as_written/=", "as_written/" RUST_STAGED_NAME);
    LIST_PUSH(arena, &recipe->steps, (Step){.command = command, .output_file = "crate_name"});
}

static void add_files(Arena *arena, Recipe *recipe, const Job *job) {
    if (job->plan->kind == PLAN_PROGRAM) {
        recipe_add_source(arena, recipe, job->source, RUST_STAGED_NAME);
        return;
    }
    Buffer root = {.arena = arena};
    buffer_add(&root, job->source->text);
    buffer_add_string(&root, "\ninclude!(\"" GLUE_NAME ".rs\");\n");
    Source source = *job->source;
    source.text = buffer_text(&root);
    recipe_add_source(arena, recipe, &source, RUST_STAGED_NAME);
    recipe_add_file(arena, recipe, GLUE_NAME ".rs", rust_glue(arena, job));
    recipe_add_file(arena, recipe, RUST_SUPPLIED ".rs",
                    embedded_text("language/rust/driver/supplied.rs"));
}

static Recipe recipe_of(Arena *arena, const Job *job, const char *edition, bool has_library) {
    Recipe recipe = {0};
    add_files(arena, &recipe, job);
    if (job->plan->kind == PLAN_CHECK) {
        add_bracket_check(arena, &recipe, job);
    }

    /* A problem's flags may make a lint an error, which a cap would undo. */
    Strings command = {0};
    STRINGS_ADD(arena, &command, job->tools[RUSTC].path, RUST_STAGED_NAME, "-o", PROGRAM,
                job->flags.count ? "--allow=warnings" : "--cap-lints=allow");
    if (has_library && !job->strict.is_on) {
        STRINGS_ADD(arena, &command, "--cfg=judge_library");
    }
    add_supplied_types(arena, &command, job);
    add_output_flags(arena, &command, job);
    Strings flags = chosen_flags(arena, job, edition);
    strings_add_all(arena, &command, &flags);
    recipe_add_step(arena, &recipe, command);
    STRINGS_ADD(arena, &recipe.outputs, PROGRAM);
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
    LIST_PUSH(arena, choices, recipe_of(arena, job, "2021", true));
    if (job->flags.count && job->plan->kind != PLAN_PROGRAM) {
        Recipe capped = recipe_of(arena, job, "2021", true);
        STRINGS_ADD(arena, &capped.steps.items[capped.steps.count - 1].command,
                    "--cap-lints=allow");
        capped.mends = fails_on_lints_in_the_glue;
        LIST_PUSH(arena, choices, capped);
    }
    if (version_at_least(job->tools[RUSTC].version, 1, 85) && !problem_sets_edition(job)) {
        Recipe later = recipe_of(arena, job, "2024", true);
        later.mends = fails_on_no_lint;
        LIST_PUSH(arena, choices, later);
    }
    if (job->plan->kind != PLAN_PROGRAM && !job->strict.is_on &&
        strings_contain(&job->source->words, "use")) {
        LIST_PUSH(arena, choices, recipe_of(arena, job, "2021", false));
    }
    return true;
}

static Launch launch(Arena *arena, const Job *job) {
    Launch launch = {.mode = RUN_EXEC};
    STRINGS_ADD(arena, &launch.command, path_join(arena, job->built, PROGRAM));
    if (job->debug) {
        STRINGS_ADD(arena, &launch.environment, "RUST_BACKTRACE=1");
    }
    return launch;
}

/* rustc's closing lines say nothing of the solver, and its advice on crates assumes Cargo. An old
 * rustc prints the crate's name even when the bracket check fails. */
static Text tidy_diagnostics(Arena *arena, Text output) {
    static const char *const noise[] = {"error: aborting due to", "For more information about",
                                        "Some errors have detailed", "cargo add"};
    Buffer tidy = {.arena = arena};
    for (Text line; text_split(&output, '\n', &line);) {
        bool is_noise = text_is(line, path_stem(arena, RUST_STAGED_NAME));
        for (size_t i = 0; i < COUNT_OF(noise); i++) {
            is_noise |= text_find(line, noise[i]) != NULL;
        }
        if (!is_noise) {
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
    bool lacked_memory = text_find(output, " MB of memory, and was stopped") ||
                         text_find(output, "more memory than available to compiler") ||
                         text_find(output, "memory allocation of ") ||
                         text_find(output, "LLVM ERROR: out of memory");
    if (lacked_memory && has_static_array(source->text)) {
        return STATIC_BEYOND_COMPILER_MB;
    }
    return c_oversized_globals_mb(source, output);
}

extern const Starter starter_rust;

const Language language_rust = {
    .name = "rust",
    .extensions = (const char *const[]){".rs", NULL},
    .staged_name = RUST_STAGED_NAME,
    .self_test = "language/rust/driver/self_test.rs",
    .starter = &starter_rust,
    .tools = {[RUSTC] = &rustc, [LINKER] = &linker},
    .read_outline = outline_rust,
    .undefined_name = (const char *const[]){"cannot find", "unresolved import", "failed to resolve",
                                            "file not found", NULL},
    .out_of_memory = (const char *const[]){"memory allocation of ", NULL},
    .local_candidates = local_candidates,
    .nests_modules = true,
    .readings = readings,
    .kit = kit,
    .recipes = recipes,
    .launch = launch,
    .describe_flags = describe_flags,
    .tidy_diagnostics = tidy_diagnostics,
    .explain_missing_library = rust_explain_missing_library,
    .missing_import = rust_missing_import,
    .oversized_globals_mb = oversized_globals_mb,
    .explain_crash = panic_explain_rust,
};

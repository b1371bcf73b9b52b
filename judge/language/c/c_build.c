#include "language/c/c_build.h"

#include "base/path.h"
#include "language/c/c_compiler.h"
#include "language/c/c_messages.h"
#include "language/c/c_outline.h"
#include "language/shape_template.h"

#define C89_FLAGS "-ansi -std=c89 -std=c90 -std=gnu89 -std=gnu90"

static const char *const runtime_parts[] = {"start", "read_input", "write_reply", "nodes",
                                            "arrays"};

const char *const c_out_of_memory[] = {
    "instance of 'std::bad_alloc'",
    "AddressSanitizer: out-of-memory",
    "AddressSanitizer: allocator is out of memory",
    NULL,
};

const char *const c_undefined_name[] = {
    "undeclared",           "not declared",       "not been declared",
    "implicit declaration", "no member named",    "unknown type name",
    "does not name a type", "is not a member of", NULL,
};

/* Returns the start of any command for this job's compiler. */
static Strings compiler_command(Arena *arena, const Job *job) {
    Strings command = {0};
    STRINGS_ADD(arena, &command, job->tools->path);
    if (compiler_is_clang(job->tools)) {
        /* clang++ is a link to clang, which would tell them apart by name. */
        STRINGS_ADD(arena, &command,
                    compiler_is_cpp(job->tools) ? "--driver-mode=g++" : "--driver-mode=gcc",
                    "-Qunused-arguments");
    }
    return command;
}

static void add_optimizer_flags(Arena *arena, Strings *flags, const Job *job) {
    if (job->debug) {
        STRINGS_ADD(arena, flags, "-O1", "-g1", "-fsanitize=address,undefined");
    } else {
        STRINGS_ADD(arena, flags, "-O2");
    }
}

static void add_code_flags(Arena *arena, Strings *flags, const Job *job) {
    STRINGS_ADD(arena, flags, "-pipe", "-fno-pie", "-ffunction-sections");
    if (job->debug) {
        STRINGS_ADD(arena, flags, "-fno-sanitize-recover=all", "-fno-omit-frame-pointer",
                    "-fno-optimize-sibling-calls", "-D_GLIBCXX_ASSERTIONS");
    } else {
        /* To clang this is more than a flag for the linker: a precompiled header must have it. */
        STRINGS_ADD(arena, flags, "-static");
    }
}

/* Returns the flags that a user would want to know of: the dialect, and the optimizer or the
 * sanitizers. */
static Strings compiler_main_flags(Arena *arena, const Job *job) {
    Strings flags = {0};
    STRINGS_ADD(arena, &flags, tool_fact(job->tools, "dialect"));
    add_optimizer_flags(arena, &flags, job);
    return flags;
}

/* Some compilers refuse what others only warn of. These flags make them all warn, so that a
 * verdict does not depend on the machine. */
static void add_lenient_flags(Arena *arena, Strings *flags, const Job *job) {
    bool is_clang = compiler_is_clang(job->tools);
    bool is_strict = tool_fact(job->tools, "strict");
    if (is_strict && is_clang) {
        STRINGS_ADD(arena, flags, "-Wno-error=implicit-function-declaration",
                    "-Wno-error=implicit-int", "-Wno-error=int-conversion",
                    "-Wno-error=incompatible-function-pointer-types");
    } else if (is_strict) {
        STRINGS_ADD(arena, flags, "-fpermissive");
    } else if (compiler_is_cpp(job->tools) && is_clang) {
        STRINGS_ADD(arena, flags, "-Wno-error=c++11-narrowing", "-Wno-error=register");
    }
}

static bool compiler_warnings_are_errors(const Job *job) {
    return LIST_ANY(flag, &job->flags,
                    text_starts_with(text_of(*flag), "-Werror") ||
                        text_ends_with(text_of(*flag), "-pedantic-errors"));
}

/* Adds all the flags that a solver, and so a precompiled header too, is compiled with. The
 * problem's flags come last, so that they win. */
static void compiler_add_flags(Arena *arena, Strings *command, const Job *job) {
    Strings main_flags = compiler_main_flags(arena, job);
    strings_add_all(arena, command, &main_flags);
    add_code_flags(arena, command, job);
    add_lenient_flags(arena, command, job);
    STRINGS_ADD(arena, command,
                compiler_is_clang(job->tools) ? "-ferror-limit=5" : "-fmax-errors=5");
    strings_add_all(arena, command, &job->flags);
    if (compiler_warnings_are_errors(job)) {
        /* The optimizer and the glue add warnings of their own, so a separate check decides. */
        STRINGS_ADD(arena, command, "-w");
    }
}

/* Adds the flags of a warning check: the problem's, and none that could change a warning. */
static void compiler_add_check_flags(Arena *arena, Strings *command, const Job *job) {
    if (!strings_contain(&job->flags, "-Werror")) {
        add_lenient_flags(arena, command, job);
    }
    strings_add_all(arena, command, &job->flags);
    /* Some warnings come only as code is generated, so -fsyntax-only would hide them. */
    STRINGS_ADD(arena, command, "-S");
}

/* Has the compiler list the headers that it reads in RECIPE_INPUTS_FILE. These variables add to
 * the file for each source of a command, where -MF would keep only the last. */
static Strings compiler_environment(Arena *arena, const Job *job) {
    Strings variables = {0};
    if (compiler_is_clang(job->tools)) {
        STRINGS_ADD(arena, &variables, "CC_PRINT_HEADERS=1",
                    "CC_PRINT_HEADERS_FILE=" RECIPE_INPUTS_FILE);
    } else {
        STRINGS_ADD(arena, &variables, "SUNPRO_DEPENDENCIES=" RECIPE_INPUTS_FILE " inputs");
    }
    return variables;
}

/* The driver's runtime is compiled with none of the problem's flags, and no dialect. */
static void compiler_add_runtime_flags(Arena *arena, Strings *command, const Job *job) {
    add_optimizer_flags(arena, command, job);
    add_code_flags(arena, command, job);
    STRINGS_ADD(arena, command, "-D_GNU_SOURCE",
                job->debug ? "-DJUDGE_DEBUG=1" : "-DJUDGE_DEBUG=0");
}

/* gold links in about half the time. Its static links are only dependable on x86-64, and it
 * fails to prune the C++ library. */
static bool can_use_gold(const Job *job) {
#ifdef __x86_64__
    return path_below("/usr", job->tools->path) && path_is_file("/usr/bin/ld.gold");
#else
    (void)job;
    return false;
#endif
}

/* Adds what follows the inputs of a link. Pruning drops the code that nothing calls, and so lets
 * that code use names that are not defined. */
static void compiler_add_link_flags(Arena *arena, Strings *command, const Job *job,
                                    bool must_prune) {
    STRINGS_ADD(arena, command, "-no-pie", "-lm", "-lpthread");
    if (must_prune) {
        STRINGS_ADD(arena, command, "-Wl,--gc-sections");
    }
    if (!compiler_is_clang(job->tools)) {
        STRINGS_ADD(arena, command, "-fno-use-linker-plugin");
    }
    if (job->debug) {
        return;
    }
    STRINGS_ADD(arena, command, "-s", "-Wl,--build-id=none");
    if (!must_prune && can_use_gold(job)) {
        STRINGS_ADD(arena, command, "-fuse-ld=gold");
    }
}

void prebuilt_add_object(Arena *arena, Recipe *prebuilt, const Job *job, const char *language,
                         const char *path) {
    const char *object = string_printf(arena, "%s.o", path_stem(arena, path));
    Strings command = compiler_command(arena, job);
    compiler_add_runtime_flags(arena, &command, job);
    /* With line numbers, its frames would pass for the user's in a sanitizer's report. */
    STRINGS_ADD(arena, &command, "-g0", "-c", "-x", language, path_name(path), "-o", object);
    recipe_add_driver(arena, prebuilt, path);
    recipe_add_step(arena, prebuilt, command);
    STRINGS_ADD(arena, &prebuilt->outputs, object);
}

void prebuilt_add_precompiled(Arena *arena, Recipe *prebuilt, const Job *job, const char *header,
                              const char *output) {
    Strings command = compiler_command(arena, job);
    STRINGS_ADD(arena, &command, "-c", "-x",
                compiler_is_cpp(job->tools) ? "c++-header" : "c-header", "/dev/null", "-include",
                header, "-o", output);
    if (compiler_is_clang(job->tools)) {
        STRINGS_ADD(arena, &command, "-Xclang", "-fno-pch-timestamp");
    }
    compiler_add_flags(arena, &command, job);
    recipe_add_step(arena, prebuilt, command);
}

static void add_link_check(Arena *arena, Recipe *prebuilt, const Job *job) {
    Strings command = compiler_command(arena, job);
    compiler_add_runtime_flags(arena, &command, job);
    STRINGS_ADD(arena, &command, "-x", "c", "link_check.c", "-o", "link_check");
    compiler_add_link_flags(arena, &command, job, false);
    recipe_add_driver(arena, prebuilt, "c/driver/link_check.c");
    recipe_add_step(arena, prebuilt, command);
}

Recipe prebuilt_start(Arena *arena, const Job *job) {
    Recipe prebuilt = {.environment = compiler_environment(arena, job)};
    add_link_check(arena, &prebuilt, job);
    recipe_add_driver(arena, &prebuilt, "c/driver/judge_internal.h");
    recipe_add_driver(arena, &prebuilt, "c/driver/judge_runtime.h");
    recipe_add_file(arena, &prebuilt, "judge_nodes.h",
                    shape_fill_all(arena, shape_template_named(arena, "c/driver/node.h.tmpl")));
    STRINGS_ADD(arena, &prebuilt.outputs, "judge_runtime.h", "judge_nodes.h");
    FOR_EACH_ROW(part, runtime_parts) {
        prebuilt_add_object(arena, &prebuilt, job, "c",
                            string_printf(arena, "c/driver/%s.c", *part));
    }
    prebuilt_add_object(arena, &prebuilt, job, "c", "c/driver/threads.c");
    prebuilt_add_object(arena, &prebuilt, job, "c", "c/driver/void_main.c");
    prebuilt_add_object(arena, &prebuilt, job, "c", "c/driver/unsized.c");
    return prebuilt;
}

Supply c_first_supply(const Job *job) {
    return job->plan->kind == PLAN_PROGRAM || job->strict.is_on ? SUPPLY_NOTHING : SUPPLY_ALL;
}

CBuildAttempt attempt_start(Arena *arena) {
    return (CBuildAttempt){.prelude = {.arena = arena}, .glue = {.arena = arena}};
}

/* The glue is included at the end of the solver's own text, so that its errors and frames are those
 * of the file alone. As a system header, it is spared the problem's warnings. */
static void add_framed_source(Arena *arena, Recipe *recipe, const Job *job,
                              const CBuildAttempt *attempt) {
    Source source = *job->source;
    if (attempt->glue.size > 0) {
        Buffer text = {.arena = arena};
        buffer_add(&text, source.text);
        buffer_add_string(&text, "\n\n#line 1 \"" GLUE_NAME ".c\"\n#include \"" GLUE_NAME ".h\"\n");
        source.text = buffer_text(&text);
        const char *glue = string_printf(arena, "#pragma GCC system_header\n%s",
                                         text_copy(arena, buffer_text(&attempt->glue)));
        recipe_add_file(arena, recipe, GLUE_NAME ".h", text_of(glue));
    }
    recipe_add_source(arena, recipe, &source, job->language->staged_name);
}

static void add_runtime(Arena *arena, Strings *command, const Job *job,
                        const CBuildAttempt *attempt) {
    FOR_EACH_ROW(part, runtime_parts) {
        STRINGS_ADD(arena, command, string_printf(arena, "%s/%s.o", job->prebuilt, *part));
    }
    FOR_EACH(object, &attempt->objects) {
        STRINGS_ADD(arena, command, path_join(arena, job->prebuilt, *object));
    }
    STRINGS_ADD(arena, command, "-Wl,--wrap=main");
    if (plan_needs_answer_size(job->plan)) {
        STRINGS_ADD(arena, command, path_join(arena, job->prebuilt, "unsized.o"),
                    "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free");
    }
}

/* Of two `main`s the first wins, so the problem's sources go before the solver's. */
static void add_sources(Arena *arena, Strings *command, const Job *job) {
    const char *staged_name = job->language->staged_name;
    const Source *source = job->source;
    if (source->units.count == 0) {
        STRINGS_ADD(arena, command, staged_name);
        return;
    }
    STRINGS_ADD(arena, command, "-iquote", ".", "-x", compiler_is_cpp(job->tools) ? "c++" : "c");
    size_t units_before = source->is_support_main ? 0 : source->given_units;
    for (size_t i = 0; i <= source->units.count; i++) {
        if (i == units_before) {
            LIST_PUSH(arena, command, staged_name);
        }
        if (i < source->units.count) {
            LIST_PUSH(arena, command, file_as_argument(arena, source->units.items[i]));
        }
    }
    STRINGS_ADD(arena, command, "-x", "none");
}

/* Adds the files to the recipe, and returns the compiler's command up to the end of its
 * sources. */
static Strings start_command(Arena *arena, Recipe *recipe, const Job *job,
                             const CBuildAttempt *attempt) {
    recipe->environment = compiler_environment(arena, job);
    add_framed_source(arena, recipe, job, attempt);
    FOR_EACH(file, &attempt->files) {
        LIST_PUSH(arena, &recipe->files, *file);
    }
    Strings command = compiler_command(arena, job);
    strings_add_all(arena, &command, &attempt->options);
    if (job->plan->kind == PLAN_PROGRAM) {
        /* Without this macro, many accepted programs open files on their author's machine. */
        STRINGS_ADD(arena, &command, "-DONLINE_JUDGE");
    } else if (attempt->prelude.size > 0) {
        recipe_add_file(arena, recipe, PRELUDE_NAME, buffer_text(&attempt->prelude));
        STRINGS_ADD(arena, &command, "-isystem", job->prebuilt, "-include", PRELUDE_NAME);
    }
    if (job->is_tool) {
        /* Contest systems put the folder on the path, for `#include <testlib.h>`. */
        STRINGS_ADD(arena, &command, "-isystem", ".");
    }
    add_sources(arena, &command, job);
    return command;
}

/* Before C99, a `main` that runs off its end has no defined exit code. This adds a `return`, and
 * moves no line. */
static void end_c89_main(Arena *arena, Recipe *recipe, const Job *job) {
    bool is_c89 = LIST_ANY(flag, &job->flags, text_is_one_of(text_of(*flag), C89_FLAGS));
    if (!is_c89 || job->plan->kind != PLAN_PROGRAM || compiler_is_cpp(job->tools)) {
        return;
    }
    FOR_EACH(file, &recipe->files) {
        CMain found = c_main_find(file->content);
        if (found.closing_brace && !found.is_void) {
            Buffer text = {.arena = arena};
            buffer_add(&text, text_between(file->content.data, found.closing_brace));
            buffer_add_string(&text, "return 0;");
            buffer_add(&text, text_between(found.closing_brace, text_end(file->content)));
            file->content = buffer_text(&text);
        }
    }
}

/* The exit code of a `void main` would be whatever it left in a register, so it is wrapped. */
static void allow_void_main(Arena *arena, Strings *command, const Job *job) {
    const Source *source = job->source;
    const NamedFile *unit = source->main_name && !source->is_support_main
                                ? named_file(&source->locals, source->main_name)
                                : NULL;
    if (job->plan->kind == PLAN_PROGRAM && !compiler_is_cpp(job->tools) &&
        c_main_find(unit ? unit->content : source->text).is_void) {
        STRINGS_ADD(arena, command, path_join(arena, job->prebuilt, "void_main.o"),
                    "-Wl,--wrap=main");
    }
}

static Recipe attempt_recipe(Arena *arena, const Job *job, const CBuildAttempt *attempt,
                             bool refuses_clashes) {
    Recipe recipe = {0};
    PlanKind kind = job->plan->kind;
    Strings command = start_command(arena, &recipe, job, attempt);
    end_c89_main(arena, &recipe, job);
    allow_void_main(arena, &command, job);
    if (plan_has_calls(job->plan)) {
        add_runtime(arena, &command, job, attempt);
    }
    compiler_add_flags(arena, &command, job);
    if (kind == PLAN_CHECK) {
        STRINGS_ADD(arena, &command, "-fsyntax-only");
    } else {
        bool has_leftover_main = kind != PLAN_PROGRAM && job->source->outline.is_program;
        STRINGS_ADD(arena, &command, path_join(arena, job->prebuilt, "threads.o"));
        compiler_add_link_flags(arena, &command, job, has_leftover_main);
        STRINGS_ADD(arena, &command, "-o", PROGRAM_NAME,
                    refuses_clashes ? NULL : "-Wl,--allow-multiple-definition");
        STRINGS_ADD(arena, &recipe.outputs, PROGRAM_NAME);
    }
    recipe_add_step(arena, &recipe, command);
    return recipe;
}

/* A second `main`, or a name that the C library has too, is no error, and the first one wins. But
 * the linker can only allow all clashes or none, so several sources are tried with none first. */
void attempt_add_recipes(Arena *arena, const Job *job, const CBuildAttempt *attempt,
                         Recipes *recipes) {
    Recipe lenient = attempt_recipe(arena, job, attempt, false);
    if (job->source->units.count && job->plan->kind != PLAN_CHECK) {
        LIST_PUSH(arena, recipes, attempt_recipe(arena, job, attempt, true));
        lenient.applies_after = c_has_only_harmless_clashes;
    }
    LIST_PUSH(arena, recipes, lenient);
}

/* The check is tried if those before it fail for more than a warning. */
static void attempt_add_check(Arena *arena, const Job *job, const CBuildAttempt *attempt,
                              Recipes *checks) {
    Recipe recipe = {.applies_after = c_has_error_beyond_warnings};
    Strings command = start_command(arena, &recipe, job, attempt);
    compiler_add_check_flags(arena, &command, job);
    recipe_add_step(arena, &recipe, command);
    LIST_PUSH(arena, checks, recipe);
}

Outline c_whole_outline(Arena *arena, const Job *job) {
    const Source *source = job->source;
    Outline whole = {.words = source->words, .imports = source->imports};
    strings_add_all(arena, &whole.classes, &source->outline.classes);
    strings_add_all(arena, &whole.defined, &source->outline.defined);
    FOR_EACH(local, &source->locals) {
        Outline outline = language_outline(arena, job->language, local->content);
        strings_add_all(arena, &whole.classes, &outline.classes);
        strings_add_all(arena, &whole.defined, &outline.defined);
    }
    return whole;
}

static bool lacks_type(const Outline *whole, const char *name) {
    return strings_contain(&whole->words, name) && !strings_contain(&whole->classes, name);
}

static bool uses_supplied_nodes(const Outline *whole) {
    bool is_used = false;
    FOR_EACH_SHAPE(shape) {
        is_used = is_used || lacks_type(whole, shape->name);
    }
    return is_used;
}

void prelude_add_nodes(Buffer *prelude, const Job *job, const Outline *whole) {
    FOR_EACH_SHAPE(shape) {
        if (lacks_type(whole, shape->name) && job_supplies_type(job, shape->name)) {
            buffer_printf(prelude, "#define JUDGE_SUPPLY_%s\n", shape->name);
        }
    }
    buffer_add_string(prelude, "#include <judge_nodes.h>\n");
}

/* The file is checked as it is written. If it does not compile so, it is checked in judge's dialect
 * and with what is supplied. */
Recipes c_warning_checks(Arena *arena, const Job *job, CheckMaker *make_check) {
    Recipes checks = {0};
    if (!compiler_warnings_are_errors(job)) {
        return checks;
    }
    Outline whole = c_whole_outline(arena, job);
    if (job->plan->kind == PLAN_PROGRAM || !uses_supplied_nodes(&whole)) {
        CBuildAttempt as_written = attempt_start(arena);
        attempt_add_check(arena, job, &as_written, &checks);
    }
    for (Supply supply = c_first_supply(job); supply <= SUPPLY_NOTHING; supply++) {
        CBuildAttempt attempt = make_check(arena, job, &whole, supply);
        STRINGS_ADD(arena, &attempt.options, tool_fact(job->tools, "dialect"));
        attempt_add_check(arena, job, &attempt, &checks);
    }
    return checks;
}

Strings c_import_paths(Arena *arena, const char *import) {
    Strings candidates = {0};
    if (import[0] != '<') {
        STRINGS_ADD(arena, &candidates, import);
    } else if (text_ends_with(text_of(import), ".h>") || text_ends_with(text_of(import), ".hpp>")) {
        /* The compiler takes it only for a problem's tool, or with -I. among the flags. */
        STRINGS_ADD(arena, &candidates, text_copy(arena, text_until(text_of(import + 1), ">")));
    }
    return candidates;
}

#define ASAN_SETTING                                                                               \
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:"                   \
    "detect_stack_use_after_return=1:quarantine_size_mb=64"

void c_extend_launch(Arena *arena, const Job *job, Launch *launch) {
    if (job->debug) {
        launch->needs_tools = true;
        STRINGS_ADD(arena, &launch->environment, ASAN_SETTING, "UBSAN_OPTIONS=print_stacktrace=1");
        /* Finding the lines of a stack trace takes as long as twenty runs. */
        STRINGS_ADD(arena, &launch->terse_environment, ASAN_SETTING ":symbolize=0");
    }
}

Strings c_shown_flags(Arena *arena, const Job *job) {
    Strings flags = compiler_main_flags(arena, job);
    strings_add_all(arena, &flags, &job->flags);
    return flags;
}

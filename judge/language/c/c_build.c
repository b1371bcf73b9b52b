#include "language/c/c_build.h"

#include "base/path.h"
#include "language/c/c_messages.h"
#include "language/c/c_outline.h"
#include "language/shape_template.h"

#define C89_FLAGS "-ansi -std=c89 -std=c90 -std=gnu89 -std=gnu90"
#define PRELINKED "prelinked.o"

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

static bool is_clang(const Job *job) {
    return compiler_is_clang(job->tools);
}

static bool is_cpp(const Job *job) {
    return tool_fact(job->tools, "c++");
}

/* Returns the start of any command for this job's compiler. */
static Argv compiler_command(Arena *arena, const Job *job) {
    Argv command = argv_start(arena, job, "{tool}");
    if (is_clang(job)) {
        /* clang++ is a link to clang, which would tell them apart by name. */
        argv_add(&command, is_cpp(job) ? "--driver-mode=g++" : "--driver-mode=gcc");
        argv_add(&command, "-Qunused-arguments");
    }
    return command;
}

static const char *optimizer_flags(const Job *job) {
    return job->debug ? "-O1 -g1 -fsanitize=address,undefined" : "-O2";
}

static void add_code_flags(Argv *command) {
    argv_add(command, optimizer_flags(command->job));
    argv_add(command, "-pipe -fno-pie -ffunction-sections");
    if (command->job->debug) {
        argv_add(command, "-fno-sanitize-recover=all -fno-omit-frame-pointer "
                          "-fno-optimize-sibling-calls -D_GLIBCXX_ASSERTIONS");
    } else {
        /* To clang this is more than a flag for the linker: a precompiled header must have it. */
        argv_add(command, "-static");
    }
}

/* Some compilers refuse what others only warn of. These flags make them all warn, so that a
 * verdict does not depend on the machine. */
static const char *lenient_flags(const Job *job) {
    bool is_strict = tool_fact(job->tools, "strict");
    if (!is_clang(job)) {
        return is_strict ? "-fpermissive" : "";
    }
    if (is_strict) {
        return "-Wno-error=implicit-function-declaration -Wno-error=implicit-int "
               "-Wno-error=int-conversion -Wno-error=incompatible-function-pointer-types";
    }
    return is_cpp(job) ? "-Wno-error=c++11-narrowing -Wno-error=register" : "";
}

static bool warnings_are_errors(const Job *job) {
    return LIST_ANY(flag, &job->flags,
                    text_starts_with(text_of(*flag), "-Werror") ||
                        text_ends_with(text_of(*flag), "-pedantic-errors"));
}

/* Adds all the flags that a solver, and so a precompiled header too, is compiled with. The
 * problem's flags come last, so that they win. */
static void add_solver_flags(Argv *command) {
    const Job *job = command->job;
    argv_add(command, "{dialect}");
    add_code_flags(command);
    argv_add(command, lenient_flags(job));
    argv_add(command, is_clang(job) ? "-ferror-limit=5 {flags}" : "-fmax-errors=5 {flags}");
    /* The optimizer would drop an allocation that is never used. */
    argv_add_if(command, job->reports_leaks, "-O0");
    /* The optimizer and the glue add warnings of their own, so a separate check decides. */
    argv_add_if(command, warnings_are_errors(job), "-w");
}

/* Has the compiler list the headers that it reads in RECIPE_INPUTS_FILE. These variables add to
 * the file for each source of a command, where -MF would keep only the last. */
static Strings compiler_environment(Arena *arena, const Job *job) {
    if (is_clang(job)) {
        return STRINGS_OF(arena, "CC_PRINT_HEADERS=1", "CC_PRINT_HEADERS_FILE=" RECIPE_INPUTS_FILE);
    }
    return STRINGS_OF(arena, "SUNPRO_DEPENDENCIES=" RECIPE_INPUTS_FILE " inputs");
}

/* The driver's runtime is compiled with none of the problem's flags, and no dialect. */
static Argv runtime_command(Arena *arena, const Job *job) {
    Argv command = compiler_command(arena, job);
    add_code_flags(&command);
    argv_add(&command,
             job->debug ? "-D_GNU_SOURCE -DJUDGE_DEBUG=1" : "-D_GNU_SOURCE -DJUDGE_DEBUG=0");
    return command;
}

/* gold links in about half the time. Its static links are only dependable on x86-64, and it
 * fails to prune the C++ library. */
static bool can_use_gold(const Job *job) {
#ifdef __x86_64__
    return !job->debug && path_below("/usr", job->tools->path) && path_is_file("/usr/bin/ld.gold");
#else
    (void)job;
    return false;
#endif
}

/* Adds what follows the inputs of a link. Pruning drops the code that nothing calls, and so lets
 * that code use names that are not defined. */
static void add_link_flags(Argv *command, bool must_prune) {
    const Job *job = command->job;
    argv_add(command, "-no-pie -lm -lpthread");
    argv_add_if(command, must_prune, "-Wl,--gc-sections");
    argv_add_if(command, !is_clang(job), "-fno-use-linker-plugin");
    argv_add_if(command, !job->debug, "-s -Wl,--build-id=none");
    argv_add_if(command, !must_prune && can_use_gold(job), "-fuse-ld=gold");
}

void prebuilt_add_object(Arena *arena, Recipe *prebuilt, const Job *job, const char *language,
                         const char *path) {
    const char *object = string_printf(arena, "%s.o", path_stem(arena, path));
    Argv command = runtime_command(arena, job);
    /* With line numbers, its frames would pass for the user's in a sanitizer's report. */
    STRINGS_ADD(arena, &command.words, "-g0", "-c", "-x", language, path_name(path), "-o", object);
    recipe_add_driver(arena, prebuilt, path);
    recipe_add_step(arena, prebuilt, command.words);
    STRINGS_ADD(arena, &prebuilt->outputs, object);
}

void prebuilt_add_precompiled(Arena *arena, Recipe *prebuilt, const Job *job, const char *header,
                              const char *output) {
    Argv command = compiler_command(arena, job);
    STRINGS_ADD(arena, &command.words, "-c", "-x", is_cpp(job) ? "c++-header" : "c-header",
                "/dev/null", "-include", header, "-o", output);
    argv_add_if(&command, is_clang(job), "-Xclang -fno-pch-timestamp");
    add_solver_flags(&command);
    recipe_add_step(arena, prebuilt, command.words);
}

static bool has_snapshot(const Job *job) {
    return HAS_SNAPSHOTS && !job->debug;
}

/* Most of a static link goes into finding and reading hundreds of the C library's objects. So those
 * that nearly every solver needs are joined into one, ahead of time. */
static void prebuilt_add_prelinked(Arena *arena, Recipe *prebuilt, const Job *job) {
    prebuilt_add_object(arena, prebuilt, job, "c", "c/driver/common_calls.c");
    Argv command = compiler_command(arena, job);
    argv_add(&command, "-r -nostdlib -static -no-pie -o " PRELINKED " -l:crt1.o common_calls.o "
                       "-Wl,--start-group -lc -lgcc -lgcc_eh -Wl,--end-group");
    recipe_add_step(arena, prebuilt, command.words);
    STRINGS_ADD(arena, &prebuilt->outputs, PRELINKED);
}

Recipe prebuilt_start(Arena *arena, const Job *job) {
    Recipe prebuilt = {.environment = compiler_environment(arena, job)};
    Argv link_check = runtime_command(arena, job);
    argv_add(&link_check, "-x c link_check.c -o link_check");
    add_link_flags(&link_check, false);
    recipe_add_step(arena, &prebuilt, link_check.words);
    recipe_add_driver(arena, &prebuilt, "c/driver/link_check.c");
    recipe_add_driver(arena, &prebuilt, "c/driver/judge_internal.h");
    recipe_add_driver(arena, &prebuilt, "c/driver/judge_runtime.h");
    STRINGS_ADD(arena, &prebuilt.outputs, "judge_runtime.h");
    FOR_EACH_ROW(part, runtime_parts) {
        prebuilt_add_object(arena, &prebuilt, job, "c",
                            string_printf(arena, "c/driver/%s.c", *part));
    }
    prebuilt_add_object(arena, &prebuilt, job, "c", "c/driver/threads.c");
    prebuilt_add_object(arena, &prebuilt, job, "c", "c/driver/void_main.c");
    prebuilt_add_object(arena, &prebuilt, job, "c", "c/driver/unsized.c");
    if (job->reports_leaks) {
        prebuilt_add_object(arena, &prebuilt, job, "c", "c/driver/leaks.c");
    }
    if (has_snapshot(job)) {
        recipe_add_driver(arena, &prebuilt, "snapshot/snapshot.o");
        STRINGS_ADD(arena, &prebuilt.outputs, "snapshot.o");
    }
    if (can_use_gold(job)) {
        prebuilt_add_prelinked(arena, &prebuilt, job);
    }
    return prebuilt;
}

Supply c_first_supply(const Job *job) {
    return job->plan->kind == PLAN_PROGRAM || job->strict.is_on ? SUPPLY_NOTHING : SUPPLY_ALL;
}

CBuildAttempt attempt_start(Arena *arena, const Job *job) {
    Argv empty = argv_start(arena, job, "");
    return (CBuildAttempt){empty, empty, .prelude.arena = arena, .glue.arena = arena};
}

/* Of two `main`s the first wins, so the problem's sources go before the solver's. */
static void add_sources(Argv *command) {
    const Source *source = command->job->source;
    if (source->units.count == 0) {
        argv_add(command, "{source}");
        return;
    }
    argv_add(command, is_cpp(command->job) ? "-iquote . -x c++" : "-iquote . -x c");
    size_t units_before = source->is_support_main ? 0 : source->given_units;
    for (size_t i = 0; i < source->units.count; i++) {
        argv_add_if(command, i == units_before, "{source}");
        argv_printf(command, "%s", file_as_argument(command->arena, source->units.items[i]));
    }
    argv_add_if(command, units_before == source->units.count, "{source}");
    argv_add(command, "-x none");
}

/* Adds the files to the recipe, and returns the compiler's command up to the end of its
 * sources. */
static Argv start_command(Arena *arena, Recipe *recipe, const Job *job,
                          const CBuildAttempt *attempt) {
    recipe->environment = compiler_environment(arena, job);
    /* The glue is included at the end of the solver's own text, so that its errors and frames are
     * those of the file alone. As a system header, it is spared the problem's warnings. */
    const char *ending = "";
    if (attempt->glue.size > 0) {
        ending = "\n\n#line 1 \"" GLUE_NAME ".c\"\n#include \"" GLUE_NAME ".h\"\n";
        Text glue =
            text_insert(arena, buffer_text(&attempt->glue), 0, "#pragma GCC system_header\n");
        recipe_add_file(arena, recipe, GLUE_NAME ".h", glue);
    }
    recipe_add_source(arena, recipe, job, ending);
    LIST_ADD_ALL(arena, &recipe->files, &attempt->files);

    Argv command = compiler_command(arena, job);
    argv_add_all(&command, attempt->options.words);
    if (job->plan->kind == PLAN_PROGRAM) {
        /* Without this macro, many accepted programs open files on their author's machine. */
        argv_add(&command, "-DONLINE_JUDGE");
    } else if (attempt->prelude.size > 0) {
        recipe_add_file(arena, recipe, PRELUDE_NAME, buffer_text(&attempt->prelude));
        argv_add(&command, "-isystem {prebuilt} -include " PRELUDE_NAME);
    }
    /* Contest systems put the folder on the path, for `#include <testlib.h>`. */
    argv_add_if(&command, job->is_tool, "-isystem .");
    argv_add(&command, "-isystem{libraries} -L{libraries}");
    add_sources(&command);
    return command;
}

/* Before C99, a `main` that runs off its end has no defined exit code. This adds a `return`, and
 * moves no line. */
static void end_c89_main(Arena *arena, NamedFile *file) {
    CMain found = c_main_find(file->content);
    if (found.closing_brace && !found.is_void) {
        size_t offset = (size_t)(found.closing_brace - file->content.data);
        file->content = text_insert(arena, file->content, offset, "return 0;");
    }
}

/* Gives a C program's `main` an exit code where it has none. That of a `void main` would be
 * whatever it left in a register, so it is wrapped. */
static void settle_exit_code(Recipe *recipe, Argv *command) {
    const Job *job = command->job;
    if (LIST_ANY(flag, &job->flags, text_is_one_of(text_of(*flag), C89_FLAGS))) {
        FOR_EACH(file, &recipe->files) {
            end_c89_main(command->arena, file);
        }
    }
    const Source *source = job->source;
    const NamedFile *unit = source->main_name && !source->is_support_main
                                ? named_file(&source->locals, source->main_name)
                                : NULL;
    argv_add_if(command, c_main_find(unit ? unit->content : source->text).is_void,
                "{prebuilt}/void_main.o -Wl,--wrap=main");
}

static void add_runtime(Argv *command, const CBuildAttempt *attempt) {
    FOR_EACH_ROW(part, runtime_parts) {
        argv_printf(command, "%s/%s.o", command->job->prebuilt, *part);
    }
    argv_add_all(command, attempt->objects.words);
    argv_add(command, "-Wl,--wrap=main");
    argv_add_if(command, plan_needs_answer_size(command->job->plan),
                "{prebuilt}/unsized.o -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free");
}

static Recipe attempt_recipe(Arena *arena, const Job *job, const CBuildAttempt *attempt,
                             bool refuses_clashes) {
    Recipe recipe = {0};
    PlanKind kind = job->plan->kind;
    Argv command = start_command(arena, &recipe, job, attempt);
    if (kind == PLAN_PROGRAM && !is_cpp(job)) {
        settle_exit_code(&recipe, &command);
    } else if (plan_has_calls(job->plan)) {
        add_runtime(&command, attempt);
    }
    add_solver_flags(&command);
    if (kind == PLAN_CHECK) {
        argv_add(&command, "-fsyntax-only");
    } else {
        bool has_leftover_main = kind != PLAN_PROGRAM && job->source->outline.is_program;
        argv_add(&command, "{prebuilt}/threads.o");
        argv_add_if(&command, job->reports_leaks,
                    "{prebuilt}/leaks.o -ldl -Wl,--wrap=exit,--wrap=judge_start_call");
        argv_add_if(&command, has_snapshot(job), "{prebuilt}/snapshot.o");
        /* It clashes with the start file, and its own calls of malloc could not be wrapped. */
        argv_add_if(&command,
                    can_use_gold(job) && !refuses_clashes && !has_leftover_main &&
                        !plan_needs_answer_size(job->plan),
                    "{prebuilt}/" PRELINKED);
        add_link_flags(&command, has_leftover_main);
        argv_add(&command, "-o {program}");
        argv_add_if(&command, !refuses_clashes, "-Wl,--allow-multiple-definition");
        STRINGS_ADD(arena, &recipe.outputs, PROGRAM_NAME);
    }
    recipe_add_step(arena, &recipe, command.words);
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

/* A check has the problem's flags, and none that could change a warning. It is tried if those
 * before it fail for more than a warning. */
static Recipe check_recipe(Arena *arena, const Job *job, CBuildAttempt attempt) {
    Recipe recipe = {.applies_after = c_has_error_beyond_warnings};
    Argv command = start_command(arena, &recipe, job, &attempt);
    argv_add_if(&command, !strings_contain(&job->flags, "-Werror"), lenient_flags(job));
    /* Some warnings come only as code is generated, so -fsyntax-only would hide them. */
    argv_add(&command, "{flags} -S");
    recipe_add_step(arena, &recipe, command.words);
    return recipe;
}

static bool lacks_type(const Outline *whole, const char *name) {
    return strings_contain(&whole->words, name) && !strings_contain(&whole->classes, name);
}

bool prelude_supplies(const Job *job, const Outline *whole, const Shape *shape) {
    return job_has_shape(job, shape) && lacks_type(whole, shape->class_name) &&
           job_supplies_type(job, shape->class_name);
}

void prelude_add_nodes(Buffer *prelude, const Job *job, const Outline *whole) {
    FOR_ALL_SHAPES(shape) {
        if (prelude_supplies(job, whole, shape)) {
            buffer_add_string(prelude,
                              shape_supplied_class(prelude->arena, "c/driver", "h", shape));
        }
    }
}

/* The file is checked as it is written. If it does not compile so, it is checked in judge's dialect
 * and with what is supplied. */
Recipes c_warning_checks(Arena *arena, const Job *job, CheckMaker *make_check) {
    Recipes checks = {0};
    if (!warnings_are_errors(job)) {
        return checks;
    }
    Outline whole = job_whole_outline(arena, job);
    bool uses_supplied_nodes = false;
    FOR_ALL_SHAPES(shape) {
        uses_supplied_nodes |= job_has_shape(job, shape) && lacks_type(&whole, shape->class_name);
    }
    if (job->plan->kind == PLAN_PROGRAM || !uses_supplied_nodes) {
        LIST_PUSH(arena, &checks, check_recipe(arena, job, attempt_start(arena, job)));
    }
    for (Supply supply = c_first_supply(job); supply <= SUPPLY_NOTHING; supply++) {
        CBuildAttempt attempt = make_check(arena, job, &whole, supply);
        argv_add(&attempt.options, "{dialect}");
        LIST_PUSH(arena, &checks, check_recipe(arena, job, attempt));
    }
    return checks;
}

Strings c_import_paths(Arena *arena, const char *import) {
    if (import[0] != '<') {
        return STRINGS_OF(arena, import);
    }
    /* The compiler takes it only for a problem's tool, or with -I. among the flags. */
    Text text = text_of(import);
    bool may_be_local = text_ends_with(text, ".h>") || text_ends_with(text, ".hpp>");
    return STRINGS_OF(arena, may_be_local ? text_copy(arena, text_inside(text, "<", ">")) : NULL);
}

Strings c_library_import_paths(Arena *arena, const Library *library, const char *import) {
    (void)library;
    bool has_angles = import[0] == '<';
    return STRINGS_OF(arena, has_angles ? text_copy(arena, text_inside(text_of(import), "<", ">"))
                                        : import);
}

#define ASAN_SETTING                                                                               \
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:"                   \
    "detect_stack_use_after_return=1:quarantine_size_mb=64"

/* Locals must lie on the real stack, and a trace must get through the C library's frames. */
#define LEAK_SETTING                                                                               \
    ":detect_stack_use_after_return=0:fast_unwind_on_malloc=0:malloc_context_size=12:alloc_"       \
    "dealloc_mismatch=0"

void c_extend_launch(Argv *command, Launch *launch) {
    Arena *arena = command->arena;
    if (command->job->shares && has_snapshot(command->job)) {
        launch->mode = RUN_SNAPSHOT;
    }
    if (launch->mode == RUN_SNAPSHOT && command->job->is_one_of_many) {
        command->words = STRINGS_OF(arena, "./" PROGRAM_NAME);
        launch->copied_files = STRINGS_OF(arena, PROGRAM_NAME);
    }
    if (command->job->debug) {
        launch->needs_tools = true;
        STRINGS_ADD(arena, &launch->environment,
                    command->job->reports_leaks ? ASAN_SETTING LEAK_SETTING : ASAN_SETTING,
                    "UBSAN_OPTIONS=print_stacktrace=1");
        /* Finding the lines of a stack trace takes as long as twenty runs. */
        STRINGS_ADD(arena, &launch->terse_environment, ASAN_SETTING ":symbolize=0");
    }
}

Strings c_shown_flags(Arena *arena, const Job *job) {
    Argv flags = argv_start(arena, job, "{dialect}");
    argv_add(&flags, optimizer_flags(job));
    argv_add(&flags, "{flags}");
    return flags.words;
}

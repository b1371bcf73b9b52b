/* C# runs programs only. The SDK's compiler is started directly, with no project file. A small host
 * starts the runtime before each case, and reports what the program throws. */
#include <string.h>
#include <sys/param.h>

#include "base/file.h"
#include "base/path.h"
#include "language/language.h"

#define STAGED_NAME "judge_solver.cs"
#define PROGRAM PROGRAM_NAME ".dll"
#define LIBRARY "judge_library.dll"
#define FRIEND_NAME GLUE_NAME "_friend.cs"
#define HOST "judge_host"
#define USINGS_NAME GLUE_NAME "_usings.cs"
#define FRAMEWORK "Microsoft.NETCore.App"

enum {
    SMALLEST_HEAP_MB = 16,
    RUNTIME_GROWTH_MB = 8, /* mostly the JIT compiler's working memory */
    STACK_MARGIN_MB = 64,
};

/* These are the ones that a new project has, less those for the network. */
static const char supplied_usings[] =
    "global using System; global using System.Collections.Generic; global using System.IO;\n"
    "global using System.Linq; global using System.Threading; global using "
    "System.Threading.Tasks;\n";

/* A library's types need not be public. */
static const char friend_attribute[] =
    "[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"" PROGRAM_NAME "\")]\n";

/* These make the runtime the same on every machine, with no files in /tmp, no sockets, few threads,
 * and no need for ICU. */
#define RUNTIME_SETTINGS                                                                           \
    "DOTNET_EnableDiagnostics=0", "DOTNET_EnableWriteXorExecute=0", "DOTNET_PROCESSOR_COUNT=1",    \
        "DOTNET_gcServer=0", "DOTNET_gcConcurrent=0", "DOTNET_TieredPGO=0",                        \
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",                                                 \
        "DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=0", "LC_ALL=C.UTF-8"

/* Returns the folder for the newest of the lines "LABEL VERSION [FOLDER]", or NULL. */
static const char *newest_listed(Arena *arena, Text output, const char *label) {
    const char *folder = NULL;
    for (Text line; text_split(&output, '\n', &line);) {
        Text rest = text_skip(line, strlen(label));
        if (text_starts_with(line, label) && rest.size && is_digit(rest.data[0])) {
            folder = string_printf(arena, "%.*s/%.*s", TEXT_FORMAT(text_inside(rest, " [", "]")),
                                   TEXT_FORMAT(text_until(rest, " ")));
        }
    }
    return folder;
}

static bool examine(Arena *arena, Text output, Tool *tool, Error *error) {
    const char *sdk = newest_listed(arena, output, "");
    const char *framework = newest_listed(arena, output, FRAMEWORK " ");
    if (!sdk || !framework) {
        return error_set(error, "%s has no .NET SDK", tool->path);
    }
    const char *root = path_folder(arena, path_folder(arena, sdk));
    const char *prefix = tool_prefix(arena, tool->path);
    tool->version = string_printf(arena, ".NET SDK %s", path_name(sdk));
    strings_printf(arena, &tool->facts, "sdk %s", sdk);
    strings_printf(arena, &tool->facts, "framework %s", framework);
    STRINGS_ADD(arena, &tool->folders, root, prefix);
    STRINGS_ADD(arena, &tool->libraries, path_folder(arena, sdk), path_folder(arena, framework));
    if (!tool_check_version(tool, path_name(sdk), error)) {
        return false;
    }
    tool->path = path_join(arena, root, "dotnet");
    return true;
}

static const ToolSpec dotnet = {
    .variable = "DOTNET",
    .commands = ARRAY_OF("dotnet"),
    .title = ".NET SDK",
    .oldest = "8.0",
    .remedy = "unpack the SDK from dotnet.microsoft.com, and set DOTNET to its dotnet; judge's "
              "scripts/setup.sh --all-languages installs it where there is micromamba",
    .version_selectors = "$DOTNET_ROOT",
    .probe = ARRAY_OF("--list-sdks"),
    .second_probe = ARRAY_OF("--list-runtimes"),
    .examine = examine,
};

/* A program may use every assembly of the runtime. */
static Argv compiler_command(Arena *arena, const Job *job) {
    Argv command = argv_start(arena, job,
                              "{tool} exec {sdk}/Roslyn/bincore/csc.dll -nologo "
                              "-noconfig -nostdlib -optimize -unsafe -codepage:65001 "
                              "-utf8output -lib:{framework}");
    Strings names = {0};
    folder_list(arena, tool_fact(job->tools, "framework"), &names, &(Error){.arena = arena});
    FOR_EACH(name, &names) {
        if (strcmp(path_extension(*name), ".dll") == 0) {
            argv_printf(&command, "-r:%s", *name);
        }
    }
    return command;
}

static Recipe prebuilt(Arena *arena, const Job *job) {
    Recipe recipe = {.environment = STRINGS_OF(arena, RUNTIME_SETTINGS),
                     .outputs = STRINGS_OF(arena, HOST ".dll", HOST ".runtimeconfig.json")};
    const char *settings = string_printf(
        arena, "{\"runtimeOptions\": {\"framework\": {\"name\": \"%s\", \"version\": \"%s\"}}}",
        FRAMEWORK, path_name(tool_fact(job->tools, "framework")));
    recipe_add_file(arena, &recipe, HOST ".runtimeconfig.json", text_of(settings));
    recipe_add_driver(arena, &recipe, "csharp/driver/Host.cs");
    Argv compile = compiler_command(arena, job);
    argv_add(&compile, "-out:" HOST ".dll Host.cs");
    recipe_add_step(arena, &recipe, compile.words);
    return recipe;
}

/* C# imports no files. A library's source counts if the solver, or a source that counts, has the
 * name of that file or of its top folder as a word. */
static void find_library_sources(Arena *arena, const Job *job, const Strings *words,
                                 Strings *paths) {
    FOR_EACH(library, &job->libraries) {
        FOR_EACH(file, &library->files) {
            const char *name = text_copy(arena, text_leading_word(text_of(file->name)));
            const char *path = path_join(arena, library->path, file->name);
            if (language_has_file(job->language, path) && strings_contain(words, name) &&
                !strings_contain(paths, path)) {
                STRINGS_ADD(arena, paths, path);
                Outline outline = language_outline(arena, job->language, file->content);
                find_library_sources(arena, job, &outline.words, paths);
            }
        }
    }
}

static Argv compile_users_code(Arena *arena, const Job *job) {
    Argv compile = compiler_command(arena, job);
    /* Without -debug+, the optimizer would leave most frames without their lines. */
    argv_add(&compile, "-warn:0 -debug+ -debug:embedded -define:ONLINE_JUDGE");
    argv_add_if(&compile, job->debug, "-optimize- -define:DEBUG");
    argv_add(&compile, "{flags} " USINGS_NAME);
    Strings assemblies = libraries_top_files(arena, &job->libraries, ".dll");
    FOR_EACH(assembly, &assemblies) {
        argv_printf(&compile, "-r:%s", *assembly);
    }
    return compile;
}

/* The libraries' sources are an assembly of their own, so that the solver's types and its `Main`
 * win over theirs. Returns whether there are any. */
static bool add_library_step(Arena *arena, const Job *job, Recipe *recipe) {
    Strings paths = {0};
    find_library_sources(arena, job, &job->source->words, &paths);
    if (paths.count) {
        recipe_add_file(arena, recipe, FRIEND_NAME, text_of(friend_attribute));
        Argv compile = compile_users_code(arena, job);
        argv_add(&compile, "-target:library -out:" LIBRARY " " FRIEND_NAME);
        strings_add_all(arena, &compile.words, &paths);
        recipe_add_step(arena, recipe, compile.words);
        STRINGS_ADD(arena, &recipe->outputs, LIBRARY);
    }
    return paths.count;
}

static Recipe solver_recipe(Arena *arena, const Job *job, bool supplies_usings) {
    Recipe recipe = {.environment = STRINGS_OF(arena, RUNTIME_SETTINGS),
                     .outputs = STRINGS_OF(arena, PROGRAM)};
    recipe_add_source(arena, &recipe, job, "");
    recipe_add_file(arena, &recipe, USINGS_NAME, text_of(supplies_usings ? supplied_usings : ""));
    Argv compile = compile_users_code(arena, job);
    argv_add_if(&compile, add_library_step(arena, job, &recipe), "-r:" LIBRARY);
    argv_add(&compile, "-out:" PROGRAM " {sources}");
    recipe_add_step(arena, &recipe, compile.words);
    return recipe;
}

static bool is_ambiguous(Text output) {
    return text_find(output, "ambiguous");
}

/* A strict solver gets the usings too, since a student's own project has them. They can make a name
 * ambiguous, as `Timer` is beside `using System.Timers`. */
static bool recipes(Arena *arena, const Job *job, Recipes *list, Error *error) {
    (void)error;
    Recipe plain = solver_recipe(arena, job, false);
    plain.applies_after = is_ambiguous;
    LIST_PUSH(arena, list, solver_recipe(arena, job, true));
    LIST_PUSH(arena, list, plain);
    return true;
}

/* The heap ends just short of the limit, so that garbage is collected before it could count. The
 * stack ends beyond it, since the runtime cannot survive an overflow. */
static void extend_launch(Argv *command, Launch *launch) {
    int limit_mb = command->job->memory_limit_mb;
    long long heap_mb = MAX(limit_mb - limit_mb / 32 - RUNTIME_GROWTH_MB, SMALLEST_HEAP_MB);
    launch->mode = RUN_HOST_ONCE;
    strings_printf(command->arena, &launch->environment, "DOTNET_GCHeapHardLimit=%#llx",
                   heap_mb << 20);
    argv_printf(command, "%d", limit_mb + STACK_MARGIN_MB);
}

static Strings shown_flags(Arena *arena, const Job *job) {
    return argv_start(arena, job, "{flags}").words;
}

const Language language_csharp = {
    .name = "csharp",
    .extensions = ARRAY_OF(".cs"),
    .line_comment = "//",
    .tools = {&dotnet},
    .staged_name = STAGED_NAME,
    .run = ARRAY_OF("{tool}", "exec", "{prebuilt}/" HOST ".dll", "{built}/" PROGRAM),
    /* With one processor, the optimizing JIT would by default wait ten times as long. */
    .environment =
        ARRAY_OF(RUNTIME_SETTINGS, "DOTNET_GCgen0size=0x400000",
                 "DOTNET_TC_DelaySingleProcMultiplier=1", "JUDGE_LIBRARIES={built}:{library_path}"),
    .self_test = "Console.WriteLine(int.Parse(Console.ReadLine()) + 1);\n",
    .input_words = "ReadLine Read In OpenStandardInput File FileStream StreamReader",
    .exception_pattern = "Stack overflow.",
    .out_of_memory = ARRAY_OF("Out of memory."),
    .undefined_name = ARRAY_OF("error CS0103", "error CS0246"),
    .memory_hint = "the stack counts too: if the data is small, look for recursion with no end",
    .prebuilt = prebuilt,
    .linking = LINK_CLASSES,
    .recipes = recipes,
    .extend_launch = extend_launch,
    .shown_flags = shown_flags,
};

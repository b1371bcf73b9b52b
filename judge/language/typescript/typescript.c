/* esbuild takes the types out of each file and checks none of them. What is left runs as
 * JavaScript, with a source map beside it for the lines of a failure. */
#include <string.h>

#include "base/path.h"
#include "language/javascript/javascript.h"
#include "language/javascript/javascript_outline.h"

/* Versions of esbuild differ in their defaults. With these, a field's initializer may use a
 * constructor's parameter property, and `left: Node;` does not undo what a base class set. */
static const char settings[] = "{\"compilerOptions\": {\"useDefineForClassFields\": false, "
                               "\"experimentalDecorators\": true}}";

static const ToolSpec esbuild = {
    .variable = "ESBUILD",
    .commands = ARRAY_OF("esbuild"),
    .title = "esbuild",
    .oldest = "0.14",
    .version_selectors = NODE_VERSION_SELECTORS,
    .probe = ARRAY_OF("--version"),
    .remedy = "install it with: apt install esbuild",
    .upgrade = "install a current one with: npm install --global esbuild",
};

/* TypeScript writes `./util.js` for util.ts. */
static Strings import_paths(Arena *arena, const char *import) {
    const char *extension = path_extension(import);
    if (strcmp(extension, ".js") == 0) {
        import = text_copy(arena, text_between(import, extension));
    }
    return node_import_paths(arena, import, ARRAY_OF(".ts", ".js"));
}

/* Node finds a library's JavaScript by itself, and its TypeScript is built with the solver. */
static Strings library_import_paths(Arena *arena, const Library *library, const char *import) {
    (void)library;
    Strings paths = import_paths(arena, string_printf(arena, "./%s", import));
    LIST_KEEP(path, &paths, import[0] != '.' && strcmp(path_extension(*path), ".ts") == 0);
    return paths;
}

const Language language_typescript = {
    .name = "typescript",
    .reports_exceptions = true,
    .extensions = ARRAY_OF(".ts"),
    .staged_name = "judge_solver.ts",
    .tools = {&node_tool, &esbuild},
    .build = ARRAY_OF("{tool2}", "--outdir=.", "--outbase=.", "--sourcemap=external",
                      "--sources-content=false", "--charset=utf8", "--log-level=error",
                      "--log-limit=5", "--color=false", ("--tsconfig=" SETTINGS_FILE_NAME),
                      "--target=node{version}", "{flags}", "{sources}"),
    .build_settings = settings,
    .self_test = "export function f(x: number): number { return x + 1; }\n",
    .undefined_name = ARRAY_OF("Could not resolve", "Cannot find module"),
    .read_outline = typescript_read_outline,
    .code_marks = ARRAY_OF("): "),
    .code_mark_rank = 6,
    .import_paths = import_paths,
    .library_import_paths = library_import_paths,
    .staged_library_folder = NODE_STAGED_LIBRARIES,
    NODE_FIELDS,
};

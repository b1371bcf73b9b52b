/* PHP runs programs only. Its build is a check of the syntax. */
#include "language/language.h"

/* The folder of php.ini also has the files that load the extensions, such as ctype and bcmath. */
static const char probe[] =
    "echo 'version ', PHP_VERSION, PHP_EOL, 'program ', PHP_BINARY, PHP_EOL;"
    "echo 'site ', ini_get('extension_dir'), PHP_EOL;"
    "$files = explode(',', php_ini_scanned_files() ?: '');"
    "foreach (array_filter(array_map('trim', $files)) as $file) {"
    "  echo 'site ', dirname($file), PHP_EOL;"
    "  echo 'site ', dirname(realpath($file)), PHP_EOL;"
    "}";

static const ToolSpec php = {
    .variable = "PHP",
    .commands = ARRAY_OF("php"),
    .title = "PHP",
    .oldest = "7.4",
    .remedy = "install it with: apt install php-cli",
    .version_selectors = "$PHPENV_VERSION $ASDF_PHP_VERSION .php-version ~/.phpenv/version",
    .probe = ARRAY_OF("-r", probe),
};

/* `__DIR__ . '/util.php'` is the usual way to name a file beside one's own. */
static Strings import_paths(Arena *arena, const char *import) {
    return STRINGS_OF(arena, import + (*import == '/'));
}

/* These take the place of php.ini, and keep warnings out of the answer. */
#define SETTINGS                                                                                   \
    "-c", "/dev/null", "-ddisplay_errors=stderr", "-dlog_errors=0", "-dshort_open_tag=1"

const Language language_php = {
    .name = "php",
    .extensions = ARRAY_OF(".php"),
    .line_comment = "//",
    .tools = {&php},
    .staged_name = "judge_solver.php",
    .build = ARRAY_OF("{tool}", "-n", SETTINGS, "-l", "{source}"),
    .run = ARRAY_OF("{tool}", SETTINGS, "-dmemory_limit=-1",
                    "-dinclude_path=.:{built}:{library_path}", "{flags}", "{source}"),
    .self_test = "<?php echo (int)fgets(STDIN) + 1, PHP_EOL;\n",
    .import_keyword = "require require_once include include_once",
    .input_words = "STDIN readline fopen file file_get_contents SplFileObject $argv argv",
    .exception_pattern = "Fatal error: *",
    .out_of_memory = ARRAY_OF("mmap() failed: [12]", "Fatal error: Allowed memory size"),
    .missing_import_label = "Failed opening required '",
    .import_paths = import_paths,
};

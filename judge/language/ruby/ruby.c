/* Ruby runs programs only. Its build is a check of the syntax. */
#include "language/language.h"

static const char probe[] = "puts 'version ' + RUBY_VERSION, 'program ' + RbConfig.ruby\n"
                            "puts 'site ' + Gem.default_dir";

static const ToolSpec ruby = {
    .variable = "RUBY",
    .commands = ARRAY_OF("ruby"),
    .title = "Ruby",
    .oldest = "2.7",
    .remedy = "install it with: apt install ruby",
    .version_selectors = "$RBENV_VERSION $ASDF_RUBY_VERSION .ruby-version ~/.rbenv/version",
    .probe = ARRAY_OF("-e", probe),
};

const Language language_ruby = {
    .name = "ruby",
    .extensions = ARRAY_OF(".rb"),
    .line_comment = "#",
    .tools = {&ruby},
    .staged_name = "judge_solver.rb",
    .build = ARRAY_OF("{tool}", "--disable-gems", "-W0", "-c", "{source}"),
    .run = ARRAY_OF("{tool}", "-Eutf-8", "-I{libraries}", "{flags}", "{source}"),
    /* By default, recursion ends at about 10,000 calls. */
    .environment = ARRAY_OF("RUBY_THREAD_VM_STACK_SIZE={memory_bytes}"),
    .self_test = "puts gets.to_i + 1\n",
    .import_keyword = "require_relative",
    .input_words = "gets readline readlines STDIN $stdin $< ARGF ARGV File IO",
    .exception_pattern = "*:[0-9]*:in [`']*': *",
    .out_of_memory = ARRAY_OF("(NoMemoryError)", "[FATAL] failed to allocate memory"),
    .missing_import_label = "cannot load such file -- ",
};
